//! The programs that take part, from the command lines that the user typed.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use mazehost_core::text::{quoted, shell_word};
use mazehost_core::{Error, Result};

use crate::wording::usage;

/// In a command line, this stands for each entrant's file.
const BLANK: &str = "{}";

/// One program that takes part.
pub(crate) struct Entrant {
    /// No other entrant has the same.
    pub name: String,
    /// The program, and then its arguments. There is at least one.
    words: Vec<OsString>,
}

impl Entrant {
    pub(super) fn command(&self) -> Command {
        // Left to itself, Windows finds only an `.exe`, and no `solver.bat` or `npx.cmd`.
        let found = if cfg!(windows) { which::which(self.program()).ok() } else { None };
        let mut command = Command::new(found.as_deref().unwrap_or(self.program()));
        command.args(&self.words[1..]);
        command
    }

    pub(super) fn program(&self) -> &Path {
        self.words[0].as_ref()
    }

    /// The files that its command line names.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.words.iter().map(Path::new).filter(|word| word.is_file())
    }
}

/// An entrant for each of the `files` with each command line that has a blank, and one for each other line.
pub(crate) fn entrants(lines: &[String], files: &[PathBuf]) -> Result<Vec<Entrant>> {
    for file in files {
        file.metadata().map_err(|error| Error::io(format!("find the entrant {}", file.display()), error))?;
    }
    // With no entrants, braces are the program's own, as in a line of Python.
    let has_blank = |line: &str| !files.is_empty() && line.contains(BLANK);
    let templates = lines.iter().filter(|line| has_blank(line)).count();
    if templates == 0 && !files.is_empty() {
        return Err(usage(
            "no `--program` says where an entrant's file goes; put {} there, as in 'python3 {}'",
        ));
    }
    let mut entrants = Vec::new();
    for line in lines {
        let words = split(line)?;
        if files.is_empty() && words.iter().any(|word| word == BLANK) {
            return Err(usage("{} stands for each entrant's file; name the files with `--entrants`"));
        }
        if !has_blank(&words[0]) {
            check_program(&words[0])?;
        }
        if !has_blank(line) {
            let words = words.into_iter().map(OsString::from).collect();
            entrants.push(Entrant { name: line.trim().into(), words });
            continue;
        }
        for file in files {
            let file_name = file.to_string_lossy();
            let name = if templates == 1 { file_name.into() } else { line.trim().replace(BLANK, &file_name) };
            entrants.push(Entrant { name, words: filled(&words, file) });
        }
    }
    number_namesakes(&mut entrants);
    Ok(entrants)
}

/// The words of a command line. There is at least one.
fn split(line: &str) -> Result<Vec<String>> {
    let refusal = |complaint: &str| usage(format!("the program {} {complaint}", quoted(line)));
    let escaped = if cfg!(windows) { with_backslashes_kept(line) } else { line.into() };
    let words =
        shell_words::split(&escaped).map_err(|_| refusal("has a quote that is not closed; close it"))?;
    if words.is_empty() {
        return Err(usage("a `--program` is empty; give a command, such as 'python3 solver.py'"));
    }
    // A word that was in quotes can't be told from one that wasn't, so the line itself is looked at too.
    let is_bare = |word: &str| line.split_whitespace().any(|typed| typed == word);
    if let Some(operator) = words.iter().find(|word| is_for_a_shell(word) && is_bare(word)) {
        let remedy = "put it in a script, or write `sh -c '...'`";
        return Err(refusal(&format!("has `{operator}`, and no shell runs it; {remedy}")));
    }
    Ok(words)
}

/// `line` with each backslash escaped that a Unix shell would take away. On Windows it parts the names in a path.
fn with_backslashes_kept(line: &str) -> String {
    let mut escaped = String::new();
    let mut open_quote = None;
    for character in line.chars() {
        match character {
            '\\' if open_quote != Some('\'') => escaped.push('\\'),
            '\'' | '"' if open_quote.is_none() => open_quote = Some(character),
            _ if open_quote == Some(character) => open_quote = None,
            _ => {}
        }
        escaped.push(character);
    }
    escaped
}

/// Whether a shell would act on `word`, which would only puzzle a program.
fn is_for_a_shell(word: &str) -> bool {
    word.starts_with(['|', '&', '<', '>']) || word.starts_with("2>") || word.ends_with(';')
}

/// A warning if one of the `lines` pastes a file's name into a script, where that name would be code.
pub(crate) fn pasted_name(lines: &[String], files: &[PathBuf]) -> Option<String> {
    let is_script = |[flag, script]: &[String; 2]| flag == "-c" && script.contains(BLANK);
    lines.iter().find(|line| split(line).is_ok_and(|words| words.array_windows().any(is_script)))?;
    let odd_name = files.iter().map(shell_word).find(|word| word.starts_with(['\'', '"', '$']))?;
    Some(format!(
        "the name {odd_name} becomes part of the script after `-c`; pass it as an argument, as in `sh -c 'python3 \"$0\"' {{}}`"
    ))
}

/// A mistake in the command itself would otherwise count against each entrant.
fn check_program(program: &str) -> Result<()> {
    if which::which(program).is_ok_and(|found| can_run_alone(&found)) {
        return Ok(());
    }
    let path = Path::new(program);
    let is_bare_name = path.components().count() == 1;
    let word = shell_word(program);
    let complaint = if path.is_dir() {
        "is a folder; name the program in it".into()
    } else if path.is_file() && cfg!(windows) {
        "is not an .exe or a .bat; name its interpreter before it".into()
    } else if path.is_file() && is_bare_name {
        format!("is not on the PATH; write ./{word}, or name its interpreter before it")
    } else if path.is_file() {
        format!("is not executable; run `chmod +x {word}`, or name its interpreter before it")
    } else if program.contains('=') {
        "is not found, and no shell runs it; put `env` before it to set a variable".into()
    } else {
        "is not found; check its name, and put quotes round one that has a space".to_owned()
    };
    Err(usage(format!("the program {} {complaint}", quoted(program))))
}

/// Windows has no mark for an executable file, and goes by the extension.
fn can_run_alone(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    !cfg!(windows) || ["exe", "com", "bat", "cmd"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// `words` with `file` in each blank. It stays one word, whatever is in its name.
fn filled(words: &[String], file: &Path) -> Vec<OsString> {
    let in_this_folder = Path::new(".").join(file);
    let looks_like_flag = file.as_os_str().as_encoded_bytes().starts_with(b"-");
    let fill = |(place, word): (usize, &String)| {
        // As the program, a bare name would be sought on the PATH.
        let file =
            if word.starts_with(BLANK) && (place == 0 || looks_like_flag) { &in_this_folder } else { file };
        word.split(BLANK).map(OsStr::new).collect::<Vec<_>>().join(file.as_os_str())
    };
    words.iter().enumerate().map(fill).collect()
}

fn number_namesakes(entrants: &mut [Entrant]) {
    let mut taken = HashSet::new();
    for entrant in entrants {
        let name = entrant.name.clone();
        let mut number = 1;
        while !taken.insert(entrant.name.clone()) {
            number += 1;
            entrant.name = format!("{name} ({number})");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_stays_one_word_that_is_no_flag() {
        let here = |name| format!(".{}{name}", std::path::MAIN_SEPARATOR);
        for (line, file, expected) in [
            ("python3 {}", "a b; 'c'.py", &["python3", "a b; 'c'.py"][..]),
            ("python3 {}", "-c.py", &["python3", &here("-c.py")]),
            ("{} --fast", "mine", &[&here("mine"), "--fast"]),
            ("java -cp '{}/out dir' --file={}", "{}", &["java", "-cp", "{}/out dir", "--file={}"]),
        ] {
            assert_eq!(filled(&split(line).unwrap(), file.as_ref()), expected, "{line}");
        }
    }

    #[test]
    fn the_paths_of_windows_keep_their_backslashes() {
        let line = r#"py C:\class\a.py "D:\Anna's files\" '\\server\b "c"' \"#;
        let words = shell_words::split(&with_backslashes_kept(line)).unwrap();
        assert_eq!(words, ["py", r"C:\class\a.py", r"D:\Anna's files\", r#"\\server\b "c""#, r"\"]);
    }

    #[test]
    fn only_a_bare_operator_is_refused() {
        for line in ["solver | head", "cc {}; ./a.out", "solver 2>/dev/null", "solver <maze.txt"] {
            assert!(split(line).is_err(), "{line}");
        }
        assert!(split("sh -c 'solver | head'").is_ok());
        assert!(split("solver --wall '|'").is_ok());
    }
}
