//! The worker process.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use mazehost_plugin_api::harness::{Answer, Board, Brief, Plugin, StepLog};

use super::WORKER_FLAG;
use super::wire::{self, CarveRequest, LogHeader, MazeHeader, Ready, Refusal};
use super::wire_extras::send_answer;
use crate::backend::in_process::{Copying, failed, open};
use crate::backend::{Algorithm, Launch, PluginOutput};
use crate::problem::{Error, Result};
use crate::system::{process, streams};

/// The exit status by which a worker says that it, and not the plugin, ran out of memory.
pub const OUT_OF_MEMORY_STATUS: i32 = 171;
/// Room for a plugin that recurses, as textbook algorithms do, on a maze of some size.
const STACK_BYTES: usize = 64 << 20;
/// Finished mazes wait at most this long in the buffer. The host times each answer, and would otherwise
/// count a whole buffer of mazes against the limit for one.
const FLUSH_AFTER: Duration = Duration::from_millis(20);

static IS_WORKER: AtomicBool = AtomicBool::new(false);

/// Whether this process is serving as a worker. It doesn't allocate.
pub fn is_worker() -> bool {
    IS_WORKER.load(Relaxed)
}

/// If this process was started as a worker, serves the host and then exits. Otherwise it returns at once.
///
/// # Errors
///
/// If it can't serve.
pub fn serve_if_worker() -> Result<()> {
    serve_if_asked(std::env::args_os().skip(1))
}

/// As [`serve_if_worker`], where the `arguments` after the program's name are not the process's own.
///
/// # Errors
///
/// If it can't serve.
pub fn serve_if_asked(arguments: impl IntoIterator<Item = OsString>) -> Result<()> {
    let mut arguments = arguments.into_iter();
    if arguments.next().is_none_or(|flag| flag != WORKER_FLAG) {
        return Ok(());
    }
    let Some(name) = arguments.next() else { return Ok(()) };
    let file = arguments.next().map(Into::into);
    IS_WORKER.store(true, Relaxed);
    serve(Algorithm::known(name.to_string_lossy().into(), file))
        .map_err(|error| Error::io("serve as a worker", error))
}

fn serve(algorithm: Algorithm) -> io::Result<()> {
    // Both pipes are moved out of the way, as a plugin might read or print.
    let mut requests = BufReader::new(streams::reserve_stdin()?);
    streams::reserve_stdout()?;
    let answers = streams::stdout()?;
    // A bundled plugin's panic reaches the host as an error, so it is not printed here too.
    Plugin::report_linked_panics();

    let (to_plugin_thread, received) = mpsc::channel();
    std::thread::Builder::new().name("plugin".into()).stack_size(STACK_BYTES).spawn(move || {
        if answer(&algorithm, &received, answers).is_err() {
            process::exit_with_family();
        }
    })?;
    // This thread is always reading, so it notices that the host has died even while the plugin hangs.
    while let Ok(request) = CarveRequest::receive(&mut requests) {
        to_plugin_thread.send(request).ok();
    }
    process::exit_with_family()
}

/// How a worker runs a `.wasm` file. The host keeps the time, and reads what any plugin prints from stderr.
fn launch_in_worker() -> Launch {
    let output = PluginOutput::to(|line| drop(writeln!(io::stderr(), "{line}")));
    Launch { timeout: Some(Duration::ZERO), output, ..Launch::default() }
}

/// Loads the plugin, and carves what each request asks for.
fn answer(
    algorithm: &Algorithm,
    requests: &Receiver<(CarveRequest, Board, Brief)>,
    answers: File,
) -> io::Result<()> {
    let mut answers = BufWriter::with_capacity(1 << 16, answers);
    wire::send(&mut answers, &Ready)?;
    answers.flush()?;
    // Windows keeps a loaded file from being overwritten, and would keep a copy from being removed.
    let copying = if cfg!(windows) { Copying::Never } else { Copying::WherePossible };
    let loaded = open(algorithm, copying, &launch_in_worker()).map(|(plugin, _)| plugin);
    wire::send(&mut answers, &loaded.as_ref().map(|plugin| plugin.info()).map_err(Refusal::from))?;
    answers.flush()?;
    let Ok(plugin) = loaded else { return Ok(()) };
    for (request, board, brief) in requests {
        let mut buffer = Vec::with_capacity(board.buffer_len());
        let mut flushed = Instant::now();
        for &task in &request.tasks {
            let mut log = request.most_steps.map(StepLog::new);
            let carved =
                plugin.run(&board, &request.options, task, &brief, &mut buffer, log.as_mut()).map_err(failed);
            // The host kills a worker that it is done with, which would lose a C plugin's buffered writes.
            streams::flush_c_streams();
            let has_answer = carved.as_ref().is_ok_and(|answer| *answer != Answer::default());
            let header = carved.as_ref().map(|_| MazeHeader(log.as_ref().map(LogHeader::of), has_answer));
            wire::send(&mut answers, &header.map_err(Refusal::from))?;
            let Ok(answer) = carved else { break };
            answers.write_all(&buffer)?;
            if let Some(log) = &log {
                wire::send_steps(&mut answers, log)?;
            }
            if has_answer {
                send_answer(&mut answers, &answer)?;
            }
            if flushed.elapsed() > FLUSH_AFTER {
                answers.flush()?;
                flushed = Instant::now();
            }
        }
        answers.flush()?;
    }
    Ok(())
}
