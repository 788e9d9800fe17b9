//! The library's problems and notices, in the words of the command line.

use mazehost_core::text::shell_flag;
use mazehost_core::{Diagnostic, Error, Problem, ProblemKind, Remedy, key};

/// The flag that sets `key`.
pub(crate) fn flag_of(key: &str) -> String {
    format!("--{}", key.replace('_', "-"))
}

fn as_flags(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Set(key::OUTPUT_FILE, _) => "name a file with `-o`".into(),
        Remedy::Set(key, value) => format!("pass `{} {value}`", flag_of(key)),
        Remedy::Unset(key) => format!("drop `{}`", flag_of(key)),
        Remedy::Raise(key) => format!("raise `{}`", flag_of(key)),
        Remedy::Lower(key) => format!("lower `{}`", flag_of(key)),
        Remedy::SetAll(all) => {
            let flags: Vec<_> =
                all.iter().map(|(key, value)| format!("`{} {value}`", flag_of(key))).collect();
            format!("pass {}", flags.join(" and "))
        }
        Remedy::Trust(folder) => format!("`{}` would trust it", shell_flag("--plugins", folder)),
        other => other.to_string(),
    }
}

/// A problem or a notice, with flags for its remedies.
pub(crate) fn explain<Kind: Copy>(diagnostic: &Diagnostic<Kind>) -> String {
    diagnostic.explain(as_flags)
}

/// A message for each problem of `error`. For some kinds of problem the best advice is another command, which
/// the library knows nothing of, so it is added here.
pub(crate) fn error_lines(error: &Error) -> Vec<String> {
    let describe = |problem: &Problem| {
        let advice = match problem.kind() {
            ProblemKind::NotAConfig => "; pass it to `mazehost view`, `solve` or `convert`",
            ProblemKind::PluginUnusable => {
                "\nRebuild the file or replace it; `mazehost plugin new` shows how a plugin is built."
            }
            ProblemKind::PluginTimedOut => {
                "\nIf it is only slow, allow more time with `--timeout SECONDS`; 0 turns the limit off."
            }
            ProblemKind::PluginFailed | ProblemKind::WrongMaze
                if problem.remedies().contains(&Remedy::Unset(key::ADD)) =>
            {
                "\nDrop its `--add`, or find its smallest failing case with `mazehost plugin check`."
            }
            ProblemKind::PluginFailed | ProblemKind::WrongMaze => {
                "\nChoose another `--algo`, or find its smallest failing case with `mazehost plugin check`."
            }
            _ => return explain(problem),
        };
        problem.statement() + advice
    };
    error.problems().iter().map(describe).collect()
}

/// What went wrong. A plugin's failure is given without the plugin's name and without advice, as the caller's
/// own text names the plugin.
pub(crate) fn cause_in_brief(error: &Error) -> String {
    match error.problems() {
        [only] if error.kind() == mazehost_core::ErrorKind::Plugin => only.message().into(),
        _ => error_lines(error).join("\n"),
    }
}

/// The error for a command line that makes no sense.
pub(crate) fn usage(message: impl Into<String>) -> Error {
    Problem::new(ProblemKind::BadValue, message).into()
}

/// Parses a value for clap, with any remedy worded as a flag.
pub(crate) fn parse_explained<T: std::str::FromStr<Err = Problem>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|problem| explain(&problem))
}
