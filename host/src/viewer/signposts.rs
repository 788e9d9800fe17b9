//! Writes the [signs](super::signs) of items over the characters of a maze that has been drawn.

use mazehost_core::draw::{Figure, Rgb, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::camera::Camera;
use super::canvas::{MARKERS, TerminalPalette, is_dark, plain_glyph};
use super::signs::{Sign, Signs, width};
use crate::colours::ColourSupport;

/// Writes those of `signs` that the camera sees and that are `is_shown`. The maze takes the `area`.
pub(super) fn draw(
    buffer: &mut Buffer,
    (camera, area): (&Camera, Rect),
    palette: TerminalPalette,
    signs: &Signs,
    tile_at: impl Fn(usize, usize) -> Tile,
    is_shown: impl Fn(&Sign) -> bool,
) {
    let view = camera.view();
    let quarters = camera.quarters_to_a_tile();
    let room = (signs.half_tiles * quarters.x / 8).max(1);
    let area = area.intersection(buffer.area);
    for sign in signs.within(view).filter(|sign| is_shown(sign)) {
        let tile = tile_at(sign.tile.x, sign.tile.y);
        // The walker is in front, and any other mark keeps its letter.
        let mark = MARKERS.contains(&tile).then(|| plain_glyph(tile));
        if tile == Tile::Head || (mark.is_some() && room == 1) {
            continue;
        }
        let text = String::from_iter(mark) + &sign.text(room - usize::from(mark.is_some()));
        // The middle of the tile is in eighths of a character, so that it is a whole number at any zoom.
        let middle_x = (2 * (sign.tile.x - view.corner.x) + 1) * quarters.x;
        let middle_y = (2 * (sign.tile.y - view.corner.y) + 1) * quarters.y;
        let first = (middle_x + 3).saturating_sub(4 * width(&text)) / 8;
        let line = (middle_y - 1) / 8;
        if line >= area.height.into() || first >= area.width.into() {
            continue;
        }
        // The ground of a column, where a wall that shares its characters with the cell comes first.
        let ground_of = |column: usize| {
            let x = view.corner.x + ((4 * column + 2) / quarters.x).min(view.size.x - 1);
            let rows = [1, 3].map(|quarter| ((4 * line + quarter) / quarters.y).min(view.size.y - 1));
            let grounds = rows.map(|row| tile_at(x, view.corner.y + row));
            let is_among_dots = quarters.x < 4;
            grounds.into_iter().find(|&ground| is_dark(ground) && !is_among_dots).unwrap_or(tile)
        };
        let (x, y) = (area.x + first as u16, area.y + line as u16);
        let (end, _) = buffer.set_stringn(x, y, &text, usize::from(area.right() - x), Style::reset());
        for (column, x) in (first..).zip(x..end) {
            buffer[(x, y)].set_style(style_of(sign, ground_of(column), palette));
        }
    }
}

/// A sign keeps the colour of its `ground`, so that a wall still shows behind it. Only a lock on
/// open ground is a block of its own colour.
fn style_of(sign: &Sign, ground: Tile, palette: TerminalPalette) -> Style {
    let theme = &palette.theme;
    let colour = sign.emblem.colour(theme);
    // The path is too bright a ground for any colour but that of a label.
    let is_clashing = ground == Tile::Path && sign.emblem.figure != Figure::Label;
    let paper = if is_clashing { theme.background } else { ground.colour(theme) };
    let is_lock = sign.emblem.figure == Figure::Lock;
    let style = if palette.colours == ColourSupport::None {
        if is_dark(ground) { Style::new().reversed() } else { Style::new() }
    } else if is_lock && !is_dark(ground) {
        palette.style(theme.background, colour)
    } else {
        palette.style(legible(colour, paper), paper)
    };
    style.bold()
}

/// `colour`, made paler or darker if it would not show on `paper`.
fn legible(colour: Rgb, paper: Rgb) -> Rgb {
    match (colour.is_dark(), paper.is_dark()) {
        (true, true) => colour.mix(Rgb([u8::MAX; 3]), 0.7),
        (false, false) => colour.mix(Rgb([0; 3]), 0.55),
        _ => colour,
    }
}
