//! An algorithm that has been found, but whose plugin has not been opened.

use std::fmt;
use std::path::{Path, PathBuf};

use mazehost_plugin_api::harness::Info;

use super::Function;
use super::bundled::{ALIASES, BUNDLED_ADD_ONS, is_among, link_of};
use super::file_kind::FileKind;
use crate::system::trust::{is_as_safe_as_program, is_users_own};
use crate::text::{fold_name, printable};

/// An algorithm, and where it comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Algorithm {
    /// In lower case, with dashes.
    pub name: String,
    /// `None` if it is bundled, or a registered function.
    pub file: Option<PathBuf>,
    /// How its folder came to be searched, or `None` if it was not found by searching a folder.
    found_in: Option<FolderKind>,
    pub(super) function: Option<Function>,
}

/// How a folder came to be searched for plugins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "files"), expect(dead_code, reason = "only the usual places have these"))]
pub(super) enum FolderKind {
    /// It was named for this run, so it must exist.
    Named,
    /// It is listed in `MAZEHOST_PLUGINS`, which another shell may not share.
    FromEnvironment,
    /// It is in the user's data folder.
    UsersData,
    /// It was installed with the program.
    Installed,
    /// It lies beside the program, as in a download. That may be a folder that others can write to.
    BesideProgram,
    /// It merely lies where the program was started, so other users may have put files in it.
    InWorkingDirectory,
}

impl FolderKind {
    /// Whether `file`, in a folder of this kind, may be run without being asked for by its path.
    pub fn trusts(self, file: &Path) -> bool {
        match self {
            Self::Named | Self::FromEnvironment | Self::UsersData | Self::Installed => true,
            Self::BesideProgram => is_users_own(file) || is_as_safe_as_program(file),
            Self::InWorkingDirectory => is_users_own(file),
        }
    }
}

impl Algorithm {
    /// An algorithm that needs no search: it is bundled or registered, or a host has named it to its worker.
    pub(super) fn known(name: String, file: Option<PathBuf>) -> Self {
        Self { name, file, found_in: None, function: None }
    }

    pub(super) fn registered(name: &str, function: Function) -> Self {
        Self { function: Some(function), ..Self::known(printable(name), None) }
    }

    pub(super) fn in_file(file: PathBuf, found_in: Option<FolderKind>) -> Self {
        Self { name: Self::name_in(&file), file: Some(file), found_in, function: None }
    }

    /// A plugin is named after its file: `libhunt_kill.so` and `hunt-kill.wasm` both hold `hunt-kill`.
    pub fn name_in(file: &Path) -> String {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let prefix = if FileKind::of(file) == FileKind::Native { "lib" } else { "" };
        let name = stem.strip_prefix(prefix).filter(|rest| !rest.is_empty()).unwrap_or(&stem);
        printable(&name.to_lowercase().replace(['_', ' '], "-"))
    }

    /// The kind of its file, if it has one.
    pub(super) fn file_kind(&self) -> Option<FileKind> {
        self.file.as_deref().map(FileKind::of)
    }

    /// The value of the `algo` setting that gives this algorithm again.
    pub fn as_typed(&self) -> String {
        match &self.file {
            Some(file) if self.found_in.is_none() => file.display().to_string(),
            _ => self.name.clone(),
        }
    }

    /// The folder that another run would have to be told of, to find this algorithm by its name.
    pub(crate) fn folder_to_name(&self) -> Option<&Path> {
        match self.found_in? {
            FolderKind::Named | FolderKind::FromEnvironment => self.file.as_ref()?.parent(),
            FolderKind::UsersData
            | FolderKind::Installed
            | FolderKind::BesideProgram
            | FolderKind::InWorkingDirectory => None,
        }
    }

    pub(super) fn is_in_usual_folder(&self) -> bool {
        matches!(
            self.found_in,
            Some(FolderKind::UsersData | FolderKind::Installed | FolderKind::BesideProgram)
        )
    }

    /// Its name, and also its path unless it is a shipped plugin. `info` is what it says about itself.
    pub(crate) fn credit(&self, info: &Info) -> String {
        if self.file.is_none() || self.is_shipped_file(info) { self.name.clone() } else { self.to_string() }
    }

    /// A file has no mark of who built it. So it counts as shipped if it lies where a build, a download or an
    /// installation puts those, and describes itself just as the bundled plugin of its name does.
    fn is_shipped_file(&self, info: &Info) -> bool {
        let is_in_place = matches!(
            self.found_in,
            Some(FolderKind::InWorkingDirectory | FolderKind::BesideProgram | FolderKind::Installed)
        );
        is_in_place
            && self.file_kind() == Some(FileKind::Native)
            && link_of(&self.name).is_some_and(|link| link().is_ok_and(|bundled| bundled.info() == info))
    }

    /// Where it comes from, in words: the path of its file, `bundled` or `registered`.
    pub fn source(&self) -> String {
        match &self.file {
            Some(file) => printable(&file.display().to_string()),
            None if self.function.is_some() => "registered".into(),
            None => "bundled".into(),
        }
    }

    /// Whether it can be told to be an add-on without opening a file.
    pub(crate) fn is_known_as_add_on(&self) -> bool {
        match &self.function {
            Some(function) => function.plugin().info().is_add_on,
            None => is_among(BUNDLED_ADD_ONS, &self.name),
        }
    }

    /// Whether `name` is its name or an alias, in any spelling.
    pub fn answers_to(&self, name: &str) -> bool {
        let own_name = fold_name(&self.name);
        own_name == fold_name(name) || own_name == fold_name(resolve_alias(name))
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.source())
    }
}

/// The name that the alias `name` stands for, or `name` itself if it is no alias.
pub(super) fn resolve_alias(name: &str) -> &str {
    let aliased =
        ALIASES.iter().find(|(_, aliases)| aliases.iter().any(|alias| fold_name(alias) == fold_name(name)));
    aliased.map_or(name, |(canonical, _)| canonical)
}
