//! One run of a program, within its limits. Each of its streams has a thread, so that a program which floods
//! one, or never reads its input, holds nothing else up.

use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::process::{ChildStderr, ChildStdin, ChildStdout, ExitStatus};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use mazehost_core::{Error, Result};

use super::Entrant;
use crate::system::{Families, Family, Pipes, is_shortage};

/// So many bytes are kept of the end of a program's stderr.
const KEPT_OF_STDERR: usize = 1000;
/// The first and the longest pause between two looks at whether a program has ended.
const PAUSES: [Duration; 2] = [Duration::from_micros(100), Duration::from_millis(20)];
/// The streams of a program that has ended close at once, unless a process that it left behind holds them.
const WAIT_FOR_STREAMS: Duration = Duration::from_secs(1);

/// Follows what a program prints on stdout.
pub(super) trait Referee: Send + 'static {
    /// Takes the next bytes, and adds any lines that the program is to read to `replies`. A break ends the run.
    fn hear(&mut self, printed: &[u8], replies: &mut Vec<u8>) -> ControlFlow<()>;
}

/// What a program finds on stdin.
pub(super) enum Input {
    /// These bytes, and then the end.
    Whole(Vec<u8>),
    /// The referee's replies.
    Replies,
}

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

/// What the thread of an output stream says as it ends.
#[derive(PartialEq)]
enum StreamEnd {
    Closed,
    HeardEnough,
}

/// What the thread of a stream works on. Once that is taken away, the thread ends as soon as it wakes.
type Shared<T> = Arc<Mutex<Option<T>>>;

fn lock<T>(shared: &Shared<T>) -> MutexGuard<'_, Option<T>> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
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
        let feed = match input {
            Input::Whole(bytes) => {
                spawn(move || { pipes.stdin }.write_all(&bytes))?;
                Feed::Closed
            }
            Input::Replies => Feed::Direct(pipes.stdin),
        };
        let referee = Arc::new(Mutex::new(Some(referee)));
        let stderr = Arc::new(Mutex::new(Some(Vec::new())));
        let (sender, receiver) = mpsc::channel();
        // The handle keeps the pipes open, so that a program that is cut off has no broken pipe to complain of.
        let _conversation = converse(pipes.stdout, feed, Arc::clone(&referee), sender.clone())?;
        keep_end_of(pipes.stderr, Arc::clone(&stderr), sender.clone())?;

        let mut streams = Streams { receiver, ended: Vec::new() };
        let ending = self.await_ending(&family, start, &mut streams)?;
        let time = start.elapsed();
        drop(family);
        while streams.ended.len() < 2 && streams.await_one(WAIT_FOR_STREAMS) {}

        // The referee may have read on after the program had ended, and what it says comes first.
        let ending = if streams.is_cut_off() { Ending::CutOff } else { ending };
        let stderr = last_lines(&lock(&stderr).take().unwrap_or_default());
        let referee = lock(&referee).take().expect("nothing else takes it");
        Ok((Conduct { ending, time, stderr }, referee))
    }

    /// The standard library can't wait for a process with a time limit, so this looks again and again. A stream
    /// that closes is a sign that the end is near.
    fn await_ending(self, family: &Family, start: Instant, streams: &mut Streams) -> io::Result<Ending> {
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

/// What has become of a program's stdout and stderr.
struct Streams {
    receiver: Receiver<StreamEnd>,
    ended: Vec<StreamEnd>,
}

impl Streams {
    /// Returns whether one ended in that time.
    fn await_one(&mut self, time: Duration) -> bool {
        self.receiver.recv_timeout(time).map(|end| self.ended.push(end)).is_ok()
    }

    fn is_cut_off(&self) -> bool {
        self.ended.contains(&StreamEnd::HeardEnough)
    }
}

/// The way by which replies reach a program. A failure to write is ignored, as it may well close its stdin.
enum Feed {
    /// They are written at once, which is quickest.
    Direct(ChildStdin),
    /// A thread writes them, as the program doesn't wait for each, and so may let the pipe fill up.
    Queued(Sender<Vec<u8>>),
    Closed,
}

impl Feed {
    fn send(self, replies: &[u8]) -> Self {
        let are_several = || replies.split_inclusive(|&byte| byte == b'\n').count() > 1;
        match self {
            _ if replies.is_empty() => self,
            Self::Direct(mut stdin) if are_several() => {
                let (queue, waiting) = mpsc::channel::<Vec<u8>>();
                let writer = spawn(move || waiting.iter().try_for_each(|replies| stdin.write_all(&replies)));
                writer.map_or(Self::Closed, |_| Self::Queued(queue).send(replies))
            }
            Self::Direct(mut stdin) => {
                stdin.write_all(replies).map_or(Self::Closed, |()| Self::Direct(stdin))
            }
            Self::Queued(queue) => queue.send(replies.into()).map_or(Self::Closed, |()| Self::Queued(queue)),
            Self::Closed => self,
        }
    }
}

fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> io::Result<JoinHandle<T>> {
    thread::Builder::new().stack_size(1 << 18).spawn(work)
}

/// The next bytes of a stream, or `None` at its end.
fn next_bytes<'a>(stream: &mut impl Read, buffer: &'a mut [u8]) -> Option<&'a [u8]> {
    loop {
        match stream.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => return None,
            Ok(len) => return Some(&buffer[..len]),
        }
    }
}

/// Passes what a program prints to its referee, and the replies back.
fn converse(
    mut stdout: ChildStdout,
    mut feed: Feed,
    referee: Shared<impl Referee>,
    ended: Sender<StreamEnd>,
) -> io::Result<JoinHandle<(ChildStdout, Feed)>> {
    spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        let mut replies = Vec::new();
        let end = loop {
            let Some(printed) = next_bytes(&mut stdout, &mut buffer) else { break StreamEnd::Closed };
            replies.clear();
            let heard = lock(&referee).as_mut().map(|referee| referee.hear(printed, &mut replies));
            if heard != Some(ControlFlow::Continue(())) {
                break StreamEnd::HeardEnough;
            }
            feed = feed.send(&replies);
        };
        ended.send(end).ok();
        (stdout, feed)
    })
}

/// Keeps one byte more than is shown, which tells whether the first line is whole.
fn keep_end_of(mut stderr: ChildStderr, kept: Shared<Vec<u8>>, ended: Sender<StreamEnd>) -> io::Result<()> {
    let work = move || {
        let mut buffer = vec![0; 1 << 16];
        while let Some(printed) = next_bytes(&mut stderr, &mut buffer)
            && let Some(kept) = lock(&kept).as_mut()
        {
            kept.extend_from_slice(printed);
            kept.drain(..kept.len().saturating_sub(KEPT_OF_STDERR + 1));
        }
        ended.send(StreamEnd::Closed).ok();
    };
    spawn(work).map(drop)
}

/// The text of `kept`, without a first line whose start is lost, unless that is the only one.
fn last_lines(kept: &[u8]) -> String {
    let text = String::from_utf8_lossy(kept);
    let text = text.trim_end();
    let whole_lines = text.split_once('\n').filter(|_| kept.len() > KEPT_OF_STDERR);
    whole_lines.map_or(text, |(_, rest)| rest).into()
}
