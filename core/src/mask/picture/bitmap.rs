//! A still picture that is stored as pixels.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, metadata::Orientation};

use super::{Undecodable, checked_area, jpeg};
use crate::text::printable;

/// Decodes the picture, and undoes the turn or the mirroring that its Exif data tell of.
pub(super) fn decode(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage, Undecodable> {
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    checked_area(decoder.dimensions())?;
    if format == ImageFormat::Jpeg {
        jpeg::check_whole(bytes)?;
    }
    // A fault in the Exif data is no reason to refuse the pixels.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}

impl From<ImageError> for Undecodable {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Limits(_) => Self::TooLarge,
            ImageError::Unsupported(what) => Self::Unsupported {
                why: format!("it is stored in a way that is not read ({})", printable(&what.to_string())),
                remedy: "save it again as a PNG",
            },
            // The error itself would only put the name of the format before its cause.
            _ => Self::damaged(std::error::Error::source(&error).unwrap_or(&error)),
        }
    }
}
