//! The figures that follow a check that has passed.

use std::num::NonZero;
use std::time::Duration;

use mazehost_core::Size;
use mazehost_core::backend::{Measurement, PluginCheck};

use crate::wording::cause_in_brief;

/// A larger maze is timed only if the last took less than this.
const PATIENCE: Duration = Duration::from_millis(100);
/// The sides of the square mazes that are timed, in three rounds. A plugin may decline some sizes, so each
/// round uses the first of its sides that the plugin accepts.
const SIDES: [[usize; 3]; 3] = [[100, 101, 128], [300, 301, 256], [1000, 1001, 1024]];

/// How long a maze of one size took.
struct Timing {
    cells: f64,
    seconds: f64,
}

/// Reports the dead ends, the speed and its growth, none of which can fail a plugin.
pub(super) fn measure(check: &mut PluginCheck, sizes: &[Size]) -> Vec<String> {
    let mut lines = Vec::new();
    let mut timings = Vec::new();
    for round in rounds(sizes) {
        let is_first = timings.is_empty();
        let seeds = NonZero::new(if is_first { 9 } else { 3 }).expect("neither is zero");
        let accepted = round.iter().find_map(|&size| Some((size, check.measure(size, seeds).transpose()?)));
        let Some((size, measured)) = accepted else {
            lines.push(format!("not measured at {}: it declines that size", round[0]));
            continue;
        };
        let Measurement { time, dead_ends, ignores_seed, .. } = match measured {
            Ok(measurement) => measurement,
            Err(error) => {
                let cause = cause_in_brief(&error);
                lines.push(format!("not measured at {size}: {cause}; check that with `--size {size}`"));
                break;
            }
        };
        let seconds = time.as_secs_f64();
        let cells = (size.width * size.height) as f64;
        if is_first {
            lines.push(format!("dead ends: {dead_ends:.3} of the cells at {size}"));
        }
        // In a `.wasm`, `rand()` starts alike for each maze, so it passes for seeded.
        if is_first && ignores_seed {
            lines.push(format!("seeds:     all give one maze at {size}; if they shouldn't, draw from the host's random stream"));
        }
        lines.push(format!("speed:     {:.1} ns a cell at {size}", seconds * 1e9 / cells));
        timings.push(Timing { cells, seconds });
        if time > PATIENCE && sizes.is_empty() {
            if is_first {
                lines.push("growth:    too slow to try at a larger size".into());
            }
            break;
        }
    }
    if let Some(power) = growth_power(&timings) {
        lines.push(format!("growth:    time grows as cells^{power:.2} (1 is linear, 2 is quadratic)"));
    }
    lines
}

/// The sizes to try in each round, smallest first. Each of the user's own `sizes` is a round by itself.
fn rounds(sizes: &[Size]) -> Vec<Vec<Size>> {
    if sizes.is_empty() {
        let square = |side| Size { width: side, height: side };
        return SIDES.iter().map(|sides| sides.map(square).to_vec()).collect();
    }
    let mut sizes = sizes.to_vec();
    sizes.sort_by_key(|size| size.width * size.height);
    sizes.into_iter().map(|size| vec![size]).collect()
}

/// The power of the number of cells by which the time grew between the last two sizes.
fn growth_power(timings: &[Timing]) -> Option<f64> {
    let [.., small, large] = timings else { return None };
    let growth_in_cells = large.cells.ln() - small.cells.ln();
    let growth_in_time = large.seconds.ln() - small.seconds.ln();
    // Between sizes that are close, the noise would be all that shows.
    (growth_in_cells > 1.0).then(|| growth_in_time / growth_in_cells)
}
