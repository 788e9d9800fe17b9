//! Models for a printer, and outlines for a cutter.

use std::collections::HashSet;

use crate::support::Sandbox;
use crate::support::hex::Hex;

/// Every flat grid, with masks, doors, loose walls, and walls from very thin to very thick.
const MODELS: [&str; 10] = [
    "--size 12x9",
    "--size 9x7 --mask none --loops 1 --doors --wall-mm 7.9",
    "--grid hexagon --size 18x14 --doors",
    "--grid hexagon --size 6x5 --mask none --wall-mm 4.6",
    "--grid triangle --size 36x14 --doors --cell-mm 7.3",
    "--grid triangle --size 9x5 --mask none --wall-mm 0.16",
    "--grid octagon --size 18x14 --doors",
    "--grid octagon --size 6x6 --mask none --wall-mm 4",
    "--grid circle --rings 7 --mask none --doors --loops 0.3",
    "--grid circle --rings 4 --mask none --cell-mm 100 --wall-mm 70",
];
/// Its walls touch only at their corners.
const CHEQUERS: &str = "#######\n#S  # #\n# #  ##\n#  #  E\n#######\n";

pub type Facet = [[f64; 3]; 3];
pub type Outline = Vec<(f64, f64)>;

pub fn facets(stl: &[u8]) -> Vec<Facet> {
    assert_eq!(stl.len(), 84 + 50 * u32::from_le_bytes(stl[80..84].try_into().unwrap()) as usize);
    let number =
        |record: &[u8], at: usize| f64::from(f32::from_le_bytes(record[4 * at..][..4].try_into().unwrap()));
    stl[84..]
        .chunks(50)
        .map(|record| [3, 6, 9].map(|at| [0, 1, 2].map(|axis| number(record, at + axis))))
        .collect()
}

/// Each edge must be run along just once each way.
pub fn assert_closed(facets: &[Facet], name: &str) {
    let mut edges = HashSet::new();
    for [a, b, c] in facets.iter().map(|facet| facet.map(|vertex| vertex.map(f64::to_bits))) {
        assert!(
            [(a, b), (b, c), (c, a)].into_iter().all(|edge| edge.0 != edge.1 && edges.insert(edge)),
            "{name}"
        );
    }
    assert!(!edges.is_empty() && edges.iter().all(|&(a, b)| edges.contains(&(b, a))), "{name}");
}

/// The faces at height `z`, seen from above.
pub fn faces_at(facets: &[Facet], z: f64) -> Vec<Outline> {
    let level = facets.iter().filter(|facet| facet.iter().all(|vertex| (vertex[2] - z).abs() < 1e-6));
    level.map(|facet| facet.map(|[x, y, _]| (x, y)).into()).collect()
}

/// The corners of each line of a cut, be it closed or open.
pub fn lines(svg: &str) -> Vec<Outline> {
    let document = resvg::usvg::roxmltree::Document::parse(svg).unwrap();
    let paths = document.descendants().filter_map(|node| node.attribute("d"));
    let place =
        |pair: &str| pair.split_once(' ').map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).unwrap();
    let lines = paths.flat_map(|path| path.split('M').skip(1)).map(|line| line.trim_end_matches('Z'));
    lines.map(|line| line.split('L').map(place).collect()).collect()
}

/// The same, for a cut whose lines must all be closed.
pub fn outlines(svg: &str) -> Vec<Outline> {
    let lines = lines(svg);
    assert_eq!(svg.matches('Z').count(), lines.len());
    lines
}

fn segments(outlines: &[Outline]) -> impl Iterator<Item = (&(f64, f64), &(f64, f64))> {
    outlines.iter().flat_map(|outline| outline.iter().zip(outline.iter().cycle().skip(1)))
}

pub fn area(outlines: &[Outline]) -> f64 {
    segments(outlines).map(|(a, b)| a.0 * b.1 - a.1 * b.0).sum::<f64>().abs() / 2.0
}

pub fn covers(outlines: &[Outline], (x, y): (f64, f64)) -> bool {
    let crossed = segments(outlines).filter(|(a, b)| (a.1 > y) != (b.1 > y));
    crossed.filter(|(a, b)| a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0) > x).count() % 2 == 1
}

/// How far `place` is from the straight line between two others.
pub fn distance(place: (f64, f64), from: (f64, f64), to: (f64, f64)) -> f64 {
    let [(x, y), (dx, dy)] = [place, to].map(|(x, y)| (x - from.0, y - from.1));
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    (x - along * dx).hypot(y - along * dy)
}

/// How near some open lines come to the edges of `shapes`, which they don't cross.
pub fn clearance(lines: &[Outline], shapes: &[Outline]) -> f64 {
    let mut least = f64::MAX;
    for piece in lines.iter().flat_map(|line| line.windows(2)) {
        for (&from, &to) in segments(shapes) {
            let from_ends = piece.iter().map(|&end| distance(end, from, to));
            least = from_ends.fold(least, f64::min).min(distance(from, piece[0], piece[1]));
        }
    }
    least
}

fn assert_near(found: f64, expected: f64, name: &str) {
    assert!((found / expected - 1.0).abs() < 0.01, "{name}: {found}, and not {expected}");
}

/// Writes each model to `outputs`, and calls `check` with its name.
fn each_model(sandbox: &Sandbox, outputs: &str, check: impl Fn(&str)) {
    sandbox.write("map.txt", CHEQUERS);
    let generated = MODELS.map(|model| format!("--seed 1 {model}"));
    for model in generated.iter().map(String::as_str).chain(["convert map.txt --from tiles"]) {
        sandbox.run(&format!("{model} {outputs}")).exits(0);
        check(model);
    }
}

#[test]
fn a_model_is_closed_and_has_the_walls_of_the_cut() {
    let sandbox = Sandbox::new();
    each_model(&sandbox, "--height-mm 4 --base-mm 1 --cut -o m.stl -o m.svg", |name| {
        let facets = facets(&sandbox.bytes("m.stl"));
        assert_closed(&facets, name);
        let [bottom, floor, top] = [0.0, 1.0, 5.0].map(|z| area(&faces_at(&facets, z)));
        assert_near(top, area(&outlines(&sandbox.read("m.svg"))), name);
        assert_near(floor + top, bottom, name);
    });
}

#[test]
fn a_cut_and_a_model_have_each_wall_and_are_not_mirrored() {
    let sandbox = Sandbox::new();
    sandbox.run("--seed 1 --size 12x9 --cell-mm 10 --wall-mm 2 --cut -o m.txt -o m.svg -o m.stl").exits(0);
    let maze = Hex::parse(&sandbox.read("m.txt"));
    let svg = sandbox.read("m.svg");
    assert!(svg.contains(r#"width="123mm" height="93mm" viewBox="0 0 123 93""#));
    let cut = outlines(&svg);
    let top = faces_at(&facets(&sandbox.bytes("m.stl")), 7.0);
    for cell in maze.cells() {
        let sides = [(0.0, -5.0), (5.0, 0.0), (0.0, 5.0), (-5.0, 0.0)].into_iter().zip(0..);
        let sides = sides.map(|(offset, side)| (offset, !maze.is_open(cell, side)));
        for ((dx, dy), is_wall) in sides.chain([((0.0, 0.0), maze.is_solid(cell))]) {
            let x = 6.513 + 10.0 * cell.0 as f64 + dx;
            let y = 6.571 + 10.0 * cell.1 as f64 + dy;
            assert_eq!((covers(&cut, (x, y)), covers(&top, (x, 93.0 - y))), (is_wall, is_wall), "{x},{y}");
        }
    }
}

#[test]
fn each_passage_of_any_grid_is_clear_and_doors_part_the_walls() {
    let sandbox = Sandbox::new();
    for grid in ["hexagon --size 7x6", "triangle --size 9x5", "octagon --size 7x7", "circle --rings 5"] {
        let command = format!("--seed 1 --mask none --grid {grid} --cut -o m.svg -o m.json");
        sandbox.run(&command).exits(0);
        let cut = outlines(&sandbox.read("m.svg"));
        // In a perfect maze, all cells are one hole in one piece.
        assert_eq!(cut.len(), 2, "{grid}");
        let maze: serde_json::Value = serde_json::from_str(&sandbox.read("m.json")).unwrap();
        for centre in maze["centres"].as_array().unwrap() {
            let [x, y] = [0, 1].map(|axis| 1.2 + 8.0 * centre[axis].as_f64().unwrap());
            assert!(covers(&cut[..1], (x, y)) && !covers(&cut, (x, y)), "{grid} {centre}");
        }
        sandbox.run(&format!("{command} --doors")).exits(0);
        // The centre of a circle has no door.
        let pieces = if grid.starts_with("circle") { 1 } else { 2 };
        assert_eq!(sandbox.read("m.svg").matches("<path").count(), pieces, "{grid}");
        assert_eq!(outlines(&sandbox.read("m.svg")).len(), pieces, "{grid}");
    }
}

#[test]
fn what_cannot_be_made_is_refused() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        ("--grid weave -o m.stl", "needs a flat grid"),
        ("--grid floors -o m.dxf", "needs a flat grid"),
        ("--grid weave --cut -o m.svg", "needs a flat grid"),
        ("--size 300x300 -o m.stl", "past its limit of 65536 cells"),
        ("--size 2000x2 -o m.dxf", "1024 corridors a side"),
        ("--wall-mm 8 -o m.stl", "leaves no room"),
        ("--grid hexagon --wall-mm 5 -o m.dxf", "corridor, of 4.616 mm"),
        ("--cell-mm 100 --wall-mm 1 -o m.stl", "under a fiftieth"),
    ] {
        sandbox.run(arguments).refuses(words);
    }
    assert_eq!(sandbox.list("."), [""; 0]);
}

#[test]
fn a_setting_that_no_output_uses_gets_a_notice() {
    let sandbox = Sandbox::new();
    let notices = |arguments: &str| sandbox.run(arguments).exits(0).stderr.matches("has no effect").count();
    assert_eq!(notices("--cell-mm 5 --wall-tiles 2 --doors -o m.dxf -o m.map"), 0);
    assert_eq!(notices("--cell-mm 5 --wall-tiles 2 -o m.svg -o m.tmx"), 1);
    assert_eq!(notices("batch --count 1 --wall-tiles 2 -o {index}.tmx"), 0);
    sandbox.run("batch --count 1 --wall-tiles 2 -o {index}.svg").exits(0).says("`wall_tiles` has no effect");
    sandbox.run("--doors --format micromouse").exits(0).says("`doors` has no effect");
}

#[test]
#[ignore = "needs ADMesh; run `make test-interop`"]
fn admesh_finds_one_part_and_nothing_to_repair() {
    let sandbox = Sandbox::new();
    let check = |name: &str| {
        let report = sandbox.shell("admesh m.stl | tr -s ' '").exits(0).stdout;
        let repairs = "Degenerate facets,Edges fixed,Facets removed,Facets added,Facets reversed,\
                       Backwards edges,Normals fixed,Total disconnected facets";
        let lines = repairs.split(',').map(|repair| format!("{repair} : 0"));
        for line in lines.chain(["Number of parts : 1 ".into()]) {
            assert!(report.contains(&line), "{name}: {line}\n{report}");
        }
    };
    each_model(&sandbox, "-o m.stl", check);
    for grid in ["square", "hexagon", "triangle", "octagon", "circle"] {
        sandbox.run(&format!("--seed 1 --grid {grid} --ball-mm 6 -o m.stl")).exits(0);
        check(grid);
    }
}

#[test]
#[ignore = "needs ezdxf; run `make test-interop`"]
fn ezdxf_finds_closed_outlines_with_the_area_of_the_walls() {
    let sandbox = Sandbox::new();
    let script = "import ezdxf, json
def outlines(name):
    drawing = ezdxf.readfile(name)
    assert drawing.header['$INSUNITS'] == 4 and not drawing.audit().has_errors
    assert all(line.dxftype() == 'POLYLINE' and line.is_closed for line in drawing.modelspace())
    return [[(place.x, place.y) for place in line.points()] for line in drawing.modelspace()]
print(json.dumps(outlines('m.dxf')))";
    sandbox.write("read.py", script);
    let read = || {
        let json = sandbox.shell("${PYTHON:-python3} read.py").exits(0).json();
        area(&serde_json::from_value::<Vec<Outline>>(json).unwrap())
    };
    each_model(&sandbox, "-o m.dxf -o m.stl", |name| {
        assert_near(read(), area(&faces_at(&facets(&sandbox.bytes("m.stl")), 7.0)), name);
    });
    // All but 30 cells of 8 by 8 mm, and 29 passages and 2 doors of 8 by 2.
    sandbox.run("--seed 1 --size 6x5 --mask none --doors --cell-mm 10 --wall-mm 2 -o m.dxf").exits(0);
    assert!((read() - f64::from(62 * 52 - 30 * 64 - 31 * 16)).abs() < 1e-6);
}
