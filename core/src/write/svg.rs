//! SVG with presentation attributes alone, since drawing programs ignore much CSS.

use std::fmt;
use std::io::{self, Write};

use quick_xml::escape::escape;

use super::Subject;
use super::png::ROOM;
use crate::draw::canvas::{Canvas, Ink};
use crate::draw::outline::Outline;
use crate::draw::poster::Poster;
use crate::draw::{Metrics, Rgb, Style};
use crate::maze::{Tiling, Xy};
use crate::problem::{Problem, Result};

pub(super) fn vet(tiling: Tiling, style: &Style) -> Result<(), Problem> {
    Metrics::new(tiling, style, ROOM).map(drop)
}

pub(super) fn write(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let (maze, style) = (subject.maze, subject.style);
    let poster = Poster::new(maze, style, ROOM)?;
    document(poster.frame(), style.title.as_deref(), out, |canvas| poster.draw(canvas))
}

/// Writes a picture with this top left corner and size.
pub(super) fn document(
    ((left, top), (width, height)): (Xy, Xy),
    title: Option<&str>,
    out: &mut dyn Write,
    draw: impl FnOnce(&mut dyn Canvas) -> io::Result<()>,
) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}px" height="{height}px" viewBox="{left} {top} {width} {height}">"#
    )?;
    title.iter().try_for_each(|&title| writeln!(out, "<title>{}</title>", escape(title)))?;
    draw(&mut Svg(out))?;
    writeln!(out, "</svg>")
}

struct Svg<'a>(&'a mut dyn Write);

/// To two decimals. Whole numbers are formatted much faster than others.
fn short(number: f64) -> impl fmt::Display {
    let hundredths = (number * 100.0).round();
    fmt::from_fn(move |f| match hundredths as i64 {
        exact @ 0.. if exact % 100 == 0 => write!(f, "{}", exact / 100),
        exact @ 0.. if exact % 10 == 0 => write!(f, "{}.{}", exact / 100, exact % 100 / 10),
        exact @ 0.. => write!(f, "{}.{:02}", exact / 100, exact % 100),
        _ => write!(f, "{}", hundredths / 100.0),
    })
}

impl Canvas for Svg<'_> {
    fn path(&mut self, part: &str, ink: Ink, shapes: &[Outline]) -> io::Result<()> {
        let stroke = |colour, width, cap, join| {
            format!(
                r#"fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="{cap}" stroke-linejoin="{join}""#
            )
        };
        let (paint, end) = match ink {
            Ink::Fill(colour) => (format!(r#"fill="{colour}""#), "Z"),
            Ink::Patch(colour, width) => (
                format!(
                    r#"fill="{colour}" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round""#
                ),
                "Z",
            ),
            Ink::Square(colour, width) => (stroke(colour, width, "square", "miter"), ""),
            Ink::Round(colour, width) => (stroke(colour, width, "round", "round"), ""),
        };
        write!(self.0, r#"<path class="{part}" {paint} d=""#)?;
        for outline in shapes {
            write!(self.0, "M{} {}", short(outline[0].at.0), short(outline[0].at.1))?;
            for (from, to) in outline.iter().zip(&outline[1..]) {
                let (x, y) = to.at;
                match ((from.at.0 - x).abs() < 1e-6, (from.at.1 - y).abs() < 1e-6) {
                    _ if to.is_arc() => {
                        let (radius, sweep) = (short(to.radius(from.at)), u8::from(to.turn > 0.0));
                        write!(self.0, "A{radius} {radius} 0 0 {sweep} {} {}", short(x), short(y))?;
                    }
                    (true, _) => write!(self.0, "V{}", short(y))?,
                    (_, true) => write!(self.0, "H{}", short(x))?,
                    _ => write!(self.0, "L{} {}", short(x), short(y))?,
                }
            }
            self.0.write_all(end.as_bytes())?;
        }
        writeln!(self.0, r#""/>"#)
    }

    fn disc(&mut self, part: &str, colour: Rgb, (x, y): Xy, radius: f64) -> io::Result<()> {
        let [x, y, radius] = [x, y, radius].map(short);
        writeln!(self.0, r#"<circle class="{part}" fill="{colour}" cx="{x}" cy="{y}" r="{radius}"/>"#)
    }

    fn text(&mut self, text: &str, colour: Rgb, (x, y): Xy, size: f64) -> io::Result<()> {
        let [x, y, size] = [x, y, size].map(short);
        writeln!(
            self.0,
            r#"<text x="{x}" y="{y}" fill="{colour}" font-family="Helvetica, Arial, sans-serif" font-size="{size}">{}</text>"#,
            escape(text)
        )
    }
}
