//! Reads the pictures that a plugin's options name.

use super::{Info, OptionValue};
use crate::mask::{Outline, Shading};
use crate::maze::{GridKind, Tiling};
use crate::problem::{Notice, NoticeKind, Problem, ProblemKind, Result};
use crate::text::printable;

/// The picture of each picture option of one plugin, with the option's key. An empty option has none.
#[derive(Default)]
pub(crate) struct Pictures(Vec<(String, Option<Shading>)>);

impl Pictures {
    pub fn read(info: &Info, values: &[OptionValue], notices: &mut Vec<Notice>) -> Result<Self, Problem> {
        let mut pictures = Vec::new();
        for (name, text) in info.picture_texts(values) {
            let key = format!("options.{}", printable(name));
            let shading = outline_named(text)
                .and_then(|outline| outline.map(|outline| Shading::of(&outline, notices)).transpose())
                .map_err(|problem| problem.about(key.clone()))?;
            pictures.push((key, shading));
        }
        Ok(Self(pictures))
    }

    /// A grid of this kind that suits the first picture, if there is one.
    pub fn suitable_grid(&self, kind: GridKind) -> Option<Tiling> {
        self.0.iter().find_map(|(_, shading)| Some(shading.as_ref()?.suitable_grid(kind)))
    }

    /// Refuses a grid in which one of them could not be recognised, and tells of one in which it is coarse.
    pub fn vet(&self, tiling: Tiling, notices: &mut Vec<Notice>) -> Result<(), Problem> {
        for (key, shading) in &self.0 {
            let Some(shading) = shading else { continue };
            let advice = || shading.suitable_grid(tiling.kind()).advise_size();
            if shading.is_lost_in(tiling) {
                let message = format!("this grid ({tiling}) is too small to show the picture");
                return Err(Problem::new(ProblemKind::Declined, message).about(key.clone()).remedy(advice()));
            }
            if shading.is_coarse_in(tiling) {
                let message = format!("the picture may be hard to recognise on so few cells ({tiling})");
                notices.push(Notice::new(NoticeKind::Unusual, message).remedy(advice()));
            }
        }
        Ok(())
    }

    /// The tables of all of them on this grid, one after another. That of an empty option is white.
    pub fn tables(&self, tiling: Tiling) -> Vec<u8> {
        let mut tables = vec![0; self.0.len() * tiling.size().buffer_len()];
        self.draw_into(&mut tables, tiling);
        tables
    }

    /// Puts the table of each picture in its place in `tables`, and leaves that of an empty option as it is.
    pub fn draw_into(&self, tables: &mut [u8], tiling: Tiling) {
        for ((_, shading), table) in self.0.iter().zip(tables.chunks_mut(tiling.size().buffer_len())) {
            if let Some(shading) = shading {
                table.copy_from_slice(&shading.darkness(tiling));
            }
        }
    }
}

fn outline_named(text: &str) -> Result<Option<Outline>, Problem> {
    if text.is_empty() {
        return Ok(None);
    }
    cfg_select! {
        feature = "config" => crate::setting::values::outline(text, text.as_ref()),
        _ => text.parse().map(Some),
    }
}
