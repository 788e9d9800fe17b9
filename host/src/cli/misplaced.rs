//! Says where a flag belongs, when it is given to a command that lacks it.

use std::ffi::OsString;

use clap::Command;
use clap::error::{ContextKind, ErrorKind};
use mazehost_core::Error;

use crate::wording::usage;

/// A better error than clap's, if the flag that it doesn't know is one of the main job's.
pub(super) fn for_refused(program: &Command, arguments: &[OsString], error: &clap::Error) -> Option<Error> {
    // Where clap knows a similar flag of this command, that is more likely what was meant.
    if error.kind() != ErrorKind::UnknownArgument || error.get(ContextKind::SuggestedArg).is_some() {
        return None;
    }
    let flag = error.get(ContextKind::InvalidArg)?.to_string();
    let name = flag.strip_prefix("--")?;
    program.get_arguments().find(|arg| arg.get_long() == Some(name))?;
    let command = arguments.iter().find_map(|word| program.find_subcommand(word))?.get_name();
    // Its own commands make no maze to keep.
    if command == "plugin" {
        return None;
    }
    Some(usage(format!(
        "`mazehost {command}` has no `{flag}`; leave it out, or make the maze with `mazehost {flag} ...` and no command"
    )))
}
