//! Past each limit comes a refusal that names it, within a cap on memory.

use std::io::Write;

use crate::support::Sandbox;

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's ulimit")]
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
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's ulimit")]
fn a_limit_is_named_before_the_grid_is_laid_out_and_with_the_setting_that_passed_it() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        ("--outline heart --size 30000x30000 -o a.svg", "limit of 4194304 cells"),
        ("--mask text:HI --mask-invert --size 30000x30000 -o a.tmx", "limit of 4194304 cells"),
        ("batch --count 2 --outline heart --sizes 30,30000 -o {index}.stl", "limit of 65536 cells"),
        ("batch --count 2 --grid hexagon --size 4000x4000 -o {seed}.dxf", "limit of 65536 cells"),
        ("--size 3000x3000 --cut -o a.svg", "limit of 65536 cells"),
        ("--grid floors --floors 100000", "(4096x4096); lower `--floors`"),
        ("batch --count 2 --sizes 10,100000", "sizes: 100000x100000 is past the limit"),
        ("batch --count 2 --grid circle --sizes 10,1001", "1000 rings; lower `--sizes`"),
        ("batch --count 2 --outline heart --sizes 3", "pass `--sizes 11x10`"),
        ("web --outline heart --sizes 3x3", "pass `--sizes 11x10`"),
    ] {
        sandbox.shell(&format!("ulimit -d 100000; mazehost {arguments}")).refuses(words);
    }
    assert!(sandbox.list("").is_empty());
}

#[test]
#[cfg_attr(windows, ignore = "Windows allows no such names")]
fn escape_codes_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    let code = "\u{1b}[2J\u{9b}2J";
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
