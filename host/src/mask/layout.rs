//! Lays a mask on the grid, and leaves one connected region to carve.

use mazehost_plugin_api::harness::Board;

use super::regions::Regions;
use super::stencil::Stencil;
use super::{Mask, MaskScale, bridges};
use crate::MazeBuilder;
use crate::geometry::Size;
use crate::text::counted;

const FORTY_TWO: &str = "#...###/#.....#/###.###/..#.#../..#.###";

/// The 42 needs a corridor all around it.
pub(crate) fn has_room_for_42(size: Size) -> bool {
    size.width >= 9 && size.height >= 7
}

/// A grid with a mask applied.
pub(crate) struct MaskLayout {
    /// The largest open region, which becomes the maze.
    pub board: Board,
    /// The other open cells, which become solid.
    pub pockets: Board,
}

impl MaskLayout {
    pub fn new(size: Size, settings: &MazeBuilder, notices: &mut Vec<String>) -> Result<Self, String> {
        let mut open = open_cells(size, settings, notices)?;
        if settings.mask_invert {
            open = bridges::join_islands(open, notices);
        }
        let (board, pockets) = Regions::of(&open).split_off_largest(settings.entry);
        if board.cell_count() < 2 {
            let other_side = if settings.mask_invert { "drop" } else { "pass" };
            let Size { width, height } = size;
            return Err(format!(
                "it leaves no room, as a maze needs 2 open cells side by side; choose a size above \
                 {width}x{height}, such as {}x{}, or {other_side} `--mask-invert`",
                width + 2,
                height + 2
            ));
        }
        if pockets.cell_count() > 0 {
            notices.push(format!(
                "the mask cuts {} off from the maze; they are solid too",
                counted(pockets.cell_count(), "cell")
            ));
        }
        Ok(Self { board, pockets })
    }
}

fn open_cells(size: Size, settings: &MazeBuilder, notices: &mut Vec<String>) -> Result<Board, String> {
    let (invert, corner) = (settings.mask_invert, settings.mask_at);
    let everything = || Stencil::default().placed(size, None, 1, false);
    // A symbol is thin, so a maze inside it needs it enlarged, and one around it needs a corridor.
    let symbol = |stencil: Stencil| {
        let wanted = settings.mask_scale.or(invert.then_some(MaskScale::Auto));
        Ok(stencil.placed(
            size,
            corner,
            stencil.scale_for(size, corner, wanted, usize::from(!invert))?,
            invert,
        ))
    };
    let exact = |stencil: Stencil| {
        Ok(stencil.placed(size, corner, stencil.scale_for(size, corner, settings.mask_scale, 0)?, invert))
    };
    let is_enlarged = matches!(settings.mask_scale, Some(MaskScale::Times(2..)));
    match &settings.mask {
        Mask::FortyTwo if has_room_for_42(size) || invert || is_enlarged => {
            symbol(Stencil::parse(FORTY_TWO)?)
        }
        Mask::FortyTwo => {
            notices.push(format!(
                "the 42 needs at least 9x7 cells, so it is left out of this {}x{} maze",
                size.width, size.height
            ));
            Ok(everything())
        }
        Mask::None if invert => {
            Err("`none` has no inside to put a maze in; choose a mask, or drop `--mask-invert`".into())
        }
        Mask::None => {
            notices.extend(corner.map(|_| "there is no mask, so `mask_at` is ignored".into()));
            Ok(everything())
        }
        Mask::Grid(rows) => exact(Stencil::parse(rows)?),
        #[cfg(feature = "formats")]
        Mask::Text(words) => symbol(super::lettering::stencil(words)?),
        #[cfg(feature = "formats")]
        Mask::File(path) => {
            use super::file::{Content, read};
            match read(path, size, corner, invert)
                .map_err(|message| format!("{}: {message}", path.display()))?
            {
                Content::Grid(stencil) => exact(stencil),
                Content::Picture(stencil) => {
                    let pale = || format!("no part of {} is dark enough to be solid", path.display());
                    match (stencil.solid.contains(&true), invert) {
                        (false, true) => {
                            return Err(pale() + "; draw the shape in a dark colour, or choose a larger size");
                        }
                        (false, false) => notices.push(pale()),
                        (true, _) => {}
                    }
                    if let Some(MaskScale::Times(2..)) = settings.mask_scale {
                        notices.push("a picture is scaled to the maze, so `mask_scale` is ignored".into());
                    }
                    Ok(stencil.placed(size, corner, stencil.scale_for(size, corner, None, 0)?, invert))
                }
            }
        }
    }
}
