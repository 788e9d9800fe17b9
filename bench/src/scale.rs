//! How the cost follows the size: of mazes in blocks, of their windows, and of the slowest whole mazes.

use std::path::Path;
use std::time::Instant;

use crate::runs::{Job, command, compare};
use crate::{Result, memory};

const LARGEST: &str = "--size 2147483647x2147483647 --block 64";

pub fn report(mazehost: &Path) -> Result<()> {
    let scratch = &mazehost.with_file_name("bench-scratch");
    report_blocks(mazehost, scratch)?;
    let job = |arguments: String| Job { mazehost, arguments: arguments + " --seed {seed}" };

    println!(
        "\n| An 80x50 window of the largest maze | ms | The default job | Time ratio |\n|---|--:|--:|--:|"
    );
    for corner in ["0,0", "1000000,1000000", "2000000000,1073741800"] {
        let jobs = [format!("{LARGEST} --window {corner},80x50"), String::new()];
        let [window, usual] = compare(jobs.map(|flags| job(flags + " -o out/maze.txt")), 101, scratch)?;
        println!("| At {corner} | {:.1} | {:.1} | {:.2} |", window * 1e3, usual * 1e3, window / usual);
    }

    println!("\n| Job | 474x474, ns a cell | 1500x1500 | Ratio |\n|---|--:|--:|--:|");
    let slowest = [
        ("Weave to JSON", "--grid weave -o out/maze.json"),
        ("labyrinth", "--algo labyrinth -o out/maze.txt"),
    ];
    for (name, flags) in slowest {
        let [small, large] =
            compare([474, 1500].map(|side| job(format!("--size {side}x{side} {flags}"))), 5, scratch)?;
        let small = small * 1e9 / (474.0 * 474.0);
        let large = large * 1e9 / (1500.0 * 1500.0);
        println!("| {name} | {small:.0} | {large:.0} | {:.2} |", large / small);
    }
    Ok(())
}

/// Each is run once, while its memory is watched.
fn report_blocks(mazehost: &Path, scratch: &Path) -> Result<()> {
    println!("\n| In blocks, to hex | Block | Seconds | ns a cell | Memory |\n|---|--:|--:|--:|--:|");
    let sizes = [16, 64, 256, 1024].map(|block| (6000, block, "dfs"));
    let others = [(40_000, 256, "dfs"), (6000, 256, "kruskal"), (40_000, 256, "kruskal")];
    for (side, block, algorithm) in sizes.into_iter().chain(others) {
        let arguments =
            format!("--size {side}x{side} --block {block} --algo {algorithm} --seed 1 -o out/maze.txt");
        let mut command = command(mazehost, &arguments, scratch)?;
        let start = Instant::now();
        let bytes = memory::peak_of_run(&mut command, std::time::Duration::from_millis(5))?;
        let seconds = start.elapsed().as_secs_f64();
        std::fs::remove_dir_all(scratch.join("out"))?;
        let nanos = seconds * 1e9 / f64::from(side * side);
        println!(
            "| {side}x{side}, {algorithm} | {block} | {seconds:.2} | {nanos:.1} | {:.0} MB |",
            bytes / 1e6
        );
    }
    Ok(())
}
