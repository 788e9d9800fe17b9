//! The CPU time of `make build` with an empty target folder.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::Result;

/// The unit of times in `/proc`, on every Linux.
const TICKS_A_SECOND: f64 = 100.0;

/// The CPU seconds of all children that have ended.
fn children_seconds() -> Result<f64> {
    let stat = fs::read_to_string("/proc/self/stat")?;
    let (_, after_name) = stat.rsplit_once(')').ok_or("/proc/self/stat names no program")?;
    let user_and_system = after_name.split_whitespace().skip(13).take(2);
    Ok(user_and_system.map(|ticks| Ok(ticks.parse::<f64>()?)).sum::<Result<f64>>()? / TICKS_A_SECOND)
}

fn measure(source: &Path, target: &Path) -> Result<f64> {
    let before = children_seconds()?;
    let mut make = Command::new("make");
    make.arg("build").current_dir(source).env("CARGO_TARGET_DIR", target);
    let status = make.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    fs::remove_dir_all(target)?;
    if !status.success() {
        return Err(format!("`make build` failed in {}", source.display()).into());
    }
    Ok(children_seconds()? - before)
}

/// Builds the checkout that is the current folder, and then that of the `earlier` release.
pub fn report(mazehost: &Path, earlier: &Path) -> Result<()> {
    let target = std::path::absolute(mazehost.with_file_name("bench-build"))?;
    let ours = measure(".".as_ref(), &target)?;
    let theirs = measure(earlier, &target)?;
    println!("\n| Job | CPU seconds | Earlier release | Time ratio |\n|---|--:|--:|--:|");
    println!("| A cold `make build` | {ours:.0} | {theirs:.0} | {:.2} |", ours / theirs);
    Ok(())
}
