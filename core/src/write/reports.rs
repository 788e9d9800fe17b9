//! What a user is told of how a model, a cut, a 3D level or a puzzle has turned out.

use super::footprint::{Footprint, Radix};
use super::glb;
use crate::draw::Style;
use crate::formats::OutputFormat;
use crate::key;
use crate::maze::AnyMaze;
use crate::problem::{Notice, NoticeKind};

/// How large `maze` is in `format`, and how wide its narrowest corridor, if that is a thing to build.
pub(super) fn dimensions(format: OutputFormat, maze: &AnyMaze, style: &Style) -> Option<Notice> {
    let of_model = |thing, has_height| {
        let footprint = Footprint::of_model(maze, style, Radix::Decimal);
        let measures = footprint.measures;
        let (width, depth) = footprint.base_size();
        let size = [width, depth, measures.base + measures.height];
        in_words(thing, if has_height { &size } else { &size[..2] }, measures.corridor(), "mm")
    };
    let message = match format {
        OutputFormat::Stl => of_model("model", true),
        OutputFormat::Dxf => of_model("cut", false),
        OutputFormat::Svg if style.making.cut => of_model("cut", false),
        OutputFormat::Glb => {
            let (size, corridor) = glb::dimensions(maze);
            in_words("level", &size, corridor, "m")
        }
        _ => return None,
    };
    Some(Notice::new(NoticeKind::Output, message))
}

fn in_words(thing: &str, size: &[f64], corridor: f64, unit: &str) -> String {
    let short = |length: f64| ((length * 100.0).round() / 100.0).to_string();
    let size: Vec<_> = size.iter().copied().map(short).collect();
    let size = size.join(" x ");
    format!("the {thing} is {size} {unit}, and its narrowest corridor is {} {unit}", short(corridor))
}

/// A notice if doors were asked for, and `format` has none because it is for a ball.
pub(super) fn closed_doors(format: OutputFormat, style: &Style) -> Option<Notice> {
    closed_rim(format, style, "has no doors").filter(|_| style.doors == Some(true))
}

/// The same for the gaps that `maze` has in its border.
pub(super) fn closed_gaps(format: OutputFormat, maze: &AnyMaze, style: &Style) -> Option<Notice> {
    closed_rim(format, style, "closes the gaps in the border").filter(|_| !maze.gaps.is_empty())
}

/// A notice if `maze` is a window, and `format` makes a puzzle of it.
pub(super) fn own_ends_of_window(format: OutputFormat, maze: &AnyMaze, style: &Style) -> Option<Notice> {
    let facts = format.facts();
    let is_puzzle = facts.is_animated || (format == OutputFormat::Pdf && style.print.sheet().is_some());
    (is_puzzle && maze.excerpt().is_some()).then(|| {
        let message =
            format!("{} shows the window as a puzzle, with an entry and an exit of its own", facts.name);
        Notice::new(NoticeKind::Output, message)
    })
}

fn closed_rim(format: OutputFormat, style: &Style, outcome: &str) -> Option<Notice> {
    let facts = format.facts();
    let as_cut = if style.making.cut { facts.uses_as_cut } else { &[] };
    let takes_ball = facts.uses.contains(&key::BALL_MM) || as_cut.contains(&key::BALL_MM);
    (takes_ball && style.making.ball_mm.is_some()).then(|| {
        let message = format!("a model or a cut for a ball {outcome}, so that the ball can't roll out");
        Notice::new(NoticeKind::Output, message)
    })
}
