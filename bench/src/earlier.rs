//! Times whole jobs against an earlier release, each with the ratio that it aims for.

use std::path::Path;

use crate::Result;
use crate::runs::{Job, compare};

/// What is timed, its arguments, its rounds, and the most of the earlier time that it should take. The earlier
/// release has no blocks, so it runs without `--block 256`.
#[rustfmt::skip]
const JOBS: [(&str, &str, u64, f64); 16] = [
    ("The default job", "-o out/maze.txt", 301, 1.05),
    ("4000x4000 to hex", "--size 4000x4000 -o out/maze.txt", 9, 1.05),
    ("The same with `perfect = false`", "--size 4000x4000 --perfect false -o out/maze.txt", 7, 1.05),
    ("`batch` of 50,000 20x20 mazes, one core", "batch --size 20x20 --count 50000 --jobs 1 -o out/set.jsonl", 7, 1.05),
    ("`batch` of 2,000 10x10 PNG files, one core", "batch --size 10x10 --count 2000 --jobs 1 -o out/{index}.png", 7, 1.05),
    ("2000x2000 to PNG", "--size 2000x2000 -o out/maze.png", 9, 1.05),
    ("2000x2000 to PDF", "--size 2000x2000 -o out/maze.pdf", 7, 1.05),
    ("2000x2000 to SVG", "--size 2000x2000 -o out/maze.svg", 7, 1.05),
    ("6000x6000 in blocks of 256, dfs", "--size 6000x6000 --block 256 -o out/maze.txt", 7, 0.55),
    ("The same with kruskal", "--size 6000x6000 --block 256 --algo kruskal -o out/maze.txt", 7, 0.25),
    ("1000x1000 hexagons to JSON", "--grid hexagon --size 1000x1000 -o out/maze.json", 9, 0.5),
    ("520x520 hexagons, kruskal, to SVG", "--grid hexagon --size 520x520 --algo kruskal -o out/maze.svg", 15, 0.5),
    ("1500x1500 weave to JSON", "--grid weave --size 1500x1500 -o out/maze.json", 5, 0.4),
    ("1500x1500 labyrinth", "--algo labyrinth --mask none --size 1500x1500 -o out/maze.txt", 5, 0.5),
    ("A GIF of the default hexagons", "--grid hexagon -o out/maze.gif", 7, 0.25),
    ("A `.map` of 8128x8128 tiles", "--size 63x63 --passage-tiles 64 --wall-tiles 64 -o out/maze.map", 1, 0.25),
];

pub fn report(mazehost: &Path, checkout: &Path) -> Result<()> {
    let scratch = mazehost.with_file_name("bench-scratch");
    let earlier = checkout.join("target/release/mazehost");
    println!("\n| Job | Seconds | Earlier release | Time ratio | Aim |\n|---|--:|--:|--:|--:|");
    for (name, arguments, rounds, aim) in JOBS {
        let arguments = format!("{arguments} --seed {{seed}}");
        let earlier = Job { mazehost: &earlier, arguments: arguments.replace("--block 256", "") };
        let [ours, theirs] = compare([Job { mazehost, arguments }, earlier], rounds, &scratch)?;
        println!("| {name} | {ours:.3} | {theirs:.3} | {:.2} | {aim} |", ours / theirs);
    }
    Ok(())
}
