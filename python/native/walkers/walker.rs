//! One walker, during one episode.

use std::sync::Arc;

use mazehost::generate::seed;
use mazehost::{AnyMaze, Direction, Item, Keyring, Point};
use mazehost_plugin_api::Rng;

use super::course::{Course, Rgb, Window, coloured_items};

const WALKER: Rgb = [0, 255, 0];
const EXIT: Rgb = [255, 0, 0];

/// Which episode of which walker this is: the seed of the walker's last `reset`, and the episodes since.
pub type Episode = (u64, u64);

/// What holds for every episode.
#[derive(Clone, Copy)]
pub struct Rules {
    /// The steps after which an episode that has not ended is cut off. `None` suits the size of each maze.
    pub most_steps: Option<usize>,
    /// The steps after which an episode is cut off even if it ends just then, as by Gymnasium's `TimeLimit`.
    pub time_limit: Option<usize>,
    pub has_random_start: bool,
}

#[derive(Clone)]
pub struct Walker {
    pub episode: Episode,
    pub maze: Arc<AnyMaze>,
    pub cell: Point,
    pub steps: usize,
    pub has_arrived: bool,
    /// The fewest moves from where it set out.
    pub shortest_length: usize,
    /// Its maze's exit, if there is just one. A step then needs nothing of the maze but its course.
    only_exit: Option<Point>,
    course: Course,
    most_steps: usize,
    step_cost: f64,
    /// Only a maze with locks has this.
    quest: Option<Box<Quest>>,
}

#[derive(Clone)]
struct Quest {
    keyring: Keyring,
    /// The cells in which keys were taken, in order.
    visits: Vec<Point>,
    /// The keys that are still to take, and the locks that are still shut.
    marks: Vec<(Point, Rgb)>,
}

impl Quest {
    fn new(maze: &AnyMaze, start: Point) -> Self {
        let mut quest = Self { keyring: maze.keyring(start), visits: Vec::new(), marks: Vec::new() };
        quest.find_marks(maze);
        quest
    }

    fn find_marks(&mut self, maze: &AnyMaze) {
        let is_shown = |item: &Item| {
            if item.kind == Item::KEY {
                self.keyring.lacks_key_in(item.at)
            } else {
                !self.keyring.opens(item.at)
            }
        };
        let shown = coloured_items(maze).filter(|(item, _)| is_shown(item));
        self.marks = shown.map(|(item, colour)| (item.at, colour)).collect();
    }

    /// Enters `cell` and takes any key there, unless a lock is in the way.
    fn enter(&mut self, maze: &AnyMaze, cell: Point) -> bool {
        if self.marks.iter().all(|&(marked, _)| marked != cell) {
            return true;
        }
        let is_admitted = self.keyring.enter(cell);
        if is_admitted {
            self.visits.push(cell);
            self.find_marks(maze);
        }
        is_admitted
    }
}

impl Walker {
    /// Sets out in `maze`, which must be of squares and have a solution.
    pub fn new(maze: Arc<AnyMaze>, episode: Episode, rules: Rules) -> Self {
        let course = Course::of(maze.as_square().expect("the grid was vetted"));
        let from_entry = (maze.entry(), maze.solution().map_or(0, <[_]>::len));
        let drawn = rules.has_random_start.then(|| random_start(&maze, episode)).flatten();
        let (cell, shortest_length) = drawn.unwrap_or(from_entry);
        let cells = maze.tiling().cell_count();
        // Only a walk that fetches keys can be longer than the maze has cells.
        let usual_limit =
            if rules.time_limit.is_some() { usize::MAX } else { 4 * cells.max(shortest_length) };
        Self {
            episode,
            cell,
            steps: 0,
            has_arrived: maze.exits().contains(&cell),
            shortest_length,
            only_exit: (maze.exits().len() == 1).then(|| maze.exit()),
            course,
            most_steps: rules.most_steps.unwrap_or(usual_limit),
            step_cost: 1.0 / cells as f64,
            quest: maze.has_locks().then(|| Quest::new(&maze, cell).into()),
            maze,
        }
    }

    fn exits(&self) -> &[Point] {
        if self.only_exit.is_some() { self.only_exit.as_slice() } else { self.maze.exits() }
    }

    /// Moves one cell. A step into a wall or a lock counts, but leaves the walker where it is.
    pub fn step(&mut self, direction: Direction) {
        self.steps += 1;
        if self.course.is_open(self.cell, direction) {
            self.enter(self.cell.step(direction));
        }
    }

    fn enter(&mut self, cell: Point) {
        if self.quest.as_mut().is_none_or(|quest| quest.enter(&self.maze, cell)) {
            self.cell = cell;
            self.has_arrived = self.exits().contains(&cell);
        }
    }

    /// The reward of its last step.
    pub fn reward(&self) -> f64 {
        match (self.has_arrived, self.steps) {
            (true, _) => 1.0,
            (false, 0) => 0.0,
            (false, _) => -self.step_cost,
        }
    }

    pub fn is_cut_off(&self, rules: Rules) -> bool {
        let is_late = self.steps >= self.most_steps && !self.has_arrived;
        is_late || rules.time_limit.is_some_and(|limit| self.steps >= limit)
    }

    /// The cells in which it took keys, and then the one that it is in. Entering those restores it.
    pub fn trail(&self) -> impl Iterator<Item = Point> {
        self.quest.iter().flat_map(|quest| quest.visits.iter().copied()).chain([self.cell])
    }

    /// Takes up an episode where another walker with this `trail` had got to.
    pub fn resume(&mut self, trail: impl Iterator<Item = Point>, steps: usize) {
        let size = self.maze.size();
        trail.filter(|cell| cell.is_in(size)).for_each(|cell| self.enter(cell));
        self.steps = steps;
    }

    /// Draws what `window` shows on `picture`, which must be all wall.
    pub fn draw(&self, window: Window, picture: &mut [Rgb]) {
        self.course.draw(window, picture);
        for &exit in self.exits() {
            window.mark(picture, exit, EXIT);
        }
        for &(cell, colour) in self.quest.iter().flat_map(|quest| &quest.marks) {
            window.mark(picture, cell, colour);
        }
        window.mark(picture, self.cell, WALKER);
    }
}

/// A cell that the entry is joined to, and the fewest moves from there to an exit. It is no exit and no lock,
/// and all cells that have a way out are equally likely.
fn random_start(maze: &AnyMaze, (seed, episode): Episode) -> Option<(Point, usize)> {
    let size = maze.size();
    let mut is_found = vec![false; size.width * size.height];
    let mut is_new = |cell: Point| !std::mem::replace(&mut is_found[cell.y * size.width + cell.x], true);
    let mut cells = Vec::new();
    let mut waiting = vec![maze.entry()];
    while let Some(cell) = waiting.pop() {
        if is_new(cell) {
            cells.push(cell);
            waiting.extend(maze.ways_from(cell).map(|(_, next)| next));
        }
    }
    let has_lock = |cell| maze.items().iter().any(|item| item.at == cell && item.kind == Item::LOCK);
    // No maze is ever drawn this often, so the start has nothing to do with the seed of any walls.
    let mut rng = Rng::new(seed::derived(seed, episode, u64::MAX));
    std::iter::from_fn(|| rng.take(&mut cells))
        .filter(|cell| !maze.exits().contains(cell) && !has_lock(*cell))
        .find_map(|cell| Some((cell, maze.way_out_from(cell)?.len())))
}
