//! Sorts the messages that a module sends.

use std::ops::ControlFlow;

use mazehost_plugin_api::harness::{CarveError, PluginError};
use mazehost_plugin_api::wasm::message;

use super::answer::Answer;
use super::declaration::Declaration;
use super::prints::{PrintBudget, Prints};

/// More bytes of a reason than are ever shown.
const LONGEST_REASON: usize = 4096;

/// What a call is about.
pub(super) enum Topic<'a, 'job> {
    Declaration(&'a mut Declaration),
    Answer(&'a mut Answer<'job>),
}

/// Takes all that a module sends in one call.
pub struct Listener<'a, 'job> {
    topic: Topic<'a, 'job>,
    prints: Prints<'a>,
    /// Why the call was ended, if it was.
    ending: Option<CarveError>,
}

impl<'a, 'job> Listener<'a, 'job> {
    pub(super) fn new(topic: Topic<'a, 'job>, budget: &'a PrintBudget, print: &'a dyn Fn(&str)) -> Self {
        Self { topic, prints: Prints::new(budget, print), ending: None }
    }

    /// Takes one message. After a break the engine must end the call, as the module has failed or declined.
    pub fn hear(&mut self, kind: u32, bytes: &[u8]) -> ControlFlow<()> {
        if self.ending.is_none() {
            self.ending = self.take(kind, bytes).err();
        }
        if self.ending.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn take(&mut self, kind: u32, bytes: &[u8]) -> Result<(), CarveError> {
        match (kind, &mut self.topic) {
            (message::PRINT, _) => self.prints.extend(bytes),
            (message::FAIL, _) => return Err(PluginError(reason(bytes, "it gave up")).into()),
            (message::DECLINE, Topic::Answer(_)) => {
                return Err(CarveError::Declined(reason(bytes, "it gives no reason")));
            }
            (_, Topic::Declaration(declaration)) => declaration.take(kind, bytes)?,
            (_, Topic::Answer(answer)) => answer.take(kind, bytes)?,
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<(), CarveError> {
        self.prints.end_line();
        self.ending.map_or(Ok(()), Err)
    }
}

fn reason(bytes: &[u8], if_empty: &str) -> String {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST_REASON)]);
    let text = text.trim_end_matches('\0');
    if text.trim().is_empty() { if_empty.into() } else { text.into() }
}
