//! Times the plugin `obstacles` against plain rejection, on the mazes of Maze-Hard.

use std::path::Path;
use std::time::Instant;

use mazehost_core::Maze;
use mazehost_plugin_api::Rng;

use crate::Result;

const SIDE: usize = 30;
const DISTANCE: usize = 111;
const ROUNDS: u64 = 5;
const MAZES_A_ROUND: u64 = 40;
/// The map has a border of walls, so that the search tests for no edge.
const STRIDE: usize = SIDE + 2;

/// Draws walls and two ends, with one breadth-first search for each draw, until they lie far enough apart.
/// Returns the length of the way.
fn plain_rejection(rng: &mut Rng) -> usize {
    const BLOCKED: u16 = u16::MAX;
    const UNREACHED: u16 = u16::MAX - 1;
    let mut tiles: Vec<_> = (0..SIDE * SIDE).map(|at| (at / SIDE + 1) * STRIDE + at % SIDE + 1).collect();
    let mut empty = [BLOCKED; STRIDE * STRIDE];
    tiles.iter().for_each(|&tile| empty[tile] = UNREACHED);
    let mut queue = Vec::new();
    loop {
        let walls = 270 + rng.below(181);
        for at in 0..walls + 2 {
            tiles.swap(at, at + rng.below(SIDE * SIDE - at));
        }
        let mut distances = empty;
        tiles[..walls].iter().for_each(|&tile| distances[tile] = BLOCKED);
        let start = tiles[walls];
        let goal = tiles[walls + 1];
        distances[start] = 0;
        queue.clear();
        queue.push(start);
        let mut done = 0;
        while let Some(&tile) = queue.get(done).filter(|_| distances[goal] == UNREACHED) {
            for next in [tile - STRIDE, tile - 1, tile + 1, tile + STRIDE] {
                if distances[next] == UNREACHED {
                    distances[next] = distances[tile] + 1;
                    queue.push(next);
                }
            }
            done += 1;
        }
        if distances[goal] != UNREACHED && usize::from(distances[goal]) >= DISTANCE {
            return distances[goal].into();
        }
    }
}

pub fn report(plugins: &Path) -> Result<()> {
    let builder = Maze::builder().plugins(plugins).algorithm("obstacles").option("distance", DISTANCE);
    let mut factory = builder.size(SIDE, SIDE).factory()?;
    let mut rng = Rng::new(1);
    let mut seconds = [0.0; 2];
    let mut moves = [0; 2];
    for round in 0..ROUNDS {
        let start = Instant::now();
        for seed in round * MAZES_A_ROUND..(round + 1) * MAZES_A_ROUND {
            moves[0] += factory.make(seed)?.solution().map_or(0, <[_]>::len);
        }
        seconds[0] += start.elapsed().as_secs_f64();
        let start = Instant::now();
        moves[1] += (0..MAZES_A_ROUND).map(|_| plain_rejection(&mut rng)).sum::<usize>();
        seconds[1] += start.elapsed().as_secs_f64();
    }
    let count = (ROUNDS * MAZES_A_ROUND) as f64;
    println!("\n| Maze-Hard, one core | Mazes a second | Mean length |\n|---|--:|--:|");
    for (at, name) in ["obstacles", "Plain rejection"].into_iter().enumerate() {
        println!("| {name} | {:.1} | {:.1} |", count / seconds[at], moves[at] as f64 / count);
    }
    Ok(())
}
