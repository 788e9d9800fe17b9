//! The maze as lines and shapes, on any canvas.

use std::collections::BTreeMap;
use std::io;

use super::{Metrics, Rgb, Style, Theme, Tile, Tiles};
pub(crate) use crate::maze::Xy;
use crate::maze::{Direction, Maze, Point};

/// Some readers refuse a path that is very long, so it is drawn in parts.
const SHAPES_IN_A_PATH: usize = 2000;

#[derive(Clone, Copy)]
pub(crate) enum Ink {
    Fill(Rgb),
    /// A line of some width, with square ends and corners.
    Square(Rgb, f64),
    Round(Rgb, f64),
}

/// Something to draw on. `y` grows downwards, and `part` says what is drawn, such as "walls".
pub(crate) trait Canvas {
    /// Draws lines through points, or fills what they enclose.
    fn path(&mut self, part: &str, ink: Ink, shapes: &[Vec<Xy>]) -> io::Result<()>;
    fn disc(&mut self, part: &str, colour: Rgb, centre: Xy, radius: f64) -> io::Result<()>;
    /// Writes a line of text whose baseline starts at `at`.
    fn text(&mut self, text: &str, colour: Rgb, at: Xy, size: f64) -> io::Result<()>;
}

/// A canvas whose origin lies at some point of another.
pub(crate) struct Shifted<'a>(pub &'a mut dyn Canvas, pub Xy);

impl Shifted<'_> {
    fn moved(&self, (x, y): Xy) -> Xy {
        (x + self.1.0, y + self.1.1)
    }
}

impl Canvas for Shifted<'_> {
    fn path(&mut self, part: &str, ink: Ink, shapes: &[Vec<Xy>]) -> io::Result<()> {
        let shapes: Vec<_> =
            shapes.iter().map(|outline| outline.iter().map(|&point| self.moved(point)).collect()).collect();
        self.0.path(part, ink, &shapes)
    }

    fn disc(&mut self, part: &str, colour: Rgb, centre: Xy, radius: f64) -> io::Result<()> {
        self.0.disc(part, colour, self.moved(centre), radius)
    }

    fn text(&mut self, text: &str, colour: Rgb, at: Xy, size: f64) -> io::Result<()> {
        self.0.text(text, colour, self.moved(at), size)
    }
}

pub(crate) fn rectangle((left, top): Xy, (right, bottom): Xy) -> Vec<Xy> {
    vec![(left, top), (right, top), (right, bottom), (left, bottom)]
}

/// The largest size up to `most` at which `text` surely fits `room`, in a font like Helvetica.
pub(crate) fn text_size(text: &str, room: f64, most: f64) -> f64 {
    let width = |c: char| match c {
        'M' | 'W' | 'm' | 'w' | '@' | '%' => 1.02,
        _ if c.is_ascii_lowercase() || c.is_ascii_digit() || c == ' ' => 0.62,
        _ if c.is_ascii() => 0.8,
        _ => 1.0,
    };
    most.min(room / text.chars().map(width).sum::<f64>())
}

/// A maze by itself, under its title if it has one.
pub(crate) struct Poster<'a> {
    maze: &'a Maze,
    style: &'a Style,
    metrics: Metrics,
}

impl<'a> Poster<'a> {
    pub fn new(maze: &'a Maze, style: &'a Style, room: usize) -> io::Result<Self> {
        Ok(Self { maze, style, metrics: Metrics::new(maze.size(), style, room).map_err(io::Error::other)? })
    }

    /// The size of the title, or 0.
    fn title_size(&self) -> f64 {
        let room = (self.metrics.pixels().0 - 2 * self.metrics.margin) as f64;
        self.style.title.as_ref().map_or(0.0, |title| text_size(title, room, (room / 20.0).max(14.0)))
    }

    /// The top left corner and the size. The maze starts at 0, and a title lies above it.
    pub fn frame(&self) -> (Xy, Xy) {
        let ((width, height), band) = (self.metrics.pixels(), (self.title_size() * 1.7).ceil());
        ((0.0, 0.0 - band), (width as f64, height as f64 + band))
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        let ((corner, (width, height)), theme) = (self.frame(), &self.style.theme);
        canvas.path(
            "background",
            Ink::Fill(theme.background),
            &[rectangle(corner, (width, corner.1 + height))],
        )?;
        if let Some(title) = &self.style.title {
            canvas.text(
                title,
                theme.wall,
                (self.metrics.margin as f64, -0.3 * self.title_size()),
                self.title_size(),
            )?;
        }
        Figure::new(self.maze, self.style, self.metrics).draw(canvas)
    }
}

/// A maze with no background.
pub(crate) struct Figure<'a> {
    maze: &'a Maze,
    style: &'a Style,
    metrics: Metrics,
    /// The sides on which the entry and the exit open to the outside.
    doors: [Option<Direction>; 2],
}

impl<'a> Figure<'a> {
    pub fn new(maze: &'a Maze, style: &'a Style, metrics: Metrics) -> Self {
        Self { maze, style, metrics, doors: [None; 2] }
    }

    /// Draws an endpoint on the border as an opening with an arrow, which fills the margin.
    pub fn with_doors(self) -> Self {
        use Direction::{East, North, South, West};
        let door = |cell: Point, sides: [Direction; 4]| {
            sides.into_iter().find(|&side| !cell.step(side).is_in(self.maze.size()))
        };
        let doors = [
            door(self.maze.entry(), [North, West, East, South]),
            door(self.maze.exit(), [South, East, West, North]),
        ];
        Self { doors, ..self }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        let (theme, metrics) = (&self.style.theme, self.metrics);
        let mut tiles = self.style.tiles(self.maze);
        for (cell, door) in [self.maze.entry(), self.maze.exit()].into_iter().zip(self.doors) {
            if let Some(side) = door {
                tiles.cells[cell.index(tiles.size)].set(side, true);
            }
        }
        for (tile, areas) in self.areas(&tiles).into_values() {
            let part = if tile == Tile::Solid { "mask" } else { "heat" };
            in_parts(canvas, part, Ink::Fill(tile.colour(theme)), areas.into_iter())?;
        }
        let walls =
            (0..tiles.height()).step_by(2).flat_map(|y| self.walls(&tiles, move |x| (x, y), tiles.width()));
        let walls = walls.chain(
            (0..tiles.width()).step_by(2).flat_map(|x| self.walls(&tiles, move |y| (x, y), tiles.height())),
        );
        in_parts(canvas, "walls", Ink::Square(theme.wall, metrics.wall as f64), walls)?;
        in_parts(
            canvas,
            "solution",
            Ink::Round(theme.path, metrics.path_width() as f64),
            self.solution().into_iter(),
        )?;
        self.draw_endpoints(canvas, theme)
    }

    fn centre(&self, cell: Point) -> Xy {
        (self.metrics.middle(2 * cell.x + 1), self.metrics.middle(2 * cell.y + 1))
    }

    /// Runs of cells of one colour, by colour. They overlap a little, so that no seam shows.
    fn areas(&self, tiles: &Tiles) -> BTreeMap<u8, (Tile, Vec<Vec<Xy>>)> {
        let overlap = self.metrics.wall as f64 / 2.0;
        let edge = |cell: usize| self.metrics.middle(2 * cell);
        let mut areas: BTreeMap<_, (_, Vec<_>)> = BTreeMap::new();
        for y in 0..tiles.size.height {
            let mut x = 0;
            for run in tiles.floors[tiles.size.row(y)].chunk_by(PartialEq::eq) {
                if run[0] != Tile::Floor {
                    let area =
                        rectangle((edge(x), edge(y)), (edge(x + run.len()) + overlap, edge(y + 1) + overlap));
                    areas.entry(run[0].number()).or_insert((run[0], Vec::new())).1.push(area);
                }
                x += run.len();
            }
        }
        areas
    }

    /// Each straight wall along one line of the lattice, from post to post.
    fn walls(&self, tiles: &Tiles, place: impl Fn(usize) -> (usize, usize), len: usize) -> Vec<Vec<Xy>> {
        let point = |at: usize| (self.metrics.middle(place(at).0), self.metrics.middle(place(at).1));
        let mut walls: Vec<Vec<Xy>> = Vec::new();
        for at in (1..len).step_by(2).filter(|&at| tiles.ground(place(at).0, place(at).1) == Tile::Wall) {
            match walls.last_mut() {
                Some(wall) if wall[1] == point(at - 1) => wall[1] = point(at + 1),
                _ => walls.push(vec![point(at - 1), point(at + 1)]),
            }
        }
        walls
    }

    /// The corners of the path, in pieces that join end to end.
    fn solution(&self) -> Vec<Vec<Xy>> {
        let Some(path) = self.maze.solution().filter(|_| self.style.solution) else { return Vec::new() };
        let is_corner = |at: usize| at == 0 || path.get(at) != path.get(at - 1);
        let cells = self.maze.entry().along(path).enumerate();
        let corners: Vec<_> =
            cells.filter(|&(at, _)| is_corner(at)).map(|(_, cell)| self.centre(cell)).collect();
        let piece = |first: usize| corners[first..corners.len().min(first + SHAPES_IN_A_PATH + 1)].to_vec();
        (0..corners.len() - 1).step_by(SHAPES_IN_A_PATH).map(piece).collect()
    }

    fn draw_endpoints(&self, canvas: &mut dyn Canvas, theme: &Theme) -> io::Result<()> {
        let ((disc, diamond), [way_in, way_out]) = (self.metrics.mark_radii(), self.doors);
        match way_in {
            Some(side) => {
                canvas.path("entry", Ink::Fill(theme.entry), &[self.arrow(self.maze.entry(), side, -1.0)])?;
            }
            None => canvas.disc("entry", theme.entry, self.centre(self.maze.entry()), disc)?,
        }
        let exits = self.maze.exits().iter().map(|&exit| match (way_out, self.centre(exit)) {
            (Some(side), _) => self.arrow(exit, side, 1.0),
            (None, (x, y)) => vec![(x, y - diamond), (x + diamond, y), (x, y + diamond), (x - diamond, y)],
        });
        in_parts(canvas, "exit", Ink::Fill(theme.exit), exits)
    }

    /// An arrow in the margin beside `cell`. It points away from the maze if `heading` is 1, and in if -1.
    fn arrow(&self, cell: Point, side: Direction, heading: f64) -> Vec<Xy> {
        const OUTLINE: [Xy; 7] =
            [(0.45, 0.0), (0.0, 0.3), (0.0, 0.09), (-0.45, 0.09), (-0.45, -0.09), (0.0, -0.09), (0.0, -0.3)];
        let ((x, y), room) = (self.centre(cell), self.metrics.margin as f64);
        let (dx, dy) = (side.delta().0 as f64, side.delta().1 as f64);
        let place = |(along, across): Xy| {
            let (along, across) =
                (self.metrics.cell as f64 / 2.0 + room * (0.55 + along * heading), room * across);
            (x + dx * along + dy * across, y + dy * along + dx * across)
        };
        OUTLINE.map(place).into()
    }
}

fn in_parts(
    canvas: &mut dyn Canvas,
    part: &str,
    ink: Ink,
    mut shapes: impl Iterator<Item = Vec<Xy>>,
) -> io::Result<()> {
    loop {
        let mut points = 0;
        let mut some = Vec::new();
        while let Some(outline) = (points < 2 * SHAPES_IN_A_PATH).then(|| shapes.next()).flatten() {
            points += outline.len();
            some.push(outline);
        }
        if some.is_empty() {
            return Ok(());
        }
        canvas.path(part, ink, &some)?;
    }
}
