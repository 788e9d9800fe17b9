//! Every format that is read, as people really save it.

use mazehost::read::{InputFormat, Reader};
use mazehost_plugin_api::Rng;

use crate::config::encodings;
use crate::support::Sandbox;

/// One maze, 3x2, with its solution `EESWW`, in each format.
pub const HEX: &str = "D53\nD56\n\n0,0\n0,1\nEESWW\n";
const CSV: &str = "left, top, right, bottom, start, end\n1, 1, 0, 1, true, false\n0, 1, 0, 1, false, false\n0, 1, 1, 0, false, false\n1, 1, 0, 1, false, true\n0, 1, 0, 1, false, false\n0, 0, 1, 1, false, false\n";
const DRAWING: &str = "+--+--+--+\n|S       |\n+--+--+  +\n|E       |\n+--+--+--+\n";
const BLOCKS: &str = "#######\n#S    #\n##### #\n#G    #\n#######\n";
const NUM: &str = "0 0 1 0 1 1\n0 1 1 0 1 1\n1 0 1 0 1 0\n1 1 1 0 1 0\n2 0 0 1 1 0\n2 1 1 1 0 0\n";
const JSON: &str = "{\"format\": \"mazehost\", \"version\": 1,\n\"width\": 3, \"height\": 2,\n\"walls\": [\"D53\", \"D56\"], \"entry\": [0, 0], \"exit\": [0, 1], \"later\": 1}\n";

#[track_caller]
fn assert_reads(arguments: &str, contents: impl AsRef<[u8]>) {
    let run = Sandbox::new().run_with_stdin(&format!("solve - --json {arguments}"), &contents);
    assert_eq!(run.status, Some(0), "{}\n{}", String::from_utf8_lossy(contents.as_ref()), run.stderr);
    let found = run.json();
    assert_eq!((&found["width"], &found["height"], &found["path"]), (&3.into(), &2.into(), &"EESWW".into()));
}

#[track_caller]
fn assert_refuses(contents: impl AsRef<[u8]>, words: &str) {
    Sandbox::new().write("maze", contents).run("solve maze").refuses(words);
}

#[test]
fn every_format_is_told_by_its_content_in_every_encoding() {
    for (text, arguments) in
        [(HEX, ""), (CSV, ""), (DRAWING, ""), (BLOCKS, ""), (JSON, ""), (NUM, "--entry 0,0 --exit 0,1")]
    {
        for bytes in encodings(text) {
            assert_reads(arguments, bytes);
        }
    }
}

#[test]
fn hex_as_other_programs_write_it() {
    for text in [
        "d53\nd56\n\n(0, 0)\n(0, 1)\nE E S W W",
        "D53\nD56\n0, 0\n0, 1\nNone\n",
        "D53\nD56\n\n0,0\n0,1\n--\n",
        "# my maze\nD53\nD56\n\nEntry: 0,0  # x,y\nExit: 0,1\nPath: ['E', 'E', 'S', 'W', 'W']\nSeed: 4\n",
    ] {
        assert_reads("", text);
    }
    assert_reads("--exit 0,1", "D53\nD56\n\n0,0\n");
    assert_reads("--entry 0,0 --exit 0,1", "D53\nD56\n\n9,9\n2,0\n");
}

/// Rows of hex with a closed border, in which any inner wall may stand.
fn random_rows(rng: &mut Rng, width: usize, height: usize) -> String {
    let mut walls = vec![15; width * height];
    let share = [0.1, 0.5, 0.9][rng.below(3)];
    for at in 0..walls.len() {
        let ways = [(at % width + 1 < width, 1, 2, 8), (at / width + 1 < height, width, 4, 1)];
        for (_, step, here, there) in ways.into_iter().filter(|way| way.0 && rng.chance(share)) {
            walls[at] ^= here;
            walls[at + step] ^= there;
        }
    }
    let digit = |&walls: &u8| char::from(b"0123456789ABCDEF"[usize::from(walls)]);
    walls.chunks(width).flat_map(|row| row.iter().map(digit).chain(['\n'])).collect()
}

#[test]
fn small_hex_files_of_every_shape_are_hex() {
    let mut rng = Rng::new(1);
    let shapes = (1..=6).flat_map(|width| (1..=6).map(move |height| (width, height))).skip(1);
    for (width, height) in shapes.cycle().take(700) {
        let rows = random_rows(&mut rng, width, height);
        let rows = if rng.coin() { rows.to_lowercase() } else { rows };
        let heading = ["", "# a maze\n", "# a maze\n# 2\n\n"][rng.below(3)];
        let [entry, exit] = [(); 2].map(|()| format!("{},{}", rng.below(width), rng.below(height)));
        for footer in [
            String::new(),
            format!("\n{entry}\n"),
            format!("{entry}\n{exit}"),
            format!("\n{entry}\n{exit}\n"),
            format!("\n{entry}\n{exit}\nE\n"),
            format!("\n({entry})\n({exit})\nNone\n"),
            format!("\nEntry: {entry}\nExit: {exit}\nPath: SE\n"),
        ] {
            let text = format!("{heading}{rows}{footer}");
            let read = Reader::default().parse(text.as_bytes(), "maze");
            let found = read.ok().map(|read| (read.format(), read.size().width, read.size().height));
            assert_eq!(found, Some((InputFormat::Hex, width, height)), "\n{text}");
        }
    }
}

#[test]
fn a_number_beside_a_map_is_no_row_of_hex() {
    for map in
        ["4\n####\n#SE#\n####\n", "####\n#SE#\n####\n42\n", "4\n1,1\n####\n#SE#\n####\n", "1A1\n101\n1B1\n"]
    {
        assert_eq!(InputFormat::detect(map), Some(InputFormat::Tiles), "\n{map}");
    }
}

#[test]
fn csv_as_spreadsheets_save_it() {
    let reversed = |line: &str| {
        line.split(", ").collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>().join(",") + ",note\n"
    };
    let quoted = |line: &str| format!("\"{}\"\n", line.replace(", ", "\", \""));
    for text in [
        format!("sep=;\n{}", CSV.replace(", ", ";").to_uppercase()),
        CSV.replace(", ", "\t"),
        format!("My maze,,,,,\n\n{}", CSV.replace('\n', "\n,,,,,\n")),
        CSV.lines().map(reversed).collect(),
        CSV.lines().map(quoted).collect(),
        CSV.replace("1,", "1.00E+00,"),
        CSV.replace("1,", "1.0,").replace("false", ""),
    ] {
        assert_reads("", text);
    }
}

#[test]
fn drawings_of_any_pen_and_width() {
    for text in [
        "o---o---o---o\n| S         |\n\no---o---o   o\n| G   12  TP|\no---o---o---o\n",
        "A title\n  +-+-+-+\n  |S    |\n  +-+-+ +\n  |E    |\n  +-+-+-+\nA caption\n",
        "┌───────────┐\n│ S         │\n├───────╴   │\n│ E         │\n└───────────┘\n",
        "╔══╦══╦══╗\n║S       ║\n╠══╩══╝  ║\n║E       ║\n╚════════╝\n",
        " IN\n+  +--+--+\n|        |\n+--+--+  +\n|        |\n+  +--+--+\n OUT\n",
        "    +--+--+--+\n IN          |\n    +--+--+  +\nOUT          |\n    +--+--+--+\n",
        "+--+--+--+\n         |\n+--+--+  +\n         |\n+--+--+--+\n",
        "█S█████\n█     █\n█████ █\n█     █\n█E█████\n",
        "1011111\n1000001\n1111101\n1000001\n1011111\n",
        "1 1 1 1 1 1 1\n1 S 0 0 0 0 1\n1 1 1 1 1 0 1\n1 E 0 0 0 0 1\n1 1 1 1 1 1 1\n",
        "██████████████\n██S         ██\n██████████  ██\n██E         ██\n██████████████\n",
    ] {
        assert_reads("", text);
    }
    let upside_down = "OUT\n+  +--+\n|     |\n+--+  +\n    IN\n";
    assert_eq!(Sandbox::new().run_with_stdin("solve -", upside_down).exits(0).stdout, "W\n");
    let trimmed = "+  +--+\n|\n+--+--+\n";
    assert_eq!(Sandbox::new().run_with_stdin("solve -", trimmed).exits(0).says("which gap").stdout, "E\n");
}

#[test]
fn what_is_malformed_gets_file_line_and_column() {
    assert_refuses(HEX.replace("D56", "D5G"), "maze:2:3: `G` is not a hex digit");
    assert_refuses(HEX.replace("D56", "D5"), "maze:2:3: this row has 2 cells, and the first has 3");
    assert_refuses(HEX.replace("D56", "\nD56"), "maze:3:1: a row follows the empty line");
    assert_refuses(HEX.replace("0,1", "0;1"), "maze:5:1: `0;1` is not a cell");
    assert_refuses(HEX.replace("EESWW", "EEXWW"), "maze:6:3: `X` is not a move");
    assert_refuses(HEX.repeat(2), "maze:7:1: a second maze starts here");
    assert_refuses(
        CSV.replace("0, 1, 1, 0", "0, 2, 1, 0").replace('\n', "\r\n"),
        "maze:4:3: `2` won't do for `top`",
    );
    assert_refuses(CSV.replace("right", "rigth"), "maze:1:1: the header has no column `right`");
    assert_refuses(CSV.split_once('\n').unwrap().1, "the header is missing");
    assert_refuses(DRAWING.replace("|E       |", "|E  |    |"), "maze:4:5: `|` doesn't line up");
    assert_refuses(DRAWING.replace("+--+--+  +", "+--+- +  +"), "maze:3:6:");
    assert_refuses(DRAWING.replace("+--+--+  +\n", ""), "maze:3:1: a line of walls is missing");
    let as_blocks = |text: &str| Sandbox::new().write("maze", text).run("solve maze --from blocks");
    as_blocks(&BLOCKS.replace("##### #\n", "")).refuses("maze:4:1: it is 7 by 4 blocks");
    as_blocks("#####\n#S  #\n## ##\n#  G#\n#####\n").refuses("maze:3:3: this passage lies off the grid");
    assert_refuses(NUM.replace("1 1 1 0 1 0", "1 1 1 0 7 0"), "maze:4:9: `7` is not a wall");
    assert_refuses(NUM.replace("1 1 1 0 1 0\n", ""), "no line gives the cell 1 1");
    assert_refuses(JSON.replace("D56", "D5Z"), "maze:3:21: `Z` is not a hex digit");
    assert_refuses(JSON.replace("3,", "3"), "maze:2:12: this is not valid maze JSON");
    assert_refuses(JSON.replace("\"version\": 1", "\"version\": 3"), "upgrade mazehost");
    assert_refuses("", "it is empty");
    assert_refuses("Dear diary,\nno maze today.\n", "maze:1:1: this is no maze format");
    assert_refuses(b"PK\x03\x04\x14\0\0\0\x08\0", "not a text file");
}

#[test]
fn what_is_ambiguous_names_the_cause() {
    assert_refuses(NUM, "holds no endpoints; pass `--entry X,Y` and `--exit X,Y`");
    assert_refuses(DRAWING.replace("|E    ", "|E  S "), "both 0,0 and 1,1 are marked as the start");
    assert_refuses("+  +  +\n|     |\n+--+  +\n", "its border has 3 gaps");
    assert_refuses(
        "D53\nD56\n\n0,0\n1,2\n",
        "the exit 1,2 is outside the 3x2 grid, so x and y may be swapped",
    );
    let closed_boxes = format!("left,top,right,bottom,start,end\n1,1,1,1,1,0\n{}", "1,1,1,1,0,1\n".repeat(3));
    assert_refuses(&closed_boxes, "pass `--width CELLS`");
    assert_eq!(
        Sandbox::new().run_with_stdin("solve - --width 2 --json", &closed_boxes).exits(1).json()["height"],
        2
    );
}

#[test]
fn from_overrides_detection() {
    let ones_and_zeros = "111\n101\n111\n";
    let width = |arguments| Sandbox::new().run_with_stdin(arguments, ones_and_zeros);
    assert_eq!(width("stats - --json --entry 1,1 --exit 1,1").exits(0).json()["solid"], 9);
    assert_eq!(width("stats - --json --from hex").exits(0).json()["solid"], 0);
}

#[test]
fn a_one_sided_wall_is_closed_with_a_warning() {
    let run = Sandbox::new().run_with_stdin("solve -", HEX.replace("D53", "D73")).exits(1);
    run.says("1 wall that only one side has, the first at 1,0").says("2 cells can be reached");
}

#[test]
#[cfg_attr(windows, ignore = "needs /dev/zero")]
fn endless_rubbish_is_refused_without_being_read_to_the_end() {
    let sandbox = Sandbox::new();
    sandbox.shell("mazehost solve - < /dev/zero").refuses("not a text file");
    sandbox.shell("mazehost solve - < <(yes)").refuses("no maze format");
    sandbox.shell("mazehost solve - < <(yes FFFFFFX)").refuses("stdin:1:7");
    sandbox.shell("truncate -s 3G huge; mazehost solve huge").refuses("limit of 2 GiB");
}

#[test]
fn a_damaged_first_line_hides_no_other_maze_of_a_data_set() {
    let sandbox = Sandbox::new();
    let set = sandbox.stdout("batch --count 3 --size 4x3");
    for damaged in [set.replacen("mazehost", "other", 1), set.replacen("}\n", "\n", 1)] {
        sandbox.write("set.jsonl", damaged);
        sandbox.run("check set.jsonl").exits(2).says("set.jsonl:1:").prints("2 of 3 mazes valid");
    }
}

#[test]
fn a_maz_of_another_length_is_named_and_blank_lines_are_no_maz() {
    let sandbox = Sandbox::new();
    for len in [255, 257, 1024] {
        sandbox
            .write("a.maz", vec![14; len])
            .run("stats a.maz")
            .refuses(&format!("256 bytes, and this has {len}"));
    }
    sandbox.write("blank.txt", [b'\n'; 256]).run("stats blank.txt").refuses("it is empty");
}
