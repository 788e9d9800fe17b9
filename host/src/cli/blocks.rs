//! The main job for a maze in blocks, or for a window of one.

use mazehost_core::config::Settings;
use mazehost_core::write::files::Destinations;
use mazehost_core::{Area, Result};

use super::console::Console;
use super::generate::write_and_show;
use super::{Status, progress};

/// No terminal could show a maze of more cells, so it need not be held for that.
const MOST_CELLS_SHOWN: u64 = 1 << 16;

pub(super) fn run(settings: &Settings, jobs: Option<usize>, console: Console) -> Result<Status> {
    let mut world = settings.world()?;
    let area = settings.window.unwrap_or(Area::from(world.size()));
    let destinations =
        Destinations::for_blocks(&settings.outputs, &world, settings.window, &settings.save_options())?;
    console.warn_each(&destinations.notices());
    let early_notices = world.notices();
    console.note_each(&early_notices);

    if let Some(jobs) = jobs {
        world.set_jobs(jobs);
    }
    let bar = progress::of_cells(area.cell_count(), destinations.includes_stdout(), console);
    let watched = bar.clone();
    world.watch(move |cells| progress::add_cells(&watched, cells));
    let (written, length) = if destinations.can_stream() && area.cell_count() > MOST_CELLS_SHOWN {
        destinations.stream(&mut world, settings.window)?
    } else {
        let maze = match settings.window {
            Some(Area { corner, size }) => world.window(corner, size.width, size.height)?.into_maze(),
            None => world.maze()?.into(),
        };
        let written = write_and_show(&maze, &destinations, &settings.style, &bar, console)?;
        (written, maze.solution().map(|path| path.len() as u64))
    };
    bar.finish_and_clear();
    console.note_each(world.notices().iter().filter(|notice| !early_notices.contains(notice)));

    let outcome = length.map_or_else(|| format!("window {area}"), |length| format!("path length {length}"));
    console.say_written(&format!("{}, seed {}, {outcome}", world.credit(), world.seed()), &written);
    Ok(Status::Done)
}
