//! One maze, at some point of its animation.

use mazehost_core::draw::{Phase, Tiles, Timeline};
use mazehost_core::{Action, AnyMaze, Solver, Style};

use super::signs::Signs;

pub(crate) struct Playback {
    pub maze: AnyMaze,
    /// The name of its algorithm, or of its file.
    pub name: String,
    pub(super) timeline: Timeline,
    pub(super) tiles: Tiles,
    pub(super) signs: Signs,
    /// Whether its algorithm or its history gives it loops.
    pub(super) has_loops: bool,
    /// How many steps have been played.
    pub(super) position: usize,
    /// The position at which to stop. If the solution is hidden, that is before the search.
    end: usize,
    /// The time that was too short for one more step, which is carried over to the next frame.
    spare_seconds: f64,
    /// It is kept only to draw the doors again after a jump.
    style: Style,
}

impl Playback {
    pub fn new(maze: AnyMaze, name: String, solver: Solver) -> Self {
        let timeline = Timeline::new(&maze, solver);
        let tiles = Tiles::at_start(&maze);
        let mut playback = Self {
            signs: Signs::new(&maze, &tiles),
            has_loops: has_loops(&maze),
            end: timeline.steps.len(),
            maze,
            name,
            timeline,
            tiles,
            position: 0,
            spare_seconds: 0.0,
            style: Style::default(),
        };
        playback.step_to(0);
        playback
    }

    /// Shows the doors that `style` gives the maze.
    pub(super) fn set_doors(&mut self, style: &Style) {
        self.style = style.clone();
        self.tiles = self.tiles.clone().with_doors(&self.maze, style);
    }

    /// The phase being played, or `None` at the end.
    pub(super) fn phase(&self) -> Option<Phase> {
        self.timeline.phase_at(self.position).filter(|_| self.position < self.end)
    }

    /// Plays the steps that fit in `seconds`. Each takes `delay`, or else the time that suits its phase.
    pub(super) fn advance(&mut self, seconds: f64, delay: Option<f64>) {
        self.spare_seconds += seconds;
        while let Some(phase) = self.phase() {
            let delay = delay.unwrap_or_else(|| self.timeline.auto_delay(phase));
            let left = self.timeline.span(phase).end - self.position;
            let steps = if delay > 0.0 { left.min((self.spare_seconds / delay) as usize) } else { left };
            if steps == 0 {
                return;
            }
            self.spare_seconds -= steps as f64 * delay;
            self.step(steps);
        }
        self.spare_seconds = 0.0;
    }

    pub(super) fn step(&mut self, steps: usize) {
        let to = self.end.min(self.position.saturating_add(steps));
        if to == self.end {
            self.jump(to);
        } else {
            self.step_to(to);
        }
    }

    /// Plays the steps up to `position`. The items appear once the walls are finished.
    fn step_to(&mut self, position: usize) {
        let search_start = self.search_start();
        for at in self.position..=position {
            if at == search_start && !self.tiles.shows_items() {
                self.tiles.show_items(&self.maze);
            }
            if at < position {
                self.tiles.apply(self.timeline.steps[at]);
            }
        }
        self.position = position;
    }

    /// Shows or hides the solution. If the carving is over, that takes effect at once.
    pub(super) fn show_solution(&mut self, is_shown: bool) {
        let is_carved = self.position >= self.search_start();
        self.end = if is_shown { self.timeline.steps.len() } else { self.search_start() };
        // A maze from a file has no carving to watch, so its search is played, and not skipped.
        let plays_search = is_shown && self.position == 0 && self.maze.history().is_none();
        if is_carved && !plays_search {
            self.jump(self.end);
        }
    }

    /// Shows another solver, from the start of its search if the carving is over.
    pub(super) fn solve_with(&mut self, solver: Solver) {
        self.timeline = Timeline::new(&self.maze, solver);
        self.end = self.timeline.steps.len();
        if self.position >= self.search_start() {
            self.jump(self.search_start());
        }
    }

    fn search_start(&self) -> usize {
        self.timeline.span(Phase::Search).start
    }

    /// Goes to `position` without playing the steps. It must be the start of the search, or the very end.
    fn jump(&mut self, position: usize) {
        let path = self.timeline.path.as_deref().filter(|_| position > self.search_start());
        self.tiles = Tiles::new(&self.maze, path.unwrap_or_default()).with_doors(&self.maze, &self.style);
        self.tiles.show_items(&self.maze);
        self.position = position;
    }
}

/// An add-on may build as many walls as it opens, and so leave a perfect maze perfect.
fn has_loops(maze: &AnyMaze) -> bool {
    let steps = maze.history().map_or(&[][..], |history| &history.loops);
    let opened = steps.iter().filter(|step| matches!(step.action, Action::Carve(_))).count();
    let built = steps.iter().filter(|step| matches!(step.action, Action::Build(_))).count();
    opened > built || maze.may_have_rooms()
}
