//! Seeds: fresh, typed and derived. All of this is frozen, as it decides which maze a seed gives.

use mazehost_plugin_api::Rng;

/// Seeds that we make stay below 2^53, which JSON and TOML readers keep exact.
const EXACT: u64 = (1 << 53) - 1;

/// What the host draws at random. Each has a stream of its own, so none disturbs another.
/// The numbers must never change. Stream 0 is missing here, as verifying uses it to join a forest.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Loops = 1,
    Endpoints = 2,
    /// The seeds of the mazes in a run of many.
    Many = 3,
    /// Where crossings and stairs lie.
    Features = 4,
    /// Which walls are built as the crossings open.
    Crossings = 5,
    /// The keys from which all of a maze in blocks is drawn.
    Blocks = 6,
}

/// The number of the stream of the add-on at this place in a maze's list. They start well past the host's own.
pub(super) fn stream_of_add_on(place: usize) -> u64 {
    1000 + place as u64
}

pub(crate) fn stream(seed: u64, purpose: Purpose) -> Rng {
    Rng::stream(seed, purpose as u64)
}

/// A seed that is not known beforehand. WebAssembly has no source of chance, so there it only
/// differs from the one before, and the caller should bring its own.
pub fn fresh() -> u64 {
    let bits: u64 = cfg_select! {
        target_family = "wasm" => std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()),
        _ => rand::random(),
    };
    bits & EXACT
}

/// The seed of maze `index` in a run of many, on its `attempt`th draw.
pub fn derived(seed: u64, index: u64, attempt: u64) -> u64 {
    // The indexes of one run never collide, as each step here is one-to-one on 53 bits.
    let mut key = Rng::stream(Rng::stream(seed, Purpose::Many as u64).bits(), attempt);
    (0..3).fold(index, |value, _| {
        let mixed = (value ^ key.bits()).wrapping_mul(0x9E37_79B9_7F4A_7C15) & EXACT;
        mixed ^ mixed >> 27
    })
}

/// The seed that `text` stands for, or `None` if it asks for a fresh one.
pub fn parse(text: &str) -> Option<u64> {
    if matches!(text.to_lowercase().as_str(), "" | "none" | "random") {
        return None;
    }
    let fnv1a = || {
        text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash: u64, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
        })
    };
    Some(text.parse().unwrap_or_else(|_| fnv1a() & EXACT))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_becomes_the_low_53_bits_of_its_fnv1a_hash() {
        assert_eq!(parse("a"), Some(0xAF63_DC4C_8601_EC8C & EXACT));
        assert_eq!(parse("foobar"), Some(0x8594_4171_F739_67E8 & EXACT));
        assert_eq!(parse("18446744073709551615"), Some(u64::MAX));
        assert_ne!(parse("-1"), parse("1"));
        assert_eq!(parse("Random"), None);
    }
}
