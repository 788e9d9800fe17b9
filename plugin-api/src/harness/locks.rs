//! The rule of keys and locks, and the shortest walk that keeps it.
//!
//! A walk is made of legs, each from one key or lock to the next. Few cells hold either, so it is quick to
//! search over the pairs of such a cell and a set of keys, and to flood the maze once for each cell.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};
use std::fmt;

/// The most locks of different texts. Each one more may double the time of a search.
const MOST_TEXTS: usize = 16;
/// The most cells with a lock, or with a key that opens one.
const MOST_CELLS: usize = 100;

/// A set of keys, with a bit for each text that some lock has.
pub type Keys = u32;

/// Calls its second argument with each cell that a passage leads to from its first.
pub type Ways<'a> = dyn Fn(usize, &mut dyn FnMut(usize)) + 'a;

/// The cells that hold locks, and those that hold the keys to them.
#[derive(Clone, Debug, Default)]
pub struct Locks {
    cells: HashMap<usize, Fitting>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Fitting {
    needs: Keys,
    gives: Keys,
}

/// There are so many keys and locks that a search might never end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooManyLocks;

impl fmt::Display for TooManyLocks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "a maze can have locks of at most {MOST_TEXTS} texts, and {MOST_CELLS} keys and locks in all"
        )
    }
}

impl Locks {
    /// Picks the keys and the locks from some items. Each is a kind, a text and the index of a cell.
    ///
    /// # Errors
    ///
    /// If they are too many.
    pub fn among<'a>(
        items: impl Iterator<Item = (&'a str, &'a str, usize)> + Clone,
    ) -> Result<Self, TooManyLocks> {
        let mut texts = Vec::new();
        let mut cells: HashMap<usize, Fitting> = HashMap::new();
        for (_, text, cell) in items.clone().filter(|(kind, ..)| *kind == "lock") {
            let bit = texts.iter().position(|known| *known == text).unwrap_or_else(|| {
                texts.push(text);
                texts.len() - 1
            });
            if bit >= MOST_TEXTS {
                return Err(TooManyLocks);
            }
            cells.entry(cell).or_default().needs |= 1 << bit;
        }
        for (_, text, cell) in items.filter(|(kind, ..)| *kind == "key") {
            if let Some(bit) = texts.iter().position(|known| *known == text) {
                cells.entry(cell).or_default().gives |= 1 << bit;
            }
        }
        if cells.len() > MOST_CELLS { Err(TooManyLocks) } else { Ok(Self { cells }) }
    }

    /// Whether there is no lock.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Whether someone who holds these keys may enter `cell`.
    pub fn admits(&self, cell: usize, held: Keys) -> bool {
        self.cells.get(&cell).is_none_or(|fitting| fitting.needs & !held == 0)
    }

    /// The keys that lie in `cell`.
    pub fn keys_in(&self, cell: usize) -> Keys {
        self.cells.get(&cell).map_or(0, |fitting| fitting.gives)
    }

    /// The cells that someone who holds these keys may not enter.
    pub fn shut_to(&self, held: Keys) -> impl Iterator<Item = usize> {
        self.cells.keys().copied().filter(move |&cell| !self.admits(cell, held))
    }

    /// The cells of a shortest walk from `start` to one of `exits`, for someone who sets out with the keys
    /// `held`. Every index must be below `len`.
    pub fn shortest_walk(
        &self,
        len: usize,
        ways: &Ways,
        start: usize,
        held: Keys,
        exits: &[usize],
    ) -> Option<Vec<usize>> {
        let mut flood = Flood { ways, came_from: vec![UNREACHED; len], spots: vec![Spot::Plain; len] };
        self.cells.keys().for_each(|&cell| flood.spots[cell] = Spot::KeyOrLock);
        for &cell in exits {
            flood.spots[cell] = Spot::Exit;
        }

        let mut legs_from = HashMap::new();
        let first = (start, held | self.keys_in(start));
        // For each pair of a cell and a set of keys: the fewest moves to it, and the pair before it.
        let mut best = HashMap::from([(first, (0, None))]);
        let mut queue = BinaryHeap::from([Reverse((0, first))]);
        let last = loop {
            let Reverse((moves, here)) = queue.pop()?;
            let (cell, held) = here;
            if flood.spots[cell] == Spot::Exit {
                break here;
            }
            if moves > best[&here].0 {
                continue;
            }
            let legs: &Vec<_> = legs_from.entry(cell).or_insert_with(|| flood.legs_from(cell));
            for &(end, length) in legs.iter().filter(|&&(end, _)| self.admits(end, held)) {
                let there = (end, held | self.keys_in(end));
                if best.get(&there).is_none_or(|&(known, _)| moves + length < known) {
                    best.insert(there, (moves + length, Some(here)));
                    queue.push(Reverse((moves + length, there)));
                }
            }
        };

        let mut walk = vec![last.0];
        for (leg_start, _) in std::iter::successors(best[&last].1, |pair| best[pair].1) {
            flood.legs_from(leg_start);
            while let Some(&cell) = walk.last().filter(|&&cell| cell != leg_start) {
                walk.push(flood.came_from[cell] as usize);
            }
        }
        walk.reverse();
        Some(walk)
    }
}

const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
enum Spot {
    Plain,
    KeyOrLock,
    Exit,
}

/// A breadth-first search that stops at each key, lock and exit.
struct Flood<'a> {
    ways: &'a Ways<'a>,
    came_from: Vec<u32>,
    spots: Vec<Spot>,
}

impl Flood<'_> {
    /// Each cell where a leg from `start` ends, with the length of that leg.
    fn legs_from(&mut self, start: usize) -> Vec<(usize, usize)> {
        let mut legs = Vec::new();
        self.came_from.fill(UNREACHED);
        self.came_from[start] = start as u32;
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((cell, moves)) = queue.pop_front() {
            (self.ways)(cell, &mut |next| {
                if self.came_from[next] != UNREACHED {
                    return;
                }
                self.came_from[next] = cell as u32;
                if self.spots[next] == Spot::Plain {
                    queue.push_back((next, moves + 1));
                } else {
                    legs.push((next, moves + 1));
                }
            });
        }
        legs
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::Rng;

    /// The fewest moves, by a search over every pair of a cell and a set of keys.
    fn plain_search(locks: &Locks, passages: &[Vec<usize>], exits: &[usize]) -> Option<usize> {
        let mut ring = vec![(0, locks.keys_in(0))];
        let mut seen: HashSet<_> = ring.iter().copied().collect();
        for moves in 0..1000 {
            if ring.iter().any(|(cell, _)| exits.contains(cell)) {
                return Some(moves);
            }
            let onward = |(cell, held): (usize, Keys)| {
                let open = passages[cell].iter().filter(move |&&next| locks.admits(next, held));
                open.map(move |&next| (next, held | locks.keys_in(next)))
            };
            ring = ring.into_iter().flat_map(onward).filter(|&pair| seen.insert(pair)).collect();
        }
        None
    }

    #[test]
    fn a_walk_keeps_the_rule_and_is_as_short_as_a_plain_search_finds() {
        const CELLS: usize = 24;
        let mut rng = Rng::new(1);
        let mut detours = 0;
        for _ in 0..2000 {
            let mut passages = vec![Vec::new(); CELLS];
            for cell in (1..CELLS).chain([9, 20]) {
                let other = cell - 1 - rng.below(cell.min(3));
                passages[cell].push(other);
                passages[other].push(cell);
            }
            let items: Vec<_> = ["key", "key", "lock"]
                .repeat(3)
                .into_iter()
                .map(|kind| (kind, ["A", "B", ""][rng.below(3)], rng.below(CELLS)))
                .collect();
            let locks = Locks::among(items.into_iter()).unwrap();
            let exits = [CELLS - 1, CELLS - 1 - rng.below(4)];
            let ways =
                |cell: usize, each: &mut dyn FnMut(usize)| passages[cell].iter().copied().for_each(each);
            let walk = locks.shortest_walk(CELLS, &ways, 0, 0, &exits);
            assert_eq!(walk.as_ref().map(|walk| walk.len() - 1), plain_search(&locks, &passages, &exits));

            let Some(walk) = walk else { continue };
            let mut held = locks.keys_in(0);
            for step in walk.windows(2) {
                assert!(passages[step[0]].contains(&step[1]) && locks.admits(step[1], held));
                held |= locks.keys_in(step[1]);
            }
            assert!(walk[0] == 0 && exits.contains(&walk[walk.len() - 1]));
            detours += usize::from(walk.iter().collect::<HashSet<_>>().len() < walk.len());
        }
        assert!(detours > 100, "only {detours} walks turn back");
    }

    #[test]
    fn locks_of_too_many_texts_are_refused() {
        let texts: Vec<_> = (0..=MOST_TEXTS).map(|number| number.to_string()).collect();
        let locks = |count| Locks::among(texts[..count].iter().map(|text| ("lock", text.as_str(), 1)));
        assert!(locks(MOST_TEXTS).is_ok());
        assert!(locks(MOST_TEXTS + 1).is_err());
    }
}
