//! Keeps the outputs of one run from overwriting each other, or its inputs.

use std::collections::{BTreeSet, HashMap};
use std::fs::{File, Metadata};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use super::place::Place;
use super::{describe, failed, is_stdout, vet};
use crate::cli::console;
use crate::plugin::is_library;
use crate::{Error, Result};

/// What tells an existing file from every other, under any name.
pub(in crate::cli) type Identity = (u64, u64);

fn identity(file: io::Result<Metadata>) -> Option<Identity> {
    file.ok().filter(Metadata::is_file).map(|file| (file.dev(), file.ino()))
}

/// The files that a run reads, and those that it has said that it will write.
#[derive(Default)]
pub(in crate::cli) struct Claims {
    /// Each with its role.
    inputs: HashMap<Identity, &'static str>,
    /// The outputs that exist already, each with its name if it is a stream.
    existing: HashMap<Identity, Option<PathBuf>>,
    /// Where the output files lie, which sorts a folder just before what is in it.
    files: BTreeSet<PathBuf>,
}

impl Claims {
    /// `-` among the `inputs` is stdin.
    pub fn new(inputs: &[(&Path, &'static str)]) -> Self {
        let metadata = |path: &Path| match path {
            _ if is_stdout(path) => File::from(io::stdin().as_fd().try_clone_to_owned()?).metadata(),
            _ => path.metadata(),
        };
        let inputs = inputs.iter().filter_map(|&(path, role)| Some((identity(metadata(path))?, role)));
        Self { inputs: inputs.collect(), ..Self::default() }
    }

    /// Where the files that were claimed so far lie.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// Refuses an output that is an input. Returns its identity, if it exists.
    pub fn spare_inputs(&self, path: &Path, metadata: io::Result<Metadata>) -> Result<Option<Identity>> {
        let Some(existing) = identity(metadata) else { return Ok(None) };
        match self.inputs.get(&existing).copied().or(is_library(path).then_some("a plugin")) {
            Some(role) => Err(Error::refused(format!(
                "the output {} is {role}, which would be lost; choose another output",
                describe(path)
            ))),
            None => Ok(Some(existing)),
        }
    }

    /// Refuses an output that could not be written, or that clashes with an input or another output.
    pub fn add(&mut self, path: &Path) -> Result<()> {
        let place = Place::of(path).map_err(|error| failed(path, error))?;
        let twice =
            || Error::refused(format!("two outputs would be written to {}; rename one", describe(path)));
        let (metadata, stream) = match &place {
            Place::Stream if is_stdout(path) => {
                (console::stdout().and_then(|out| out.metadata()), Some(path))
            }
            Place::Stream => (path.metadata(), Some(path)),
            Place::File(file) => (file.metadata(), None),
        };
        if let Some(existing) = self.spare_inputs(path, metadata)? {
            // One stream under one name takes its outputs one after the other.
            let earlier = self.existing.insert(existing, stream.map(Into::into));
            if earlier.is_some_and(|earlier| stream.is_none() || earlier.as_deref() != stream) {
                return Err(twice());
            }
        }
        let Place::File(file) = place else { return Ok(()) };
        vet::writable(path, &file).map_err(|error| failed(path, error))?;
        let next = self.files.range(file.clone()..).next();
        if next == Some(&file) {
            return Err(twice());
        }
        let inside = next.filter(|next| next.starts_with(&file)).map(|_| file.as_path());
        if let Some(both) = inside.or_else(|| file.ancestors().find(|&folder| self.files.contains(folder))) {
            return Err(Error::refused(format!(
                "{} would be both an output and the folder of another; rename one",
                both.display()
            )));
        }
        self.files.insert(file);
        Ok(())
    }
}
