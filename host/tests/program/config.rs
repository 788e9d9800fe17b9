//! Config files, as people type and save them.

use crate::support::Sandbox;
use crate::support::hex::Hex;

const FLAGS: &str = "--size 12x9 --entry 1,0 --exit 11,8 --algo hunt-kill --seed 7 --perfect false";
const KEY_VALUE: &str =
    "# Café\nWIDTH=12\nHEIGHT=9\nENTRY=1,0\nEXIT=11,8\nALGO=hunt-kill\nSEED=7\nPERFECT=False\n";
const TOML: &str = "# Café\nwidth = 12\nheight = 9\nentry = [1, 0]\nexit = \"11,8\"\nalgo = \"hunt-kill\"\nseed = 7\nperfect = false\n";

/// The same text as editors and other systems save it.
pub fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{FEFF}{text}");
    let mut saved = vec![
        text.into(),
        text.trim_end().into(),
        format!("\n\n{text}\n\n").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "  \n").into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    if text.chars().all(|c| c < '\u{100}') {
        saved.push(text.chars().map(|c| c as u8).collect());
        saved.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    saved
}

#[test]
fn both_syntaxes_in_every_encoding_mean_what_the_flags_do() {
    let sandbox = Sandbox::new();
    let expected = sandbox.stdout(FLAGS);
    for (name, text) in [("config.txt", KEY_VALUE), ("config.toml", TOML), ("toml-inside.cfg", TOML)] {
        for bytes in encodings(text) {
            let run = sandbox.write(name, &bytes).run(name).exits(0);
            assert_eq!((run.stdout, run.stderr.lines().count()), (expected.clone(), 1), "{name}: {bytes:?}");
        }
    }
}

#[test]
fn key_value_lines_are_read_as_people_type_them() {
    let sandbox = Sandbox::new();
    let expected = sandbox.stdout(FLAGS);
    for (plain, typed) in [
        ("WIDTH=12", "  Width\t=  12  # cells"),
        ("WIDTH=12", "WIDTH=\"12\" # quoted"),
        ("WIDTH=12", "WIDTH=12\nwidth = 012"),
        ("WIDTH=12", "WIDTH\u{A0}=\u{A0}12"),
        ("ENTRY=1,0", "ENTRY=( 1 , 0 )"),
        ("ENTRY=1,0", "ENTRY='[1, 0]'"),
        ("ALGO=hunt-kill", "GENERATION_ALGORITHM=Hunt and Kill"),
        ("ALGO=hunt-kill", "algorithm=“HAK”"),
        ("PERFECT=False", "PERFECT=off\nPERFECT=0\nLOOPS=\nMASK= # the default"),
    ] {
        assert_eq!(
            sandbox.write("config.txt", KEY_VALUE.replace(plain, typed)).stdout("config.txt"),
            expected,
            "{typed}"
        );
    }
}

#[test]
fn errors_come_all_at_once_with_file_line_and_key() {
    let sandbox = Sandbox::new();
    sandbox.write("config.txt", "WIDTH=10\nHEIGHT=8\nEXIT=10,7\nPERFECT=Truee\nALGO=dsf\nSEED=10\nSEED=11\n");
    let run = sandbox
        .run("config.txt")
        .refuses("config.txt:3: exit: 10,7 is outside")
        .says("config.txt:4: perfect: `Truee`");
    run.says("config.txt:5: algo: unknown algorithm `dsf`")
        .says("config.txt:7: seed: given twice, as `10` on line 6 and as `11`");
}

#[test]
fn a_bad_size_causes_no_false_errors() {
    let run = Sandbox::new()
        .write("config.txt", "WIDTH=wide\nHEIGHT=80\nEXIT=70,70\n")
        .run("config.txt")
        .refuses("config.txt:1: width");
    assert_eq!(run.stderr.lines().count(), 1);
}

#[test]
fn invalid_toml_is_shown_its_right_spelling() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "config.toml",
        "width = 12\nheight = 9\nperfect = True\nentry = (1, 0)\nalgo = dfs\nloops = .5\n",
    );
    let run = sandbox
        .run("config.toml")
        .refuses("config.toml:3: perfect: this is not valid TOML; write `perfect = true`");
    run.says("write `entry = [1, 0]`").says("write `algo = \"dfs\"`").says("write `loops = 0.5`");
}

#[test]
fn unknown_keys_and_looks_only_warn() {
    let sandbox = Sandbox::new();
    let run =
        sandbox.write("config.txt", format!("{KEY_VALUE}PERFCT=1\nTHEME=neon\n")).run("config.txt").exits(0);
    let run = run
        .says("config.txt:9: unknown key `PERFCT` is ignored; did you mean `perfect`?")
        .says("config.txt:10: theme: unknown theme");
    assert_eq!(run.stdout, sandbox.stdout(FLAGS));
}

#[test]
fn a_config_must_give_the_size_unless_flags_do() {
    let sandbox = Sandbox::new();
    sandbox.write("config.txt", "WIDTH=9\n").run("config.txt").refuses("config.txt: height: missing");
    assert_eq!(Hex::parse(&sandbox.stdout("config.txt --height 4")).size(), (9, 4));
}

#[test]
fn a_flag_settles_perfect_against_loops() {
    let sandbox = Sandbox::new();
    let loops = |arguments| Hex::parse(&sandbox.stdout(arguments)).loops();
    sandbox
        .write("perfect", "WIDTH=9\nHEIGHT=9\nPERFECT=yes")
        .write("looped", "WIDTH=9\nHEIGHT=9\nLOOPS=0.2");
    assert!(loops("perfect --braid 0.5") > 0);
    assert!(loops("looped") > 0);
    assert_eq!(loops("--perfect looped"), 0);
    sandbox
        .write("both", "WIDTH=9\nHEIGHT=9\nLOOPS=0.2\nPERFECT=yes")
        .run("both")
        .refuses("both:3: loops: a perfect maze has no loops");
}

#[test]
#[cfg_attr(windows, ignore = "needs /dev/zero")]
fn what_is_no_config_is_refused() {
    let sandbox = Sandbox::new();
    sandbox
        .write("colon", "WIDTH: 9\n")
        .run("colon")
        .refuses("colon:1: `WIDTH: 9` is not a setting; write KEY=VALUE");
    sandbox.write("quote", "WIDTH=\"9\n").run("quote").refuses("quote:1: the quotes");
    sandbox.write("binary", b"PK\x03\x04\0\0\0").run("binary").refuses("not plain text");
    sandbox.run("/dev/zero").refuses("limit of 1 MiB");
}

#[test]
fn a_config_of_looks_alone_serves_a_command_that_has_its_size() {
    let sandbox = Sandbox::new();
    sandbox.write("looks.toml", "theme = 'virus'").run("-o maze.txt").exits(0);
    sandbox.run("convert maze.txt --config looks.toml --format svg").exits(0).prints("#150821");
    sandbox.run("web looks.toml --sizes 9x7 --count 1").exits(0);
    sandbox.run("maze.txt").refuses("maze.txt is a maze and not a config");
}

#[test]
fn configs_are_read_as_people_write_them() {
    let sandbox = Sandbox::new();
    let run = |lines: &str| sandbox.write("c.txt", format!("WIDTH=9#w\nHEIGHT=9\n{lines}")).run("c.txt");
    for (lines, flags) in [
        ("ALGORITHM=rb\nSEED=1", "--algo dfs --seed 1"),
        (
            "GEN_ALGO=prim#quick\nOPTIONS.PRIM.WEIGHTED=yes#true\nSEED=1",
            "--algo prim --opt weighted=1 --seed 1",
        ),
        (
            "EXIT=4,4#x\nMASK=none#x\nPERFECT=False#x\nENTRY=#none\nSEED=a#b",
            "--exit 4,4 --mask none --perfect no --seed a#b",
        ),
    ] {
        let run = run(lines).exits(0);
        assert_eq!(
            (run.stdout, run.stderr.lines().count()),
            (sandbox.stdout(&format!("--size 9x9 {flags}")), 1)
        );
    }
    run("EXIT=9,9").refuses("cells are counted from 0").says("would do is 8,8");
}

#[test]
fn a_huge_line_is_never_echoed_whole() {
    let sandbox = Sandbox::new();
    let huge = "x".repeat(500_000);
    for (name, line) in [
        ("c.toml", format!("title = {huge}")),
        ("c.toml", format!("{huge} = = 1")),
        ("c.txt", format!("MASK={huge}")),
        ("c.txt", format!("ALGO={huge}/")),
        ("c.txt", format!("OUTPUT={huge}")),
    ] {
        let run = sandbox.write(name, format!("width = 9\nheight = 9\n{line}")).run(name).exits(2);
        assert!(run.stderr.len() < 1000, "{}", &line[..9]);
    }
}

#[test]
fn the_word_after_a_switch_means_the_same_whichever_files_exist() {
    let sandbox = Sandbox::new();
    for _ in 0..2 {
        sandbox.run("--perfect flase").refuses("`flase` is neither true nor false");
        sandbox.write("flase", "WIDTH=9\nHEIGHT=9");
    }
    sandbox.run("--perfect maybe").refuses("`maybe` is neither true nor false");
    sandbox.write("config", "WIDTH=9\nHEIGHT=9");
    assert_eq!(sandbox.stdout("--seed 1 --perfect config"), sandbox.stdout("--seed 1 --size 9x9"));
}

#[test]
fn a_map_whose_rows_pass_for_comments_is_no_config_and_a_banner_is_one() {
    let sandbox = Sandbox::new();
    sandbox
        .write("map.txt", "#####\n#S E#\n#####\n")
        .write("banner.txt", "##########\n# my notes\n##########\n");
    sandbox.run("map.txt --size 4x3").refuses("is a maze and not a config");
    sandbox.run("banner.txt --size 4x3").exits(0);
}

#[test]
fn advice_on_a_shape_that_does_not_suit_the_shipped_config_works_in_one_step() {
    let sandbox = Sandbox::new();
    sandbox.copy(crate::support::repository().join("config.toml"), "config.toml");
    for (command, size) in [
        ("config.toml --outline heart", ""),
        ("config.toml --outline text:HI --grid hexagon -o a.svg", ""),
        ("config.toml --outline heart --size 30x30", ""),
        ("config.toml --mask text:HELLO", ""),
        ("config.toml --mask text:HELLO --mask-invert", ""),
        ("config.toml --outline star --grid circle -o a.svg", "--rings 3"),
        ("batch config.toml --count 2 --outline heart", "--sizes 5"),
    ] {
        let said = sandbox.run(&format!("{command} {size}")).exits(2).stderr;
        let errors = said.lines().filter(|line| line.starts_with("error:"));
        let first_remedies =
            errors.map(|line| line.split("pass ").nth(1).unwrap().split(", or ").next().unwrap());
        let advice: Vec<_> = first_remedies.flat_map(|remedy| remedy.split('`').skip(1).step_by(2)).collect();
        sandbox.run(&format!("{command} {}", advice.join(" "))).exits(0);
    }
}
