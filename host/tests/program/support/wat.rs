//! Builds `.wasm` plugins from the text format, which needs no toolchain.

use std::fmt::Write;

use super::repository;

/// The source of the manual's example, a depth-first walk on every grid.
pub fn burrow_source() -> String {
    std::fs::read_to_string(repository().join("examples/wat/burrow.wat")).unwrap()
}

pub fn assemble(source: &str) -> Vec<u8> {
    wat::parse_str(source).unwrap_or_else(|error| panic!("{error}"))
}

pub fn burrow() -> Vec<u8> {
    assemble(&burrow_source())
}

/// A variation of the example. Each field is more text for one place in it.
#[derive(Clone, Copy, Default)]
pub struct Burrow<'a> {
    pub imports: &'a str,
    /// Functions, tables and the like.
    pub fields: &'a str,
    /// Runs after it has described itself.
    pub describing: &'a str,
    /// Runs when it has read its job, and before it carves.
    pub carving: &'a str,
    /// What lies in its memory at [`DATA`].
    pub data: &'a [u8],
}

/// A place that the example doesn't use in a small maze.
pub const DATA: usize = 50_000;

impl Burrow<'_> {
    pub fn build(self) -> Vec<u8> {
        let mut data = String::new();
        self.data.iter().for_each(|byte| write!(data, "\\{byte:02x}").unwrap());
        let mut source = burrow_source();
        for (after, more) in [
            ("\n(module", self.imports),
            (
                "(memory (export \"memory\") 1)",
                &format!("(data (i32.const {DATA}) \"{data}\") {}", self.fields),
            ),
            ("(call $send (i32.const 3) (i32.const 0) (i32.const 512))", self.describing),
            ("(call $read_job (local.get $length))", self.carving),
        ] {
            assert!(source.contains(after), "{after}");
            source = source.replace(after, &format!("{after} {more}"));
        }
        assemble(&source)
    }
}

/// The instruction that sends the first `length` bytes of [`Burrow::data`].
pub fn send_data(kind: u32, length: usize) -> String {
    format!("(call $send (i32.const {kind}) (i32.const {DATA}) (i32.const {length}))")
}

/// The bytes of some numbers, and then of `rest`.
pub fn message(numbers: &[u32], rest: &[u8]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).chain(rest.iter().copied()).collect()
}
