//! Texts that hold a maze in a way that is not read are refused by name.

use serde_json::{Value, json};

use crate::support::{Run, Sandbox};

fn solve(text: &str, arguments: &str) -> Run {
    Sandbox::new().run_with_stdin(&format!("solve - {arguments}"), text)
}

#[track_caller]
fn assert_named(text: &str, words: &str) {
    let run = solve(text, "--entry 0,0 --exit 1,1").refuses(words);
    assert!(!run.stderr.contains("--wall"), "{}", run.stderr);
}

#[test]
fn json_of_another_kind_is_named_however_it_is_laid_out() {
    let cell = json!({"x": 0, "walls": {"top": true, "left": false}});
    let row = Value::from(vec![cell; 3]);
    for (value, words) in [
        (row.clone(), "an array of objects with the keys `x` and `walls`"),
        (json!([row, row]), "rows of objects with the keys `x` and `walls`"),
        (Value::from(vec![row.clone(); 2000]), "rows of objects"),
        (json!({"rows": 1, "cells": [row]}), "an object with the keys `rows` and `cells`; write the maze as"),
        (json!({"version": 1.2, "layers": []}), "an object with the keys `version` and `layers`"),
        (json!([[1], [0, 3], [3], [1, 2]]), "lists of unequal length, such as the neighbours of each cell"),
        (json!([[0, 1], [1, 2], [2, 3], [3, 4]]), "a list of pairs"),
        (json!([[[1, 0], [1, 1]], [[0, 1], [1, 1]]]), "arrays three deep"),
        (json!([[9, 5, 3], [12, 5, 6]]), "a matrix of values such as `9`"),
        (json!([1, 0, 1, 1]), "one flat array"),
    ] {
        assert_named(&format!("{value}"), words);
        assert_named(&format!("{value:#}"), words);
    }
    assert_named(r#"{"width": 2, "height": 1, "walls": ["D7"]}"#, "it lacks \"format\"");
}

#[test]
fn a_matrix_in_an_object_reads_once_it_is_saved_alone() {
    let level = json!({"name": "one", "grid": [[2, 0, 1], [1, 0, 3]]});
    assert_named(&level.to_string(), "if `grid` is a map of wall and floor, save that array alone");
    assert_eq!(solve(&level["grid"].to_string(), "").exits(0).stdout, "ESE\n");
}

#[test]
fn a_drawing_of_another_kind_is_named() {
    for (drawing, words) in [
        (" _ _ _\n|  _| |\n|_ _ _|\n", "its walls are `_` and `|`"),
        ("My maze\n.__.__.\n|  |  |\n|__.__|\n", "its walls are `_` and `|`"),
        (" __    __\n/  \\__/  \\\n\\__   \\__/\n   \\__/\n", "its walls are slashes"),
        ("  +--+\n /    \\\n+      +\n \\    /\n  +--+\n", "its walls are slashes"),
        ("\\//\\\n///\\\n/\\\\/\n", "its walls are slashes"),
        ("█▀▀▀█\n█ ▀ █\n▀▀▀▀▀\n", "half blocks"),
        (" -- -- \n|  |  |\n       \n|     |\n -- -- \n", "its corners are not `+` or `o`"),
        ("+----+\n|S.#.|\n|..#E|\n|....|\n+----+\n", "a map of tiles in a frame"),
        ("+--+--+\n!  !  !\n+  +  +\n!     !\n+--+--+\n", "its side walls are `!`"),
        ("┌┬─┐\n│└┐│\n├─┘│\n└──┘\n", "its box characters stand side by side"),
        ("+--+\n|  |\n|  |\n+  +\n|  |\n|  |\n+--+\n", "several lines high"),
    ] {
        assert_named(drawing, words);
    }
}

#[test]
fn a_table_of_another_kind_is_named() {
    assert_named("0: 1 2\n1: 0\n2: 0 3\n3: 2\n", "may be edges, neighbours or wall bits");
    assert_named("0 1\n1 2\n2 3\n3 4\n", "may be edges");
    assert_named("13 5 5\n12 5 5\n13 13 7\n", "may be wall bits");
    assert_named("x,y,north,east\n0,0,wall,no\n0,1,no,wall\n", "its columns are `x,y,north,east`");
    assert_named(
        "cells = [\n{top: 1, left: 0},\n{top: 1, left: 1},\n{top: 0, left: 1}]\n",
        "record in braces",
    );
    assert_named("Dear diary,\nno maze today.\n", "no maze format that is known");
}

#[test]
fn walls_are_asked_for_where_that_helps() {
    for (map, advice, walls) in [
        ("WWWWWW\nWS  EW\nWWWWWW\n", "CHARS", "W"),
        ("||||||\n|S__E|\n||||||\n", "CHARS", "|"),
        ("++++++\n+S  E+\n+ ++ +\n++++++\n", "+", "+"),
        ("------\n|S  E|\n| || |\n------\n", if cfg!(windows) { r#""-|""# } else { "'-|'" }, "-|"),
    ] {
        solve(map, "").refuses(&format!("pass `--wall {advice}`"));
        assert_eq!(solve(map, &format!("--wall {walls}")).exits(0).stdout, "EEE\n");
    }
}

#[test]
fn lines_in_a_map_of_tiles_make_no_drawing() {
    solve("######\n#S--|#\n#|#|E#\n######\n", "").exits(0).says("each of `|` for floor");
}

#[test]
fn a_size_above_a_map_of_letters_is_not_taken_for_hex() {
    let map = "4 5\nppppp\nsooop\npppoe\nppppp\n";
    solve(map, "").refuses("--wall");
    assert_eq!(solve(map, "--wall p").exits(0).stdout, "EEESE\n");
}
