//! The settings of looks that a run's outputs have no use for.

use super::Format;
use crate::draw::Style;
use crate::problem::{Notice, NoticeKind};

/// A notice for each setting in `style` that is only for some formats, if `formats` has none of those.
pub(super) fn unused_settings(style: &Style, formats: impl IntoIterator<Item = Format>) -> Vec<Notice> {
    let making = style.making;
    let names = formats.into_iter().map(|format| format.0.name).collect::<Vec<_>>();
    let has = |name| names.contains(&name);
    let plan = (has("stl") || has("dxf") || has("svg") && making.cut, "stl, dxf, and svg with `cut`");
    let level = (has("blocks") || has("tmx") || has("map"), "blocks, tmx and map");
    let is_closed = |name: &&str| ["hex", "json", "csv", "num", "npy", "micromouse"].contains(name);
    let drawn = (!names.iter().all(is_closed), "pictures, models, tile formats, ascii and unicode");
    let settings = [
        ("doors", style.doors == Some(true), drawn),
        ("paper", style.print.paper.is_some(), (has("pdf"), "pdf")),
        ("cell_mm", making.cell_mm.is_some(), plan),
        ("wall_mm", making.wall_mm.is_some(), plan),
        ("height_mm", making.height_mm.is_some(), (has("stl"), "stl")),
        ("base_mm", making.base_mm.is_some(), (has("stl"), "stl")),
        // A DXF is always a cut.
        ("cut", making.cut, (has("svg") || has("dxf"), "svg")),
        ("passage_tiles", making.passage_tiles.is_some(), level),
        ("wall_tiles", making.wall_tiles.is_some(), level),
    ];
    let unused = settings.into_iter().filter(|&(_, is_set, (is_used, _))| is_set && !is_used);
    unused
        .map(|(key, _, (_, users))| {
            Notice::new(NoticeKind::Ignored, format!("`{key}` has no effect, as it is only for {users}"))
        })
        .collect()
}
