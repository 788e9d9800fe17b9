//! Pictures as other people's readers see them.

use std::path::Path;

use image::RgbImage;

use super::hex::{Cell, Hex};

/// The flags that the measures below assume: walls 4 wide, every 20 pixels, after a margin of 10.
pub const SIZES: &str = "--cell-size 20 --wall-width 4";
/// The classic theme.
pub const BACKGROUND: [u8; 3] = [0xfb, 0xf8, 0xf1];
pub const WALL: [u8; 3] = [0x24, 0x30, 0x4a];
pub const MASK: [u8; 3] = [0x5b, 0x7c, 0xfa];
pub const PATH: [u8; 3] = [0xf0, 0x8a, 0x24];
pub const ENTRY: [u8; 3] = [0x14, 0xa0, 0x5a];
pub const EXIT: [u8; 3] = [0xdb, 0x2b, 0x4b];

pub struct Picture(pub RgbImage);

impl Picture {
    pub fn open(path: impl AsRef<Path>) -> Self {
        Self(image::open(path).unwrap().into_rgb8())
    }

    pub fn of_svg(svg: &[u8]) -> Self {
        let tree = resvg::usvg::Tree::from_data(
            svg,
            &resvg::usvg::Options::default(),
            &resvg::usvg::Resolvers::default(),
        )
        .unwrap();
        let size = tree.size().to_int_size();
        let mut pixels = resvg::tiny_skia::Pixmap::new(size.width(), size.height()).unwrap();
        resvg::render(&tree, resvg::usvg::Transform::identity(), &mut pixels.as_mut());
        Self(image::load_from_memory(&pixels.encode_png().unwrap()).unwrap().into_rgb8())
    }

    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.0.get_pixel(x as u32, y as u32).0
    }

    /// The colour this many pixels from the middle of `cell`.
    pub fn near(&self, (x, y): Cell, dx: isize, dy: isize) -> [u8; 3] {
        self.pixel((22 + 20 * x).wrapping_add_signed(dx), (22 + 20 * y).wrapping_add_signed(dy))
    }

    /// The picture has exactly the walls, the mask and the endpoints of `maze`, and its path if asked.
    #[track_caller]
    pub fn assert_shows(&self, maze: &Hex, with_path: bool) {
        let on_path: Vec<_> = (0..=maze.path.len()).map(|moves| maze.walk(&maze.path[..moves])).collect();
        for cell in maze.cells() {
            for (side, (dx, dy)) in [(0, -10), (10, 0), (0, 10), (-10, 0)].into_iter().enumerate() {
                let is_wall = [WALL, MASK].iter().any(|&colour| is_close(self.near(cell, dx, dy), colour));
                assert_eq!(is_wall, !maze.is_open(cell, side), "side {side} of {cell:?}");
            }
            let expected = match cell {
                _ if cell == maze.entry => ENTRY,
                _ if cell == maze.exit => EXIT,
                _ if maze.is_solid(cell) => MASK,
                _ if with_path && on_path.contains(&cell) => PATH,
                _ => BACKGROUND,
            };
            assert!(is_close(self.near(cell, 0, 0), expected), "{cell:?} is {:?}", self.near(cell, 0, 0));
        }
    }
}

pub fn is_close(a: [u8; 3], b: [u8; 3]) -> bool {
    a.into_iter().zip(b).all(|(a, b)| a.abs_diff(b) < 4)
}

/// Whether the tile at `x, y` of the (2w+1) by (2h+1) lattice is open. Posts are not asked about.
pub fn tile_is_open(maze: &Hex, x: usize, y: usize) -> Option<bool> {
    let cell = (x / 2, y / 2);
    match (x % 2, y % 2) {
        (1, 1) => Some(!maze.is_solid(cell)),
        (1, 0) => Some(maze.is_open(cell, 0)),
        (0, 1) => Some(maze.is_open(cell, 3)),
        _ => None,
    }
}
