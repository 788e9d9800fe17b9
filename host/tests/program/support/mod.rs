pub mod build;
pub mod hex;
pub mod picture;
#[path = "../../../../core/tests/worn_pictures/sketch.rs"]
#[allow(dead_code, reason = "the tests of the core use the rest")]
pub mod sketch;
pub mod system;
pub mod terminal;
pub mod wat;

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use self::system::{has_words, native};

pub const MAZEHOST: &str = env!("CARGO_BIN_EXE_mazehost");

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The shipped add-ons.
pub const ADD_ONS: [&str; 3] = ["keys", "letters", "treasure"];

/// The name of every shipped algorithm.
pub fn shipped() -> Vec<String> {
    shipped_plugins().into_iter().filter(|name| !ADD_ONS.contains(&name.as_str())).collect()
}

/// The name of every shipped algorithm and add-on.
pub fn shipped_plugins() -> Vec<String> {
    let folders = fs::read_dir(repository().join("plugins")).unwrap().map(|entry| entry.unwrap().path());
    let mut names: Vec<_> = folders
        .filter(|folder| folder.is_dir())
        .map(|folder| folder.file_name().unwrap().to_str().unwrap().to_owned())
        .collect();
    names.sort();
    names
}

/// The shipped algorithms that carve a spanning tree of any board: they never decline, nor make rooms.
pub fn shipped_for_any_board() -> Vec<String> {
    let particular = ["cave", "dungeon", "labyrinth", "micromouse", "obstacles", "picture"];
    shipped().into_iter().filter(|name| !particular.contains(&name.as_str())).collect()
}

/// An empty folder to run the program in, cut off from the user's own plugins. In a name, an argument or a
/// script, `.so` stands for the extension of a shared library on this system.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        let name = name.as_ref();
        self.0.path().join(name.to_str().map_or_else(|| name.into(), |name| PathBuf::from(native(name))))
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn copy(&self, from: impl AsRef<Path>, name: &str) -> &Self {
        self.write(name, fs::read(from).unwrap())
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned())
            .collect();
        names.sort();
        names
    }

    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        let folders = [Path::new(MAZEHOST).parent().unwrap().to_owned()]
            .into_iter()
            .chain(std::env::split_paths(&std::env::var_os("PATH").unwrap()).collect::<Vec<_>>());
        command.current_dir(self.0.path()).env("PATH", std::env::join_paths(folders).unwrap());
        command
            .env("XDG_DATA_HOME", self.path("data"))
            .env("RUST_BACKTRACE", "0")
            .env_remove("MAZEHOST_PLUGINS")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    /// The program with `arguments`, which are parted by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(MAZEHOST);
        command.args(native(arguments).split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    pub fn run_with_stdin(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self
            .command(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    /// Runs a shell script, with `mazehost` on its path.
    pub fn shell(&self, script: &str) -> Run {
        Run::of(self.program("bash").args(["-euo", "pipefail", "-c", &native(script)]))
    }

    /// The stdout of a run that must succeed.
    #[track_caller]
    pub fn stdout(&self, arguments: &str) -> String {
        self.run(arguments).exits(0).stdout
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command
            .stdin(Stdio::null())
            .output()
            .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"))
            .into()
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(has_words(&self.stderr, words), "no {words:?} in stderr:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, words: &str) -> Self {
        assert!(has_words(&self.stdout, words), "no {words:?} in stdout:\n{}", self.stdout);
        self
    }

    /// Exit 2, with these words on stderr and nothing on stdout.
    #[track_caller]
    pub fn refuses(self, words: &str) -> Self {
        assert_eq!(self.stdout, "");
        self.exits(2).says(words)
    }

    pub fn json_lines(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// Waits for something that another process does. The deadline only keeps a failure from hanging.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = std::time::Instant::now();
    while !holds() {
        assert!(start.elapsed().as_secs() < 60, "gave up waiting until {what}");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}
