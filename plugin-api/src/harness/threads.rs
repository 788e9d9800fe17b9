//! Runs two pieces of work on two threads.

use std::sync::Mutex;

/// Does two pieces of work at once, or one after the other where there is no second thread to be had.
pub fn in_parallel<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    // A thread that fails to start drops its closure, so the work is kept where both threads can take it.
    let second = Mutex::new(Some(second));
    let run_second = || second.lock().ok()?.take().map(|work| work());
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, run_second);
        let first = first();
        let second = thread.map_or_else(|_| run_second(), |thread| thread.join().ok().flatten());
        (first, second.expect("the work on the second thread panicked"))
    })
}
