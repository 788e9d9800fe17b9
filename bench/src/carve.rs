//! Times carving alone. Each run has a process of its own, for its peak memory and a time limit.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use knossos::maze as peer;
use mazehost_core::generate::Stage;
use mazehost_core::{GridKind, Maze, MazeBuilder};
use mazehost_plugin_api::harness::{Board, Size, Task};
use rand::SeedableRng;

use crate::{Result, Sample, memory};

pub const CHILD_FLAG: &str = "--child";
/// A peer is stopped once it has taken this many nanoseconds a cell.
pub const PEER_LIMIT: f64 = 1500.0;
/// The first is the yardstick.
pub const ALGORITHMS: [&str; 12] = [
    "dfs",
    "kruskal",
    "hunt-kill",
    "aldous-broder",
    "prim",
    "wilson",
    "eller",
    "sidewinder",
    "binary-tree",
    "bfs",
    "growing-tree",
    "recursive-division",
];
const FORTY_TWO: [&str; 5] = ["#...###", "#.....#", "###.###", "..#.#..", "..#.###"];
/// Small mazes are repeated until they add up to this many cells.
const LEAST_CELLS: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contender {
    Ours,
    /// Our plugin on hexagons.
    Hexagons,
    Knossos,
    Irrgarten,
}

pub fn knossos_has(algorithm: &str) -> bool {
    knossos_algorithm(algorithm).is_some()
}

fn knossos_algorithm(name: &str) -> Option<Box<dyn peer::Algorithm>> {
    Some(match name {
        "dfs" => Box::new(peer::RecursiveBacktracking),
        "kruskal" => Box::new(peer::Kruskal),
        "hunt-kill" => Box::new(peer::HuntAndKill::new()),
        "aldous-broder" => Box::new(peer::AldousBroder),
        "prim" => Box::new(peer::Prim::new()),
        "eller" => Box::new(peer::Eller),
        "sidewinder" => Box::new(peer::Sidewinder),
        "binary-tree" => Box::new(peer::BinaryTree::new(peer::Bias::NorthEast)),
        "growing-tree" => Box::new(peer::GrowingTree::new(peer::Method::Newest50Random50)),
        "recursive-division" => Box::new(peer::RecursiveDivision),
        _ => return None,
    })
}

/// `None` if the contender lacks the algorithm or ran out of time.
pub fn measure(
    contender: Contender,
    algorithm: &str,
    plugins: &Path,
    side: usize,
    seed: u64,
) -> Result<Option<Sample>> {
    if contender == Contender::Knossos && !knossos_has(algorithm) {
        return Ok(None);
    }
    let arguments = [
        format!("{contender:?}"),
        algorithm.into(),
        plugins.display().to_string(),
        side.to_string(),
        seed.to_string(),
    ];
    let output = Command::new(std::env::current_exe()?).arg(CHILD_FLAG).args(arguments).output()?;
    if !output.status.success() {
        return Err(format!(
            "{contender:?} failed on {algorithm}: {}",
            String::from_utf8_lossy(&output.stderr)
        )
        .into());
    }
    let Some((nanos, bytes)) = std::str::from_utf8(&output.stdout)?.trim().split_once(' ') else {
        return Ok(None);
    };
    Ok(Some(Sample { nanos_a_cell: nanos.parse()?, bytes_a_cell: bytes.parse()? }))
}

/// The child's side: prints the time and the memory, or nothing if time ran out.
pub fn serve(arguments: &[String]) -> Result<()> {
    let [contender, algorithm, plugins, side, seed] =
        <[String; 5]>::try_from(arguments.to_vec()).map_err(|_| "bad arguments")?;
    let side: usize = side.parse()?;
    let seed: u64 = seed.parse()?;
    let repeats = LEAST_CELLS.div_ceil(side * side);
    let cells = (side * side * repeats) as f64;
    if contender == "Hexagons" {
        let builder =
            Maze::builder().grid(GridKind::Hexagon).size(side, side).plugins(plugins).algorithm(algorithm);
        println!("{} NaN", carving_time(&builder, seed, repeats)?.as_secs_f64() * 1e9 / cells);
        return Ok(());
    }
    let mut carve = carver(&contender, algorithm, Path::new(&plugins), side)?;

    let (done, finished) = std::sync::mpsc::channel();
    // knossos recurses once for each cell.
    std::thread::Builder::new().stack_size(16 << 30).spawn(move || {
        let before = memory::peak("self");
        let start = Instant::now();
        (0..repeats as u64).for_each(|repeat| carve(seed << 32 | repeat));
        let nanos = start.elapsed().as_secs_f64() * 1e9;
        done.send((
            nanos,
            memory::peak("self").zip(before).map_or(f64::NAN, |(after, before)| after - before),
        ))
    })?;
    if let Ok((nanos, bytes)) = finished.recv_timeout(Duration::from_secs_f64(cells * PEER_LIMIT / 1e9)) {
        println!("{} {}", nanos / cells, bytes / (side * side) as f64);
    }
    Ok(())
}

/// The time of the host's first stage, in making `repeats` mazes. Only the host can lay hexagons out, or run a
/// `.wasm`.
pub fn carving_time(builder: &MazeBuilder, seed: u64, repeats: usize) -> Result<Duration> {
    let mut factory = builder.factory()?;
    let (note, noted) = std::sync::mpsc::channel();
    factory.watch(move |stage| {
        if matches!(stage, Stage::Carving | Stage::Verifying) {
            note.send(Instant::now()).ok();
        }
    });
    (0..repeats as u64).try_for_each(|repeat| factory.make_any(seed << 32 | repeat).map(drop))?;
    Ok(noted.try_iter().collect::<Vec<_>>().chunks(2).map(|times| times[1] - times[0]).sum())
}

fn carver(
    contender: &str,
    algorithm: String,
    plugins: &Path,
    side: usize,
) -> Result<Box<dyn FnMut(u64) + Send>> {
    // A large maze is forgotten and not freed, so that no contender is timed tidying up.
    fn keep<T>(maze: T, side: usize) {
        if side * side >= LEAST_CELLS {
            std::mem::forget(black_box(maze));
        } else {
            black_box(maze);
        }
    }
    Ok(match contender {
        "Knossos" => Box::new(move |_| {
            let algorithm = knossos_algorithm(&algorithm).expect("checked by the parent");
            keep(
                peer::OrthogonalMazeBuilder::new().width(side).height(side).algorithm(algorithm).build(),
                side,
            );
        }),
        "Irrgarten" => Box::new(move |seed| {
            let blank = irrgarten::Maze::new(2 * side + 1, 2 * side + 1).expect("the size is odd");
            keep(blank.generate(&mut rand::rngs::SmallRng::seed_from_u64(seed)), side);
        }),
        _ => {
            let file = std::path::absolute(plugins.join(format!("lib{}.so", algorithm.replace('-', "_"))))?;
            let plugin = mazehost_core::backend::load_plugin(&file)?;
            let size = Size { width: side, height: side };
            let options = plugin.info().defaults();
            let is_masked = |x: usize, y: usize| {
                FORTY_TWO.get(y.checked_sub((side - 5) / 2)?)?.chars().nth(x.checked_sub((side - 7) / 2)?)
            };
            let board = Board::from_fn(size, |x, y| is_masked(x, y) != Some('#'));
            Box::new(move |seed| {
                let mut cells = Vec::with_capacity(size.buffer_len());
                plugin
                    .carve(
                        &board,
                        &options,
                        Task { seed, entry: size.index(0, 0), exit: Some(size.index(side - 1, side - 1)) },
                        &mut cells,
                        None,
                    )
                    .expect("it carves");
                keep(cells, side);
            })
        }
    })
}
