//! SVG. It is styled by attributes alone, since drawing programs ignore much CSS.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use quick_xml::escape::escape;

use super::digits::append;
use super::subject::Subject;
use super::{cut, footprint, png};
use crate::draw::picture::canvas::{Canvas, Ink, Inscription};
use crate::draw::picture::caption::guessed_width;
use crate::draw::picture::polyline::Polyline;
use crate::draw::picture::poster::{Poster, USUAL_ROOM};
use crate::draw::picture::{Frame, Metrics};
use crate::draw::{ClipArt, Rgb, Style};
use crate::maze::{Tiling, Xy};
use crate::problem::{Problem, Result};
use crate::read::{PictureNote, PicturedItems};
use crate::text::shaping::is_right_to_left;

pub(super) fn vet(tiling: Tiling, style: &Style) -> Result<(), Problem> {
    if style.making.cut {
        footprint::vet(tiling, style)
    } else {
        Metrics::new(tiling, style, USUAL_ROOM).map(drop)
    }
}

pub(super) fn write(subject: Subject, out: &mut dyn Write) -> io::Result<()> {
    let maze = subject.maze;
    let style = subject.style;
    if style.making.cut {
        return cut::svg(subject, out);
    }
    write_poster(&Poster::of_maze(maze, style, USUAL_ROOM)?, out)
}

pub(super) fn write_poster(poster: &Poster, out: &mut dyn Write) -> io::Result<()> {
    let ((left, top), (width, height)) = poster.frame();
    let grid = poster.metrics.tiling.kind().as_setting();
    let grid = grid.map(|name| PictureNote::GRID.as_svg_attribute(name)).unwrap_or_default();
    let items = poster.mazes().filter_map(PicturedItems::of).max();
    let items = items.map(|items| PictureNote::ITEMS.as_svg_attribute(items.word())).unwrap_or_default();
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}px" height="{height}px" viewBox="{left} {top} {width} {height}"{grid}{items}>"#
    )?;
    if let Some(title) = &poster.style.title {
        writeln!(out, "<title>{}</title>", escape(title))?;
    }
    poster.draw(&mut Svg { out, path_data: Vec::new() })?;
    writeln!(out, "</svg>")
}

/// A canvas that writes each thing that is drawn on it as an element.
struct Svg<'a> {
    out: &'a mut dyn Write,
    /// The memory in which each path is spelt out.
    path_data: Vec<u8>,
}

/// `number` to at most two decimals.
fn short(number: f64) -> String {
    let mut text = Vec::new();
    append(&mut text, |text| text.decimal::<2, 0>(number));
    String::from_utf8_lossy(&text).into()
}

/// The content of a `text` element. A reader takes a line to run from left to right unless it is told.
fn directed(text: &str) -> String {
    let escaped = escape(text);
    if is_right_to_left(text) {
        // These are Unicode's own brackets for that. The attribute `direction` would move the line too.
        format!("&#x202B;{escaped}&#x202C;")
    } else {
        escaped.into()
    }
}

/// Appends one command of a path, with its numbers as [`short`] has them.
#[expect(clippy::inline_always, reason = "a call would take as long as its work")]
#[inline(always)]
fn push_command<const COUNT: usize>(text: &mut Vec<u8>, letter: u8, numbers: [f64; COUNT]) {
    for (at, number) in numbers.into_iter().enumerate() {
        append(text, |text| {
            text.byte(if at == 0 { letter } else { b' ' });
            text.decimal::<2, 0>(number);
        });
    }
}

impl Canvas for Svg<'_> {
    fn path(&mut self, part: &str, ink: Ink, shapes: &[Polyline]) -> io::Result<()> {
        let stroke = |colour, width, cap, join| {
            format!(
                r#"fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="{cap}" stroke-linejoin="{join}""#
            )
        };
        let paint = match ink {
            Ink::Fill(colour) => format!(r#"fill="{colour}""#),
            Ink::Patch(colour, width) => {
                format!(r#"fill="{colour}" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round""#)
            }
            Ink::Square(colour, width) => stroke(colour, width, "square", "miter"),
            Ink::Round(colour, width) => stroke(colour, width, "round", "round"),
        };
        write!(self.out, r#"<path class="{part}" {paint} d=""#)?;
        let text = &mut self.path_data;
        text.clear();
        for outline in shapes {
            push_command(text, b'M', [outline[0].at.0, outline[0].at.1]);
            for (from, to) in outline.iter().zip(&outline[1..]) {
                let (from_x, from_y) = from.at;
                let (x, y) = to.at;
                if to.is_arc() {
                    let radius = to.radius(from.at);
                    let sweep = f64::from(to.turn > 0.0);
                    push_command(text, b'A', [radius, radius, 0.0, 0.0, sweep, x, y]);
                } else if (from_x - x).abs() < 1e-6 {
                    push_command(text, b'V', [y]);
                } else if (from_y - y).abs() < 1e-6 {
                    push_command(text, b'H', [x]);
                } else {
                    push_command(text, b'L', [x, y]);
                }
            }
            if ink.is_fill() {
                text.push(b'Z');
            }
        }
        self.out.write_all(text)?;
        writeln!(self.out, r#""/>"#)
    }

    fn disc(&mut self, part: &str, colour: Rgb, (x, y): Xy, radius: f64) -> io::Result<()> {
        let [x, y, radius] = [x, y, radius].map(short);
        writeln!(self.out, r#"<circle class="{part}" fill="{colour}" cx="{x}" cy="{y}" r="{radius}"/>"#)
    }

    fn text(&mut self, text: &str, colour: Rgb, (x, y): Xy, size: f64) -> io::Result<()> {
        let [x, y, size] = [x, y, size].map(short);
        writeln!(
            self.out,
            r#"<text x="{x}" y="{y}" fill="{colour}" font-family="Helvetica, Arial, sans-serif" font-size="{size}">{}</text>"#,
            directed(text)
        )
    }

    fn inscribe(&mut self, part: &str, colour: Rgb, inscription: Inscription) -> io::Result<()> {
        /// How much wider than plain Helvetica a reader's bold font may be.
        const BOLD_WIDTH: f64 = 1.12;
        // The width is only a guess, so the reader is left to centre the text.
        let ((_, baseline), size) = inscription.fitted(BOLD_WIDTH * guessed_width(inscription.text));
        let [x, y, size] = [inscription.middle.0, baseline, size].map(short);
        writeln!(
            self.out,
            r#"<text class="{part}" x="{x}" y="{y}" fill="{colour}" font-family="Helvetica, Arial, sans-serif" font-size="{size}" font-weight="bold" text-anchor="middle">{}</text>"#,
            directed(inscription.text)
        )
    }

    fn clip_art(&mut self, part: &str, art: &ClipArt, frame: Frame) -> io::Result<()> {
        let [x, y, width, height] = [frame.left, frame.top, frame.width(), frame.height()].map(short);
        let file = BASE64_STANDARD.encode(png::of_clip_art(art)?);
        // Drawing programs know the older `xlink:href` better than the plain `href`.
        writeln!(
            self.out,
            r#"<image class="{part}" x="{x}" y="{y}" width="{width}" height="{height}" xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="data:image/png;base64,{file}"/>"#
        )
    }
}
