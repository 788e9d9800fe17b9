//! Finds an algorithm by its name. No plugin is opened here.

use std::collections::BTreeMap;
use std::env::consts::DLL_EXTENSION;
use std::io;
use std::path::{Path, PathBuf};

use super::Function;
use super::algorithm::{Algorithm, FolderKind, resolve_alias};
use super::bundled::{BUNDLED, BUNDLED_ADD_ONS, is_among};
use super::file_kind::{FileKind, is_for_other_system};
use crate::key;
use crate::problem::{Notice, NoticeKind, Problem, ProblemKind, Remedy, Result};
use crate::text::{fold_name, printable};

/// The folders to search, first to last. The bundled algorithms come after them all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Catalog {
    folders: Vec<(PathBuf, FolderKind)>,
    functions: Vec<Algorithm>,
    is_sandboxed: bool,
}

/// What a search of the whole catalog finds.
struct CatalogContents {
    /// For each folded name, the algorithms of that name in the first place that has any. One folder may
    /// hold several, such as `maze.so` and `libmaze.so`, and the name is then ambiguous.
    by_name: BTreeMap<String, Vec<Algorithm>>,
    /// The files that were passed over because another user could have written them.
    untrusted: Vec<Algorithm>,
    /// The shared libraries that were passed over because the sandbox is on.
    barred: Vec<Algorithm>,
}

impl Catalog {
    /// The places that the program searches: `MAZEHOST_PLUGINS`, `./plugins`, the user's data folder,
    /// and then `plugins` and `../lib/mazehost/plugins` from the running program.
    #[cfg(feature = "files")]
    pub fn usual() -> Self {
        Self { folders: super::usual_folders::all(), ..Self::default() }
    }

    /// Makes `function` the algorithm of this name, ahead of any file and of any registered before.
    pub fn register(&mut self, name: &str, function: Function) {
        self.functions.push(Algorithm::registered(name, function));
    }

    /// From now on it finds no shared library, by name or by path. Nothing undoes this.
    pub fn sandbox(&mut self) {
        self.is_sandboxed = true;
    }

    /// Whether it finds no shared library.
    pub fn is_sandboxed(&self) -> bool {
        self.is_sandboxed
    }

    fn bars(&self, plugin: &Algorithm) -> bool {
        self.is_sandboxed && plugin.file_kind() == Some(FileKind::Native)
    }

    /// Searches `folder` ahead of all the others. It must exist.
    pub fn prepend(&mut self, folder: PathBuf) {
        self.folders.insert(0, (folder, FolderKind::Named));
    }

    /// Searches `folder` ahead of the usual ones, but after those that were named before. It must exist.
    pub fn name_folder(&mut self, folder: PathBuf) {
        let named = self.folders.iter().take_while(|(_, kind)| *kind == FolderKind::Named).count();
        self.folders.insert(named, (folder, FolderKind::Named));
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
        self.find_as(key::ALGO, name, notices)
    }

    /// As [`find`](Self::find), for a name that was given as that of an add-on.
    pub(crate) fn find_add_on(&self, name: &str, notices: &mut Vec<Notice>) -> Result<Algorithm, Problem> {
        self.find_as(key::ADD, name, notices)
    }

    /// Either kind of plugin is found. The setting `key` only decides what a problem says.
    fn find_as(
        &self,
        key: &'static str,
        name: &str,
        notices: &mut Vec<Notice>,
    ) -> Result<Algorithm, Problem> {
        let (what, other_kind) =
            if key == key::ADD { ("add-on", BUNDLED) } else { ("algorithm", BUNDLED_ADD_ONS) };
        let missing = |message: String| Problem::new(ProblemKind::UnknownName, message).about(key);
        let CatalogContents { by_name, untrusted, barred } = self.search()?;
        let is_named_as_file =
            FileKind::in_folder(name.as_ref()).is_some() || is_for_other_system(name.as_ref());
        let is_path = name.contains(std::path::is_separator) || is_named_as_file;
        if is_path {
            if !Path::new(name).is_file() {
                if let Some(file) = plugin_files_in(name.as_ref()).unwrap_or_default().first() {
                    let remedy = format!("name the file, as in {}", printable(&file.display().to_string()));
                    return Err(missing(format!("{} is a folder", printable(name))).remedy(remedy));
                }
                return Err(
                    missing(format!("there is no plugin file {}", printable(name))).remedy("check the path")
                );
            }
            let plugin = Algorithm::in_file(name.into(), None);
            return if self.bars(&plugin) { Err(barred_problem(&plugin).about(key)) } else { Ok(plugin) };
        }

        let skipped: Vec<_> =
            untrusted.iter().filter(|file| file.answers_to(name)).map(untrusted_notice).collect();
        let folded = fold_name(name);
        let found = by_name
            .get(&folded)
            .or_else(|| by_name.get(&fold_name(resolve_alias(name))))
            .or_else(|| by_name.get(folded.strip_prefix("lib")?));
        if let Some(candidates) = found {
            notices.extend(skipped);
            // Nobody is surprised to get a `.wasm` in place of the shared library beside it.
            let is_replaced = |file: &&Algorithm| file.answers_to(name) && candidates[0].file.is_none();
            notices.extend(barred_notice(barred.iter().filter(is_replaced)));
            return unambiguous(candidates).map_err(|problem| problem.about(key));
        }

        // The only files of this name are not trusted, so what would have been a notice is the problem.
        if let Some(notice) = skipped.first() {
            let problem = missing(notice.message().into());
            return Err(notice.remedies().iter().cloned().fold(problem, Problem::remedy));
        }
        if let Some(plugin) = barred.iter().find(|file| file.answers_to(name)) {
            return Err(barred_problem(plugin).about(key));
        }
        if let Some(file) = self.file_of_other_system(name) {
            let message = format!("{} is for another system", printable(&file.display().to_string()));
            return Err(missing(message).remedy(format!("use a .{DLL_EXTENSION} or a .wasm of the plugin")));
        }
        if by_name.is_empty() {
            let problem = missing(format!("no {what} is bundled in this build and no plugin was found"));
            return Err(problem.remedy(Remedy::set(key::PLUGINS, "DIR")));
        }
        let names = by_name.values().map(|candidates| candidates[0].name.as_str());
        let known: Vec<_> = names.filter(|name| !is_among(other_kind, name)).collect();
        Err(Problem::unknown(what, name, &known).about(key))
    }

    /// A shared library that would answer to `name` on another system.
    fn file_of_other_system(&self, name: &str) -> Option<PathBuf> {
        let entries = self.folders().flat_map(std::fs::read_dir).flatten().flatten();
        let mut foreign = entries.map(|entry| entry.path()).filter(|file| is_for_other_system(file));
        foreign.find(|file| Algorithm::in_file(file.clone(), None).answers_to(name))
    }

    /// Every algorithm by name, each with the reason why it can't be used, if there is one. No file is opened,
    /// so an add-on is among them unless it has the name of a shipped one.
    ///
    /// # Errors
    ///
    /// If a folder that was named can't be read.
    pub fn list(&self, notices: &mut Vec<Notice>) -> Result<Vec<(Algorithm, Option<Problem>)>, Problem> {
        let mut listed = self.list_with_add_ons(notices)?;
        listed.retain(|(plugin, _)| !plugin.is_known_as_add_on());
        Ok(listed)
    }

    /// As [`list`](Self::list), with every add-on too.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn list_with_add_ons(
        &self,
        notices: &mut Vec<Notice>,
    ) -> Result<Vec<(Algorithm, Option<Problem>)>, Problem> {
        let CatalogContents { by_name, untrusted, barred } = self.search()?;
        notices.extend(untrusted.iter().map(untrusted_notice));
        notices.extend(barred_notice(barred.iter()));
        Ok(by_name
            .values()
            .map(|candidates| (candidates[0].clone(), unambiguous(candidates).err()))
            .collect())
    }

    fn search(&self) -> Result<CatalogContents, Problem> {
        let mut by_name = BTreeMap::new();
        let mut untrusted = Vec::new();
        let mut barred = Vec::new();
        for function in &self.functions {
            by_name.insert(fold_name(&function.name), vec![function.clone()]);
        }
        for (folder, kind) in &self.folders {
            let files = match plugin_files_in(folder) {
                Ok(files) => files,
                Err(_) if *kind != FolderKind::Named => continue,
                Err(error) => {
                    let message = format!(
                        "cannot read the folder {}: {error}",
                        printable(&folder.display().to_string())
                    );
                    return Err(Problem::bad_value(message).about(key::PLUGINS).remedy("check the path"));
                }
            };
            let mut in_this_folder: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for file in files {
                let is_trusted = kind.trusts(&file);
                let algorithm = Algorithm::in_file(file, Some(*kind));
                let name = fold_name(&algorithm.name);
                if by_name.contains_key(&name) {
                    continue;
                }
                if self.bars(&algorithm) {
                    barred.push(algorithm);
                } else if is_trusted {
                    in_this_folder.entry(name).or_default().push(algorithm);
                } else {
                    untrusted.push(algorithm);
                }
            }
            in_this_folder.values_mut().for_each(keep_fastest_kind);
            by_name.append(&mut in_this_folder);
        }
        for (name, _) in BUNDLED.iter().chain(BUNDLED_ADD_ONS) {
            by_name.entry(fold_name(name)).or_insert_with(|| vec![Algorithm::known((*name).into(), None)]);
        }
        Ok(CatalogContents { by_name, untrusted, barred })
    }
}

/// The one algorithm among `candidates`, which all have the same name. More than one is an error.
fn unambiguous(candidates: &[Algorithm]) -> Result<Algorithm, Problem> {
    if let [first, second, ..] = candidates {
        let message = format!("{} and {} are both `{}`", first.source(), second.source(), first.name);
        return Err(Problem::conflict(message).remedy("rename or remove one"));
    }
    Ok(candidates[0].clone())
}

/// Drops any `.wasm` that has a shared library of the same name beside it.
fn keep_fastest_kind(namesakes: &mut Vec<Algorithm>) {
    let fastest = namesakes.iter().filter_map(Algorithm::file_kind).min();
    namesakes.retain(|plugin| plugin.file_kind() == fastest);
}

/// The plugin files in `folder`, in the order of their names.
fn plugin_files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = std::fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let mut files: Vec<_> =
        paths.filter(|file| FileKind::in_folder(file).is_some() && !file.is_dir()).collect();
    files.sort();
    Ok(files)
}

fn barred_problem(plugin: &Algorithm) -> Problem {
    let message = format!("{} is not a .wasm file, and the sandbox opens no native code", plugin.source());
    Problem::conflict(message).remedy("use a .wasm of the plugin, which `make wasm` builds in its folder")
}

/// Tells of shared libraries that the sandbox has passed over, but not of those that came with the program.
fn barred_notice<'a>(barred: impl Iterator<Item = &'a Algorithm>) -> Option<Notice> {
    let mut barred = barred.filter(|file| !file.is_in_usual_folder());
    let first = barred.next()?.source();
    let others = match barred.count() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    Some(Notice::new(
        NoticeKind::Ignored,
        format!("skipped {first}{others}, as the sandbox opens no native code"),
    ))
}

fn untrusted_notice(skipped: &Algorithm) -> Notice {
    let message = format!("skipped {}, which is world-writable or belongs to another user", skipped.source());
    let folder = skipped.file.as_deref().and_then(Path::parent).unwrap_or(Path::new("plugins"));
    Notice::new(NoticeKind::Ignored, message).remedy(Remedy::Trust(folder.display().to_string()))
}
