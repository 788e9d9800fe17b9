//! Times one command against another: the same in an earlier release, or an easier one in this.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;

const ROUNDS: u64 = 5;
const ASIDE: &str = "aside";

/// What is timed, and its arguments. Each is set against the earlier release.
const AGAINST_EARLIER: [(&str, &str); 7] = [
    ("dfs, 4000x4000, to a hex file", "--size 4000x4000 -o out/maze.txt"),
    ("The same with `perfect = false`", "--size 4000x4000 --perfect false -o out/maze.txt"),
    (
        "`batch` of 50,000 20x20 mazes to `.jsonl`, one core",
        "batch --size 20x20 --count 50000 --jobs 1 -o out/set.jsonl",
    ),
    (
        "`batch` of 2,000 10x10 PNG files, one core",
        "batch --size 10x10 --count 2000 --jobs 1 -o out/{index}.png",
    ),
    ("2000x2000 to PNG", "--size 2000x2000 -o out/maze.png"),
    ("2000x2000 to PDF", "--size 2000x2000 -o out/maze.pdf"),
    ("2000x2000 to SVG", "--size 2000x2000 -o out/maze.svg"),
];

/// The seconds that a run takes, and the bytes that it leaves in `out`.
fn run(mazehost: &Path, arguments: &str, scratch: &Path) -> Result<[f64; 2]> {
    let out = scratch.join("out");
    std::fs::create_dir_all(&out)?;
    let mut command = Command::new("taskset");
    command.args(["--cpu-list", if arguments.contains("--jobs 1") { "0" } else { "0,1" }]);
    command.arg(std::path::absolute(mazehost)?).args(arguments.split(' ')).arg("--quiet");
    let start = Instant::now();
    if !command.current_dir(scratch).stdout(Stdio::null()).status()?.success() {
        return Err(format!("`mazehost {arguments}` failed").into());
    }
    let seconds = start.elapsed().as_secs_f64();
    let bytes = out.read_dir()?.map(|file| Ok(file?.metadata()?.len())).sum::<Result<u64>>()?;
    // Files that were just deleted slow the making of new ones on ext4, so they are only put aside.
    let aside = scratch.join(ASIDE);
    std::fs::create_dir_all(&aside)?;
    std::fs::rename(out, aside.join(aside.read_dir()?.count().to_string()))?;
    Ok([seconds, bytes as f64])
}

/// Prints a row with the medians of both. `{seed}` in their arguments is the round.
fn compare(name: &str, contenders: [(&Path, String); 2], scratch: &Path) -> Result<()> {
    let mut samples = [Vec::new(), Vec::new()];
    for seed in 0..ROUNDS {
        for ((mazehost, arguments), samples) in contenders.iter().zip(&mut samples) {
            samples.push(run(mazehost, &arguments.replace("{seed}", &seed.to_string()), scratch)?);
        }
    }
    std::fs::remove_dir_all(scratch.join(ASIDE))?;
    let [[ours, bytes], [theirs, their_bytes]] = samples.map(|mut samples| {
        samples.sort_by(|a, b| a[0].total_cmp(&b[0]));
        samples[samples.len() / 2]
    });
    let size = if bytes > 0.0 { format!("{:.2}", bytes / their_bytes) } else { "-".into() };
    println!("| {name} | {ours:.2} | {theirs:.2} | {:.2} | {size} |", ours / theirs);
    Ok(())
}

pub fn report(mazehost: &Path, earlier: Option<&Path>) -> Result<()> {
    let scratch = mazehost.with_file_name("bench-scratch");
    let heading =
        |other| println!("\n| Job | Seconds | {other} | Time ratio | Size ratio |\n|---|--:|--:|--:|--:|");
    if let Some(earlier) = &earlier.map(|checkout| checkout.join("target/release/mazehost")) {
        heading("Earlier release");
        for (name, arguments) in AGAINST_EARLIER {
            compare(
                name,
                [mazehost, earlier].map(|each| (each, format!("{arguments} --seed {{seed}}"))),
                &scratch,
            )?;
        }
    }
    heading("The easy case");
    for algorithm in ["binary-tree", "sidewinder", "eller", "recursive-division"] {
        let job = |mask| {
            (
                mazehost,
                format!("--size 3000x3000 --algo {algorithm} --mask {mask} --seed {{seed}} -o out/maze.txt"),
            )
        };
        compare(&format!("{algorithm} with the 42, against no mask"), ["42", "none"].map(job), &scratch)?;
    }
    for perfect in [false, true] {
        run(mazehost, &format!("--size 3000x3000 --seed 1 --perfect {perfect} -o {perfect}.txt"), &scratch)?;
    }
    let stats = |perfect| (mazehost, format!("stats {perfect}.txt"));
    compare("`stats` with loops, against a perfect maze", [false, true].map(stats), &scratch)
}
