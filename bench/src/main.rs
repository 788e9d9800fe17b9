//! Measures mazehost beside its peers, interleaved in one run, and prints the ratios.
//!
//! Usage: `mazehost-bench MAZEHOST PLUGIN_FOLDER [SIDE | earlier | scale | pairs | hard | mouse | wasm | build]...`
//!
//! `EARLIER` names a built checkout of an earlier release, to run beside ours.

mod carve;
mod cold_build;
mod earlier;
mod jobs;
mod maze_hard;
mod memory;
mod mouse;
mod pairs;
mod runs;
mod scale;
mod wasm;

use std::error::Error;
use std::path::{Path, PathBuf};

use carve::{ALGORITHMS, Contender};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// The middle one of `values`, which must not be empty.
fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// One run of one contender.
#[derive(Clone, Copy)]
struct Sample {
    nanos_a_cell: f64,
    bytes_a_cell: f64,
}

/// The runs of one contender, or none if it ran out of time.
#[derive(Clone, Default)]
struct Series {
    samples: Vec<Sample>,
    timed_out: bool,
}

impl Series {
    fn add(&mut self, measure: impl FnOnce() -> Result<Option<Sample>>) -> Result<()> {
        if !self.timed_out {
            let sample = measure()?;
            self.timed_out = sample.is_none();
            self.samples.extend(sample);
        }
        Ok(())
    }

    fn median(&self, of: fn(&Sample) -> f64) -> Option<f64> {
        (!self.samples.is_empty()).then(|| median(self.samples.iter().map(of).collect()))
    }

    fn nanos(&self) -> Option<f64> {
        self.median(|sample| sample.nanos_a_cell)
    }

    /// A small maze takes only a few pages, so its memory is given as a whole.
    fn memory(&self, side: usize) -> String {
        match self.median(|sample| sample.bytes_a_cell) {
            Some(bytes) if side < 100 => format!("{:.0} kB", bytes * (side * side) as f64 / 1e3),
            Some(bytes) => format!("{bytes:.1}"),
            None => "-".into(),
        }
    }
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [flag, rest @ ..] if flag == carve::CHILD_FLAG => carve::serve(rest),
        [flag] if flag == mouse::CHILD_FLAG => mouse::serve(),
        [mazehost, plugins, parts @ ..] => {
            let earlier = std::env::var_os("EARLIER").map(PathBuf::from);
            let all = ["earlier", "scale", "pairs", "20", "1000", "4000", "hard", "mouse", "build"];
            let parts: Vec<_> =
                if parts.is_empty() { all.into() } else { parts.iter().map(String::as_str).collect() };
            let mazehost = Path::new(mazehost);
            let earlier = earlier.as_deref();
            parts.into_iter().try_for_each(|part| match part {
                "earlier" => earlier::report(mazehost, earlier.ok_or("set EARLIER to compare releases")?),
                "scale" => scale::report(mazehost),
                "pairs" => pairs::report(mazehost),
                "hard" => maze_hard::report(Path::new(plugins)),
                "mouse" => mouse::report(mazehost),
                "wasm" => wasm::report(mazehost, Path::new(plugins)),
                "build" => cold_build::report(mazehost, earlier.ok_or("set EARLIER to compare builds")?),
                side => report(mazehost, Path::new(plugins), earlier, side.parse()?),
            })
        }
        _ => Err(
            "usage: mazehost-bench MAZEHOST PLUGIN_FOLDER [SIDE | earlier | scale | pairs | hard | mouse | wasm | build]..."
                .into(),
        ),
    }
}

fn report(mazehost: &Path, plugins: &Path, earlier: Option<&Path>, side: usize) -> Result<()> {
    let rounds = if side > 2000 { 3 } else { 7 };
    let job_list = jobs::for_side(side);
    let mut carving = vec![<[Series; 3]>::default(); ALGORITHMS.len()];
    let earlier_plugins = earlier.map(|checkout| checkout.join("plugins"));
    let mut hexagons = Series::default();
    let mut irrgarten = Series::default();
    let mut whole_jobs = vec![Series::default(); job_list.len()];
    for seed in 0..rounds {
        for (algorithm, [ours, peer, earlier]) in ALGORITHMS.iter().zip(&mut carving) {
            peer.add(|| carve::measure(Contender::Knossos, algorithm, plugins, side, seed))?;
            ours.add(|| carve::measure(Contender::Ours, algorithm, plugins, side, seed))?;
            if let Some(folder) = &earlier_plugins {
                earlier.add(|| carve::measure(Contender::Ours, algorithm, folder, side, seed))?;
            }
        }
        hexagons.add(|| carve::measure(Contender::Hexagons, "dfs", plugins, side, seed))?;
        irrgarten.add(|| carve::measure(Contender::Irrgarten, "dfs", plugins, side, seed))?;
        for (job, series) in job_list.iter().zip(&mut whole_jobs) {
            series.add(|| job.measure(mazehost, plugins, side, seed).map(Some))?;
        }
    }

    let k = carving[0][1].nanos().ok_or("the yardstick ran out of time")?;
    println!(
        "\n{side}x{side}, median of {rounds} rounds. K, knossos's depth-first search, is {k:.1} ns a cell.\n"
    );
    println!("| Carving | ns a cell | K | Memory | Peer | Peer's ns | Peer's memory | Times faster |");
    println!("|---|--:|--:|--:|---|--:|--:|--:|");
    let against_knossos = ALGORITHMS
        .iter()
        .zip(&carving)
        .map(|(algorithm, [ours, peer, _])| (*algorithm, ours, "knossos", peer));
    for (algorithm, ours, peer_name, peer) in
        against_knossos.chain([("dfs", &carving[0][0], "irrgarten", &irrgarten)])
    {
        let nanos = ours.nanos().ok_or("a plugin ran out of time")?;
        let (peer_name, peer_nanos, ratio) = match peer.nanos() {
            _ if !carve::knossos_has(algorithm) => ("none", "-".into(), "-".into()),
            Some(theirs) => (peer_name, format!("{theirs:.0}"), format!("{:.1}", theirs / nanos)),
            None => (
                peer_name,
                format!("over {:.0}", carve::PEER_LIMIT),
                format!("over {:.0}", carve::PEER_LIMIT / nanos),
            ),
        };
        println!(
            "| {algorithm} | {nanos:.2} | {:.3} | {} | {peer_name} | {peer_nanos} | {} | {ratio} |",
            nanos / k,
            ours.memory(side),
            peer.memory(side)
        );
    }
    if let Some(nanos) = hexagons.nanos() {
        println!("| dfs on hexagons | {nanos:.2} | {:.3} | - | none | - | - | - |", nanos / k);
    }
    if earlier_plugins.is_some() {
        println!("\n| Carving | Time against the earlier release |\n|---|--:|");
        for (algorithm, [ours, _, earlier]) in ALGORITHMS.iter().zip(&carving) {
            let ratio = ours.nanos().zip(earlier.nanos()).map_or(f64::NAN, |(ours, earlier)| ours / earlier);
            println!("| {algorithm} | {ratio:.2} |");
        }
    }
    println!("\n| Whole job | ns a cell | K | Memory |\n|---|--:|--:|--:|");
    for (job, series) in job_list.iter().zip(&whole_jobs) {
        let nanos = series.nanos().unwrap_or(f64::NAN);
        println!("| {} | {nanos:.2} | {:.3} | {} |", job.name, nanos / k, series.memory(side));
    }
    Ok(())
}
