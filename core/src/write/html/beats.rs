//! The steps of a timeline as the page's beats. `core/page/replay.js` plays them.
//!
//! A beat is one thing done to one cell or wall. A race counts them, and a link names a moment by their
//! number. So a hint that only tells more of the move beside it is no beat of its own.

use mazehost_plugin_api::layout::step;

use crate::maze::{Action, AnyMaze, Caption, Point, Side, Step};

/// What a beat does. The variants are in the order of the page's `ACT`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Act {
    Carve,
    Build,
    OpenAll,
    Cursor,
    Queue,
    Visit,
    Discard,
    Walk,
    Reject,
    Scan,
    Trail,
    Erase,
    Pop,
    /// A carve, and then the trail grows to the cell beyond.
    Advance,
    /// The cell leaves the trail, and then a passage is carved from it.
    Follow,
    /// The walker steps onto its own trail, and the loop that this closes is about to be erased.
    Close,
    /// The cell joins a group, which an [`Aside`] names.
    Claim,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Beat {
    pub act: Act,
    pub cell: Point,
    pub side: Option<Side>,
}

/// A change that comes with a beat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Aside<'a> {
    /// The cell is in the maze, with no passage yet.
    Reach(Point),
    /// The cell is in this group, or with 0 in none.
    Group(Point, u8),
    /// The cell is solid.
    Fill(Point),
    /// The algorithm's caption for each beat of this act, from here on.
    Caption(Act, &'a str),
}

/// All that the page plays.
#[derive(Default)]
pub(super) struct Playlist<'a> {
    pub beats: Vec<Beat>,
    /// Each with the number of beats that have been played when it shows, in order.
    pub asides: Vec<(usize, Aside<'a>)>,
}

impl<'a> Playlist<'a> {
    /// Adds `steps`, which are one phase, with their `captions`.
    pub fn extend(&mut self, maze: &AnyMaze, steps: &[Step], captions: &'a [Caption]) {
        let mut captions = captions.iter().peekable();
        let mut done = 0;
        while done < steps.len() {
            while let Some(Caption { kind, text, .. }) = captions.next_if(|caption| caption.start <= done) {
                for &act in acts_of(*kind) {
                    self.add_to_next_beat(Aside::Caption(act, text));
                }
            }
            done += self.add_move(maze, &steps[done..]);
        }
        self.asides.sort_by_key(|&(position, _)| position);
    }

    /// Adds the move that `steps` start with, and returns how many of them that is.
    fn add_move(&mut self, maze: &AnyMaze, steps: &[Step]) -> usize {
        let cell = steps[0].cell();
        let next = steps.get(1).map(|next| (next.action, next.cell()));
        let (act, side, step_count) = match (steps[0].action, next) {
            (Action::Carve(side), Some((Action::Trail, to))) if maze.neighbour(cell, side) == Some(to) => {
                (Act::Advance, Some(side), 2)
            }
            (Action::Pop, Some((Action::Carve(side), from))) if from == cell => (Act::Follow, Some(side), 2),
            (Action::Erase, _) => return self.add_loop(steps),
            (Action::Reach | Action::Group(_) | Action::Ungroup | Action::Fill, _) => {
                self.add_change_of_cell(maze, steps[0]);
                return 1;
            }
            (Action::Carve(side), _) => (Act::Carve, Some(side), 1),
            (Action::Build(side), _) => (Act::Build, Some(side), 1),
            (Action::Walk(side), _) => (Act::Walk, Some(side), 1),
            (Action::Reject(side), _) => (Act::Reject, Some(side), 1),
            (Action::OpenAll, _) => (Act::OpenAll, None, 1),
            (Action::Frontier, _) => (Act::Queue, None, 1),
            (Action::Visit, _) => (Act::Visit, None, 1),
            (Action::Discard, _) => (Act::Discard, None, 1),
            (Action::Scan, _) => (Act::Scan, None, 1),
            (Action::Trail, _) => (Act::Trail, None, 1),
            (Action::Pop, _) => (Act::Pop, None, 1),
            (Action::Cursor | Action::TurningPoint | Action::DeadEnd, _) => (Act::Cursor, None, 1),
        };
        self.beats.push(Beat { act, cell, side });
        step_count
    }

    /// Adds the erasing that `steps` start with, and returns how many of them that is. A log first erases a
    /// loop, and then moves the walker to where it closed. That move comes first here, to show the loop whole.
    fn add_loop(&mut self, steps: &[Step]) -> usize {
        let erased = steps.iter().take_while(|step| step.action == Action::Erase).count();
        let closing = steps.get(erased).filter(|step| step.action == Action::Cursor);
        let beat = |act, step: &Step| Beat { act, cell: step.cell(), side: None };
        self.beats.extend(closing.map(|step| beat(Act::Close, step)));
        self.beats.extend(steps[..erased].iter().map(|step| beat(Act::Erase, step)));
        erased + usize::from(closing.is_some())
    }

    /// Adds a step that changes only the colour of a cell.
    fn add_change_of_cell(&mut self, maze: &AnyMaze, step: Step) {
        let cell = step.cell();
        let last = self.beats.last();
        let has_just_arrived = last.is_some_and(|last| match (last.act, last.side) {
            (Act::Carve, Some(side)) => maze.neighbour(last.cell, side) == Some(cell),
            (Act::Cursor, _) => last.cell == cell,
            _ => false,
        });
        match step.action {
            Action::Reach if last.is_none() || has_just_arrived => self.add_to_last_beat(Aside::Reach(cell)),
            Action::Reach => self.add_to_next_beat(Aside::Reach(cell)),
            Action::Group(group) => {
                if !has_just_arrived {
                    self.beats.push(Beat { act: Act::Claim, cell, side: None });
                }
                self.add_to_last_beat(Aside::Group(cell, group));
            }
            Action::Ungroup if has_just_arrived => self.add_to_last_beat(Aside::Group(cell, 0)),
            Action::Ungroup => self.add_to_next_beat(Aside::Group(cell, 0)),
            _ => self.add_to_last_beat(Aside::Fill(cell)),
        }
    }

    fn add_to_last_beat(&mut self, aside: Aside<'a>) {
        self.asides.push((self.beats.len(), aside));
    }

    fn add_to_next_beat(&mut self, aside: Aside<'a>) {
        self.asides.push((self.beats.len() + 1, aside));
    }
}

/// The acts that a plugin's steps of this kind may become.
fn acts_of(kind: u8) -> &'static [Act] {
    match kind {
        step::CARVE => &[Act::Carve, Act::Advance, Act::Follow],
        step::BUILD => &[Act::Build],
        step::OPEN_ALL => &[Act::OpenAll],
        step::CURSOR => &[Act::Cursor],
        step::FRONTIER => &[Act::Queue],
        step::REJECTED => &[Act::Reject],
        step::SCAN => &[Act::Scan],
        step::TRAIL => &[Act::Trail],
        step::ERASED => &[Act::Erase],
        step::POPPED => &[Act::Pop],
        step::GROUP => &[Act::Claim],
        _ => &[],
    }
}
