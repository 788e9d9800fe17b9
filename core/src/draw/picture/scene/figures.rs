//! The shapes of items. Each is laid out in a square with a side of 1, from its middle, with `y` downwards.
//!
//! Every part is named `item` and then its kind. An SVG has that as its classes, by which a reader can leave
//! the items out.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2};
use std::io;

use crate::draw::emblem::ink;
use crate::draw::picture::canvas::{Canvas, Ink, Inscription, rectangle};
use crate::draw::picture::polyline::{Node, Polyline, straight};
use crate::draw::{Emblem, Figure, Rgb, Theme};
use crate::maze::Xy;

/// The rim of background round a figure, which parts it from the path.
const HALO: f64 = 0.07;
/// The middle of the ring of a key, which holds its text.
const BOW: Xy = (-0.16, -0.16);
/// The edge of a key's shaft and of its two teeth, measured along the shaft and across it.
const BLADE: [Xy; 12] = [
    (0.0, -0.06),
    (0.58, -0.06),
    (0.58, 0.05),
    (0.47, 0.05),
    (0.47, 0.21),
    (0.37, 0.21),
    (0.37, 0.05),
    (0.29, 0.05),
    (0.29, 0.21),
    (0.19, 0.21),
    (0.19, 0.05),
    (0.0, 0.05),
];

/// A square of a canvas, in pixels, in which one emblem is drawn.
pub(super) struct Easel<'a> {
    pub canvas: &'a mut dyn Canvas,
    pub theme: &'a Theme,
    pub centre: Xy,
    pub side: f64,
}

impl Easel<'_> {
    /// Draws `emblem`, which may lie on the path, and on a mark such as that of the entry.
    pub fn draw(&mut self, emblem: &Emblem, is_on_path: bool, is_on_mark: bool) -> io::Result<()> {
        let colour = emblem.colour(self.theme);
        let text = emblem.text.as_str();
        match emblem.figure {
            Figure::Key => self.key(text, colour),
            Figure::Lock => self.lock(text, colour),
            Figure::Treasure => self.chest(text, colour),
            Figure::Spawn => self.ghost(text, colour),
            Figure::Other => self.plate("item other", text, colour, colour),
            Figure::Label if is_on_path => self.plate("item label", text, colour, self.theme.path),
            Figure::Label if is_on_mark => self.plate("item label", text, colour, colour),
            Figure::Label => self.write("item label", text, colour, (0.0, 0.0), (0.94, 0.76)),
        }
    }

    fn key(&mut self, text: &str, colour: Rgb) -> io::Result<()> {
        const PART: &str = "item key";
        // The key lies along the diagonal, where it has the most room.
        let slanted =
            |(along, across): Xy| ((along - across) * FRAC_1_SQRT_2, (along + across) * FRAC_1_SQRT_2);
        self.silhouette(PART, colour, &[circle(BOW, 0.31), straight(BLADE.map(slanted))])?;
        if text.is_empty() {
            self.fill(PART, self.theme.background, &[circle(BOW, 0.14)])
        } else {
            self.write(PART, text, self.theme.background, BOW, (0.48, 0.5))
        }
    }

    fn lock(&mut self, text: &str, colour: Rgb) -> io::Result<()> {
        const PART: &str = "item lock";
        let paper = self.theme.background;
        let shackle = rounded((-0.26, -0.47), (0.26, 0.2), 0.26);
        self.silhouette(PART, colour, &[shackle, rounded((-0.37, -0.1), (0.37, 0.45), 0.08)])?;
        self.fill(PART, paper, &[arch((-0.15, -0.36), (0.15, -0.1), 0.15)])?;
        if text.is_empty() {
            self.fill(PART, paper, &[circle((0.0, 0.11), 0.09), rectangle((-0.04, 0.11), (0.04, 0.34))])
        } else {
            self.write(PART, text, paper, (0.0, 0.175), (0.64, 0.54))
        }
    }

    fn chest(&mut self, text: &str, colour: Rgb) -> io::Result<()> {
        const PART: &str = "item treasure";
        let paper = self.theme.background;
        let edge = if self.theme.background.is_dark() { paper } else { ink(self.theme) };
        // In black and white, the chest is only its edges.
        let wood = if colour == edge { paper } else { colour };
        self.silhouette(PART, edge, &[arch((-0.43, -0.35), (0.43, 0.35), 0.24)])?;
        let lid = arch((-0.37, -0.29), (0.37, -0.08), 0.18);
        self.fill(PART, wood, &[lid, rectangle((-0.37, -0.02), (0.37, 0.29))])?;
        if text.is_empty() {
            self.fill(PART, edge, &[rounded((-0.09, -0.15), (0.09, 0.13), 0.04)])
        } else {
            self.write(PART, text, edge, (0.0, 0.135), (0.68, 0.36))
        }
    }

    fn ghost(&mut self, text: &str, colour: Rgb) -> io::Result<()> {
        const PART: &str = "item spawn";
        let paper = self.theme.background;
        let hem = [
            (0.34, 0.0),
            (0.34, 0.42),
            (0.17, 0.27),
            (0.0, 0.42),
            (-0.17, 0.27),
            (-0.34, 0.42),
            (-0.34, 0.0),
        ];
        self.silhouette(PART, colour, &[arch((-0.34, -0.42), (0.34, 0.1), 0.34), straight(hem)])?;
        if text.is_empty() {
            self.fill(PART, paper, &[circle((-0.13, -0.1), 0.085), circle((0.13, -0.1), 0.085)])
        } else {
            self.write(PART, text, paper, (0.0, -0.02), (0.58, 0.5))
        }
    }

    /// A text on a plate of the background. The plate is round, unless the text needs a wider one.
    fn plate(&mut self, part: &str, text: &str, colour: Rgb, rim: Rgb) -> io::Result<()> {
        const RIM: f64 = 0.06;
        let is_short = text.chars().count() <= 2;
        let (half_height, radius, room) = if is_short { (0.49, 0.49, 0.7) } else { (0.33, 0.14, 0.82) };
        let plate = |inset: f64| {
            let (right, bottom) = (0.49 - inset, half_height - inset);
            [rounded((-right, -bottom), (right, bottom), radius - inset)]
        };
        self.fill(part, rim, &plate(0.0))?;
        self.fill(part, self.theme.background, &plate(RIM))?;
        self.write(part, text, colour, (0.0, 0.0), (room, 0.7))
    }

    /// Fills `shapes`, with a halo round them.
    fn silhouette(&mut self, part: &str, colour: Rgb, shapes: &[Polyline]) -> io::Result<()> {
        let shapes = self.in_pixels(shapes);
        // It is rounded to a tenth, so that it is short to write.
        let halo = (HALO * self.side * 10.0).round() / 10.0;
        self.canvas.path(part, Ink::Patch(self.theme.background, halo), &shapes)?;
        self.canvas.path(part, Ink::Fill(colour), &shapes)
    }

    fn fill(&mut self, part: &str, colour: Rgb, shapes: &[Polyline]) -> io::Result<()> {
        let shapes = self.in_pixels(shapes);
        self.canvas.path(part, Ink::Fill(colour), &shapes)
    }

    /// Writes `text` about `middle`, at most `room` wide and at most of this `size`.
    fn write(&mut self, part: &str, text: &str, colour: Rgb, middle: Xy, (room, size): Xy) -> io::Result<()> {
        let inscription =
            Inscription { text, middle: self.pixel(middle), room: room * self.side, size: size * self.side };
        self.canvas.inscribe(part, colour, inscription)
    }

    fn pixel(&self, (right, down): Xy) -> Xy {
        (self.centre.0 + right * self.side, self.centre.1 + down * self.side)
    }

    fn in_pixels(&self, shapes: &[Polyline]) -> Vec<Polyline> {
        let placed = |node: &Node| Node { at: self.pixel(node.at), ..*node };
        shapes.iter().map(|shape| shape.iter().map(placed).collect()).collect()
    }
}

// All of these run clockwise, as shapes that overlap in one path must.

fn circle((x, y): Xy, radius: f64) -> Polyline {
    rounded((x - radius, y - radius), (x + radius, y + radius), radius)
}

/// A rectangle with round corners.
fn rounded(top_left @ (left, _): Xy, bottom_right @ (right, bottom): Xy, radius: f64) -> Polyline {
    let mut shape = round_top(top_left, bottom_right, radius);
    shape.extend([(right, bottom - radius).into(), quarter_turn((right - radius, bottom))]);
    shape.extend([(left + radius, bottom).into(), quarter_turn((left, bottom - radius))]);
    shape
}

/// A rectangle whose top corners are round.
fn arch(top_left @ (left, _): Xy, bottom_right @ (_, bottom): Xy, radius: f64) -> Polyline {
    let mut shape = round_top(top_left, bottom_right, radius);
    shape.extend([bottom_right, (left, bottom)].map(Node::from));
    shape
}

fn round_top((left, top): Xy, (right, _): Xy, radius: f64) -> Polyline {
    Polyline::from_iter([
        (left, top + radius).into(),
        quarter_turn((left + radius, top)),
        (right - radius, top).into(),
        quarter_turn((right, top + radius)),
    ])
}

fn quarter_turn(at: Xy) -> Node {
    Node { at, turn: FRAC_PI_2 }
}
