//! A file that is written out of sight, and then put in its place.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, TempPath};

use super::failed;
use super::resolve::nearest_existing;
use crate::problem::Result;
use crate::system::files::{create_temporary, create_unnamed, exchange, inherit_rights, keep, link};

/// A file that is being written, and will become `target` when it is installed.
pub(super) struct Staged {
    target: PathBuf,
    file: File,
    /// Its hidden name, which it needs only to replace a file, or where files can't be nameless.
    hidden: Option<TempPath>,
}

/// How to take back one step of [`install_all`].
enum Undo {
    RemoveFolder(PathBuf),
    RemoveFile(PathBuf),
    /// The earlier file, under a hidden name, and the name that it had.
    Restore(TempPath, PathBuf),
}

impl Staged {
    /// Creates the file in the nearest folder that exists. Missing folders are not made yet, so that a
    /// failed run leaves none.
    pub fn create(target: PathBuf) -> io::Result<Self> {
        let folder = nearest_existing(&target);
        let (file, hidden) = if let Ok(file) = create_unnamed(folder) {
            (file, None)
        } else {
            let (file, hidden) = hidden_file(folder)?.into_parts();
            (file, Some(hidden))
        };
        Ok(Self { target, file, hidden })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn folder(&self) -> &Path {
        nearest_existing(&self.target)
    }

    /// Does the slow part of replacing a file. If there is no earlier file to lose, the sync is skipped.
    fn prepare(&mut self) -> io::Result<()> {
        let Ok(earlier) = self.target.metadata() else { return Ok(()) };
        inherit_rights(&self.file, &earlier)?;
        self.file.sync_all()
    }

    /// Gives the file its name, and adds to `undos` how to take that back.
    fn install(mut self, undos: &mut Vec<Undo>) -> io::Result<()> {
        let missing: Vec<_> = self.target.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir_all(folder)?;
            undos.push(Undo::RemoveFolder(folder.into()));
        }
        // A nameless file can simply be linked, if the name is free.
        if self.hidden.is_none() && link(&self.file, &self.target).is_ok() {
            undos.push(Undo::RemoveFile(self.target));
            return Ok(());
        }
        let mut hidden = match self.hidden.take() {
            Some(hidden) => hidden,
            None => self.take_hidden_name()?,
        };
        keep(&self.file)?;
        // A swap keeps the earlier file under the hidden name, from where it can be restored.
        if self.target.is_file() && exchange(&hidden, &self.target).is_ok() {
            undos.push(Undo::Restore(hidden, self.target));
            return Ok(());
        }
        // Where nothing can be swapped, a second name keeps the earlier file, if the disk has such links.
        let undo = if self.target.exists() {
            let earlier = hidden_names().make_in(self.folder(), |name| fs::hard_link(&self.target, name));
            earlier.ok().map(|earlier| Undo::Restore(earlier.into_temp_path(), self.target.clone()))
        } else {
            Some(Undo::RemoveFile(self.target.clone()))
        };
        // Unlike `persist`, this replaces a file that a virus scanner is reading on Windows.
        fs::rename(&hidden, &self.target)?;
        hidden.disable_cleanup(true);
        undos.extend(undo);
        Ok(())
    }

    fn take_hidden_name(&mut self) -> io::Result<TempPath> {
        let folder = nearest_existing(&self.target);
        if let Ok(linked) = hidden_names().make_in(folder, |name| link(&self.file, name)) {
            return Ok(linked.into_temp_path());
        }
        // This file system has no links, or /proc is not mounted, so the contents are copied instead.
        let (copy, hidden) = hidden_file(folder)?.into_parts();
        let mut original = std::mem::replace(&mut self.file, copy);
        original.rewind()?;
        io::copy(&mut original, &mut self.file)?;
        self.prepare()?;
        Ok(hidden)
    }
}

/// Puts each file in its place. If one can't be, those before it are taken back.
pub(super) fn install_all(mut files: Vec<(PathBuf, Staged)>) -> Result<()> {
    files.iter_mut().try_for_each(|(path, file)| file.prepare().map_err(|error| failed(path, error)))?;
    let mut undos = Vec::new();
    let installed = files
        .into_iter()
        .try_for_each(|(path, file)| file.install(&mut undos).map_err(|error| failed(&path, error)));
    if installed.is_err() {
        for undo in undos.into_iter().rev() {
            let _ = match undo {
                Undo::RemoveFolder(folder) => fs::remove_dir(folder),
                Undo::RemoveFile(file) => fs::remove_file(file),
                Undo::Restore(earlier, name) => earlier.persist(name).map_err(Into::into),
            };
        }
    }
    installed
}

/// Makes hidden names. They are short whatever the output is called, so that a file with the longest
/// possible name can still be replaced.
pub(super) fn hidden_names() -> Builder<'static, 'static> {
    let mut names = Builder::new();
    names.prefix(".mazehost-");
    names
}

fn hidden_file(folder: &Path) -> io::Result<NamedTempFile> {
    hidden_names().make_in(folder, create_temporary)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_file_that_cannot_be_put_in_place_takes_back_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("old"), "earlier").unwrap();
        let stage = |name: &str| {
            let staged = Staged::create(folder.path().join(name)).unwrap();
            staged.file().write_all(b"later").unwrap();
            (name.into(), staged)
        };
        let files = ["old", "new/deep/file", "blocked"].map(stage);
        fs::create_dir(folder.path().join("blocked")).unwrap();

        assert!(install_all(files.into()).unwrap_err().to_string().starts_with("cannot write blocked"));
        assert_eq!(fs::read_to_string(folder.path().join("old")).unwrap(), "earlier");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}
