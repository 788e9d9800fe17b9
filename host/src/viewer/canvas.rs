//! Draws tiles as characters. The time that takes depends on the size of the window, and not of the maze.

use mazehost_core::draw::{Rgb, Theme, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::camera::{Camera, Pair, Zoom};
use crate::colours::{ColourSupport, nearest_of_256};

/// The bit of each dot of a braille character, row by row.
const DOTS: [u8; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];
/// The braille character with no dots. Adding the bits of some dots gives the character that has them.
const BLANK_BRAILLE: u32 = 0x2800;
/// The tiles that are shown by a letter or a sign even among braille dots, the most important first.
pub(super) const MARKERS: [Tile; 6] =
    [Tile::Fault, Tile::Head, Tile::Entry, Tile::Exit, Tile::StairsUp, Tile::StairsDown];

/// Chooses the character and the colours for tiles.
#[derive(Clone, Copy)]
pub(super) struct TerminalPalette {
    pub theme: Theme,
    pub colours: ColourSupport,
    /// In braille with no colours, a character that holds both a wall and the path or the mask can show only
    /// one of them. This says to show the wall.
    pub keeps_walls: bool,
}

impl TerminalPalette {
    pub fn style(self, ink: Rgb, paper: Rgb) -> Style {
        let colour = |rgb @ Rgb([red, green, blue]): Rgb| match self.colours {
            ColourSupport::None => Color::Reset,
            ColourSupport::Indexed => Color::Indexed(nearest_of_256(rgb)),
            ColourSupport::True => Color::Rgb(red, green, blue),
        };
        Style::new().fg(colour(ink)).bg(colour(paper))
    }

    fn is_colourless(self) -> bool {
        self.colours == ColourSupport::None
    }

    /// A character that lies wholly inside one tile. A tile takes several characters, and any letter that it
    /// has stands only in the one that `has_letter`.
    fn block(self, tile: Tile, has_letter: bool) -> (char, Style) {
        let colour = tile.colour(&self.theme);
        let paper = self.theme.background;
        match tile {
            Tile::Entry | Tile::Exit | Tile::Fault | Tile::StairsUp | Tile::StairsDown => {
                let glyph = if has_letter { plain_glyph(tile) } else { ' ' };
                (glyph, self.style(paper, colour).bold())
            }
            Tile::Head if !self.is_colourless() => ('•', self.style(paper, colour)),
            _ if self.is_colourless() || tile == Tile::Wall => {
                (plain_glyph(tile), self.style(colour, colour))
            }
            _ => (' ', self.style(colour, colour)),
        }
    }

    /// A character that holds two tiles, one above the other.
    fn half_blocks(self, tiles: [Tile; 2]) -> (char, Style) {
        let [top, bottom] = tiles.map(|tile| tile.colour(&self.theme));
        if let Some(stairs) = tiles.into_iter().find(|tile| matches!(tile, Tile::StairsUp | Tile::StairsDown))
        {
            return (plain_glyph(stairs), self.style(self.theme.head, self.theme.background));
        }
        if !self.is_colourless() {
            return ('▀', self.style(top, bottom));
        }
        let walls = match tiles.map(is_dark) {
            [false, false] => ' ',
            [true, false] => '▀',
            [false, true] => '▄',
            [true, true] => '█',
        };
        (most_important(&tiles).map_or(walls, plain_glyph), Style::new())
    }

    /// A character that holds four rows of two tiles.
    fn braille(self, tiles: [Tile; 8]) -> (char, Style) {
        let lit = tiles.iter().zip(DOTS).filter(|&(&tile, _)| is_dark(tile)).map(|(_, dot)| u32::from(dot));
        let dots = char::from_u32(BLANK_BRAILLE + lit.sum::<u32>()).unwrap_or(' ');
        let wall = self.theme.wall;
        let paper = self.theme.background;
        match most_important(&tiles) {
            Some(tile) if MARKERS.contains(&tile) => {
                (plain_glyph(tile), self.style(paper, tile.colour(&self.theme)).bold())
            }
            Some(tile) if self.is_colourless() && !(self.keeps_walls && tiles.contains(&Tile::Wall)) => {
                (plain_glyph(tile), Style::new())
            }
            Some(tile) => (dots, self.style(wall, paper.mix(tile.colour(&self.theme), 0.7))),
            None if tiles.contains(&Tile::Searched) => (dots, self.style(wall, self.theme.search)),
            None => (dots, self.style(wall, paper)),
        }
    }
}

pub(super) fn is_dark(tile: Tile) -> bool {
    matches!(tile, Tile::Wall | Tile::Solid | Tile::Uncarved)
}

/// The tile that decides how a character looks, if it holds one that must not be lost among the walls.
fn most_important(tiles: &[Tile]) -> Option<Tile> {
    MARKERS.into_iter().chain([Tile::Path, Tile::Solid]).find(|tile| tiles.contains(tile))
}

/// The character that tells which tile this is without the help of colour.
pub(super) fn plain_glyph(tile: Tile) -> char {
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

/// Draws what the camera sees in the middle of its window, and returns the characters that it takes.
pub(super) fn draw(
    buffer: &mut Buffer,
    camera: &Camera,
    palette: TerminalPalette,
    tile_at: impl Fn(usize, usize) -> Tile,
) -> Rect {
    let view = camera.view();
    let zoom = camera.zoom();
    // The last characters may reach past the tiles that are shown, and are filled up with floor.
    let tile = |x: usize, y: usize| {
        if x < view.size.x && y < view.size.y {
            tile_at(view.corner.x + x, view.corner.y + y)
        } else {
            Tile::Floor
        }
    };
    let enlargement = camera.enlargement();
    let characters = match enlargement {
        Some(size) => Pair { x: view.size.x * size, y: (view.size.y * size).div_ceil(2) },
        None => zoom.characters_for(view.size),
    };
    let character_at = |x: usize, y: usize| {
        if let Some(size) = enlargement {
            // A tile is `size` columns wide, and `size` half lines high.
            let top = tile(x / size, 2 * y / size);
            let bottom = tile(x / size, (2 * y + 1) / size);
            if top != bottom {
                return palette.half_blocks([top, bottom]);
            }
            let is_middle_column = x % size == (size - 1) / 2;
            let is_middle_line = 2 * y % size / 2 == (size - 2) / 4;
            return palette.block(top, is_middle_column && is_middle_line);
        }
        match zoom {
            Zoom::Blocks => palette.block(tile(x / 2, y), x.is_multiple_of(2)),
            Zoom::HalfBlocks => palette.half_blocks([tile(x, 2 * y), tile(x, 2 * y + 1)]),
            Zoom::Braille => {
                palette.braille(std::array::from_fn(|dot| tile(2 * x + dot % 2, 4 * y + dot / 2)))
            }
        }
    };
    let left = (camera.window.x - characters.x) / 2;
    let top = (camera.window.y - characters.y) / 2;
    for y in 0..characters.y {
        for x in 0..characters.x {
            let (glyph, style) = character_at(x, y);
            if let Some(cell) = buffer.cell_mut(((left + x) as u16, (top + y) as u16)) {
                cell.set_char(glyph).set_style(style);
            }
        }
    }
    Rect::new(left as u16, top as u16, characters.x as u16, characters.y as u16)
}
