//! Takes in the bytes of a maze file, within limits.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Reader, json};
use crate::formats::InputFormat;
use crate::problem::{Error, Location, Problem, Result};
use crate::text::{decode, fill_to};

/// This many bytes are enough for the hex file of the largest maze.
const INPUT_LIMIT: u64 = 2 << 30;
/// This much is looked at before the rest is read, so that endless rubbish is refused at once.
const HEAD_LEN: u64 = 1 << 20;

impl Reader {
    /// The bytes of a maze file.
    ///
    /// # Errors
    ///
    /// As for [`bytes`](Self::bytes).
    #[doc(hidden)]
    pub fn file_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        let name = path.display().to_string();
        let mut file = File::open(path).map_err(|error| Error::io(format!("read {name}"), error))?;
        if file.metadata().is_ok_and(|file| file.len() > INPUT_LIMIT) {
            return Err(too_long(&name));
        }
        self.bytes(&mut file, &name)
    }

    /// All of `input`, which is called `name` in errors.
    ///
    /// # Errors
    ///
    /// If it fails, is past the limit of 2 GiB, or is long and plainly no maze.
    #[doc(hidden)]
    pub fn bytes(&self, input: &mut dyn Read, name: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut read_up_to = |len: u64, bytes: &mut Vec<u8>| {
            fill_to(len, &mut *input, bytes).map_err(|error| Error::io(format!("read {name}"), error))
        };
        let is_long = read_up_to(HEAD_LEN, &mut bytes)?;
        if !is_long {
            return Ok(bytes);
        }
        if let Some(problem) = self.problem_in_head(&bytes) {
            return Err(Error::input(name, problem));
        }
        let is_past_limit = read_up_to(INPUT_LIMIT + 1, &mut bytes)?;
        if is_past_limit {
            return Err(too_long(name));
        }
        Ok(bytes)
    }

    /// What is surely wrong with a file that starts with these bytes.
    fn problem_in_head(&self, bytes: &[u8]) -> Option<Problem> {
        let head = decode(bytes);
        if self.binary_format(bytes).is_some() || json::is_data_set(&head) {
            return None;
        }
        // The head is cut off at an arbitrary byte, so a problem in its last lines proves nothing. Nor does
        // any problem with tiles or a drawing, which can be judged only as a whole.
        let is_certain = |problem: &Problem| match self.text_format(&head) {
            Some(InputFormat::Tiles | InputFormat::Blocks | InputFormat::Drawing) => false,
            Some(_) => problem
                .location()
                .and_then(Location::line)
                .is_some_and(|line| line + 2 < head.lines().count()),
            None => true,
        };
        Self { width: None, ..self.clone() }.parse_text(&head).err().filter(is_certain)
    }
}

fn too_long(name: &str) -> Error {
    Error::input(name, Problem::past_limit("it is past the limit of 2 GiB for a maze file"))
}
