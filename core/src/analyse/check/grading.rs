//! Grades a submission against the config that it was made from.

use std::fmt::Write;

use super::{Expect, Report, Rule, forty_two};
use crate::formats::InputFormat;
use crate::maze::{ParsedMaze, Point, Tiling, letters};
use crate::problem::NoticeKind;

/// What a config asks of a maze. [`MazeSpec::assignment`](crate::MazeSpec::assignment) makes one.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Assignment {
    pub(crate) tiling: Tiling,
    /// This and `exit` are `None` where the config leaves the cell to chance.
    pub(crate) entry: Option<(i64, i64)>,
    pub(crate) exit: Option<(i64, i64)>,
    pub(crate) wants_42: bool,
    /// Whether the algorithm may make loops and rooms.
    pub(crate) has_rooms: bool,
    /// Whether the config has a mask that is not the usual 42, in its usual place.
    pub(crate) has_own_mask: bool,
    /// `None` where the config doesn't say whether the maze is perfect.
    pub(crate) expect: Option<Expect>,
}

/// A maze file that is handed in.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Submission<'a> {
    /// What it should be.
    pub assignment: &'a Assignment,
    /// The file's own bytes, whose layout is graded too.
    pub file: &'a [u8],
}

impl Assignment {
    pub(super) fn grade(&self, parsed: &ParsedMaze, bytes: &[u8], report: &mut Report) {
        let tiling = parsed.tiling();
        let asked = self.tiling;
        report.note_checked(&[Rule::ConfigSize, Rule::ConfigEndpoint, Rule::PathMissing]);
        if tiling != asked {
            report.add_violation(Rule::ConfigSize, None, || {
                format!("it is {tiling}, and the config asks for {asked}")
            });
        }
        check_endpoint("entry", self.entry, parsed.entry, report);
        check_endpoint("exit", self.exit, parsed.exits.first().copied(), report);
        if self.wants_42 {
            report.note_checked(&[Rule::ConfigMask]);
            if !forty_two::is_drawn(parsed) {
                report.add_violation(Rule::ConfigMask, None, || {
                    "its solid cells don't draw a 42, though one fits: \
                     that takes two digits side by side, each 5 rows high"
                        .into()
                });
            }
        }
        if parsed.path.is_none() && parsed.path_cells.is_none() {
            // In a submission a missing path is a violation, which takes the place of the usual notice.
            report.notices.retain(|notice| notice.kind() != NoticeKind::NoPath);
            report.add_violation(Rule::PathMissing, None, || "it has no path".into());
        }
        if Rule::Layout.applies_to(asked) {
            report.note_checked(&[Rule::Layout]);
            if let Some(message) = layout_mistake(parsed, bytes) {
                report.add_violation(Rule::Layout, None, || message);
            }
        }
    }
}

fn check_endpoint(role: &str, asked: Option<(i64, i64)>, found: Option<Point>, report: &mut Report) {
    let Some(found) = found else {
        report.add_violation(Rule::ConfigEndpoint, None, || format!("it has no {role}"));
        return;
    };
    let Some((x, y)) = asked else { return };
    if (found.x as i64, found.y as i64) != (x, y) {
        let is_swapped = (found.y as i64, found.x as i64) == (x, y);
        let hint = if is_swapped { "; x and y are swapped" } else { "" };
        report.add_violation(Rule::ConfigEndpoint, found, || {
            format!("the {role} is {found}, and the config asks for {x},{y}{hint}")
        });
    }
}

/// How the file differs from the exact hex file of the same maze. A file that lacks an endpoint or a path
/// passes, as other rules report those.
fn layout_mistake(parsed: &ParsedMaze, bytes: &[u8]) -> Option<String> {
    if parsed.format != InputFormat::Hex {
        return Some("it is not a hex file".into());
    }
    let height = parsed.size().height;
    let mut exact: String = (0..height)
        .flat_map(|y| parsed.cells.row(y).iter().map(|sides| char::from(sides.hex_digit())).chain(['\n']))
        .collect();
    let _ = write!(
        exact,
        "\n{}\n{}\n{}\n",
        parsed.entry?,
        parsed.exits.first()?,
        letters(parsed.path.as_deref()?)
    );

    let mut found = bytes.split_inclusive(|&byte| byte == b'\n');
    for (at, wanted) in exact.split_inclusive('\n').map(str::as_bytes).enumerate() {
        let line = found.next().unwrap_or_default();
        let is_row = at < height;
        if line == wanted || is_row && line.eq_ignore_ascii_case(wanted) {
            continue;
        }
        let cause = if line.ends_with(b"\r\n") {
            "must end in \\n alone, and not in \\r\\n"
        } else if !line.ends_with(b"\n") {
            "must end in a newline"
        } else if is_row {
            "must hold only the digits of one row, in plain ASCII"
        } else {
            match at - height {
                0 => "must be empty, to part the rows from the entry",
                1 | 2 => "must be exactly `x,y`, with no spaces or brackets",
                _ => "must hold the whole path, as capital letters with no spaces",
            }
        };
        return Some(format!("line {} {cause}", at + 1));
    }
    found.next().map(|_| "nothing may follow the path".into())
}
