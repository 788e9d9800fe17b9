//! One source gives the same mazes as a `.wasm` and as a shared library. `make test-wasm` runs these.

use std::path::PathBuf;

use mazehost::{GridKind, Maze};
use serde_json::Value;

use crate::c_plugins::small_plugin;
use crate::support::{ADD_ONS, Run, Sandbox, build, shipped_plugins};

fn shipped_modules() -> PathBuf {
    std::env::var_os("WASM_PLUGINS").expect("`make test-wasm` sets WASM_PLUGINS").into()
}

/// Puts `source` into a new scaffold, and builds it as `native/NAME.so` and `wasm/NAME.wasm`.
fn build_both(sandbox: &Sandbox, language: &str, name: &str, source: Option<&str>) {
    sandbox.run(&format!("plugin new {name} --lang {language}")).exits(0);
    if let Some(source) = source {
        let file = if language == "c" { format!("{name}.c") } else { "src/lib.rs".into() };
        sandbox.write(&format!("{name}/{file}"), source);
    }
    build::lend_lock_file(&sandbox.path(name));
    for goals in [&[][..], &["wasm"]] {
        let run = Run::of(build::sharing_target(&mut sandbox.program("make")).args(["-C", name]).args(goals));
        assert!(!run.exits(0).stderr.contains("warning"));
    }
    sandbox.copy(sandbox.path(format!("{name}/lib{name}.so")), &format!("native/{name}.so"));
    sandbox.copy(sandbox.path(format!("{name}/{name}.wasm")), &format!("wasm/{name}.wasm"));
}

/// Asserts that both kinds of file end alike, and returns the run of the `.wasm`.
#[track_caller]
fn alike(sandbox: &Sandbox, arguments: &str) -> Run {
    let [native, wasm] = ["native", "wasm"].map(|folder| {
        let mut run = sandbox.run(&format!("{arguments} --plugins {folder}"));
        run.stderr = run.stderr.replace(&format!("{folder}/"), "").replace(".wasm", ".so");
        run
    });
    assert_eq!(
        (native.status, &native.stdout, &native.stderr),
        (wasm.status, &wasm.stdout, &wasm.stderr),
        "{arguments}"
    );
    wasm
}

/// As [`alike`] on each grid, and for an animation too, which shows every step.
#[track_caller]
fn assert_alike_everywhere(sandbox: &Sandbox, arguments: &str) {
    for grid in GridKind::ALL {
        alike(sandbox, &format!("{arguments} --grid {grid} --seed 3 --format json"));
    }
    let [native, wasm] = ["native", "wasm"].map(|folder| {
        sandbox.run(&format!("{arguments} --plugins {folder} --seed 3 --cell-size 4 -o maze.gif")).exits(0);
        sandbox.bytes("maze.gif")
    });
    assert!(native == wasm, "{arguments}");
}

#[test]
#[ignore = "needs a compiler for WebAssembly; run `make test-wasm`"]
fn each_shipped_module_gives_the_mazes_and_the_steps_of_its_crate() {
    let special = [
        ("dungeon", "rooms", "3"),
        ("growing-tree", "pick", "middle"),
        ("letters", "spell", "Été"),
        ("obstacles", "distance", "25"),
        ("picture", "picture", "star"),
        ("prim", "weighted", "true"),
    ];
    for name in shipped_plugins() {
        // The interpreter of a test build is slow, and a busy machine must not fail it.
        let mut builder = Maze::builder().seed(5).timeout(std::time::Duration::from_mins(10));
        // A picture brings its own size.
        builder = if name == "picture" { builder } else { builder.size(24, 18) };
        builder =
            if ADD_ONS.contains(&name.as_str()) { builder.add_on(&name) } else { builder.algorithm(&name) };
        if let Some((_, key, value)) = special.iter().find(|(plugin, ..)| *plugin == name) {
            builder = builder.option(*key, value);
        }
        for &grid in GridKind::ALL {
            let bundled = builder.clone().grid(grid);
            let [wasm, native] = [bundled.clone().plugins(shipped_modules()), bundled].map(|builder| {
                let maze = builder.factory().and_then(|mut factory| factory.make_recorded(5, 1 << 20));
                // A page's data holds the walls, the items, and each step with its caption.
                let shown = |maze| {
                    let mut data = mazehost::write::WebPage::supply(&maze, &mazehost::Style::default());
                    assert!(data["maze"]["command"].take().is_string());
                    data
                };
                maze.map(shown).map_err(|error| error.to_string())
            });
            assert!(wasm == native, "{name} on {grid}: {:?}", wasm.err());
            assert!(wasm.is_ok() || grid != GridKind::Square, "{name}: {wasm:?}");
        }
    }
}

#[test]
#[ignore = "needs a compiler for WebAssembly; run `make test-wasm`"]
fn each_shipped_module_says_what_its_crate_says() {
    let sandbox = Sandbox::new();
    let listed = |arguments: &str| {
        let text = sandbox.stdout(&format!("algos --json {arguments}"));
        let mut plugins: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let sources: Vec<_> = plugins.iter_mut().map(|plugin| plugin["source"].take().to_string()).collect();
        (plugins, sources)
    };
    let (modules, sources) = listed(&format!("--plugins {}", shipped_modules().display()));
    assert!(sources.iter().all(|source| source.contains(".wasm")), "{sources:?}");
    assert_eq!(modules, listed("").0);
}

#[test]
#[ignore = "needs a compiler for WebAssembly; run `make test-wasm`"]
fn the_scaffolds_and_all_of_the_api_work_in_c() {
    let sandbox = Sandbox::new();
    let twins = build::fixture("twins_1_2.c");
    build_both(&sandbox, "c", "plain", None);
    build_both(&sandbox, "c", "twin", Some(&build::fixture("twin.c")));
    build_both(&sandbox, "c", "pond", Some(&twins));
    build_both(&sandbox, "c", "sign", Some(&format!("#define ADD_ON\n{twins}")));
    assert_alike_everywhere(&sandbox, "--algo plain --opt straight=0.8");
    assert_alike_everywhere(&sandbox, "--algo twin --opt more=ééé --opt rarity=2 --exit 5,1");
    assert_alike_everywhere(&sandbox, "--algo pond --opt shape=star --add sign --add sign");
    assert_alike_everywhere(&sandbox, "--add keys --add sign --size 24x20");
    alike(&sandbox, "--algo twin --size 3x9").refuses("it dislikes three columns");
}

#[test]
#[ignore = "needs a compiler for WebAssembly; run `make test-wasm`"]
fn the_scaffolds_and_all_of_the_api_work_in_rust() {
    let sandbox = Sandbox::new();
    build_both(&sandbox, "rust", "straight", None);
    for (name, export) in [("lake", "export!(Pond)"), ("post", "export_add_on!(Sign)")] {
        let source = format!("{}mazehost_plugin_api::{export};", build::fixture("twins_1_2.rs"));
        build_both(&sandbox, "rust", name, Some(&source));
    }
    assert_alike_everywhere(&sandbox, "--algo straight --opt straight=0.8");
    assert_alike_everywhere(&sandbox, "--algo lake --opt name=é --add post --add post");
    assert_alike_everywhere(&sandbox, "--add keys --add post --size 24x20");
}

#[test]
#[ignore = "needs a compiler for WebAssembly; run `make test-wasm`"]
fn rust_prints_panics_declines_and_recurses_as_it_does_natively() {
    let sandbox = Sandbox::new();
    let source = r#"
        use mazehost_plugin_api::*;
        struct Moody;
        export!(Moody);
        fn dig(grid: &mut Grid, rng: &mut Rng, cell: Cell) {
            let mut dirs: Vec<_> = grid.neighbours(cell).into_iter().collect();
            rng.shuffle(&mut dirs);
            for dir in dirs {
                if grid.unvisited(cell).contains(dir) {
                    let next = grid.carve(cell, dir);
                    dig(grid, rng, next);
                }
            }
        }
        impl Generator for Moody {
            const SUMMARY: &str = "Moody";
            const OPTIONS: &[OptionSpec] = &[OptionSpec::choice("mood", "", &["calm", "panic", "north", "greed"])];
            fn carve(grid: &mut Grid, rng: &mut Rng, options: &Options) {
                print_line!("{} cells", grid.cell_count());
                match options.choice("mood") {
                    "panic" => panic!("the minotaur got me at {}", grid.width()),
                    "north" => drop(grid.neighbour(grid.entry(), Dir::NORTH)),
                    "greed" => drop(std::hint::black_box(vec![1u8; 1 << 30])),
                    _ => {}
                }
                dig(grid, rng, grid.entry());
            }
        }"#;
    build_both(&sandbox, "rust", "moody", Some(source));
    alike(&sandbox, "--algo moody --seed 1 --size 300x300 --mask none").exits(0).says("90000 cells");
    alike(&sandbox, "--algo moody --seed 1 --opt mood=panic")
        .exits(3)
        .says("src/lib.rs:")
        .says("got me at 20");
    alike(&sandbox, "--algo moody --seed 1 --opt mood=north --grid hexagon").exits(2).says("by the compass");
    sandbox.run("--algo wasm/moody.wasm --opt mood=greed").exits(3).says("MiB of memory");
}

#[test]
#[ignore = "needs a compiler for WebAssembly; run `make test-wasm`"]
fn c_can_print_and_reach_nothing_else() {
    let sandbox = Sandbox::new();
    let build = |name: &str, body: &str| {
        let headers =
            ["assert", "stdio", "stdlib", "time"].map(|name| format!("#include <{name}.h>\n")).concat();
        build_both(&sandbox, "c", name, Some(&(headers + &small_plugin(body, ""))));
        format!("--algo {name} --seed 1")
    };
    for (name, body, words) in [
        ("prints", r#"fprintf(stderr, "%.1f\n", 0.5); printf("half"); return "tired""#, "0.5\nhalf\n"),
        ("lost", "mh_step(job, job->entry, -1)", "`mh_step` the direction -1 at 0,0; `mh_pick`"),
        ("exits", r#"printf("half"); exit(7)"#, "it called exit(7)"),
    ] {
        alike(&sandbox, &build(name, body)).exits(3).says(words);
    }
    let compass = build("compass", "mh_step(job, job->entry, MH_SOUTH)");
    alike(&sandbox, &format!("{compass} --grid circle")).refuses("by the compass");
    for (name, body, words) in [
        ("asserts", "assert(job->width == 0)", "job->width == 0"),
        ("file", r#"fopen("stolen", "w")"#, "path_open"),
        ("clock", "job->random = (uint64_t)time(NULL)", "clock_time_get"),
        ("environment", r#"return getenv("HOME")"#, "environ_get"),
    ] {
        sandbox.run(&format!("{} --plugins wasm", build(name, body))).exits(3).says(words);
    }
    assert!(!sandbox.path("stolen").exists());
}
