//! Connects a [`Viewer`] to the terminal, the clock, signals and plugins.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crossterm::event::{self, KeyCode, KeyModifiers};
use mazehost_core::config::Settings;
use mazehost_core::{AnyMaze, Error, Result};
use ratatui::DefaultTerminal;

use super::event::Event;
use super::maker::{Maker, Outcome};
use super::printed::Printed;
use super::state::Effect;
use super::watch::Watch;
use super::{Viewer, screen};
use crate::colours::Colours;
use crate::system::Interruption;

const FRAME: Duration = Duration::from_millis(25);
/// A file that is being written is left alone until its folder has been quiet for this long.
const SETTLING: Duration = Duration::from_millis(250);

pub(crate) enum Ending {
    /// The user quit with this maze on screen.
    Keep(Box<AnyMaze>),
    /// The user quit with no maze, perhaps because of this error, after the plugin printed these lines.
    Empty(Option<Error>, Vec<String>),
    /// Ctrl-C or a signal.
    Interrupted(Interruption),
}

/// Takes the terminal over until the user leaves, and gives it back as it was.
pub(crate) fn run(viewer: Viewer, settings: &Settings) -> Result<Ending> {
    let (sender, events) = mpsc::channel();
    let shown = listen(&sender).and_then(|()| {
        // This also installs a panic hook that restores the terminal.
        let mut terminal = ratatui::try_init()?;
        let ending = Session::new(viewer, settings, sender).run(&mut terminal, &events);
        // Dropping it would print, and so panic, on a terminal that has hung up.
        terminal.show_cursor().ok();
        std::mem::forget(terminal);
        ending
    });
    ratatui::try_restore().ok();
    shown.map_err(|error| Error::io("use the terminal", error))
}

fn listen(sender: &Sender<Event>) -> io::Result<()> {
    let for_signals = sender.clone();
    let for_keys = sender.clone();
    Interruption::listen(move |interruption| for_signals.send(Event::Interrupted(interruption)).is_ok())?;
    std::thread::spawn(move || {
        while for_keys
            .send(event::read().map_or(Event::Interrupted(Interruption::HANG_UP), Event::Terminal))
            .is_ok()
        {}
    });
    Ok(())
}

struct Session<'a> {
    viewer: Viewer,
    settings: &'a Settings,
    maker: Maker,
    watch: Option<Watch>,
    /// When to look at the plugin folders again.
    look_at: Option<Instant>,
    last_error: Option<Error>,
}

impl<'a> Session<'a> {
    fn new(mut viewer: Viewer, settings: &'a Settings, sender: Sender<Event>) -> Self {
        let watch = viewer.order.as_mut().map(|order| {
            let first = settings.maze.catalog.find(&order.algorithm, &mut Vec::new()).ok();
            if let Some(first) = &first {
                order.algorithm = first.as_typed();
            }
            Watch::new(settings.maze.catalog.clone(), first, sender.clone())
        });
        Self { viewer, settings, maker: Maker::new(sender), watch, look_at: None, last_error: None }
    }

    fn run(mut self, terminal: &mut DefaultTerminal, events: &Receiver<Event>) -> io::Result<Ending> {
        let colours = Colours::detect();
        self.look_at_plugins();
        self.make();
        loop {
            let drawn = Instant::now();
            terminal.draw(|frame| {
                self.viewer.resize(frame.area().width.into(), frame.area().height.into());
                screen::draw(&self.viewer, colours, frame.buffer_mut());
            })?;
            // With nothing due, this sleeps until something happens.
            let due = (self.viewer.is_moving() || self.viewer.is_waiting)
                .then_some(drawn + FRAME)
                .into_iter()
                .chain(self.look_at)
                .min();
            let first = match due {
                Some(due) => events.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
                None => events.recv().ok(),
            };
            self.viewer.pass(drawn.elapsed().as_secs_f64());
            if let Some(ending) =
                first.into_iter().chain(events.try_iter()).find_map(|event| self.handle(event))
            {
                return Ok(ending);
            }
            if self.look_at.take_if(|due| *due <= Instant::now()).is_some() {
                self.look_at_plugins();
            }
        }
    }

    fn handle(&mut self, event: Event) -> Option<Ending> {
        match event {
            Event::Interrupted(interruption) => return Some(Ending::Interrupted(interruption)),
            // Windows tells of a key's release too.
            Event::Terminal(event::Event::Key(key)) if key.is_release() => {}
            Event::Terminal(event::Event::Key(key)) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return (key.code == KeyCode::Char('c')).then_some(Ending::Interrupted(Interruption::CTRL_C));
            }
            Event::Terminal(event::Event::Key(key)) => match self.viewer.press(key.code)? {
                Effect::Make => self.make(),
                Effect::Quit => {
                    let kept =
                        self.viewer.shown.take().map(|(playback, _)| Ending::Keep(playback.maze.into()));
                    let printed = self.viewer.printed.last(usize::MAX);
                    return kept.or_else(|| Some(Ending::Empty(self.last_error.take(), printed)));
                }
            },
            Event::Made(ticket, outcome) if ticket == self.maker.ticket => self.take(*outcome),
            Event::FolderChanged => self.look_at = Some(Instant::now() + SETTLING),
            Event::Terminal(_) | Event::Made(..) => {}
        }
        None
    }

    fn take(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Made(playback, name) => self.viewer.show(*playback, name),
            Outcome::Failed(error, _) if error.as_skipped().is_some_and(|why| self.viewer.skip(&why)) => {
                self.make();
            }
            Outcome::Failed(error, replay) => {
                self.viewer.fail(crate::wording::error_lines(&error).join("\n"), replay);
                self.last_error = Some(error);
            }
        }
    }

    fn make(&mut self) {
        if let Some(order) = &self.viewer.order {
            self.viewer.printed = Printed::default();
            self.maker.order(
                order.settings(self.settings),
                self.viewer.solver,
                self.viewer.printed.collector(),
            );
        }
    }

    fn look_at_plugins(&mut self) {
        let Some((all, changed)) = self.watch.as_mut().map(Watch::look) else { return };
        if self.viewer.set_algorithms(all, &changed).is_some() {
            self.make();
        }
    }
}
