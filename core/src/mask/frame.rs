//! The squares on which a mask is laid, and which of them each cell of a grid falls on.

use mazehost_plugin_api::harness::Board;

#[cfg(feature = "formats")]
use crate::maze::PictureFit;
use crate::maze::{Dimensions, MaskSquares, Point, Size, Tiling, Xy};

/// A rectangle of squares that lies on a grid. On a square grid it is the grid itself.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub size: Size,
    pub tiling: Tiling,
    /// The width and the height of a square, and the top left corner of the first.
    square: Xy,
    corner: Xy,
    /// Whether those are measured in addresses, and not in the drawing.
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
            MaskSquares::InDisc(side) => Self::in_circle(tiling, side),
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
        Self::in_drawing(
            tiling,
            (room(width), room(height)),
            if width * height < 1e6 { 1.0 / FINENESS } else { 1.0 },
        )
    }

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

    /// In a rectangle of 4 by 3 whose corners touch the rim.
    fn in_circle(tiling: Tiling, square: f64) -> Self {
        Self::in_drawing(tiling, (0.8 * tiling.extent().0, 0.6 * tiling.extent().1), square)
    }

    /// Centred, and with an odd number of squares each way, so that one of them is in the middle.
    fn in_drawing(tiling: Tiling, room: Xy, square: f64) -> Self {
        let [width, height] = [room.0, room.1].map(|room| ((room / square) as usize).saturating_sub(1) | 1);
        let before = |whole: f64, squares: usize| (whole - squares as f64 * square) / 2.0;
        let corner = (before(tiling.extent().0, width), before(tiling.extent().1, height));
        Self { size: Size { width, height }, tiling, square: (square, square), corner, is_by_address: false }
    }

    /// Where `cell` falls, counted in squares. That may be outside the frame.
    fn place(self, cell: Point) -> Xy {
        let (x, y) =
            if self.is_by_address { (cell.x as f64, cell.y as f64) } else { self.tiling.centre(cell) };
        ((x - self.corner.0) / self.square.0, (y - self.corner.1) / self.square.1)
    }

    /// The square nearest to `cell`, at its top left.
    pub fn square_of(self, cell: Point) -> Point {
        let (x, y) = self.place(cell);
        Point { x: x as usize, y: y as usize }
    }

    /// The cells of one floor whose squares are `open`. Those outside are open unless `invert` is set.
    pub fn cells(self, open: Board, invert: bool) -> Board {
        if self.is_by_address && self.square == (1.0, 1.0) {
            return open;
        }
        Board::from_fn(self.tiling.size(), |x, y| {
            let is_open = |(x, y): Xy| match Point::from((x as usize, y as usize)) {
                square if x >= 0.0 && y >= 0.0 && square.is_in(self.size) => {
                    open.is_open(square.index(self.size))
                }
                _ => !invert,
            };
            self.tiling.has(Point { x, y }) && is_open(self.place(Point { x, y }))
        })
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
        let diameter = self.square.0 * ((size.width | 1) as f64 / 0.8).max((size.height | 1) as f64 / 0.6);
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
        let (needed, maze) = if self.is_by_address {
            (format!("{} cells", self.in_cells(size)), format!("{} maze", self.tiling))
        } else {
            (self.grown_to(size).describe_size(), self.tiling.to_string())
        };
        format!("{what} needs at least {needed}, so it is left out of this {maze}")
    }
}
