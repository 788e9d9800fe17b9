//! Cuts for a router: the outlines of the passages, and their centre lines.

use crate::making::{area, clearance, covers, distance, lines, outlines};
use crate::support::Sandbox;

const GRIDS: [&str; 5] = [
    "square --size 7x6",
    "hexagon --size 7x6",
    "triangle --size 9x5",
    "octagon --size 7x7",
    "circle --rings 7",
];

#[test]
fn passages_are_all_that_lies_between_the_walls() {
    let sandbox = Sandbox::new();
    let svg =
        sandbox.stdout("--size 6x5 --mask none --doors --cell-mm 10 --wall-mm 2 --cut=passages --format svg");
    assert!(svg.contains(r##"class="passages" fill="none" stroke="#ff0000" stroke-width="0.01""##));
    // 30 cells of 8 by 8 mm, 29 passages of 8 by 2, and 2 doors of 8 by 2.5 that reach the edge.
    assert!((area(&outlines(&svg)) - f64::from(30 * 64 + 29 * 16 + 2 * 20)).abs() < 1e-6);

    for grid in GRIDS {
        let cut = |lines| {
            sandbox.stdout(&format!("--seed 1 --mask none --doors --grid {grid} --format svg --cut={lines}"))
        };
        let passages = outlines(&cut("passages"));
        assert_eq!(passages.len(), 1, "{grid}");
        let walls = outlines(&cut("walls"));
        for track in lines(&cut("centre")) {
            // The ends of a line may lie on the very edge, in a door.
            let middles =
                track.windows(2).map(|pair| (pair[0].0.midpoint(pair[1].0), pair[0].1.midpoint(pair[1].1)));
            assert!(
                middles.into_iter().all(|place| covers(&passages, place) && !covers(&walls, place)),
                "{grid}"
            );
        }
    }
}

#[test]
fn centre_lines_are_few_and_reach_every_cell_clear_of_the_walls() {
    let sandbox = Sandbox::new();
    for grid in GRIDS {
        let command = format!("--seed 1 --mask none --grid {grid} -o m.json");
        let run = sandbox.run(&format!("{command} --cut=centre -o centre.svg")).exits(0);
        sandbox.run(&format!("{command} --cut -o walls.svg")).exits(0);
        let tracks = lines(&sandbox.read("centre.svg"));
        let corridor = run.stderr.split("corridor is ").nth(1).unwrap().split(' ').next().unwrap();
        let widest_bit = 2.0 * clearance(&tracks, &outlines(&sandbox.read("walls.svg")));
        assert!(widest_bit > corridor.parse::<f64>().unwrap() - 0.05, "{grid}: {widest_bit}");

        let maze = mazehost::AnyMaze::read(&sandbox.bytes("m.json")[..]).unwrap();
        let tiling = maze.tiling();
        for (x, y) in tiling.cells().map(|cell| tiling.centre(cell)) {
            let centre = (1.2 + 8.0 * x, 1.2 + 8.0 * y);
            let mut pieces = tracks.iter().flat_map(|track| track.windows(2));
            // In a ring, a line may turn off before the centre of a cell.
            let reach = if grid.starts_with("circle") { 3.0 } else { 0.01 };
            assert!(pieces.any(|piece| distance(centre, piece[0], piece[1]) < reach), "{grid}: {x},{y}");
        }
        let dead_ends = tiling.cells().filter(|&cell| maze.ways_from(cell).count() == 1).count();
        assert!(tracks.len() < dead_ends, "{grid}");
    }
}

#[test]
fn a_centre_line_has_only_its_bends_and_runs_out_through_the_doors() {
    let sandbox = Sandbox::new();
    sandbox.write("bend.txt", "D53\nD56\n\n0,0\n0,1\nEESWW\n");
    let command = "convert bend.txt --doors --cell-mm 10 --wall-mm 2 --cut=centre --format";
    let line = [(6.5, 23.0), (6.5, 16.5), (26.5, 16.5), (26.5, 6.5), (6.5, 6.5), (6.5, 0.0)];
    assert_eq!(lines(&sandbox.stdout(&format!("{command} svg"))), [line]);
    let dxf = sandbox.stdout(&format!("{command} dxf"));
    assert!(dxf.contains("POLYLINE\n8\nCENTRE\n66\n1\n10\n0\n20\n0\n30\n0\n70\n0\n"));
    assert_eq!(dxf.matches("VERTEX").count(), line.len());
}

#[test]
fn the_kind_of_cut_is_spelt_as_any_switch_is() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", "width = 5\nheight = 5\ncut = \"passages\"\n");
    sandbox.write("old.toml", "width = 5\nheight = 5\ncut = true\n");
    for (arguments, class) in [
        ("--cut", "walls"),
        ("--cut=true", "walls"),
        ("old.toml", "walls"),
        ("--cut c.toml", "walls"),
        ("c.toml", "passages"),
        ("--cut passages", "passages"),
        ("--cut Center", "centre"),
    ] {
        let svg = sandbox.stdout(&format!("{arguments} --format svg"));
        assert!(svg.contains(&format!(r##"class="{class}" fill="none" stroke="#ff0000""##)), "{arguments}");
    }
    assert!(sandbox.stdout("c.toml --cut false --format dxf").contains("WALLS"));
    for wrong in ["--cut=pocket", "--cut pocket", "--cut passage"] {
        sandbox.run(wrong).refuses("use walls, passages or centre");
    }
}
