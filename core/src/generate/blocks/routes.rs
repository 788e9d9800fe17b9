//! The solution of a whole maze, which is put together from the routes of its blocks.

use std::collections::HashMap;

use xxhash_rust::xxh3::xxh3_64;

use super::block::{Block, Order};
use super::carver::Carver;
use super::crew::Crew;
use super::plan::Plan;
use crate::maze::{Direction, Point, letters};
use crate::problem::Result;

/// The memory for routes in a maze that is not held whole. It is enough for 40000x40000 cells.
pub(super) const USUAL_ROOM: usize = 16 << 20;
/// About what it takes to keep a route, beyond a byte for each move.
const BYTES_FOR_A_PLACE: usize = 100;

/// The routes of the blocks that have been carved, as far as there is room. The others are carved again.
pub(super) struct KeptRoutes {
    by_place: HashMap<Point, Vec<Direction>>,
    room: usize,
    dropped: u64,
    /// The sum of the fingerprints of the dropped routes, by which they are known again.
    dropped_sum: u64,
}

fn fingerprint(moves: &[Direction]) -> u64 {
    xxh3_64(letters(moves).as_bytes())
}

impl KeptRoutes {
    pub fn new(room: usize) -> Self {
        Self { by_place: HashMap::new(), room, dropped: 0, dropped_sum: 0 }
    }

    pub fn keep_route_of(&mut self, block: Block) {
        let Some(route) = block.route else { return };
        if let Some(room) = self.room.checked_sub(route.moves.capacity() + BYTES_FOR_A_PLACE) {
            self.room = room;
            self.by_place.insert(block.place, route.moves);
        } else {
            self.dropped += 1;
            self.dropped_sum = self.dropped_sum.wrapping_add(fingerprint(&route.moves));
        }
    }

    /// Hands `take` the moves from the entry to the exit, some at a time, for as long as it wants more. Every
    /// block must have been offered to be kept.
    pub fn walk(
        &self,
        plan: &mut Plan,
        crew: &mut Crew,
        mut take: impl FnMut(&[Direction]) -> Result<bool> + Send,
    ) -> Result<()> {
        let whole = plan.layout.size().into();
        let join_routes = |carver: &mut Carver, orders: Vec<Order>| {
            let missing = orders.iter().filter(|order| !self.by_place.contains_key(&order.place));
            let mut carved_again =
                carver.carve(missing.copied(), whole)?.into_iter().filter_map(|block| block.route);
            let mut moves = Vec::new();
            let mut sum = 0u64;
            for order in &orders {
                if let Some(kept) = self.by_place.get(&order.place) {
                    moves.extend_from_slice(kept);
                } else if let Some(route) = carved_again.next() {
                    sum = sum.wrapping_add(fingerprint(&route.moves));
                    moves.extend(route.moves);
                }
            }
            Ok((moves, sum))
        };
        let mut found_sum = 0u64;
        let is_whole = crew.work(plan.orders_on_path(), self.dropped, join_routes, |(moves, sum)| {
            found_sum = found_sum.wrapping_add(sum);
            take(&moves)
        })?;
        if is_whole && found_sum != self.dropped_sum {
            return Err(crew.recipe().blame_for_chance());
        }
        Ok(())
    }
}
