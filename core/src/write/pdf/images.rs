//! The clip art in a PDF. Each picture is stored once, however many pages show it.

use std::sync::Arc;

use pdf_writer::{Filter, Finish, Name, Pdf, Ref};

use super::deflate;
use crate::draw::{ClipArt, Rgb};

/// The pictures that are used so far, each with the colour that it lies on.
#[derive(Default)]
pub(super) struct Images {
    used: Vec<(ClipArt, Rgb)>,
}

fn name_of(place: usize) -> String {
    format!("I{place}")
}

impl Images {
    /// The name by which a page shows `art` on this `ground`.
    pub fn name(&mut self, art: &ClipArt, ground: Rgb) -> String {
        let is_same = |(used, its_ground): &(ClipArt, Rgb)| {
            Arc::ptr_eq(&used.pixels, &art.pixels) && *its_ground == ground
        };
        let place = self.used.iter().position(is_same).unwrap_or_else(|| {
            self.used.push((art.clone(), ground));
            self.used.len() - 1
        });
        name_of(place)
    }

    /// Writes them all, and returns the name and the object of each.
    pub fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Vec<(String, Ref)> {
        let embedded = self.used.iter().map(|(art, ground)| embed(art, *ground, pdf, next));
        (0..).map(name_of).zip(embedded).collect()
    }
}

/// Print shops refuse transparency. So the soft edges are blended with the `ground`, and a stencil cuts the rest away.
fn embed(art: &ClipArt, ground: Rgb, pdf: &mut Pdf, next: &mut Ref) -> Ref {
    let image_ref = next.bump();
    let stencil_ref = next.bump();
    let is_grey = art.on(ground).all(|colour| super::grey_of(colour).is_some());
    let channels = if is_grey { 1 } else { 3 };
    let samples: Vec<_> = art.on(ground).flat_map(|colour| colour.0.into_iter().take(channels)).collect();
    let samples = deflate(&samples);
    let mut image = pdf.image_xobject(image_ref, &samples);
    image.filter(Filter::FlateDecode);
    image.width(art.width as i32).height(art.height as i32).bits_per_component(8);
    image.pair(Name(b"Mask"), stencil_ref);
    if is_grey {
        image.color_space().device_gray();
    } else {
        image.color_space().device_rgb();
    }
    image.finish();

    // Each row starts a new byte, and a set bit is a pixel that is cut away.
    let byte = |pixels: &[[u8; 4]]| {
        let bits = pixels.iter().zip((0..8).rev());
        bits.map(|(&[.., opacity], place)| u8::from(opacity == 0) << place).sum::<u8>()
    };
    let bits: Vec<_> = art.pixels.chunks(art.width).flat_map(|row| row.chunks(8).map(byte)).collect();
    let bits = deflate(&bits);
    let mut stencil = pdf.image_xobject(stencil_ref, &bits);
    stencil.filter(Filter::FlateDecode);
    stencil.width(art.width as i32).height(art.height as i32).bits_per_component(1).image_mask(true);
    image_ref
}
