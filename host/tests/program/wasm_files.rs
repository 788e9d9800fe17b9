//! A `.wasm` file is a plugin like any other, and `--sandbox` allows no other file.

use mazehost::config::{ConfigFile, Settings};
use mazehost::{ErrorKind, GridKind, Maze};

use crate::c_plugins::{C, small_plugin};
use crate::support::hex::Hex;
use crate::support::terminal::Terminal;
use crate::support::wat::{self, Burrow, message, send_data};
use crate::support::{Sandbox, build};

fn with_burrow() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("plugins/burrow.wasm", wat::burrow());
    sandbox
}

#[test]
fn the_manuals_example_carves_every_grid_and_passes_the_check() {
    let sandbox = with_burrow();
    let maze = sandbox.run("--algo burrow --seed 1").exits(0).says("plugins/burrow.wasm").stdout;
    Hex::parse(&maze).assert_rules();
    assert_ne!(sandbox.stdout("--algo burrow --seed 2"), maze);
    assert_eq!(sandbox.stdout("--algo plugins/burrow.wasm --seed 1 --in-process"), maze);
    let builder = Maze::builder().plugins(sandbox.path("plugins")).algorithm("burrow").seed(1);
    assert_eq!(builder.build().unwrap().to_hex(), maze);
    for &grid in GridKind::ALL {
        sandbox.run(&format!("--algo burrow --grid {grid} -o maze.json")).exits(0);
        sandbox.run("check maze.json").exits(0);
    }
    sandbox.run("plugin check burrow --size 9x7").exits(0).prints("PASSED").prints("replay from their log");
}

#[test]
fn every_command_that_makes_mazes_takes_it() {
    let sandbox = with_burrow();
    for (command, file) in [
        ("batch --algo burrow --count 5 --jobs 2", "set.jsonl"),
        ("book --algo burrow --count 2 --size 8x8", "book.pdf"),
        ("web --algos burrow --size 8x8", "page.html"),
        ("compare --algos burrow,dfs --size 8x8 --count 3", "table.png"),
        ("--algo burrow --size 8x8 --add treasure", "maze.gif"),
    ] {
        sandbox.run(&format!("{command} --sandbox --seed 1 -o {file}")).exits(0);
        assert!(!sandbox.bytes(file).is_empty(), "{command}");
    }
    let listed = sandbox.run("algos --json").exits(0).stdout;
    assert!(listed.contains("in WebAssembly's text format"), "{listed}");
    sandbox.run("-o plugins/burrow.wasm --format hex").refuses("a plugin");
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn the_viewer_loads_it_anew_when_it_is_rebuilt() {
    let sandbox = with_burrow();
    let mut terminal = Terminal::start(&sandbox, "mazehost view --algo burrow --seed 5 --in-process");
    terminal.shows("burrow  seed 5");
    let declines = Burrow { carving: &send_data(7, 9), data: b"not today", ..Burrow::default() };
    sandbox.write("plugins/burrow.wasm", declines.build());
    terminal.shows("not today").press("q").ends();
}

#[test]
fn an_add_on_is_handed_the_maze_and_places_items() {
    let sandbox = Sandbox::new();
    let source = r#"(module
        (import "mazehost_1" "receive" (func $receive (param i32)))
        (import "mazehost_1" "send" (func $send (param i32 i32 i32)))
        (memory (export "memory") 1)
        (data (i32.const 0) "\00\00\10\00" "\00\00\00\00" "\00\00\00\00" "\00\00\00\00" "A coin\00\00")
        (data (i32.const 112) "coin\00\c3\a9\00")
        (func (export "mazehost_describe") (call $send (i32.const 3) (i32.const 0) (i32.const 24)))
        (func (export "mazehost_carve") (param i32)
            (call $receive (i32.const 1024))
            ;; The second cell of the solution.
            (i32.store (i32.const 100) (i32.load offset=1028 (i32.load (i32.const 1112))))
            (call $send (i32.const 11) (i32.const 100) (i32.const 20))
            (call $send (i32.const 6)
                (i32.add (i32.const 1024) (i32.load (i32.const 1056))) (i32.load (i32.const 1060)))))"#;
    sandbox.write("plugins/coin.wasm", wat::assemble(source));
    let maze = sandbox.run("--add coin --size 5x1 --mask none --format json").exits(0).json();
    assert_eq!(maze["items"], serde_json::json!([{ "kind": "coin", "at": [1, 0], "text": "é" }]));
}

#[test]
fn its_options_are_listed_checked_and_passed() {
    let sandbox = Sandbox::new();
    let range = [0.0_f64; 3].map(f64::to_le_bytes);
    let option = message(&[4], &[range.as_flattened(), b"word\0what it says\0hello\0"].concat());
    // It declines with its text option, and without the closing zero.
    let carving = "(call $send (i32.const 7) (call $part (i32.const 48)) (call $header (i32.const 52)))";
    let echo =
        Burrow { describing: &send_data(4, option.len()), carving, data: &option, ..Burrow::default() };
    sandbox.write("plugins/echo.wasm", echo.build());
    sandbox.run("--algo echo").refuses("echo declines this maze: hello");
    sandbox.run("--algo echo --opt word=naïve").refuses("echo declines this maze: naïve");
    sandbox.run("--algo echo --opt ward=1").refuses("did you mean `word`");
}

#[test]
fn a_shared_library_wins_in_its_own_folder_only() {
    let sandbox = with_burrow();
    let [burrow, wilson] =
        ["burrow", "wilson"].map(|name| sandbox.stdout(&format!("--algo {name} --seed 1")));
    sandbox.copy(build::plugin("wilson"), "plugins/libburrow.so").write("first/Burrow.WASM", wat::burrow());
    assert_eq!(sandbox.stdout("--algo burrow --seed 1"), wilson);
    assert_eq!(sandbox.stdout("--algo burrow --seed 1 --plugins first"), burrow);
    assert_eq!(sandbox.stdout("--algo burrow --seed 1 --sandbox"), burrow);
    sandbox.write("renamed.so", wat::burrow()).run("--algo renamed.so").exits(3).says("must end in .wasm");
    // Only a shared library has `lib` before its name.
    sandbox.write("plugins/libra.wasm", wat::burrow()).run("algos").prints("\nlibra ");
}

/// A folder in which each native plugin leaves the file `opened`, as soon as it is loaded.
fn with_telltales() -> Sandbox {
    let sandbox = with_burrow();
    let telltale = "#include <stdio.h>
        __attribute__((constructor)) static void tell(void) { fclose(fopen(\"opened\", \"w\")); }";
    build::c_source(&sandbox, C, "native", &format!("{telltale}\n{}", small_plugin("", "")));
    for name in ["libdfs.so", "libkeys.so", "burrow.so", "disguised.wasm"] {
        sandbox.copy(sandbox.path("plugins/native.so"), &format!("plugins/{name}"));
    }
    sandbox.copy(sandbox.path("plugins/native.so"), "bare");
    sandbox
}

#[test]
fn the_sandbox_opens_no_native_file() {
    let sandbox = with_telltales();
    sandbox
        .write("c.toml", "width = 20\nheight = 15\n")
        .run("--sandbox -o maze.txt")
        .exits(0)
        .says("dfs, seed")
        .says("skipped plugins/libdfs.so, as the sandbox");
    for command in [
        "--algo burrow",
        "--add keys --seed 1 --size 30x30",
        "--in-process",
        "compare --algos dfs,burrow --count 1",
        "web --size 8x8",
        "plugin check burrow --size 5x5",
        "check maze.txt --config c.toml --plugins plugins",
    ] {
        sandbox.run(&format!("{command} --sandbox")).exits(0);
    }
    for plugin in ["--algo native", "--add native", "--algo plugins/native.so", "--algo ./bare"] {
        sandbox
            .run(&format!("{plugin} --sandbox"))
            .refuses("the sandbox opens no native code")
            .says("make wasm");
    }
    sandbox.run("--algo disguised --sandbox").exits(3).says("it is not WebAssembly");
    assert!(!sandbox.run("algos --sandbox").prints("burrow.wasm").says("and 3 more").stdout.contains(".so"));
    assert!(!sandbox.path("opened").exists());
    sandbox.run("--algo native").exits(3);
    assert!(sandbox.path("opened").exists());
}

#[test]
fn a_config_turns_the_sandbox_on_and_never_off() {
    let sandbox = with_telltales();
    let size = "width = 9\nheight = 9\nalgo = \"native\"\n";
    for (file, line, flag, words) in [
        ("on.toml", "sandbox = true", "", ""),
        ("on.txt", "SANDBOX=yes # for grading", "", ""),
        ("off.toml", "sandbox = false", "--sandbox", ""),
        ("mistyped.txt", "sandbox = ture", "", "the sandbox is on"),
        ("misspelt.toml", "sandbx = true", "", "the sandbox is on"),
        ("slipped.toml", "[colors]\nsandbox = true", "", "the sandbox is on"),
        ("invalid.toml", "sandbox = True", "", "not valid TOML"),
        ("twice.txt", "sandbox = false\nsandbox = true", "", "given twice"),
    ] {
        sandbox.write(file, format!("{size}{line}\n")).run(&format!("{file} {flag}")).refuses(words);
        assert!(!sandbox.path("opened").exists(), "{file}");
    }

    let mut settings = Settings::default();
    settings.maze = Maze::builder().plugins(sandbox.path("plugins")).sandbox();
    let config = ConfigFile::read(&sandbox.path("off.toml")).unwrap();
    let error = settings.merge(Some(&config), Vec::new()).finish().unwrap().maze.build().unwrap_err();
    assert!(error.kind() == ErrorKind::Settings && error.to_string().contains("no native code"), "{error}");
}

#[test]
fn the_command_that_repeats_a_maze_keeps_the_sandbox() {
    let sandbox = with_telltales();
    let builder = Maze::builder().plugins(sandbox.path("plugins")).algorithm("burrow").sandbox();
    let maze = builder.build().unwrap();
    assert_eq!(sandbox.shell(&maze.command().unwrap()).exits(0).stdout, maze.to_hex());
}

#[test]
fn nothing_but_a_plain_false_turns_the_sandbox_off() {
    let sandbox = Sandbox::new();
    sandbox.write("plugins/native.so", "").write("on.toml", "width = 5\nheight = 5\nsandbox = true\n");
    sandbox.write("slipped.toml", "width = 5\nheight = 5\n[options.prim]\nsandbox = true\n");
    for arguments in ["on.toml --sandbox=", "slipped.toml"] {
        sandbox.run(&format!("{arguments} --algo native")).refuses("the sandbox opens no native code");
    }
    for cell in ["false", "{name}", "\" false\"", "\" \""] {
        sandbox.write("list.csv", format!("name,algo,sandbox\nno,native,{cell}\n"));
        sandbox.run("book --list list.csv --sandbox").refuses("the sandbox opens no native code");
    }
}
