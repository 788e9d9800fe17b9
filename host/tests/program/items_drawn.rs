//! Items in pictures, in Tiled maps and on a terminal, and the walk that fetches keys.

use image::AnimationDecoder;
use mazehost::draw::{Phase, THEMES, Tile, Tiles, Timeline};
use mazehost::{AnyMaze, GridKind, Item, Mask, Maze, Point, Solver, Style};

use crate::support::Sandbox;
use crate::support::picture::{PATH, Picture, SIZES, is_close};
use crate::support::terminal::Terminal;

/// The colours of the first two keys in the classic theme.
const BLUE: [u8; 3] = [0x1c, 0x64, 0xd8];
const MAGENTA: [u8; 3] = [0xc0, 0x1f, 0x8f];

fn item(kind: &str, at: impl Into<Point>, text: &str) -> Item {
    Item::new(kind, at).with_text(text)
}

/// A corridor of seven cells, which is entered in its third. Its key lies behind the entry.
fn corridor() -> AnyMaze {
    let mut maze = Maze::from_walls(7, 1, &[0xD, 0x5, 0x5, 0x5, 0x5, 0x5, 0x7], (2, 0), (6, 0)).unwrap();
    maze.set_items([item("key", (0, 0), "A"), item("lock", (4, 0), "A")]).unwrap();
    maze.into()
}

fn bare(grid: GridKind) -> AnyMaze {
    Maze::builder().grid(grid).size(8, 6).rings(3).mask(Mask::None).seed(1).build_any().unwrap()
}

fn with(mut maze: AnyMaze, items: impl IntoIterator<Item = Item>) -> AnyMaze {
    maze.set_items(items).unwrap();
    maze
}

/// `maze` with an item in every cell, the entry and the exit included.
fn crowded(maze: AnyMaze) -> AnyMaze {
    let kinds = ["key", "label", "treasure", "spawn", "potion", "room"].into_iter().cycle();
    let cells = maze.tiling().cells().zip(kinds);
    let items: Vec<_> = cells.map(|(cell, kind)| item(kind, cell, "W8")).collect();
    with(maze, items)
}

fn written(maze: &AnyMaze, format: &str, style: &Style) -> Vec<u8> {
    let mut bytes = Vec::new();
    maze.write_styled(format.parse().unwrap(), style, &mut bytes).unwrap();
    bytes
}

fn sandbox_with(maze: &AnyMaze) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("maze.json", written(maze, "json", &Style::default()));
    sandbox
}

fn frames(gif: &[u8]) -> Vec<Picture> {
    let frames = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(gif)).unwrap().into_frames();
    frames.map(|frame| Picture(image::DynamicImage::from(frame.unwrap().into_buffer()).into_rgb8())).collect()
}

fn picture(maze: &AnyMaze, format: &str, style: &Style) -> Picture {
    let bytes = written(maze, format, style);
    match format {
        "svg" => Picture::of_svg(&bytes),
        "gif" => frames(&bytes).pop().unwrap(),
        _ => Picture(image::load_from_memory(&bytes).unwrap().into_rgb8()),
    }
}

fn count(picture: &Picture, colour: [u8; 3]) -> usize {
    picture.0.pixels().filter(|pixel| is_close(pixel.0, colour)).count()
}

#[test]
fn a_key_has_the_colour_of_its_lock_in_every_picture_of_every_grid() {
    let style = Style::default();
    for &grid in GridKind::ALL {
        let maze = bare(grid);
        let cells: Vec<_> = maze.path().collect();
        for format in ["png", "svg", "gif"] {
            for kind in ["key", "lock"] {
                // Only `kind` is drawn with the text B, which comes second.
                let maze = with(maze.clone(), [item("key", cells[1], "A"), item(kind, cells[2], "B")]);
                let picture = picture(&maze, format, &style);
                assert!(
                    count(&picture, BLUE) > 10 && count(&picture, MAGENTA) > 10,
                    "{grid} {format} {kind}"
                );
            }
        }
    }
}

#[test]
fn a_picture_for_paper_is_grey_and_its_keys_differ_by_their_letters() {
    let mut style = Style::default();
    style.theme = THEMES[3];
    let key = |text| picture(&with(corridor(), [item("key", (0, 0), text)]), "png", &style).0;
    assert_ne!(key("A"), key("B"));
    let crowded = picture(&crowded(bare(GridKind::Square)), "png", &style);
    assert!(crowded.0.pixels().all(|&image::Rgb([red, green, blue])| red == green && green == blue));
}

#[test]
fn an_animation_shows_the_items_once_the_walls_are_finished() {
    for grid in [GridKind::Square, GridKind::Hexagon] {
        let builder = Maze::builder().grid(grid).size(12, 9).mask(Mask::None).add_on("keys");
        let maze = builder.factory().unwrap().make_recorded(1, 1 << 20).unwrap();
        let frames = frames(&written(&maze, "gif", &Style::default()));
        let has_key: Vec<_> = frames.iter().map(|frame| count(frame, BLUE) > 10).collect();
        assert!(has_key.is_sorted() && !has_key[10] && has_key[has_key.len() - 5], "{has_key:?}");
    }
}

#[test]
fn a_walk_that_turns_back_is_drawn_whole() {
    let maze = corridor();
    let sandbox = sandbox_with(&maze);
    assert_eq!(
        sandbox.stdout("convert maze.json --solution --format blocks").lines().nth(1),
        Some("█....S.......E█")
    );
    sandbox.run(&format!("convert maze.json --solution {SIZES} -o maze.png")).exits(0);
    assert_eq!(Picture::open(sandbox.path("maze.png")).near((1, 0), 0, 0), PATH);

    for &solver in Solver::ALL {
        let mut tiles = Tiles::at_start(&maze);
        Timeline::new(&maze, solver).steps.into_iter().for_each(|step| tiles.apply(step));
        assert_eq!([2, 3, 4].map(|x| tiles.at(x, 1)), [Tile::Path; 3], "{}", solver.name());
    }
    sandbox.run("solve maze.json --trace").exits(0).prints("Take the key A at 1\n");
}

#[test]
fn a_text_stays_text_and_a_letter_that_no_font_has_is_refused() {
    let sandbox = sandbox_with(&with(corridor(), [item("label", (1, 0), "<&\"迷")]));
    sandbox.run("convert maze.json -o maze.svg").exits(0);
    assert!(sandbox.read("maze.svg").contains(">&lt;&amp;&quot;迷</text>"));
    Picture::of_svg(&sandbox.bytes("maze.svg"));
    for output in ["maze.png", "maze.gif", "maze.pdf", "maze.pdf --paper a4"] {
        sandbox.run(&format!("convert maze.json -o {output}")).refuses("U+8FF7").says("--font FILE");
    }
    assert_eq!(sandbox.list("."), ["maze.json", "maze.svg"]);
}

#[test]
fn a_picture_with_items_reads_back_with_its_walls_or_is_refused() {
    let bare_maze = bare(GridKind::Square);
    let maze = crowded(bare_maze.clone());
    let hex = |maze: &AnyMaze| written(maze, "hex", &Style::default());
    for (theme, cell_size) in THEMES.into_iter().zip([None, Some(7), Some(12), Some(61)]) {
        let mut style = Style::default();
        style.theme = theme;
        style.cell_size = cell_size;
        style.solution = true;
        for format in ["png", "svg"] {
            let read = AnyMaze::read(&written(&maze, format, &style)[..]).unwrap();
            assert_eq!(hex(&read), hex(&bare_maze), "{format} {cell_size:?}");
        }
    }
    let sandbox = sandbox_with(&maze);
    sandbox.run("convert maze.json -o maze.png").exits(0);
    sandbox.run("solve maze.png").exits(0).says("the items in the picture are not read");
    for (maze, format) in [(maze, "gif"), (crowded(bare(GridKind::Hexagon)), "png")] {
        let refusal = AnyMaze::read(&written(&maze, format, &Style::default())[..]).unwrap_err();
        assert!(refusal.to_string().contains("a picture with items"), "{refusal}");
    }
}

#[test]
fn a_room_is_a_tint_that_hides_nothing() {
    let bare_maze = bare(GridKind::Square);
    let maze = with(bare_maze.clone(), [Item::new("room", (1, 1)).with_size(3, 2)]);
    let mut style = Style::default();
    style.cell_size = Some(20);
    style.wall_width = Some(4);
    for format in ["png", "svg"] {
        let [plain, tinted] = [&bare_maze, &maze].map(|maze| picture(maze, format, &style));
        for Point { x, y } in maze.tiling().cells() {
            let is_in_room = (1..4).contains(&x) && (1..3).contains(&y);
            assert_eq!(plain.near((x, y), 0, 0) != tinted.near((x, y), 0, 0), is_in_room, "{format} {x},{y}");
        }
    }
    for format in ["png", "svg", "gif"] {
        let read = AnyMaze::read(&written(&maze, format, &style)[..]).unwrap();
        assert_eq!(written(&read, "hex", &style), written(&bare_maze, "hex", &style), "{format}");
    }
}

#[test]
fn items_are_objects_in_a_tiled_map() {
    let map = AnyMaze::read("S....\n.....\n.##..\n....E\n".as_bytes()).unwrap();
    // The place and the size of the room, in tiles.
    for (maze, flags, bounds) in [
        (bare(GridKind::Square), "", [3, 1, 5, 3]),
        (bare(GridKind::Square), "--passage-tiles 3 --wall-tiles 2", [7, 2, 13, 8]),
        (map, "--passage-tiles 2", [2, 0, 6, 4]),
    ] {
        let items = [Item::new("room", (1, 0)).with_size(3, 2), item("<key>", (0, 1), "\"迷&")];
        let sandbox = sandbox_with(&with(maze, items));
        sandbox.run(&format!("convert maze.json {flags} -o level.tmx")).exits(0);
        assert!(sandbox.read("level.tmx").contains(r#"nextlayerid="5" nextobjectid="5""#));
        let level = tiled::Loader::new().load_tmx_map(sandbox.path("level.tmx")).unwrap();
        let layer = level.layers().find(|layer| layer.name == "items").unwrap().as_object_layer().unwrap();
        let [room, key] = [0, 1].map(|at| layer.get_object(at).unwrap());
        let tiled::ObjectShape::Rect { width, height } = room.shape else { panic!("a room is a rectangle") };
        assert_eq!([room.x, room.y, width, height].map(|pixels| pixels as usize / 16), bounds, "{flags}");
        assert_eq!((room.id(), room.user_type.as_str()), (3, "room"));
        assert_eq!((key.id(), key.user_type.as_str(), key.name.as_str()), (4, "<key>", "\"迷&"));
        assert_eq!(key.properties["text"], tiled::PropertyValue::StringValue(key.name.clone()));
    }
}

#[test]
fn tile_maps_and_the_walls_of_add_ons_are_animated_to_the_finished_maze() {
    let rows_of = |tiles: &Tiles| (0..tiles.height()).flat_map(|y| tiles.row(y)).collect::<Vec<_>>();
    let builders = [
        Maze::builder().algorithm("cave"),
        Maze::builder().algorithm("cave").add_on("keys"),
        Maze::builder().algorithm("obstacles"),
        Maze::builder().algorithm("dungeon").size(30, 20).add_on("keys"),
        Maze::builder().loops(0.3).add_on("keys"),
    ];
    for (builder, most_steps) in builders.iter().flat_map(|builder| [(builder, 1 << 20), (builder, 100)]) {
        let maze = builder.factory().unwrap().make_recorded(1, most_steps).unwrap();
        let name = format!("{} {most_steps}", maze.command().unwrap());
        let timeline = Timeline::new(&maze, Solver::default());
        let mut tiles = Tiles::at_start(&maze);
        assert!(!rows_of(&tiles).contains(&Tile::Floor), "{name}");
        for &step in &timeline.steps[..timeline.span(Phase::Search).start] {
            tiles.apply(step);
        }
        tiles.set_head(None);
        assert!(rows_of(&tiles) == rows_of(&Tiles::new(&maze, &[])), "{name}");
    }
}

#[test]
fn a_book_passes_over_a_maze_that_has_no_room_for_its_keys() {
    let sandbox = Sandbox::new();
    let book = "book --count 20 --mask none --add keys --seed 1 --json -o book.pdf";
    let puzzles = sandbox.run(&format!("{book} --size 8x8")).exits(0).json_lines();
    assert_eq!(puzzles.len(), 20);
    sandbox.run(&format!("{book} --size 2x2")).refuses("keys declines");
}

#[test]
fn a_book_of_pictures_has_the_size_that_the_picture_needs() {
    let sandbox = Sandbox::new();
    let settings = "--algo picture --opt picture=heart --seed 1";
    let alone = sandbox.run(&format!("{settings} --format json")).exits(0).json();
    let book = sandbox.run(&format!("book --count 1 {settings} --json -o book.pdf")).exits(0).json();
    let size = format!("{}x{}", alone["width"], alone["height"]);
    assert!(size != "20x15" && book["command"].as_str().unwrap().contains(&size), "{size} {book}");
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn a_preview_shows_the_items_and_a_wide_letter_moves_no_wall() {
    let mut items = corridor().items().to_vec();
    items.push(item("label", (5, 0), "迷"));
    let sandbox = sandbox_with(&with(corridor(), items));
    Terminal::start(&sandbox, "mazehost solve maze.json").shows("│⌐A • • • S • • •#A •迷 • E │");

    let hexagons = bare(GridKind::Hexagon);
    let cell = hexagons.path().nth(1).unwrap();
    let sandbox = sandbox_with(&with(hexagons, [item("label", cell, "迷")]));
    let mut terminal = Terminal::start(&sandbox, "mazehost solve maze.json");
    let screen = terminal.shows("迷").shows("solved in").screen();
    let widths: Vec<_> = screen.rows(0, 80).map(|row| row.replace('迷', "..").chars().count()).collect();
    assert!(widths[..8].iter().all(|&width| width == widths[0]), "{widths:?}");
}
