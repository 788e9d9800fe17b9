//! Two ways to divide a data set: into shards by index, and into splits by content. Neither may ever
//! change, or mazes would move from one part to another between releases.

use std::collections::BTreeMap;
use std::ops::Range;
use std::str::FromStr;

use crate::maze::AnyMaze;
use crate::problem::{Problem, Result, fraction};
use crate::text::quoted;

/// One of several equal slices of a data set. Get one from text: `"1/4".parse::<Shard>()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Shard {
    /// Which slice it is, counted from 1.
    number: u64,
    /// How many slices there are.
    of: u64,
}

impl FromStr for Shard {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        if let Some((number, of)) = text.split_once('/')
            && let Ok(number) = number.trim().parse()
            && let Ok(of) = of.trim().parse()
            && (1..=of).contains(&number)
        {
            return Ok(Self { number, of });
        }
        Err(Problem::bad_value("write I/N with I from 1 to N, such as 1/4"))
    }
}

impl Shard {
    pub(super) fn slice_of(self, count: u64) -> Range<u64> {
        let end_of = |number| (u128::from(count) * u128::from(number) / u128::from(self.of)) as u64;
        end_of(self.number - 1)..end_of(self.number)
    }
}

/// Named shares of a data set. Get one from text: `"train=0.9,test=0.1".parse::<Split>()`.
#[derive(Clone, Debug, PartialEq)]
pub struct Split(
    /// Each name, and where its share ends on the way from 0 to 1. They are sorted, so that the order
    /// in which they are typed moves no maze.
    Vec<(String, f64)>,
);

impl FromStr for Split {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let mut parts = BTreeMap::new();
        for part in text.split(',') {
            let Some((name, share)) = name_and_share(part) else {
                let problem = Problem::bad_value(format!("{} is not NAME=SHARE", quoted(part)));
                return Err(problem.remedy("write it as in train=0.9,test=0.1"));
            };
            if parts.insert(name.to_owned(), fraction(share)?).is_some() {
                return Err(
                    Problem::conflict(format!("{} is given twice", quoted(name))).remedy("keep only one")
                );
            }
        }
        let mut total = 0.0;
        for share in parts.values_mut() {
            total += *share;
            *share = total;
        }
        if (total - 1.0).abs() > 1e-6 {
            return Err(Problem::bad_value(format!("the shares add up to {}", total as f32))
                .remedy("make them add up to 1"));
        }
        Ok(Self(parts.into_iter().collect()))
    }
}

/// The two halves of `NAME=SHARE`, if the name is one that a file can have.
fn name_and_share(part: &str) -> Option<(&str, &str)> {
    let (name, share) = part.split_once('=')?;
    let name = name.trim();
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
    is_name.then_some((name, share.trim()))
}

impl Split {
    /// The names, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// The place among the [`names`](Self::names) of the split that `maze` belongs to.
    #[doc(hidden)]
    pub fn of(&self, maze: &AnyMaze) -> usize {
        // The top 53 bits of the hash, which are as many as a float holds, give a place from 0 to 1.
        let place = (maze.cells.fingerprint() >> 75) as f64 / (1u64 << 53) as f64;
        self.0.iter().position(|&(_, end)| place < end).unwrap_or(self.0.len() - 1)
    }
}
