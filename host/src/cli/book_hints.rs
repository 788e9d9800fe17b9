//! Points to `mazehost book` when another command is asked for what only a book has.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use mazehost_core::text::shell_flag;
use mazehost_core::write::Levels;
use mazehost_core::write::files::is_stream;
use mazehost_core::{Error, Format};

use super::levels::MOST_PUZZLES;
use crate::wording::usage;

/// A better error than clap's for `arguments`, if they seem to be meant for a book.
pub(super) fn for_refused(arguments: &[OsString], error: &clap::Error) -> Option<Error> {
    let is_unknown = |flag: &str| {
        error.kind() == ErrorKind::UnknownArgument
            && error.get(ContextKind::InvalidArg).is_some_and(|unknown| unknown.to_string() == flag)
    };
    if is_unknown("--difficulty") {
        let levels = value_of(arguments, &["--difficulty"]).filter(|text| text.parse::<Levels>().is_ok());
        let flag = shell_flag("--difficulty", levels.unwrap_or("easy"));
        return Some(usage(format!("only a book and a batch have levels; run `mazehost book {flag}`")));
    }
    let is_batch = arguments.iter().any(|word| word == "batch");
    if is_batch && error.kind() == ErrorKind::MissingRequiredArgument {
        return for_batch(value_of(arguments, &["-o", "--output", "--output-file"])?.as_ref(), None);
    }
    None
}

/// The error for a `batch` whose `output` is one PDF for all its `count` mazes.
pub(super) fn for_batch(output: &Path, count: Option<usize>) -> Option<Error> {
    let is_pdf = Format::for_path(output).is_ok_and(|format| format == Format::PDF);
    if !is_pdf || is_stream(output) || output.to_string_lossy().contains('{') {
        return None;
    }
    let count = count.map(|count| format!(" --count {}", count.min(MOST_PUZZLES))).unwrap_or_default();
    let output = shell_flag("-o", output);
    Some(usage(format!(
        "many mazes in one PDF are a book; run `mazehost book{count} {output}`, \
         or put {{index}} in the name for a file for each maze"
    )))
}

/// The value that the command line gives to one of `flags`.
fn value_of<'a>(arguments: &'a [OsString], flags: &[&str]) -> Option<&'a str> {
    let mut words = arguments.iter().filter_map(|word| word.to_str()).flat_map(|word| word.splitn(2, '='));
    words.find(|word| flags.contains(word))?;
    words.next()
}
