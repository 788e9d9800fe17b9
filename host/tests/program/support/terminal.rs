//! The program on a real pseudo-terminal, whose screen can be read.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

use super::{Sandbox, eventually};

pub const ARROWS: [&str; 4] = ["\x1b[A", "\x1b[C", "\x1b[B", "\x1b[D"];

pub struct Terminal {
    pty: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    parser: Arc<Mutex<vt100::Parser>>,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn side(characters: u16) -> std::num::NonZeroU16 {
    characters.try_into().unwrap()
}

impl Terminal {
    /// Starts a shell command in an 80x24 window with true colour.
    pub fn start(sandbox: &Sandbox, script: &str) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let template = sandbox.program("sh");
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", &format!("exec env -u NO_COLOR TERM=xterm COLORTERM=truecolor {script}")]);
        command.cwd(sandbox.path(""));
        for (name, value) in template.get_envs() {
            command.env(name, value.unwrap_or_default());
        }
        let child = pair.slave.spawn_command(command).unwrap();
        let parser = Arc::new(Mutex::new(vt100::Parser::new(side(24), side(80), 0)));
        let mut output = pair.master.try_clone_reader().unwrap();
        let shared = Arc::clone(&parser);
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                shared.lock().unwrap().process(&bytes[..count]);
            }
        });
        Self { keys: pair.master.take_writer().unwrap(), pty: pair.master, child, parser }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, columns: u16, lines: u16) -> &mut Self {
        self.parser.lock().unwrap().screen_mut().set_size(side(lines), side(columns));
        self.pty.resize(size(columns, lines)).unwrap();
        self
    }

    pub fn screen(&self) -> vt100::Screen {
        self.parser.lock().unwrap().screen().clone()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        eventually(what, || holds(&self.screen()));
        self
    }

    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        self.until(&format!("the screen shows {words:?}"), |screen| screen.contents().contains(words))
    }

    #[track_caller]
    pub fn lacks(&mut self, words: &str) -> &mut Self {
        self.until(&format!("{words:?} leaves the screen"), |screen| !screen.contents().contains(words))
    }

    pub fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Waits for the program to end and leave the terminal as it found it.
    #[track_caller]
    pub fn ends(&mut self) -> ExitStatus {
        eventually("the program ends", || self.child.try_wait().unwrap().is_some());
        self.until("the screen is given back", |screen| !screen.alternate_screen() && !screen.hide_cursor());
        #[cfg(unix)]
        {
            let modes = format!("{:?}", self.pty.get_termios().unwrap().local_flags);
            assert!(modes.contains("ICANON") && modes.contains("ISIG"), "{modes}");
        }
        self.child.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.screen().contents());
        }
        self.child.kill().ok();
    }
}
