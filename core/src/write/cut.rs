//! Lines in millimetres for a cutter or a router to follow: as DXF, and as SVG.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::footprint::{Corner, Footprint, Island, Radix};
use super::subject::Subject;
use crate::draw::CutLines;

/// The width of a line in an SVG, in millimetres. Laser shops engrave a thicker one, and don't cut it.
const HAIRLINE: f64 = 0.01;

/// The lines of a cut, in the order in which they should be cut.
struct Cut<'a> {
    footprint: Footprint<'a>,
    /// What the lines are, which names their layer.
    name: &'static str,
    /// The lines of each piece.
    pieces: Vec<Vec<Vec<Corner>>>,
    /// Whether each line leads from its last corner back to its first.
    is_closed: bool,
}

impl<'a> Cut<'a> {
    fn of(Subject { maze, style, .. }: Subject<'a>) -> Self {
        let footprint = Footprint::of_model(maze, style, Radix::Decimal);
        let lines = style.making.cut_lines;
        let pieces = match lines {
            CutLines::Walls => holes_first(footprint.walls()),
            CutLines::Passages => holes_first(footprint.passages()),
            CutLines::Centre => footprint.centre_lines().into_iter().map(|line| vec![line]).collect(),
        };
        Self { footprint, name: lines.name(), pieces, is_closed: lines != CutLines::Centre }
    }
}

/// A piece may shift once it is cut free, so what lies inside it comes before it.
fn holes_first(islands: Vec<Island>) -> Vec<Island> {
    islands.into_iter().rev().map(|island| island.into_iter().rev().collect()).collect()
}

/// Writes DXF release 12, which needs no tables or handles, and which old machines read too. The file is
/// pairs of lines: a group code, and then its value.
pub(super) fn dxf(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let Cut { footprint, name, pieces, is_closed } = Cut::of(subject);
    let (width, height) = footprint.size();
    let layer = name.to_uppercase();
    writeln!(out, "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009")?;
    // These say that the unit is the millimetre, and that measurements are metric.
    writeln!(out, "9\n$INSUNITS\n70\n4\n9\n$MEASUREMENT\n70\n1")?;
    writeln!(out, "9\n$EXTMIN\n10\n0\n20\n0\n30\n0\n9\n$EXTMAX\n10\n{width}\n20\n{height}\n30\n0")?;
    writeln!(out, "0\nENDSEC\n0\nSECTION\n2\nENTITIES")?;
    for line in pieces.iter().flatten() {
        // 66 says that vertices follow, and 70 whether the line is closed.
        writeln!(out, "0\nPOLYLINE\n8\n{layer}\n66\n1\n10\n0\n20\n0\n30\n0\n70\n{}", u8::from(is_closed))?;
        for (x, y) in line.iter().map(|&corner| footprint.millimetres(corner)) {
            writeln!(out, "0\nVERTEX\n8\n{layer}\n10\n{x}\n20\n{y}")?;
        }
        writeln!(out, "0\nSEQEND\n8\n{layer}")?;
    }
    writeln!(out, "0\nENDSEC\n0\nEOF")
}

/// Writes a path for each piece, in a red hairline, which is what cutters commonly take for a cut.
pub(super) fn svg(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let Cut { footprint, name, pieces, is_closed } = Cut::of(subject);
    let (width, height) = footprint.size();
    let top = footprint.far_corner().y;
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">"#
    )?;
    if let Some(title) = &subject.style.title {
        writeln!(out, "<title>{}</title>", escape(title))?;
    }
    for piece in pieces {
        write!(out, r##"<path class="{name}" fill="none" stroke="#ff0000" stroke-width="{HAIRLINE}" d=""##)?;
        for line in piece {
            for (at, corner) in line.iter().enumerate() {
                let (x, y) = footprint.millimetres(Corner::new(corner.x, top - corner.y));
                let command = if at == 0 { 'M' } else { 'L' };
                write!(out, "{command}{x} {y}")?;
            }
            if is_closed {
                write!(out, "Z")?;
            }
        }
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</svg>")
}
