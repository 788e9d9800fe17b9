//! The figures that follow a check that has passed.

use std::num::NonZero;
use std::time::Duration;

use mazehost_core::Size;
use mazehost_core::backend::{Measurement, PluginCheck};

use crate::wording::cause_in_brief;

/// A larger maze is timed only if the last took less than this.
const PATIENCE: Duration = Duration::from_millis(100);
/// The sides of the squares that are timed. Of each three, the first that the plugin accepts is used.
const SIDES: [[usize; 3]; 3] = [[100, 101, 128], [300, 301, 256], [1000, 1001, 1024]];

/// Reports the dead ends, the speed and its growth, none of which can fail a plugin.
pub(super) fn measure(check: &mut PluginCheck, sizes: &[Size]) -> Vec<String> {
    let cells = |size: Size| size.width * size.height;
    let mut rounds: Vec<Vec<Size>> = sizes.iter().map(|&size| vec![size]).collect();
    rounds.sort_by_key(|round| cells(round[0]));
    if sizes.is_empty() {
        rounds.extend(SIDES.map(|sides| sides.map(|side| Size { width: side, height: side }).to_vec()));
    }
    let mut lines = Vec::new();
    let mut times = Vec::new();
    for round in &rounds {
        let seeds = NonZero::new(if times.is_empty() { 9 } else { 3 }).expect("neither is zero");
        let accepted = round.iter().find_map(|&size| Some((size, check.measure(size, seeds).transpose()?)));
        match accepted {
            None => lines.push(format!("not measured at {}: it declines that size", round[0])),
            Some((size, Err(error))) => {
                let cause = cause_in_brief(&error);
                lines.push(format!("not measured at {size}: {cause}; check that with `--size {size}`"));
                break;
            }
            Some((size, Ok(Measurement { time, dead_ends, .. }))) => {
                let seconds = time.as_secs_f64();
                let cells = cells(size) as f64;
                if times.is_empty() {
                    lines.push(format!("dead ends: {dead_ends:.3} of the cells at {size}"));
                }
                lines.push(format!("speed:     {:.1} ns a cell at {size}", seconds * 1e9 / cells));
                times.push((cells.ln(), seconds.ln()));
                if time > PATIENCE && sizes.is_empty() {
                    lines.extend(
                        (times.len() == 1).then(|| "growth:    too slow to try at a larger size".into()),
                    );
                    break;
                }
            }
        }
    }
    // Between sizes that are close, the noise would be all that shows.
    if let [.., small, large] = times[..]
        && large.0 - small.0 > 1.0
    {
        let power = (large.1 - small.1) / (large.0 - small.0);
        lines.push(format!("growth:    time grows as cells^{power:.2} (1 is linear, 2 is quadratic)"));
    }
    lines
}
