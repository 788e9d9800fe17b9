//! The C header offers what the Rust API does, to C and to C++.

use std::fmt::Write;
use std::fs;

use mazehost_plugin_api::layout::{step, traits};

use crate::containment::assert_contained;
use crate::support::hex::Hex;
use crate::support::{Sandbox, build, repository};

pub const C: &str = "cc -std=c11";
const CPP: &str = "c++ -std=c++20 -x c++ -fvisibility=hidden";

/// A plugin whose `carve` has this body, and whose struct ends with `fields`.
pub fn small_plugin(body: &str, fields: &str) -> String {
    format!(
        "#include \"mazehost_plugin.h\"
        static const char *carve(mh_job *job) {{ (void)job; {body}; return NULL; }}
        const mh_plugin mazehost_plugin = {{MH_PLUGIN_HEADER, .summary = \"Small\", .carve = carve, {fields}}};\n"
    )
}

fn example_in_the_manual(language: &str) -> String {
    let page = fs::read_to_string(repository().join("docs/plugins.md")).unwrap();
    page.split("```").find_map(|block| block.strip_prefix(&format!("{language}\n"))).unwrap().into()
}

#[test]
fn one_algorithm_that_uses_all_of_the_api_gives_one_maze_in_c_and_in_rust() {
    let sandbox = Sandbox::new();
    build::c_source(&sandbox, C, "in-c", &build::fixture("twin.c"));
    let in_rust = build::plugin("twin");
    sandbox.copy(in_rust, "plugins/in-rust.so");
    let mut mazes = Vec::new();
    for arguments in [
        "",
        "--exit 5,1",
        "--exit 6,1",
        "--opt word=other",
        "--opt more=ééé",
        "--opt rarity=2",
        "--mask none",
    ] {
        let [c, rust] = ["in-c", "in-rust"]
            .map(|name| sandbox.stdout(&format!("--algo {name} --size 40x30 --seed 1 {arguments}")));
        assert_eq!(c, rust, "{arguments}");
        let maze = Hex::parse(&c);
        assert!(maze.loops() > 0 && !mazes.contains(&maze.rows), "{arguments}");
        if !arguments.contains("--exit") {
            let distances = maze.distances();
            assert_eq!(distances.values().max(), distances.get(&maze.exit));
        }
        mazes.push(maze.rows);
    }
    for name in ["in-c", "in-rust"] {
        sandbox.run(&format!("--algo {name} --size 3x9")).refuses("it dislikes three columns");
        sandbox.run(&format!("--algo {name} --perfect true")).refuses("makes loops or rooms");
    }
    sandbox.run("plugin check in-c").exits(0);
}

#[test]
fn the_headers_numbers_are_the_layouts() {
    let mut source = small_plugin("", "");
    for (name, value) in [
        ("REJECTED", step::REJECTED.into()),
        ("SCAN", step::SCAN.into()),
        ("TRAIL", step::TRAIL.into()),
        ("ERASED", step::ERASED.into()),
        ("POPPED", step::POPPED.into()),
        ("MAY_MAKE_LOOPS", traits::MAY_MAKE_LOOPS),
        ("EXIT_IS_FARTHEST", traits::EXIT_IS_FARTHEST),
        ("NEEDS_SQUARES", traits::NEEDS_SQUARES),
        ("CHOOSES_ENDS", traits::CHOOSES_ENDS),
        ("MAKES_TILE_MAP", traits::MAKES_TILE_MAP),
        ("WALLS_ARE_FINAL", traits::WALLS_ARE_FINAL),
        ("ADD_ON", traits::IS_ADD_ON),
        ("NO_DEFAULT_MASK", traits::NO_DEFAULT_MASK),
        ("LINKED_LAYOUT", mazehost_plugin_api::layout::LINKED),
        ("ABI_MINOR", mazehost_plugin_api::source::VERSION.split('.').nth(1).unwrap().parse().unwrap()),
    ] {
        writeln!(source, "_Static_assert(MH_{name} == {value}, \"{name}\");").unwrap();
    }
    build::c_source(&Sandbox::new(), C, "numbers", &source);
}

#[test]
fn a_bad_direction_is_named() {
    let sandbox = Sandbox::new();
    for (call, cause) in [
        (
            "for (;;) mh_carve(job, job->entry, mh_pick(job, 0))",
            "`mh_carve` the direction -1 at 0,0; `mh_pick`",
        ),
        ("mh_build(job, mh_at(job, 2, 1), 4)", "`mh_build` the direction 4 at 2,1"),
        ("mh_step(job, job->entry, 1 << MH_WEST)", "`mh_step` the direction 8"),
        ("mh_record(job, MH_REJECTED, job->entry, -1)", "`mh_record` the direction -1"),
    ] {
        build::c_source(&sandbox, "cc -O2", "bad", &small_plugin(call, ""));
        assert_contained(&sandbox, "", cause);
        assert_contained(&sandbox, "--in-process", cause);
    }
}

#[test]
fn a_declaration_that_cannot_be_honoured_is_refused() {
    let sandbox = Sandbox::new();
    build::c_source(&sandbox, C, "bad", &small_plugin("", ".traits = MH_MAY_MAKE_LOOPS"));
    assert_contained(&sandbox, "", "set its function with MH_CARVE_1_1");
    let twin = build::fixture("twin.c");
    build::c_source(&sandbox, C, "bad", &twin.replace("MH_MAY_MAKE_LOOPS", "0x8000"));
    assert_contained(&sandbox, "", "it needs a later plugin ABI");
    build::c_source(&sandbox, C, "bad", &twin.replace("\"it dislikes three columns\"", "NULL"));
    assert_contained(&sandbox, "--size 3x3 --mask none", "it declined with no reason");
}

#[test]
fn source_for_the_first_header_builds_with_no_warning_and_gives_the_same_maze() {
    let sandbox = Sandbox::new();
    build::unpack_old_scaffolds(&sandbox);
    let source = sandbox.read("old-c/old_c.c");
    let (code, _) = source.split_once("const mh_plugin").unwrap();
    // It names no field, and has names that the standard headers would take. A second file of the
    // plugin includes the header too.
    let terse = format!(
        "{code}int remove, longjmp;
        const mh_plugin mazehost_plugin = {{sizeof(mh_plugin), 1, 1, 0, \"Terse\", NULL, options, carve}};\n"
    );
    sandbox.write("second.c", "#include \"mazehost_plugin.h\"\n");
    for (compiler, source) in [(C, &source), ("cc -std=c99 second.c", &terse)] {
        build::c_source(&sandbox, compiler, "old", source);
        assert_eq!(sandbox.stdout(&format!("--algo old {}", build::OLD_MAZE)), sandbox.read("maze.hex"));
    }
}

#[test]
fn the_manuals_example_does_what_it_says() {
    let sandbox = Sandbox::new();
    build::c_source(&sandbox, C, "example", &example_in_the_manual("c"));
    sandbox.run("plugin check example").exits(0).prints("more cases pass on hexagon");
    let maze = Hex::parse(&sandbox.stdout("--algo example --size 12x9 --mask none --exit 5,5 --seed 1"));
    assert!((0..4).all(|side| maze.is_open((5, 5), side)));
    sandbox.run("--algo example --size 9x1 --mask none").refuses("it needs two rows");
}

#[test]
#[ignore = "needs a C++ compiler; run `make test-interop`"]
fn cpp_gives_the_mazes_of_c() {
    let sandbox = Sandbox::new();
    build::c_source(&sandbox, C, "in-c", &build::fixture("twin.c"));
    build::c_source(&sandbox, CPP, "in-cpp", &build::fixture("twin.c"));
    assert_eq!(sandbox.stdout("--algo in-cpp --seed 1"), sandbox.stdout("--algo in-c --seed 1"));
    for (compiler, name) in [(C, "sign-c"), (CPP, "sign-cpp")] {
        build::c_source(&sandbox, &format!("{compiler} -DADD_ON"), name, &build::fixture("twins_1_2.c"));
    }
    assert_eq!(sandbox.stdout("--add sign-cpp --seed 1"), sandbox.stdout("--add sign-c --seed 1"));
    build::c_source(&sandbox, CPP, "example", &example_in_the_manual("cpp"));
    sandbox.run("plugin check example").exits(0);
}

#[test]
#[ignore = "needs a C++ compiler; run `make test-interop`"]
fn a_cpp_plugin_that_goes_wrong_is_contained() {
    let sandbox = Sandbox::new();
    let body =
        r#"struct Note { ~Note() { fclose(fopen("destroyed", "w")); } } note; mh_carve(job, job->entry, -1)"#;
    build::c_source(&sandbox, CPP, "bad", &format!("#include <stdio.h>\n{}", small_plugin(body, "")));
    assert_contained(&sandbox, "", "`mh_carve` the direction -1");
    assert!(sandbox.path("destroyed").exists());
    build::c_source(&sandbox, CPP, "bad", &small_plugin("throw 1", ""));
    sandbox.run("--algo bad").exits(3).says("plugins/bad.so");
}
