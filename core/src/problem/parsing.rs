//! Reads a name or a value that a user typed, or says what is wrong with it.

use super::Problem;
use crate::text::{fold_name, quoted};

/// The item of `table` that `typed` names, in any letter case. `what` is what an item is called in the
/// problem, such as "solver".
pub(crate) fn look_up<'a, T>(
    what: &str,
    typed: &str,
    table: &'a [T],
    name: impl Fn(&T) -> &str,
) -> Result<&'a T, Problem> {
    let found = table.iter().find(|item| fold_name(name(item)) == fold_name(typed));
    found.ok_or_else(|| Problem::unknown(what, typed, &table.iter().map(name).collect::<Vec<_>>()))
}

/// Reads a number from 0 to 1.
pub(crate) fn fraction(text: &str) -> Result<f64, Problem> {
    let number = text.parse().ok().filter(|number| (0.0..=1.0).contains(number));
    number.ok_or_else(|| Problem::not_a_fraction(quoted(text)))
}
