//! The game, in which the player steers a slime through a maze of squares.

use mazehost_core::draw::{Figure, Tile, Tiles};
use mazehost_core::{Direction, Maze, Point, Side, Style};

use super::camera::Pair;
use super::pockets::Pockets;
use super::signs::Sign;

const HINT_MOVES: usize = 6;
/// How far the slime sees in fog, in tiles.
const SIGHT: usize = 7;

pub(super) struct Game {
    pub tiles: Tiles,
    pub slime: Point,
    pub pockets: Pockets,
    pub moves: usize,
    pub seconds: f64,
    pub has_fog: bool,
    pub is_won: bool,
    /// The moves of the hint on screen, which start at the slime's cell.
    hint: Vec<Side>,
}

impl Game {
    pub fn new(maze: &Maze, style: &Style, has_fog: bool) -> Self {
        let mut tiles = Tiles::new(maze, &[]).with_doors(maze, style).with_items(maze);
        tiles.set_head(Some(maze.entry()));
        let is_won = maze.exits().contains(&maze.entry());
        Self {
            tiles,
            slime: maze.entry(),
            pockets: Pockets::new(maze),
            moves: 0,
            seconds: 0.0,
            has_fog,
            is_won,
            hint: Vec::new(),
        }
    }

    pub fn is_clock_running(&self) -> bool {
        self.moves > 0 && !self.is_won
    }

    /// Moves the slime if it may, and returns what there is to say of a lock or another item.
    pub fn go(&mut self, maze: &Maze, direction: Direction) -> Option<String> {
        if self.is_won || maze.has_wall(self.slime, direction) {
            return None;
        }
        let news = match self.pockets.enter(self.slime.step(direction)) {
            Ok(news) => news,
            Err(refusal) => return Some(refusal),
        };
        self.replace_hint(Vec::new());
        let previous = self.slime;
        self.slime = previous.step(direction);
        for cell in [previous, self.slime] {
            self.tiles.paint(cell, Tile::Searched);
        }
        self.tiles.set_head(Some(self.slime));
        self.moves += 1;
        self.is_won = maze.exits().contains(&self.slime);
        news
    }

    /// Draws the next few moves. Returns false if there is no way out.
    pub fn show_hint(&mut self, maze: &Maze) -> bool {
        let way = self.pockets.way_out(maze, self.slime);
        self.replace_hint(way.iter().flatten().copied().take(HINT_MOVES).collect());
        way.is_some()
    }

    fn replace_hint(&mut self, hint: Vec<Side>) {
        self.tiles.set_path(self.slime, &self.hint, false);
        self.tiles.set_path(self.slime, &hint, true);
        self.hint = hint;
    }

    pub fn slime_tile(&self) -> Pair {
        self.tiles.centre(self.slime).into()
    }

    /// What the player sees at a place. The exit and the trail show through fog.
    pub fn tile(&self, x: usize, y: usize) -> Tile {
        let tile = self.tiles.at(x, y);
        let slime = self.slime_tile();
        let squared_distance = x.abs_diff(slime.x).pow(2) + y.abs_diff(slime.y).pow(2);
        // The limit is the square of `SIGHT` and a half, rounded down, which gives a rounder circle.
        let is_far = squared_distance > SIGHT * SIGHT + SIGHT;
        let is_hidden = self.has_fog
            && !self.is_won
            && is_far
            && matches!(tile, Tile::Floor | Tile::Room | Tile::Wall | Tile::Solid);
        if is_hidden { Tile::Uncarved } else { tile }
    }

    /// Whether the player sees `sign`. Fog hides it, and a key is gone once it has been taken.
    pub fn shows(&self, sign: &Sign) -> bool {
        let is_taken = sign.emblem.figure == Figure::Key && self.pockets.has_emptied(sign.cell);
        !is_taken && self.tile(sign.tile.x, sign.tile.y) != Tile::Uncarved
    }
}
