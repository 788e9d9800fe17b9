//! What a plugin may declare and ask for beyond carving a tree.

use crate::support::terminal::Terminal;
use crate::support::{Sandbox, build};

const PICKY: &str = "--algo picky --size 4x2 --mask none --seed 1";

fn with_picky() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("picky"), "plugins/picky.so");
    sandbox
}

#[test]
fn rooms_and_solid_cells_pass_and_are_solved_by_search() {
    let sandbox = with_picky();
    let run = sandbox.run(&format!("{PICKY} --opt route=ESWNEEE -o -")).exits(0).says("the exit is None");
    assert_eq!(run.stdout, "9157\nC6FF\n\n0,0\n3,0\nEEE\n");
    sandbox.run(&format!("{PICKY} --exit 1,1 -o -")).exits(0).says("the exit is Some((1, 1))");
    sandbox.run(&format!("{PICKY} --exit 3,1")).exits(3).says("a walled-in entry or exit at 3,1");
    sandbox.run(&format!("{PICKY} --opt route=EN")).exits(3).says("a breached border at 1,0");
}

#[test]
fn rooms_and_text_options_are_kept_with_the_maze() {
    let sandbox = with_picky();
    let options = "--opt 'route=S E \"é\" #, N W'";
    sandbox.shell(&format!("mazehost {PICKY} {options} -o a.json")).exits(0);
    let maze: serde_json::Value = serde_json::from_str(&sandbox.read("a.json")).unwrap();
    assert_eq!(maze["rooms"], true);
    assert_eq!(maze["settings"]["options"]["route"], "S E \"é\" #, N W");
    sandbox.run("convert a.json -o b.json").exits(0);
    assert_eq!(sandbox.read("a.json"), sandbox.read("b.json"));
}

#[test]
fn a_perfect_maze_with_rooms_is_refused_unless_a_flag_beats_the_file() {
    let sandbox = with_picky();
    sandbox
        .write("perfect.toml", "perfect = true\n")
        .write("both.toml", "perfect = true\nalgo = \"picky\"\n");
    sandbox.run(&format!("{PICKY} --perfect")).refuses("picky makes loops or rooms");
    sandbox.run("both.toml").refuses("picky makes loops or rooms");
    sandbox.run(&format!("perfect.toml {PICKY}")).exits(0);
}

#[test]
fn grading_allows_rooms_but_opens_a_plugin_only_when_told_to() {
    let sandbox = with_picky();
    let config = "width = 4\nheight = 4\nalgo = \"picky\"\n[options]\nroute = \"EESWWNESSWNSEEN\"\n";
    sandbox.write("rooms.toml", config).run("rooms.toml -o maze.txt").exits(0);
    sandbox.run("check maze.txt --config rooms.toml --plugins plugins").exits(0);
    sandbox.run("check maze.txt --config rooms.toml").exits(1);
}

#[test]
fn a_declined_maze_is_an_error_alone_and_skipped_among_others() {
    let sandbox = with_picky();
    let reason = "picky declines this maze: it needs an even width";
    for command in ["--algo", "batch --count 2 -o a.jsonl --algo", "compare --algos", "web --algos"] {
        sandbox.run(&format!("{command} picky --size 5x4")).refuses(reason);
    }
    assert_eq!(sandbox.list("."), ["plugins"]);
    let run = sandbox.run("compare --algos picky,dfs --size 5x4 --json").exits(0).says(reason);
    assert_eq!(run.json()["name"], "dfs");
    sandbox.run("compare --algos picky,dfs --perfect").exits(0).says("skipped, as picky makes loops");
    sandbox.run("web --algos picky,dfs --sizes 4x4,5x4").exits(0).says(reason).says("8 mazes of 1 algorithm");
    assert!(!sandbox.read("index.html").contains("picky"));
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn the_viewer_skips_an_algorithm_that_declines() {
    let sandbox = with_picky();
    let mut terminal = Terminal::start(&sandbox, "mazehost view --algo origin-shift --size 5x4 --seed 1");
    terminal
        .shows("origin-shift  seed 1")
        .press("a")
        .shows("prim  seed 1")
        .shows("skipped, as picky declines");
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn the_viewer_replays_a_wrong_maze_and_shows_what_was_printed() {
    let sandbox = with_picky();
    let command = format!("NO_COLOR=1 mazehost view {PICKY} --opt route=EEN --render-delay 1000");
    let mut terminal = Terminal::start(&sandbox, &command);
    terminal
        .shows("replaying step 0 of 2")
        .shows("> the exit is None")
        .shows("a breached border")
        .lacks("\\n");
    terminal.press(".").shows("step 1 of 2").lacks("X ").press("\r").shows("X marks 2,0").shows("  X █");
    assert_eq!(terminal.press("q").ends().exit_code(), 3);
    assert_eq!(sandbox.list("."), ["plugins"]);
}

#[test]
fn the_first_folder_of_plugins_that_has_a_name_wins() {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("picky"), "a/mine.so").copy(build::plugin("faulty"), "b/mine.so");
    sandbox.copy(build::plugin("faulty"), "b/other.so");
    sandbox.run("--plugins a --plugins b --algo mine --size 5x4").refuses("even width");
    sandbox.run("--plugins b --plugins a --algo mine --size 5x4").exits(0);
    sandbox.run("--plugins a --plugins b --algo other --size 5x4").exits(0);
}

#[test]
fn compare_shows_an_algorithm_at_each_value_of_an_option() {
    let sandbox = Sandbox::new();
    let rows =
        |arguments: &str| sandbox.run(&format!("compare --count 3 --seed 1 --json {arguments}")).json_lines();
    let varied = rows("--algos dfs,growing-tree --vary pick=newest,oldest");
    let names: Vec<_> = varied.iter().map(|row| row["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["dfs", "growing-tree pick=newest", "growing-tree pick=oldest"]);
    assert_eq!(varied[2]["dead_ends"], rows("--algos growing-tree --opt pick=oldest")[0]["dead_ends"]);
    assert_ne!(varied[1]["dead_ends"], varied[2]["dead_ends"]);
    sandbox.run("compare --algos dfs --vary pick=newest").refuses("none of these algorithms has the option");
    sandbox.run("compare --algos growing-tree --vary pick=nearest").refuses("`nearest` won't do");
}
