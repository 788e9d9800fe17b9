//! The file that goes with an output, such as the tileset of a Tiled map.

use std::path::{Component, Path, PathBuf};

use super::{Claims, failed, is_stream};
use crate::draw::Style;
use crate::key;
use crate::problem::{Notice, NoticeKind, Problem, Result};
use crate::text::quoted;
use crate::write::format::Format;
use crate::write::subject::WriteFile;
use crate::write::tiled::FoundTileset;

pub(super) struct CompanionFile {
    pub path: PathBuf,
    pub write: WriteFile,
    /// Where it lies. Two outputs that share it agree on this, however they spell its path.
    pub place: PathBuf,
    /// The way to it from the folder of the output, if the user has named it.
    pub reference: Option<String>,
    /// Whether it exists and may hold the user's own work, so that it must not be written.
    pub is_kept: bool,
}

impl CompanionFile {
    /// The companion of the output at `path`, which goes by `name`. There is none if `format` has none, or if
    /// it would have to lie beside a stream.
    pub fn of(path: &Path, name: &str, format: Format, style: &Style) -> Result<Option<Self>> {
        let Some(companion) = format.writer().companion else { return Ok(None) };
        let refusal = |problem: Problem| problem.context(format!("cannot write {format}"));
        let named = style.tileset.as_deref().filter(|_| format.has_tileset());
        let reference = named.map(|tileset| reference(path, tileset)).transpose()?;
        let link = reference.as_deref().unwrap_or(name);
        if let Some(forbidden) = link.chars().find(|&c| (companion.forbids)(c)) {
            let forbidden = quoted(&forbidden.to_string());
            let message = format!("the files can't refer to each other with {forbidden} in their names");
            return Err(refusal(Problem::bad_value(message).remedy("choose another name")).into());
        }
        let path = match named {
            Some(tileset) => tileset.into(),
            None if is_stream(path) => return Ok(None),
            None => path.with_file_name((companion.name)(name)),
        };
        let is_kept = format.has_tileset() && keeps_tileset(&path, style).map_err(refusal)?;
        Ok(Some(Self { place: place_of(&path)?, path, write: companion.write, reference, is_kept }))
    }

    pub fn claim(&self, claims: &mut Claims) -> Result<()> {
        if self.is_kept {
            claims.protect(&self.path, "the tileset")
        } else {
            claims.share(&self.path, self.place.clone())
        }
    }

    /// A notice if it would usually be written, and is not.
    pub fn notice(&self) -> Option<Notice> {
        (self.is_kept && self.reference.is_none()).then(|| {
            let message = format!("{} has been repainted, so it stays as it is", self.path.display());
            Notice::new(NoticeKind::Output, message).remedy("delete it to get a plain one")
        })
    }
}

/// Whether the tileset at `path` must stay: one that the user has named or repainted. Fails if that won't
/// fit a map in `style`.
fn keeps_tileset(path: &Path, style: &Style) -> Result<bool, Problem> {
    let is_named = style.tileset.is_some();
    match FoundTileset::at(path) {
        Some(found) if is_named || !found.is_untouched() => found.vet(style).map(|()| true),
        None if is_named && path.exists() => {
            let problem =
                Problem::bad_value(format!("the tileset {} can't be read as a PNG", path.display()));
            Err(problem.remedy("name another file"))
        }
        _ => Ok(false),
    }
}

/// The way from the folder of `level` to `tileset`, with the slashes that Tiled has on every system. A level
/// that goes to a stream is taken to lie in the working folder.
fn reference(level: &Path, tileset: &Path) -> Result<String> {
    let mut folder = place_of(if is_stream(level) { Path::new("level") } else { level })?;
    folder.pop();
    let place = place_of(tileset)?;
    let shared = folder.components().zip(place.components()).take_while(|(one, other)| one == other).count();
    let way = if shared == 0 {
        // They lie on different drives.
        place.to_str().map(|whole| whole.replace('\\', "/"))
    } else {
        let up = folder.components().skip(shared).map(|_| Some(".."));
        let down = place.components().skip(shared).map(|part| part.as_os_str().to_str());
        up.chain(down).collect::<Option<Vec<_>>>().map(|parts| parts.join("/"))
    };
    way.ok_or_else(|| {
        let problem =
            Problem::bad_value(format!("a map can't name {}, which is not UTF-8", tileset.display()));
        problem.about(key::TILESET).remedy("choose another name").into()
    })
}

/// `path` made absolute, with no dots in it. Links are not followed, as Tiled and browsers don't follow them
/// when they put two paths together.
fn place_of(path: &Path) -> Result<PathBuf> {
    let mut place = PathBuf::new();
    for part in std::path::absolute(path).map_err(|error| failed(path, error))?.components() {
        if part == Component::ParentDir {
            place.pop();
        } else {
            place.push(part);
        }
    }
    Ok(place)
}
