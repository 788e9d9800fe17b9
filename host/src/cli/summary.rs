//! What `-h` shows: the common flags of a command, within two screens. `--help` has them all.

use clap::{Arg, Command};

/// The flags that each large command shows, in this order. Any other command shows all of its own.
const SHOWN: [(&str, &str); 10] = [
    (
        "mazehost",
        "size algo opt plugins add seed perfect entry exit grid mask outline output-file format solution",
    ),
    ("solve", "output-file solver trace json from wall width entry exit"),
    ("convert", "output-file format solution theme title paper config from wall width entry exit"),
    ("view", VIEWER),
    ("play", VIEWER),
    ("web", "output-file algos sizes count plugins opt add seed grid mask outline title theme"),
    (
        "book",
        "output-file count difficulty list grids outlines paper per-page title author size algo add seed mask",
    ),
    (
        "batch",
        "output-file count size sizes difficulty algo algos opt add seed grid mask min-length unique split jobs",
    ),
    ("compare", "algos count vary json output-file size plugins opt seed grid mask"),
    ("contest", "program entrants protocol mazes count size algo seed perfect timeout jobs json output-file"),
];
const VIEWER: &str =
    "size algo opt plugins add seed perfect entry exit grid mask outline output-file theme solver";

/// Help that is short enough for one line, for the settings that many commands share.
const BRIEFS: [(&str, &str); 10] = [
    ("size", "Columns and rows [default: 20x15]"),
    ("algo", "An algorithm, or its file [default: dfs]"),
    ("opt", "An option of the algorithm or of an add-on"),
    ("plugins", "One more folder to search for plugins"),
    ("add", "An add-on, such as keys, letters or treasure"),
    ("seed", "A number or any text, to get the same maze again"),
    ("perfect", "False gives loops and no dead ends"),
    ("grid", "square, hexagon, circle and more"),
    ("mask", "42, none, text:WORDS or a picture [default: 42]"),
    ("outline", "A shape: heart, star, text:WORDS or a picture"),
];

/// The same for flags that other commands have with another meaning.
const MAIN_BRIEFS: [(&str, &str); 4] = [
    ("entry", "The start [default: top left]"),
    ("exit", "The goal, or farthest [default: bottom right]"),
    ("output-file", "Where to write; its extension names the format"),
    ("format", "hex, ascii, json, svg and more"),
];

// Neither has headings, which would take a third of the room.
const MAIN_LAYOUT: &str = "\
{about}

{usage-heading} {usage}

With no command, it makes one maze:
{positionals}
{options}

Commands:
{subcommands}{after-help}";
const LAYOUT: &str = "{about}\n\n{usage-heading} {usage}\n\n{positionals}\n\n{options}{after-help}";

/// The `program` with all its help cut down to the summary.
pub(super) fn of(mut program: Command) -> Command {
    // The flags of a command are otherwise declared only once it is chosen.
    program.build();
    let program = program.mut_subcommands(|command| summarised(command, LAYOUT));
    summarised(program, MAIN_LAYOUT).mut_args(|flag| shortened(flag, &MAIN_BRIEFS))
}

fn summarised(command: Command, layout: &'static str) -> Command {
    let Some((_, shown)) = SHOWN.iter().find(|(name, _)| *name == command.get_name()) else { return command };
    command.help_template(layout).mut_args(|flag| {
        let Some(name) = flag.get_long() else { return flag };
        if name == "help" {
            return flag.help("Print this summary; --help has all flags").display_order(usize::MAX);
        }
        match shown.split(' ').position(|shown| shown == name) {
            Some(place) => shortened(flag, &BRIEFS).display_order(place),
            None => flag.hide(true),
        }
    })
}

fn shortened(flag: Arg, briefs: &[(&str, &'static str)]) -> Arg {
    match briefs.iter().find(|(name, _)| flag.get_long() == Some(name)) {
        Some((_, brief)) => flag.help(brief),
        None => flag,
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::args::Cli;

    #[test]
    fn each_flag_that_is_listed_exists() {
        let mut program = Cli::command();
        program.build();
        for (name, shown) in SHOWN {
            let command = program.find_subcommand(name).unwrap_or(&program);
            assert_eq!(command.get_name(), name);
            for flag in shown.split(' ') {
                assert!(command.get_arguments().any(|arg| arg.get_long() == Some(flag)), "{name} --{flag}");
            }
        }
    }
}
