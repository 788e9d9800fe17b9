//! A maze on any grid as lines and shapes, which any canvas can take.
//!
//! The ground and the walls are drawn in the way that the grid asks for. The doors, the route, the
//! marks and the items on top of them are the same for every grid.

mod clip_art;
mod corridors;
mod figures;
mod items;
mod lattice;
mod marks;
mod outlines;
mod route;
mod runs;
mod stairs;

use std::io;

use self::corridors::Corridors;
pub(super) use self::items::{AlsoInCell, Spot};
use self::marks::Door;
use super::canvas::{Canvas, Ink, in_parts};
use super::metrics::MarkSizes;
use super::{Frame, Metrics};
use crate::draw::{Style, Theme, Tile, Tiles};
use crate::maze::{AnyMaze, Point, Side, Tiling, Walls, Xy};

/// What a picture shows of a maze: its finished state, or one frame of an animation.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub tiles: &'a Tiles,
    /// The moves from the entry that `tiles` show as the path.
    pub route: &'a [Side],
}

/// Draws the finished `maze`, with no background.
pub(crate) fn draw_maze(
    canvas: &mut dyn Canvas,
    maze: &AnyMaze,
    style: &Style,
    metrics: Metrics,
) -> io::Result<()> {
    let moment = Moment { tiles: &style.pictured_tiles(maze), route: style.route(maze) };
    Scene::new(maze, moment, style, metrics).draw(canvas)
}

/// The part of the picture of `maze` that holds its walls, the room for arrows on every side, and whatever
/// reaches past that.
pub(crate) fn inked_frame(maze: &AnyMaze, style: &Style, metrics: Metrics) -> Frame {
    let (width, height) = metrics.pixels();
    let whole = Frame { left: 0.0, top: 0.0, right: width as f64, bottom: height as f64 };
    let tiles = Tiles::new(maze, &[]).with_doors(maze, &style.for_picture());
    let scene = Scene::new(maze, Moment { tiles: &tiles, route: &[] }, style, metrics);
    let pictures = scene.place_clip_art().into_iter().map(|picture| picture.frame);
    scene.arrow_corners().chain(pictures).fold(whole.grown(-(metrics.clip_art as f64)), Frame::union)
}

/// A maze at one moment, with no background. What it hands a canvas is in pixels.
pub(super) struct Scene<'a> {
    maze: &'a AnyMaze,
    tiles: &'a Tiles,
    route: &'a [Side],
    style: &'a Style,
    theme: &'a Theme,
    tiling: Tiling,
    metrics: Metrics,
    sizes: MarkSizes,
    /// The pixel at the top left of the grid.
    origin: Xy,
    entry_door: Option<Door>,
    exit_door: Option<Door>,
}

impl<'a> Scene<'a> {
    pub fn new(
        maze: &'a AnyMaze,
        Moment { tiles, route }: Moment<'a>,
        style: &'a Style,
        metrics: Metrics,
    ) -> Self {
        Self {
            maze,
            tiles,
            route,
            style,
            theme: &style.theme,
            tiling: maze.tiling(),
            metrics,
            sizes: metrics.mark_sizes(),
            origin: metrics.pixel((0.0, 0.0)),
            entry_door: Door::of(maze.entry(), tiles, metrics),
            exit_door: Door::of(maze.exit(), tiles, metrics),
        }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        let look = self.tiling.look();
        match look.walls {
            Walls::Lattice => self.draw_lattice(canvas)?,
            Walls::RoundLines => self.draw_outlines(canvas, Ink::Round)?,
            Walls::SquareLines => self.draw_outlines(canvas, Ink::Square)?,
            Walls::Corridors(width) => Corridors::new(self, width).draw(canvas)?,
        }
        let path = Ink::Round(self.theme.path, self.sizes.path_width);
        in_parts(canvas, "solution", path, self.route_lines().into_iter())?;
        let pictures = self.place_clip_art();
        Self::draw_clip_art(canvas, &pictures)?;
        self.draw_marks(canvas, &pictures)?;
        self.draw_stairs(canvas)?;
        self.draw_items(canvas)?;
        if look.labels_floors {
            self.draw_floor_labels(canvas)?;
        }
        Ok(())
    }

    fn index(&self, cell: Point) -> usize {
        cell.index(self.tiles.size)
    }

    fn ground(&self, cell: Point) -> Tile {
        self.tiles.grounds[self.index(cell)]
    }

    fn is_open(&self, cell: Point, side: Side) -> bool {
        self.tiles.cells[self.index(cell)].has(side) || self.tiles.has_door(cell, side)
    }

    /// As [`Metrics::pixel`], but quick enough for every corner of every cell.
    #[inline]
    fn pixel(&self, (x, y): Xy) -> Xy {
        let unit = self.metrics.cell as f64;
        (self.origin.0 + x * unit, self.origin.1 + y * unit)
    }

    fn centre(&self, cell: Point) -> Xy {
        self.pixel(self.tiling.centre(cell))
    }
}

/// The name of the part of a picture that holds the cells with this ground. An SVG has it as their class.
fn part_of(ground: Tile) -> &'static str {
    match ground {
        Tile::Solid => "mask",
        Tile::Wall => "walls",
        Tile::Heat(_) => "heat",
        Tile::Room => "item room",
        _ => "floor",
    }
}
