//! Whatever a `.wasm` does wrong is an error with its cause, in a worker and in the library's own process.

use std::sync::mpsc;
use std::time::Duration;

use mazehost::{ErrorKind, GridKind, Mask, Maze, MazeBuilder, ProblemKind};
use mazehost_plugin_api::Rng;

use crate::support::Sandbox;
use crate::support::wat::{self, Burrow, DATA, assemble, message, send_data};

fn builder(sandbox: &Sandbox, module: &[u8]) -> MazeBuilder {
    sandbox.write("plugins/bad.wasm", module);
    Maze::builder().plugins(sandbox.path("plugins")).algorithm("bad").seed(1)
}

#[track_caller]
fn assert_contained(module: &[u8], cause: &str) {
    let sandbox = Sandbox::new();
    let seconds = if cause.contains("timed out") { 1 } else { 60 };
    let error = builder(&sandbox, module).timeout(Duration::from_secs(seconds)).build().unwrap_err();
    assert!(
        error.kind() == ErrorKind::Plugin && error.to_string().contains(cause),
        "no {cause:?} in: {error}"
    );
    assert_eq!(error.problems()[0].kind() == ProblemKind::PluginTimedOut, seconds == 1);

    let run =
        sandbox.write("maze.txt", "earlier").run(&format!("--algo bad -o maze.txt --timeout {seconds}"));
    run.exits(3).says("plugins/bad.wasm").says(cause);
    assert_eq!(sandbox.read("maze.txt"), "earlier");
}

fn carving(carving: &str) -> Vec<u8> {
    Burrow { carving, ..Burrow::default() }.build()
}

fn with_fields(fields: &str, carving: &str) -> Vec<u8> {
    Burrow { fields, carving, ..Burrow::default() }.build()
}

fn describing(kind: u32, data: &[u8]) -> Vec<u8> {
    Burrow { describing: &send_data(kind, data.len()), data, ..Burrow::default() }.build()
}

fn answering(kind: u32, data: &[u8]) -> Vec<u8> {
    Burrow { carving: &send_data(kind, data.len()), data, ..Burrow::default() }.build()
}

#[test]
fn a_file_that_is_no_plugin_is_named_for_what_it_is() {
    let whole = wat::burrow();
    let changed = |old, new| assemble(&wat::burrow_source().replace(old, new));
    for (module, cause) in [
        (vec![], "it is empty"),
        (b"<!DOCTYPE html>".into(), "it is not WebAssembly"),
        (wat::burrow_source().into(), "`wat2wasm` must assemble"),
        (whole[..whole.len() / 2].into(), "damaged or cut short"),
        (b"\0asm\x0d\0\x01\0".into(), "a WebAssembly component"),
        (with_fields(&format!("(func {})", "(param i32)".repeat(33)), ""), "more than 32 parameters"),
        (with_fields("(type (array i32))", ""), "types other than plain functions"),
        (assemble("(module)"), "does not export `mazehost_describe`"),
        (changed("(export \"memory\")", ""), "does not export `memory`"),
        (
            changed("mazehost_1", "mazehost_2"),
            "it needs `mazehost_2`, and this host has `mazehost_1`; upgrade",
        ),
        (changed("_describe\")", "_describe\") (param i32)"), "`mazehost_describe` has other parameters"),
        (carving("(i32.const 1)"), "not WebAssembly that this host can run"),
        ([&whole[..], &vec![0; 16 << 20]].concat(), "more than the 16 MiB"),
    ] {
        assert_contained(&module, cause);
    }
}

#[test]
fn many_tiny_functions_and_one_huge_one_are_fine() {
    let huge = format!("(func $huge {})", "(drop (call $below (i32.const 2)))".repeat(50_000));
    let module = with_fields(&("(func)".repeat(2000) + &huge), "(call $huge)");
    assert!(builder(&Sandbox::new(), &module).build().unwrap().solution().is_some());
}

#[test]
fn the_words_of_its_options_stay_on_their_line() {
    let option = message(&[3, 0, 0, 0, 0, 0, 0], b"a\n  b\0\0x\n  y\0");
    let sandbox = Sandbox::new();
    sandbox.write("plugins/odd.wasm", describing(4, &option));
    let run = sandbox.run("--algo odd --opt zz=1").exits(2);
    assert!(run.stderr.contains("a\\n  b"), "{}", run.stderr);
}

#[test]
fn it_may_import_nothing_else() {
    for (import, cause) in [
        (r#""wasi_snapshot_preview1" "path_open" (func)"#, "asks for `wasi_snapshot_preview1.path_open`"),
        (r#""mazehost_1" "clock" (func)"#, "asks for `mazehost_1.clock`"),
        (r#""mazehost_1" "send" (global i32)"#, "asks for `mazehost_1.send`"),
        (r#""mazehost_1" "send" (func)"#, "with other parameters"),
    ] {
        assert_contained(
            &Burrow { imports: &format!("(import {import})"), ..Burrow::default() }.build(),
            cause,
        );
    }
}

#[test]
fn a_trap_is_named() {
    assert_contained(&carving("(unreachable)"), "it trapped at an `unreachable`");
    assert_contained(&carving("(drop (i32.div_u (i32.const 1) (i32.const 0)))"), "divide by zero");
    assert_contained(&carving("(i32.store (i32.const -4) (i32.const 0))"), "outside its memory");
    assert_contained(&with_fields("(func $again (call $again))", "(call $again)"), "overflowed its stack");
    assert_contained(&with_fields("(func (export \"_initialize\") (unreachable))", ""), "while loading");
}

#[test]
fn an_endless_loop_is_ended() {
    let spin = "(loop $spin (br $spin))";
    assert_contained(&carving(spin), "timed out, still running after 1 s");
    assert_contained(&Burrow { describing: spin, ..Burrow::default() }.build(), "timed out");
    assert_contained(
        &with_fields(&format!("(func $start {spin}) (start $start)"), ""),
        "start function ran too long",
    );
    // Nearly all the work of this one is the host's.
    let steps = "(call $grow (i32.const 60000000))
        (loop $spin (call $send (i32.const 8) (i32.const 0) (i32.const 60000000)) (br $spin))";
    assert_contained(&carving(steps), "timed out");
}

#[test]
fn its_memory_and_its_stack_grow_with_the_maze() {
    let sandbox = Sandbox::new();
    let greedy = carving("(call $grow (i32.const 140000000))");
    assert_contained(&greedy, "more than the 128 MiB of memory");
    builder(&sandbox, &greedy).size(200, 200).build().unwrap();

    let down = "(func $down (param i32)
        (if (local.get 0) (then (call $down (i32.sub (local.get 0) (i32.const 1))))))";
    let deep = with_fields(down, "(call $down (i32.const 70000))");
    assert_contained(&deep, "overflowed its stack");
    builder(&sandbox, &deep).size(200, 200).build().unwrap();

    let large_from_the_start = wat::burrow_source().replace("\"memory\") 1)", "\"memory\") 65536)");
    assert_contained(&assemble(&large_from_the_start), "MiB of memory");
    assert_contained(&with_fields("(table 10000000 funcref)", ""), "a table of more than");
    assert_contained(&with_fields("(memory 1)", ""), "not WebAssembly that this host can run");
}

#[test]
fn a_bad_pointer_length_or_message_is_named() {
    let hoard =
        "(call $grow (i32.const 9000000)) (memory.fill (i32.const 100000) (i32.const 65) (i32.const 8000000))
        (loop $more (call $send (i32.const 11) (i32.const 100000) (i32.const 8000002)) (br $more))";
    for (module, cause) in [
        (carving("(call $receive (i32.const -8))"), "gave `receive` a bad pointer or length"),
        (carving("(call $send (i32.const 1) (i32.const 8) (i32.const -1))"), "4294967295 bytes at 8"),
        (carving("(call $send (i32.const 6) (i32.const -1) (i32.const 2))"), "2 bytes at 4294967295"),
        (carving("(return)"), "without sending its cells"),
        (carving(hoard), "its items need more memory"),
        (
            Burrow { describing: "(call $receive (i32.const 0))", ..Burrow::default() }.build(),
            "there is no job",
        ),
        (answering(6, b"abc"), "it sent 3 bytes of cells, and its job had 358"),
        (answering(8, &[0, 0, 0, 0, 3, 0].repeat(101)), "open every wall more than 100 times"),
        (answering(8, b"1234567"), "kind 8 that is cut short"),
        (answering(11, &message(&[22, 0, 0], b"coin\0no end")), "no closing zero"),
        (answering(11, &message(&[u32::MAX, 0, 0], b"coin\0\0")), "an item in a solid cell"),
        (answering(9, &message(&[22], b"")), "it chooses an end"),
        (answering(3, b""), "which `mazehost_carve` may not send"),
        (answering(2, b"it is \x1b[31mtired"), "tired"),
        (describing(99, b""), "kind 99, which `mazehost_describe` may not send"),
        (describing(3, b"short"), "kind 3 that is cut short"),
        (describing(3, &message(&[0x8000, 0, 0, 0], b"\0\0")), "a later plugin ABI"),
        (describing(5, b"nameless\0"), "not among its text options"),
        (
            Burrow {
                describing: &format!("(loop $more {} (br $more))", send_data(5, 1)),
                ..Burrow::default()
            }
            .build(),
            "64 KiB",
        ),
    ] {
        assert_contained(&module, cause);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs /dev/zero")]
fn it_cannot_have_the_host_read_a_file_or_choose_a_huge_maze() {
    let with_picture = |default: &str| {
        let option = message(&[4, 0, 0, 0, 0, 0, 0], format!("seen\0\0{default}\0").as_bytes());
        let name = format!("(call $send (i32.const 5) (i32.const {}) (i32.const 5))", DATA + 28);
        Burrow { describing: &(send_data(4, option.len()) + &name), data: &option, ..Burrow::default() }
            .build()
    };
    for file in ["photo.png", "/dev/zero", "text", "text:", "text:W\\nW", "text:WWWWWWWWWWWWW"] {
        assert_contained(&with_picture(file), "a .wasm may read no file");
    }
    for shape in ["", "heart", "text:A"] {
        builder(&Sandbox::new(), &with_picture(shape)).build().unwrap();
    }
    for [width, height] in [[30_000, 30_000], [262_144, 1], [1, 1]] {
        let module = describing(3, &message(&[0, 0, width, height], b"\0\0"));
        assert_contained(&module, &format!("its usual size is {width}x{height}"));
    }
}

#[test]
fn its_printing_is_made_safe_and_has_a_limit() {
    let sandbox = Sandbox::new();
    let (keep, kept) = mpsc::channel();
    let chatty = builder(&sandbox, &answering(1, b"one \x1b[2J\ntwo \xff"));
    chatty.plugin_output(move |line| keep.send(line.to_owned()).unwrap()).build().unwrap();
    let lines = Vec::from_iter(kept);
    assert!(lines.len() == 2 && !lines[0].contains('\x1b') && lines[1] == "two \u{FFFD}", "{lines:?}");

    let flood = format!("(call $grow (i32.const 1000000)) {}", send_data(1, 1_000_000));
    sandbox.write(
        "plugins/bad.wasm",
        Burrow { carving: &flood, data: &b"flood\n".repeat(2000), ..Burrow::default() }.build(),
    );
    for place in ["", "--in-process"] {
        let run = sandbox.run(&format!("batch --algo bad --count 20 --jobs 1 {place}")).exits(0);
        assert_eq!((run.json_lines().len(), run.stderr.matches("the rest is dropped").count()), (20, 1));
        assert!(run.stderr.len() < 400_000, "{}", run.stderr.len());
    }
}

#[test]
fn a_passage_in_the_border_is_found_on_every_grid() {
    let sandbox = Sandbox::new();
    let builder =
        builder(&sandbox, &carving("(call $set_bits (global.get $passages) (i32.const 0) (i32.const 1))"));
    for &grid in GridKind::ALL {
        let error = builder.clone().grid(grid).build_any().unwrap_err();
        assert!(error.to_string().contains("a breached border"), "{grid}: {error}");
    }
}

#[test]
fn nothing_is_kept_from_one_maze_to_the_next() {
    let sandbox = Sandbox::new();
    let only_once = "(if (global.get $has_run) (then (unreachable))) (global.set $has_run (i32.const 1))";
    let module = with_fields("(global $has_run (mut i32) (i32.const 0))", only_once);
    let mut factory = builder(&sandbox, &module).factory().unwrap();
    assert_eq!(factory.make(7).unwrap(), factory.make(7).unwrap());
}

#[test]
fn a_module_with_any_byte_changed_gives_a_sound_maze_or_an_error() {
    let sandbox = Sandbox::new();
    let whole = wat::burrow();
    let mut rng = Rng::new(1);
    let mut outcomes = [0; 2];
    for round in 0..400 {
        let mut module = whole.clone();
        module[rng.below(whole.len())] ^= 1 << rng.below(8);
        let grid = [GridKind::Square, GridKind::Hexagon][round % 2];
        let builder = builder(&sandbox, &module).grid(grid).size(5, 4).mask(Mask::None);
        let made = builder
            .timeout(Duration::from_millis(50))
            .factory()
            .and_then(|mut made| made.make_recorded(1, 999));
        outcomes[usize::from(made.is_ok())] += 1;
        match made {
            Ok(maze) => assert!(maze.solution().is_some()),
            Err(error) => assert!(!error.to_string().contains("panic"), "{error}"),
        }
    }
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?}");
}
