//! The lines that say what a check carved, and what it skipped.

use mazehost_core::GridKind;
use mazehost_core::backend::{Conformance, Joining};
use mazehost_core::text::counted;

/// A plugin may word its reason anew for each size that it declines.
const MOST_REASONS: usize = 4;

pub(super) fn skipped(declined: &[(String, usize)]) -> Vec<String> {
    let line = |count: usize, reason: &str| format!("skipped:   {}, as {reason}", counted(count, "case"));
    let (shown, rest) = declined.split_at(declined.len().min(MOST_REASONS));
    let rest: usize = rest.iter().map(|(_, count)| count).sum();
    let rest = (rest > 0).then(|| line(rest, "it declines for other reasons"));
    shown.iter().map(|(reason, count)| line(*count, reason)).chain(rest).collect()
}

/// A line for the grids that passed, and one for each reason for which others were declined.
pub(super) fn other_grids(verdicts: &[(GridKind, Conformance)]) -> Vec<String> {
    let mut passed = Vec::new();
    let mut refused = Vec::<(&str, Vec<_>)>::new();
    for (grid, verdict) in verdicts {
        match verdict {
            Conformance::Passed { carved, declined, .. } => {
                passed.push(match declined.iter().map(|(_, count)| count).sum() {
                    0usize => format!("{grid} {carved}"),
                    count => format!("{grid} {carved} ({count} skipped)"),
                });
            }
            Conformance::Declined(reasons) => {
                let reason = reasons.first().map_or("it has no cases", |(reason, _)| reason);
                match refused.iter_mut().find(|(known, _)| *known == reason) {
                    Some((_, grids)) => grids.push(grid.name()),
                    None => refused.push((reason, vec![grid.name()])),
                }
            }
            Conformance::Failed { .. } => {}
        }
    }
    let passed = (!passed.is_empty()).then(|| format!("grids:     more cases pass on {}", passed.join(", ")));
    let refused =
        refused.iter().map(|(reason, grids)| format!("skipped:   {}, as {reason}", grids.join(", ")));
    passed.into_iter().chain(refused).collect()
}

pub(super) fn joined([unmasked, masked]: [Joining; 2]) -> String {
    format!(
        "joined:    the host opened {} of {} passages with no mask, and {} of {} with one",
        unmasked.opened, unmasked.passages, masked.opened, masked.passages
    )
}
