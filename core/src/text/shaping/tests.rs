use super::{Ligatures, Shaper};

fn shaper(files: &[&'static [u8]]) -> Shaper {
    Shaper::new(files.iter().map(|&file| file.into()).collect(), Ligatures::Usual)
}

/// Whether `typed` gives the glyphs that the font has for the characters of `shown`, from left to right.
#[track_caller]
fn assert_shows(shaper: &Shaper, typed: &str, shown: &str) {
    let glyphs: Vec<_> = shaper.line(typed).glyphs.iter().map(|glyph| Some(glyph.id)).collect();
    let expected: Vec<_> = shown.chars().map(|letter| shaper.face(0).glyph_index(letter)).collect();
    assert_eq!(glyphs, expected, "{typed}");
}

#[test]
fn each_part_of_a_line_runs_in_its_own_direction() {
    let shaper = shaper(&[dejavu::sans::regular()]);
    // The letters are alef, bet, gimel and dalet.
    let cases = [
        ("\u{5D0}\u{5D1} \u{5D2}", "\u{5D2} \u{5D1}\u{5D0}"),
        ("\u{5D0}\u{5D1} 12 (\u{5D2}\u{5D3})!", "!(\u{5D3}\u{5D2}) 12 \u{5D1}\u{5D0}"),
        ("\u{5D0} Emma \u{5D1}", "\u{5D1} Emma \u{5D0}"),
        ("To \u{5D0}\u{5D1} and me!", "To \u{5D1}\u{5D0} and me!"),
    ];
    for (typed, shown) in cases {
        assert_shows(&shaper, typed, shown);
    }
}

#[test]
fn arabic_letters_are_joined() {
    // A seen that starts the word, lam and alef as one, and a meem by itself.
    assert_shows(&shaper(&[dejavu::sans::regular()]), "سلام", "\u{645}\u{FEFC}\u{FEB3}");
}

#[test]
fn letters_are_kerned_and_a_mark_takes_no_room() {
    let shaper = shaper(&[dejavu::sans::regular()]);
    let width = |text| shaper.line(text).width;
    assert!(width("AV") < width("A") + width("V") - 0.05);
    assert!((width("X\u{304}") - width("X")).abs() < 1e-9);
    assert!(shaper.line("X\u{304}").glyphs[1].rise > 0.1);
}

#[test]
fn what_the_first_font_lacks_comes_from_the_next_in_the_right_order() {
    let shaper = shaper(&[dejavu::serif::regular(), dejavu::sans::regular()]);
    let text = "\u{5D0}\u{5B8} \u{5D1} b";
    let line = shaper.line(text);
    let parts: Vec<_> = line.glyphs.iter().map(|glyph| (glyph.font, &text[glyph.cluster.clone()])).collect();
    let pointed = (1, "\u{5D0}\u{5B8}");
    assert_eq!(parts, [(0, "b"), (0, " "), (1, "\u{5D1}"), (0, " "), pointed, pointed]);
    assert_eq!(shaper.missing_letter("a\u{200F}b"), None);
    assert_eq!(shaper.missing_letter("\u{5D0} 迷路"), Some('迷'));
    assert_eq!(shaper.missing_letter("a\u{94D}"), Some('\u{94D}'));
}
