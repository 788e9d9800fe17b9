//! The shipped algorithms and add-ons: the only place where the host knows any by name.

#[cfg(feature = "bundled")]
use mazehost_plugin_api::AsGenerator;
use mazehost_plugin_api::harness::{Plugin, PluginError};

use crate::problem::Result;

pub(crate) const DEFAULT_ALGORITHM: &str = "dfs";
/// The algorithms that a web page shows unless told otherwise.
pub const CLASSICS: &[&str] = &["dfs", "bfs", "prim", "kruskal", "aldous-broder", "hunt-kill", "wilson"];

/// Makes the plugin of an algorithm whose crate is linked in.
type Link = fn() -> Result<Plugin, PluginError>;

#[cfg(feature = "bundled")]
pub(super) const BUNDLED: &[(&str, Link)] = &[
    ("aldous-broder", Plugin::linked::<mazehost_aldous_broder::AldousBroder>),
    ("bfs", Plugin::linked::<mazehost_bfs::Bfs>),
    ("binary-tree", Plugin::linked::<mazehost_binary_tree::BinaryTree>),
    ("blobby", Plugin::linked::<mazehost_blobby::Blobby>),
    ("cave", Plugin::linked::<mazehost_cave::Cave>),
    ("dfs", Plugin::linked::<mazehost_dfs::Dfs>),
    ("dungeon", Plugin::linked::<mazehost_dungeon::Dungeon>),
    ("eller", Plugin::linked::<mazehost_eller::Eller>),
    ("fractal", Plugin::linked::<mazehost_fractal::Fractal>),
    ("growing-tree", Plugin::linked::<mazehost_growing_tree::GrowingTree>),
    ("houston", Plugin::linked::<mazehost_houston::Houston>),
    ("hunt-kill", Plugin::linked::<mazehost_hunt_kill::HuntKill>),
    ("kruskal", Plugin::linked::<mazehost_kruskal::Kruskal>),
    ("labyrinth", Plugin::linked::<mazehost_labyrinth::Labyrinth>),
    ("micromouse", Plugin::linked::<mazehost_micromouse::Micromouse>),
    ("obstacles", Plugin::linked::<mazehost_obstacles::Obstacles>),
    ("origin-shift", Plugin::linked::<mazehost_origin_shift::OriginShift>),
    ("picture", Plugin::linked::<mazehost_picture::Picture>),
    ("prim", Plugin::linked::<mazehost_prim::Prim>),
    ("recursive-division", Plugin::linked::<mazehost_recursive_division::RecursiveDivision>),
    ("scenic", Plugin::linked::<mazehost_scenic::Scenic>),
    ("sidewinder", Plugin::linked::<mazehost_sidewinder::Sidewinder>),
    ("wilson", Plugin::linked::<mazehost_wilson::Wilson>),
];
#[cfg(not(feature = "bundled"))]
pub(super) const BUNDLED: &[(&str, Link)] = &[];

#[cfg(feature = "bundled")]
pub(super) const BUNDLED_ADD_ONS: &[(&str, Link)] = &[
    ("keys", Plugin::linked::<AsGenerator<mazehost_keys::Keys>>),
    ("letters", Plugin::linked::<AsGenerator<mazehost_letters::Letters>>),
    ("treasure", Plugin::linked::<AsGenerator<mazehost_treasure::Treasure>>),
];
#[cfg(not(feature = "bundled"))]
pub(super) const BUNDLED_ADD_ONS: &[(&str, Link)] = &[];

/// How to make the bundled algorithm or add-on of this name.
pub(super) fn link_of(name: &str) -> Option<Link> {
    BUNDLED.iter().chain(BUNDLED_ADD_ONS).find(|(known, _)| *known == name).map(|&(_, link)| link)
}

/// Whether one of `plugins` has this name.
pub(super) fn is_among(plugins: &[(&str, Link)], name: &str) -> bool {
    plugins.iter().any(|(known, _)| *known == name)
}

/// Other names in common use. They find a plugin file of that name too, and not only the bundled algorithm.
pub(super) const ALIASES: &[(&str, &[&str])] = &[
    (
        "dfs",
        &[
            "rb",
            "backtracker",
            "backtracking",
            "recursive-backtracker",
            "recursive-backtracking",
            "depth-first",
            "depth-first-search",
        ],
    ),
    ("bfs", &["breadth-first", "breadth-first-search"]),
    ("hunt-kill", &["hak", "hunt-and-kill"]),
    ("kruskal", &["kruskals", "kruskal's"]),
    ("prim", &["prims", "prim's"]),
    ("wilson", &["wilsons", "wilson's"]),
    ("eller", &["ellers", "eller's"]),
];

/// What a solver on paper must be told of a maze that was made with these `settings`, as its JSON has them.
#[cfg(feature = "formats")]
pub(crate) fn rules_of_plugins(settings: &serde_json::Map<String, serde_json::Value>) -> Vec<&'static str> {
    use crate::key;
    let mut rules = Vec::new();
    if settings.get(key::ALGO).is_some_and(|name| name == "picture") {
        rules.push("Shade in the cells of the right way, and a hidden picture appears.");
    }
    let add_ons = settings.get(key::ADD).and_then(serde_json::Value::as_array);
    if add_ons.is_some_and(|names| names.iter().any(|name| name == "letters")) {
        let has_option = |name| settings.get("options").is_some_and(|options| options.get(name).is_some());
        rules.push(if has_option("letters.spell") {
            "The letters on the right way spell a message. Write them down in order; the others are decoys."
        } else if has_option("letters.count-by") {
            "The numbers on the right way count up in equal steps. The others are decoys."
        } else {
            "The letters on the right way are in the order of the alphabet. The others are decoys."
        });
    }
    rules
}
