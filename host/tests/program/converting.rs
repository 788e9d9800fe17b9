//! Formats for programs and terminals, and what survives a round trip.

use mazehost::Maze;
use proptest::prelude::*;

use crate::pictures::{MAZES, draw};
use crate::rules::{boards, seeded};
use crate::support::Sandbox;
use crate::support::hex::Hex;
use crate::support::picture::tile_is_open;

/// Two exits, and gaps in the border.
const DRAWING: &str = "+  +--+--+\n|S    |E |\n+--+  +  +\n|E        \n+--+--+--+\n";

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn what_is_written_reads_back_equal(builder in boards(), loops in prop_oneof![Just(0.0), Just(0.6)]) {
        let maze = builder.loops(loops).build().unwrap();
        for format in ["hex", "ascii", "unicode", "blocks", "micromouse", "json"] {
            let mut bytes = Vec::new();
            maze.write(format.parse().unwrap(), &mut bytes).unwrap();
            let read = Maze::read(&bytes[..]).map_err(|error| error.to_string());
            prop_assert!(read.as_ref() == Ok(&maze), "{format}: {:?}\n{}", read.err(), String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn each_format_that_is_read_converts_back_to_the_same_hex() {
    let sandbox = Sandbox::new();
    for (arguments, format) in MAZES.iter().flat_map(|arguments| {
        ["ascii", "unicode", "blocks", "micromouse", "csv", "json", "num"].map(|format| (arguments, format))
    }) {
        let maze = draw(&sandbox, &format!("{arguments} --solution"), &format!("maze.{format}"));
        let (x, y) = maze.entry;
        let (to_x, to_y) = maze.exit;
        let endpoints =
            if format == "num" { format!("--entry {x},{y} --exit {to_x},{to_y}") } else { String::new() };
        let back = Hex::parse(&sandbox.stdout(&format!("convert maze.{format} {endpoints}")));
        assert_eq!(
            (&back.rows, back.entry, back.exit, back.path.len()),
            (&maze.rows, maze.entry, maze.exit, maze.path.len()),
            "{format}"
        );
    }
}

#[test]
fn gaps_and_several_exits_are_kept_or_their_loss_is_told() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", DRAWING);
    for format in ["unicode", "blocks", "micromouse", "csv", "json"] {
        assert!(!sandbox.run(&format!("convert in.txt -o out.{format}")).exits(0).stderr.contains("warning"));
        assert_eq!(
            sandbox.stdout(&format!("convert out.{format} --format ascii --width 3")),
            DRAWING,
            "{format}"
        );
    }
    sandbox.run("convert in.txt").exits(0).says("all exits but the nearest").says("the gaps in the border");
    sandbox.run("convert in.txt -o out.num").exits(0).says("num has no place for the entry and the exit");
    sandbox.run("convert in.txt -o in.txt").refuses("the maze being converted");
    assert_eq!(sandbox.read("in.txt"), DRAWING);
}

#[test]
fn json_holds_the_settings_that_make_it_again() {
    let sandbox = Sandbox::new();
    let arguments = "--size 40x20 --algo prim --opt weighted=true --braid 0.3 --exit farthest --mask text:A --mask-scale 2 --mask-invert";
    let made = sandbox.run(&format!("{arguments} --format json")).exits(0);
    let json = made.json();
    let mut again = format!(
        "--format json --size {}x{} --seed {} --opt weighted=true",
        json["width"], json["height"], json["seed"]
    );
    for (key, value) in json["settings"].as_object().unwrap().iter().filter(|(key, _)| *key != "options") {
        again = format!("{again} --{} {}", key.replace('_', "-"), value.to_string().trim_matches('"'));
    }
    assert_eq!(json["settings"]["options"]["weighted"], true);
    assert_eq!(sandbox.stdout(&again), made.stdout);
    assert_eq!(sandbox.run_with_stdin("convert - --format json", &made.stdout).stdout, made.stdout);
}

#[test]
fn a_movingai_map_comes_with_its_scenario() {
    let sandbox = Sandbox::new();
    let maze = draw(&sandbox, "--seed 1", "a.map");
    let map = sandbox.read("a.map");
    let rows = map.strip_prefix("type octile\nheight 31\nwidth 41\nmap\n").unwrap().lines();
    for (x, y, tile) in
        rows.enumerate().flat_map(|(y, row)| row.chars().enumerate().map(move |(x, tile)| (x, y, tile)))
    {
        assert_eq!(tile, if tile_is_open(&maze, x, y) == Some(true) { '.' } else { '@' });
    }
    let length = 2 * maze.path.len();
    assert_eq!(
        sandbox.read("a.map.scen"),
        format!("version 1\n{}\ta.map\t41\t31\t1\t1\t39\t29\t{length}.00000000\n", length / 4)
    );

    sandbox.run("--size 2x2 --loops 1 -o room.map").exits(0);
    assert!(
        sandbox.read("room.map.scen").ends_with("\t2.82842712\n"),
        "two diagonal moves cross an open room"
    );
    sandbox.run("--format map").exits(0).says("maze.map.scen is left out");
    sandbox.shell("mazehost -o 'a b.map'").refuses("with ` ` in their names");
}

#[test]
fn a_book_refuses_what_it_cannot_print() {
    let sandbox = Sandbox::new();
    sandbox.run("book --size 2x2 --count 5").refuses("only 2 different puzzles");
    sandbox.run("book --title 迷路").refuses("U+8FF7").says("--font");
    sandbox.run("book -o book.png").refuses("ends in .pdf");
    sandbox.run("book --per-page 3").refuses("1, 2, 4, 6");
    assert_eq!(sandbox.list("."), [""; 0]);
    sandbox.run("book --size 2x2 --count 4 --algo wilson").exits(0).says("4 puzzles");
    sandbox.run("book --size 200x200 --count 1").exits(0).says("under 2 mm");
}

#[test]
fn gaps_in_the_border_come_back_from_every_drawing() {
    // A corner with a gap on both sides, a side that is all gaps, and a cell that has only a gap.
    let sandbox = Sandbox::new();
    for walls in ["453\nD56", "D51\nD54", "D53\nD54\nD54", "D57\n7FF", "000\n000", "D57\n555\nD57"] {
        sandbox.write("maze.txt", format!("{walls}\n\n0,0\n1,0\n"));
        for format in ["ascii", "unicode", "blocks"] {
            let drawing = sandbox.stdout(&format!("convert maze.txt --format {format}"));
            let again = sandbox.run_with_stdin("convert - --width 3 --format csv", &drawing).exits(0).stdout;
            assert_eq!(again, sandbox.stdout("convert maze.txt --format csv"), "{drawing}");
        }
    }
}

#[test]
fn a_wrong_path_is_not_replaced_in_silence() {
    for (path, is_wrong) in [("EES", false), ("EEN", true)] {
        let run = Sandbox::new()
            .run_with_stdin("convert - --solution --format ascii", format!("D53\nD56\n\n0,0\n2,1\n{path}\n"));
        assert_eq!(run.exits(0).stderr.contains("the file's own path is wrong"), is_wrong);
    }
}
