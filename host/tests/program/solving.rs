//! `mazehost solve` and `mazehost stats`

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::reading::HEX;
use crate::rules::{boards, seeded};
use crate::support::Sandbox;
use crate::support::hex::Hex;

const SOLVERS: [&str; 7] =
    ["bfs", "astar", "dead-end-fill", "tremaux", "left-wall", "right-wall", "backtrack"];

fn solve(maze: &str, solver: &str) -> Value {
    let run = Sandbox::new().run_with_stdin(&format!("solve - --json --solver {solver}"), maze);
    assert_eq!(run.status, Some((run.json()["outcome"] != "solved").into()));
    run.json()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn all_solvers_agree_on_a_perfect_maze(board in boards()) {
        let text = board.build().unwrap().to_hex();
        let maze = Hex::parse(&text);
        // Walling in the exit makes it unsolvable.
        let mut blocked = text.clone().into_bytes();
        blocked[maze.exit.1 * (maze.size().0 + 1) + maze.exit.0] = b'F';
        let blocked = String::from_utf8(blocked).unwrap();
        let reachable = solve(&blocked, "bfs")["visited"].clone();
        for solver in SOLVERS {
            assert_eq!(solve(&text, solver)["path"], maze.path, "{solver}");
            let failed = solve(&blocked, solver);
            assert_eq!((&failed["outcome"], &failed["length"], &failed["reachable"]), (&"unsolvable".into(), &Value::Null, &reachable), "{solver}");
        }
    }

    #[test]
    fn among_loops_every_path_is_walkable_and_has_no_detour(board in boards(), share in 0.05..0.7) {
        let text = board.loops(share).build().unwrap().to_hex();
        let maze = Hex::parse(&text);
        for solver in SOLVERS {
            let found = solve(&text, solver);
            if solver.ends_with("wall") && found["outcome"] == "gave-up" {
                continue;
            }
            let path = found["path"].as_str().unwrap();
            let boxes = found["boxes"].as_array().unwrap();
            assert_eq!(maze.walk(path), maze.exit, "{solver}");
            assert_eq!(boxes.iter().collect::<std::collections::HashSet<_>>().len(), path.len() + 1, "{solver}");
            assert!(!SOLVERS[..3].contains(&solver) || path.len() == maze.path.len(), "{solver}");
        }
    }

    #[test]
    fn stats_match_a_slow_count(board in boards(), share in proptest::sample::select(vec![0.0, 0.03, 0.4])) {
        let text = board.loops(share).build().unwrap().to_hex();
        let maze = Hex::parse(&text);
        let stats = Sandbox::new().run_with_stdin("stats - --json", &text).exits(0).json();
        let reach = |entry| Hex { entry, ..maze.clone() }.distances().into_values().max().unwrap();
        assert_eq!(stats["diameter"], maze.cells().map(reach).max().unwrap());
        assert_eq!((&stats["loops"], &stats["dead_ends"]), (&maze.loops().into(), &maze.dead_ends().count().into()));
        let forms = ["solid", "dead_ends", "straights", "turns", "junctions"];
        assert_eq!(forms.map(|form| stats[form].as_u64().unwrap()).iter().sum::<u64>(), maze.cells().count() as u64);
    }
}

const FORKED: &str = "\
+--+--+--+--+
|      S    |
+  +--+  +  +
|  |     |  |
+--+--+--+  +
|G          |
+--+--+--+--+
";

#[test]
fn backtrack_goes_west_south_east_north_and_tells_its_story() {
    let story = Sandbox::new().run_with_stdin("solve - --solver backtrack --trace", FORKED).exits(0).stdout;
    let expected = "Start at box 3\nVisit 3\nTurning point (TP) at 3\nVisit 2 1 5\nDead end (DE) at 5\nBack through 5 1 2 to the turning point at 3\n\
        Visit 7 6\nDead end (DE) at 6\nBack through 6 7 to the turning point at 3\nVisit 4 8 12 11 10 9\nPath: 3 4 8 12 11 10 9\nESSWWW\n";
    assert_eq!(story, expected);
}

#[test]
fn difficulty_is_the_length_plus_the_depth_of_each_wrong_turn() {
    let stats = Sandbox::new().run_with_stdin("stats - --json", FORKED).exits(0).json();
    let expected = json!({
        "width": 4, "height": 3, "solid": 0, "dead_ends": 3, "straights": 4, "turns": 4, "junctions": 1, "reachable": 12, "loops": 0,
        "solution_length": 6, "decisions": 1, "diameter": 9, "diameter_exact": true, "difficulty": 6 + 3 + 2,
    });
    assert_eq!(stats, expected);
}

#[test]
fn the_json_has_the_promised_fields() {
    let expected = json!({ "width": 3, "height": 2, "solver": "bfs", "outcome": "solved", "length": 5, "path": "EESWW", "boxes": [1, 2, 3, 6, 5, 4], "visited": 6 });
    assert_eq!(solve(HEX, "bfs"), expected);
}

#[test]
fn shortest_path_solvers_reach_the_nearest_of_several_ends() {
    let two_goals = FORKED.replace("|  |     |  |", "|  |     |G |");
    for solver in &SOLVERS[..3] {
        assert_eq!(solve(&two_goals, solver)["path"], "ES");
    }
}

#[test]
fn a_wall_follower_gives_up_on_an_island_which_is_not_unsolvable() {
    let island = "+--+--+--+\n|S       |\n+  +--+  +\n|  |G |  |\n+  +  +  +\n|        |\n+--+--+--+\n";
    assert_eq!(solve(island, "tremaux")["outcome"], "solved");
    for solver in ["left-wall", "right-wall"] {
        assert_eq!(solve(island, solver)["outcome"], "gave-up");
    }
}
