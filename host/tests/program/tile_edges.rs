//! Where a map of tiles starts and ends: its margin, its outer rows, and any second map.

use serde_json::Value;

use crate::support::Sandbox;
use crate::tile_maps::{assert_tiles, solve};

fn size(map: &str) -> (Value, Value) {
    let found = solve(map, "").json();
    (found["width"].clone(), found["height"].clone())
}

#[test]
fn the_spaces_round_an_open_map_are_floor() {
    assert_tiles("S #E /  ## /     ", "", 9).says("spaces are taken for floor");
    assert_tiles("     /S## E/  #  ", "", 6);
    assert_tiles(" S  / ###/ E  ", "", 4);
    assert_tiles("  S  /#### /  E  ", "", 6);
    assert_tiles("[/\"S#E\",/\" # \",/\"   \"/]", "", 6);
    assert_eq!(size("       /  S#   /   #E  /       "), (7.into(), 4.into()));
    // A trap looks like an outer wall.
    assert_tiles("       / ####  /  S #E / ####  /       ", "", 11);
    assert_tiles("       / ##### / #S#E# / # # # / # # # /       ", "--from tiles", 8);
    assert_tiles("3 4/ ###/ S#E/ # #", "", Value::Null);
    assert_eq!(size("3 4/ ###/ S#E/ # #"), (4.into(), 3.into()));
}

#[test]
fn the_way_is_drawn_into_the_outer_spaces() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "S#E\n # \n   \n");
    assert_eq!(sandbox.stdout("solve map.txt -o -"), "S#E\n*#*\n***\n");
}

#[test]
fn the_spaces_round_a_walled_maze_are_a_margin() {
    let doors_on_one_side = ["######", "S    #", "#### #", "E    #", "######"];
    let cut_in_two = ["######", "S    #", "######", "E    #", "######"];
    for (before, after) in [("    ", ""), (" ", ""), ("\t", ""), ("", " "), ("  ", "  ")] {
        for (rows, length) in [(doors_on_one_side, 10.into()), (cut_in_two, Value::Null)] {
            let map = rows.map(|row| format!("{before}{row}{after}")).join("/");
            let blank = " ".repeat(10);
            for map in [format!("{blank}/{map}/{blank}"), map] {
                assert!(!assert_tiles(&map, "", length.clone()).stderr.contains("warning"), "{map}");
                assert_eq!(size(&map), (6.into(), 5.into()), "{map}");
            }
        }
    }
    assert_eq!(size("    #####/    #S  #/    ### #/    #E  #/    #####"), (2.into(), 2.into()));
    assert_eq!(size("    ###/  ###S###/  #     #/  #E#####/  ###"), (7.into(), 5.into()));
}

#[test]
fn an_indent_or_an_empty_line_is_no_floor() {
    assert_tiles("    S  /    ###/    E  ", "", Value::Null).says("put a `.` in place of the first");
    assert_tiles(".   S  /    ###/    E  ", "", 4);
    assert_tiles("/S#E/ # // /", "", Value::Null);
    assert_tiles("     / S#E / .#. /     ", "", Value::Null);
}

#[test]
fn a_row_with_a_mark_and_no_wall_is_a_row() {
    assert_tiles("       S/ ##/ ##/E", "", 10);
    assert_tiles("  E /    / S  / ## /#  #/ #  ", "", 3);
    assert_tiles("..?../.###./..!..", "--entry 2,0 --exit 2,2", 6).says("each of `!?` for floor");
    assert_tiles("  ?   /  ##  /  #   /   !  ", "--wall # --entry 2,0 --exit 3,3", 6);
    assert_tiles("0 0 9 0/0 1 1 0/0 1 1 0/0 0 0 8", "--entry 2,0 --exit 3,3", 4);
    assert_tiles("~~?~~/~===~/~~!~~", "--wall = --entry 2,0 --exit 2,2", 6);
    assert_tiles(" v   /# ###/#   #/### #", "", 4).says("line 1 is no row of the map");
}

#[test]
fn minus_one_is_a_wall() {
    for map in [
        "-1 -1 -1 -1/0 0 0 -1/-1 -1 0 -1",
        "-1 -1 -1 -1/ 2  0  0 -1/-1 -1  3 -1",
        "-1,-1,-1,-1/5,1,2,-1/-1,-1,3,-1",
        "-1 -1 -1 -1/1 1 1 -1/-1 -1 1 -1",
        "[[-1.0,-1.0,-1.0,-1.0],[0.0,0.0,0.0,-1.0],[-1.0,-1.0,0.0,-1.0]]",
    ] {
        assert_tiles(map, "", 3);
    }
    let lattice = "-1 -1 -1 -1 -1/-1 0 0 0 -1/-1 -1 -1 0 -1/-1 0 0 0 -1/-1 -1 -1 -1 -1";
    assert_tiles(lattice, "--entry 1,1 --exit 1,3", 6);
    assert_eq!(solve(lattice, "--from blocks --entry 0,0 --exit 0,1").json()["length"], 3);
    let both = "1 1 1/0 -1 0/1 1 1/1 1 1";
    assert_tiles(both, "--entry 0,1 --exit 2,1", 2).says("each of `-1` for floor");
    assert_tiles(both, "--entry 0,1 --exit 2,1 --wall -1", 4);
    solve("-1 -1 -1/-2 0 -1/-1 0 -1", "").refuses("stdin:2:1: `-2` is not a tile");
}

#[test]
fn a_second_map_is_refused() {
    for (maps, line) in [
        ("1 0 1/1 0 1/1 0 1//1 0 1/1 0 1/1 0 1", 5),
        ("0,1,0/0,1,0/0,0,0/0,0,0//0,1/1,0", 6),
        ("2 4/1 0 1 1/1 0 1 1/2 4/1 0 1 1/1 0 1 1", 5),
        ("a = [[1,0,1],[1,0,1]]/b = [[1,0,1],[1,0,1]]", 2),
        ("First/#####/#S.E#/#####/Second/#####/#...#/#####", 6),
        ("# ###/#   #/### #//### #/#   #/# ###", 5),
        ("+-+-+/|S E|/+-+-+//+-+-+/|   |/+-+-+", 5),
    ] {
        solve(maps, "--entry 0,0 --exit 0,1").refuses(&format!("stdin:{line}:1: a second ma"));
    }
}

#[test]
fn a_stray_empty_line_makes_no_second_map() {
    assert_tiles("2 0 1/1 0 1//1 0 1/1 0 3", "", 5);
    assert_tiles("4 3/1 0 1/1 0 1//1 0 1/1 0 1", "--entry 1,0 --exit 1,3", 3);
    assert_tiles("1 0 1//1 0 1//1 0 1//1 0 1", "--entry 1,0 --exit 1,3", 3);
    assert_tiles("1 1 1 1/0 0 0 1//1 1 0 1/1 1 0 1", "", 4).says("line 4 on are taken for more of the same");
}

#[test]
fn beside_one_x_an_e_is_the_entrance() {
    assert_eq!(solve("#####/e...#/###.x/#####", "").exits(0).json()["path"], "EEESE");
    assert_eq!(solve("#####/e.x.#/###.S/#####", "").exits(0).json()["path"], "WNWWW");
}

#[test]
fn an_end_that_is_named_on_the_other_end_gets_a_warning() {
    let map = "#####/S...#/###.E/#####";
    solve(map, "--entry 4,2").exits(0).says("the file's exit is at 4,2 too").says("--exit X,Y");
    solve(map, "--exit 0,1").exits(0).says("the file's entry is at 0,1 too");
    assert_eq!(solve(map, "--entry 4,2 --exit 0,1").exits(0).json()["path"], "WNWWW");
}
