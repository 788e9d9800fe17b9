//! Starting and ending a worker, with any processes that it starts.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};

/// This link still works after the program's file has been replaced by a rebuild.
const OWN_PROGRAM: &str = "/proc/self/exe";

/// The running program, to start again as a worker.
pub(crate) fn own_program() -> io::Result<PathBuf> {
    let link = Path::new(OWN_PROGRAM);
    // Wine shows the link too, where it leads to Wine itself.
    if cfg!(target_os = "linux") && link.exists() { Ok(link.into()) } else { std::env::current_exe() }
}

/// Starts `command` as the head of a family of its own, which [`kill_family`] ends. A family is a process
/// group on Unix, and a job on Windows.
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
    let child = cfg_select! {
        windows => super::windows::jobs::spawn(command)?,
        _ => command.spawn()?,
    };
    // If the pipe has room for a whole chunk of mazes, the worker never waits for the host to read.
    #[cfg(target_os = "linux")]
    if let Some(answers) = &child.stdout {
        let _ = rustix::pipe::fcntl_setpipe_size(answers, 1 << 19);
    }
    Ok(child)
}

/// Kills a process that [`spawn_family`] started, and those that it started in turn.
pub fn kill_family(head: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(head),
        rustix::process::Signal::KILL,
    );
    #[cfg(windows)]
    super::windows::jobs::kill(head);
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
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "there are no processes"))]
pub(crate) enum Death {
    Killed,
    OutOfCpuTime,
    Segfault,
    Abort,
    StackOverflow,
}

impl Death {
    /// How a process died, if it was in one of these ways.
    pub fn of(status: ExitStatus) -> Option<Self> {
        cfg_select! {
            unix => {
                use rustix::process::Signal;
                match Signal::from_named_raw(std::os::unix::process::ExitStatusExt::signal(&status)?)? {
                    Signal::KILL => Some(Self::Killed),
                    Signal::XCPU => Some(Self::OutOfCpuTime),
                    Signal::SEGV => Some(Self::Segfault),
                    Signal::ABORT => Some(Self::Abort),
                    _ => None,
                }
            }
            windows => {
                use windows_sys::Win32::Foundation as status;
                match status.code()? {
                    super::windows::jobs::KILLED => Some(Self::Killed),
                    status::STATUS_QUOTA_EXCEEDED => Some(Self::OutOfCpuTime),
                    status::STATUS_ACCESS_VIOLATION => Some(Self::Segfault),
                    // Despite its name, this is the status of every abort.
                    status::STATUS_STACK_BUFFER_OVERRUN => Some(Self::Abort),
                    status::STATUS_STACK_OVERFLOW => Some(Self::StackOverflow),
                    _ => None,
                }
            }
            _ => {
                let _ = status;
                None
            }
        }
    }

    /// What happened to the process, in the words of this system.
    pub fn cause(self) -> &'static str {
        match self {
            Self::Killed => "it was killed (SIGKILL), perhaps for using too much memory",
            Self::OutOfCpuTime => "it ran out of CPU time",
            Self::Segfault if cfg!(windows) => "it crashed with an access violation",
            Self::Segfault => "it crashed with a segmentation fault (SIGSEGV)",
            Self::Abort if cfg!(windows) => "it aborted",
            Self::Abort => "it aborted (SIGABRT)",
            Self::StackOverflow => "it overflowed its stack",
        }
    }
}
