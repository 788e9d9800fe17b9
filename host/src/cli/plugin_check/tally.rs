//! The lines that say what a check carved, and what it skipped.

use mazehost_core::GridKind;
use mazehost_core::backend::{Conformance, Joining};
use mazehost_core::text::counted;

/// Only so many reasons get a line, as a plugin may word its reason anew for each size that it declines.
const MOST_REASONS: usize = 4;

/// A line for each reason for which the plugin declined, with its number of cases.
pub(super) fn skipped(declined: &[(String, usize)]) -> Vec<String> {
    let line = |count: usize, reason: &str| format!("skipped:   {}, as {reason}", counted(count, "case"));
    let (shown, rest) = declined.split_at(declined.len().min(MOST_REASONS));
    let mut lines: Vec<_> = shown.iter().map(|(reason, count)| line(*count, reason)).collect();
    let other_cases = case_count(rest);
    if other_cases > 0 {
        lines.push(line(other_cases, "it declines for other reasons"));
    }
    lines
}

fn case_count(declined: &[(String, usize)]) -> usize {
    declined.iter().map(|(_, count)| count).sum()
}

/// A line for the grids that passed, and one for each reason for which others were declined.
pub(super) fn other_grids(verdicts: &[(GridKind, Conformance)]) -> Vec<String> {
    let mut passed = Vec::new();
    let mut refused = Vec::<(&str, Vec<_>)>::new();
    for (grid, verdict) in verdicts {
        match verdict {
            Conformance::Passed { carved, declined, .. } => {
                passed.push(match case_count(declined) {
                    0 => format!("{grid} {carved}"),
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
    let mut lines = Vec::new();
    if !passed.is_empty() {
        lines.push(format!("grids:     more cases pass on {}", passed.join(", ")));
    }
    for (reason, grids) in refused {
        lines.push(format!("skipped:   {}, as {reason}", grids.join(", ")));
    }
    lines
}

/// The line for a plugin that may leave a forest, which says how much of the work it leaves to the host.
pub(super) fn joined([unmasked, masked]: [Joining; 2]) -> String {
    format!(
        "joined:    the host opened {} of {} passages with no mask, and {} of {} with one",
        unmasked.opened, unmasked.passages, masked.opened, masked.passages
    )
}
