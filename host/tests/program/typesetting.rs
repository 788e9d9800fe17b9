//! Text in other scripts than Latin, and in the user's own font.

use crate::support::Sandbox;
use crate::support::picture::Picture;

const SMALL: &str = "--size 12x2 --mask none --seed 1";

type Table = ([u8; 4], Vec<u8>);

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_be_bytes()).collect()
}

/// The built-in font, after `change` has had its tables.
fn changed_font(change: impl FnOnce(&mut Vec<Table>)) -> Vec<u8> {
    let font = dejavu::sans::regular();
    let number = |bytes: &[u8]| u32::from_be_bytes(bytes.try_into().unwrap()) as usize;
    let table = |entry: &[u8]| {
        (entry[..4].try_into().unwrap(), font[number(&entry[8..12])..][..number(&entry[12..])].to_vec())
    };
    let mut tables: Vec<Table> = font[12..].chunks(16).take(font[5].into()).map(table).collect();
    change(&mut tables);
    tables.sort();
    let mut directory = words(&[1, 0, tables.len() as u16, 0, 0, 0]);
    let mut contents = Vec::new();
    for (tag, bytes) in &tables {
        let offset = 12 + 16 * tables.len() + contents.len();
        directory.extend(tag);
        directory.extend([0, offset as u32, bytes.len() as u32].into_iter().flat_map(u32::to_be_bytes));
        contents.extend(bytes);
        contents.resize(contents.len().next_multiple_of(4), 0);
    }
    [directory, contents].concat()
}

/// A font whose default weight is 100. Its `I` is 0.1 em wide at that weight, 0.5 at 400 and 0.9 at 700.
fn variable_font() -> Vec<u8> {
    const GLYPH_OF_I: u16 = 44;
    const GROWTH: u16 = 1640;
    let axes = [words(&[1, 0, 16, 2, 1, 20, 0, 8]), b"wght".into(), words(&[100, 0, 100, 0, 700, 0, 0, 256])];
    // The right corners and the advance move, as far as this at the end of the axis. No point moves up.
    let moves = [vec![0, 0x47], words(&[0, GROWTH, GROWTH, 0, 0, GROWTH, 0, 0]), vec![0x87, 0]].concat();
    let variation = [words(&[1, 10, moves.len() as u16, 0xA000, 0x4000]), moves].concat();
    let glyphs = GLYPH_OF_I + 1;
    let start = 20 + 2 * (glyphs + 1);
    let mut offsets = vec![0; glyphs.into()];
    offsets.push(variation.len() as u16 / 2);
    let variations = [words(&[1, 0, 1, 0, 0, start, glyphs, 0, 0, start]), words(&offsets), variation];
    changed_font(|tables| tables.extend([(*b"fvar", axes.concat()), (*b"gvar", variations.concat())]))
}

/// The width and the height of the first mark of the title in `file`, which is black on white.
fn first_mark(sandbox: &Sandbox, file: &str) -> (usize, usize) {
    let picture = Picture::open(sandbox.path(file)).0;
    let is_ink = |x, y| picture[(x, y)][0] < 128;
    let (left, top, _) = picture.enumerate_pixels().find(|&(x, y, _)| is_ink(x, y)).unwrap();
    let width = (left..picture.width()).take_while(|&x| is_ink(x, top + 2)).count();
    (width, (top..picture.height()).take_while(|&y| is_ink(left + 1, y)).count())
}

#[track_caller]
fn assert_is_a_regular_i((width, height): (usize, usize)) {
    // A capital is 0.73 em high.
    assert!((60..78).contains(&(100 * width / height)), "{width}x{height}");
}

#[test]
fn a_variable_font_is_painted_at_its_regular_weight() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ttf", variable_font());
    sandbox
        .run(&format!("{SMALL} --cell-size 80 --theme print --font a.ttf --title I -o a.png -o a.pdf"))
        .exits(0);
    assert_is_a_regular_i(first_mark(&sandbox, "a.png"));
    assert!(String::from_utf8_lossy(&sandbox.bytes("a.pdf")).contains("CIDFontType0C"));
}

#[test]
#[ignore = "needs poppler; run `make test-interop`"]
fn a_variable_font_is_embedded_at_its_regular_weight() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ttf", variable_font());
    sandbox.run(&format!("{SMALL} --cell-size 80 --theme print --font a.ttf --title I -o a.pdf")).exits(0);
    assert_eq!(sandbox.shell("pdftoppm -png -singlefile a.pdf page").exits(0).stderr, "");
    assert_is_a_regular_i(first_mark(&sandbox, "page.png"));
}

#[test]
fn a_font_that_forbids_embedding_is_warned_of_only_where_it_is_embedded() {
    let sandbox = Sandbox::new();
    for (flags, ban) in [
        (0, None),
        (4, None),
        (2, Some("embedding;")),
        (0x108, Some("only a part")),
        (0x200, Some("but bitmaps")),
    ] {
        let font = changed_font(|tables| {
            let (_, table) = tables.iter_mut().find(|(tag, _)| tag == b"OS/2").unwrap();
            // The flags for subsets and bitmaps came with version 2, which is ten bytes longer.
            table.resize(96, 0);
            table[..2].copy_from_slice(&words(&[2]));
            table[8..10].copy_from_slice(&words(&[flags]));
        });
        sandbox.write("a.ttf", font);
        let said = |command: &str| sandbox.run(&format!("{command} --font a.ttf --title A")).exits(0).stderr;
        for command in ["-o a.pdf", "book --count 1"] {
            let said = said(command);
            assert_eq!(said.contains("a.ttf forbids"), ban.is_some(), "{said}");
            assert!(said.contains(ban.unwrap_or_default()), "{said}");
        }
        assert!(!said("-o a.png").contains("forbids"));
    }
}

#[test]
fn a_hebrew_title_starts_on_the_right() {
    let sandbox = Sandbox::new();
    for file in ["a.png", "a.gif"] {
        // U+202D has the letters after it stand from left to right as they are typed.
        let [typed, turned] = ["שלום!", "\u{202D}!םולש"].map(|title| {
            sandbox.run(&format!("{SMALL} --title {title} -o {file}")).exits(0);
            Picture::open(sandbox.path(file)).0
        });
        assert!(typed == turned, "{file}");
    }
    let svg = sandbox.stdout(&format!("{SMALL} --title שלום! --format svg"));
    assert!(svg.contains(">&#x202B;שלום!&#x202C;</text>") && svg.contains("<title>שלום!</title>"));
}

#[test]
#[ignore = "needs poppler; run `make test-interop`"]
fn shaped_text_is_copied_from_a_pdf_as_it_was_typed() {
    let sandbox = Sandbox::new();
    for title in ["Difficult office AVATAR", "שלום עולם", "السلام عليكم", "مُحَمَّد", "שָׁלוֹם", "x̄ (ﬁ) fi"]
    {
        let copied =
            sandbox.shell(&format!("mazehost {SMALL} --title '{title}' -o a.pdf; pdftotext a.pdf -"));
        assert_eq!(copied.exits(0).stdout.replace(['\u{202B}', '\u{202C}'], "").trim(), title);
    }
}
