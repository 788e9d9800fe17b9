//! What the viewer shows.

use mazehost_core::config::Settings;
use mazehost_core::draw::Theme;
use mazehost_core::generate::{Replay, seed};
use mazehost_core::{AnyMaze, MazeBuilder, Notice, Solver, Style};

use super::camera::Camera;
use super::game::Game;
use super::playback::Playback;
use super::printed::Printed;
use super::wrong_maze::WrongMaze;

/// The lines at the very bottom.
const STATUS_LINES: usize = 2;

/// What a key asks of the world outside.
#[derive(Debug, PartialEq)]
pub(super) enum Effect {
    /// Make the maze of [`Viewer::order`].
    Make,
    Quit,
}

/// The settings that keys change.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Order {
    pub algorithm: String,
    pub seed: u64,
    pub has_loops: bool,
}

impl Order {
    pub fn settings(&self, base: &Settings) -> MazeBuilder {
        let mut builder = base.for_algorithm(&self.algorithm).maze.seed(self.seed);
        let spec = &mut builder.spec;
        if self.has_loops != spec.has_loops() {
            (spec.perfect, spec.loops, spec.braid) = (self.has_loops.then_some(false), None, None);
        }
        builder
    }
}

#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub(crate) struct Viewer {
    /// The maze that is wanted, or `None` for one from a file.
    pub(super) order: Option<Order>,
    pub(super) is_waiting: bool,
    /// The maze on screen, and what it is called.
    pub(super) shown: Option<(Playback, String)>,
    pub(super) game: Option<Game>,
    /// What is on screen in place of a maze, and what is wrong with it.
    pub(super) wrong: Option<(WrongMaze, String)>,
    pub(super) printed: Printed,
    /// How many more algorithms `a` may pass over, if they decline.
    skips_left: usize,
    /// Whether quitting writes the maze.
    pub writes: bool,
    wants_game: bool,
    /// The algorithms, in the order that `a` takes them.
    algorithms: Vec<String>,
    /// One that has just been dropped in, which comes next.
    newcomer: Option<String>,
    pub(super) camera: Camera,
    pub(super) theme: Theme,
    /// The user's own, for its doors and its colours.
    pub(super) style: Style,
    pub(super) solver: Solver,
    delay: Option<f64>,
    pub(super) speed: f64,
    pub(super) is_paused: bool,
    pub(super) shows_solution: bool,
    pub(super) shows_help: bool,
    pub(super) message: Option<String>,
}

impl Viewer {
    /// A viewer that waits for its first maze.
    pub fn new(settings: &Settings, wants_game: bool) -> Self {
        let maze = &settings.maze.spec;
        let seed = maze.seed.unwrap_or_else(seed::fresh);
        Self {
            order: Some(Order { algorithm: maze.algorithm.clone(), seed, has_loops: maze.has_loops() }),
            is_waiting: true,
            shown: None,
            game: None,
            wrong: None,
            printed: Printed::default(),
            skips_left: 0,
            writes: false,
            wants_game,
            algorithms: Vec::new(),
            newcomer: None,
            camera: Camera::default(),
            theme: settings.style.theme,
            style: settings.style.clone(),
            solver: settings.style.solver,
            delay: settings.render_delay,
            speed: 1.0,
            is_paused: false,
            shows_solution: true,
            shows_help: false,
            message: None,
        }
    }

    /// This viewer on a maze from a file.
    pub fn showing(mut self, maze: AnyMaze, name: String) -> Self {
        self.order = None;
        self.show(Playback::new(maze, self.solver), name);
        self
    }

    pub(super) fn show(&mut self, mut playback: Playback, name: String) {
        playback.set_doors(&self.style);
        let maze = &playback.maze;
        self.camera.frame(&playback.tiles);
        if self.shown.is_none() {
            let (x, y) = playback.tiles.centre(maze.entry());
            self.camera.centre_on((x.saturating_sub(1), y.saturating_sub(1)));
        }
        self.message = maze.typed_notices().first().map(crate::wording::explain).or(self.message.take());
        if !self.shows_solution {
            playback.show_solution(false);
        }
        (self.shown, self.wrong, self.is_waiting) = (Some((playback, name)), None, false);
        if std::mem::take(&mut self.wants_game) || self.game.is_some() {
            self.start_game();
        }
    }

    pub(super) fn fail(&mut self, message: String, replay: Option<Replay>) {
        self.is_waiting = false;
        let Some(replay) = replay else { return self.message = Some(message) };
        let wrong = WrongMaze::new(replay);
        self.camera.frame(&wrong.tiles);
        self.camera.centre_on(wrong.fault_tile());
        (self.wrong, self.shown, self.game) = (Some((wrong, message)), None, None);
    }

    /// Orders the algorithm after one that declined, if it was `a` that chose it.
    pub(super) fn skip(&mut self, why: &Notice) -> bool {
        let Some(skips_left) = self.skips_left.checked_sub(1) else { return false };
        self.next_algorithm();
        self.skips_left = skips_left;
        self.message =
            Some(self.message.iter().fold(why.to_string(), |why, earlier| format!("{earlier}\n{why}")));
        true
    }

    /// The lines below the maze, in a window of this size: what the plugin printed, and what it did wrong.
    pub(super) fn footnotes(&self, columns: usize, lines: usize) -> Vec<String> {
        let printed = self.printed.last(lines / 4).into_iter().map(|line| format!("> {line}"));
        let wrong: Vec<_> =
            self.wrong.iter().flat_map(|(_, message)| message.chars().take_while(|&c| c != '\n')).collect();
        printed.chain(wrong.chunks(columns.saturating_sub(1).max(1)).map(String::from_iter)).collect()
    }

    pub(super) fn resize(&mut self, columns: usize, lines: usize) {
        self.camera.window =
            (columns, lines.saturating_sub(STATUS_LINES + self.footnotes(columns, lines).len()));
        self.game.iter().for_each(|game| self.camera.follow(game.slime_tile()));
    }

    /// Takes the algorithms that there are now, and those among them whose files are new or changed.
    pub(super) fn set_algorithms(&mut self, algorithms: Vec<String>, changed: &[String]) -> Option<Effect> {
        self.algorithms = algorithms;
        let current = &self.order.as_ref()?.algorithm;
        if changed.contains(current) {
            self.message = Some(format!("{current} has changed, and was loaded again"));
            return self.reorder(|_| {});
        }
        self.newcomer = Some(changed.first()?.clone());
        self.message = Some(format!("new plugin: {}; press a to run it", changed.join(", ")));
        None
    }

    /// Whether time changes what is on screen.
    pub(super) fn is_moving(&self) -> bool {
        let has_more = self.shown.as_ref().is_some_and(|(playback, _)| playback.phase().is_some())
            || self.wrong.as_ref().is_some_and(|(wrong, _)| !wrong.is_over());
        self.game.as_ref().map_or(has_more && !self.is_paused, Game::is_timed)
    }

    pub(super) fn pass(&mut self, seconds: f64) {
        match (self.is_moving(), &mut self.game, &mut self.shown, &mut self.wrong) {
            (true, Some(game), ..) => game.seconds += seconds,
            (true, _, Some((playback, _)), _) => playback.advance(seconds * self.speed, self.delay),
            (true, .., Some((wrong, _))) => wrong.advance(seconds * self.speed, self.delay),
            _ => {}
        }
    }

    pub(super) fn start_game(&mut self) {
        let Some((playback, _)) = &mut self.shown else { return };
        if !playback.maze.tiling().is_square() {
            return self.message =
                Some("this game needs squares; the page of `-o maze.html` plays any grid".into());
        }
        playback.step(usize::MAX);
        let Some(maze) = playback.maze.as_square() else { return };
        let game = Game::new(maze, &self.style, self.game.as_ref().is_some_and(|game| game.has_fog));
        self.camera.stays_close = true;
        self.camera.centre_on(game.slime_tile());
        self.game = Some(game);
    }

    pub(super) fn next_algorithm(&mut self) -> Option<Effect> {
        let is_current = |name: &String| self.order.as_ref().is_some_and(|order| order.algorithm == *name);
        let next = self.newcomer.take().or_else(|| after(&self.algorithms, is_current).cloned());
        let effect = self.reorder(|order| order.algorithm = next.unwrap_or_else(|| order.algorithm.clone()));
        self.skips_left = self.algorithms.len();
        effect
    }

    pub(super) fn reorder(&mut self, change: impl FnOnce(&mut Order)) -> Option<Effect> {
        let Some(order) = &mut self.order else {
            self.message =
                Some("this maze is from a file; `mazehost view` with no file makes new ones".into());
            return None;
        };
        change(order);
        (self.is_waiting, self.skips_left) = (true, 0);
        Some(Effect::Make)
    }
}

/// The item after the current one, round and round, or the first if none is current.
pub(super) fn after<T>(items: &[T], is_current: impl Fn(&T) -> bool) -> Option<&T> {
    items.iter().position(is_current).and_then(|at| items.get(at + 1)).or(items.first())
}
