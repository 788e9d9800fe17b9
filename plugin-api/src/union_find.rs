//! Union-find over plain numbers.

use std::hint::select_unpredictable;

use crate::memory::{prefer_huge_pages, prefetch};

/// Tracks which of the numbers below some count are in one set. Each starts in a set of its own.
///
/// Methods panic when given a number that is not below the count.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct UnionFind {
    /// A member's parent, or for a root, minus the size of its set.
    links: Vec<i32>,
}

impl UnionFind {
    /// One set for each number below `count`. It takes four bytes a number.
    ///
    /// # Panics
    ///
    /// If `count` is 2^31 or more.
    pub fn new(count: usize) -> Self {
        assert!(i32::try_from(count).is_ok(), "{count} is too many sets");
        let mut links = Vec::with_capacity(count);
        prefer_huge_pages(&mut links);
        links.resize(count, -1);
        Self { links }
    }

    /// The root of the set of `member`: the one member that stands for it until its next join. It need
    /// not be the smallest.
    #[inline]
    #[track_caller]
    pub fn find(&mut self, member: usize) -> usize {
        // Most members are within two hops of their root, so those hops are taken without a branch.
        let parent = self.parent(member);
        let mut root = self.parent(parent);
        while self.links[root] >= 0 {
            root = self.links[root] as usize;
            self.links[parent] = root as i32;
        }
        let own = self.links[member];
        self.links[member] = select_unpredictable(own < 0, own, root as i32);
        root
    }

    /// Merges the sets of `a` and `b`. Returns false if they were one set already.
    ///
    /// The larger set keeps its root, and that of `a` wins a tie. Plugins can see roots, so this rule
    /// decides mazes, and the C header has the same one.
    #[inline]
    #[track_caller]
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let a = self.find(a);
        let b = self.find(b);
        if a == b {
            return false;
        }
        let a_link = self.links[a];
        let b_link = self.links[b];
        let (larger, smaller) = select_unpredictable(a_link <= b_link, (a, b), (b, a));
        self.links[larger] = a_link + b_link;
        self.links[smaller] = larger as i32;
        true
    }

    /// For each number, the smallest member of its set.
    #[cfg(feature = "check")]
    pub fn smallest_members(mut self) -> Vec<u32> {
        let mut smallest = vec![u32::MAX; self.count()];
        for member in 0..self.count() {
            // Members come in rising order, so the first to reach a root is the smallest of its set.
            let root = self.find(member);
            smallest[root] = smallest[root].min(member as u32);
            smallest[member] = smallest[root];
        }
        smallest
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.links.len()
    }

    /// The next member on the way to the root. A root is its own parent.
    #[inline]
    #[track_caller]
    pub(crate) fn parent(&self, member: usize) -> usize {
        let link = self.links[member];
        select_unpredictable(link < 0, member, link as usize)
    }

    /// Starts to load the link of `member` into the cache. Any number will do.
    #[inline]
    pub fn prefetch(&self, member: usize) {
        prefetch(self.links.as_ptr().wrapping_add(member));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_larger_set_keeps_its_root_and_the_first_wins_a_tie() {
        let mut sets = UnionFind::new(3);
        assert!(sets.join(2, 1));
        assert!(sets.join(0, 1));
        assert!(!sets.join(0, 2));
        assert_eq!([0, 1, 2].map(|member| sets.find(member)), [2; 3]);
    }

    #[test]
    #[cfg(feature = "check")]
    fn it_agrees_with_relabelling_each_member() {
        const COUNT: usize = 60;
        let mut rng = crate::Rng::new(1);
        let mut sets = UnionFind::new(COUNT);
        let mut labels: Vec<_> = (0..COUNT as u32).collect();
        for _ in 0..200 {
            let a = rng.below(COUNT);
            let b = rng.below(COUNT);
            let kept = labels[a].min(labels[b]);
            let dropped = labels[a].max(labels[b]);
            labels.iter_mut().filter(|label| **label == dropped).for_each(|label| *label = kept);
            assert_eq!(sets.join(a, b), kept != dropped);
            assert_eq!(sets.clone().smallest_members(), labels);
        }
    }
}
