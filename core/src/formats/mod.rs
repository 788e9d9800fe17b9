//! Each file format, declared once. Every list of formats in help or in a remedy is made from these tables.
//!
//! The code that reads or writes one is in `read` and `write`, and the compiler asks for it there.

mod input;
mod output;
mod picture;
mod table;

pub use self::input::InputFormat;
#[cfg(feature = "formats")]
pub(crate) use self::output::{Holds, OutputFacts, keeps};
pub(crate) use self::output::{OutputFormat, ReadBack};
pub(crate) use self::picture::{PictureKind, unread_picture};
#[cfg(feature = "formats")]
pub(crate) use self::picture::{head_of, svg_root};
