//! Times the whole program, as a process with its worker.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::{Result, Sample, memory};

/// The files go beside the program, on the disk that holds the project.
const SCRATCH: &str = "bench-scratch";
const BATCH: usize = 100_000;

pub struct Job {
    pub name: &'static str,
    arguments: &'static str,
    mazes: usize,
    /// The side of its maze, if that is fixed.
    side: Option<usize>,
    /// The cores that it may use, for `taskset`, if it is confined.
    cores: Option<&'static str>,
}

pub fn for_side(side: usize) -> Vec<Job> {
    let single = |name, arguments| Job { name, arguments, mazes: 1, side: None, cores: None };
    let batch = |name, cores| Job {
        name,
        arguments: "batch {maze} --count {count} -o mazes.jsonl",
        mazes: BATCH,
        side: None,
        cores: Some(cores),
    };
    if side < 100 {
        return vec![batch("batch to .jsonl, one core", "0"), batch("batch to .jsonl, two cores", "0,1")];
    }
    let mut jobs = vec![
        single("dfs to a hex file", "{maze} -o maze.txt"),
        single("solve on that file", "solve maze.txt"),
        single("dfs, perfect = false", "{maze} --perfect false -o other.txt"),
        single("kruskal", "{maze} --algo kruskal -o other.txt"),
    ];
    if side == 1000 {
        let to_svg =
            single("hexagons, 520x520, kruskal, to SVG", "{maze} --grid hexagon --algo kruskal -o maze.svg");
        jobs.extend([
            single("hexagons, dfs, to JSON", "{maze} --grid hexagon -o maze.json"),
            Job { side: Some(520), ..to_svg },
        ]);
    }
    jobs
}

impl Job {
    /// Runs twice, since watching the memory would disturb the timing.
    pub fn measure(&self, mazehost: &Path, plugins: &Path, side: usize, seed: u64) -> Result<Sample> {
        let mazehost = std::path::absolute(mazehost)?;
        let side = self.side.unwrap_or(side);
        let scratch = mazehost.with_file_name(SCRATCH);
        std::fs::create_dir_all(&scratch)?;
        let arguments = self
            .arguments
            .replace("{maze}", &format!("--size {side}x{side} --seed {seed}"))
            .replace("{count}", &self.mazes.to_string());
        let mut command = Command::new(if self.cores.is_some() { Path::new("taskset") } else { &mazehost });
        if let Some(cores) = self.cores {
            command.args(["--cpu-list", cores]).arg(&mazehost);
        }
        command.args(arguments.split(' ')).arg("--quiet").current_dir(scratch).stdout(Stdio::null());
        command.env("MAZEHOST_PLUGINS", std::path::absolute(plugins)?);

        let start = Instant::now();
        if !command.status()?.success() {
            return Err(format!("`mazehost {arguments}` failed").into());
        }
        let nanos = start.elapsed().as_secs_f64() * 1e9;

        let bytes = memory::peak_of_run(&mut command, Duration::from_micros(200))?;
        let cells = (side * side) as f64;
        Ok(Sample { nanos_a_cell: nanos / cells / self.mazes as f64, bytes_a_cell: bytes / cells })
    }
}
