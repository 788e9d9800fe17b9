//! The README, the docs, the help and the man page tell the truth.

use std::path::PathBuf;

use crate::support::terminal::Terminal;
use crate::support::{Run, Sandbox, build, repository};

const COMMANDS: [&str; 18] = [
    "",
    "solve",
    "check",
    "stats",
    "convert",
    "view",
    "play",
    "web",
    "book",
    "batch",
    "compare",
    "contest",
    "algos",
    "plugin new",
    "plugin update",
    "plugin check",
    "completions",
    "man",
];

fn pages() -> Vec<(PathBuf, String)> {
    let docs = repository().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = docs.filter(|path| path.is_file()).chain([repository().join("README.md")]);
    files.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// What a reader has after `make build`.
fn checkout() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .copy(repository().join("config.toml"), "config.toml")
        .copy(build::plugin("wilson"), "plugins/libwilson.so");
    sandbox
}

/// Runs a script, with its interactive lines on a terminal afterwards.
fn follow(sandbox: &Sandbox, script: &str) {
    let is_interactive =
        |line: &&str| ["mazehost view", "mazehost play"].iter().any(|start| line.trim().starts_with(start));
    let (interactive, plain): (Vec<_>, Vec<_>) = script.lines().partition(is_interactive);
    sandbox.shell(&format!("SLURM_ARRAY_TASK_ID=7 SLURM_CPUS_PER_TASK=2\n{}", plain.join("\n"))).exits(0);
    for line in interactive {
        assert!(Terminal::start(sandbox, line).shows("  path ").press("q").ends().success(), "{line}");
    }
}

/// Blocks marked `bash` need more than the program, and the Makefile's other targets cover them.
#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn the_commands_of_each_page_work_in_order() {
    for (_, text) in pages() {
        let sandbox = checkout();
        text.split("```")
            .filter_map(|block| block.strip_prefix("sh\n"))
            .for_each(|block| follow(&sandbox, block));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn every_command_has_examples_that_work() {
    let sandbox = checkout();
    sandbox.copy(build::plugin("template"), "made/libspiral.so");
    for command in COMMANDS {
        let help = sandbox.stdout(&format!("{command} --help"));
        let examples = help.split_once("Examples:\n").unwrap().1.split("\n\n").next().unwrap();
        // The made-up plugin is one that is already built, and each new one needs a folder of its own.
        let examples = examples.replace("spiral/", "made/").replace("new spiral --", "new other --");
        sandbox.run("config.toml -o maze.txt -o screenshot.png").exits(0);
        follow(&sandbox, &examples);
    }
}

/// Whether `text` has `flag` itself, and not only a longer one that starts so.
fn names_flag(text: &str, flag: &str) -> bool {
    let goes_on = |c: char| c.is_ascii_alphanumeric() || c == '-';
    text.match_indices(flag).any(|(at, _)| !text[at + flag.len()..].starts_with(goes_on))
}

#[test]
fn a_longer_flag_does_not_pass_for_a_shorter_one() {
    assert!(!names_flag("use `--mask-invert`", "--mask"));
    assert!(names_flag("use --mask-invert, or `--mask`", "--mask"));
}

#[test]
fn every_key_that_a_remedy_may_name_is_a_flag() {
    let sandbox = Sandbox::new();
    let help = COMMANDS.map(|command| sandbox.stdout(&format!("{command} --help"))).concat();
    for key in mazehost::key::ALL {
        assert!(names_flag(&help, &format!("--{}", key.replace('_', "-"))), "{key}");
    }
}

#[test]
fn every_flag_is_in_the_docs_the_man_page_and_the_completions() {
    let sandbox = Sandbox::new();
    let docs: String = pages().into_iter().map(|(_, text)| text).collect();
    let man = sandbox.stdout("man").replace("\\-", "-");
    let completions = sandbox.stdout("completions bash");
    for command in COMMANDS {
        let help = sandbox.stdout(&format!("{command} --help"));
        for flag in help
            .split([' ', '[', '\n'])
            .filter(|word| word.starts_with("--") && word.ends_with(char::is_alphabetic))
        {
            let key = format!("`{}`", flag[2..].replace('-', "_"));
            assert!(names_flag(&docs, flag) || docs.contains(&key) || flag == "--version", "{flag}");
            assert!(names_flag(&man, flag) && names_flag(&completions, flag), "{flag}");
        }
    }
    sandbox.shell(r#"eval "$(mazehost completions bash)"; complete -p mazehost"#).exits(0);
}

#[test]
fn every_link_leads_somewhere() {
    for (path, text) in pages() {
        for link in text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let contents = String::from_utf8_lossy(&std::fs::read(target).expect(link)).to_lowercase();
            // In a link, a hyphen stands for itself or for a space.
            let has_heading = contents.replace(' ', "-").contains(&format!("#-{heading}\n"));
            assert!(heading.is_empty() || has_heading, "{link}");
        }
    }
}

#[test]
fn each_summary_fits_two_screens() {
    let sandbox = Sandbox::new();
    for command in COMMANDS {
        let summary = Run::of(sandbox.command(&format!("{command} -h")).env("COLUMNS", "80")).exits(0).stdout;
        assert!(summary.lines().count() <= 2 * 24, "{summary}");
    }
}

#[test]
fn a_flag_of_the_main_job_is_called_that_by_a_command_that_lacks_it() {
    let sandbox = Sandbox::new();
    for (command, flag) in [("batch", "--block"), ("view", "--block"), ("web", "--start-picture")] {
        let run = sandbox.run(&format!("{command} {flag} 64"));
        run.refuses(&format!("`mazehost {command}` has no `{flag}`")).says(&format!("`mazehost {flag} ...`"));
    }
}

/// A command's flags are declared late, and the doc comment of a group of them would then replace its summary.
#[test]
fn each_command_has_the_summary_that_the_list_of_commands_gives() {
    let sandbox = Sandbox::new();
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let list = words(&sandbox.stdout("-h"));
    for command in COMMANDS.into_iter().filter(|command| !command.is_empty() && !command.contains(' ')) {
        let help = sandbox.stdout(&format!("{command} -h"));
        let summary = words(help.split("\n\n").next().unwrap());
        assert!(list.contains(&format!("{command} {summary}")), "{command}: {summary}");
    }
}
