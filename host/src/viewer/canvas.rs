//! Tiles as characters. The work is in step with the window, whatever the size of the maze.

use mazehost_core::draw::{Rgb, Theme, Tile};
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

use super::camera::{Camera, Zoom};
use crate::colours::{Colours, to_256};

/// The bit of each dot of a braille character, row by row.
const DOTS: [u8; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];
/// Where one character holds several tiles, the first of these among them decides its colour.
const BY_IMPORTANCE: [Tile; 8] = [
    Tile::Fault,
    Tile::Head,
    Tile::Entry,
    Tile::Exit,
    Tile::StairsUp,
    Tile::StairsDown,
    Tile::Path,
    Tile::Solid,
];

#[derive(Clone, Copy)]
pub(super) struct Palette {
    pub theme: Theme,
    pub colours: Colours,
    /// Whether a wall matters more than the path or the mask, where a character with no colour has both.
    pub keeps_walls: bool,
}

impl Palette {
    pub fn style(self, ink: Rgb, paper: Rgb) -> Style {
        let colour = |rgb: Rgb| match self.colours {
            Colours::None => Color::Reset,
            Colours::Indexed => Color::Indexed(to_256(rgb)),
            Colours::True => Color::Rgb(rgb.0[0], rgb.0[1], rgb.0[2]),
        };
        Style::new().fg(colour(ink)).bg(colour(paper))
    }

    fn is_plain(self) -> bool {
        self.colours == Colours::None
    }

    /// One of the two characters of a tile.
    fn block(self, tile: Tile, half: usize) -> (char, Style) {
        let colour = tile.colour(&self.theme);
        let paper = self.theme.background;
        match tile {
            Tile::Entry | Tile::Exit | Tile::Fault | Tile::StairsUp | Tile::StairsDown => {
                ([plain_glyph(tile), ' '][half], self.style(paper, colour).bold())
            }
            Tile::Head if !self.is_plain() => ('•', self.style(paper, colour)),
            _ if self.is_plain() || tile == Tile::Wall => (plain_glyph(tile), self.style(colour, colour)),
            _ => (' ', self.style(colour, colour)),
        }
    }

    fn half_blocks(self, tiles: [Tile; 2]) -> (char, Style) {
        let [top, bottom] = tiles.map(|tile| tile.colour(&self.theme));
        if let Some(stairs) = tiles.into_iter().find(|tile| matches!(tile, Tile::StairsUp | Tile::StairsDown))
        {
            return (plain_glyph(stairs), self.style(self.theme.head, self.theme.background));
        }
        if !self.is_plain() {
            return ('▀', self.style(top, bottom));
        }
        let walls = [' ', '▀', '▄', '█'][usize::from(is_dark(tiles[0])) + 2 * usize::from(is_dark(tiles[1]))];
        (most_important(&tiles).map_or(walls, plain_glyph), Style::new())
    }

    fn braille(self, tiles: [Tile; 8]) -> (char, Style) {
        let lit = tiles.iter().zip(DOTS).filter(|&(&tile, _)| is_dark(tile)).map(|(_, dot)| u32::from(dot));
        let dots = char::from_u32(0x2800 + lit.sum::<u32>()).unwrap_or(' ');
        let wall = self.theme.wall;
        let paper = self.theme.background;
        match most_important(&tiles) {
            Some(tile) if BY_IMPORTANCE[..6].contains(&tile) => {
                (plain_glyph(tile), self.style(paper, tile.colour(&self.theme)).bold())
            }
            Some(tile) if self.is_plain() && !(self.keeps_walls && tiles.contains(&Tile::Wall)) => {
                (plain_glyph(tile), Style::new())
            }
            Some(tile) => (dots, self.style(wall, paper.mix(tile.colour(&self.theme), 0.7))),
            None if tiles.contains(&Tile::Searched) => (dots, self.style(wall, self.theme.search)),
            None => (dots, self.style(wall, paper)),
        }
    }
}

fn is_dark(tile: Tile) -> bool {
    matches!(tile, Tile::Wall | Tile::Solid | Tile::Uncarved)
}

fn most_important(tiles: &[Tile]) -> Option<Tile> {
    BY_IMPORTANCE.into_iter().find(|tile| tiles.contains(tile))
}

/// A tile with no colour to tell it by.
fn plain_glyph(tile: Tile) -> char {
    match tile {
        Tile::Wall => '█',
        Tile::Solid => '▒',
        Tile::Uncarved => '░',
        Tile::Path => '•',
        Tile::Searched | Tile::Trail => '·',
        Tile::Entry => 'S',
        Tile::Exit => 'E',
        Tile::Head => '@',
        Tile::Fault => 'X',
        Tile::StairsUp => '▲',
        Tile::StairsDown => '▼',
        _ => ' ',
    }
}

/// Draws what the camera sees in the middle of its window.
pub(super) fn draw(
    buffer: &mut Buffer,
    camera: &Camera,
    palette: Palette,
    tile_at: impl Fn(usize, usize) -> Tile,
) {
    let (corner, (across, down)) = camera.view();
    let zoom = camera.zoom();
    let tile = |x: usize, y: usize| {
        if x < across && y < down { tile_at(corner.0 + x, corner.1 + y) } else { Tile::Floor }
    };
    let enlargement = camera.enlargement();
    let (columns, lines) = enlargement
        .map_or(zoom.characters_for((across, down)), |size| (across * size, (down * size).div_ceil(2)));
    let left = (camera.window.0 - columns) / 2;
    let top = (camera.window.1 - lines) / 2;
    for (x, y) in (0..lines).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        let (glyph, style) = match (zoom, enlargement) {
            (_, Some(size)) => match [0, 1].map(|half| tile(x / size, (2 * y + half) / size)) {
                [top, bottom] if top == bottom => {
                    // A letter stands once, in the middle of its tile.
                    let is_middle = x % size == (size - 1) / 2 && 2 * y % size / 2 == (size - 2) / 4;
                    palette.block(top, usize::from(!is_middle))
                }
                halves => palette.half_blocks(halves),
            },
            (Zoom::Blocks, _) => palette.block(tile(x / 2, y), x % 2),
            (Zoom::HalfBlocks, _) => palette.half_blocks([tile(x, 2 * y), tile(x, 2 * y + 1)]),
            (Zoom::Braille, _) => {
                palette.braille(std::array::from_fn(|dot| tile(2 * x + dot % 2, 4 * y + dot / 2)))
            }
        };
        if let Some(cell) = buffer.cell_mut(((left + x) as u16, (top + y) as u16)) {
            cell.set_char(glyph).set_style(style);
        }
    }
}
