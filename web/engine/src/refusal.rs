//! Why a request failed, as data. The page has other names for its settings than a config has, so
//! `core/page/advice.js` chooses the words.

use std::error::Error;

use mazehost_core::{Location, Problem, ProblemKind, Remedy, key};
use serde_json::{Map, Value, json};

/// A list of problems, each with its `kind`, `key`, `message` and `changes`, and the `plugin` if one failed.
pub fn describe(error: &(dyn Error + 'static)) -> Value {
    match error.downcast_ref::<mazehost_core::Error>() {
        Some(error) => error.problems().iter().map(describe_problem).collect(),
        None => {
            json!([{ "kind": ProblemKind::Host, "key": null, "message": error.to_string(), "changes": [] }])
        }
    }
}

fn describe_problem(problem: &Problem) -> Value {
    let changes: Vec<_> = problem.remedies().iter().filter_map(change_of).collect();
    let plugin = match problem.location() {
        // Where it comes from follows in brackets.
        Some(Location::Plugin { name, .. }) => name.split(' ').next(),
        _ => None,
    };
    json!({
        "kind": problem.kind(),
        "key": problem.key(),
        "message": problem.message(),
        "changes": changes,
        "plugin": plugin,
    })
}

/// The keys that `remedy` sets, with their values, or `None` if it sets none.
fn change_of(remedy: &Remedy) -> Option<Map<String, Value>> {
    let settings = match remedy {
        Remedy::Set(key, value) => vec![(*key, value.clone())],
        Remedy::SetAll(all) => all.clone(),
        _ => return None,
    };
    let mut change = Map::new();
    for (key, value) in settings {
        if key == key::SIZE {
            let (width, height) = value.split_once('x')?;
            change.insert(key::WIDTH.into(), width.into());
            change.insert(key::HEIGHT.into(), height.into());
        } else {
            change.insert(key.into(), value.into());
        }
    }
    Some(change)
}
