//! Books from a list.

use serde_json::Value;

use crate::support::Sandbox;

/// The entries of the book of `list`.
#[track_caller]
fn entries(list: impl AsRef<[u8]>, flags: &str) -> Vec<Value> {
    let sandbox = Sandbox::new();
    sandbox.write("list.csv", list);
    sandbox.run(&format!("book --list list.csv --seed 1 --json {flags}")).exits(0).json_lines()
}

fn command(entry: &Value) -> &str {
    entry["command"].as_str().unwrap()
}

#[track_caller]
fn assert_has(entry: &Value, wanted: &[&str], unwanted: &[&str]) {
    let command = command(entry);
    assert!(wanted.iter().all(|words| command.contains(words)), "{command}");
    assert!(!unwanted.iter().any(|words| command.contains(words)), "{command}");
}

#[test]
fn a_cell_beats_the_flags_and_an_empty_one_takes_them() {
    let list = "grid,width,algo,add,spell,pick,seed,loops\n\
                ,,,,,,7,\n\
                hexagon,9,,,,,,0.1\n\
                ,,wilson,letters,HI,,,\n\
                ,,,,,oldest,,\n";
    let rows = entries(list, "--size 12x8 --algo growing-tree --opt pick=random --perfect");
    assert_has(&rows[0], &["12x8", "--seed 7 ", "growing-tree", "pick=random", "--mask none"], &["--grid"]);
    assert_has(&rows[1], &["9x8", "hexagon", "--loops 0.1"], &["--perfect true"]);
    assert_has(&rows[2], &["wilson", "letters.spell=HI"], &["pick"]);
    assert_has(&rows[3], &["pick=oldest"], &["random"]);
}

#[test]
fn flags_beat_the_config_and_turns_fill_empty_cells() {
    let sandbox = Sandbox::new();
    sandbox.write("config.txt", "ALGO=prim\nBRAID=0.5\nOUTLINE=text:{name}\n");
    sandbox.write("list.csv", "name,grid\nAl,\nBo,\nCy,triangle\nDi,\n");
    let book = sandbox.run("book config.txt --list list.csv --algo wilson --grids square,hexagon --json");
    let rows = book.exits(0).json_lines();
    assert_has(&rows[0], &["wilson", "--braid 0.5", "text:Al"], &["--grid"]);
    assert_has(&rows[1], &["hexagon", "text:Bo"], &[]);
    assert_has(&rows[2], &["triangle"], &[]);
    assert_has(&rows[3], &["hexagon"], &[]);
}

#[test]
fn a_chapter_starts_on_a_page_of_its_own_and_the_numbers_run_on() {
    let list = "chapter,level\nWoods,easy\n,easy\nWoods,easy\nCaves,medium\n,hard\n";
    let pages =
        |flags| entries(list, flags).iter().map(|row| row["page"].as_u64().unwrap()).collect::<Vec<_>>();
    assert_eq!(pages(""), [3, 4, 5, 7, 8]);
    assert_eq!(pages("--per-page 2"), [3, 3, 4, 6, 6]);
    // In a bound book, a chapter starts on the right.
    assert_eq!(pages("--paper 6x9in --per-page 2"), [4, 4, 5, 8, 8]);
    let rows = entries(list, "");
    assert!(rows.iter().zip(1..).all(|(row, number)| row["number"] == number));
    assert_eq!([&rows[1]["chapter"], &rows[4]["chapter"], &rows[4]["level"]], ["Woods", "Caves", "hard"]);
    assert!(rows.is_sorted_by_key(|row| row["difficulty"].as_u64().unwrap()));
}

#[test]
fn a_level_is_about_as_hard_for_a_short_name_as_for_a_long_one() {
    let list = "name,level\nLi,easy\nMuhammad,easy\nEmma,easy\nLi,hard\nMuhammad,hard\n";
    let rows = entries(list, "--outline text:{name}");
    let difficulties: Vec<_> = rows.iter().map(|row| row["difficulty"].as_f64().unwrap()).collect();
    for level in [&difficulties[..3], &difficulties[3..]] {
        assert!(level.iter().all(|difficulty| (0.8..1.25).contains(&(difficulty / level[0]))), "{level:?}");
    }
    assert!(difficulties[3] > difficulties[0] && difficulties[4] > difficulties[1], "{difficulties:?}");
    assert!(rows.iter().zip(1..).all(|(row, page)| row["page"] == page));

    let with_no_level = entries("name\nLi\nMuhammad\n", "--outline text:{name}");
    let [short, long] = [0, 1].map(|row| with_no_level[row]["difficulty"].as_f64().unwrap());
    assert!((0.8..1.25).contains(&(long / short)), "{short} {long}");

    let short_names = entries("name,level\nLi,easy\nBo,hard\n", "--outline text:{name}");
    assert!(
        short_names[0]["difficulty"].as_u64() < Some(200)
            && short_names[1]["difficulty"].as_u64() > Some(400)
    );
}

#[test]
fn a_list_reads_alike_however_it_was_saved() {
    let clean = entries("name,level,loops\nZoë,easy,0.25\n\"Li, Wu\",medium,\n", "");
    assert_eq!([&clean[0]["name"], &clean[1]["name"]], ["Zoë", "Li, Wu"]);
    let unicode = "\u{FEFF}name\tlevel\tloops\r\nZoë\teasy\t0.25\r\nLi, Wu\tmedium\t\r\n";
    let utf_16: Vec<_> = unicode.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        &b"Name;Level;Loops;\r\nZo\xEB;Easy;0,25;\r\nLi, Wu;MEDIUM;;\r\n;;;\r\n"[..],
        "\u{FEFF}Class 3\n\n#,name,difficulty,loops,#notes\n1,Zoe\u{308},easy,0.25,new\n2,\"Li, Wu\",medium"
            .as_bytes(),
        "No.,name,level,Grade,loops\n1,Zoë,easy,Marsh,0.25\n2,\"Li, Wu\",medium,,".as_bytes(),
        &utf_16,
    ] {
        assert_eq!(entries(saved, ""), clean);
    }
}

#[test]
fn all_bad_rows_are_reported_at_once() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "list.csv",
        "name,level,size,algo,levle,seed\nAl,esay\nBo,easy\nCy,,2x2\n李\nDi,,,micromouse\nEd,,,,easy\n\
         Fi,,,,,8.67875E+14\n,easy\nGus,,,,,,more\n",
    );
    let run = sandbox.run("book --list list.csv --outline text:{name}").exits(2);
    let lines: Vec<_> = run.stderr.lines().collect();
    let expected = [
        (2, "did you mean `easy`"),
        (4, "in the column `size`"),
        (5, "U+674E"),
        (6, "micromouse declines"),
        (7, "rename the column `level`"),
        (8, "format the column as text"),
        (9, "this row has no name"),
        (10, "`more` is in no column"),
    ];
    assert_eq!(lines.len(), expected.len(), "{}", run.stderr);
    for (line, (number, words)) in lines.into_iter().zip(expected) {
        assert!(line.contains(&format!("list.csv:{number}: ")) && line.contains(words), "{line}");
    }
    assert_eq!(sandbox.list("."), ["list.csv"]);
}

#[test]
fn what_is_no_list_is_refused() {
    let sandbox = Sandbox::new();
    let many = format!("level\n{}", "easy\n".repeat(10_001));
    for (list, flags, words) in [
        ("name,level\n", "", "add a row for each puzzle"),
        ("PK\u{3}\u{4}\0\0", "", "save it as CSV"),
        ("name,Name\nAl,Bo\n", "", "is there twice"),
        ("name\nAl\n\"Bo\nCy\n", "", "list.csv:3: a cell opens with a quote"),
        ("paper\na4\na5\n", "", "a book has only one"),
        ("Al\nBo\nCy\n", "", "a row that names its columns"),
        ("level,spell\neasy,HI\n", "", "letters in the column `add`"),
        ("name\nAl\n", "--per-page 2", "drop `--per-page`"),
        ("algo\nprim\n", "--opt depth=3", "none of these algorithms has the option"),
        ("name\nA\nB\nC\nD\nE\nF\n", "--algo nosuch", "list.csv:5: algo: here and on lines 6 and 7"),
        ("name\nAl\n", "--count 3", "--count"),
        (&many, "", "make several books"),
    ] {
        sandbox.write("list.csv", list);
        sandbox.run(&format!("book --list list.csv {flags}")).refuses(words);
    }
    sandbox.write("list.csv", "level,format,sandbox\neasy,png,false\n");
    let run = sandbox.run("book --list list.csv --sandbox --json").exits(0).says("no use for `format`");
    assert_has(&run.json(), &["--sandbox"], &[]);
}

#[test]
#[ignore = "needs poppler; run `make test-interop`"]
fn each_pupil_has_a_page_and_the_teacher_one_key() {
    let sandbox = Sandbox::new();
    sandbox.write("list.csv", "name,level,rules\nLi,easy,\nZoë <&>,hard,Use a pencil\\nSee page {answers}\n");
    sandbox.run("book --list list.csv --title For-{name} --author Class-3").exits(0);
    let text = sandbox.shell("pdftotext -layout book.pdf - | tr -s ' \\n' ' '").exits(0).stdout;
    let pages: Vec<_> = text.split('\u{C}').collect();
    for (page, words) in [
        (0, &["Li", "For-Li", "Date", "Puzzle 1", "Class-3"][..]),
        (1, &["For-Zoë <&>", "Use a pencil See page 3", "Puzzle 2"]),
        (2, &["Answer 1: Li", "Answer 2: Zoë <&>", "Hard"]),
    ] {
        assert!(words.iter().all(|words| pages[page].contains(words)), "{}", pages[page]);
    }
    assert!(!pages[0].contains("Easy") && !pages[0].contains("pencil") && !text.contains("{name}"));
}

#[test]
fn what_a_teacher_may_well_do_gets_one_error_that_says_what_to_do() {
    let sandbox = Sandbox::new();
    for (list, flags, remedy) in [
        (
            "Last name,First name\nRoe,Ada\nDoe,Li\n",
            "--list a.csv",
            "rename the column of your pupils `name`",
        ),
        (
            "name,Words\nAda,cat\n",
            "--list a.csv --add letters --opt spell={words}",
            "only {name} is filled in",
        ),
        ("name,seed\nAda,11.0\n", "--list a.csv", "write only its digits"),
        ("name,seed\nAda,\"1,234,567\"\n", "--list a.csv", "write only its digits"),
        ("name\nAda\nLi\n", "a.csv", "pass it as `--list a.csv`"),
    ] {
        let run = sandbox.write("a.csv", list).run(&format!("book {flags}")).refuses(remedy);
        assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
    }
}

#[test]
fn a_name_that_is_too_long_for_the_paper_leaves_the_other_sheets_usable() {
    let flags = "--outline text:{name}";
    let beside_it = entries("name,level\nLi,easy\nMaximilian Alexander,easy\n", flags);
    let alone = entries("name,level\nLi,easy\n", flags);
    let size = |entry| command(entry).split(' ').nth(2).map(String::from);
    assert!(size(&alone[0]).is_some_and(|size| size.contains('x')));
    assert_eq!(size(&beside_it[0]), size(&alone[0]));
}

#[test]
fn letters_that_are_too_small_to_read_get_a_warning() {
    for (size, is_too_small) in [("20x20", false), ("66x66", true)] {
        let run = Sandbox::new().run(&format!("--size {size} --add letters --paper a4 -o a.pdf")).exits(0);
        assert_eq!(
            run.stderr.contains("letters along the way are too small"),
            is_too_small,
            "{}",
            run.stderr
        );
    }
}

#[test]
#[ignore = "needs poppler; run `make test-interop`"]
fn the_answer_key_gives_each_word() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.csv", "name,spell\nZoë,because\n")
        .run("book --list a.csv --add letters --seed 1")
        .exits(0);
    sandbox.shell("pdftotext book.pdf -").prints("Answer 1: Zoë – because");
}
