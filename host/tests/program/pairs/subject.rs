//! One column of the table.

use serde_json::Value;

use crate::making::{assert_closed, facets};
use crate::support::{Run, Sandbox, wat};

const LEVEL: &str = "##########\n#S   #   #\n#    #   E\n#        #\n##########\n";
const LOOKS: &str = "--solution --cell-size 12";

/// A subject in a folder of its own, with its maze as JSON to judge the results by.
pub struct Subject {
    pub sandbox: Sandbox,
    pub flags: &'static str,
    size: &'static str,
    pub maze: Value,
    stats: Value,
}

impl Subject {
    pub fn new((flags, size): (&'static str, &'static str)) -> Self {
        let mut subject =
            Self { sandbox: Sandbox::new(), flags, size, maze: Value::Null, stats: Value::Null };
        subject.sandbox.write("level.txt", LEVEL).write("plugins/burrow.wasm", wat::burrow());
        let make = if subject.is_file() { "convert FILE -o maze.json" } else { "MAZE -o maze.json" };
        subject.sandbox.run(&subject.fill(make)).exits(0);
        subject.maze = serde_json::from_str(&subject.sandbox.read("maze.json")).unwrap();
        subject.stats = subject.sandbox.run("stats maze.json --json").json();
        subject
    }

    /// Whether it is read, and can't be made.
    pub fn is_file(&self) -> bool {
        self.flags == "level.txt"
    }

    pub fn is_tile_map(&self) -> bool {
        self.maze["tiles"] == true
    }

    fn algorithm(&self) -> &str {
        self.flags.strip_prefix("--algo ").map_or("dfs", |rest| rest.split(' ').next().unwrap())
    }

    pub fn has_rooms(&self) -> bool {
        self.is_tile_map() || self.flags.contains("dungeon")
    }

    pub fn doors(&self) -> usize {
        if self.flags.contains("--doors") || self.flags.contains("--outline") { 2 } else { 0 }
    }

    pub fn fill(&self, command: &str) -> String {
        let (size, square) = match self.size {
            "" => (String::new(), "9x9"),
            size if size.contains('x') => (format!("--size {size}"), size),
            rings => (format!("--rings {rings}"), "9x9"),
        };
        let settings = format!("{} --mask none --seed 3", self.flags);
        let file = if self.is_file() { "level.txt" } else { "maze.json" };
        let doors = if self.flags.contains("--doors") { "--doors" } else { "" };
        let blanks = [
            ("MAZE", format!("{settings} {size}")),
            ("UNSIZED", settings.clone()),
            ("ANY", format!("{} {size}", settings.replace(&format!("--algo {}", self.algorithm()), ""))),
            ("ALGO", self.algorithm().into()),
            ("CONVERT", format!("convert {file} {doors}")),
            ("FILE", file.into()),
            ("SIZE", if self.is_file() { "9" } else { self.size }.into()),
            ("SQUARE", square.into()),
            ("LOOKS", LOOKS.into()),
        ];
        blanks.iter().fold(command.into(), |command, (blank, words)| command.replace(blank, words))
    }

    /// Runs `command`, in which `SOLVER` is one word.
    pub fn run(&self, command: &str) -> Run {
        let words = command.split_whitespace().map(|word| word.replace("SOLVER", "mazehost solve -"));
        Run::of(self.sandbox.command("").args(words))
    }

    pub fn item_count(&self) -> usize {
        self.maze["items"].as_array().map_or(0, Vec::len)
    }

    /// Whether some of its floor is out of reach.
    pub fn has_stray_floor(&self) -> bool {
        self.flags.contains("obstacles")
    }

    pub fn has_locks(&self) -> bool {
        self.flags.contains("keys")
    }

    /// The length of its solution in a format that has no items, and so no locks.
    pub fn direct_length(&self) -> u64 {
        let mut maze = self.maze.clone();
        maze["items"] = Value::Array(Vec::new());
        self.sandbox.run_with_stdin("solve - --json", maze.to_string()).json()["length"].as_u64().unwrap()
    }

    pub fn count(&self, name: &str) -> u64 {
        self.stats[name].as_u64().unwrap()
    }

    pub fn length(&self) -> u64 {
        self.maze["length"].as_u64().unwrap()
    }

    /// Moves from tile to tile, for each from cell to cell.
    pub fn tiles_a_move(&self) -> u64 {
        if self.is_tile_map() { 1 } else { 2 }
    }

    pub fn assert_unread(&self, name: &str, kind: &str) {
        self.sandbox.run(&format!("solve out/{name}")).refuses(&format!("it is {kind}, which is not read; "));
    }

    pub fn assert_solid(&self, name: &str) {
        assert_closed(&facets(&self.sandbox.bytes(&format!("out/{name}"))), self.flags);
        self.assert_unread(name, "an STL");
    }

    pub fn assert_pages(&self, least: usize) {
        let pdf = String::from_utf8_lossy(&self.sandbox.bytes("out/a.pdf")).into_owned();
        assert!(pdf.starts_with("%PDF-") && pdf.trim_end().ends_with("%%EOF"));
        assert!(pdf.matches("/MediaBox").count() >= least);
    }
}
