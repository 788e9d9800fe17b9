//! Plugins on the grids that are not square: they work, or they are declined.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::authoring::{assert_fails_and_repeats, printed};
use crate::c_plugins::{C, small_plugin};
use crate::support::{Sandbox, build, repository, shipped};

const OTHER_GRIDS: [&str; 6] = ["hexagon", "triangle", "octagon", "circle", "weave", "floors"];
const BY_COMPASS: &str = "it works by rows or by the compass";

/// A depth-first walk in C. `turn` sets `dir` to one of `ways`, and `fields` end the struct.
fn walk(turn: &str, fields: &str) -> String {
    let body = format!(
        "mh_cell trail[job->cell_count];
        size_t length = 0;
        trail[length++] = job->entry;
        while (length > 0) {{
            const mh_cell cell = trail[length - 1];
            const unsigned ways = mh_unvisited(job, cell);
            if (!ways) {{ length--; continue; }}
            int dir;
            {turn};
            trail[length++] = mh_carve(job, cell, dir);
        }}"
    );
    small_plugin(&body, fields)
}

fn grids_listed(sandbox: &Sandbox, name: &str) -> Value {
    let listed = sandbox.run("algos --json").exits(0).json_lines();
    listed.iter().find(|entry| entry["name"] == name).unwrap()["grids"].clone()
}

/// The passages of a maze, which must be a spanning tree.
#[track_caller]
fn tree(sandbox: &Sandbox, arguments: &str) -> Vec<[usize; 2]> {
    let maze = sandbox.run(arguments).exits(0).json();
    let passages: Vec<[usize; 2]> = serde_json::from_value(maze["passages"].clone()).unwrap();
    let mut pieces: Vec<_> = (0..maze["cells"].as_array().unwrap().len()).collect();
    assert_eq!(passages.len() + 1, pieces.len(), "{arguments}");
    for ends in &passages {
        let [kept, merged] = ends.map(|end| pieces[end]);
        pieces.iter_mut().filter(|piece| **piece == merged).for_each(|piece| *piece = kept);
    }
    assert_eq!(BTreeSet::from_iter(pieces).len(), 1, "{arguments}");
    passages
}

/// Two plugins must carve the same tree on each grid.
#[track_caller]
pub fn assert_alike_on_other_grids(sandbox: &Sandbox, names: [&str; 2]) {
    for grid in OTHER_GRIDS {
        let [one, other] = names.map(|name| tree(sandbox, &format!("--algo {name} --grid {grid} --seed 3")));
        assert_eq!(one, other, "{grid}");
    }
}

/// A run, the list and the check must all say that the plugin takes only squares.
#[track_caller]
pub fn assert_only_squares(sandbox: &Sandbox, name: &str, reason: &str) {
    for grid in OTHER_GRIDS {
        sandbox.run(&format!("--algo {name} --grid {grid} --seed 1")).refuses(reason).says("wilson");
    }
    assert_eq!(grids_listed(sandbox, name), json!(["square"]));
    let skipped = format!("skipped:   {}, as", OTHER_GRIDS.join(", "));
    sandbox.run(&format!("plugin check {name}")).exits(0).prints(&skipped).prints(reason);
}

#[test]
fn c_that_counts_on_squares_is_declined() {
    let by_hand = "job->cells[job->entry] |= MH_PASSAGES * !mh_is_square(job); dir = mh_pick(job, ways)";
    let sandbox = Sandbox::new();
    for (turn, fields, reason) in [
        (
            "dir = ways >> MH_EAST & 1 ? MH_EAST : ways >> MH_SOUTH & 1 ? MH_SOUTH : mh_first(ways) % 4",
            "",
            BY_COMPASS,
        ),
        ("do dir = (int)mh_below(job, 4); while (!(ways >> dir & 1))", "", BY_COMPASS),
        ("dir = mh_pick(job, ways)", ".traits = MH_NEEDS_SQUARES", BY_COMPASS),
    ] {
        build::c_source(&sandbox, "cc -O1", "mine", &walk(turn, fields));
        assert_only_squares(&sandbox, "mine", reason);
    }
    build::c_source(&sandbox, C, "mine", &small_plugin("mh_open_all(job)", ""));
    sandbox.run("--algo mine --grid hexagon --seed 1").refuses(BY_COMPASS);
    build::c_source(&sandbox, C, "mine", &walk(by_hand, ""));
    sandbox.run("--algo mine --grid weave --seed 1").refuses("it writes walls into the bytes itself");
}

#[test]
fn the_frozen_comb_is_declined_on_todays_header_too() {
    let sandbox = Sandbox::new();
    build::c_source(&sandbox, "cc", "comb", &build::fixture("faulty.c"));
    assert_only_squares(&sandbox, "comb", BY_COMPASS);
}

#[test]
fn rust_that_names_a_direction_is_found_out() {
    let sandbox = Sandbox::new();
    let template = std::fs::read_to_string(repository().join("host/templates/rust/lib.rs")).unwrap();
    let looks_east = "grid.neighbour(cell, mazehost_plugin_api::Dir::EAST); let ways";
    let built = build::rust_source(&sandbox, "looks_east", &template.replace("let ways", looks_east));
    assert_only_squares(sandbox.copy(built, "plugins/mine.so"), "mine", BY_COMPASS);
}

#[test]
fn c_may_copy_its_job_build_walls_and_ask_whether_a_cell_has_a_passage() {
    let sandbox = Sandbox::new();
    let opening = "mh_job copy = *job;
        job = &copy;
        mh_open_all(job);
        for (mh_cell cell = 0; cell < mh_table_size(job); cell++) {
            while (mh_passages(job, cell)) mh_build(job, cell, mh_first(mh_passages(job, cell)));
        }
        mh_cell trail";
    let turn = r#"dir = mh_pick(job, ways);
        if (job->cells[mh_step(job, cell, dir)] & MH_PASSAGES) return "a passage is left";
        if (length > 1 && !(job->cells[cell] & MH_PASSAGES)) return "a passage is missing""#;
    build::c_source(&sandbox, C, "mine", &walk(turn, "").replace("mh_cell trail", opening));
    let run = sandbox.run("plugin check mine").exits(0).prints("more cases pass on hexagon");
    assert!(!run.stdout.contains("skipped"), "{}", run.stdout);
    assert_eq!(grids_listed(&sandbox, "mine").as_array().unwrap()[1..], OTHER_GRIDS);
    sandbox.run("algos").prints("grids: square, hexagon, triangle, octagon, circle, weave, floors\n");
}

#[test]
fn a_failure_on_another_grid_is_repeated_by_its_commands() {
    let sandbox = Sandbox::new();
    let stops_early = "if (length > 2 && !mh_is_square(job)) { break; } dir = mh_pick(job, ways)";
    build::c_source(&sandbox, C, "mine", &walk(stops_early, ""));
    assert_eq!(grids_listed(&sandbox, "mine"), json!(["square"]));
    sandbox.run("--algo mine --grid hexagon").exits(3).says("mazehost plugin check");
    let run = assert_fails_and_repeats(&sandbox, "mazehost plugin check mine", "on the hexagon grid");
    assert!(!run.prints("MH_NEEDS_SQUARES").stdout.contains("+---"));

    for grid in OTHER_GRIDS {
        let script = format!("mazehost plugin check mine --grid {grid}");
        let run = assert_fails_and_repeats(&sandbox, &script, &format!("on the {grid} grid"));
        if ["weave", "floors"].contains(&grid) {
            assert!(!run.stdout.contains("mazehost view"), "{}", run.stdout);
        } else {
            let reason = run.stdout.lines().next().unwrap().split_once(" grid: ").unwrap().1;
            sandbox.shell(&printed(&run, "mazehost view").replace(" view", "")).exits(3).says(reason);
        }
    }
}

#[test]
fn the_check_finds_unseeded_randomness_and_unlogged_walls_on_other_grids() {
    let sandbox = Sandbox::new();
    for (fault, reason) in [
        ("static uint64_t calls; job->random += calls++", "unseeded randomness"),
        ("job->record = NULL", "step log replays to a different maze"),
    ] {
        let turn = format!("if (!mh_is_square(job)) {{ {fault}; }} dir = mh_pick(job, ways)");
        build::c_source(&sandbox, C, "mine", &walk(&turn, ""));
        assert_fails_and_repeats(&sandbox, "mazehost plugin check mine --grid octagon", reason);
    }
}

#[test]
fn the_check_refuses_a_grid_that_cannot_be_and_never_passes_one_that_is_declined() {
    let sandbox = Sandbox::new();
    sandbox.run("plugin check dfs --grid hexgon").refuses("did you mean `hexagon`");
    sandbox.run("plugin check dfs --grid triangle --size 1x9").refuses("falls apart");
    sandbox.run("plugin check eller --grid circle").exits(1).prints("NOT CHECKED").prints(BY_COMPASS);
    sandbox.run("plugin check dfs --grid floors --size 6x5").exits(0).prints("PASSED");
}

#[test]
fn shipped_algorithms_carve_the_grids_that_are_listed() {
    let sandbox = Sandbox::new();
    let listed = sandbox.run("algos --json").exits(0).json_lines();
    let mut square_only = Vec::new();
    for name in shipped() {
        let grids = &listed.iter().find(|entry| entry["name"] == name).unwrap()["grids"];
        if *grids == json!(["square"]) {
            square_only.push(name);
            continue;
        }
        assert_eq!(grids.as_array().unwrap()[1..], OTHER_GRIDS);
        for grid in OTHER_GRIDS {
            tree(&sandbox, &format!("--algo {name} --grid {grid} --mask grid:##./.## --seed 1"));
        }
    }
    let by_rows = [
        "binary-tree",
        "cave",
        "dungeon",
        "eller",
        "fractal",
        "labyrinth",
        "micromouse",
        "obstacles",
        "recursive-division",
        "sidewinder",
    ];
    assert_eq!(square_only, by_rows);
}

#[test]
fn scenic_gives_the_solution_its_share_on_every_grid_but_a_weave() {
    let sandbox = Sandbox::new();
    for grid in ["hexagon", "triangle", "octagon", "circle", "floors"] {
        for (seed, length) in [(1, 0.3), (2, 0.5), (3, 0.7)] {
            let arguments =
                format!("--algo scenic --grid {grid} --mask none --seed {seed} --opt length={length}");
            let maze = sandbox.run(&arguments).exits(0).json();
            let [cells, path] = ["cells", "path"].map(|key| maze[key].as_array().unwrap().len() as f64);
            assert!((path - length * cells).abs() <= 6.0, "{path} of {cells} with {arguments}");
        }
    }
}
