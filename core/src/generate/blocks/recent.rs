//! The blocks that were used last, within a bound on their memory.

use std::sync::Arc;

use lru::LruCache;

use super::block::Block;
use crate::maze::Point;

pub(super) struct RecentBlocks {
    by_place: LruCache<Point, Arc<Block>>,
    bytes: usize,
    most_bytes: usize,
}

impl RecentBlocks {
    pub fn new(most_bytes: usize) -> Self {
        Self { by_place: LruCache::unbounded(), bytes: 0, most_bytes }
    }

    pub fn get(&mut self, place: Point) -> Option<Arc<Block>> {
        self.by_place.get(&place).cloned()
    }

    /// Keeps a block that is not here yet, and drops those that have gone unused for longest.
    pub fn keep(&mut self, block: Arc<Block>) {
        self.bytes += block.bytes();
        self.by_place.put(block.place, block);
        while self.bytes > self.most_bytes
            && let Some((_, oldest)) = self.by_place.pop_lru()
        {
            self.bytes -= oldest.bytes();
        }
    }
}
