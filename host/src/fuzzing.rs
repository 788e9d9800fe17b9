//! What must hold for any input of each parser. The targets in `fuzz/` call these.

use std::path::Path;

use clap::Parser;

use crate::check::{Assignment, Expect, check};
use crate::config::Settings;
use crate::read::{self, Hints, Reader};
use crate::solve::SOLVERS;
use crate::stats::Stats;
use crate::text::decode;
use crate::{Format, Mask, Maze};

/// Reads a maze, checks it, solves it in every way, and sends it through every format that is read back.
///
/// # Panics
///
/// If anything does, or a result is wrong.
pub fn maze(format: Option<&str>, bytes: &[u8]) {
    let hints = Hints { reader: format.and_then(|name| Reader::named(name).ok()), width: None };
    let Ok(mut parsed) = read::parse(bytes, "input", hints) else { return };
    check(&parsed, &[], Some(Expect::Playable), Some((&Assignment::new(&Maze::builder()), bytes)));
    parsed.assume_endpoints();
    let Ok(maze) = parsed.into_maze().map(Maze::solved) else { return };
    assert!(Stats::of(&maze).diameter >= maze.solution().unwrap_or_default().len());
    for solver in &SOLVERS {
        let end = solver.solve(&maze, 0).path().and_then(|path| maze.entry().along(path).last());
        assert!(
            end.is_none_or(|end| maze.solution().is_some() && maze.exits().contains(&end)),
            "{}",
            solver.name
        );
    }
    for name in ["hex", "json", "csv", "num", "ascii", "unicode", "micromouse", "blocks"] {
        let mut written = Vec::new();
        maze.write(Format::named(name).expect("it is a format"), &mut written).expect("it is written");
        let hints = Hints { reader: None, width: Some(maze.width()) };
        let again = read::parse(&written, name, hints).and_then(|mut parsed| {
            parsed.assume_endpoints();
            parsed.into_maze()
        });
        let shown = String::from_utf8_lossy(&written);
        assert!(
            again.unwrap_or_else(|error| panic!("{error}\n{shown}")).cells == maze.cells,
            "{name}\n{shown}"
        );
    }
}

/// Reads a config in the syntax that its `name` calls for.
pub fn config(name: &str, bytes: &[u8]) {
    let text = decode(bytes);
    drop(Settings::parse(Settings::default(), Some((Path::new(name), &text)), Vec::new(), &mut Vec::new()));
}

/// Parses a command line, and runs nothing.
pub fn arguments(bytes: &[u8]) {
    drop(crate::cli::Cli::try_parse_from(format!("mazehost {}", decode(bytes)).split(' ')));
}

/// Makes a maze around a mask, and inside it.
///
/// # Panics
///
/// If anything does, or the mask leaves a board that a sound algorithm fails on.
pub fn mask(bytes: &[u8]) {
    let text = decode(bytes);
    for (mask, invert) in [Mask::Grid(text.to_string()), Mask::Text(text.to_string())]
        .iter()
        .flat_map(|mask| [(mask, false), (mask, true)])
    {
        let made = Maze::builder()
            .size(31, 17)
            .seed(1)
            .perfect(false)
            .mask(mask.clone())
            .mask_invert(invert)
            .build();
        assert!(made.err().is_none_or(|error| error.kind() == crate::ErrorKind::Settings));
    }
}
