//! The squares on which a mask is laid, and which of them each cell of a grid falls on.

use mazehost_plugin_api::harness::Board;

#[cfg(feature = "formats")]
use crate::maze::PictureFit;
use crate::maze::{Dimensions, MaskSquares, Point, Size, Tiling, Xy};

/// The width of the frame in a disc, as a share of the diameter. The frame is then a rectangle of 4 by 3
/// whose corners touch the rim.
const WIDTH_IN_DISC: f64 = 0.8;
const HEIGHT_IN_DISC: f64 = 0.6;

/// A rectangle of squares that lies on a grid. On a square grid it is the grid itself.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub size: Size,
    pub tiling: Tiling,
    /// The width and the height of one square.
    square: Xy,
    /// The top left corner of the first square.
    corner: Xy,
    /// Whether `square` and `corner` are measured in columns and rows, and not in units of the drawing.
    is_by_address: bool,
}

impl Frame {
    /// For a mask that is drawn as text, with a `#` for each square.
    pub fn for_cells(tiling: Tiling) -> Self {
        Self::of_squares(tiling, tiling.masks().drawn_mask)
    }

    /// For letters and the 42, whose dots must be large enough to be told apart.
    pub fn for_symbols(tiling: Tiling) -> Self {
        Self::of_squares(tiling, tiling.masks().symbols)
    }

    fn of_squares(tiling: Tiling, squares: MaskSquares) -> Self {
        match squares {
            MaskSquares::Cells(across, down) => Self::by_address(tiling, (across, down)),
            MaskSquares::InDisc(side) => Self::in_disc(tiling, side),
        }
    }

    /// Fine squares that keep a picture's proportions, `margin` units inside the grid.
    #[cfg(feature = "formats")]
    pub fn for_pictures(tiling: Tiling, margin: f64) -> Self {
        /// The squares to a unit of length, where the grid is small enough.
        const FINENESS: f64 = 4.0;
        let (width, height) = tiling.extent();
        let share = match tiling.masks().pictures {
            PictureFit::ToDrawing(share) => share,
            PictureFit::ToCells => return Self::by_address(tiling, (1, 1)),
        };
        let room = |length: f64| (share * (length - 2.0 * margin)).max(1.0);
        let square = if width * height < 1e6 { 1.0 / FINENESS } else { 1.0 };
        Self::in_drawing(tiling, (room(width), room(height)), square)
    }

    /// A centred frame whose squares each cover so many columns and rows.
    fn by_address(tiling: Tiling, (across, down): (usize, usize)) -> Self {
        let Size { width, height } = tiling.floor_size();
        Self {
            size: Size { width: (width / across).max(1), height: (height / down).max(1) },
            tiling,
            square: (across as f64, down as f64),
            corner: ((width % across / 2) as f64, (height % down / 2) as f64),
            is_by_address: true,
        }
    }

    fn in_disc(tiling: Tiling, square: f64) -> Self {
        let (width, height) = tiling.extent();
        Self::in_drawing(tiling, (WIDTH_IN_DISC * width, HEIGHT_IN_DISC * height), square)
    }

    /// A centred frame that takes no more than this room. It has an odd number of squares each way, so that
    /// one of them is in the middle.
    fn in_drawing(tiling: Tiling, (room_across, room_down): Xy, square: f64) -> Self {
        let odd_count = |room: f64| ((room / square) as usize).saturating_sub(1) | 1;
        let size = Size { width: odd_count(room_across), height: odd_count(room_down) };
        let (whole_width, whole_height) = tiling.extent();
        let margin = |whole: f64, squares: usize| (whole - squares as f64 * square) / 2.0;
        let corner = (margin(whole_width, size.width), margin(whole_height, size.height));
        Self { size, tiling, square: (square, square), corner, is_by_address: false }
    }

    /// Where `cell` falls, counted in squares. That may be outside the frame.
    fn place(self, cell: Point) -> Xy {
        let (x, y) =
            if self.is_by_address { (cell.x as f64, cell.y as f64) } else { self.tiling.centre(cell) };
        ((x - self.corner.0) / self.square.0, (y - self.corner.1) / self.square.1)
    }

    /// The square that `cell` falls on. A cell above the frame, or left of it, gets the first row or column.
    pub fn square_of(self, cell: Point) -> Point {
        let (x, y) = self.place(cell);
        Point { x: x as usize, y: y as usize }
    }

    /// The cells of one floor whose squares are `open`. Those outside are open unless `invert` is set.
    pub fn cells(self, open: Board, invert: bool) -> Board {
        if self.is_by_address && self.square == (1.0, 1.0) {
            return open;
        }
        let open = open.open_table();
        let is_open = |cell: Point| {
            let (x, y) = self.place(cell);
            let square = Point { x: x as usize, y: y as usize };
            let is_in_frame = x >= 0.0 && y >= 0.0 && square.is_in(self.size);
            if is_in_frame { open[square.index(self.size)] } else { !invert }
        };
        Board::from_fn(self.tiling.size(), |x, y| self.tiling.has(Point { x, y }) && is_open(Point { x, y }))
    }

    /// The columns and the rows that so many squares cover.
    fn in_cells(self, Size { width, height }: Size) -> Size {
        let across = self.square.0 as usize;
        let down = self.square.1 as usize;
        Size { width: width.saturating_mul(across), height: height.saturating_mul(down) }
    }

    /// The smallest grid of this kind whose frame has `size`, and is no smaller than this one's.
    pub fn grown_to(self, size: Size) -> Tiling {
        let own = self.tiling.floor_size();
        let tiling = self.tiling;
        let cells = self.in_cells(size);
        // The size is worked out both in cells and in rings, and the grid takes what it has a use for.
        let squares_across_disc =
            ((size.width | 1) as f64 / WIDTH_IN_DISC).max((size.height | 1) as f64 / HEIGHT_IN_DISC);
        let diameter = self.square.0 * squares_across_disc;
        let dimensions = Dimensions {
            width: cells.width.max(own.width),
            height: cells.height.max(own.height),
            rings: (diameter / 2.0) as usize,
            floors: tiling.floor_count(),
        };
        Tiling::of(tiling.kind(), dimensions)
    }

    /// Says that `what` is left out, as it needs a frame of `size`.
    pub fn explain_lack_of_room(self, what: &str, size: Size) -> String {
        let tiling = self.tiling;
        if self.is_by_address {
            let needed = self.in_cells(size);
            format!("{what} needs at least {needed} cells, so it is left out of this {tiling} maze")
        } else {
            let needed = self.grown_to(size).describe_size();
            format!("{what} needs at least {needed}, so it is left out of this {tiling}")
        }
    }
}
