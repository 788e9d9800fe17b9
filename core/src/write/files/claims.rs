//! Keeps the outputs of one run from overwriting each other, or its inputs.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};

use super::resolve::{ResolvedPath, nearest_existing};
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
    /// Where the output files lie. They are sorted, so a folder comes just before what is in it.
    files: BTreeSet<PathBuf>,
    /// Those of them that go with another file, and that several may share.
    companions: HashSet<PathBuf>,
}

impl Claims {
    /// Each of the `inputs` comes with its role, such as "the config". `-` is stdin.
    pub fn new(inputs: &[(PathBuf, &'static str)]) -> Self {
        let metadata = |path: &Path| if is_stdout(path) { stdin()?.metadata() } else { path.metadata() };
        let inputs =
            inputs.iter().filter_map(|(path, role)| Some((Identity::of(path, metadata(path))?, *role)));
        Self { inputs: inputs.collect(), ..Self::default() }
    }

    /// Where the files that were claimed so far lie.
    pub(super) fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// Refuses an output that is an input. Returns its identity, if it exists.
    pub(super) fn refuse_input(
        &self,
        path: &Path,
        metadata: io::Result<Metadata>,
    ) -> Result<Option<Identity>> {
        let Some(existing) = Identity::of(path, metadata) else { return Ok(None) };
        let role = self.inputs.get(&existing).copied().or(FileKind::in_folder(path).map(|_| "a plugin"));
        if let Some(role) = role {
            return Err(would_be_lost(path, role));
        }
        Ok(Some(existing))
    }

    /// Counts the file at `path` as one more input, with this role.
    pub(super) fn protect(&mut self, path: &Path, role: &'static str) -> Result<()> {
        let Some(identity) = Identity::of(path, path.metadata()) else { return Ok(()) };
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
        let metadata = match &resolved {
            ResolvedPath::Stream if is_stdout(path) => stdout().and_then(|out| out.metadata()),
            ResolvedPath::Stream => path.metadata(),
            ResolvedPath::File(file) => file.metadata(),
        };
        if let Some(existing) = self.refuse_input(path, metadata)? {
            // A stream may be claimed again under the same name, as it takes outputs one after the other.
            let stream = matches!(resolved, ResolvedPath::Stream).then_some(path);
            let earlier = self.existing.insert(existing, stream.map(Into::into));
            if earlier.is_some_and(|earlier| stream.is_none() || earlier.as_deref() != stream) {
                return Err(twice());
            }
        }
        let ResolvedPath::File(file) = resolved else { return Ok(()) };
        check_writable(path, &file).map_err(|error| failed(path, error))?;
        let next = self.files.range(file.clone()..).next();
        if next == Some(&file) {
            return Err(twice());
        }
        let holds_another = next.is_some_and(|next| next.starts_with(&file));
        let folder_and_file = if holds_another {
            Some(file.as_path())
        } else {
            file.ancestors().find(|&folder| self.files.contains(folder))
        };
        if let Some(path) = folder_and_file {
            let message = format!("{} would be both an output and the folder of another", path.display());
            return Err(Problem::conflict(message).remedy("rename one").into());
        }
        self.files.insert(file);
        Ok(())
    }
}

fn would_be_lost(path: &Path, role: &str) -> Error {
    let message = format!("the output {} is {role}, which would be lost", describe(path));
    Problem::conflict(message).remedy("choose another output").into()
}

/// Finds out whether `file`, which is where `path` leads, could be put in place.
fn check_writable(path: &Path, file: &Path) -> io::Result<()> {
    if file.is_dir() || path.as_os_str().as_encoded_bytes().ends_with(b"/") {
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
