//! From an algorithm's name to its file. No plugin is opened here.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use super::Function;
use super::bundled::{ALIASES, BUNDLED};
use crate::key;
use crate::problem::{Notice, NoticeKind, Problem, ProblemKind, Remedy, Result};
use crate::system::process::is_users_own;
use crate::text::{fold, printable};

/// An algorithm, and where it comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Algorithm {
    /// In lower case, with dashes.
    pub name: String,
    /// `None` if it is bundled, or a registered function.
    pub file: Option<PathBuf>,
    /// How its folder came to be searched, or `None` if it was asked for by its path.
    found_in: Option<Standing>,
    pub(super) function: Option<Function>,
}

impl Algorithm {
    /// One that has been found already, as a worker is told of it.
    pub(super) fn known(name: String, file: Option<PathBuf>) -> Self {
        Self { name, file, found_in: None, function: None }
    }

    fn in_file(file: PathBuf, found_in: Option<Standing>) -> Self {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.strip_prefix("lib").filter(|rest| !rest.is_empty()).unwrap_or(&stem);
        Self {
            name: printable(&name.to_lowercase().replace(['_', ' '], "-")),
            file: Some(file),
            found_in,
            function: None,
        }
    }

    /// The value of the `algo` setting that gives this algorithm again.
    pub fn as_typed(&self) -> String {
        self.file
            .as_ref()
            .filter(|_| self.found_in.is_none())
            .map_or_else(|| self.name.clone(), |file| file.display().to_string())
    }

    /// The folder that another run would have to be told of, to find this algorithm by its name.
    pub(crate) fn folder_to_name(&self) -> Option<&Path> {
        self.file
            .as_ref()?
            .parent()
            .filter(|_| matches!(self.found_in, Some(Standing::Named | Standing::Listed)))
    }

    /// Its file, `bundled` or `registered`.
    pub fn source(&self) -> String {
        let linked = if self.function.is_some() { "registered" } else { "bundled" };
        self.file.as_ref().map_or_else(|| linked.into(), |file| printable(&file.display().to_string()))
    }

    /// Whether `name` is its name or an alias, in any spelling.
    pub fn answers_to(&self, name: &str) -> bool {
        [fold(name), fold(canonical(name))].contains(&fold(&self.name))
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ({})", self.name, self.source())
    }
}

fn canonical(name: &str) -> &str {
    let aliased = ALIASES.iter().find(|(_, aliases)| aliases.iter().any(|alias| fold(alias) == fold(name)));
    aliased.map_or(name, |(canonical, _)| canonical)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "files"), expect(dead_code, reason = "only the usual places have these"))]
enum Standing {
    /// Named for this run, so it must exist.
    Named,
    /// Listed in the environment, which another shell may not share.
    Listed,
    /// One of the user's usual places.
    Usual,
    /// Merely where the program was started, so others may have put files there.
    Nearby,
}

/// The folders to search, first to last. The bundled algorithms come after them all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalog {
    folders: Vec<(PathBuf, Standing)>,
    functions: Vec<Algorithm>,
}

/// Every file of one name in the first folder that has the name. More than one is an error.
type Namesakes = Vec<Algorithm>;

impl Catalog {
    /// The places that the program searches: `MAZEHOST_PLUGINS`, `./plugins`, the user's data folder,
    /// and `../lib/mazehost/plugins` from the running program.
    #[cfg(feature = "files")]
    pub fn usual() -> Self {
        let listed = std::env::var_os("MAZEHOST_PLUGINS").unwrap_or_default();
        let listed = std::env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty());
        let personal = dirs::data_dir().map(|data| data.join("mazehost/plugins"));
        let installed = std::env::current_exe()
            .ok()
            .and_then(|exe| Some(exe.parent()?.parent()?.join("lib/mazehost/plugins")));
        let usual = |folder| (folder, Standing::Usual);
        let nearby = ("plugins".into(), Standing::Nearby);
        Self {
            folders: listed
                .map(|folder| (folder, Standing::Listed))
                .chain([nearby])
                .chain(personal.into_iter().chain(installed).map(usual))
                .collect(),
            functions: Vec::new(),
        }
    }

    /// Makes `function` the algorithm of this name, ahead of any file and of any registered before.
    pub fn register(&mut self, name: &str, function: Function) {
        let known = Algorithm::known(printable(name), None);
        self.functions.push(Algorithm { function: Some(function), ..known });
    }

    /// Searches `folder` ahead of all the others. It must exist.
    pub fn prepend(&mut self, folder: PathBuf) {
        self.folders.insert(0, (folder, Standing::Named));
    }

    /// Searches `folder` ahead of the usual ones, but after those that were named before. It must exist.
    pub fn name_folder(&mut self, folder: PathBuf) {
        let named = self.folders.iter().take_while(|(_, standing)| *standing == Standing::Named).count();
        self.folders.insert(named, (folder, Standing::Named));
    }

    /// The folders, first to last.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.folders.iter().map(|(folder, _)| folder.as_path())
    }

    /// The algorithm that a name or a path stands for.
    ///
    /// # Errors
    ///
    /// If there is none, or more than one.
    pub fn find(&self, name: &str, notices: &mut Vec<Notice>) -> Result<Algorithm, Problem> {
        let missing = |message: String| Problem::new(ProblemKind::UnknownName, message).about(key::ALGO);
        let mut skipped = Vec::new();
        let all = self.scan(&mut skipped)?;
        if name.contains(std::path::is_separator) || is_library(Path::new(name)) {
            return if Path::new(name).is_file() {
                Ok(Algorithm::in_file(name.into(), None))
            } else {
                Err(missing(format!("there is no plugin file {}", printable(name))).remedy("check the path"))
            };
        }
        let skipped: Vec<_> = skipped.iter().filter(|file| file.answers_to(name)).map(distrust).collect();
        let without_lib = fold(name).strip_prefix("lib").map(str::to_owned);
        let found = [Some(fold(name)), Some(fold(canonical(name))), without_lib]
            .into_iter()
            .find_map(|key| all.get(&key?));
        match (found, skipped.first()) {
            (Some(namesakes), _) => {
                notices.extend(skipped);
                only(namesakes).map_err(|problem| problem.about(key::ALGO))
            }
            (None, Some(skipped)) => Err(skipped
                .remedies()
                .iter()
                .cloned()
                .fold(missing(skipped.message().into()), Problem::remedy)),
            (None, None) if all.is_empty() => {
                Err(missing("no algorithm is bundled in this build and no plugin was found".into())
                    .remedy(Remedy::set(key::PLUGINS, "DIR")))
            }
            (None, None) => {
                let known: Vec<_> = all.values().map(|namesakes| namesakes[0].name.as_str()).collect();
                Err(Problem::unknown("algorithm", name, &known).about(key::ALGO))
            }
        }
    }

    /// Every algorithm by name, each with the reason why it can't be used, if there is one.
    ///
    /// # Errors
    ///
    /// If a folder that was named can't be read.
    pub fn list(&self, notices: &mut Vec<Notice>) -> Result<Vec<(Algorithm, Option<Problem>)>, Problem> {
        let mut skipped = Vec::new();
        let all = self.scan(&mut skipped)?;
        notices.extend(skipped.iter().map(distrust));
        Ok(all.values().map(|namesakes| (namesakes[0].clone(), only(namesakes).err())).collect())
    }

    fn scan(&self, skipped: &mut Vec<Algorithm>) -> Result<BTreeMap<String, Namesakes>, Problem> {
        let mut all: BTreeMap<_, _> =
            self.functions.iter().map(|function| (fold(&function.name), vec![function.clone()])).collect();
        for (folder, standing) in &self.folders {
            let entries = match std::fs::read_dir(folder) {
                Ok(entries) => entries,
                Err(_) if *standing != Standing::Named => continue,
                Err(error) => {
                    return Err(Problem::bad_value(format!(
                        "cannot read the folder {}: {error}",
                        folder.display()
                    ))
                    .about(key::PLUGINS)
                    .remedy("check the path"));
                }
            };
            let mut files: Vec<_> = entries
                .flatten()
                .map(|entry| entry.path())
                .filter(|file| is_library(file) && !file.is_dir())
                .collect();
            files.sort();
            let mut here: BTreeMap<_, Namesakes> = BTreeMap::new();
            for file in files {
                let is_trusted = *standing != Standing::Nearby || is_users_own(&file);
                let algorithm = Algorithm::in_file(file, Some(*standing));
                match fold(&algorithm.name) {
                    key if all.contains_key(&key) => {}
                    key if is_trusted => here.entry(key).or_default().push(algorithm),
                    _ => skipped.push(algorithm),
                }
            }
            all.append(&mut here);
        }
        for (name, _) in BUNDLED {
            all.entry(fold(name)).or_insert_with(|| vec![Algorithm::known((*name).into(), None)]);
        }
        Ok(all)
    }
}

fn only(namesakes: &Namesakes) -> Result<Algorithm, Problem> {
    match &namesakes[..] {
        [first, second, ..] => {
            let message = format!("{} and {} are both `{}`", first.source(), second.source(), first.name);
            Err(Problem::conflict(message).remedy("rename or remove one"))
        }
        _ => Ok(namesakes[0].clone()),
    }
}

pub(crate) fn is_library(file: &Path) -> bool {
    let is_hidden = file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden
        && file
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(std::env::consts::DLL_EXTENSION))
}

fn distrust(skipped: &Algorithm) -> Notice {
    let message = format!("skipped {}, which is world-writable or belongs to another user", skipped.source());
    Notice::new(NoticeKind::Ignored, message).remedy(Remedy::Trust("plugins".into()))
}
