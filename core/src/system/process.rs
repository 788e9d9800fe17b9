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

/// Starts `command` as the head of a family of its own, which [`kill_family`] ends.
pub(crate) fn spawn_family(command: &mut Command) -> io::Result<Child> {
    #[cfg(unix)]
    {
        use std::os::unix::process::CommandExt;
        // That link would be a poor name in `ps`. An interpreter, though, finds its files by its name.
        if command.get_program() == OWN_PROGRAM {
            command.arg0("mazehost");
        }
        command.process_group(0);
    }
    let child = command.spawn()?;
    // With room for a whole chunk of mazes, the worker never waits for the host to read.
    #[cfg(target_os = "linux")]
    if let Some(answers) = &child.stdout {
        let _ = rustix::pipe::fcntl_setpipe_size(answers, 1 << 19);
    }
    Ok(child)
}

pub(crate) fn kill_family(head: &mut Child) {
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
    pub fn of(status: ExitStatus) -> Option<Self> {
        let (number, known) = cfg_select! {
            unix => (std::os::unix::process::ExitStatusExt::signal(&status), [9, 24, 11, 6]),
            // Windows kills with status 1, and has a status for each exception.
            _ => (status.code(), [1, 0xC000_0044, 0xC000_0005, 0xC000_0409].map(u32::cast_signed)),
        };
        let deaths = [Self::Killed, Self::OutOfCpuTime, Self::Segfault, Self::Abort];
        known.into_iter().zip(deaths).find_map(|(known, death)| (number == Some(known)).then_some(death))
    }
}

/// Whether only this user, or root, could have put `file` where it is. Only Unix can tell.
pub(crate) fn is_users_own(file: &Path) -> bool {
    cfg_select! {
        unix => {
            use std::os::unix::fs::MetadataExt;
            let is_ours = |owner| owner == 0 || owner == rustix::process::geteuid().as_raw();
            // A dangling link passes here, and is reported when it is opened.
            let is_safe = file.metadata().ok().is_none_or(|file| file.mode() & 0o002 == 0 && is_ours(file.uid()));
            is_safe && file.symlink_metadata().is_ok_and(|link| is_ours(link.uid()))
        }
        _ => file.symlink_metadata().is_ok(),
    }
}
