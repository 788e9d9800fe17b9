//! Each kind of maze with each command and each format. A pair works, or is refused with advice that works.

mod judges;
mod refusals;
mod subject;

use std::panic::{AssertUnwindSafe, catch_unwind};

#[allow(clippy::wildcard_imports, reason = "the table names nearly all of them")]
use self::judges::*;
use self::refusals::REFUSALS;
use self::subject::Subject;
use crate::support::Run;

/// The columns of the table: what makes the maze, and its size as `--sizes` takes it.
const SUBJECTS: [(&str, &str); 21] = [
    ("--grid square", "6x5"),
    ("--grid hexagon", "5x4"),
    ("--grid triangle", "7x4"),
    ("--grid octagon", "5x4"),
    ("--grid circle", "3"),
    ("--grid weave", "6x5"),
    ("--grid floors", "3x3"),
    ("--outline heart", "13x12"),
    ("--outline diamond --grid hexagon", "12x14"),
    ("--outline circle --grid circle", "6"),
    ("--outline heart --grid weave", "11x10"),
    ("--algo dungeon", "12x10"),
    ("level.txt", ""),
    ("--doors", "6x5"),
    ("--doors --grid triangle", "7x4"),
    ("--add keys", "12x9"),
    ("--add letters --add treasure --grid hexagon", "8x7"),
    ("--algo cave", "20x14"),
    ("--algo obstacles", "12x10"),
    ("--algo burrow", "9x7"),
    ("--block 16", "40x20"),
];

/// Asserts that what a run left is right.
type Judge = fn(&Subject, &Run);

/// In a command, `MAZE` is the subject's settings, `UNSIZED` the same without the size, and `FILE` its file.
/// `ANY` is `MAZE` without its algorithm, and `WRITE` is both the main job and `convert`. A `+` works, and a letter
/// is one of the [`REFUSALS`].
#[rustfmt::skip]
const TABLE: &[(&str, &str, Judge)] = &[
    // The seven grids, the outlines, dungeon, a tile map in a file, doors, add-ons, plugins of tile maps,
    // a `.wasm`, and blocks.
    ("+++++++ ++++ + c ++ ++ ++ + +", "MAZE --format json", same_json),
    ("+++++++ ++++ + + ++ ++ ++ + +", "solve FILE --json --solver bfs", shortest_path),
    ("+++++++ ++++ + + ++ ++ ++ + +", "solve FILE --json --solver astar", shortest_path),
    ("+++++++ ++++ + + ++ ++ ++ + +", "solve FILE --json --solver dead-end-fill", shortest_path),
    ("+++++++ ++++ + + ++ ++ ++ + +", "solve FILE --json --solver tremaux", some_path),
    ("+++++++ ++++ + + ++ ++ ++ + +", "solve FILE --json --solver left-wall", some_path),
    ("+++++++ ++++ + + ++ ++ ++ + +", "solve FILE --json --solver right-wall", some_path),
    ("+++++++ ++++ + + ++ ++ ++ + +", "solve FILE --json --solver backtrack --trace", some_path),
    ("+++++++ ++++ + + ++ ++ ++ + +", "solve FILE -o out/a.svg", svg),
    ("+++++++ ++++ + + ++ ++ ++ + +", "check FILE --json", |_, run| assert_eq!(run.json()["valid"], true)),
    ("+++++++ ++++ + + ++ ++ ++ + +", "stats FILE --json", stats),
    ("+++++++ ++++ + c ++ ++ ++ + b", "batch MAZE --count 2 -o out/a.jsonl", data_set),
    ("+++++++ ++++ + c ++ ++ ++ + b", "batch UNSIZED --count 2 --sizes SIZE,15 -o out/a.jsonl", data_set),
    ("+dddddd +ddd + c +d +d ++ + b", "batch ANY --count 2 --algos prim,dungeon -o out/a.jsonl", data_set),
    ("+ssssss +sss + c +s +s ++ + b", "batch MAZE --count 2 -o out/a.npz", npz),
    ("+++++ff +++f + c ++ ++ ++ + b", "batch MAZE --count 2 -o out/{index}.stl", |subject, _| subject.assert_solid("1.stl")),
    ("+++++++ ++++ + c ++ ++ ++ + b", "book MAZE --count 2 --json -o out/a.pdf", book),
    ("+++++++ ++++ + c ++ ++ ++ + b", "book UNSIZED --count 2 --difficulty easy --json -o out/a.pdf", book),
    ("+++++++ ++++ + c ++ ++ ++ + b", "web MAZE --count 1 -o out/a.html", page),
    ("++++r++ ++r+ + c ++ ++ ++ + b", "web UNSIZED --count 1 --sizes SQUARE -o out/a.html", page),
    ("+++++++ ++++ + c ++ ++ ++ + b", "compare ANY --algos ALGO --count 2 --json -o out/a.svg", comparison),
    ("+ssssss +sss + + +s +s ++ + +", "WRITE --format hex -o out/a.txt", reads_back),
    ("+ssssss +sss + + +s +s ++ + +", "WRITE --format ascii -o out/a.txt", reads_back),
    ("+ssssss +sss + + +s +s ++ + +", "WRITE --format unicode -o out/a.txt", reads_back),
    ("+ssssss +sss + + +s +s ++ + +", "WRITE --format blocks -o out/a.txt", reads_back),
    ("+ssssss +sss + + +s +s ++ + +", "WRITE --format micromouse -o out/a.txt", reads_back),
    ("+ssssss +sss + + +s +s ++ + +", "WRITE -o out/a.csv", reads_back),
    ("+ssssss +sss + + +s +s ++ + +", "WRITE -o out/a.num", reads_back),
    ("+++++++ ++++ + + ++ ++ ++ + +", "WRITE -o out/a.json", reads_back),
    ("+++++++ ++++ + + ++ ++ ++ + +", "WRITE LOOKS -o out/a.svg", svg),
    ("+++++++ ++++ + + ++ ++ ++ + +", "WRITE LOOKS -o out/a.png", png),
    ("+++++++ ++++ + + ++ ++ ++ + +", "WRITE LOOKS -o out/a.gif", gif),
    ("+++++++ ++++ + + ++ ++ ++ + +", "WRITE -o out/a.pdf", |subject, _| subject.assert_pages(1)),
    ("+++++++ ++++ + + ++ ++ ++ + +", "WRITE --paper a4 -o out/a.pdf", |subject, _| subject.assert_pages(1)),
    ("+++++++ ++++ + + ++ ++ ++ + +", "WRITE -o out/a.html", page),
    ("+ssssss +sss + + +s +s ++ + +", "WRITE -o out/a.tmx", tmx),
    ("+ssssss +sss + + +s +s ++ + +", "WRITE -o out/a.map", moving_ai),
    ("+ssssss +sss + + +s +s ++ + +", "WRITE -o out/a.npy", npy),
    ("+++++ff +++f + + ++ ++ ++ + +", "WRITE -o out/a.stl", |subject, _| subject.assert_solid("a.stl")),
    ("+++++ff +++f + + ++ ++ ++ + +", "WRITE --cut -o out/a.dxf -o out/a.svg", cut),
    ("+ssssss +sss + + +s +s ++ + +", "WRITE -o out/a.tmj", tmj),
    ("+++++++ ++++ + + ++ ++ ++ + +", "WRITE -o out/a.glb", glb),
    ("+++++++ ++++ + + ++ ++ ++ + +", "WRITE --handout -o out/a.json", handout),
    ("+++++++ ++++ + + ++ ++ ++ + +", "contest --mazes FILE --format json --program SOLVER --json", contest),
    ("+++++++ ++++ + c ++ ++ ++ + b", "batch UNSIZED --count 2 --difficulty easy -o out/a.jsonl", data_set),
    ("+++++++ ++++ + c ++ ++ ++ + +", "MAZE --sandbox --format json", same_json),
    ("+++++++ ++++ + c ++ ++ ++ + +", "ANY --algo burrow --sandbox --format json", valid),
    ("+++++++ ++++ + c ++ ++ ++ + w", "MAZE --add treasure --opt treasure=2 --format json", with_treasure),
    ("+++++++ ++++ + c ++ kl ++ + w", "MAZE --add keys --opt keys=1 --format json", with_lock),
    ("+gggggg wggg t c +g wg tt + +", "MAZE --block 16 --format json", valid),
];

fn try_out(subject: &Subject, mark: char, command: &str, judge: Judge) {
    let before = subject.sandbox.list("");
    let run = subject.run(command);
    if mark == '+' {
        return judge(subject, &run.exits(0));
    }
    let refusal = REFUSALS.iter().find(|refusal| refusal.mark == mark).unwrap();
    run.refuses(refusal.cause).says(refusal.remedy);
    assert_eq!(subject.sandbox.list(""), before);
    subject.run(&(refusal.follow)(command)).exits(0);
}

/// The commands that don't do as this column of the table says.
fn failures(subject: &Subject, column: usize) -> Vec<String> {
    let writers = if subject.is_file() { &["CONVERT"][..] } else { &["MAZE", "CONVERT"] };
    let mut failures = Vec::new();
    for &(marks, command, judge) in TABLE {
        let mark = marks.replace(' ', "").chars().nth(column).unwrap();
        let mut commands: Vec<_> =
            writers.iter().map(|writer| subject.fill(&command.replace("WRITE", writer))).collect();
        commands.dedup();
        for command in commands {
            if catch_unwind(AssertUnwindSafe(|| try_out(subject, mark, &command, judge))).is_err() {
                eprintln!("that was {}: {command}", subject.flags);
                failures.push(format!("{}: {command}", subject.flags));
            }
            let _ = std::fs::remove_dir_all(subject.sandbox.path("out"));
        }
    }
    failures
}

#[test]
fn each_pair_works_or_is_refused() {
    let every_other = |first: usize| {
        let columns = SUBJECTS.into_iter().enumerate().skip(first).step_by(2);
        columns.flat_map(|(column, subject)| failures(&Subject::new(subject), column)).collect::<Vec<_>>()
    };
    let failures = std::thread::scope(|scope| {
        let odd = scope.spawn(|| every_other(1));
        [every_other(0), odd.join().unwrap()].concat()
    });
    assert!(failures.is_empty(), "these failed:\n{}", failures.join("\n"));
}
