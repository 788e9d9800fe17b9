//! Advice is tested by following it: the flags in an error are put on the command line, which is run again.

use crate::support::Sandbox;

/// `command` without `flag` and its value.
fn without(command: &str, flag: &str) -> String {
    let flags = command.split(" --").filter(|part| part.split(' ').next() != flag.strip_prefix("--"));
    flags.collect::<Vec<_>>().join(" --")
}

/// The command line that each exact remedy in `error` leads to.
fn advised(command: &str, error: &str) -> Vec<String> {
    let (_, remedies) = error.trim().rsplit_once("; ").unwrap_or_default();
    let follow = |remedy: &str| {
        let mut quoted = remedy.split('`').skip(1).step_by(2);
        let replace = |line: String, given: &str| {
            let (flag, _) = given.split_once(' ').unwrap();
            format!("{} {given}", without(&line, flag))
        };
        match remedy.split(' ').next()? {
            "pass" => Some(quoted.fold(command.into(), replace)),
            "drop" => Some(without(command, quoted.next()?)),
            "run" => Some(quoted.next()?.strip_prefix("mazehost ")?.into()),
            _ => None,
        }
    };
    remedies.split(", or ").filter_map(follow).collect()
}

/// Runs `command`, and then follows each remedy if it fails. Returns how many there were.
#[track_caller]
fn follow_all(sandbox: &Sandbox, command: &str) -> usize {
    let run = sandbox.run(command);
    let mut errors = run.stderr.lines().filter(|line| line.starts_with("error: "));
    // With several errors, no one remedy is meant to be enough.
    let (Some(error), None) = (errors.next(), errors.next()) else { return 0 };
    let commands = advised(command, error);
    for again in &commands {
        let second = sandbox.run(again);
        assert_eq!(second.status, Some(0), "{command}\n{error}\n{again}\n{}", second.stderr);
    }
    commands.len()
}

#[test]
fn each_remedy_works() {
    let sandbox = Sandbox::new();
    for command in [
        "-q --size 36x21 --mask grid:# --mask-invert",
        "-q --size 3x1 --mask grid:###/#.#/###",
        "-q --width 3 --height 1 --mask grid:###/#.#/###",
        "-q --size 3x1 --mask grid:#.# --mask-scale 5",
        "-q --size 5x5 --mask text:HELLO --mask-scale 100000",
        "-q --size 2x1 --mask grid:## --exit 8,6",
        "-q --size 5x4 --mask text:HI --outline heart --exit 2,0",
        "-q --size 1x5 --mask none --mask-invert --outline ring",
        "-q --grid circle --rings 1 --mask text:HELLO --mask-at 4,3",
        "-q --grid floors --size 2x1 --mask grid:###/#.#/### --outline star",
        "-q --perfect true --loops 0.1",
        "-q --entry 99,99",
        "batch --count 2 --sizes 3x1 --mask grid:###/#.#/###",
        "batch --count 2 --grid circle --sizes 3x5",
        "batch --count 2 -o {split}.jsonl",
        "compare --count 1 --algos dfs --size 3x3 --mask grid:###/###/###",
        "web --algos dfs --sizes 3x3 --outline ring --mask text:HI",
        "book --count 3 --size 30x30 --ramp 4x4 --mask text:HELLO",
        "book --count 3 --width 4 --height 4 --ramp 8x8 --outline ring",
        "book --count 3 --grid circle --rings 3 --ramp 4 --outline star",
        "book --size 5x5 --mask text:HI --mask-invert",
        "book --difficulty easy --mask text:HI",
        "book --count 4 --difficulty easy..hard --grids square,hexagon --mask text:HI",
        "book --count 2 --difficulty easy --mask text:I --mask-scale 5",
        "--difficulty easy",
        "--size 9x9 --difficulty=easy..medium",
        "--difficulty impossible",
        "batch -o all.pdf",
        "batch --count 3 -o all.pdf",
    ] {
        assert!(follow_all(&sandbox, command) > 0, "{command}");
    }
}

#[test]
fn the_remedies_for_a_mask_work_on_every_grid() {
    let sandbox = Sandbox::new();
    let grids = ["square", "hexagon", "triangle", "octagon", "weave", "floors"];
    let sized = grids.map(|grid| format!("--grid {grid} --size 3x2"));
    for grid in sized.iter().map(String::as_str).chain(["--grid circle --rings 1"]) {
        let mut followed = 0;
        for mask in ["grid:#", "grid:###/#.#/###", "text:HI"] {
            for more in ["", "--mask-invert", "--mask-scale 2 --mask-at 1,1", "--outline heart"] {
                followed += follow_all(&sandbox, &format!("-q {grid} --mask {mask} {more}"));
            }
        }
        assert!(followed >= 8, "{grid}: {followed}");
    }
}

#[test]
fn no_size_is_advised_where_none_would_do() {
    let sandbox = Sandbox::new();
    for command in [
        "--size 36x21 --mask grid:# --mask-invert",
        "--size 3000x3000 --mask grid:# --mask-invert",
        "book --difficulty easy --mask text:ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    ] {
        let run = sandbox.run(command).exits(2);
        assert!(!run.stderr.contains("--size"), "{}", run.stderr);
    }
}

#[test]
fn an_unknown_extension_gets_hex_with_a_notice() {
    let sandbox = Sandbox::new();
    let hex = sandbox.stdout("--seed 1 -o -");
    sandbox.write("given.txt", &hex);
    for (command, file) in [("--seed 1 -o a.maz", "a.maz"), ("convert given.txt -o a.VOX", "a.VOX")] {
        sandbox.run(command).exits(0).says(&format!("warning: {file} is written as hex"));
        assert_eq!(sandbox.read(file), hex);
    }
    sandbox.run("batch --count 2 -o {index}.maz").exits(0).says("{index}.maz is written as hex");
}

#[test]
fn solve_tells_of_an_unknown_extension_too() {
    let sandbox = Sandbox::new();
    sandbox.run("-o given.txt").exits(0);
    sandbox.run("solve given.txt -o a.maz").exits(0).says("warning: a.maz is written as hex");
}

#[test]
fn hex_that_is_asked_for_gets_no_notice() {
    let sandbox = Sandbox::new();
    sandbox.write("config.toml", "width = 9\nheight = 9\nformat = \"hex\"\n");
    for command in
        ["-o a.txt", "-o a.TXT", "-o a.hex", "-o a", "-o .a", "-o a.maz --format hex", "config.toml -o a.maz"]
    {
        assert!(!sandbox.run(command).exits(0).stderr.contains("warning"), "{command}");
    }
}
