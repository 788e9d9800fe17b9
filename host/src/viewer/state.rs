//! What the viewer shows.

use mazehost_core::config::Settings;
use mazehost_core::draw::Theme;
use mazehost_core::generate::{Replay, seed};
use mazehost_core::{AnyMaze, MazeBuilder, Notice, Solver, Style};

use super::camera::{Camera, Pair};
use super::game::Game;
use super::playback::Playback;
use super::printed::Printed;
use super::wrong_maze::WrongMaze;

/// The lines at the very bottom: one for the status, and one for the keys.
const STATUS_LINES: usize = 2;

/// What a key asks of the world outside.
#[derive(Debug, PartialEq)]
pub(super) enum Effect {
    /// Make the maze of [`Viewer::request`].
    Make,
    Quit,
}

/// The settings of the maze that keys can change.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct MazeRequest {
    pub algorithm: String,
    pub seed: u64,
    pub has_loops: bool,
}

impl MazeRequest {
    /// The builder for this maze, with all other settings taken from `base`.
    pub fn builder(&self, base: &Settings) -> MazeBuilder {
        let mut builder = base.for_algorithm(&self.algorithm).maze.seed(self.seed);
        let spec = &mut builder.spec;
        // Unlike those of a comparison, each maze here stands alone, so its algorithm may choose its size.
        spec.is_size_chosen = base.maze.spec.is_size_chosen;
        if self.has_loops != spec.has_loops() {
            // The user has switched loops on or off, which overrides all that `base` says about them.
            spec.perfect = if self.has_loops { Some(false) } else { None };
            spec.loops = None;
            spec.braid = None;
        }
        builder
    }
}

#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub(crate) struct Viewer {
    /// The maze that is wanted, or `None` for one from a file.
    pub(super) request: Option<MazeRequest>,
    /// Whether the maze that is wanted is still being made.
    pub(super) is_waiting: bool,
    /// The maze on screen.
    pub(super) playback: Option<Playback>,
    pub(super) game: Option<Game>,
    /// A maze that broke a rule, which is on screen in place of `playback`.
    pub(super) wrong: Option<WrongMaze>,
    pub(super) printed: Printed,
    /// How many more algorithms the key `a` may pass over, if they decline.
    skips_left: usize,
    pub writes_on_quit: bool,
    /// Whether to start the game as soon as there is a maze.
    wants_game: bool,
    /// The algorithms, in the order that the key `a` takes them.
    algorithms: Vec<String>,
    /// A plugin that has just appeared or changed, which the key `a` takes next.
    newcomer: Option<String>,
    pub(super) camera: Camera,
    pub(super) theme: Theme,
    /// The style of the user's settings, which gives the doors and any colours of the user's own.
    pub(super) style: Style,
    pub(super) solver: Solver,
    /// The seconds that a step takes, if the user has set that.
    delay: Option<f64>,
    /// How many times faster than usual the animation runs.
    pub(super) speed: f64,
    pub(super) is_paused: bool,
    pub(super) shows_solution: bool,
    pub(super) shows_help: bool,
    pub(super) message: Option<String>,
}

impl Viewer {
    /// A viewer that waits for its first maze.
    pub fn new(settings: &Settings, wants_game: bool) -> Self {
        let spec = &settings.maze.spec;
        let seed = spec.seed.unwrap_or_else(seed::fresh);
        Self {
            request: Some(MazeRequest {
                algorithm: spec.algorithm.clone(),
                seed,
                has_loops: spec.has_loops(),
            }),
            is_waiting: true,
            playback: None,
            game: None,
            wrong: None,
            printed: Printed::default(),
            skips_left: 0,
            writes_on_quit: false,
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

    /// Makes this a viewer of `maze`, which is from the file `name`. It then makes no mazes of its own.
    pub fn showing(mut self, maze: AnyMaze, name: String) -> Self {
        self.request = None;
        self.show(Playback::new(maze, name, self.solver));
        self
    }

    pub(super) fn show(&mut self, mut playback: Playback) {
        playback.set_doors(&self.style);
        let maze = &playback.maze;
        self.camera.set_maze(&playback.tiles);
        self.camera.has_signs = !playback.signs.is_empty();
        // The first maze opens at its entry. After that, the view stays where the user has put it.
        if self.playback.is_none() {
            let (x, y) = playback.tiles.centre(maze.entry());
            self.camera.centre_on(Pair { x: x.saturating_sub(1), y: y.saturating_sub(1) });
        }
        if let Some(notice) = maze.typed_notices().first() {
            self.message = Some(crate::wording::explain(notice));
        }
        if !self.shows_solution {
            playback.show_solution(false);
        }
        self.playback = Some(playback);
        self.wrong = None;
        self.is_waiting = false;
        if std::mem::take(&mut self.wants_game) || self.game.is_some() {
            self.start_game();
        }
    }

    /// Says why no maze was made. A `replay` of a wrong maze takes the place of the maze on screen.
    pub(super) fn fail(&mut self, message: String, replay: Option<Replay>) {
        self.is_waiting = false;
        let Some(replay) = replay else {
            self.message = Some(message);
            return;
        };
        let wrong = WrongMaze::new(replay, message);
        self.camera.set_maze(&wrong.tiles);
        self.camera.centre_on(wrong.fault_tile().into());
        self.wrong = Some(wrong);
        self.playback = None;
        self.game = None;
    }

    /// Passes over an algorithm that declined and asks for the next, if it was the key `a` that chose it.
    /// Returns whether it did.
    pub(super) fn skip_declined(&mut self, why: &Notice) -> bool {
        let Some(skips_left) = self.skips_left.checked_sub(1) else { return false };
        self.next_algorithm();
        self.skips_left = skips_left;
        self.message = Some(match &self.message {
            Some(earlier) => format!("{earlier}\n{why}"),
            None => why.to_string(),
        });
        true
    }

    /// The lines below the maze, in a window of this size: what the plugin printed, what it did wrong,
    /// and the keys that a player holds.
    pub(super) fn footnotes(&self, columns: usize, lines: usize) -> Vec<String> {
        let printed = self.printed.last(lines / 4);
        let mut footnotes: Vec<_> = printed.iter().map(|line| format!("> {line}")).collect();
        if let Some(wrong) = &self.wrong {
            let first_line: Vec<char> = wrong.message.chars().take_while(|&c| c != '\n').collect();
            let width = columns.saturating_sub(1).max(1);
            footnotes.extend(first_line.chunks(width).map(String::from_iter));
        }
        footnotes.extend(self.game.as_ref().and_then(|game| game.pockets.summary()));
        footnotes
    }

    pub(super) fn resize(&mut self, columns: usize, lines: usize) {
        let lines_below = STATUS_LINES + self.footnotes(columns, lines).len();
        self.camera.window = Pair { x: columns, y: lines.saturating_sub(lines_below) };
        self.follow_slime();
    }

    /// Keeps the slime in view, if a game is on.
    pub(super) fn follow_slime(&mut self) {
        if let Some(game) = &self.game {
            self.camera.follow(game.slime_tile());
        }
    }

    /// Takes the algorithms that there are now, and those among them whose files are new or changed.
    pub(super) fn set_algorithms(&mut self, algorithms: Vec<String>, changed: &[String]) -> Option<Effect> {
        self.algorithms = algorithms;
        let current = &self.request.as_ref()?.algorithm;
        if changed.contains(current) {
            self.message = Some(format!("{current} has changed, and was loaded again"));
            // The same request is made again, of the new file.
            return self.change_request(|_| {});
        }
        if let Some(newcomer) = changed.first() {
            self.newcomer = Some(newcomer.clone());
            self.message = Some(format!("new plugin: {}; press a to run it", changed.join(", ")));
        }
        None
    }

    /// Whether time changes what is on screen.
    pub(super) fn is_moving(&self) -> bool {
        if let Some(game) = &self.game {
            return game.is_clock_running();
        }
        let has_more_steps = self.playback.as_ref().is_some_and(|playback| playback.phase().is_some())
            || self.wrong.as_ref().is_some_and(|wrong| !wrong.is_over());
        has_more_steps && !self.is_paused
    }

    pub(super) fn pass_time(&mut self, seconds: f64) {
        if !self.is_moving() {
            return;
        }
        if let Some(game) = &mut self.game {
            game.seconds += seconds;
        } else if let Some(playback) = &mut self.playback {
            playback.advance(seconds * self.speed, self.delay);
        } else if let Some(wrong) = &mut self.wrong {
            wrong.advance(seconds * self.speed, self.delay);
        }
    }

    pub(super) fn start_game(&mut self) {
        let Some(playback) = &mut self.playback else { return };
        let Some(maze) = playback.maze.as_square() else {
            self.message = Some("this game needs squares; the page of `-o maze.html` plays any grid".into());
            return;
        };
        let has_fog = self.game.as_ref().is_some_and(|game| game.has_fog);
        let game = Game::new(maze, &self.style, has_fog);
        // Leaving the game then shows the finished maze.
        playback.step(usize::MAX);
        self.camera.stays_close = true;
        self.camera.centre_on(game.slime_tile());
        self.game = Some(game);
    }

    pub(super) fn next_algorithm(&mut self) -> Option<Effect> {
        let is_current =
            |name: &String| self.request.as_ref().is_some_and(|request| request.algorithm == *name);
        let next = self.newcomer.take().or_else(|| next_in_cycle(&self.algorithms, is_current).cloned());
        let effect = self.change_request(|request| {
            if let Some(next) = next {
                request.algorithm = next;
            }
        });
        self.skips_left = self.algorithms.len();
        effect
    }

    /// Asks for another maze, whose request is the last one after `change`.
    pub(super) fn change_request(&mut self, change: impl FnOnce(&mut MazeRequest)) -> Option<Effect> {
        let Some(request) = &mut self.request else {
            self.message =
                Some("this maze is from a file; `mazehost view` with no file makes new ones".into());
            return None;
        };
        change(request);
        self.is_waiting = true;
        self.skips_left = 0;
        Some(Effect::Make)
    }
}

/// The item after the current one. That is the first item if the last is current, or if none is.
pub(super) fn next_in_cycle<T>(items: &[T], is_current: impl Fn(&T) -> bool) -> Option<&T> {
    items.iter().position(is_current).and_then(|at| items.get(at + 1)).or(items.first())
}
