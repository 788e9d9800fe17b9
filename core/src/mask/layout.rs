//! Lays a mask on the grid, and leaves one connected region to carve.

use mazehost_plugin_api::harness::Board;

use super::regions::Regions;
use super::stencil::Stencil;
use super::{Mask, MaskScale, bridges};
use crate::maze::{Point, Size};
use crate::problem::{Notice, NoticeKind, Problem, Remedy, Result};
use crate::text::counted;

const FORTY_TWO: &str = "#...###/#.....#/###.###/..#.#../..#.###";

/// The 42 needs a corridor all around it.
pub(crate) fn has_room_for_42(size: Size) -> bool {
    size.width >= 9 && size.height >= 7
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
    /// The other open cells, which become solid.
    pub pockets: Board,
}

impl MaskLayout {
    pub fn new(size: Size, masking: &Masking, notices: &mut Vec<Notice>) -> Result<Self, Problem> {
        let mut open = open_cells(size, masking, notices)?;
        if masking.invert {
            open = bridges::join_islands(open, notices);
        }
        let (board, pockets) = Regions::of(&open).split_off_largest(masking.entry);
        if board.cell_count() < 2 {
            let other_side =
                if masking.invert { Remedy::Unset("mask_invert") } else { Remedy::set("mask_invert", true) };
            let larger = Size { width: size.width + 2, height: size.height + 2 };
            return Err(Problem::bad_value("it leaves no room, as a maze needs 2 open cells side by side")
                .remedy(format!("choose a size above {size}, such as {larger}"))
                .remedy(other_side));
        }
        if pockets.cell_count() > 0 {
            notices.push(Notice::new(
                NoticeKind::Mask,
                format!(
                    "the mask cuts {} off from the maze; they are solid too",
                    counted(pockets.cell_count(), "cell")
                ),
            ));
        }
        Ok(Self { board, pockets })
    }
}

fn open_cells(size: Size, masking: &Masking, notices: &mut Vec<Notice>) -> Result<Board, Problem> {
    let (invert, corner) = (masking.invert, masking.corner);
    let everything = || Stencil::default().placed(size, None, 1, false);
    // A symbol is thin, so a maze inside it needs it enlarged, and one around it needs a corridor.
    let symbol = |stencil: Stencil| {
        let wanted = masking.scale.or(invert.then_some(MaskScale::Auto));
        Ok(stencil.placed(
            size,
            corner,
            stencil.scale_for(size, corner, wanted, usize::from(!invert))?,
            invert,
        ))
    };
    let exact = |stencil: Stencil| {
        Ok(stencil.placed(size, corner, stencil.scale_for(size, corner, masking.scale, 0)?, invert))
    };
    let is_enlarged = matches!(masking.scale, Some(MaskScale::Times(2..)));
    match masking.mask {
        Mask::FortyTwo if has_room_for_42(size) || invert || is_enlarged => {
            symbol(Stencil::parse(FORTY_TWO)?)
        }
        Mask::FortyTwo => {
            notices.push(Notice::new(
                NoticeKind::Mask,
                format!(
                    "the 42 needs at least 9x7 cells, so it is left out of this {}x{} maze",
                    size.width, size.height
                ),
            ));
            Ok(everything())
        }
        Mask::None if invert => Err(Problem::conflict("`none` has no inside to put a maze in")
            .remedy("choose a mask")
            .remedy(Remedy::Unset("mask_invert"))),
        Mask::None => {
            notices.extend(
                corner.map(|_| Notice::new(NoticeKind::Ignored, "there is no mask, so `mask_at` is ignored")),
            );
            Ok(everything())
        }
        Mask::Grid(rows) => exact(Stencil::parse(rows)?),
        #[cfg(feature = "formats")]
        Mask::Text(words) => symbol(super::lettering::stencil(words)?),
        #[cfg(feature = "formats")]
        Mask::File(path) => {
            use super::file::{Content, read};
            match read(path, size, corner, invert).map_err(|problem| problem.context(path.display()))? {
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
                    Ok(stencil.placed(size, corner, stencil.scale_for(size, corner, None, 0)?, invert))
                }
            }
        }
    }
}
