//! The walls as closed outlines in millimetres, for a cutter to follow: as DXF, and as SVG.

use std::io::{self, Write};

use quick_xml::escape::escape;

use super::footprint::{Corner, Footprint};
use super::subject::Subject;

/// Writes DXF release 12, which needs no tables or handles, and which old machines read too. The file is
/// pairs of lines: a group code, and then its value.
pub(super) fn dxf(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let footprint = Footprint::decimal(subject);
    let (width, height) = footprint.size();
    writeln!(out, "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009")?;
    // These say that the unit is the millimetre, and that measurements are metric.
    writeln!(out, "9\n$INSUNITS\n70\n4\n9\n$MEASUREMENT\n70\n1")?;
    writeln!(out, "9\n$EXTMIN\n10\n0\n20\n0\n30\n0\n9\n$EXTMAX\n10\n{width}\n20\n{height}\n30\n0")?;
    writeln!(out, "0\nENDSEC\n0\nSECTION\n2\nENTITIES")?;
    // Holes come first, as a piece may shift once it is cut free.
    for contour in footprint.walls().iter().flatten().rev() {
        // 66 says that vertices follow, and 70 that the line is closed.
        writeln!(out, "0\nPOLYLINE\n8\nWALLS\n66\n1\n10\n0\n20\n0\n30\n0\n70\n1")?;
        for (x, y) in contour.iter().map(|&corner| footprint.millimetres(corner)) {
            writeln!(out, "0\nVERTEX\n8\nWALLS\n10\n{x}\n20\n{y}")?;
        }
        writeln!(out, "0\nSEQEND\n8\nWALLS")?;
    }
    writeln!(out, "0\nENDSEC\n0\nEOF")
}

/// Writes a path for each piece, in a red hairline, which is what cutters commonly take for a cut.
pub(super) fn svg(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let footprint = Footprint::decimal(subject);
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
    for island in footprint.walls().iter().rev() {
        write!(out, r##"<path class="walls" fill="none" stroke="#ff0000" stroke-width="0.05" d=""##)?;
        for contour in island.iter().rev() {
            for (at, corner) in contour.iter().enumerate() {
                let (x, y) = footprint.millimetres(Corner::new(corner.x, top - corner.y));
                let command = if at == 0 { 'M' } else { 'L' };
                write!(out, "{command}{x} {y}")?;
            }
            write!(out, "Z")?;
        }
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</svg>")
}
