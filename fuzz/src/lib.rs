//! What must hold for any input of each parser. The targets call these.

pub mod wasm;

use mazehost::analyse::{Expect, Submission, check};
use mazehost::config::{ConfigFile, ListDefaults, PuzzleList, Settings};
use mazehost::read::{ParsedMaze, Reader};
use mazehost::text::decode;
use mazehost::{AnyMaze, ErrorKind, GridKind, Mask, Maze, MazeSpec, Outline, Solver};

fn into_maze(mut parsed: ParsedMaze) -> mazehost::Result<AnyMaze> {
    parsed.interpret();
    parsed.assume_endpoints();
    parsed.into_maze()
}

/// Reads a maze, checks it, solves it in every way, and sends it through every format that is read back.
pub fn maze(format: Option<&str>, bytes: &[u8]) {
    let mut reader = Reader::default();
    reader.format = format.map(|name| name.parse().unwrap());
    let Ok(parsed) = reader.parse(bytes, "input") else { return };
    check(
        &parsed,
        Some(Expect::Playable),
        Some(Submission { assignment: &MazeSpec::default().assignment(), file: bytes }),
    );
    if let Some(window) = parsed.as_window() {
        for name in ["json", "hex", "unicode", "svg"] {
            window.write(name.parse().unwrap(), &mut Vec::new()).unwrap();
        }
    }
    let Ok(maze) = into_maze(parsed) else { return };
    // A walk that fetches keys may be longer than any shortest path.
    assert!(maze.has_locks() || maze.stats().diameter >= maze.solution().unwrap_or_default().len());
    for solver in Solver::ALL {
        let end = solver.solve(&maze).path().and_then(|path| maze.along(maze.entry(), path).last());
        assert!(end.is_none_or(|end| maze.solution().is_some() && maze.exits().contains(&end)), "{solver}");
    }
    assert!(!maze.has_tiles() || maze.tile_length().is_some() == maze.solution().is_some());
    reader.trace(bytes, &maze, maze.solution()).unwrap();
    reader.format = None;
    reader.width = Some(maze.size().width);
    let names = ["json", "hex", "csv", "num", "ascii", "unicode", "micromouse", "blocks"];
    // A tile map is written as blocks tile for tile, which may then be read as a lattice.
    let count = if maze.tiling().is_square() { names.len() - usize::from(maze.is_tile_map()) } else { 1 };
    for name in &names[..count] {
        let mut written = Vec::new();
        maze.write(name.parse().unwrap(), &mut written).unwrap();
        let shown = String::from_utf8_lossy(&written);
        let again = reader
            .parse(&written, name)
            .and_then(into_maze)
            .unwrap_or_else(|error| panic!("{error}\n{shown}"));
        assert!(again.tiling() == maze.tiling() && again.passages().eq(maze.passages()), "{name}\n{shown}");
    }
}

/// Reads a config in the syntax that its `name` calls for.
pub fn config(name: &str, bytes: &[u8]) {
    let config = ConfigFile { path: name.into(), text: decode(bytes).into() };
    drop(Settings::default().merge(Some(&config), Vec::new()).finish());
}

/// Makes the window that a config asks for. Each of its cells must have the same walls in a window of its own.
pub fn window(bytes: &[u8]) {
    let config = ConfigFile { path: "config.txt".into(), text: decode(bytes).into() };
    let Ok(mut settings) = Settings::default().merge(Some(&config), Vec::new()).finish() else { return };
    let spec = &mut settings.maze.spec;
    // Other algorithms and large blocks would only be slower.
    spec.algorithm = "dfs".into();
    spec.block = spec.block.map(|side| side.min(40));
    let Some(area) = settings.window.filter(|area| area.cell_count() <= 2000) else { return };
    let Ok(mut world) = settings.world() else { return };
    let walls = world.window(area.corner, area.size.width, area.size.height).unwrap().walls();
    let last = (area.corner.x + area.size.width - 1, area.corner.y + area.size.height - 1);
    assert_eq!(world.window(last, 1, 1).unwrap().walls().last(), walls.last());
}

/// Reads the list of a book, and makes no maze.
pub fn list(bytes: &[u8]) {
    drop(PuzzleList::parse(&decode(bytes), &ListDefaults::default()));
}

/// Parses a command line and merges its flags, and runs nothing.
pub fn arguments(bytes: &[u8]) {
    mazehost::cli::fuzz_arguments(&decode(bytes));
}

/// Makes a maze around a mask, and inside it. A sound algorithm must not fail on the board.
pub fn mask(bytes: &[u8]) {
    let text = decode(bytes);
    let grid = GridKind::ALL[bytes.len() % GridKind::ALL.len()];
    for mask in [Mask::Grid(text.to_string()), Mask::Text(text.to_string())] {
        for (grid, invert) in
            [(GridKind::Square, false), (GridKind::Square, true), (grid, false), (grid, true)]
        {
            let made = Maze::builder()
                .grid(grid)
                .size(31, 17)
                .seed(1)
                .perfect(false)
                .mask(mask.clone())
                .mask_invert(invert)
                .build_any();
            assert!(made.err().is_none_or(|error| error.kind() == ErrorKind::Settings));
        }
    }
}

/// Makes a maze in the shape of some text, with its doors.
pub fn outline(bytes: &[u8]) {
    let text: String = decode(bytes).chars().take(6).collect();
    let grid = GridKind::ALL[bytes.len() % GridKind::ALL.len()];
    match Maze::builder().grid(grid).outline(Outline::Text(text)).fit_outline().seed(1).build_any() {
        Ok(maze) => assert!(maze.doors().iter().all(|&(cell, _)| !maze.is_outside(cell))),
        Err(error) => assert_eq!(error.kind(), ErrorKind::Settings),
    }
}

/// Scores any text as a path.
pub fn answer(bytes: &[u8]) {
    let grid = GridKind::ALL[bytes.len() % GridKind::ALL.len()];
    let maze = Maze::builder().grid(grid).size(3, 2).rings(1).seed(1).build_any().unwrap();
    let score = maze.score(&decode(bytes));
    assert!((0.0..=1.0).contains(&score.reward) && score.solved == score.fault.is_none());
}

/// Reads a picture and draws its solution. Checksums would stop nearly every file, so the bytes are
/// also taken for a width, a scale and then pixels.
pub fn picture(bytes: &[u8]) {
    let mut reader = Reader::default();
    reader.format = Some("picture".parse().unwrap());
    for file in [Some(bytes.to_vec()), as_png(bytes)].into_iter().flatten() {
        let Ok(maze) = reader.parse(&file, "input").and_then(into_maze) else { continue };
        assert!(reader.trace(&file, &maze, maze.solution()).unwrap().is_some());
    }
}

fn as_png(bytes: &[u8]) -> Option<Vec<u8>> {
    let (&[width, scale], pixels) = bytes.split_first_chunk()?;
    let width = usize::from(width % 48) + 1;
    let scale = usize::from(scale % 4) + 1;
    let mut samples = Vec::new();
    for row in pixels.chunks_exact(width) {
        let colour = |pixel: u8| [0, 2, 4].map(|shift| (pixel >> shift & 3) * 85).repeat(scale);
        samples.extend(row.iter().flat_map(|&pixel| colour(pixel)).collect::<Vec<_>>().repeat(scale));
    }
    let mut file = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut file, (width * scale) as u32, (pixels.len() / width * scale) as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().ok()?.write_image_data(&samples).ok()?;
    Some(file)
}
