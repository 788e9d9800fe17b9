//! Text as people type it, save it and read it.

mod input;
mod safe;
#[cfg(feature = "formats")]
pub(crate) mod shaping;
mod shell;
mod typed;
mod wording;

pub use self::input::decode;
pub(crate) use self::input::fill_to;
#[cfg(feature = "formats")]
pub(crate) use self::input::read_at_most;
pub use self::safe::{printable, quoted, shortened, write_json_line};
pub use self::shell::{shell_flag, shell_word};
pub use self::typed::{boolean, closest};
pub(crate) use self::typed::{fold_name, number_pair};
#[cfg(feature = "config")]
pub(crate) use self::wording::choices;
pub use self::wording::counted;
pub(crate) use self::wording::{distinct, listed};
