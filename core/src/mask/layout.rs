//! Lays a mask on the grid, and leaves one connected region to carve.

use std::sync::Arc;

use mazehost_plugin_api::harness::Board;

use super::frame::Frame;
use super::regions::Regions;
use super::stencil::Stencil;
use super::{Mask, MaskScale, bridges};
use crate::key;
use crate::maze::{Outside, Point, Size, Tiling};
use crate::problem::{Notice, NoticeKind, Problem, Remedy, Result};
use crate::text::counted;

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
}

impl MaskLayout {
    /// `shape` is the cells inside the outline, if there is one.
    pub fn new(
        tiling: Tiling,
        masking: &Masking,
        shape: Option<&Board>,
        notices: &mut Vec<Notice>,
    ) -> Result<Self, Problem> {
        // Every floor has the same mask. Crossings and stairs are added later, for each maze.
        let size = tiling.floor_size();
        let floor = tiling.floor_plan();
        let mut open = open_cells(tiling, masking, notices)?;
        if let Some(shape) = shape {
            open = Board::from_fn(size, |x, y| {
                [shape, &open].iter().all(|board| board.is_open(size.index(x, y)))
            });
        }
        open = open.with_links(floor.links(&[]));
        if masking.invert {
            open = bridges::join_islands(floor, open, "mask", notices);
        }
        let (board, pockets) = Regions::of(&open).split_off_largest(masking.entry);
        if board.cell_count() < 2 {
            let other_side = if masking.invert {
                Remedy::Unset(key::MASK_INVERT)
            } else {
                Remedy::set(key::MASK_INVERT, true)
            };
            return Err(Problem::bad_value("it leaves no room, as a maze needs 2 open cells side by side")
                .remedy(tiling.advise_growth())
                .remedy(other_side));
        }
        if pockets.cell_count() > 0 {
            notices.push(Notice::new(
                NoticeKind::Mask,
                format!(
                    "the mask cuts {} off from the maze; they are solid too",
                    counted(pockets.cell_count() * tiling.floor_count(), "cell")
                ),
            ));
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

/// The open cells of one floor.
fn open_cells(tiling: Tiling, masking: &Masking, notices: &mut Vec<Notice>) -> Result<Board, Problem> {
    let invert = masking.invert;
    let size = tiling.floor_size();
    let everything = || {
        Board::from_runs(
            size,
            (0..size.height).map(|y| size.index(0, y)..size.index(tiling.row_len(y).min(size.width), y)),
        )
    };
    let lay = |stencil: Stencil, frame: Frame, wanted, margin| {
        let corner = masking.corner.map(|corner| frame.square_of(corner));
        let scale = stencil.scale_for(frame, corner, wanted, margin)?;
        Ok(frame.cells(stencil.placed(frame.size, corner, scale, invert), invert))
    };
    // A symbol is thin, so a maze inside it needs it enlarged, and one around it needs a corridor.
    let dots = Frame::for_symbols(tiling);
    let symbol = |stencil| {
        lay(stencil, dots, masking.scale.or(invert.then_some(MaskScale::Auto)), usize::from(!invert))
    };
    let exact = |stencil| lay(stencil, Frame::for_cells(tiling), masking.scale, 0);
    let is_enlarged = matches!(masking.scale, Some(MaskScale::Times(2..)));
    match masking.mask {
        Mask::FortyTwo if has_room_for_42(dots.size) || invert || is_enlarged => {
            symbol(Stencil::parse(FORTY_TWO)?)
        }
        Mask::FortyTwo => {
            let message = dots.explain_lack_of_room("the 42", ROOM_FOR_42);
            notices.push(Notice::new(NoticeKind::Mask, message));
            Ok(everything())
        }
        Mask::None if invert => Err(Problem::conflict("`none` has no inside to put a maze in")
            .remedy("choose a mask")
            .remedy(Remedy::Unset(key::MASK_INVERT))),
        Mask::None => {
            notices.extend(
                masking
                    .corner
                    .map(|_| Notice::new(NoticeKind::Ignored, "there is no mask, so `mask_at` is ignored")),
            );
            Ok(everything())
        }
        Mask::Grid(rows) => exact(Stencil::parse(rows)?),
        #[cfg(feature = "formats")]
        Mask::Text(words) => symbol(super::lettering::stencil(words)?),
        #[cfg(feature = "formats")]
        Mask::File(path) => {
            use super::file::{Content, read};
            let frame = Frame::for_pictures(tiling, if invert { 0.0 } else { 1.5 });
            let corner = masking.corner.map(|corner| frame.square_of(corner));
            match read(path, frame.size, corner, invert).map_err(|problem| problem.context(path.display()))? {
                Content::Grid(stencil) => exact(stencil),
                Content::Picture(stencil) => {
                    let pale = || format!("no part of {} is dark enough to be solid", path.display());
                    match (stencil.solid.contains(&true), invert) {
                        (false, true) => {
                            return Err(Problem::bad_value(pale())
                                .remedy("draw the shape in a dark colour")
                                .remedy("choose a larger size"));
                        }
                        (false, false) => notices.push(Notice::new(NoticeKind::Mask, pale())),
                        (true, _) => {}
                    }
                    if let Some(MaskScale::Times(2..)) = masking.scale {
                        notices.push(Notice::new(
                            NoticeKind::Ignored,
                            "a picture is scaled to the maze, so `mask_scale` is ignored",
                        ));
                    }
                    lay(stencil, frame, None, 0)
                }
            }
        }
    }
}
