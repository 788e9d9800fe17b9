//! Numbers as text. They are most of a large JSON or SVG file, and `write!` is slow at them.
#![expect(clippy::inline_always, reason = "a call would take as long as its work")]

/// The four digits of a number below 10,000, with the first in the lowest byte.
const fn digits_of(number: u32) -> u32 {
    let digits = [number / 1000, number / 100 % 10, number / 10 % 10, number % 10];
    u32::from_le_bytes([digits[0] as u8, digits[1] as u8, digits[2] as u8, digits[3] as u8])
}

/// As [`digits_of`], from a table. The live page has no room for that.
#[inline(always)]
fn four_digits(number: u32) -> u32 {
    static TABLE: [u32; 10_000] = {
        let mut table = [0; 10_000];
        let mut number = 0;
        while number < 10_000 {
            table[number as usize] = digits_of(number);
            number += 1;
        }
        table
    };
    if cfg!(target_family = "wasm") { digits_of(number) } else { TABLE[number as usize] }
}

const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
/// Room for two numbers of any length, and a few signs round them.
const ROOM: usize = 64;

/// A short piece of text, at the end of a long one. Its length stays in a register, where that of a `Vec` would
/// go through memory with each byte.
pub(super) struct Snippet<'a> {
    bytes: &'a mut [u8],
    len: usize,
}

/// Appends what `write` makes to `text`. It may write up to two numbers.
#[inline(always)]
pub(super) fn append(text: &mut Vec<u8>, write: impl FnOnce(&mut Snippet)) {
    let start = text.len();
    text.extend_from_slice(&[0; ROOM]);
    let mut snippet = Snippet { bytes: &mut text[start..][..ROOM], len: 0 };
    write(&mut snippet);
    let end = start + snippet.len;
    text.truncate(end);
}

impl Snippet<'_> {
    #[inline(always)]
    pub fn byte(&mut self, byte: u8) {
        self.bytes[self.len] = byte;
        self.len += 1;
    }

    /// Writes the lowest `count` of these digits. All eight are copied, as a copy of a fixed length needs no call.
    #[inline(always)]
    fn digits(&mut self, digits: u64, count: u32) {
        self.bytes[self.len..][..8].copy_from_slice(&(digits | ZEROS).to_le_bytes());
        self.len += count as usize;
    }

    #[inline(always)]
    pub fn whole(&mut self, number: u64) {
        if number >= 100_000_000 {
            self.len += write_huge(&mut self.bytes[self.len..], number);
            return;
        }
        let first = four_digits(number as u32 / 10_000);
        let last = four_digits(number as u32 % 10_000);
        let digits = u64::from(first) | u64::from(last) << 32;
        // The last digit stays, even if it is a zero.
        let leading_zeros = (digits | 1 << 56).trailing_zeros() / 8;
        self.digits(digits >> (8 * leading_zeros), 8 - leading_zeros);
    }

    /// Writes `number`, rounded to `PLACES` decimals, of which there may be up to four. Zeros at the end are
    /// dropped, but for the first `KEPT` decimals. If no decimal is left, there is no point either.
    #[inline(always)]
    pub fn decimal<const PLACES: u32, const KEPT: u32>(&mut self, number: f64) {
        let unit = 10u64.pow(PLACES);
        // This rounds by hand, as `round` is a slow library call on processors without SSE 4.1.
        let scaled = ((number.abs() * unit as f64 + 0.5) as i64).cast_unsigned();
        if number < 0.0 && scaled > 0 {
            self.byte(b'-');
        }
        self.whole(scaled / unit);
        let decimals = four_digits((scaled % unit * (10_000 / unit)) as u32);
        let count = (4 - decimals.leading_zeros() / 8).max(KEPT);
        self.byte(b'.');
        self.digits(decimals.into(), count);
        self.len -= usize::from(count == 0);
    }
}

/// Returns how many bytes it took.
#[cold]
fn write_huge(bytes: &mut [u8], number: u64) -> usize {
    let text = number.to_string();
    bytes[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

#[cfg(test)]
mod tests {
    use mazehost_plugin_api::Rng;

    use super::*;

    fn text_of(write: impl Fn(&mut Snippet)) -> String {
        let mut text = Vec::new();
        append(&mut text, write);
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn numbers_are_written_as_the_libraries_write_them() {
        let mut rng = Rng::new(1);
        let edges = (0..12).flat_map(|power| [10u64.pow(power) - 1, 10u64.pow(power)]);
        for number in edges.chain((0..5000).map(|_| rng.bits() >> (24 + rng.below(40)))) {
            assert_eq!(text_of(|text| text.whole(number)), number.to_string());
            let length = number as f64 / 7000.0;
            let rounded = (length * 1000.0).round() / 1000.0;
            assert_eq!(text_of(|text| text.decimal::<3, 1>(length)), serde_json::json!(rounded).to_string());
        }
    }

    #[test]
    fn a_short_number_has_no_needless_zero_point_or_sign() {
        let short = |number| text_of(|text| text.decimal::<2, 0>(number));
        assert_eq!(
            [12.0, 0.5, -3.256, -0.004, 99.999, 0.07].map(short),
            ["12", "0.5", "-3.26", "0", "100", "0.07"]
        );
    }
}
