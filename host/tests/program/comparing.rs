//! `mazehost compare`

use crate::support::picture::{self, Picture, is_close};
use crate::support::{Sandbox, build, shipped};

#[test]
fn the_figures_are_the_means_of_what_stats_gives() {
    let sandbox = Sandbox::new();
    sandbox.run("batch --algo prim --count 4 --seed 1 -o {index}.txt").exits(0);
    let stats: Vec<_> =
        (0..4).map(|index| sandbox.run(&format!("stats {index}.txt --json")).json()).collect();
    let rows = sandbox.run("compare --algos dfs,prim --count 4 --seed 1 --json").json_lines();
    for field in ["dead_ends", "junctions", "solution_length", "difficulty"] {
        assert_eq!(
            rows[1][field],
            stats.iter().map(|stats| stats[field].as_f64().unwrap()).sum::<f64>() / 4.0
        );
    }
    assert!(rows[0]["name"] == "dfs" && rows[0]["ns_per_cell"].is_number());
}

#[test]
fn a_failing_plugin_hides_no_other() {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("faulty"), "plugins/faulty.so");
    let run = sandbox.run("compare --count 2 --opt fault=abort").exits(3).says("faulty.so failed on index 0");
    let names: Vec<_> = run.stdout.lines().skip(1).map(|line| line.split(' ').next().unwrap()).collect();
    // A contest maze needs an even height.
    let expected: Vec<_> = shipped().into_iter().filter(|name| name != "micromouse").collect();
    assert_eq!(names, expected);
}

#[test]
fn a_contact_sheet_has_a_heat_map_of_each() {
    let sandbox = Sandbox::new();
    let arguments = format!("--size 12x9 --seed 1 {}", picture::SIZES);
    for sheet in ["sheet.png", "sheet.svg"] {
        sandbox.run(&format!("compare --algos dfs,wilson --count 1 {arguments} -o {sheet}")).exits(0);
    }
    sandbox.run(&format!("batch --algo wilson --count 1 --heatmap {arguments} -o {{index}}.png")).exits(0);
    let alone = Picture::open(sandbox.path("0.png"));
    for sheet in [Picture::open(sandbox.path("sheet.png")), Picture::of_svg(&sandbox.bytes("sheet.svg"))] {
        let left = alone.0.width() as usize;
        let top = (sheet.0.height() - alone.0.height()) as usize;
        for (x, y) in (0..12 * 9).map(|at| (22 + at % 12 * 20, 22 + at / 12 * 20)) {
            assert!(is_close(sheet.pixel(left + x, top + y), alone.pixel(x, y)));
        }
    }
    sandbox.run("compare -o sheet.gif").refuses(".png or .svg or .pdf");
}

#[test]
fn any_option_that_can_be_set_can_be_varied() {
    for flags in ["--algos dfs --add keys --vary keys=1,2", "--algos prim --vary prim.weighted=yes,no"] {
        assert_eq!(
            Sandbox::new()
                .run(&format!("compare {flags} --count 1 --seed 1 --json"))
                .exits(0)
                .json_lines()
                .len(),
            2
        );
    }
}
