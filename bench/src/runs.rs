//! Times two commands by turns, on two cores.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::{Result, median};

const ASIDE: &str = "aside";

/// A program and its arguments, in which `{seed}` is the round. What it writes goes into `out`.
pub struct Job<'a> {
    pub mazehost: &'a Path,
    pub arguments: String,
}

pub fn command(mazehost: &Path, arguments: &str, scratch: &Path) -> Result<Command> {
    std::fs::create_dir_all(scratch.join("out"))?;
    let mut command = Command::new("taskset");
    command.args(["--cpu-list", if arguments.contains("--jobs 1") { "0" } else { "0,1" }]);
    command.arg(std::path::absolute(mazehost)?).args(arguments.split_whitespace()).arg("--quiet");
    command.current_dir(scratch).stdout(Stdio::null());
    Ok(command)
}

/// The seconds that a run takes.
pub fn run(mazehost: &Path, arguments: &str, scratch: &Path) -> Result<f64> {
    let mut command = command(mazehost, arguments, scratch)?;
    let start = Instant::now();
    if !command.status()?.success() {
        return Err(format!("`mazehost {arguments}` failed").into());
    }
    let seconds = start.elapsed().as_secs_f64();
    let out = scratch.join("out");
    if out.read_dir()?.count() < 10 {
        std::fs::remove_dir_all(out)?;
    } else {
        // Many files that were just deleted slow the making of new ones on ext4, so they are only put aside.
        let aside = scratch.join(ASIDE);
        std::fs::create_dir_all(&aside)?;
        std::fs::rename(out, aside.join(aside.read_dir()?.count().to_string()))?;
    }
    Ok(seconds)
}

/// The median seconds of each job.
pub fn compare(jobs: [Job; 2], rounds: u64, scratch: &Path) -> Result<[f64; 2]> {
    let mut samples = [Vec::new(), Vec::new()];
    for seed in 0..rounds {
        for (Job { mazehost, arguments }, samples) in jobs.iter().zip(&mut samples) {
            samples.push(run(mazehost, &arguments.replace("{seed}", &seed.to_string()), scratch)?);
        }
    }
    if scratch.join(ASIDE).exists() {
        std::fs::remove_dir_all(scratch.join(ASIDE))?;
    }
    Ok(samples.map(median))
}
