//! Starting and ending a worker, with any processes that it starts.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};

/// This link still works after the program's file has been replaced by a rebuild.
const OWN_PROGRAM: &str = "/proc/self/exe";

/// The running program, to start again as a worker.
pub(crate) fn own_program() -> io::Result<PathBuf> {
    let link = Path::new(OWN_PROGRAM);
    if link.exists() { Ok(link.into()) } else { std::env::current_exe() }
}

/// Starts `command` as the head of a family of its own, which [`kill_family`] ends. A family is a process
/// group on Unix, and only the process itself elsewhere.
///
/// # Errors
///
/// If it can't be started.
pub fn spawn_family(command: &mut Command) -> io::Result<Child> {
    #[cfg(unix)]
    {
        use std::os::unix::process::CommandExt;
        // `/proc/self/exe` would be a poor name in `ps`. Any other program keeps its name, as it may be an
        // interpreter, which finds its own files by that name.
        if command.get_program() == OWN_PROGRAM {
            command.arg0("mazehost");
        }
        command.process_group(0);
    }
    let child = command.spawn()?;
    // If the pipe has room for a whole chunk of mazes, the worker never waits for the host to read.
    #[cfg(target_os = "linux")]
    if let Some(answers) = &child.stdout {
        let _ = rustix::pipe::fcntl_setpipe_size(answers, 1 << 19);
    }
    Ok(child)
}

/// Kills a process that [`spawn_family`] started, and on Unix those that it started in turn.
pub fn kill_family(head: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(head),
        rustix::process::Signal::KILL,
    );
    let _ = head.kill();
}

/// Ends this process, and its family if it is the head of one.
pub(crate) fn exit_with_family() -> ! {
    #[cfg(unix)]
    if rustix::process::getpgrp() == rustix::process::getpid() {
        let _ = rustix::process::kill_current_process_group(rustix::process::Signal::KILL);
    }
    std::process::exit(0)
}

/// The ways to die that are worth telling apart.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Death {
    Killed,
    OutOfCpuTime,
    Segfault,
    Abort,
}

impl Death {
    /// How a process died, if it was in one of these ways.
    pub fn of(status: ExitStatus) -> Option<Self> {
        // The codes are in the order of `deaths`.
        let deaths = [Self::Killed, Self::OutOfCpuTime, Self::Segfault, Self::Abort];
        let codes = cfg_select! {
            // These are SIGKILL, SIGXCPU, SIGSEGV and SIGABRT.
            unix => [9, 24, 11, 6],
            // Windows kills with status 1, and has a status for each exception.
            _ => [1, 0xC000_0044, 0xC000_0005, 0xC000_0409].map(u32::cast_signed),
        };
        let found = cfg_select! {
            unix => std::os::unix::process::ExitStatusExt::signal(&status),
            _ => status.code(),
        };
        codes.into_iter().zip(deaths).find_map(|(code, death)| (found == Some(code)).then_some(death))
    }
}

/// Whether only this user, or root, could have put `file` where it is. Only Unix can tell.
pub(crate) fn is_users_own(file: &Path) -> bool {
    cfg_select! {
        unix => {
            use std::os::unix::fs::MetadataExt;
            const WRITABLE_BY_ALL: u32 = 0o002;
            let is_ours = |owner| owner == 0 || owner == rustix::process::geteuid().as_raw();
            // A dangling link passes here, and is reported when it is opened.
            let target = file.metadata().ok();
            let is_target_safe =
                target.is_none_or(|target| target.mode() & WRITABLE_BY_ALL == 0 && is_ours(target.uid()));
            is_target_safe && file.symlink_metadata().is_ok_and(|link| is_ours(link.uid()))
        }
        _ => file.symlink_metadata().is_ok(),
    }
}
