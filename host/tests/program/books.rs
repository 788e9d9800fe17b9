//! Graded books, worksheets and fonts.

use std::ops::Range;

use mazehost::write::{Book, Choice};
use mazehost::{Mask, Maze, Style};

use crate::support::Sandbox;
use crate::support::hex::Hex;
use crate::support::picture::{Picture, tile_is_open};

#[test]
fn difficulty_never_falls_and_each_command_makes_its_puzzle() {
    let sandbox = Sandbox::new();
    let flags =
        "--difficulty easy..medium --grids square,hexagon,circle --algos eller,wilson --min-length 12";
    let book = sandbox.run(&format!("book --count 9 --seed 1 --json {flags}")).exits(0);
    let lines = book.says("eller declines").json_lines();
    assert_eq!(lines.len(), 9);
    assert!(lines.is_sorted_by_key(|line| line["difficulty"].as_u64().unwrap()));
    assert_eq!([&lines[0]["level"], &lines[8]["level"]], ["easy", "medium"]);
    for (number, line) in (1..).zip(&lines) {
        let command = line["command"].as_str().unwrap();
        assert!(command.contains("--mask none") && command.contains(&line["seed"].to_string()), "{command}");
        assert!(line["number"] == number && line["length"].as_u64().unwrap() >= 12);
        let stats = sandbox.shell(&format!("{command} -o a.json; mazehost stats a.json --json")).json();
        assert_eq!([&stats["difficulty"], &stats["solution_length"]], [&line["difficulty"], &line["length"]]);
    }
    for word in ["hexagon", "circle", "eller", "wilson"] {
        assert!(lines.iter().any(|line| line["command"].as_str().unwrap().contains(word)), "{word}");
    }
}

fn commands(lines: &[serde_json::Value]) -> Vec<&str> {
    lines.iter().map(|line| line["command"].as_str().unwrap()).collect()
}

/// The width and the height in a command.
fn size_in(command: &str) -> (usize, usize) {
    let size = command.split(' ').skip_while(|&word| word != "--size").nth(1).unwrap();
    let (width, height) = size.split_once('x').unwrap();
    (width.parse().unwrap(), height.parse().unwrap())
}

#[test]
fn grids_take_turns_and_none_shrinks() {
    let grids = ["square", "hexagon", "triangle", "weave", "octagon"];
    let flags = format!("--count 30 --difficulty easy..medium --grids {} --seed 1 --json", grids.join(","));
    let lines = Sandbox::new().run(&format!("book {flags}")).exits(0).json_lines();
    let commands = commands(&lines);
    for (turn, grid) in grids.into_iter().enumerate() {
        let of_grid: Vec<_> = commands.iter().skip(turn).step_by(grids.len()).collect();
        assert!(
            of_grid.iter().all(|command| command.contains(grid) || !command.contains("--grid") && turn == 0)
        );
        let cells: Vec<_> = of_grid.iter().map(|command| size_in(command)).map(|(w, h)| w * h).collect();
        assert!(cells.is_sorted() && (100..170).contains(&cells[0]), "{grid}: {cells:?}");
    }
}

#[test]
fn outlines_take_turns_with_levels_and_without() {
    let sandbox = Sandbox::new();
    sandbox.write("cross.txt", " # \n###\n # \n");
    for levels in ["", "--difficulty easy..medium"] {
        let book =
            sandbox.run(&format!("book --count 8 --outlines heart,star,cross.txt,none {levels} --json"));
        let lines = book.exits(0).json_lines();
        let outlines = commands(&lines).into_iter().map(|command| command.split("--outline ").nth(1));
        let expected = [Some("heart"), Some("star"), Some("cross.txt"), None];
        assert_eq!(outlines.collect::<Vec<_>>(), expected.repeat(2));
    }
}

/// The seeds and the lengths are those that release 1.1 prints.
#[test]
fn a_book_of_one_grid_keeps_its_puzzles() {
    for (flags, seeds) in [
        (
            "--algos dfs,wilson",
            [(2_524_584_230_629_815, 81), (2_061_425_709_947_315, 63), (867_875_172_201_275, 327)],
        ),
        (
            "--grids circle --paper 6x9in",
            [(1_428_834_411_730_733, 10), (3_372_289_671_666_987, 60), (4_111_089_895_043_322, 75)],
        ),
        (
            "--grid octagon --per-page 2",
            [(1_428_834_411_730_733, 15), (2_910_032_404_650_982, 42), (4_111_089_895_043_322, 72)],
        ),
        (
            "--outline heart",
            [(2_524_584_230_629_815, 60), (2_910_032_404_650_982, 166), (1_843_003_896_175_222, 415)],
        ),
    ] {
        let book =
            Sandbox::new().run(&format!("book --count 3 --difficulty easy..hard --seed 1 --json {flags}"));
        let lines = book.exits(0).json_lines();
        let made: Vec<_> = lines
            .iter()
            .map(|line| (line["seed"].as_u64().unwrap(), line["length"].as_u64().unwrap()))
            .collect();
        assert_eq!(made, seeds, "{flags}");
    }
}

#[test]
fn easy_floors_fill_their_page() {
    let book = Sandbox::new().run("book --count 2 --difficulty easy --grid floors --json").exits(0);
    assert!(commands(&book.json_lines()).into_iter().all(|command| size_in(command).1 >= 14));
}

#[test]
fn a_batch_with_levels_gets_steadily_harder() {
    let sandbox = Sandbox::new();
    let batch = "batch --count 12 --difficulty easy..hard --algos dfs,wilson --seed 1";
    sandbox.run(&format!("{batch} -o {{index}}.json -o all.jsonl -o all.npz")).exits(0);
    let difficulty =
        |index| sandbox.run(&format!("stats {index:02}.json --json")).json()["difficulty"].as_u64().unwrap();
    let difficulties: Vec<_> = (0..12).map(difficulty).collect();
    assert!(difficulties.is_sorted() && difficulties[11] > 4 * difficulties[0], "{difficulties:?}");
    assert_eq!(sandbox.stdout(&format!("{batch} --jobs 1")), sandbox.read("all.jsonl"));
    assert!(sandbox.read("all.jsonl").lines().all(|line| line.contains(r#""mask":"none""#)));
    sandbox.run("batch --count 10001 --difficulty easy").refuses("lower `--count`");
    sandbox.run("batch --count 2 --difficulty easy --size 9x9").refuses("--size");
}

#[test]
fn every_level_has_room_for_an_outline() {
    let sandbox = Sandbox::new();
    for outline in ["heart", "star", "text:Al"] {
        let flags = "--difficulty easy..expert --grids square,hexagon,circle --paper 6x9in --seed 1 --json";
        let book = sandbox.run(&format!("book --count 6 --outline {outline} {flags}")).exits(0);
        assert!(book.json_lines().iter().all(|line| line["command"].as_str().unwrap().contains(outline)));
    }
}

#[test]
fn a_wide_worksheet_lies_on_its_side() {
    let sandbox = Sandbox::new();
    for (size, page) in [("20x15", "[0 0 595.276 841.89]"), ("40x15", "[0 0 841.89 595.276]")] {
        sandbox.run(&format!("--size {size} --paper a4 -o a.pdf")).exits(0);
        assert!(String::from_utf8_lossy(&sandbox.bytes("a.pdf")).contains(page), "{size}");
    }
}

#[test]
fn the_library_makes_the_same_book() {
    let sandbox = Sandbox::new();
    let style = Style::default();
    let levels = "easy".parse().unwrap();
    let mut book = Book::new(&[], &style);
    (book.levels, book.per_page) = (Some(levels), 1);
    let choice = Choice::new(3, levels, Maze::builder().seed(1).mask(Mask::None));
    let puzzles = book.choose(&choice, &mut Vec::new()).unwrap();
    book.puzzles = &puzzles;
    let entries: Vec<_> = book.contents().map(|entry| serde_json::to_value(entry).unwrap()).collect();
    assert_eq!(entries, sandbox.run("book --count 3 --difficulty easy --seed 1 --json").json_lines());
}

#[test]
fn a_book_without_levels_has_the_mazes_of_a_batch() {
    let sandbox = Sandbox::new();
    let seeds = |command: &str| -> Vec<_> {
        let lines = sandbox.run(&format!("{command} --count 4 --seed 7")).exits(0).json_lines();
        lines.iter().map(|line| line["seed"].as_u64().unwrap()).collect()
    };
    assert_eq!(seeds("book --json"), seeds("batch"));
}

#[test]
fn what_cannot_be_printed_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.ttf", "no font");
    for (arguments, words) in [
        ("book --difficulty hard..easy", "write easy..hard"),
        ("book --difficulty tricky", "medium"),
        ("book --difficulty easy --size 9x9", "--size"),
        ("book --grids hexagon", "--difficulty"),
        ("book --paper 6x9", "such as 6x9in"),
        ("book --paper 6x9mm", "from 75 to 1200 mm"),
        ("book --margin 12", "its unit"),
        ("book --paper 6x9in --margin 3in", "lower `--margin`"),
        ("book --json -o -", "both go to stdout"),
        ("book --font bad.ttf", "not a whole TrueType"),
        ("--font bad.ttf -o a.gif", "not a whole TrueType"),
        ("--title 迷路 -o a.png", "--font"),
    ] {
        sandbox.run(arguments).refuses(words);
    }
    assert_eq!(sandbox.list("."), ["bad.ttf"]);
    sandbox.run("book --count 1").exits(0).says("every puzzle has the 42");
    sandbox.run("--paper a4 -o a.pdf").exits(0).says("--mask none");
    sandbox.run("--paper a4 -o a.svg").exits(0).says("`paper` has no effect");
    sandbox.run("book --count 1 --paper 6x9in --margin 5mm --gutter 0").exits(0).says("0.375 in");
}

#[test]
fn png_and_gif_draw_the_title_in_the_font() {
    let sandbox = Sandbox::new();
    sandbox.write("serif.ttf", dejavu::serif::regular());
    for (grid, name) in [("square", "a.png"), ("square", "a.gif"), ("hexagon", "a.png"), ("hexagon", "a.gif")]
    {
        let [plain, titled, serif] = ["", "--title Łódź", "--title Łódź --font serif.ttf"].map(|flags| {
            sandbox.run(&format!("--grid {grid} --size 4x3 --seed 1 {flags} -o {name}")).exits(0);
            Picture::open(sandbox.path(name)).0
        });
        assert!(titled.height() > plain.height() && titled != serif, "{grid} {name}");
    }
}

#[test]
#[ignore = "needs poppler; run `make test-interop`"]
fn a_printer_finds_embedded_fonts_the_trim_size_and_a_gutter() {
    let sandbox = Sandbox::new();
    let title = "Łódź-Ωμέγα-Жук";
    sandbox.write("serif.ttf", dejavu::serif::regular());
    for (flags, font, size) in [
        ("--paper 6x9in", "+DejaVuSans", "432.00 648.00"),
        ("--paper 148x210mm --font serif.ttf", "+DejaVuSerif", "419.53 595.28"),
    ] {
        sandbox.run(&format!("book --count 8 --difficulty easy --seed 1 --title {title} {flags}")).exits(0);
        let fonts = sandbox.shell("pdffonts book.pdf | tail -n +3").exits(0).prints(font);
        assert!(fonts.stderr.is_empty() && fonts.stdout.lines().all(|line| line.contains("yes yes yes")));
        assert!(sandbox.bytes("book.pdf").len() < 60_000);
        let info = sandbox.shell("pdfinfo -box book.pdf | tr -s ' '");
        info.prints("Pages: 12").prints(&format!("TrimBox: 0.00 0.00 {size}"));
        sandbox.shell("pdftotext -l 1 book.pdf -").prints(title).prints("8 easy puzzles");
        let [odd, even] = [3, 4].map(|number| {
            sandbox.shell(&format!("pdftoppm -r 72 -f {number} -png -singlefile book.pdf page")).exits(0);
            let page = Picture::open(sandbox.path("page.png")).0;
            page.enumerate_pixels().filter(|pixel| pixel.2[0] < 250).map(|pixel| pixel.0).min().unwrap()
        });
        assert!(odd.abs_diff(54) <= 1 && even.abs_diff(36) <= 1, "{odd} {even}");
    }
}

/// The shade of each tile of the one maze of this size in a part of a page.
fn tiles(
    page: &Picture,
    (width, height): (usize, usize),
    (across, down): (Range<usize>, Range<usize>),
) -> impl Fn(usize, usize) -> u8 {
    // Only the walls at its sides run so far down.
    let wall = |x| {
        let inked: Vec<_> = down.clone().filter(|&y| page.pixel(x, y)[0] < 200).collect();
        let run = inked.chunk_by(|a, b| a + 1 == *b).find(|run| run.len() > down.len() / 2)?;
        Some((x, run[0], run[run.len() - 1]))
    };
    let (left, top, bottom) = across.clone().find_map(wall).unwrap();
    let (right, ..) = across.rev().find_map(wall).unwrap();
    let place = |from: usize, to: usize, tile, cells| from + 2 + (to - from - 3) * tile / (2 * cells);
    move |x, y| page.pixel(place(left, right, x, width), place(top, bottom, y, height))[0]
}

/// The walls are those of `maze`, and a black line runs along its path and nowhere else, or is absent.
fn assert_shows(shade: impl Fn(usize, usize) -> u8, maze: &Hex, is_solved: bool) {
    let from_entry = maze.distances();
    let from_exit = Hex { entry: maze.exit, ..maze.clone() }.distances();
    for cell @ (x, y) in maze.cells() {
        let is_on_path = from_entry[&cell] + from_exit[&cell] == from_entry[&maze.exit];
        assert_eq!(shade(2 * x + 1, 2 * y + 1) < 60, is_solved && is_on_path, "{cell:?}");
        for (x, y) in [(2 * x, 2 * y + 1), (2 * x + 1, 2 * y)].into_iter().filter(|&(x, y)| x > 0 && y > 0) {
            let is_wall = if is_solved { 60..230 } else { 0..230 }.contains(&shade(x, y));
            assert_eq!(Some(!is_wall), tile_is_open(maze, x, y), "tile {x},{y}");
        }
    }
}

#[test]
#[ignore = "needs poppler; run `make test-interop`"]
fn each_puzzle_is_its_commands_and_each_answer_solves_it_in_black() {
    let sandbox = Sandbox::new();
    let lines = sandbox.run("book --count 4 --difficulty easy --no-title-page --seed 1 --json").json_lines();
    sandbox.shell("pdftoppm -r 216 -png book.pdf page").exits(0);
    let answers = Picture::open(sandbox.path("page-5.png"));
    assert_eq!(lines.len(), 4);
    for (slot, line) in lines.iter().enumerate() {
        let maze = Hex::parse(&sandbox.shell(line["command"].as_str().unwrap()).exits(0).stdout);
        let page = Picture::open(sandbox.path(format!("page-{}.png", line["page"])));
        assert_shows(tiles(&page, maze.size(), (0..1780, 0..2520)), &maze, false);
        let quarter =
            (slot % 2 * 890..(slot % 2 + 1) * 890, 50 + slot / 2 * 1234..50 + (slot / 2 + 1) * 1234);
        assert_shows(tiles(&answers, maze.size(), quarter), &maze, true);
    }
}

#[test]
#[ignore = "needs poppler; run `make test-interop`"]
fn a_worksheet_has_its_title_its_blanks_and_doors() {
    let sandbox = Sandbox::new();
    sandbox.run("--size 9x12 --mask none --seed 1 --title Friday --paper a4 -o a.pdf -o a.txt").exits(0);
    sandbox.run("convert a.txt --title Friday --paper a4 -o b.pdf").exits(0);
    assert_eq!(sandbox.bytes("a.pdf"), sandbox.bytes("b.pdf"));
    sandbox
        .shell("pdfinfo a.pdf; pdftotext a.pdf -")
        .prints("(A4)")
        .prints("Friday")
        .prints("Name")
        .prints("Date");
    sandbox.shell("pdftoppm -r 216 -png -singlefile a.pdf page").exits(0);
    let page = Picture::open(sandbox.path("page.png"));
    let maze = Hex::parse(&sandbox.read("a.txt"));
    let shade = tiles(&page, (9, 12), (0..1780, 0..2520));
    assert_eq!([shade(1, 0), shade(3, 0), shade(17, 24)], [255, 0, 255]);
    assert_shows(shade, &maze, false);
}

#[test]
fn a_puzzle_that_has_no_room_to_be_hard_is_named() {
    let book = "book --count 6 --difficulty hard --paper 6x9in --seed 1 --grids square,weave";
    Sandbox::new()
        .run(&format!("{book} --outlines none,star"))
        .exits(0)
        .says("is far easier than the one before");
    assert!(!Sandbox::new().run(book).exits(0).stderr.contains("far easier"));
}

#[test]
fn an_easy_tile_map_has_room_for_its_walls() {
    let first = |algorithm| {
        Sandbox::new().run(&format!("batch --count 1 --difficulty easy --algo {algorithm} --seed 1")).json()
    };
    assert!(2 * first("cave")["width"].as_u64().unwrap() > 3 * first("dfs")["width"].as_u64().unwrap());
}
