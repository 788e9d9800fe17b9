//! Keeps the outputs of one run from overwriting each other, or its inputs.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use super::resolve::{ResolvedPath, nearest_existing};
use super::spelling::{folded, lead_to_one_place};
use super::staged::Staged;
use super::{describe, failed, is_stdout, stdout};
use crate::backend::FileKind;
use crate::problem::{Error, Problem, Result};
use crate::system::files::{Identity, check_replaceable};
use crate::system::streams::stdin;

/// The files that a run reads, and those that it has said that it will write.
#[derive(Default)]
pub struct Claims {
    /// The files that are read, each with its role, such as "the config".
    inputs: HashMap<Identity, &'static str>,
    /// The outputs that exist already, each with its name if it is a stream.
    existing: HashMap<Identity, Option<PathBuf>>,
    /// Where each output file lies: folded, and as it is spelt. They are sorted, so a folder comes just before
    /// what is in it.
    files: BTreeSet<(PathBuf, PathBuf)>,
    /// Those of them that go with another file, and that several may share.
    companions: HashSet<PathBuf>,
}

impl Claims {
    /// Each of the `inputs` comes with its role, such as "the config". `-` is stdin.
    pub fn new(inputs: &[(PathBuf, &'static str)]) -> Self {
        let identity = |path: &Path| {
            if is_stdout(path) { Identity::of_stream(&stdin().ok()?) } else { Identity::at(path) }
        };
        let inputs = inputs.iter().filter_map(|(path, role)| Some((identity(path)?, *role)));
        Self { inputs: inputs.collect(), ..Self::default() }
    }

    /// Where the files that were claimed so far lie.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(_, file)| file.as_path())
    }

    /// Refuses an output that is an input.
    pub(super) fn refuse_input(&self, path: &Path) -> Result<()> {
        Identity::at(path).map_or(Ok(()), |existing| self.refuse_as_input(path, &existing))
    }

    /// The same, for an output that is known to be the `existing` file.
    fn refuse_as_input(&self, path: &Path, existing: &Identity) -> Result<()> {
        let role = self.inputs.get(existing).copied().or(FileKind::in_folder(path).map(|_| "a plugin"));
        role.map_or(Ok(()), |role| Err(would_be_lost(path, role)))
    }

    /// Counts the file at `path` as one more input, with this role.
    pub(super) fn protect(&mut self, path: &Path, role: &'static str) -> Result<()> {
        let Some(identity) = Identity::at(path) else { return Ok(()) };
        if self.existing.contains_key(&identity) {
            return Err(would_be_lost(path, role));
        }
        self.inputs.insert(identity, role);
        Ok(())
    }

    /// Claims a companion, unless another output has claimed it as one. `place` is the same for all its names.
    pub(super) fn share(&mut self, path: &Path, place: PathBuf) -> Result<()> {
        if self.companions.insert(place) { self.add(path) } else { Ok(()) }
    }

    /// Claims `path` as an output of this run.
    ///
    /// # Errors
    ///
    /// If it could not be written, or clashes with an input or another output.
    pub fn add(&mut self, path: &Path) -> Result<()> {
        let resolved = ResolvedPath::of(path).map_err(|error| failed(path, error))?;
        let twice = || {
            Error::from(
                Problem::conflict(format!("two outputs would be written to {}", describe(path)))
                    .remedy("rename one"),
            )
        };
        let identity = match &resolved {
            ResolvedPath::Stream if is_stdout(path) => stdout().ok().as_ref().and_then(Identity::of_stream),
            ResolvedPath::Stream => Identity::at(path),
            ResolvedPath::File(file) => Identity::at(file),
        };
        if let Some(existing) = identity {
            self.refuse_as_input(path, &existing)?;
            // A stream may be claimed again under the same name, as it takes outputs one after the other.
            let stream = matches!(resolved, ResolvedPath::Stream).then_some(path);
            let earlier = self.existing.insert(existing, stream.map(Into::into));
            if earlier.is_some_and(|earlier| stream.is_none() || earlier.as_deref() != stream) {
                return Err(twice());
            }
        }
        let ResolvedPath::File(file) = resolved else { return Ok(()) };
        check_writable(path, &file).map_err(|error| failed(path, error))?;
        if self.has_file_at(&file) {
            return Err(twice());
        }
        let folder_and_file = if self.has_file_within(&file) {
            Some(file.as_path())
        } else {
            file.ancestors().find(|folder| self.has_file_at(folder))
        };
        if let Some(path) = folder_and_file {
            let message = format!("{} would be both an output and the folder of another", path.display());
            return Err(Problem::conflict(message).remedy("rename one").into());
        }
        self.files.insert((folded(&file), file));
        Ok(())
    }

    /// Whether an output has been claimed at `place`, in any spelling that its disk takes for the same.
    fn has_file_at(&self, place: &Path) -> bool {
        let key = folded(place);
        let mut alike = self.files_from(&key).take_while(|(other_key, _)| *other_key == key);
        alike.any(|(_, file)| lead_to_one_place(place, file))
    }

    /// The same, for an output anywhere below `folder`.
    fn has_file_within(&self, folder: &Path) -> bool {
        let key = folded(folder);
        let mut below = self.files_from(&key).take_while(|(other_key, _)| other_key.starts_with(&key));
        below.any(|(_, file)| lead_to_one_place(folder, file))
    }

    /// The claimed files, from the first whose folded path doesn't sort before `key`.
    fn files_from(&self, key: &Path) -> impl Iterator<Item = &(PathBuf, PathBuf)> {
        self.files.range((key.to_owned(), PathBuf::new())..)
    }
}

fn would_be_lost(path: &Path, role: &str) -> Error {
    let message = format!("the output {} is {role}, which would be lost", describe(path));
    Problem::conflict(message).remedy("choose another output").into()
}

/// Finds out whether `file`, which is where `path` leads, could be put in place.
fn check_writable(path: &Path, file: &Path) -> io::Result<()> {
    if file.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let folder = nearest_existing(file);
    // Looking a name up finds out whether it is too long, even if its own folder is yet to be made.
    for name in file.strip_prefix(folder).unwrap_or(file) {
        match folder.join(name).symlink_metadata() {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => {}
        }
    }
    // A file is made and at once dropped, which shows that the folder can be written to.
    Staged::create(file.into())?;
    if file.exists() { check_replaceable(file, folder) } else { Ok(()) }
}
