//! The mazes of a micromouse contest: their rules, and their binary file.

use mazehost::analyse::{Expect, Rule};
use mazehost::{Direction, Maze};

use crate::support::Sandbox;

/// It keeps every rule.
const MAZE: &str = "\
o---o---o---o---o---o---o
|                       |
o   o---o---o---o---o   o
|                   |   |
o   o   o---o---o   o   o
|   |   | G   G     |   |
o   o   o   o   o---o   o
|   |   | G   G |   |   |
o   o   o---o---o   o   o
|   |               |   |
o   o---o---o---o---o   o
| S |                   |
o---o---o---o---o---o---o
";

fn broken_rules(change: impl FnOnce(&mut Maze) -> mazehost::Result<()>) -> Vec<Rule> {
    let mut maze = Maze::read(MAZE.as_bytes()).unwrap();
    maze.open_wall((1, 4), Direction::South).unwrap();
    change(&mut maze).unwrap();
    maze.check(Some(Expect::Micromouse)).violations.iter().map(|violation| violation.rule).collect()
}

#[test]
fn each_rule_is_named_when_it_alone_is_broken() {
    use Direction::{East, North, South, West};
    assert_eq!(broken_rules(|_| Ok(())), []);
    assert_eq!(broken_rules(|maze| maze.open_wall((0, 5), East)), [Rule::MouseStart]);
    assert_eq!(broken_rules(|maze| maze.close_wall((2, 2), South)), [Rule::MouseCentre]);
    assert_eq!(broken_rules(|maze| maze.open_wall((2, 3), West)), [Rule::MouseEntrance]);
    assert_eq!(broken_rules(|maze| maze.open_wall((1, 2), West)), [Rule::MousePost]);
    assert_eq!(broken_rules(|maze| maze.close_wall((2, 5), West)), [Rule::WallFollower]);
    assert!(broken_rules(|maze| maze.close_wall((4, 3), South)).contains(&Rule::Unreachable));
    assert!(broken_rules(|maze| maze.close_wall((0, 5), North)).contains(&Rule::MouseStart));
}

#[test]
fn a_door_or_another_grid_is_no_contest_maze() {
    let sandbox = Sandbox::new();
    sandbox.write("door.txt", MAZE.replace("| S |", "  S |"));
    sandbox.run("check door.txt").exits(0);
    sandbox.run("check door.txt --expect micromouse").exits(1).prints("border-gap");
    for settings in ["--grid hexagon", "--algo cave"] {
        sandbox.run(&format!("{settings} -o other.json")).exits(0);
        sandbox.run("check other.json --expect micromouse").exits(1).prints("mouse-grid");
    }
}

#[test]
fn the_plugin_keeps_every_rule_and_a_perfect_maze_does_not() {
    let sandbox = Sandbox::new();
    sandbox.run("batch --algo micromouse --sizes 6,16,20x8 --count 30 --seed 1 -o set.jsonl").exits(0);
    sandbox.run("check set.jsonl --expect micromouse").exits(0).prints("30 of 30 mazes valid");
    sandbox.run("--size 16x16 --seed 1 --mask none -o perfect.txt").exits(0);
    let run = sandbox.run("check perfect.txt --expect micromouse").exits(1).says("its own endpoints");
    run.prints("wall-follower: a mouse that follows the left wall").prints("mouse-centre");
}

#[test]
fn a_maz_file_has_a_byte_a_cell_from_the_bottom_left() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("--algo micromouse --seed 1 --format maz -o a.maz").exits(0);
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    let maze = Maze::builder().algorithm("micromouse").seed(1).build().unwrap();
    let bytes = sandbox.bytes("a.maz");
    assert_eq!((bytes.len(), bytes[0]), (256, 0b1110));
    assert_eq!([bytes[15], bytes[16]], [maze.walls()[0], maze.walls()[15 * 16 + 1]]);
    assert_eq!(Maze::read(&bytes[..]).unwrap(), maze);
    sandbox.run("batch --algo micromouse --count 1 --format maz -o {index}.maz").exits(0);
    assert_eq!(sandbox.bytes("0.maz").len(), 256);
}

#[test]
fn a_maz_file_says_what_it_cannot_hold() {
    let sandbox = Sandbox::new();
    sandbox.run("--format maz -o a.maz").refuses("only 16x16 cells, and this maze is 20x15");
    sandbox.run("--size 16x16 --format maz -o a.maz").exits(0).says("no place for other endpoints");
    sandbox.run("--size 16x16 -o a.maz").exits(0).says("is written as hex").says("pass `--format maz`");
}

#[test]
fn a_maz_with_marks_in_its_high_bits_is_known_and_a_batch_tells_of_lost_ends() {
    let sandbox = Sandbox::new();
    sandbox.run("--algo micromouse --seed 1 --format maz -o a.maz").exits(0);
    sandbox.write("b.maz", sandbox.bytes("a.maz").iter().map(|walls| walls | 0x10).collect::<Vec<_>>());
    assert_eq!(sandbox.stdout("solve b.maz"), sandbox.stdout("solve a.maz"));
    let run = sandbox.run("batch --count 2 --size 16x16 --format maz -o {index}.maz");
    run.exits(0).says("maz has no place for other endpoints");
}
