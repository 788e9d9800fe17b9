//! Times each shipped plugin as a `.wasm`, against the same plugin as a shared library.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use mazehost_core::Maze;

use crate::carve::{ALGORITHMS, carving_time};
use crate::{Result, median};

const SIDE: usize = 1000;
const CARVING_ROUNDS: u64 = 5;
/// The default job takes a few milliseconds, so it needs many more.
const JOB_ROUNDS: u64 = 301;

/// Prints a row with the median milliseconds of each folder's plugin. `time` gives seconds, for a seed.
fn compare(
    name: &str,
    folders: [&Path; 2],
    rounds: u64,
    time: impl Fn(&Path, u64) -> Result<f64>,
) -> Result<()> {
    let mut samples = [Vec::new(), Vec::new()];
    for seed in 0..rounds {
        for (folder, samples) in folders.iter().zip(&mut samples) {
            samples.push(time(folder, seed)?);
        }
    }
    let [wasm, native] = samples.map(|samples| median(samples) * 1e3);
    println!("| {name} | {wasm:.1} | {native:.1} | {:.2} |", wasm / native);
    Ok(())
}

fn time_job(mazehost: &Path, arguments: &str, folder: &Path, seed: u64) -> Result<f64> {
    let mut command = Command::new(mazehost);
    command.args(arguments.split_whitespace()).args(["--quiet", "--seed", &seed.to_string(), "--plugins"]);
    let start = Instant::now();
    if !command.arg(folder).stdout(Stdio::null()).status()?.success() {
        return Err(format!("`mazehost {arguments}` failed").into());
    }
    Ok(start.elapsed().as_secs_f64())
}

pub fn report(mazehost: &Path, plugins: &Path) -> Result<()> {
    let modules = mazehost.ancestors().nth(2).unwrap_or(Path::new("")).join("wasm");
    if !modules.join("dfs.wasm").exists() {
        return Err("run `make wasm` first".into());
    }
    let folders = [modules.as_path(), plugins];
    println!("\n| Job | `.wasm`, ms | `.so`, ms | Time ratio |\n|---|--:|--:|--:|");
    compare("The default job", folders, JOB_ROUNDS, |folder, seed| time_job(mazehost, "", folder, seed))?;
    compare("`batch` of 5,000 20x20 mazes, one core", folders, CARVING_ROUNDS, |folder, seed| {
        time_job(mazehost, "batch --size 20x20 --count 5000 --jobs 1", folder, seed)
    })?;
    for algorithm in ALGORITHMS {
        compare(&format!("Carving with {algorithm}"), folders, CARVING_ROUNDS, |folder, seed| {
            let builder = Maze::builder().size(SIDE, SIDE).plugins(folder).algorithm(algorithm);
            Ok(carving_time(&builder, seed, 1)?.as_secs_f64())
        })?;
    }
    Ok(())
}
