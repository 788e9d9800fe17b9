//! Lays a mask on the grid, and leaves one connected region to carve.

use std::collections::BTreeSet;
use std::sync::Arc;

use mazehost_plugin_api::harness::Board;

use super::frame::Frame;
use super::outline::OutlineCells;
use super::regions::Regions;
use super::stencil::Stencil;
use super::{Mask, MaskScale, bridges};
use crate::key;
use crate::maze::{Outside, Point, Size, Tiling};
use crate::problem::{Notice, NoticeKind, Problem, Remedy, Result};
use crate::text::counted;

/// The corridors that are kept free round a picture, so that the maze can pass it.
#[cfg(feature = "formats")]
const PICTURE_MARGIN: f64 = 1.5;
const FORTY_TWO: &str = "#...###/#.....#/###.###/..#.#../..#.###";

/// The 42 needs a corridor all around it.
const ROOM_FOR_42: Size = Size { width: 9, height: 7 };

pub(crate) fn has_room_for_42(size: Size) -> bool {
    size.width >= ROOM_FOR_42.width && size.height >= ROOM_FOR_42.height
}

/// A mask, and how it is to be laid.
pub(crate) struct Masking<'a> {
    pub mask: &'a Mask,
    pub invert: bool,
    pub scale: Option<MaskScale>,
    pub corner: Option<Point>,
    /// The entry, if it is named. Of two equally large regions, its own is kept.
    pub entry: Option<Point>,
}

/// A grid with a mask applied.
pub(crate) struct MaskLayout {
    /// The largest open region, which becomes the maze.
    pub board: Board,
    pub tiling: Tiling,
    /// The other open cells, which become solid.
    pub pockets: Board,
    /// The cells beyond the outline, if there is one.
    pub outside: Option<Arc<Outside>>,
    /// The indexes of the cells of the outline that only tie one letter to the next.
    pub ties: BTreeSet<usize>,
}

impl MaskLayout {
    /// Lays the mask on the grid.
    pub fn new(
        tiling: Tiling,
        masking: &Masking,
        outline: Option<&OutlineCells>,
        notices: &mut Vec<Notice>,
    ) -> Result<Self, Problem> {
        // Every floor has the same mask. Crossings and stairs are added later, for each maze.
        let size = tiling.floor_size();
        let floor = tiling.floor_plan();
        let shape = outline.map(|outline| &outline.board);
        let mut open = masking.open_cells(tiling, notices)?;
        if let Some(shape) = shape {
            let is_open = |index| shape.is_open(index) && open.is_open(index);
            open = Board::from_fn(size, |x, y| is_open(size.index(x, y)));
        }
        open = open.with_links(floor.links(&[]));
        if masking.invert {
            open = bridges::join_islands(floor, open, bridges::Bridging::Topmost, "mask", notices);
        }
        let (board, pockets) = Regions::of(&open).split_off_largest(masking.entry);
        if board.cell_count() < 2 {
            return Err(masking.no_room(tiling));
        }
        if pockets.cell_count() > 0 {
            let cells = counted(pockets.cell_count() * tiling.floor_count(), "cell");
            let message = format!("the mask cuts {cells} off from the maze; they are solid too");
            notices.push(Notice::new(NoticeKind::Mask, message));
        }
        let outside = shape.map(|shape| {
            let is_outside =
                |cell: Point| !shape.is_open(cell.index(size)) && !board.is_open(cell.index(size));
            Arc::new(Outside::from_fn(tiling, is_outside))
        });
        Ok(Self {
            board: on_each_floor(tiling, board),
            tiling,
            pockets: on_each_floor(tiling, pockets),
            outside,
            ties: outline.map(|outline| outline.ties.clone()).unwrap_or_default(),
        })
    }
}

fn on_each_floor(tiling: Tiling, floor: Board) -> Board {
    let size = floor.size();
    if tiling.floor_count() == 1 {
        return floor;
    }
    Board::from_fn(tiling.size(), |x, y| floor.is_open(size.index(x % size.width, y)))
}

/// Every cell of one floor.
fn all_cells(tiling: Tiling) -> Board {
    let size = tiling.floor_size();
    let row = |y| size.index(0, y)..size.index(tiling.row_len(y).min(size.width), y);
    Board::from_runs(size, (0..size.height).map(row))
}

impl Masking<'_> {
    /// The problem of a mask that leaves no two open cells side by side.
    fn no_room(&self, tiling: Tiling) -> Problem {
        let mut problem = Problem::bad_value("it leaves no room, as a maze needs 2 open cells side by side");
        // The inside of a grid of `#` is no larger in a larger maze, unless it is scaled to that.
        let is_fixed = matches!(self.mask, Mask::Grid(_)) && self.scale != Some(MaskScale::Auto);
        if !(self.invert && is_fixed) {
            problem = problem.remedy(tiling.advise_growth());
        }
        if !self.invert {
            return problem.remedy(Remedy::set(key::MASK_INVERT, true));
        }
        if self.scale != Some(MaskScale::Auto) {
            problem = problem.remedy(Remedy::set(key::MASK_SCALE, MaskScale::Auto));
        }
        problem.remedy(Remedy::Unset(key::MASK_INVERT))
    }

    /// The cells of one floor that the mask leaves open.
    fn open_cells(&self, tiling: Tiling, notices: &mut Vec<Notice>) -> Result<Board, Problem> {
        match self.mask {
            Mask::FortyTwo => self.lay_42(tiling, notices),
            Mask::None if self.invert => Err(Problem::conflict("`none` has no inside to put a maze in")
                .remedy("choose a mask")
                .remedy(Remedy::Unset(key::MASK_INVERT))),
            Mask::None => {
                if self.corner.is_some() {
                    let message = "there is no mask, so `mask_at` is ignored";
                    notices.push(Notice::new(NoticeKind::Ignored, message));
                }
                Ok(all_cells(tiling))
            }
            Mask::Grid(rows) => self.lay_grid(&Stencil::parse(rows)?, tiling),
            #[cfg(feature = "formats")]
            Mask::Text(words) => self.lay_symbol(&super::lettering::stencil(words)?, tiling),
            #[cfg(feature = "formats")]
            Mask::File(path) => self.lay_file(path, tiling, notices),
        }
    }

    /// The 42 is the default, so where it doesn't fit it is left out, unless a setting shows that it is
    /// wanted.
    fn lay_42(&self, tiling: Tiling, notices: &mut Vec<Notice>) -> Result<Board, Problem> {
        let frame = Frame::for_symbols(tiling);
        if has_room_for_42(frame.size) || self.invert || self.is_enlarged() {
            return self.lay_symbol(&Stencil::parse(FORTY_TWO)?, tiling);
        }
        notices.push(Notice::new(NoticeKind::Mask, frame.explain_lack_of_room("the 42", ROOM_FOR_42)));
        Ok(all_cells(tiling))
    }

    /// Lays letters or the 42. They are thin, so a maze inside them needs them enlarged, and a maze around
    /// them needs a corridor on every side.
    fn lay_symbol(&self, stencil: &Stencil, tiling: Tiling) -> Result<Board, Problem> {
        let frame = Frame::for_symbols(tiling);
        if self.invert {
            self.lay(stencil, frame, self.scale.or(Some(MaskScale::Auto)), 0)
        } else {
            self.lay(stencil, frame, self.scale, 1)
        }
    }

    /// Lays a grid of `#` and `.` just as the user drew it.
    fn lay_grid(&self, stencil: &Stencil, tiling: Tiling) -> Result<Board, Problem> {
        self.lay(stencil, Frame::for_cells(tiling), self.scale, 0)
    }

    #[cfg(feature = "formats")]
    fn lay_file(
        &self,
        path: &std::path::Path,
        tiling: Tiling,
        notices: &mut Vec<Notice>,
    ) -> Result<Board, Problem> {
        use super::file::{Content, read};
        let frame = Frame::for_pictures(tiling, if self.invert { 0.0 } else { PICTURE_MARGIN });
        let corner = self.corner.map(|corner| frame.square_of(corner));
        let content = read(path, frame.size, corner, self.invert, notices);
        let stencil = match content.map_err(|problem| problem.context(path.display()))? {
            Content::Grid(stencil) => return self.lay_grid(&stencil, tiling),
            Content::Picture(stencil) => stencil,
        };
        if !stencil.solid.contains(&true) {
            let message = format!("no part of {} is dark enough to be solid", path.display());
            if self.invert {
                let problem = Problem::bad_value(message);
                return Err(problem.remedy("draw the shape in a dark colour").remedy("choose a larger size"));
            }
            notices.push(Notice::new(NoticeKind::Mask, message));
        }
        if self.is_enlarged() {
            let message = "a picture is scaled to the maze, so `mask_scale` is ignored";
            notices.push(Notice::new(NoticeKind::Ignored, message));
        }
        self.lay(&stencil, frame, None, 0)
    }

    /// The open cells when `stencil` lies on `frame`, with `margin` squares kept free around it.
    fn lay(
        &self,
        stencil: &Stencil,
        frame: Frame,
        scale: Option<MaskScale>,
        margin: usize,
    ) -> Result<Board, Problem> {
        let corner = self.corner.map(|corner| frame.square_of(corner));
        let scale = stencil.scale_for(frame, corner, scale, margin, self.invert)?;
        let open_squares = stencil.placed(frame.size, corner, scale, self.invert);
        Ok(frame.cells(open_squares, self.invert))
    }

    fn is_enlarged(&self) -> bool {
        matches!(self.scale, Some(MaskScale::Times(2..)))
    }
}
