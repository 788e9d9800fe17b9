//! Grades a submission against the config that it was made from.

use std::fmt::Write;

use super::{Expect, Report, forty_two};
use crate::generate::Loops;
use crate::geometry::{Size, letters};
use crate::hex::digit;
use crate::read::ParsedMaze;
use crate::{Mask, MazeBuilder, Place, Point};

/// What a config asks for.
pub(crate) struct Assignment {
    size: Size,
    /// `None` where the config leaves the cell to chance.
    entry: Option<(i64, i64)>,
    exit: Option<(i64, i64)>,
    wants_42: bool,
    /// Whether the config has a mask that is not the usual 42, in its usual place.
    pub(super) has_own_mask: bool,
    /// `None` where the config doesn't say whether the maze is perfect.
    pub(super) expect: Option<Expect>,
}

impl Assignment {
    pub fn new(settings: &MazeBuilder) -> Self {
        let size = Size { width: settings.width, height: settings.height };
        let is_moved = settings.mask_invert || settings.mask_at.is_some();
        let has_own_mask = settings.mask != Mask::None && (settings.mask != Mask::FortyTwo || is_moved);
        let cell = |place, corner| match place {
            Place::At(x, y) => Some((x, y)),
            // Another mask may cover the corner.
            Place::Corner if !has_own_mask => Some(corner),
            _ => None,
        };
        let expect = match Loops::new(settings) {
            Ok(Loops::None) if settings.perfect.is_none() && settings.loops.or(settings.braid).is_none() => {
                None
            }
            Ok(Loops::None) => Some(Expect::Perfect),
            Ok(Loops::Playable) => Some(Expect::Playable),
            // Only a config that asks for loops can be in conflict.
            Ok(Loops::Fractions { .. }) | Err(_) => Some(Expect::Loops),
        };
        Self {
            size,
            // A default gives way where the other endpoint is named in its corner.
            entry: cell(settings.entry, (0, 0))
                .filter(|&(x, y)| settings.entry != Place::Corner || settings.exit != Place::At(x, y)),
            exit: cell(settings.exit, (size.width as i64 - 1, size.height as i64 - 1))
                .filter(|&(x, y)| settings.exit != Place::Corner || settings.entry != Place::At(x, y)),
            wants_42: settings.mask == Mask::FortyTwo
                && !settings.mask_invert
                && crate::mask::has_room_for_42(size),
            has_own_mask,
            expect,
        }
    }

    pub(super) fn grade(&self, parsed: &ParsedMaze, bytes: &[u8], report: &mut Report) {
        let (size, asked) = (parsed.size, self.size);
        report.checks(&["config-size", "config-endpoint", "path-missing", "layout"]);
        if size != asked {
            report.fault("config-size", None, || {
                format!(
                    "it is {}x{}, and the config asks for {}x{}",
                    size.width, size.height, asked.width, asked.height
                )
            });
        }
        for (role, asked, found) in
            [("entry", self.entry, parsed.entry), ("exit", self.exit, parsed.exits.first().copied())]
        {
            match (asked, found) {
                (_, None) => report.fault("config-endpoint", None, || format!("it has no {role}")),
                (Some((x, y)), Some(found)) if Place::from(found) != Place::At(x, y) => {
                    let swapped = if Place::from(Point { x: found.y, y: found.x }) == Place::At(x, y) {
                        "; x and y are swapped"
                    } else {
                        ""
                    };
                    report.fault("config-endpoint", found, || {
                        format!("the {role} is {found}, and the config asks for {x},{y}{swapped}")
                    });
                }
                _ => {}
            }
        }
        if self.wants_42 {
            report.checks(&["config-mask"]);
            if !forty_two::is_drawn(parsed) {
                report.fault("config-mask", None, || {
                    "its solid cells don't draw a 42, though one fits: that takes two digits side by side, each 5 rows high".into()
                });
            }
        }
        if parsed.path.is_none() {
            report.warnings.retain(|warning| !warning.contains("no path"));
            report.fault("path-missing", None, || "it has no path".into());
        }
        if let Some(message) = layout_fault(parsed, bytes) {
            report.fault("layout", None, || message);
        }
    }
}

/// How the file differs from the exact hex file of the same maze.
fn layout_fault(parsed: &ParsedMaze, bytes: &[u8]) -> Option<String> {
    if parsed.format != "hex" {
        return Some("it is not a hex file".into());
    }
    let height = parsed.size.height;
    let mut exact: String = (0..height)
        .flat_map(|y| {
            parsed.cells[parsed.size.row(y)].iter().map(|&cell| char::from(digit(cell))).chain(['\n'])
        })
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
        let cause = match at.checked_sub(height) {
            _ if line == wanted || at < height && line.eq_ignore_ascii_case(wanted) => continue,
            _ if line.ends_with(b"\r\n") => "must end in \\n alone, and not in \\r\\n",
            _ if !line.ends_with(b"\n") => "must end in a newline",
            None => "must hold only the digits of one row, in plain ASCII",
            Some(0) => "must be empty, to part the rows from the entry",
            Some(1 | 2) => "must be exactly `x,y`, with no spaces or brackets",
            Some(_) => "must hold the whole path, as capital letters with no spaces",
        };
        return Some(format!("line {} {cause}", at + 1));
    }
    found.next().map(|_| "nothing may follow the path".into())
}
