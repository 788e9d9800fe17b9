//! A maze with no square grid, as the pixels of its floor.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::ink::InkMap;
use super::plane::{Patch, PixelRect, Plane};
use crate::maze::{Point, Xy};

pub(super) struct PixelMaze {
    /// Whether each pixel is floor. The outside is not.
    pub floor: Plane<bool>,
    /// The middle of each gap in the outer wall.
    pub gaps: Vec<Point>,
    /// The usual width of a corridor.
    pub corridor: usize,
}

/// The walls, with the pale lines that scaling makes of thin ones, and `pad` pixels of paper all round.
fn walls(ink: &InkMap, pad: usize) -> Plane<bool> {
    let PixelRect { xs, ys } = &ink.area;
    let shades = &ink.shades;
    let mut walls = Plane::filled(xs.len() + 2 * pad, ys.len() + 2 * pad, false);
    let shade = |x, y| if x < shades.width && y < shades.height { shades.at(x, y) } else { 0 };
    for y in ys.clone() {
        for x in xs.clone() {
            let own = shade(x, y);
            let is_ridge = || {
                let across = shade(x.wrapping_sub(2), y).max(shade(x + 2, y));
                across.min(shade(x, y.wrapping_sub(2)).max(shade(x, y + 2))) < own / 2
            };
            walls.values[(y - ys.start + pad) * walls.width + x - xs.start + pad] =
                own > 127 || own > 70 && is_ridge();
        }
    }
    walls
}

/// Whether a patch is as small and stout as an arrow or a letter, which a piece of wall is not.
fn is_sign(patch: &Patch, corridor: usize) -> bool {
    patch.area.longer_side() <= (2 * corridor).min(2 * patch.area.shorter_side()) && patch.fill() > 0.25
}

/// Finds the outside of the maze: all that a square covers as it slides around the walls. The square reaches
/// `reach` pixels from its middle, which makes it too large to get in at a door.
fn outside(walls: &Plane<bool>, reach: u16) -> Plane<bool> {
    let roomy = walls.distances(1, 1).map(|far| far > reach);
    let mut middles = roomy.clone();
    middles.take_patch(0, false, |_| true);
    middles.values.iter_mut().zip(roomy.values).for_each(|(is_left, is_roomy)| *is_left ^= is_roomy);
    let mut outside = middles.distances(1, 1).map(|far| far <= reach);
    // A rough wall would keep a thread of floor along its outer face.
    outside.spread(2, &walls.map(|is_wall| !is_wall));
    outside
}

impl PixelMaze {
    /// Returns `None` unless long walls enclose corridors that are mostly connected.
    pub fn find(ink: &InkMap) -> Option<Self> {
        let area = &ink.area;
        let corridor = ink.solid.stripe_width(&ink.area, false);
        if corridor < 2 || area.shorter_side() < 4 * corridor {
            return None;
        }
        let reach = corridor + corridor / 4;
        let pad = corridor + corridor / 4 + 2;
        let walls = walls(ink, pad);
        // The patches in `ink` won't do here, as a thin slanted line falls apart without its pale pixels.
        let patches: Vec<_> = walls.clone().patches(true).collect();
        let long = patches.iter().filter(|patch| 3 * patch.area.longer_side() >= area.longer_side());
        let inked = ink.cover() * area.pixels() as f64;
        if (long.map(|patch| patch.pixels).sum::<usize>() as f64) < 0.3 * inked {
            return None;
        }
        // An arrow at a door would keep the outside away from it, and make two gaps of one.
        let mut bare = walls.clone();
        for sign in patches.iter().filter(|patch| is_sign(patch, corridor)) {
            bare.take_patch(sign.first, true, |_| true);
        }
        let outside = outside(&bare, reach as u16);
        let mut inside = walls.map(|is_wall| !is_wall);
        inside.values.iter_mut().zip(&outside.values).for_each(|(is_floor, is_out)| *is_floor &= !is_out);

        let rooms: Vec<_> = inside.clone().patches(false).collect();
        let all: usize = rooms.iter().map(|room| room.pixels).sum();
        // The large rooms are the corridors. They are taken out of `pockets`, which keeps the small ones.
        let mut pockets = inside.clone();
        let large = rooms.iter().filter(|room| 10 * room.pixels > all);
        let joined: usize = large.map(|room| pockets.take_patch(room.first, false, |_| true).pixels).sum();
        if 2 * joined < all || (joined as f64) < 0.4 * inked || joined < 10 * corridor * corridor {
            return None;
        }

        // A door is where a corridor touches the outside. The memory of `walls` is used again for them.
        let mut doors = walls;
        for at in 0..doors.values.len() {
            doors.values[at] = inside.values[at]
                && !pockets.values[at]
                && inside.beside(at).any(|next| outside.values[next]);
        }
        let mut floor = ink.solid.map(|_| false);
        let own = PixelRect { xs: pad..pad + area.xs.len(), ys: pad..pad + area.ys.len() };
        for (y, row) in area.ys.clone().zip(inside.rows(&own)) {
            floor.values[y * floor.width..][area.xs.clone()].copy_from_slice(row);
        }
        let mut found = Self { floor, gaps: Vec::new(), corridor };
        // Only one or two gaps can show the endpoints, so there is no need to find all of very many.
        for door in doors.patches(true).filter(|door| 3 * door.area.longer_side() > corridor).take(100) {
            let Point { x, y } = door.area.middle();
            let middle = Point {
                x: (x + area.xs.start).saturating_sub(pad),
                y: (y + area.ys.start).saturating_sub(pad),
            };
            found.gaps.extend(found.floor_near(middle));
        }
        Some(found)
    }

    /// The nearest floor, if there is any within a few corridors.
    pub fn floor_near(&self, Point { x, y }: Point) -> Option<Point> {
        let near =
            |at: usize, len: usize| at.saturating_sub(3 * self.corridor)..(at + 3 * self.corridor).min(len);
        let around =
            near(y, self.floor.height).flat_map(|y| near(x, self.floor.width).map(move |x| Point { x, y }));
        let floors = around.filter(|at| self.floor.at(at.x, at.y));
        floors.min_by_key(|at| at.x.abs_diff(x).pow(2) + at.y.abs_diff(y).pow(2))
    }

    /// `path`, moved from the walls that a shortest way hugs to the middle of its corridors.
    pub fn centred(&self, path: &[Point]) -> Vec<Xy> {
        let index = |at: &Point| at.y * self.floor.width + at.x;
        let (Some(start), Some(goal)) = (path.first().map(index), path.last().map(index)) else {
            return Vec::new();
        };
        let mut allowed = self.floor.map(|_| false);
        for at in path {
            allowed.values[index(at)] = true;
        }
        allowed.spread(2 * self.corridor, &self.floor);
        // The path is searched again, near itself, with a cost that is higher the nearer a pixel is to a
        // wall.
        let room = self.floor.map(|is_floor| !is_floor).distances(3, 4);
        let cost = |at: usize| 1 + (6 * self.corridor as u64 / u64::from(room.values[at].max(1))).pow(2);
        let mut before = self.floor.map(|_| 0_u32);
        let mut waiting = BinaryHeap::from([Reverse((0, goal))]);
        allowed.values[goal] = false;
        // A pixel costs the same from any side, so the first way to it is the cheapest.
        while let Some(Reverse((so_far, at))) = waiting.pop() {
            for next in allowed.beside(at) {
                if std::mem::take(&mut allowed.values[next]) {
                    before.values[next] = at as u32;
                    waiting.push(Reverse((so_far + cost(next), next)));
                }
            }
        }
        let next = |&at: &usize| (at != goal).then(|| before.values[at] as usize);
        let way: Vec<_> = std::iter::successors(Some(start), next).collect();
        // Each point is averaged with as many neighbours as keep it clear of the walls.
        let smooth = |at: usize| {
            let reach = usize::from(room.values[way[at]] / 3).min(at).min(way.len() - 1 - at);
            let near = way[at - reach..=at + reach].iter().map(|&at| room.point(at));
            let (x, y) = near.fold((0, 0), |(x, y), at| (x + at.x, y + at.y));
            (x as f64 / (2 * reach + 1) as f64 + 0.5, y as f64 / (2 * reach + 1) as f64 + 0.5)
        };
        (0..way.len()).map(smooth).collect()
    }
}
