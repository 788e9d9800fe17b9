//! The program's calls that differ between systems. The library has its own such module.

mod families;
mod strays;
mod wildcards;

use std::io;
use std::process::Command;

pub(crate) use self::families::{Families, Family, Pipes};
pub(crate) use self::wildcards::expand_wildcards;

/// Makes a write past `ulimit -f` an error that can be reported, and not the end of the program.
pub(crate) fn survive_file_size_limit() {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();
}

/// Asks the terminal to act on escape codes, and returns whether it will. Only Windows needs asking.
pub(crate) fn enable_escape_codes() -> bool {
    cfg_select! {
        windows => crossterm::ansi_support::supports_ansi(),
        _ => true,
    }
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

/// Has the program of `command` killed when the thread that starts it ends, as it does if this program is
/// killed outright. Only Linux can.
fn die_with_this_thread(command: &mut Command) {
    cfg_select! {
        target_os = "linux" => {
            use rustix::process::{Signal, set_parent_process_death_signal};
            let ask = || Ok(set_parent_process_death_signal(Some(Signal::KILL))?);
            // SAFETY: This is a single system call, which neither allocates nor takes a lock.
            unsafe { std::os::unix::process::CommandExt::pre_exec(command, ask) };
        }
        _ => { let _ = command; }
    }
}

/// Whether a program failed to start because this machine has run out of something, and not by its own fault.
pub(crate) fn is_shortage(error: &io::Error) -> bool {
    let lacks_files = cfg_select! {
        unix => matches!(error.raw_os_error(), Some(libc::EMFILE | libc::ENFILE)),
        _ => false,
    };
    lacks_files || matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory)
}

/// Why the program is ended from outside, as the number of a signal.
#[derive(Clone, Copy)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has signals"))]
pub(crate) struct Interruption(i32);

impl Interruption {
    pub const HANG_UP: Self = Self(1);
    pub const CTRL_C: Self = Self(signal_hook::consts::SIGINT);

    /// Ends the program as the signal would have.
    #[cfg_attr(not(unix), expect(clippy::unused_self, reason = "only Unix has signals"))]
    pub fn obey(self) -> io::Result<()> {
        cfg_select! {
            unix => signal_hook::low_level::emulate_default_handler(self.0),
            _ => {
                /// What Windows itself ends a program with. An emulated signal gives 3, which blames a plugin.
                const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
                std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed())
            }
        }
    }

    /// Calls `react`, from another thread, with each signal that would end the program.
    #[cfg(unix)]
    fn on_signal(mut react: impl FnMut(Self) + Send + 'static) -> io::Result<()> {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
        // Under `nohup`, a hang-up is ignored, and must stay so.
        let is_heeded = |&signal: &i32| {
            // SAFETY: All zeros are a valid `sigaction`, and with no new action the call only reads the present one.
            unsafe {
                let mut action: libc::sigaction = std::mem::zeroed();
                libc::sigaction(signal, std::ptr::null(), &raw mut action);
                action.sa_sigaction != libc::SIG_IGN
            }
        };
        let heeded = [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(is_heeded);
        let mut signals = signal_hook::iterator::Signals::new(heeded)?;
        let listen = move || signals.forever().map(Self).for_each(&mut react);
        std::thread::Builder::new().spawn(listen).map(drop)
    }

    /// Windows ends each family along with this program.
    #[cfg(not(unix))]
    #[expect(clippy::unnecessary_wraps, reason = "the Unix form can fail")]
    fn on_signal(_: impl FnMut(Self)) -> io::Result<()> {
        Ok(())
    }

    /// Calls `tell`, from other threads, with each signal and when the terminal hangs up. Once `tell` returns
    /// false, which means that nobody listens any more, a signal ends the program as usual.
    #[cfg(unix)]
    pub fn listen(tell: impl Fn(Self) -> bool + Clone + Send + 'static) -> io::Result<()> {
        use rustix::event::{PollFd, PollFlags, poll};
        let tell_hang_up = tell.clone();
        Self::on_signal(move |interruption| {
            let was_heard = tell(interruption);
            if !was_heard {
                interruption.obey().ok();
            }
        })?;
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
