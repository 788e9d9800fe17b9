//! Other people's programs, each with all the processes that it starts. None of them outlives its run.

use std::collections::BTreeMap;
use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mazehost_core::backend::{kill_family, spawn_family};

use super::strays::Strays;
use super::{Interruption, die_with_this_thread};

/// The programs that are running. All that is left of them is killed when this is dropped, and when a signal
/// ends this program.
pub(crate) struct Families(Arc<Mutex<Register>>);

struct Register {
    /// The first process of each family, by a number that counts the families as they start.
    heads: BTreeMap<u64, Child>,
    started: u64,
    strays: Strays,
}

/// One running program. It is killed when this is dropped, with the processes that it has started.
pub(crate) struct Family<'a> {
    families: &'a Families,
    number: u64,
}

/// Our ends of a program's three streams.
pub(crate) struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

impl Families {
    pub fn new() -> io::Result<Self> {
        let register = Register { heads: BTreeMap::new(), started: 0, strays: Strays::adopt() };
        let register = Arc::new(Mutex::new(register));
        // A family is a process group of its own, so Ctrl-C doesn't reach it.
        let interrupted = Arc::clone(&register);
        Interruption::on_signal(move |interruption| {
            // The lock is held to the end, so that no program starts, and none that is killed here is judged.
            let mut register = lock(&interrupted);
            register.kill_all();
            interruption.obey().ok();
        })?;
        Ok(Self(register))
    }

    /// Starts `command`. The calling thread must last as long as the family does.
    pub fn start(&self, command: &mut Command) -> io::Result<(Family<'_>, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        die_with_this_thread(command);
        // It starts under the lock, so that it is never taken for a stray.
        let mut register = lock(&self.0);
        let mut head = spawn_family(command)?;
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (head.stdin.take(), head.stdout.take(), head.stderr.take())
        else {
            unreachable!("each stream is a pipe");
        };
        let number = register.started;
        register.started += 1;
        register.heads.insert(number, head);
        Ok((Family { families: self, number }, Pipes { stdin, stdout, stderr }))
    }

    /// Kills the processes that have left a family which has since ended.
    pub fn kill_strays(&self) {
        lock(&self.0).kill_strays();
    }
}

impl Drop for Families {
    fn drop(&mut self) {
        lock(&self.0).kill_all();
    }
}

impl Family<'_> {
    /// How its first process ended, if it has.
    pub fn status(&self) -> io::Result<Option<ExitStatus>> {
        lock(&self.families.0).heads.get_mut(&self.number).map_or(Ok(None), Child::try_wait)
    }
}

impl Drop for Family<'_> {
    fn drop(&mut self) {
        let mut register = lock(&self.families.0);
        if let Some(head) = register.heads.remove(&self.number) {
            end(head);
        }
    }
}

impl Register {
    /// Returns whether there were any.
    fn kill_strays(&mut self) -> bool {
        let heads: Vec<_> = self.heads.values().map(Child::id).collect();
        let oldest_running = self.heads.keys().next().copied().unwrap_or(self.started);
        self.strays.kill(&heads, self.started, oldest_running)
    }

    fn kill_all(&mut self) {
        /// Killing a stray makes strays of its children. This many generations are followed.
        const MOST_GENERATIONS: usize = 100;
        std::mem::take(&mut self.heads).into_values().for_each(end);
        for _ in 0..MOST_GENERATIONS {
            if !self.kill_strays() {
                break;
            }
        }
    }
}

fn end(mut head: Child) {
    // A process that is not ours to kill, such as `sudo`, is not waited for, as that could take for ever.
    let is_killed = head.kill().is_ok();
    kill_family(&mut head);
    if is_killed {
        head.wait().ok();
    }
}

fn lock(register: &Mutex<Register>) -> MutexGuard<'_, Register> {
    register.lock().unwrap_or_else(PoisonError::into_inner)
}
