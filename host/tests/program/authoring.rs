//! `mazehost plugin new` and `mazehost plugin check`

use crate::plugin_grids::assert_alike_on_other_grids;
use crate::support::hex::Hex;
use crate::support::system::SEGFAULT;
use crate::support::terminal::Terminal;
use crate::support::{Run, Sandbox, build, shipped_plugins};

#[test]
fn both_scaffolds_build_pass_their_tests_and_give_the_same_maze() {
    let sandbox = Sandbox::new();
    sandbox.run("plugin new in-rust").exits(0).says("make -C in-rust");
    sandbox.run("plugin new in-c --lang c").exits(0);
    build::lend_lock_file(&sandbox.path("in-rust"));
    for folder in ["in-rust", "in-c"] {
        for (goals, words) in
            [(&[][..], ".so"), (&["test"], if folder == "in-c" { "PASSED" } else { "conforms ... ok" })]
        {
            let mut make = sandbox.program("make");
            build::sharing_target(&mut make)
                .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
                .args(["-C", folder])
                .args(goals);
            let run = Run::of(&mut make).exits(0).prints(words);
            assert!(!run.stderr.contains("warning"), "{}", run.stderr);
        }
    }
    sandbox
        .copy(sandbox.path("in-rust/libin_rust.so"), "plugins/libin_rust.so")
        .copy(sandbox.path("in-c/libin_c.so"), "plugins/libin_c.so");
    let maze = sandbox.stdout("--algo in-rust --seed 3 --opt straight=0.8");
    Hex::parse(&maze).assert_rules();
    assert_eq!(sandbox.stdout("--algo in-c --seed 3 --opt straight=0.8"), maze);
    assert_ne!(sandbox.stdout("--algo in-c --seed 3"), maze);
    assert_alike_on_other_grids(&sandbox, ["in-rust", "in-c"]);
}

#[test]
fn new_refuses_a_bad_name_and_an_existing_folder() {
    let sandbox = Sandbox::new();
    sandbox.run("plugin new what?").refuses("use letters, digits");
    sandbox.write("mine/notes", "keep").run("plugin new mine").refuses("already exists");
    assert_eq!(sandbox.list("mine"), ["notes"]);
}

#[test]
fn every_shipped_plugin_passes_the_check() {
    for name in shipped_plugins() {
        Sandbox::new()
            .run(&format!("plugin check {name}"))
            .exits(0)
            .prints("PASSED")
            .prints("dead ends: 0.")
            .prints("ns a cell")
            .prints("growth:");
    }
}

fn with_faulty() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("faulty"), "bad.so");
    sandbox
}

/// The command in the report of `run` that starts with these words.
#[track_caller]
pub fn printed<'a>(run: &'a Run, start: &str) -> &'a str {
    let command =
        run.stdout.lines().filter_map(|line| line.strip_prefix("  ")).find(|line| line.starts_with(start));
    command.unwrap_or_else(|| panic!("no {start:?} in {}", run.stdout))
}

/// `script` must fail a plugin for `reason`, and so must the command that it prints.
#[track_caller]
pub fn assert_fails_and_repeats(sandbox: &Sandbox, script: &str, reason: &str) -> Run {
    let run = sandbox.shell(script).exits(1).prints("FAILED").prints(reason);
    let environment = script.split("mazehost ").next().unwrap();
    sandbox
        .shell(&format!("{environment}{}", printed(&run, "mazehost plugin check")))
        .exits(1)
        .prints(reason);
    run
}

#[test]
fn a_wrong_maze_is_the_smallest_case_drawn_and_as_commands() {
    let sandbox = with_faulty();
    for (fault, size, reason) in [("cycle", "2x2", "a cycle"), ("mask", "3x1", "a carved mask cell")] {
        let script = format!("mazehost plugin check bad.so --opt fault={fault}");
        let run = assert_fails_and_repeats(&sandbox, &script, reason).prints("+---+").prints("!!!");
        assert!(printed(&run, "mazehost plugin").contains(&format!("--size {size} --case")));
        sandbox.shell(&printed(&run, "mazehost view").replace(" view", "")).exits(3).says(reason);
    }
}

#[test]
fn a_crash_or_a_hang_blames_no_cell() {
    let sandbox = with_faulty();
    for (fault, reason) in [("segfault", SEGFAULT), ("hang --timeout 0.5", "after 0.5 s")] {
        let script = format!("mazehost plugin check bad.so --opt fault={fault}");
        let run = assert_fails_and_repeats(&sandbox, &script, reason).prints("--size 2x1").prints("+---+");
        assert!(!run.stdout.contains("!!!") && !run.stdout.contains("0,0"), "{}", run.stdout);
    }
}

#[test]
fn unseeded_randomness_is_called_that_wherever_it_comes_from() {
    let sandbox = with_faulty();
    build::c_plugin("RAND", &sandbox.path("rand.so"));
    build::c_plugin("CLOCK", &sandbox.path("clock.so"));
    for plugin in
        ["bad.so --opt fault=unseeded", "bad.so --opt fault=hash-order", "rand.so", "clock.so --size 9x9"]
    {
        assert_fails_and_repeats(&sandbox, &format!("mazehost plugin check {plugin}"), "unseeded randomness");
    }
}

#[test]
fn faults_that_a_plain_run_would_not_show_are_repeated_too() {
    let sandbox = Sandbox::new();
    for (fault, reason, command) in [
        ("UNLOGGED", "step log replays to a different maze", "bad.so --size 2x1 --case 1\n"),
        ("SHOWY", "different when it is animated", "bad.so --size 2x2 --case 1\n"),
        ("STALE", "aborted", "cases before it:\n  mazehost plugin check bad.so\n"),
    ] {
        build::c_plugin(fault, &sandbox.path("bad.so"));
        assert_fails_and_repeats(&sandbox, "mazehost plugin check bad.so", reason).prints(command);
    }
}

#[test]
fn a_forest_may_leave_the_host_some_walls_but_not_most() {
    let sandbox = Sandbox::new();
    build::c_plugin("IDLE", &sandbox.path("idle.so"));
    assert_fails_and_repeats(
        &sandbox,
        "mazehost plugin check idle.so",
        "leaves most of the maze to the host",
    );
    sandbox.run("plugin check idle.so --size 3x3").exits(1).prints("open 48 of the 48 passages");
    // The comb leaves a second tree only where the mask takes its corner.
    build::c_plugin("NONE", &sandbox.path("comb.so"));
    sandbox
        .run("plugin check comb.so --size 2x2")
        .exits(0)
        .prints("the host opened 0 of 18 passages with no mask, and 6 of 42 with one")
        .prints("dead ends: 0.500 of the cells at 2x2");
}

#[test]
fn a_number_option_is_tried_at_the_end_of_its_range() {
    let script = "MAZEHOST_TEST_FAULT=longest-odds mazehost plugin check bad.so";
    assert_fails_and_repeats(&with_faulty(), script, "those odds are too long").prints("--opt odds=1000");
}

#[test]
fn declined_cases_are_counted_and_never_make_a_pass() {
    let sandbox = with_faulty();
    let check = |sizes| {
        sandbox.shell(&format!(
            "MAZEHOST_TEST_FAULT=even-only mazehost plugin check bad.so --opt odds=1 {sizes}"
        ))
    };
    let skipped = "skipped:   12 cases, as bad declines this maze: it needs an even width";
    check("--size 1x3 --size 2x1").exits(0).prints(": 6 cases keep").prints(skipped);
    let run = check("--size 1x3").exits(1).prints("it declined every case").prints(skipped);
    assert!(!run.stdout.to_lowercase().contains("passed"), "{}", run.stdout);
    let workers: std::collections::HashSet<_> = run.stderr.lines().collect();
    assert_eq!(workers.len(), 1, "one worker declines them all: {workers:?}");
}

#[test]
fn the_check_takes_sizes_and_refuses_what_names_no_case() {
    let sandbox = with_faulty();
    sandbox
        .run("plugin check dfs --size 30X20 --size 8x9")
        .exits(0)
        .prints("cell at 8x9")
        .prints("cell at 30x20");
    sandbox.run("plugin check bad.so --opt fault=cycle --size 9x9 --size 7x5").exits(1).prints("--size 7x5");
    sandbox.run("plugin check dfs --size 9x9 --case 8").exits(0).prints(": 1 case keeps");
    sandbox.run("plugin check dfs --size big").refuses("write WIDTHxHEIGHT");
    sandbox.run("plugin check dfs --size 1x1").refuses("at least 2 cells");
    sandbox.run("plugin check dfs --size 9x9 --case 99").refuses("9x9 has no case 99");
    sandbox.run("plugin check dfs --size 9x9 --size 8x8 --case 1").refuses("only once");
    sandbox.run("plugin check dfs --case 1").refuses("--size");
    sandbox.write("empty.so", "").run("plugin check empty.so").exits(1).prints("the file is empty");
    sandbox.run("plugin check nothing").refuses("unknown algorithm");
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn the_check_shows_progress_only_on_a_terminal() {
    let sandbox = with_faulty();
    let arguments = "plugin check bad.so --size 2x1 --opt fault=slow --timeout 0";
    let mut terminal = Terminal::start(&sandbox, &format!("mazehost {arguments}"));
    terminal.shows("0 of 6 mazes");
    sandbox.write("go", "");
    assert!(terminal.shows("PASSED").lacks("of 6 mazes").ends().success());
    assert!(sandbox.run(arguments).exits(0).stderr.lines().all(|line| line == "waiting"));
}

#[test]
fn a_panic_inside_the_api_names_the_line_that_called_it() {
    let sandbox = with_faulty();
    let source = include_str!("../../../test-plugins/src/faulty.rs");
    let lines = (1..).zip(source.lines()).skip_while(|(_, line)| !line.starts_with("fn misuse"));
    let calls: Vec<_> = lines
        .take_while(|&(_, line)| line != "}")
        .filter_map(|(number, line)| Some((number, line.split('"').nth(1)?)))
        .collect();
    assert!(calls.len() > 20);
    for (number, method) in calls {
        Run::of(sandbox.command("--algo bad.so").env("MAZEHOST_TEST_FAULT", format!("misuse {method}")))
            .exits(3)
            .says(&format!("it panicked at test-plugins/src/faulty.rs:{number}:"));
    }
}

#[test]
fn a_backtrace_names_the_authors_function_if_one_is_asked_for() {
    let sandbox = with_faulty();
    for arguments in ["--algo bad.so", "--algo bad.so --in-process"] {
        let mut command = sandbox.command(arguments);
        command.env("MAZEHOST_TEST_FAULT", "misuse carve").env_remove("RUST_LIB_BACKTRACE");
        let traced = Run::of(command.env("RUST_BACKTRACE", "1")).exits(3).says("faulty::misuse");
        assert!(!traced.stderr.contains("catch_unwind"), "{}", traced.stderr);
        Run::of(command.env("RUST_BACKTRACE", "full")).exits(3).says("faulty::misuse").says("catch_unwind");
        assert!(!Run::of(command.env_remove("RUST_BACKTRACE")).exits(3).stderr.contains("misuse"));
    }
}

#[test]
fn options_are_checked_against_their_declarations() {
    let sandbox = Sandbox::new();
    let weighted = sandbox.stdout("--size 9x9 --seed 1 --algo prim --opt Weighted=yes");
    sandbox.write("c.toml", "width = 9\nheight = 9\nseed = 1\nalgo = 'prims'\n[options.prim]\nweighted = true\nwieghted = 1\n[options.other]\nx = 1");
    assert_eq!(sandbox.run("c.toml").exits(0).says("did you mean `weighted`?").stdout, weighted);
    assert_ne!(sandbox.stdout("c.toml --opt weighted=false"), weighted);
    sandbox
        .run("--algo growing-tree --opt pick=best --opt mix=2")
        .refuses("use one of mixed, newest")
        .says("a number from 0.0 to 1.0");
    sandbox
        .write("c.txt", "WIDTH=9\nHEIGHT=9\nALGO=prim\nOPTIONS.PRIM.WEIGHTED=maybe")
        .run("c.txt")
        .refuses("c.txt:4: options.prim.weighted");
}

#[test]
fn a_check_tells_of_an_algorithm_that_ignores_its_seed() {
    let sandbox = Sandbox::new();
    // It draws from a stream that starts alike for every maze, as `rand()` does in a `.wasm`.
    sandbox.write(
        "same.wasm",
        crate::support::wat::Burrow { carving: "(global.set $random (i64.const 7))", ..Default::default() }
            .build(),
    );
    for (plugin, is_told) in [("same.wasm", true), ("dfs", false)] {
        let run = sandbox.run(&format!("plugin check {plugin} --size 9x9")).exits(0);
        assert_eq!(run.stdout.contains("all give one maze"), is_told, "{}", run.stdout);
    }
}
