//! The refusals in the table, each with a way to follow its advice.

pub struct Refusal {
    pub mark: char,
    pub cause: &'static str,
    pub remedy: &'static str,
    /// The command, as a user changes it on reading the remedy.
    pub follow: fn(&str) -> String,
}

const fn refusal(
    mark: char,
    cause: &'static str,
    remedy: &'static str,
    follow: fn(&str) -> String,
) -> Refusal {
    Refusal { mark, cause, remedy, follow }
}

#[rustfmt::skip]
pub const REFUSALS: &[Refusal] = &[
    refusal('s', "holds only the square grid", "json", as_json),
    refusal('f', "needs a flat grid", "choose the grid square", on_squares),
    refusal('d', "dungeon declines the", "choose from: ", |command| command.replace("dungeon", "wilson")),
    refusal('c', "level.txt", "pass it to `mazehost view`, `solve` or `convert`", |_| "solve level.txt".into()),
    refusal('r', "a circle has rings", "`--rings N`", |command| without(command, "--sizes") + " --rings 6"),
    refusal('b', "has no `--block`", "leave it out", |command| without(command, "--block")),
    refusal('g', "blocks are made of squares", "pass `--block none`", with_no_blocks),
    refusal('w', "needs the whole maze at once", "pass `--block none`", with_no_blocks),
    refusal('t', "blocks are trees", "pass `--block none`", with_no_blocks),
    refusal('k', "it has locks already", "add keys only once", |command| command.replacen("--add keys", "", 1)),
    refusal('l', "it has labels", "add keys before letters", |command| format!("--add keys {}", command.replace("--add keys", ""))),
];

/// `command` without any `flag` and its value.
fn without(command: &str, flag: &str) -> String {
    let words: Vec<_> = command.split_whitespace().collect();
    let is_kept = |&at: &usize| words[at] != flag && (at == 0 || words[at - 1] != flag);
    (0..words.len()).filter(is_kept).map(|at| words[at]).collect::<Vec<_>>().join(" ")
}

fn as_json(command: &str) -> String {
    let output = if command.starts_with("batch") { "out/a.jsonl" } else { "out/a.json" };
    format!("{} -o {output}", without(&without(command, "--format"), "-o"))
}

/// A file keeps its grid, so its maze is made anew.
fn on_squares(command: &str) -> String {
    without(&command.replace("convert maze.json", ""), "--grid") + " --grid square"
}

fn with_no_blocks(command: &str) -> String {
    without(command, "--block") + " --block none"
}
