//! Tells the shape in a picture from its ground, where that is more than telling dark from light.
//!
//! All of it is in whole numbers, so that a picture gives the same maze on every system.

mod area;
mod colours;
mod ground;
mod lines;
mod sketch;

use self::area::Area;
use self::colours::{Colours, on_dark};
use self::ground::Ground;
use self::lines::{Filled, filled, is_wiry, pen_strokes};
pub(super) use self::sketch::Sketch;
use super::stencil::Stencil;
use crate::problem::{Notice, NoticeKind};

/// A smaller picture is drawn dot by dot, and its dark dots are meant as they are.
const LEAST_SIDE: usize = 64;

/// The shape that `sketch` shows, or `None` if that is just its dark parts.
pub(super) fn shape(sketch: &Sketch, notices: &mut Vec<Notice>) -> Option<Stencil> {
    let ground = Ground::of(sketch);
    let shape = match ground {
        Ground::Dark(_) if sketch.longer_side() < LEAST_SIDE => None,
        Ground::Dark(_) => on_dark_ground(sketch, ground, notices),
        _ => on_light_ground(sketch, ground, notices),
    };
    shape.map(Stencil::from)
}

/// Whether a light part would be missed if only the dark parts of `sketch` were taken.
pub(super) fn has_light_parts(sketch: &Sketch) -> bool {
    let ground = Ground::of(sketch);
    let dark = sketch.dark();
    // A picture with nothing dark has a message of its own.
    if matches!(ground, Ground::Dark(_)) || dark.count() == 0 {
        return false;
    }
    let colours = Colours::of(sketch, ground, &dark);
    colours.shape.is_some() || colours.leaves_out
}

fn on_dark_ground(sketch: &Sketch, ground: Ground, notices: &mut Vec<Notice>) -> Option<Area> {
    let shape = on_dark(sketch, ground)?;
    // It may be a page that lies on a dark table.
    if shape.fills_its_box(70)
        && let Some(drawing) = filled(&pen_strokes(sketch))
    {
        return Some(announced(drawing, notices));
    }
    let notice =
        guess("the outline's picture is dark all round, so its shape is taken to be what lies on that");
    notices.push(notice.remedy("to use the dark part, give the picture a white margin"));
    Some(filled(&shape).map_or(shape, |drawing| announced(drawing, notices)))
}

fn on_light_ground(sketch: &Sketch, ground: Ground, notices: &mut Vec<Notice>) -> Option<Area> {
    let dark = sketch.dark();
    let Colours { shape, leaves_out } = Colours::of(sketch, ground, &dark);
    let drawing =
        filled(&(&ground.cleared_from(&dark) | &pen_strokes(sketch))).or_else(|| filled(shape.as_ref()?));
    if let Some(drawing) = drawing {
        let drawing = announced(drawing, notices);
        // A coloured part needs no line round it.
        return Some(match shape {
            Some(coloured) if ground.is_blank() => &drawing | &coloured.thick_parts(sketch.percent(1)),
            _ => drawing,
        });
    }
    if leaves_out {
        let notice = guess("some light parts of the outline's picture are taken for ground or for holes");
        notices.push(notice.remedy("to have them in the maze, paint them dark"));
    }
    if is_wiry(shape.as_ref().unwrap_or(&dark)) {
        notices.push(open_lines());
    }
    shape
}

/// The shape of `drawing`, of which the user is told.
fn announced(drawing: Filled, notices: &mut Vec<Notice>) -> Area {
    let rest = if drawing.leaves_out { ", without the frame or the small marks round it" } else { "" };
    let notice = guess(&format!("the outline's picture is taken for a line drawing, and is filled{rest}"));
    notices.push(notice.remedy("for a maze inside the lines themselves, draw them thicker"));
    notices.extend(drawing.is_open.then(open_lines));
    drawing.shape
}

fn open_lines() -> Notice {
    guess("the outline's picture has thin lines that enclose nothing, so they are not filled")
        .remedy("close the gaps in the drawing, or paint its inside dark")
}

fn guess(message: &str) -> Notice {
    Notice::new(NoticeKind::Assumed, message)
}
