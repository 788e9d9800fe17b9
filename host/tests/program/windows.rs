//! What only Windows has: its devices and names, its DLLs, its consoles and its command lines.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::windows::fs::OpenOptionsExt;
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use mazehost::Maze;
use serde_json::json;

use crate::containment::assert_contained;
use crate::contests::{MAZE, column, contest, with_maze};
use crate::support::system::is_deserted;
use crate::support::{Run, Sandbox, build, eventually, repository};

/// Compiles `fixtures/windows/SOURCE` with `arguments`, which are parted by spaces.
fn compile(sandbox: &Sandbox, source: &str, arguments: &str) {
    let mut compile = sandbox.program("cc");
    compile.args(["-Wall", "-Wextra", "-Werror", "-I"]).arg(repository().join("plugin-api/include"));
    compile.arg(repository().join("host/tests/fixtures/windows").join(source));
    Run::of(compile.args(arguments.split(' '))).exits(0);
}

#[test]
fn the_null_device_takes_a_maze_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    for arguments in ["-o NUL", "-o nul", r"-o \\.\NUL", "--format png -o NUL", "--grid circle -o NUL"] {
        sandbox.run(arguments).exits(0).says("written to");
    }
    sandbox.run("batch --count 3 -o NUL").exits(0);
    sandbox.run("book --count 2 -o NUL").exits(0);
    assert_eq!(sandbox.list("."), [""; 0]);
}

#[test]
fn a_name_that_would_make_no_file_is_refused() {
    let sandbox = Sandbox::new();
    for name in ["12:30.png", "why?.png", r"a|b\maze.txt", "*.txt"] {
        sandbox.run(&format!("-o first.txt -o {name}")).refuses("a name can't have any of");
    }
    sandbox.run("-o aux").refuses("keeps this name for a device");
    sandbox.run("-o ~/maze.png").refuses("doesn't fill in `~`");
    sandbox.run(r"-o folder\").refuses("name a file");
    sandbox.run("-o a.txt -o a.txt.").refuses("two outputs");
    assert_eq!(sandbox.list("."), [""; 0]);

    // Only Windows 11 has files of such names.
    let run = sandbox.run("-o nul.png");
    if sandbox.list(".").is_empty() {
        run.refuses("keeps this name for a device");
    } else {
        run.exits(0);
    }
}

#[test]
fn a_backslash_that_toml_takes_for_an_escape_is_explained() {
    let sandbox = Sandbox::new();
    for line in
        [r#"output_file = "out\new.png""#, r#"mask = "pictures\tree.png""#, r#"outline = "my\bear.png""#]
    {
        sandbox.write("c.toml", format!("width = 30\nheight = 30\n{line}"));
        sandbox.run("c.toml").refuses("write each backslash twice");
    }
}

#[test]
fn a_file_that_another_program_holds_is_refused_before_any_is_written() {
    const OTHERS_MAY_READ: u32 = 1;
    let sandbox = Sandbox::new();
    sandbox.write("first.txt", "earlier").write("open.pdf", "earlier");
    let held = File::options().read(true).share_mode(OTHERS_MAY_READ).open(sandbox.path("open.pdf")).unwrap();
    sandbox.run("-o first.txt -o open.pdf").refuses("close it in the program that has it open");
    assert_eq!(sandbox.read("first.txt"), "earlier");
    drop(held);
    sandbox.run("-o first.txt -o open.pdf").exits(0);
    assert_eq!(sandbox.list("."), ["first.txt", "open.pdf"]);
}

#[test]
fn a_dll_that_a_plugin_needs_is_found_beside_it_or_is_named() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("plugins")).unwrap();
    compile(&sandbox, "helper.c", "-shared -DINNER -o inner.dll");
    compile(&sandbox, "helper.c", "-shared inner.dll -o outer.dll");
    compile(&sandbox, "needy.c", "-shared -static outer.dll -o plugins/bad.dll");
    // Windows also looks in the working folder.
    for name in ["inner", "outer"] {
        fs::rename(sandbox.path(format!("{name}.dll")), sandbox.path(name)).unwrap();
    }

    assert_contained(&sandbox, "", "it needs outer.dll, which is not found; put it beside the plugin");
    sandbox.copy(sandbox.path("outer"), "plugins/outer.dll");
    assert_contained(&sandbox, "--in-process", "it needs inner.dll");
    sandbox.copy(sandbox.path("inner"), "plugins/inner.dll");
    sandbox.run("--algo bad --size 2x1 --mask none").exits(0);
}

#[test]
fn a_plugin_that_is_reloaded_is_not_locked_and_clears_earlier_copies_away() {
    let earlier_copy = std::env::temp_dir().join("mazehost-plugin-0.dll");
    File::create(&earlier_copy).unwrap().set_modified(SystemTime::now() - Duration::from_mins(1)).unwrap();
    let sandbox = Sandbox::new();
    let mut builder = Maze::builder().algorithm(sandbox.path("mine.dll").to_str().unwrap()).seed(1);
    builder.launch.reloads = true;
    for name in ["kruskal", "dfs"] {
        sandbox.copy(build::plugin(name), "mine.dll");
        let bundled = Maze::builder().algorithm(name).seed(1).build().unwrap();
        assert_eq!(builder.build().unwrap().to_hex(), bundled.to_hex());
    }
    assert!(!earlier_copy.exists());
}

#[test]
fn a_kill_takes_the_worker_along_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("faulty"), "bad.dll");
    let arguments = "batch --count 9 --algo bad.dll --opt fault=fork --timeout 0 -o set.jsonl";
    let mut host = sandbox.command(arguments).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(host.stderr.take().unwrap()).lines();
    assert!(said.any(|line| line.unwrap() == "hanging"));
    host.kill().unwrap();
    host.wait().unwrap();
    eventually("no process is left", || is_deserted(&sandbox.path("")));
    assert_eq!(sandbox.list("."), ["bad.dll"]);
}

#[test]
fn a_plugin_on_either_c_runtime_reads_nothing_and_prints_to_stderr() {
    let sandbox = Sandbox::new();
    compile(&sandbox, "runtimes.c", "-shared -static -o talker.dll");
    let run = sandbox.run("--algo talker.dll --size 2x1 --mask none").exits(0);
    assert_eq!(run.stdout, "D7\n\n0,0\n1,0\nE\n");
    run.says("msvcrt.dll read -1").says("ucrtbase.dll read -1");
    let run = sandbox.run("--algo talker.dll --size 2x1 --mask none --in-process").exits(0);
    assert_eq!(run.says("msvcrt.dll read").says("ucrtbase.dll read").stdout, "D7\n\n0,0\n1,0\nE\n");
}

/// What a new console shows after the program has run in it, and whether it then acts on escape codes.
fn on_console(sandbox: &Sandbox, arguments: &str, no_colour: &str) -> (String, bool) {
    let mut command = sandbox.program(sandbox.path("console.exe"));
    command.arg(format!("mazehost {arguments}")).env("NO_COLOR", no_colour).env_remove("TERM");
    let run = Run::of(&mut command).exits(0);
    (run.stdout, run.stderr == "escape codes")
}

#[test]
fn a_console_shows_box_characters_whatever_its_code_page() {
    let sandbox = Sandbox::new();
    compile(&sandbox, "console.c", "-o console.exe");
    let settings = "--size 9x4 --seed 1 --mask none";
    let drawing = sandbox.stdout(&format!("{settings} --format unicode"));
    let top = drawing.lines().next().unwrap();
    assert!(top.starts_with('┌'));
    for arguments in ["-o maze.txt", "--format unicode", "--format unicode -o CON"] {
        let (screen, _) = on_console(&sandbox, &format!("{settings} {arguments}"), "1");
        assert!(screen.contains(top), "{arguments}:\n{screen}");
    }
    let (_, has_escape_codes) = on_console(&sandbox, &format!("{settings} -o maze.txt --quiet"), "");
    assert!(has_escape_codes);
}

#[test]
fn an_author_who_has_no_make_is_told_where_to_look() {
    let run = Run::of(Sandbox::new().command("plugin new spiral").env("PATH", ""));
    run.exits(0).says("how to build without it");
}

#[test]
fn wildcards_are_filled_in_as_no_shell_does_that() {
    let sandbox = Sandbox::new();
    sandbox.write("class [1]/a.txt", MAZE).write("class [1]/B.TXT", MAZE).write("class [1]/a.md", "notes");
    let run = Run::of(sandbox.command("check --json").arg(r"class [1]\*.txt")).exits(0);
    assert_eq!(run.json_lines().len(), 2);
    sandbox.run("check *.txt").refuses("*.txt");
    sandbox.run("stats *.txt").refuses("name one file");
}

#[test]
fn a_contest_runs_programs_and_batch_files_by_their_paths() {
    let sandbox = with_maze();
    sandbox.write("class/anna.bat", "@echo EE\r\n").write("class/ben.bat", "@echo E\r\n");
    sandbox.write("class/solver.py", "print('EE')");
    let run = sandbox.run(r"contest --mazes m*.txt --json --entrants class\*").exits(1);
    assert_eq!(column(&run, "outcome"), json!(["solved", "wrong", "crashed"]));
    run.prints("name its interpreter");
    contest(&sandbox, "--mazes maze.txt", &[r"class\anna.bat", r".\class\anna", r"cmd /c class\anna.bat"])
        .exits(0);
}

#[test]
fn a_contest_outlasts_a_crash_and_a_hang_and_leaves_no_process() {
    let sandbox = with_maze();
    compile(&sandbox, "entrant.c", "-o entrant.exe");
    let run =
        contest(&sandbox, "--mazes maze.txt --json", &[r".\entrant crash", r".\entrant leave"]).exits(1);
    assert_eq!(column(&run, "outcome"), json!(["crashed", "solved"]));
    run.prints("it ended with status 0xC0000005");
    let run = contest(&sandbox, "--mazes maze.txt --json --timeout 1", &[r".\entrant hang"]).exits(1);
    assert_eq!(column(&run, "outcome"), json!(["timed-out"]));
    eventually("no process is left", || is_deserted(&sandbox.path("")));
}

#[test]
fn a_mouse_may_end_its_lines_as_windows_does() {
    let sandbox = Sandbox::new();
    compile(&sandbox, "entrant.c", "-o entrant.exe");
    let run = contest(&sandbox, "--protocol mms --count 2 --algo dfs --seed 1 --json", &[r".\entrant mouse"]);
    assert_eq!(column(&run.exits(0), "outcome"), json!(["solved", "solved"]));
}
