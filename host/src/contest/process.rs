//! One run of a program, within its time limit.

use std::io;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use mazehost_core::{Error, Result};

use super::Entrant;
use super::streams::{Input, Referee, Streams};
use crate::system::{Families, Family, Pipes, is_shortage};

/// The first and the longest pause between two looks at whether a program has ended.
const PAUSES: [Duration; 2] = [Duration::from_micros(100), Duration::from_millis(20)];

/// How a run ended.
pub(super) enum Ending {
    Exited(ExitStatus),
    /// The referee had heard enough.
    CutOff,
    TimedOut,
    NotStarted(io::Error),
}

/// How a program behaved, whatever its answer was.
pub(super) struct Conduct {
    pub ending: Ending,
    pub time: Duration,
    /// The end of what it printed on stderr.
    pub stderr: String,
}

/// Starts programs, and stops them.
#[derive(Clone, Copy)]
pub(super) struct Launcher<'a> {
    pub families: &'a Families,
    pub timeout: Option<Duration>,
}

impl Launcher<'_> {
    /// Runs the program, and gives `referee` back. It is an error only if this machine is at fault.
    pub fn run<R: Referee>(self, entrant: &Entrant, input: Input, referee: R) -> Result<(Conduct, R)> {
        let failed = |error| Error::io(format!("run {}", entrant.name), error);
        match self.families.start(&mut entrant.command()) {
            Ok((family, pipes)) => self.supervise(family, pipes, input, referee).map_err(failed),
            Err(error) if is_shortage(&error) => Err(failed(error)),
            Err(error) => {
                let ending = Ending::NotStarted(error);
                Ok((Conduct { ending, time: Duration::ZERO, stderr: String::new() }, referee))
            }
        }
    }

    fn supervise<R: Referee>(
        self,
        family: Family,
        pipes: Pipes,
        input: Input,
        referee: R,
    ) -> io::Result<(Conduct, R)> {
        let start = Instant::now();
        let mut streams = Streams::attend(pipes, input, referee)?;
        let ending = self.await_ending(&family, start, &mut streams)?;
        let time = start.elapsed();
        drop(family);
        streams.await_end();

        // The referee may have read on after the program had ended, and what it says comes first.
        let ending = if streams.is_cut_off() { Ending::CutOff } else { ending };
        let (referee, stderr) = streams.finish();
        Ok((Conduct { ending, time, stderr }, referee))
    }

    /// The standard library can't wait for a process with a time limit, so this looks again and again. A stream
    /// that closes is a sign that the end is near.
    fn await_ending(
        self,
        family: &Family,
        start: Instant,
        streams: &mut Streams<impl Referee>,
    ) -> io::Result<Ending> {
        let [shortest, longest] = PAUSES;
        let mut pause = shortest;
        loop {
            if streams.is_cut_off() {
                return Ok(Ending::CutOff);
            }
            if let Some(status) = family.status()? {
                return Ok(Ending::Exited(status));
            }
            if self.timeout.is_some_and(|timeout| start.elapsed() >= timeout) {
                return Ok(Ending::TimedOut);
            }
            pause = if streams.await_one(pause) { shortest } else { longest.min(pause * 2) };
        }
    }
}
