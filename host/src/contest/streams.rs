//! The three streams of a running program. Each has a thread, so that a program which floods one, or never
//! reads its input, holds nothing else up.

use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::system::Pipes;

/// So many bytes are kept of the end of a program's stderr.
const KEPT_OF_STDERR: usize = 1000;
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

pub(super) struct Streams<R> {
    referee: Shared<R>,
    stderr: Shared<Vec<u8>>,
    /// It keeps the pipes open, so that a program that is cut off has no broken pipe to complain of.
    _conversation: JoinHandle<(ChildStdout, Feed)>,
    receiver: Receiver<StreamEnd>,
    /// With this, a wait takes its full time even after both streams have ended.
    _sender: Sender<StreamEnd>,
    ended: Vec<StreamEnd>,
}

impl<R: Referee> Streams<R> {
    pub fn attend(Pipes { mut stdin, stdout, stderr }: Pipes, input: Input, referee: R) -> io::Result<Self> {
        let feed = match input {
            Input::Whole(bytes) => {
                spawn(move || stdin.write_all(&bytes))?;
                Feed::Closed
            }
            Input::Replies => Feed::Direct(stdin),
        };
        let referee = Arc::new(Mutex::new(Some(referee)));
        let kept = Arc::new(Mutex::new(Some(Vec::new())));
        let (sender, receiver) = mpsc::channel();
        let conversation = converse(stdout, feed, Arc::clone(&referee), sender.clone())?;
        keep_end_of(stderr, Arc::clone(&kept), sender.clone())?;
        Ok(Self {
            referee,
            stderr: kept,
            _conversation: conversation,
            receiver,
            _sender: sender,
            ended: Vec::new(),
        })
    }

    /// Returns whether stdout or stderr ended in that time.
    pub fn await_one(&mut self, time: Duration) -> bool {
        self.receiver.recv_timeout(time).map(|end| self.ended.push(end)).is_ok()
    }

    /// Waits until all has been read that a program printed before its end.
    pub fn await_end(&mut self) {
        while self.ended.len() < 2 && self.await_one(WAIT_FOR_STREAMS) {}
    }

    /// Whether the referee has heard enough.
    pub fn is_cut_off(&self) -> bool {
        self.ended.contains(&StreamEnd::HeardEnough)
    }

    /// Gives the referee back, with the last lines of stderr.
    pub fn finish(self) -> (R, String) {
        let referee = lock(&self.referee).take().expect("nothing else takes it");
        let stderr = lock(&self.stderr).take().unwrap_or_default();
        (referee, last_lines(&stderr))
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
