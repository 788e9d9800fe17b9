//! All that the program does differently on Unix and elsewhere. The library has its own such module.

use std::io;

/// Makes a write past `ulimit -f` an error that can be reported, and not the end of the program.
pub(crate) fn survive_file_size_limit() {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();
}

/// Prints `message` on stderr and ends the program, without allocating or taking a lock.
pub(crate) fn exit_at_once(message: &[u8], status: i32) -> ! {
    unsafe extern "C" {
        safe fn _exit(status: std::ffi::c_int) -> !;
    }
    let _ = cfg_select! {
        unix => rustix::io::write(rustix::stdio::stderr(), message),
        _ => io::Write::write(&mut io::stderr(), message),
    };
    _exit(status)
}

/// Why the viewer is ended from outside, as the number of a signal.
#[derive(Clone, Copy)]
pub(crate) struct Interruption(i32);

impl Interruption {
    pub const HANG_UP: Self = Self(1);
    pub const CTRL_C: Self = Self(signal_hook::consts::SIGINT);

    /// Ends the program as the signal would have.
    pub fn obey(self) -> io::Result<()> {
        signal_hook::low_level::emulate_default_handler(self.0)
    }

    /// Calls `tell`, from other threads, with each signal and when the terminal hangs up. Once `tell` returns
    /// false, which means that nobody listens any more, a signal ends the program as usual.
    #[cfg(unix)]
    pub fn listen(tell: impl Fn(Self) -> bool + Clone + Send + 'static) -> io::Result<()> {
        use rustix::event::{PollFd, PollFlags, poll};
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
        let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT])?;
        let tell_hang_up = tell.clone();
        std::thread::spawn(move || {
            for interruption in signals.forever().map(Self) {
                let was_heard = tell(interruption);
                if !was_heard {
                    interruption.obey().ok();
                }
            }
        });
        std::thread::spawn(move || {
            // A hang-up can't be noticed otherwise: only the terminal's own session gets a SIGHUP, and
            // reading a closed terminal never fails. A `poll` for no events waits for the hang-up alone.
            let wait_for_hang_up = || poll(&mut [PollFd::new(&io::stdin(), PollFlags::empty())], None);
            while wait_for_hang_up() == Err(rustix::io::Errno::INTR) {}
            tell_hang_up(Self::HANG_UP);
        });
        Ok(())
    }

    /// There is nothing to listen for here: Ctrl-C arrives as a key, and a console that closes takes the
    /// program with it.
    #[cfg(not(unix))]
    #[expect(clippy::unnecessary_wraps, reason = "the Unix form can fail")]
    pub fn listen(_: impl Fn(Self) -> bool) -> io::Result<()> {
        Ok(())
    }
}
