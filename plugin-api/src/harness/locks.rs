//! The rule of keys and locks, and the shortest walk that keeps it.
//!
//! A walk is made of legs, each from one key or lock to the next. Few cells hold either, so it is quick to
//! search over the pairs of such a cell and a set of keys, and to flood the maze once for each cell.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};
use std::fmt;

use crate::Item;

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
        for (_, text, cell) in items.clone().filter(|(kind, ..)| *kind == Item::LOCK) {
            let bit = texts.iter().position(|known| *known == text).unwrap_or_else(|| {
                texts.push(text);
                texts.len() - 1
            });
            if bit >= MOST_TEXTS {
                return Err(TooManyLocks);
            }
            cells.entry(cell).or_default().needs |= 1 << bit;
        }
        for (_, text, cell) in items.filter(|(kind, ..)| *kind == Item::KEY) {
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

        let stops = self.cheapest_stops(&mut flood, start, held | self.keys_in(start), exits.len())?;
        let mut walk = vec![stops[0]];
        for &leg_start in &stops[1..] {
            flood.legs_from(leg_start);
            while let Some(&cell) = walk.last().filter(|&&cell| cell != leg_start) {
                walk.push(flood.came_from[cell] as usize);
            }
        }
        walk.reverse();
        Some(walk)
    }

    /// The cells where the legs of a shortest walk meet, from its exit back to `start`.
    fn cheapest_stops(
        &self,
        flood: &mut Flood,
        start: usize,
        held: Keys,
        exits: usize,
    ) -> Option<Vec<usize>> {
        // The stops are the start, the keys and the locks, and at most one more exit for each of those.
        let most_stops = self.cells.len() + 1 + exits.min(self.cells.len() + 1);
        let all_keys = self.cells.values().fold(held, |keys, fitting| keys | fitting.needs);
        // A state is a stop and a set of keys. There may be millions, which a map would take a minute over.
        let state_of = |stop: usize, held: Keys| held as usize * most_stops + stop;
        // Each count is one too high, so that an untouched table of zeros says that nothing is reached.
        let mut best = vec![0; state_of(0, all_keys + 1)];
        let mut before = vec![0u32; best.len()];
        let mut stops = vec![start];
        let mut legs_of = vec![None; most_stops];

        let first = state_of(0, held);
        best[first] = 1;
        let mut queue = BinaryHeap::from([Reverse((1, start, first))]);
        let last = loop {
            let Reverse((moves, cell, here)) = queue.pop()?;
            if flood.spots[cell] == Spot::Exit {
                break here;
            }
            if moves > best[here] {
                continue;
            }
            let held = (here / most_stops) as Keys;
            let legs = legs_of[here % most_stops].get_or_insert_with(|| self.legs(flood, cell, &mut stops));
            for leg in legs.iter().filter(|leg| leg.end.needs & !held == 0) {
                let there = state_of(leg.stop, held | leg.end.gives);
                if best[there] == 0 || moves + leg.length < best[there] {
                    best[there] = moves + leg.length;
                    before[there] = here as u32;
                    queue.push(Reverse((best[there], stops[leg.stop], there)));
                }
            }
        };
        let states =
            std::iter::successors(Some(last), |&state| (state != first).then(|| before[state] as usize));
        Some(states.map(|state| stops[state % most_stops]).collect())
    }

    /// The legs from `cell` that are worth taking. A cell that no leg has led to before is added to `stops`.
    fn legs(&self, flood: &mut Flood, cell: usize, stops: &mut Vec<usize>) -> Vec<Leg> {
        let (mut ends, bare_exits): (Vec<_>, Vec<_>) =
            flood.legs_from(cell).into_iter().partition(|(end, _)| self.cells.contains_key(end));
        ends.extend(bare_exits.into_iter().min_by_key(|&(exit, length)| (length, exit)));
        let leg = |(end, length)| {
            let stop = stops.iter().position(|&known| known == end).unwrap_or_else(|| {
                stops.push(end);
                stops.len() - 1
            });
            Leg { stop, end: self.cells.get(&end).copied().unwrap_or_default(), length }
        };
        ends.into_iter().map(leg).collect()
    }
}

/// The way from one stop to another.
#[derive(Clone)]
struct Leg {
    /// The number of the stop where it ends.
    stop: usize,
    /// What lies there.
    end: Fitting,
    length: usize,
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
    fn many_keys_and_many_exits_give_the_shortest_walk() {
        // A corridor with the start in the middle. The keys are to the left, and the locks before the exits.
        let texts: Vec<_> = (0..MOST_TEXTS).map(|number| number.to_string()).collect();
        let pair = |(at, text): (usize, _)| [("key", text, at), ("lock", text, 30 + at)];
        let locks = Locks::among(texts.iter().map(String::as_str).enumerate().flat_map(pair)).unwrap();
        let ways = |cell: usize, each: &mut dyn FnMut(usize)| {
            each(cell.saturating_sub(1));
            // Every exit is next to the last lock.
            (cell + 1..if cell == 45 { 500 } else { (cell + 2).min(500) }).for_each(each);
        };
        let walk = locks.shortest_walk(500, &ways, 20, 0, &(46..500).collect::<Vec<_>>()).unwrap();
        assert_eq!((walk.len() - 1, walk.last()), (20 + 46, Some(&46)));
    }

    #[test]
    fn locks_of_too_many_texts_are_refused() {
        let texts: Vec<_> = (0..=MOST_TEXTS).map(|number| number.to_string()).collect();
        let locks = |count| Locks::among(texts[..count].iter().map(|text| ("lock", text.as_str(), 1)));
        assert!(locks(MOST_TEXTS).is_ok());
        assert!(locks(MOST_TEXTS + 1).is_err());
    }
}
