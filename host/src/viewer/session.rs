//! Connects a [`Viewer`] to the terminal, the clock, signals and plugins.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use mazehost_core::config::Settings;
use mazehost_core::{AnyMaze, Error, Result};
use ratatui::DefaultTerminal;

use super::event::{Event, MakeOutcome};
use super::maker::Maker;
use super::printed::Printed;
use super::state::Effect;
use super::watch::PluginWatch;
use super::{Viewer, screen};
use crate::colours::ColourSupport;
use crate::system::Interruption;

const FRAME_TIME: Duration = Duration::from_millis(25);
/// A file that is being written is left alone until its folder has been quiet for this long.
const SETTLING_TIME: Duration = Duration::from_millis(250);

/// How the viewer was left.
pub(crate) enum ViewerExit {
    /// The user quit with this maze on screen.
    Keep(Box<AnyMaze>),
    /// The user quit with no maze on screen.
    Empty {
        /// Why the last attempt at one failed, if it did.
        error: Option<Error>,
        /// The last lines that the plugin printed.
        printed: Vec<String>,
    },
    /// Ctrl-C or a signal.
    Interrupted(Interruption),
}

/// Takes the terminal over until the user leaves, and gives it back as it was.
pub(crate) fn run(viewer: Viewer, settings: &Settings) -> Result<ViewerExit> {
    let (sender, events) = mpsc::channel();
    let shown = listen(&sender).and_then(|()| {
        // This also installs a panic hook that restores the terminal.
        let mut terminal = ratatui::try_init()?;
        let exit = Session::new(viewer, settings, sender).run(&mut terminal, &events);
        terminal.show_cursor().ok();
        // Dropping it would print an error, and so panic, if the terminal has hung up.
        std::mem::forget(terminal);
        exit
    });
    ratatui::try_restore().ok();
    shown.map_err(|error| Error::io("use the terminal", error))
}

/// Starts the threads that send signals and keys to `sender`.
fn listen(sender: &Sender<Event>) -> io::Result<()> {
    let for_signals = sender.clone();
    let for_keys = sender.clone();
    Interruption::listen(move |interruption| for_signals.send(Event::Interrupted(interruption)).is_ok())?;
    std::thread::spawn(move || {
        loop {
            let event = match event::read() {
                Ok(input) => Event::Terminal(input),
                Err(_) => Event::Interrupted(Interruption::HANG_UP),
            };
            if for_keys.send(event).is_err() {
                break;
            }
        }
    });
    Ok(())
}

struct Session<'a> {
    viewer: Viewer,
    settings: &'a Settings,
    maker: Maker,
    /// It is `None` for a maze from a file, which needs no plugins.
    watch: Option<PluginWatch>,
    /// When to look at the plugin folders again.
    next_plugin_scan: Option<Instant>,
    last_error: Option<Error>,
}

impl<'a> Session<'a> {
    fn new(mut viewer: Viewer, settings: &'a Settings, sender: Sender<Event>) -> Self {
        let catalog = &settings.maze.catalog;
        let watch = viewer.request.as_mut().map(|request| {
            let initial = catalog.find(&request.algorithm, &mut Vec::new()).ok();
            // The name must be spelt as the watch spells it, or it would not be found in the watch's lists.
            if let Some(initial) = &initial {
                request.algorithm = initial.as_typed();
            }
            PluginWatch::new(catalog.clone(), initial, sender.clone())
        });
        Self { viewer, settings, maker: Maker::new(sender), watch, next_plugin_scan: None, last_error: None }
    }

    fn run(mut self, terminal: &mut DefaultTerminal, events: &Receiver<Event>) -> io::Result<ViewerExit> {
        let colours = ColourSupport::detect();
        self.scan_plugins();
        self.make();
        loop {
            let drawn_at = Instant::now();
            terminal.draw(|frame| {
                self.viewer.resize(frame.area().width.into(), frame.area().height.into());
                screen::draw(&self.viewer, colours, frame.buffer_mut());
            })?;
            let first_event = match self.next_deadline(drawn_at) {
                Some(deadline) => {
                    events.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
                }
                None => events.recv().ok(),
            };
            self.viewer.pass_time(drawn_at.elapsed().as_secs_f64());
            for event in first_event.into_iter().chain(events.try_iter()) {
                if let Some(exit) = self.handle(event) {
                    return Ok(exit);
                }
            }
            if self.next_plugin_scan.is_some_and(|due| due <= Instant::now()) {
                self.next_plugin_scan = None;
                self.scan_plugins();
            }
        }
    }

    /// When to wake up even if no event comes. With `None`, the session sleeps until one does.
    fn next_deadline(&self, drawn_at: Instant) -> Option<Instant> {
        let needs_frames = self.viewer.is_moving() || self.viewer.is_waiting;
        let next_frame = needs_frames.then_some(drawn_at + FRAME_TIME);
        [next_frame, self.next_plugin_scan].into_iter().flatten().min()
    }

    /// Returns the exit, if `event` ends the session.
    fn handle(&mut self, event: Event) -> Option<ViewerExit> {
        match event {
            Event::Interrupted(interruption) => return Some(ViewerExit::Interrupted(interruption)),
            Event::Terminal(event::Event::Key(key)) => return self.handle_key(key),
            Event::Finished { request_number, outcome } if request_number == self.maker.newest_request => {
                self.receive(*outcome);
            }
            Event::FolderChanged => self.next_plugin_scan = Some(Instant::now() + SETTLING_TIME),
            Event::Terminal(_) | Event::Finished { .. } => {}
        }
        None
    }

    fn handle_key(&mut self, key: KeyEvent) -> Option<ViewerExit> {
        // Windows tells of a key's release too.
        if key.is_release() {
            return None;
        }
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            return (key.code == KeyCode::Char('c')).then_some(ViewerExit::Interrupted(Interruption::CTRL_C));
        }
        match self.viewer.press(key.code)? {
            Effect::Make => {
                self.make();
                None
            }
            Effect::Quit => Some(self.quit()),
        }
    }

    fn quit(&mut self) -> ViewerExit {
        match self.viewer.playback.take() {
            Some(playback) => ViewerExit::Keep(Box::new(playback.maze)),
            None => ViewerExit::Empty {
                error: self.last_error.take(),
                printed: self.viewer.printed.last(usize::MAX),
            },
        }
    }

    fn receive(&mut self, outcome: MakeOutcome) {
        match outcome {
            MakeOutcome::Made(playback) => self.viewer.show(*playback),
            MakeOutcome::Failed(error, replay) => {
                let was_skipped = error.as_skipped().is_some_and(|why| self.viewer.skip_declined(&why));
                if was_skipped {
                    self.make();
                } else {
                    self.viewer.fail(crate::wording::error_lines(&error).join("\n"), replay);
                    self.last_error = Some(error);
                }
            }
        }
    }

    /// Starts on the maze that the viewer asks for, unless it shows one from a file.
    fn make(&mut self) {
        if let Some(request) = &self.viewer.request {
            self.viewer.printed = Printed::default();
            let builder = request.builder(self.settings);
            self.maker.start(builder, self.viewer.solver, self.viewer.printed.collector());
        }
    }

    fn scan_plugins(&mut self) {
        let Some(watch) = &mut self.watch else { return };
        let scan = watch.scan();
        if self.viewer.set_algorithms(scan.all, &scan.changed) == Some(Effect::Make) {
            self.make();
        }
    }
}
