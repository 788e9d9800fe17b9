//! A slime on its way through a maze.

use mazehost_core::draw::{Tile, Tiles};
use mazehost_core::{Direction, Maze, Point, Side, Style};

use super::camera::Pair;

const HINT_MOVES: usize = 6;
/// How far the slime sees in fog, in tiles.
const SIGHT: usize = 7;

pub(super) struct Game {
    pub tiles: Tiles,
    pub slime: Point,
    pub moves: usize,
    pub seconds: f64,
    pub has_fog: bool,
    pub is_won: bool,
    /// The moves drawn from the slime's cell.
    hint: Vec<Side>,
}

impl Game {
    pub fn new(maze: &Maze, style: &Style, has_fog: bool) -> Self {
        let mut tiles = Tiles::new(maze, &[]).with_doors(maze, style);
        tiles.set_head(Some(maze.entry()));
        let is_won = maze.exits().contains(&maze.entry());
        Self { tiles, slime: maze.entry(), moves: 0, seconds: 0.0, has_fog, is_won, hint: Vec::new() }
    }

    pub fn is_timed(&self) -> bool {
        self.moves > 0 && !self.is_won
    }

    pub fn go(&mut self, maze: &Maze, direction: Direction) {
        if self.is_won || maze.has_wall(self.slime, direction) {
            return;
        }
        self.replace_hint(Vec::new());
        let left = self.slime;
        self.slime = left.step(direction);
        for cell in [left, self.slime] {
            self.tiles.paint(cell, Tile::Searched);
        }
        self.tiles.set_head(Some(self.slime));
        self.moves += 1;
        self.is_won = maze.exits().contains(&self.slime);
    }

    /// Draws the next few moves. Returns false if there is no way out.
    pub fn show_hint(&mut self, maze: &Maze) -> bool {
        let way = maze.way_out_from(self.slime);
        self.replace_hint(way.iter().flatten().copied().take(HINT_MOVES).collect());
        way.is_some()
    }

    fn replace_hint(&mut self, hint: Vec<Side>) {
        self.tiles.toggle_path(self.slime, &self.hint);
        self.tiles.toggle_path(self.slime, &hint);
        self.hint = hint;
    }

    pub fn slime_tile(&self) -> Pair {
        self.tiles.centre(self.slime)
    }

    /// What the player sees at a place. The exit and the trail show through fog.
    pub fn tile(&self, x: usize, y: usize) -> Tile {
        let tile = self.tiles.at(x, y);
        let slime = self.slime_tile();
        let is_far = x.abs_diff(slime.0).pow(2) + y.abs_diff(slime.1).pow(2) > SIGHT * SIGHT + SIGHT;
        let is_hidden =
            self.has_fog && !self.is_won && is_far && matches!(tile, Tile::Floor | Tile::Wall | Tile::Solid);
        if is_hidden { Tile::Uncarved } else { tile }
    }
}
