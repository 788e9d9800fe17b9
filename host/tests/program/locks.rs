//! Items in files, and the rule of keys and locks in `solve` and `check`.

use mazehost::{Item, Maze, Solver, letters};
use serde_json::{Value, json};

use crate::support::Sandbox;

/// A corridor of five cells, which is entered in its second. The key lies behind the entry.
fn corridor(solution: &str) -> Value {
    json!({
        "format": "mazehost", "version": 1, "width": 5, "height": 1, "entry": [1, 0], "exit": [4, 0],
        "items": [{"kind": "key", "at": [0, 0], "text": "A"}, {"kind": "lock", "at": [3, 0], "text": "A"}],
        "walls": ["D5557"], "solution": solution,
    })
}

#[test]
fn every_solver_fetches_the_key() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.json", corridor("").to_string());
    for solver in Solver::ALL {
        assert_eq!(
            sandbox.run(&format!("solve maze.json --json --solver {solver}")).exits(0).json()["path"],
            "WEEEE"
        );
    }
    let mut factory = Maze::builder().loops(0.05).add_on("keys").option("keys", 5).factory().unwrap();
    for maze in (0..20).map(|seed| factory.make(seed).unwrap()) {
        for solver in Solver::ALL {
            let Some(score) = solver.solve(&maze).path().map(|path| maze.score(&letters(path))) else {
                continue;
            };
            assert!(score.solved && (score.shortest || !solver.summary().contains("shortest")), "{solver}");
        }
    }
}

#[test]
fn check_holds_the_path_to_the_rule() {
    let sandbox = Sandbox::new();
    let check = |maze: &Value| sandbox.run_with_stdin("check -", maze.to_string());
    check(&corridor("WEEEE")).exits(0);
    check(&corridor("EEE")).exits(1).prints("path-locked").prints("move 2");
    check(&corridor("EWWEEEE")).exits(1).prints("path-not-shortest");

    let mut wrong_key = corridor("");
    wrong_key["items"][0]["text"] = "a".into();
    check(&wrong_key).exits(1).prints("the lock at 3,0 needs a key with the text `A`");
    sandbox.run_with_stdin("solve -", wrong_key.to_string()).exits(1).says("the lock at 3,0");
    let attempt = sandbox.run_with_stdin("solve - --json", wrong_key.to_string()).exits(1).json();
    assert_eq!((&attempt["outcome"], &attempt["reachable"]), (&json!("unsolvable"), &json!(3)));
    let score = Maze::read(corridor("").to_string().as_bytes()).unwrap().score("EEE");
    assert_eq!((score.solved, score.moves, score.remaining), (false, 1, Some(6)));
}

#[test]
fn a_format_with_no_place_for_items_warns_and_is_right_without_them() {
    let sandbox = Sandbox::new();
    for name in ["maze.txt", "maze.csv", "maze.map", "maze.npy", "maze.stl", "maze.dxf", "maze.svg --cut"] {
        let run = sandbox.run(&format!("--add keys --seed 1 -o {name}")).exits(0).says("no place for items");
        assert!(run.stderr.starts_with("warning"), "{}", run.stderr);
    }
    assert_eq!(sandbox.read("maze.txt"), sandbox.stdout("--seed 1"));
    for name in ["maze.json", "maze.png", "maze.svg", "maze.pdf", "maze.tmx", "maze.html"] {
        assert!(!sandbox.run(&format!("--add keys -o {name}")).exits(0).stderr.contains("items"), "{name}");
    }
    sandbox.run("convert maze.json -o again.txt").exits(0).says("no place for items");
    sandbox.run("solve maze.json -o solved.csv").exits(0).says("no place for items");
}

#[test]
fn any_other_kind_is_carried_through_untouched() {
    let sandbox = Sandbox::new();
    let mut maze = corridor("");
    maze["items"] =
        json!([{"kind": "pit", "at": [2, 0], "text": "<\"é\">", "size": [3, 1], "depth": {"m": 4}}]);
    assert_eq!(
        sandbox.run_with_stdin("convert - --format json", maze.to_string()).exits(0).json()["items"],
        maze["items"]
    );
    let hexagons = sandbox.stdout("--grid hexagon --add keys --seed 1 --format json");
    assert_eq!(sandbox.run_with_stdin("convert - --format json", &hexagons).exits(0).stdout, hexagons);
}

#[test]
fn an_item_that_makes_no_sense_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    let many_locks: Vec<_> =
        (0..17).map(|text| json!({"kind": "lock", "at": [2, 0], "text": text.to_string()})).collect();
    for (items, cause) in [
        (json!([{"kind": "key", "at": [5, 0]}]), "5,0 is outside"),
        (json!([{"kind": "room", "at": [4, 0], "size": [2, 1]}]), "doesn't fit the grid"),
        (json!([{"kind": "room", "at": [4, 0], "size": [0, u64::MAX]}]), "doesn't fit the grid"),
        (json!([{"kind": "lock", "at": [2, 0], "size": [2, 1]}]), "lies in one cell"),
        (json!([{"kind": "", "at": [0, 0]}]), "has no kind"),
        (json!([{"kind": "label", "at": [0, 0], "text": "a\nb"}]), "line break"),
        (json!([{"at": [0, 0]}]), "missing field `kind`"),
        (json!(["key"]), "expected an item"),
        (json!(many_locks), "at most 16 texts"),
    ] {
        let mut maze = corridor("");
        maze["items"] = items;
        sandbox.run_with_stdin("solve -", maze.to_string()).refuses(cause);
    }
    let mut maze = Maze::builder().build().unwrap();
    assert!(maze.set_items([Item::new("key", (20, 0))]).is_err() && maze.seed().is_some());
}

#[test]
fn a_kind_that_is_nearly_a_lock_gets_a_warning() {
    let sandbox = Sandbox::new();
    let maze = sandbox.stdout("--add keys --seed 1 --format json").replace(r#""lock""#, r#""Lock""#);
    sandbox.run_with_stdin("solve -", maze).exits(0).says("`Lock` is no lock");
}
