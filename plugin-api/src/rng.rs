//! The frozen random stream.

use std::convert::Infallible;

use crate::memory::{CACHED_BYTES, LOOKAHEAD, prefetch};
use crate::{Dir, Dirs};

/// A random stream that never changes between releases, so a seed always gives the same maze.
///
/// The generator is wyrand, seeded through the `SplitMix64` finaliser. It also implements
/// [`rand_core::TryRng`], for use with `rand`'s distributions; those may change with `rand`'s
/// version, while the methods here never do.
#[derive(Clone, Debug)]
pub struct Rng {
    pub(crate) state: u64,
}

/// What each draw adds to the state.
const STEP: u64 = 0x2D35_8DCC_AA6C_78A5;

/// The tables of [`Rng::pick`] on squares, which draws one row and [looks its set up](Dirs::look_up) in it.
///
/// Row `r` gives each set of directions its member number `r % len`. As 12 is a multiple of 1, 2, 3
/// and 4, every member of a set is in equally many rows.
const PICKS: [u32; 12] = {
    let mut rows = [0; 12];
    let mut entry = 0;
    while entry < 12 * 15 {
        let row = entry / 15;
        let set = entry as u32 % 15 + 1;
        let mut rest = set;
        let mut skip = row as u32 % set.count_ones();
        while skip > 0 {
            rest &= rest - 1;
            skip -= 1;
        }
        rows[row] |= rest.trailing_zeros() << (2 * set);
        entry += 1;
    }
    rows
};

/// For each set of slots, its members in order, and in the last place their number.
static MEMBERS: [[u8; 9]; 256] = {
    let mut sets = [[0; 9]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let set = entry / 8;
        let slot = entry % 8;
        if set >> slot & 1 != 0 {
            sets[set][sets[set][8] as usize] = slot as u8;
            sets[set][8] += 1;
        }
        entry += 1;
    }
    sets
};

const fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}

/// The high and the low half of `a * b`.
#[inline]
const fn wide_product(a: u64, b: u64) -> (u64, u64) {
    // WebAssembly has no such instruction, and would call a function that multiplies all 128 bits.
    if cfg!(target_family = "wasm") {
        return (high_half_by_hand(a, b), a.wrapping_mul(b));
    }
    let product = a as u128 * b as u128;
    ((product >> 64) as u64, product as u64)
}

/// The high half of `a * b`, by long multiplication with digits of 32 bits.
#[inline]
const fn high_half_by_hand(a: u64, b: u64) -> u64 {
    const LOW: u64 = u32::MAX as u64;
    let first = (a >> 32) * (b & LOW) + (((a & LOW) * (b & LOW)) >> 32);
    let second = (a & LOW) * (b >> 32) + (first & LOW);
    (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32)
}

impl Rng {
    /// The stream that a plugin is given for `seed`.
    pub const fn new(seed: u64) -> Self {
        Self { state: scramble(seed) }
    }

    /// One of many unrelated streams that belong to `seed`.
    pub const fn stream(seed: u64, number: u64) -> Self {
        Self::new(scramble(scramble(seed)) ^ number)
    }

    /// 64 random bits.
    #[inline]
    pub const fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(STEP);
        let (high, low) = wide_product(self.state, self.state ^ 0x8BB8_4B93_962E_ACC9);
        high ^ low
    }

    /// A number from 0 up to, but not including, `bound`. It is 0 if `bound` is.
    #[inline]
    pub const fn below(&mut self, bound: usize) -> usize {
        // The bias is under bound / 2^64: too small to measure, and it saves a branch.
        wide_product(self.bits(), bound as u64).0 as usize
    }

    /// True half of the time.
    #[inline]
    pub const fn coin(&mut self) -> bool {
        self.bits() >> 63 != 0
    }

    /// Tosses a coin for each of `coins`, much faster than [`coin`](Self::coin) would.
    #[inline]
    pub fn toss(&mut self, coins: &mut [bool]) {
        for some in coins.chunks_mut(64) {
            let bytes = self.bits().to_le_bytes();
            let all: [[bool; 8]; 8] = std::array::from_fn(|bit| bytes.map(|byte| byte >> bit & 1 != 0));
            some.copy_from_slice(&all.as_flattened()[..some.len()]);
        }
    }

    /// True with the given probability, from 0 to 1.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        ((self.bits() >> 11) as f64) < probability * (1u64 << 53) as f64
    }

    /// One of `dirs`, each as likely as the next, or `None` if there are none.
    #[inline]
    pub fn pick(&mut self, dirs: Dirs) -> Option<Dir> {
        if dirs.is_empty() {
            return None;
        }
        if dirs.slot_bits() != 0 {
            std::hint::cold_path();
            let members = &MEMBERS[usize::from(dirs.slot_bits())];
            return Some(Dir::from_slot(members[self.below(members[8].into())]));
        }
        dirs.look_up(PICKS[self.below(PICKS.len())])
    }

    /// Removes a random item. The last item takes its place.
    #[inline]
    pub fn take<T>(&mut self, items: &mut Vec<T>) -> Option<T> {
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }

    /// Puts `items` in random order, by Fisher and Yates's method.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        if size_of_val(items) <= CACHED_BYTES {
            return (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
        }
        // A copy of the stream makes each draw `LOOKAHEAD` turns early, so that the item is in the cache
        // when it is swapped.
        let mut scout = Self { state: self.state.wrapping_add(STEP.wrapping_mul(LOOKAHEAD as u64)) };
        for last in 1..items.len() {
            prefetch(items.as_ptr().wrapping_add(scout.below(last + 1 + LOOKAHEAD)));
            items.swap(last, self.below(last + 1));
        }
    }
}

impl rand_core::TryRng for Rng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.bits() >> 32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.bits())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        for chunk in bytes.chunks_mut(8) {
            chunk.copy_from_slice(&self.bits().to_le_bytes()[..chunk.len()]);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_multiplication_agrees_with_the_processor() {
        let mut rng = Rng::new(3);
        let edges = [0, 1, u32::MAX.into(), 1 << 32, u64::MAX];
        let numbers: Vec<_> = edges.into_iter().chain((0..100).map(|_| rng.bits())).collect();
        for &a in &numbers {
            assert!(numbers.iter().all(|&b| high_half_by_hand(a, b) == wide_product(a, b).0), "{a}");
        }
    }

    #[test]
    fn pick_is_fair_to_every_set() {
        for set in (1..16).map(Dirs::of_compass) {
            for dir in Dirs::COMPASS {
                let rows = PICKS.iter().filter(|&&row| set.look_up(row) == Some(dir)).count();
                assert_eq!(rows, if set.contains(dir) { 12 / set.len() } else { 0 });
            }
        }
    }

    #[test]
    fn shuffle_draws_every_order_evenly() {
        let mut rng = Rng::new(1);
        let mut counts = std::collections::HashMap::new();
        for _ in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            rng.shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 24);
        assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
    }

    #[test]
    fn chance_honours_its_extremes() {
        let mut rng = Rng::new(2);
        assert!((0..1000).all(|_| rng.chance(1.0) && !rng.chance(0.0)));
    }
}
