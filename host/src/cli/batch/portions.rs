//! Two ways to divide a data set: into shards by index, and into splits by content. Both are frozen.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::Maze;
use crate::config::values;
use crate::text::quoted;

#[derive(Clone, Copy)]
pub(super) struct Shard {
    /// Counted from 1.
    number: u64,
    of: u64,
}

impl Shard {
    pub fn parse(text: &str) -> Result<Self, String> {
        let parts = text
            .split_once('/')
            .and_then(|(number, of)| Some((number.trim().parse().ok()?, of.trim().parse().ok()?)));
        let shard =
            parts.filter(|&(number, of)| (1..=of).contains(&number)).map(|(number, of)| Self { number, of });
        shard.ok_or_else(|| "write I/N with I from 1 to N, such as 1/4".into())
    }

    pub fn slice_of(self, count: u64) -> Range<u64> {
        let end_of = |number| (u128::from(count) * u128::from(number) / u128::from(self.of)) as u64;
        end_of(self.number - 1)..end_of(self.number)
    }
}

/// Each name, and where its share ends on the way from 0 to 1. They are sorted, so that the order
/// in which they are typed moves no maze.
#[derive(Clone)]
pub(super) struct Split(Vec<(String, f64)>);

impl Split {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (mut parts, mut total) = (BTreeMap::new(), 0.0);
        for part in text.split(',') {
            let is_name = |name: &str| {
                !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
            };
            let (name, share) = part
                .split_once('=')
                .map(|(name, share)| (name.trim(), share.trim()))
                .filter(|(name, _)| is_name(name))
                .ok_or_else(|| {
                    format!("{} is not NAME=SHARE; write it as in train=0.9,test=0.1", quoted(part))
                })?;
            if parts.insert(name.to_owned(), values::fraction(share)?).is_some() {
                return Err(format!("{} is given twice; keep only one", quoted(name)));
            }
        }
        for share in parts.values_mut() {
            total += *share;
            *share = total;
        }
        if (total - 1.0).abs() > 1e-6 {
            return Err(format!("the shares add up to {}; make them add up to 1", total as f32));
        }
        Ok(Self(parts.into_iter().collect()))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// The number and the name of the split that `maze` belongs to.
    pub fn of(&self, maze: &Maze) -> (usize, &str) {
        let place = (maze.fingerprint() >> 75) as f64 / (1u64 << 53) as f64;
        let number = self.0.iter().position(|&(_, end)| place < end).unwrap_or(self.0.len() - 1);
        (number, &self.0[number].0)
    }
}
