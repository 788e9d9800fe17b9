//! Papers, the rules of print shops, and the rules of the game.

use crate::support::Sandbox;
use crate::support::picture::Picture;

#[test]
fn each_paper_from_a0_to_a6_has_its_size() {
    let sandbox = Sandbox::new();
    let sides = [1189.0, 841.0, 594.0, 420.0, 297.0, 210.0, 148.0, 105.0];
    for (number, sides) in sides.windows(2).enumerate() {
        for command in ["--size 6x8", "book --count 1 --difficulty easy"] {
            sandbox.run(&format!("{command} --paper A{number} -o a.pdf")).exits(0);
            let pdf = String::from_utf8_lossy(&sandbox.bytes("a.pdf")).into_owned();
            let (media_box, _) = pdf.split_once("/MediaBox [0 0 ").unwrap().1.split_once(']').unwrap();
            let millimetres = media_box
                .split(' ')
                .rev()
                .map(|points| (points.parse::<f64>().unwrap() * 25.4 / 72.0).round());
            assert_eq!(millimetres.collect::<Vec<_>>(), sides);
        }
    }
}

#[test]
fn a_broken_rule_of_print_shops_gets_a_warning() {
    let sandbox = Sandbox::new();
    let book = "book --size 6x8 --mask none --paper 6x9in";
    let quiet = sandbox.run(&format!("{book} --count 24 --margin 0.25in --gutter 0.125in")).exits(0);
    assert!(!quiet.stderr.contains("warning"), "{}", quiet.stderr);
    for (flags, words) in [
        ("--count 4", "has 8 pages, and printers ask for at least 24"),
        ("--margin 0.2in", "the outer margin is under the 0.25 in"),
        (
            "--count 150 --margin 0.25in --gutter 0.125in",
            "under the 0.5 in that printers ask for at 178 pages",
        ),
        ("--cell-size 200 --wall-width 1", "thinner than the 0.75 pt"),
        ("--theme classic", "bleed"),
    ] {
        sandbox.run(&format!("{book} {flags}")).exits(0).says(words);
    }
}

#[test]
fn narrow_corridors_on_a_worksheet_get_a_warning() {
    let sandbox = Sandbox::new();
    for command in ["--size 90x120 -o a.pdf", "batch --count 2 --size 90x120 -o {index}.pdf"] {
        sandbox.run(&format!("{command} --paper a4")).exits(0).says("some corridors are only 1.");
        assert!(!sandbox.run(&format!("{command} --paper a2")).exits(0).stderr.contains("corridors"));
    }
}

#[test]
#[ignore = "needs poppler; run `make test-interop`"]
fn a_book_has_no_thin_line_and_its_black_is_grey() {
    let sandbox = Sandbox::new();
    let flags =
        "--count 8 --difficulty expert --grids square,circle,weave,floors --add keys --paper 6x9in --seed 1";
    sandbox.run(&format!("book {flags}")).exits(0);
    // PostScript spells out each operator, with the colour space as it is in the PDF.
    let postscript = sandbox.shell("pdftops -level3 book.pdf - | sed -n '/^%%EndSetup/,$p'").exits(0).stdout;
    assert!(postscript.contains("/DeviceGray") && !postscript.contains("/DeviceRGB"));
    let mut scales = vec![1.0];
    let mut widths = Vec::new();
    for line in postscript.lines() {
        let scale = *scales.last().unwrap();
        let first_number = || line.trim_start_matches('[').split(' ').next().unwrap().parse::<f64>().unwrap();
        match line.rsplit(' ').next().unwrap() {
            "q" => scales.push(scale),
            "Q" => drop(scales.pop()),
            "cm" => *scales.last_mut().unwrap() *= first_number(),
            "w" => widths.push(first_number() * scale),
            _ => {}
        }
    }
    assert!(widths.len() > 30 && widths.iter().all(|&width| width >= 0.75), "{widths:?}");
}

#[test]
#[ignore = "needs poppler; run `make test-interop`"]
fn no_arrow_reaches_its_heading() {
    let sandbox = Sandbox::new();
    for grid in ["octagon", "weave", "hexagon", "square"] {
        sandbox
            .run(&format!("book --count 4 --difficulty easy --grid {grid} --paper 8.5x11in --seed 1"))
            .exits(0);
        let words = sandbox.shell("pdftotext -f 3 -l 3 -bbox book.pdf - | grep Puzzle").exits(0).stdout;
        let label_bottom: f64 = words.split('"').nth(7).unwrap().parse().unwrap();
        sandbox.shell("pdftoppm -r 144 -f 3 -png -singlefile book.pdf page").exits(0);
        let page = Picture::open(sandbox.path("page.png")).0;
        let row = (2.0 * label_bottom) as u32;
        assert!((0..page.width()).all(|x| page.get_pixel(x, row)[0] > 250), "{grid}");
    }
}

#[test]
#[ignore = "needs poppler; run `make test-interop`"]
fn the_rules_suit_the_puzzles_unless_they_are_reworded() {
    let sandbox = Sandbox::new();
    let text_of = |command: &str| {
        sandbox
            .shell(&format!(
                "mazehost {command} --seed 1 -o a.pdf; pdfinfo a.pdf; pdftotext a.pdf - | tr -s '\\n' ' '"
            ))
            .exits(0)
    };
    let book = "book --count 2 --difficulty medium";
    let plain =
        text_of(&format!("{book} --paper 6x9in --author 'The Club'")).prints("arrow that points out.");
    assert_eq!(plain.stdout.matches("The Club").count(), 2);
    assert!(!["diamond", "lock", "letters"].iter().any(|word| plain.stdout.contains(word)));
    text_of(&format!("{book} --add keys --add letters --opt spell=HI"))
        .prints("its key")
        .prints("spell a message");
    text_of(&format!("{book} --add letters --opt count-by=2")).prints("count up");
    text_of("--algo picture --opt picture=heart --paper a4").prints("a hidden picture appears");
    let reworded =
        text_of(&format!(r"{book} --add keys --rules '# So geht es\nLösungen ab Seite {{answers}}.'"));
    let reworded = reworded.prints("So geht es Lösungen ab Seite 5.");
    assert!(!reworded.stdout.contains("How to play") && !reworded.stdout.contains("its key"));
    let poster = text_of("--paper a3 --poster --title Hello").prints("Hello");
    assert!(!poster.stdout.contains("Name") && !poster.stdout.contains("Date "));
}

#[test]
#[ignore = "needs poppler; run `make test-interop`"]
fn long_words_stay_legible_and_a_teachers_copy_has_black_text() {
    let sandbox = Sandbox::new();
    let title = "Help the mouse to find its cheese";
    sandbox.write("list.csv", format!("level,title\neasy,{title}\n"));
    sandbox.run("book --list list.csv --per-page 4 --paper 6x9in").exits(0);
    sandbox.shell(&format!("mazehost --poster --title '{title}. {title}. {title}' -o poster.pdf")).exits(0);
    for (file, least) in [("book.pdf", 7.0), ("poster.pdf", 16.0)] {
        let word = sandbox.shell(&format!("pdftotext -bbox {file} - | grep '<word.*mouse'")).exits(0).stdout;
        let [top, bottom] = [3, 7].map(|at| word.split('"').nth(at).unwrap().parse::<f64>().unwrap());
        assert!(bottom - top > least, "{word}");
    }
    sandbox
        .shell("mazehost --paper a4 --solution -o a.pdf; pdftoppm -r 144 -H 150 -png -singlefile a.pdf top")
        .exits(0);
    assert!(Picture::open(sandbox.path("top.png")).0.pixels().any(|pixel| pixel[0] < 30));
}
