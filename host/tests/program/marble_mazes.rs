//! Models that are sized for a ball, and what every model reports of its size.

use crate::making::{
    Facet, Outline, area, assert_closed, clearance, covers, faces_at, facets, lines, outlines,
};
use crate::support::{Run, Sandbox};

/// Every flat grid, an outline with its usual doors, and a tile map whose floor reaches its border.
const MAZES: [&str; 7] = [
    "--seed 1 --size 12x9",
    "--seed 1 --mask none --grid hexagon --size 7x6",
    "--seed 1 --mask none --grid triangle --size 9x5",
    "--seed 1 --mask none --grid octagon --size 7x7",
    "--seed 1 --mask none --grid circle --rings 7",
    "--seed 1 --outline heart --size 14x14",
    "convert map.txt --from tiles",
];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "S.#..\n#.#.#\n#...E\n");
    sandbox
}

/// The numbers in the note on a model: its width, depth and height, and its narrowest corridor.
fn reported(run: &Run) -> Vec<f64> {
    let note = run.stderr.lines().find(|line| line.starts_with("note: the model is")).unwrap();
    note.split(' ').filter_map(|word| word.parse().ok()).collect()
}

/// The least and the greatest of one coordinate.
fn span(facets: &[Facet], axis: usize) -> (f64, f64) {
    let all = || facets.iter().flatten().map(|vertex| vertex[axis]);
    (all().fold(f64::MAX, f64::min), all().fold(f64::MIN, f64::max))
}

#[test]
fn a_ball_rolls_along_every_passage_and_the_report_is_true() {
    let sandbox = sandbox();
    for maze in MAZES {
        let run = sandbox.run(&format!("{maze} --ball-mm 6 --cut centre -o m.stl -o m.svg")).exits(0);
        let facets = facets(&sandbox.bytes("m.stl"));
        assert_closed(&facets, maze);
        let report = reported(&run);
        for (axis, length) in report[..3].iter().enumerate() {
            let (least, greatest) = span(&facets, axis);
            assert!((greatest - least - length).abs() < 0.02, "{maze}: {report:?}");
        }
        // An SVG counts `y` downwards from the top of its page.
        let svg = sandbox.read("m.svg");
        let page: f64 = svg.split("height=\"").nth(1).unwrap().split("mm").next().unwrap().parse().unwrap();
        let flip = |line: Outline| line.into_iter().map(|(x, y)| (x, page - y)).collect();
        let tracks: Vec<Outline> = lines(&svg).into_iter().map(flip).collect();
        let width = 2.0 * clearance(&tracks, &faces_at(&facets, span(&facets, 2).1));
        assert!(width > 7.1 && (width - report[3]).abs() < 0.1, "{maze}: {width}, {report:?}");
    }
}

#[test]
fn the_rim_is_closed() {
    let sandbox = sandbox();
    for maze in MAZES {
        sandbox.run(&format!("{maze} --ball-mm 6 --cut centre -o centre.svg")).exits(0);
        sandbox.run(&format!("{maze} --ball-mm 6 --cut -o walls.svg")).exits(0);
        let mut walls = outlines(&sandbox.read("walls.svg"));
        walls.sort_by(|one, other| {
            area(std::slice::from_ref(other)).total_cmp(&area(std::slice::from_ref(one)))
        });
        let tracks = lines(&sandbox.read("centre.svg"));
        assert!(tracks.iter().flatten().all(|&place| covers(&walls[..1], place)), "{maze}");
    }
    for command in ["-o m.stl", "batch --count 2 -o {index}.dxf"] {
        sandbox.run(&format!("{command} --ball-mm 6 --doors")).exits(0).says("for a ball has no doors");
    }
    sandbox.write("gaps.txt", "+--+--+\n S   E \n+--+--+\n");
    sandbox.run("convert gaps.txt --ball-mm 6 -o m.stl").exits(0).says("closes the gaps in the border");
}

#[test]
fn the_start_has_a_shallow_cup_and_the_goal_a_deep_one() {
    let sandbox = Sandbox::new();
    sandbox.run("--size 3x2 --mask none --ball-mm 6 --cell-mm 10 --wall-mm 2 --base-mm 4 -o m.stl").exits(0);
    let facets = facets(&sandbox.bytes("m.stl"));
    let heights_at = |place: [f64; 2]| {
        let vertices = facets.iter().flatten().filter(|vertex| vertex[..2] == place && vertex[2] > 0.0);
        vertices.map(|vertex| vertex[2]).collect::<Vec<_>>()
    };
    assert_eq!(heights_at([6.5, 16.5]), [3.25; 32]);
    assert_eq!(heights_at([26.5, 6.5]), [2.0; 32]);
}

#[test]
fn sizes_that_do_not_suit_the_ball_are_refused() {
    let sandbox = Sandbox::new();
    for (sizes, words) in [
        ("6 --cell-mm 7", "would stick in the narrowest corridor, which is 5.5 mm wide"),
        ("6 --cell-mm 9 --grid hexagon", "would stick"),
        ("6 --cell-mm 70", "under a tenth of a cell"),
        ("6 --height-mm 3", "would roll over walls of 3 mm"),
        ("6 --base-mm 2", "has a cup 2 mm deep"),
        ("0.5", "from 1 to 100"),
        ("6 --grid weave", "needs a flat grid"),
    ] {
        sandbox.run(&format!("--ball-mm {sizes} -o m.stl")).refuses(words);
    }
    assert_eq!(sandbox.list("."), [""; 0]);
    sandbox.run("--ball-mm 6 -o m.png").exits(0).says("`ball_mm` has no effect");
}

#[test]
fn each_model_and_cut_is_reported_once_unless_the_run_is_quiet() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("--cut -o m.stl -o m.dxf -o m.svg -o m.glb -o m.json").exits(0);
    let notes: Vec<_> = run.stderr.lines().filter(|line| line.contains("narrowest")).collect();
    let expected = [
        "note: the model is 162.4 x 122.4 x 7 mm, and its narrowest corridor is 6.4 mm",
        "note: the cut is 162.4 x 122.4 mm, and its narrowest corridor is 6.4 mm",
        "note: the level is 48.6 x 36.6 x 2.8 m, and its narrowest corridor is 2 m",
    ];
    assert_eq!(notes, expected);
    sandbox.run("convert m.json --format dxf").exits(0).says(expected[1]);
    sandbox.run("solve m.json -o m.stl").exits(0).says(expected[0]);
    assert_eq!(sandbox.run("--quiet -o m.stl").exits(0).stderr, "");
    assert!(!sandbox.run("-o m.svg").exits(0).stderr.contains("narrowest"));
}

#[test]
fn a_batch_tells_each_size_once() {
    let run =
        Sandbox::new().run("batch --count 4 --sizes 3,4 --mask none --ball-mm 6 -o {index}.stl").exits(0);
    assert_eq!(run.stderr.matches("its narrowest corridor is 7.2 mm").count(), 2, "{}", run.stderr);
}
