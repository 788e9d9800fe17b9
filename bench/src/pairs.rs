//! Times one job against an easier one.

use std::path::Path;

use crate::Result;
use crate::runs::{Job, compare, run};

const ROUNDS: u64 = 5;

pub fn report(mazehost: &Path) -> Result<()> {
    let scratch = &mazehost.with_file_name("bench-scratch");
    let row = |name: &str, arguments: [String; 2]| {
        let [hard, easy] = compare(arguments.map(|arguments| Job { mazehost, arguments }), ROUNDS, scratch)?;
        println!("| {name} | {hard:.2} | {easy:.2} | {:.2} |", hard / easy);
        Result::Ok(())
    };
    println!("\n| Job | Seconds | The easy case | Time ratio |\n|---|--:|--:|--:|");
    for algorithm in ["binary-tree", "sidewinder", "eller", "recursive-division"] {
        let job = |mask| {
            format!("--size 3000x3000 --algo {algorithm} --mask {mask} --seed {{seed}} -o out/maze.txt")
        };
        row(&format!("{algorithm} with the 42, against no mask"), ["42", "none"].map(job))?;
    }
    for perfect in [false, true] {
        run(mazehost, &format!("--size 3000x3000 --seed 1 --perfect {perfect} -o {perfect}.txt"), scratch)?;
    }
    row(
        "`stats` with loops, against a perfect maze",
        [false, true].map(|perfect| format!("stats {perfect}.txt")),
    )
}
