//! What an algorithm says of its own steps, read from its log.

use mazehost_plugin_api::harness::LogEntry;
use mazehost_plugin_api::layout::step;

use crate::text::printable;

/// A longer text is cut, as no caption has room for it.
const MOST_BYTES: usize = 400;

/// An algorithm's own words.
#[derive(Clone, Debug, Default)]
pub(crate) struct Narration {
    /// In the order of their steps.
    pub captions: Vec<Caption>,
    /// What a legend calls the colours of groups.
    pub groups_name: Option<String>,
    /// The bytes of the text that is being read.
    letters: Vec<u8>,
}

/// The words for the steps of one kind, until another caption takes over. If they are empty, there are none.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Caption {
    /// How many steps came before it.
    pub start: usize,
    /// One of the kinds of [`step`].
    pub kind: u8,
    pub text: String,
}

impl Narration {
    /// Takes in the next entry of a log, which has given `step_count` steps so far.
    pub(super) fn read(&mut self, entry: LogEntry, step_count: usize) {
        match entry.kind {
            step::LETTERS if self.letters.len() < MOST_BYTES => {
                self.letters.extend(entry.cell.to_le_bytes().into_iter().filter(|&byte| byte != 0));
            }
            step::CAPTION => {
                let text = self.take_text();
                if let Ok(kind) = entry.cell.try_into() {
                    self.captions.push(Caption { start: step_count, kind, text });
                }
            }
            step::GROUPS_NAME => self.groups_name = Some(self.take_text()),
            _ => {}
        }
    }

    /// The log has ended, so its captions are not true of any wall that is put right afterwards.
    pub(super) fn end(&mut self, step_count: usize) {
        let endings =
            [step::CARVE, step::BUILD].map(|kind| Caption { start: step_count, kind, text: String::new() });
        self.captions.extend(endings);
    }

    fn take_text(&mut self) -> String {
        let bytes = std::mem::take(&mut self.letters);
        printable(&String::from_utf8_lossy(&bytes))
    }
}

#[cfg(test)]
mod tests {
    use mazehost_plugin_api::StepKind;
    use mazehost_plugin_api::harness::StepLog;

    use super::*;

    fn read_back(text: &str) -> String {
        let mut log = StepLog::new(9999);
        log.explain(StepKind::Scan, text);
        let mut narration = Narration::default();
        for &entry in &log.steps {
            narration.read(entry, 7);
        }
        let [Caption { start: 7, kind: step::SCAN, text }] = &narration.captions[..] else {
            panic!("{narration:?}");
        };
        text.clone()
    }

    #[test]
    fn a_caption_of_any_length_comes_back_whole() {
        for text in ["", "a", "four", "fives", "Größe 李 <b>"] {
            assert_eq!(read_back(text), text);
        }
    }

    #[test]
    fn a_caption_without_end_is_cut() {
        assert_eq!(read_back(&"x".repeat(5000)).len(), MOST_BYTES);
    }
}
