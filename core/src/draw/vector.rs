//! A maze of squares as lines and shapes, on any canvas.

use std::collections::BTreeMap;
use std::io;

use super::canvas::{Canvas, Ink, SHAPES_IN_A_PATH, in_parts, rectangle};
use super::outline::{Node, Outline, arrow, diamond, straight};
use super::{Metrics, Style, Theme, Tile, Tiles};
use crate::maze::{Direction, Maze, Point, Xy, tile_of};

/// A maze with no background.
pub(super) struct Figure<'a> {
    maze: &'a Maze,
    style: &'a Style,
    metrics: Metrics,
    /// The sides on which the entry and the exit open to the outside.
    doors: [Option<Direction>; 2],
}

impl<'a> Figure<'a> {
    pub fn new(maze: &'a Maze, style: &'a Style, metrics: Metrics) -> Self {
        let doors = style.doors_of(maze);
        let door = |cell| doors.iter().find(|door| door.0 == cell).map(|door| door.1.compass());
        Self { maze, style, metrics, doors: [maze.entry(), maze.exit()].map(door) }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        let theme = &self.style.theme;
        let metrics = self.metrics;
        let tiles = self.style.tiles(self.maze);
        for (tile, areas) in self.areas(&tiles).into_values() {
            let part = match tile {
                Tile::Solid => "mask",
                Tile::Wall => "walls",
                _ => "heat",
            };
            in_parts(canvas, part, Ink::Fill(tile.colour(theme)), areas.into_iter())?;
        }
        let walls = (0..tiles.lattice().1)
            .step_by(2)
            .flat_map(|y| self.walls(&tiles, move |x| (x, y), tiles.lattice().0));
        let walls = walls.chain(
            (0..tiles.lattice().0)
                .step_by(2)
                .flat_map(|x| self.walls(&tiles, move |y| (x, y), tiles.lattice().1)),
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
    fn areas(&self, tiles: &Tiles) -> BTreeMap<u8, (Tile, Vec<Outline>)> {
        let overlap = self.metrics.wall as f64 / 2.0;
        let edge = |cell: usize| self.metrics.middle(2 * cell);
        let mut areas: BTreeMap<_, (_, Vec<_>)> = BTreeMap::new();
        for y in 0..tiles.size.height {
            let mut x = 0;
            for run in tiles.floors[tiles.size.row(y)].chunk_by(PartialEq::eq) {
                if !matches!(run[0], Tile::Floor | Tile::Outside) {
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
    fn walls(&self, tiles: &Tiles, place: impl Fn(usize) -> (usize, usize), len: usize) -> Vec<Outline> {
        let point =
            |at: usize| Node::from((self.metrics.middle(place(at).0), self.metrics.middle(place(at).1)));
        // The posts at which a wall starts or ends, listed with no branch to mispredict.
        let mut posts = vec![0; len / 2 + 2];
        let mut count = 0;
        let mut was_wall = false;
        for at in (1..len).step_by(2) {
            let is_wall = tiles.has_wall(place(at).0, place(at).1);
            posts[count] = at - 1;
            count += usize::from(is_wall != was_wall);
            was_wall = is_wall;
        }
        posts[count] = len - 1;
        posts[..count.next_multiple_of(2)]
            .chunks(2)
            .map(|ends| [point(ends[0]), point(ends[1])].into())
            .collect()
    }

    /// The corners of the path, in pieces that join end to end.
    fn solution(&self) -> Vec<Outline> {
        let Some(path) = self.maze.solution().filter(|_| self.style.solution) else { return Vec::new() };
        let is_corner = |at: usize| at == 0 || path.get(at) != path.get(at - 1);
        let cells = self.maze.entry().along(path).enumerate();
        let threshold = |cell: Point, door: Option<Direction>| {
            let Point { x, y } = tile_of(cell).step(door?);
            Some((self.metrics.middle(x), self.metrics.middle(y)))
        };
        let corners: Vec<_> = threshold(self.maze.entry(), self.doors[0])
            .into_iter()
            .chain(cells.filter(|&(at, _)| is_corner(at)).map(|(_, cell)| self.centre(cell)))
            .chain(threshold(self.maze.exit(), self.doors[1]))
            .collect();
        let piece = |first: usize| straight(corners[first..].iter().copied().take(SHAPES_IN_A_PATH + 1));
        (0..corners.len() - 1).step_by(SHAPES_IN_A_PATH).map(piece).collect()
    }

    fn draw_endpoints(&self, canvas: &mut dyn Canvas, theme: &Theme) -> io::Result<()> {
        let (disc, tip) = self.metrics.mark_radii();
        let [way_in, way_out] = self.doors;
        match way_in {
            Some(side) => {
                canvas.path("entry", Ink::Fill(theme.entry), &[self.arrow(self.maze.entry(), side, -1.0)])?;
            }
            None => canvas.disc("entry", theme.entry, self.centre(self.maze.entry()), disc)?,
        }
        let reached = way_out.map(|_| self.maze.exit());
        let exits = self.maze.exits().iter().map(|&exit| match (way_out, self.centre(exit)) {
            (Some(side), _) if Some(exit) == reached => self.arrow(exit, side, 1.0),
            (_, centre) => diamond(centre, tip),
        });
        in_parts(canvas, "exit", Ink::Fill(theme.exit), exits)
    }

    /// An arrow in the margin beside `cell`. It points away from the maze if `heading` is 1, and in if -1.
    fn arrow(&self, cell: Point, side: Direction, heading: f64) -> Outline {
        let outwards = (side.delta().0 as f64, side.delta().1 as f64);
        arrow(
            self.centre(cell),
            outwards,
            self.metrics.cell as f64 / 2.0,
            self.metrics.margin as f64,
            heading,
        )
    }
}
