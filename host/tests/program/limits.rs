//! Past each limit comes a refusal that names it, within a cap on memory.

use std::io::Write;

use crate::support::Sandbox;

#[test]
fn sizes_and_endless_input_are_refused() {
    let sandbox = Sandbox::new();
    let mut picture = std::fs::File::create(sandbox.path("vast.png")).unwrap();
    let mut writer = png::Encoder::new(&mut picture, 100_000, 100_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, b"").unwrap();
    drop(writer);
    picture.flush().unwrap();
    std::fs::File::create(sandbox.path("vast.txt")).unwrap().set_len(3 << 30).unwrap();
    for (script, words) in [
        ("mazehost --size 99999x99999", "limit of 2^30 cells"),
        ("mazehost --size 18446744073709551615x2", "limit of 2^30 cells"),
        ("mazehost --size 1x1073741824", "make it shorter"),
        ("mazehost --mask vast.png", "limit of 64 megapixels"),
        ("mazehost --mask /dev/zero", "limit of 256 MiB"),
        ("mazehost /dev/zero", "limit of 1 MiB"),
        ("mazehost solve vast.txt", "limit of 2 GiB"),
        ("mazehost solve - < /dev/zero", "not a text file"),
        ("mazehost solve - < <(yes)", "no maze format"),
        ("mazehost solve - <<< '30000 30000 1 1 1 1'", "no line gives the cell 0 0"),
        ("mazehost book --count 10000 --size 1000x1000", "limit of 2^26 cells"),
        ("mazehost compare --size 30000x30000 -o sheet.png", "limit of 2^27"),
        ("mazehost --size 30000x30000", "not enough memory"),
        ("mazehost --size 30000x30000 --in-process", "memory"),
    ] {
        sandbox.shell(&format!("ulimit -d 400000; {script}")).refuses(words);
    }
}

#[test]
fn escape_codes_never_reach_the_terminal() {
    let (sandbox, code) = (Sandbox::new(), "\u{1b}[2J\u{9b}2J");
    let maze = sandbox.stdout("--format json").replace("dfs", r"\u001b[2J\u009b2J");
    sandbox
        .write("config.txt", format!("{code}=1\nWIDTH={code}\n{code}"))
        .write("config.toml", format!("a{code} = 1"));
    sandbox.write("bad.txt", format!("D53\nD{code}")).write(&format!("{code}.json"), maze);
    for arguments in [
        "config.txt",
        "config.toml",
        "solve bad.txt",
        "check CODE.json",
        "check CODE.json --json",
        "convert CODE.json --format json",
        "-o CODE.txt",
        "--algo CODE",
        "--CODE",
        "--\u{9b}",
        "CODE",
        "batch --count 1 --split CODE",
        "web --algos CODE",
        "plugin new CODE",
    ] {
        let run = sandbox.run(&arguments.replace("CODE", code));
        let said = run.stdout + &run.stderr;
        assert!(said.contains("\\u") && !said.contains(['\u{1b}', '\u{9b}']), "{arguments}: {said:?}");
    }
}
