//! Clip art on a painting.

use tiny_skia::{FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};

use crate::draw::ClipArt;
use crate::draw::picture::Frame;

pub(super) struct Pasted {
    pixels: Pixmap,
    /// From those pixels to their place in the painting.
    placing: Transform,
}

impl Pasted {
    pub fn new(art: &ClipArt, frame: Frame) -> Option<Self> {
        // Painting blends only neighbouring pixels, so it would lose the fine lines of a picture that it shrinks.
        let art = art.shrunk_to(frame.width().max(frame.height()).ceil() as usize);
        let size = IntSize::from_wh(art.width as u32, art.height as u32)?;
        let [across, down] = [frame.width() / art.width as f64, frame.height() / art.height as f64];
        let placing = Transform::from_scale(across as f32, down as f32)
            .post_translate(frame.left.round() as f32, frame.top.round() as f32);
        Some(Self { pixels: Pixmap::from_vec(art.pixels.concat(), size)?, placing })
    }

    pub fn paint(&self, band: &mut Pixmap, shift: Transform) {
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        band.draw_pixmap(0, 0, self.pixels.as_ref(), &paint, self.placing.post_concat(shift), None);
    }
}
