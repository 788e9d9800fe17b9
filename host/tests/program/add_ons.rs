//! Add-ons as their users and their authors meet them.

use mazehost::{GridKind, Maze};
use serde_json::{Value, json};

use crate::support::{Sandbox, build, repository};

pub fn maze(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("--seed 1 --format json {arguments}")).exits(0).json()
}

fn count(maze: &Value, kind: &str) -> usize {
    maze["items"].as_array().unwrap().iter().filter(|item| item["kind"] == kind).count()
}

/// An add-on in C whose function has this body.
fn c_add_on(sandbox: &Sandbox, name: &str, body: &str) {
    let source = format!(
        "#include <stdlib.h>\n#include \"mazehost_plugin.h\"\n\
         static const char *apply(mh_job *job, mh_extras *extras) {{ (void)job; (void)extras; {body} return NULL; }}\n\
         static const mh_option options[] = {{{{.name = \"keys\", .kind = MH_INTEGER, .max = 9}}, {{.name = NULL}}}};\n\
         const mh_plugin mazehost_plugin = {{MH_PLUGIN_HEADER, .options = options, MH_CARVE_1_2(apply), .traits = MH_ADD_ON}};\n"
    );
    build::c_source(sandbox, "cc", name, &source);
}

#[test]
fn they_work_on_every_grid_and_after_every_kind_of_generator() {
    let any_grid = GridKind::ALL
        .iter()
        .flat_map(|&grid| [(grid, "dfs", 0.0), (grid, "prim", 0.1), (grid, "picture", 0.0)]);
    let squares = ["dungeon", "cave", "obstacles", "micromouse"].map(|name| (GridKind::Square, name, 0.0));
    for (grid, algorithm, loops) in any_grid.chain(squares) {
        let bare = Maze::builder().grid(grid).algorithm(algorithm).loops(loops);
        let builder = bare
            .add_on("keys")
            .add_on("letters")
            .add_on("treasure")
            .option("spell", "HELLO")
            .option("spawns", 2);
        let mut factory = builder.factory().unwrap();
        for seed in 0..4 {
            let maze =
                factory.make_any(seed).unwrap_or_else(|error| panic!("{grid} {algorithm} {seed}: {error}"));
            assert_eq!(maze.check(None).violations, [], "{grid} {algorithm} {seed}");
            let mut passed = Vec::new();
            for item in maze.path().flat_map(|cell| maze.items().iter().filter(move |item| item.at == cell)) {
                if !passed.contains(&item) {
                    passed.push(item);
                }
            }
            let texts = |kind: &str| {
                passed
                    .iter()
                    .filter(|item| item.kind == kind)
                    .filter_map(|item| item.text.clone())
                    .collect::<String>()
            };
            assert_eq!([texts("label"), texts("lock")], ["HELLO", "ABC"], "{grid} {algorithm} {seed}");
            assert_eq!(texts("key").len(), 3);
        }
    }
}

#[test]
fn the_maze_beneath_is_that_of_the_seed_and_the_recorded_command_makes_all_of_it_again() {
    let sandbox = Sandbox::new();
    let added = maze(&sandbox, "--add keys --add letters --opt keys=2 --opt letters.count-by=5");
    assert_eq!(added["walls"], maze(&sandbox, "")["walls"]);
    assert_eq!(added["settings"]["add"], json!(["keys", "letters"]));
    let command = Maze::read(added.to_string().as_bytes()).unwrap().command().unwrap();
    assert_eq!(sandbox.shell(&format!("{command} --format json")).exits(0).json(), added);
    assert_eq!(maze(&sandbox, "--add keys,letters --opt keys=2 --opt count-by=5 --in-process"), added);
}

#[test]
fn configs_name_them_and_a_flag_replaces_the_list() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.toml", "width = 20\nheight = 15\nadd = ['keys', 'treasure']\n[options.keys]\nkeys = 2\n");
    sandbox.write("b.txt", "WIDTH=20\nHEIGHT=15\nADD=keys\nADD=treasure#gold\nOPTIONS.KEYS.KEYS=2\n");
    let wanted = maze(&sandbox, "--add keys --add treasure --opt keys=2");
    assert_eq!([count(&wanted, "key"), count(&wanted, "treasure")], [2, 5]);
    assert_eq!([maze(&sandbox, "a.toml"), maze(&sandbox, "b.txt")], [wanted.clone(), wanted]);
    assert_eq!(count(&maze(&sandbox, "a.toml --add treasure"), "key"), 0);
    assert_eq!(maze(&sandbox, "a.toml --add keys --add none")["items"], Value::Null);
    // Release 1.1 ignored this key, so a config may use it for something else.
    sandbox.write("c.txt", "WIDTH=20\nHEIGHT=15\nADD=True\n").run("c.txt").exits(0).says("warning");
}

#[test]
fn an_option_that_two_plugins_have_needs_a_name() {
    let sandbox = Sandbox::new();
    c_add_on(
        &sandbox,
        "other",
        "for (int at = 0; at < job->options[0]; at++) mh_place(extras, \"mine\", job->entry, NULL);",
    );
    sandbox.run("--add keys --add other --opt keys=2").refuses("write `keys.keys` or `other.keys`");
    let both = maze(&sandbox, "--add keys --add other --opt keys.keys=2 --opt other.keys=4");
    assert_eq!([count(&both, "key"), count(&both, "mine")], [2, 4]);
    let built = Maze::builder()
        .plugins(sandbox.path("plugins"))
        .add_on("keys")
        .add_on("other")
        .option("other.keys", 1);
    assert_eq!(built.build().unwrap().items().len(), 7);
}

#[test]
fn mistakes_are_told_with_their_remedy() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        ("--algo keys", "--add keys"),
        ("--add prim", "--algo prim"),
        ("--add key", "`keys`"),
        ("--opt spell=HI", "--add letters"),
        ("--add letters --opt spel=HI", "`spell`"),
        ("--add keys --opt keys=17", "from 1 to 16"),
        ("--add keys --algo labyrinth", "keys declines this maze"),
    ] {
        sandbox.run(arguments).refuses(words);
    }
}

#[test]
fn an_option_for_a_plugin_that_is_not_there_is_not_dropped_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.run("--opt letters.spell=HI").exits(0).says("--add letters");
    sandbox.run("--add keys --opt kyes.keys=2").exits(0).says("no plugin has that name");
    assert!(
        !sandbox
            .run("compare --algos dfs,prim --count 1 --opt prim.weighted=1")
            .exits(0)
            .stderr
            .contains("ignored")
    );
}

#[test]
fn a_wrong_result_is_blamed_on_the_add_on_and_found_by_the_check() {
    let sandbox = Sandbox::new();
    let first_way = "mh_first(mh_passages(job, job->entry))";
    for (body, cause) in [
        (&*format!("mh_build(job, job->entry, {first_way});"), "its maze has an unreached cell"),
        ("mh_open_all(job);", "its maze has a cycle"),
        ("mh_place(extras, \"lock\", extras->exit, \"A\");", "a key can't be fetched before its lock"),
        ("mh_place(extras, \"coin\", 0, NULL);", "an item in a solid cell"),
        ("mh_place(extras, \"coin\", 4000000000u, NULL);", "an item in a solid cell"),
        ("mh_place(extras, NULL, job->entry, NULL);", "has no kind"),
        ("mh_place(extras, \"sign\", job->entry, \"\\033[2J\");", "control code"),
        (
            "mh_item room = {\"room\", NULL, job->entry, 99, 1}; mh_place_item(extras, &room);",
            "doesn't fit the grid",
        ),
        (
            "for (int at = 0; at < 99999; at++) mh_place(extras, \"coin\", job->entry, NULL);",
            "exits and items",
        ),
        ("mh_choose_exit(extras, extras->exit);", "MH_CHOOSES_ENDS"),
        ("abort();", "it aborted"),
    ] {
        c_add_on(&sandbox, "bad", body);
        sandbox
            .run("--add bad --seed 7 -o maze.json")
            .exits(3)
            .says(cause)
            .says("plugins/bad.so")
            .says("seed 7")
            .says("Drop its `--add`");
        assert!(!sandbox.path("maze.json").exists());
        sandbox.run("plugin check bad").exits(1).prints("FAILED");
    }
    c_add_on(&sandbox, "bad", "mh_place(extras, \"coin\", extras->solution[rand() % 2], NULL);");
    sandbox.run("plugin check bad").exits(1).prints("unseeded randomness");
    c_add_on(
        &sandbox,
        "bad",
        &format!("if (extras->state & MH_IS_TILE_MAP) mh_build(job, job->entry, {first_way});"),
    );
    sandbox.run("--algo cave --add bad").exits(3).says("a wall between two floor tiles");
    sandbox.run("plugin check bad").exits(1).prints("a wall between two floor tiles");
}

#[test]
fn algos_lists_them_apart_and_other_lists_pass_them_over() {
    let sandbox = Sandbox::new();
    c_add_on(&sandbox, "mine", "");
    let text = sandbox.stdout("algos");
    let (algorithms, add_ons) = text.split_once("Add-ons").unwrap();
    assert!(
        algorithms.contains("\npicture ") && !algorithms.contains("\nmine ") && add_ons.contains("\nmine ")
    );
    let listed = sandbox.run("algos --json").json_lines();
    let add_ons: Vec<_> =
        listed.iter().filter(|line| line["kind"] == "add-on").map(|line| &line["name"]).collect();
    assert_eq!(add_ons, ["keys", "letters", "mine", "treasure"]);
    let compared = sandbox.run("compare --count 1 --json").exits(0).says("mine is an add-on");
    assert!(!compared.stdout.contains("letters") && !compared.stderr.contains("letters"));
}

#[test]
fn a_data_set_has_their_items_whatever_the_number_of_jobs_or_warns() {
    let sandbox = Sandbox::new();
    let batch = "batch --count 40 --seed 1 --algos dfs,dungeon --add keys --opt keys=2";
    let one = sandbox.run(&format!("{batch} --jobs 1")).exits(0);
    assert!(one.json_lines().iter().all(|maze| count(maze, "lock") == 2) && !one.stderr.contains("warning"));
    assert_eq!(sandbox.stdout(&format!("{batch} --jobs 3")), one.stdout);
    for output in ["set.npz", "{index}.txt"] {
        sandbox.run(&format!("{batch} -o {output}")).exits(0).says("no place for items");
    }
}

#[test]
fn a_data_set_passes_over_the_mazes_that_one_declines() {
    let sandbox = Sandbox::new();
    let settings = "--size 6x6 --seed 1 --add letters --opt spell=ABCDEFGHIJKLMNOPQRST";
    for filter in ["", "--min-length 25 --unique"] {
        let set = sandbox.run(&format!("batch --count 30 {settings} {filter} --jobs 1")).exits(0);
        assert!(set.json_lines().iter().all(|maze| maze["length"].as_u64() > Some(20)));
        assert_eq!(sandbox.stdout(&format!("batch --count 30 {settings} {filter} --jobs 2")), set.stdout);
    }
    sandbox.run(&format!("batch --count 30 {settings}UVWXYZABCDEFGHIJKLMN")).refuses("spell fewer");
}

#[test]
fn the_scaffolds_build_pass_their_check_and_agree() {
    let sandbox = Sandbox::new();
    sandbox.run("plugin new in-c --add-on --lang c").exits(0).says("--add in-c");
    sandbox.shell("make -C in-c test").exits(0).prints("PASSED");
    sandbox.run("plugin new in-rust --add-on").exits(0);
    let source = sandbox.read("in-rust/src/lib.rs");
    assert_eq!(source, std::fs::read_to_string(repository().join("host/templates/rust/add_on.rs")).unwrap());
    sandbox.copy(build::rust_source(&sandbox, "scaffolded_add_on", &source), "plugins/in-rust.so");
    sandbox.run("plugin check in-rust").exits(0).prints("circle");
    let coins = maze(&sandbox, "--add in-rust --grid hexagon");
    assert!(count(&coins, "coin") > 0);
    assert_eq!(maze(&sandbox, "--plugins in-c --add in-c --grid hexagon")["items"], coins["items"]);
}
