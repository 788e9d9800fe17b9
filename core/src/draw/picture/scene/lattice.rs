//! The ground and the walls of plain squares, found by scanning whole rows and columns.
//!
//! This does the job of [`outlines`](super::outlines) many times as quickly, as no pieces need joining.

use std::collections::BTreeMap;
use std::io;

use super::{Scene, part_of};
use crate::draw::Tile;
use crate::draw::picture::canvas::{Canvas, Ink, in_parts, rectangle};
use crate::draw::picture::polyline::{Node, Polyline};

impl Scene<'_> {
    pub(super) fn draw_lattice(&self, canvas: &mut dyn Canvas) -> io::Result<()> {
        for (ground, areas) in self.areas().into_values() {
            in_parts(canvas, part_of(ground), Ink::Fill(ground.colour(self.theme)), areas.into_iter())?;
        }
        let (width, height) = self.tiles.lattice();
        let level = (0..height).step_by(2).flat_map(|y| self.walls_along(move |x| (x, y), width));
        let upright = (0..width).step_by(2).flat_map(|x| self.walls_along(move |y| (x, y), height));
        in_parts(
            canvas,
            "walls",
            Ink::Square(self.theme.wall, self.metrics.wall as f64),
            level.chain(upright),
        )
    }

    /// Runs of cells of one colour, by colour. They overlap a little, so that no seam shows.
    fn areas(&self) -> BTreeMap<u8, (Tile, Vec<Polyline>)> {
        let size = self.tiles.size;
        let overlap = self.metrics.wall as f64 / 2.0;
        let corner = |x: usize, y: usize| self.pixel((x as f64, y as f64));
        let mut by_colour = BTreeMap::new();
        for y in 0..size.height {
            let mut x = 0;
            for run in self.tiles.grounds[size.row(y)].chunk_by(PartialEq::eq) {
                let ground = run[0];
                if !matches!(ground, Tile::Floor | Tile::Outside) {
                    let (right, bottom) = corner(x + run.len(), y + 1);
                    let (_, areas) = by_colour.entry(ground.number()).or_insert((ground, Vec::new()));
                    areas.push(rectangle(corner(x, y), (right + overlap, bottom + overlap)));
                }
                x += run.len();
            }
        }
        by_colour
    }

    /// Each straight wall along one line of the lattice, from post to post. `place` gives the column and
    /// the row of each of its `len` tiles.
    fn walls_along(&self, place: impl Fn(usize) -> (usize, usize), len: usize) -> Vec<Polyline> {
        // This lists the posts at which a wall starts or ends, and is tuned. Every post is written, but the
        // count only grows for those, which leaves no branch to mispredict.
        let mut posts = vec![0; len / 2 + 2];
        let mut count = 0;
        let mut was_wall = false;
        for at in (1..len).step_by(2) {
            let (x, y) = place(at);
            let is_wall = self.tiles.has_wall(x, y);
            posts[count] = at - 1;
            count += usize::from(is_wall != was_wall);
            was_wall = is_wall;
        }
        // A wall that runs to the end of the line ends at its last post.
        posts[count] = len - 1;
        let node = |post: usize| {
            let (x, y) = place(post);
            Node::from(self.pixel(((x / 2) as f64, (y / 2) as f64)))
        };
        let ends = posts[..count.next_multiple_of(2)].chunks(2);
        ends.map(|ends| [node(ends[0]), node(ends[1])].into()).collect()
    }
}
