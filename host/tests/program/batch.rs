//! `mazehost batch`

use std::collections::HashSet;

use serde_json::Value;

use crate::support::terminal::Terminal;
use crate::support::{Sandbox, build};

fn records(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    sandbox.run(&format!("batch {arguments}")).exits(0).json_lines()
}

fn distinct(records: &[Value], field: &str) -> HashSet<String> {
    records.iter().map(|record| record[field].to_string()).collect()
}

#[test]
fn each_record_is_made_again_by_the_main_job() {
    let sandbox = Sandbox::new();
    let settings = "--algo prim --loops 0.1 --entry random";
    for (index, mut record) in
        records(&sandbox, &format!("{settings} --count 5 --min-length 20")).into_iter().enumerate()
    {
        assert!(record["seed"].as_u64().unwrap() < 1 << 53);
        assert_eq!(record.as_object_mut().unwrap().remove("index").unwrap(), index);
        assert_eq!(
            sandbox.run(&format!("{settings} --seed {} --format json", record["seed"])).json(),
            record
        );
    }
}

#[test]
fn jobs_shards_and_the_count_change_no_maze() {
    let sandbox = Sandbox::new();
    let batch = "batch --size 40x30 --seed 1 --min-length 300";
    let whole = sandbox.stdout(&format!("{batch} --count 1000 --jobs 1 -o - -o 1.npz"));
    assert!(whole == sandbox.stdout(&format!("{batch} --count 1000 --jobs 4 -o - -o 4.npz")));
    assert!(sandbox.bytes("1.npz") == sandbox.bytes("4.npz"));
    assert!(whole.starts_with(&sandbox.stdout(&format!("{batch} --count 300 --in-process"))));
    let joined = |count, shards| -> String {
        (1..=shards)
            .map(|shard| sandbox.stdout(&format!("{batch} --count {count} --shard {shard}/{shards}")))
            .collect()
    };
    assert!(whole == joined(1000, 3));
    assert!(joined(2, 5).lines().eq(whole.lines().take(2)));
}

#[test]
fn neighbouring_seeds_share_no_maze() {
    let sandbox = Sandbox::new();
    let all: Vec<_> =
        (1..4).flat_map(|seed| records(&sandbox, &format!("--count 500 --seed {seed}"))).collect();
    assert_eq!([distinct(&all, "seed").len(), distinct(&all, "walls").len()], [1500; 2]);
}

#[test]
fn filters_keep_the_count() {
    let sandbox = Sandbox::new();
    let kept = records(&sandbox, "--count 30 --seed 1 --min-length 60 --max-length 80 --min-difficulty 200");
    assert_eq!(kept.len(), 30);
    for record in kept {
        let stats = sandbox.run_with_stdin("stats - --json", record.to_string()).json();
        assert!((60..=80).contains(&stats["solution_length"].as_u64().unwrap()));
        assert!(stats["difficulty"].as_u64().unwrap() >= 200);
    }
}

#[test]
fn unique_finds_every_maze_of_a_tiny_grid_and_then_says_so() {
    // A 3x3 grid has 192 spanning trees.
    let sandbox = Sandbox::new();
    let tiny = "--size 3x3 --algo wilson --seed 1 --unique --max-draws 9000";
    assert_eq!(distinct(&records(&sandbox, &format!("{tiny} --count 192")), "walls").len(), 192);
    sandbox.run(&format!("batch {tiny} --count 193 -o a.jsonl")).refuses("no maze for index 192 was new");
    let many = |jobs| {
        sandbox.stdout(&format!("batch --size 4x4 --algo wilson --seed 1 --unique --count 5000 -j {jobs}"))
    };
    assert!(many(1) == many(3));
}

#[test]
fn no_maze_is_in_two_splits() {
    let sandbox = Sandbox::new();
    let split = "--size 4x3 --algo wilson --count 4000 --split train=0.9,test=0.1";
    let all = records(&sandbox, &format!("{split} --seed 1"));
    sandbox
        .run(&format!(
            "batch {} --seed 2 -o {{split}}.jsonl",
            split.replace("train=0.9,test=0.1", "test=0.1,train=0.9")
        ))
        .exits(0)
        .says("(test ");
    let train: Vec<_> = all.into_iter().filter(|record| record["split"] == "train").collect();
    let test = sandbox.shell("cat test.jsonl").json_lines();
    assert!((300..500).contains(&test.len()) && (3500..3700).contains(&train.len()));
    assert!(distinct(&train, "walls").is_disjoint(&distinct(&test, "walls")));
}

#[test]
fn a_pattern_gives_a_file_for_each_maze() {
    let sandbox = Sandbox::new();
    let all = records(&sandbox, "--count 11 --seed 1 -o - -o hex/{seed}.txt -o maps/{index}.map");
    assert_eq!(sandbox.list("maps")[..3], ["00.map", "00.map.scen", "01.map"]);
    assert_eq!((sandbox.list("maps").len(), sandbox.list("hex").len()), (22, 11));
    let seed = &all[10]["seed"];
    assert_eq!(sandbox.read(&format!("hex/{seed}.txt")), sandbox.stdout(&format!("--seed {seed}")));
}

#[test]
fn a_plugin_failure_names_the_index_and_the_seed() {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("faulty"), "plugins/faulty.so").write("a.jsonl", "earlier");
    for fault in ["panic", "segfault", "cycle"] {
        let settings = format!("--algo faulty --opt fault={fault} --opt odds=1000");
        let run = sandbox.run(&format!("batch {settings} --count 20000 --seed 1 -j 3 -o a.jsonl")).exits(3);
        let occasion = run.stderr.split_once("failed on index ").unwrap().1.split_once(':').unwrap().0;
        let (index, seed) = occasion.split_once(", seed ").unwrap();
        sandbox.run(&format!("{settings} --seed {seed}")).exits(3);
        sandbox.run(&format!("batch {settings} --count {index} --seed 1")).exits(0);
        assert_eq!(sandbox.read("a.jsonl"), "earlier");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn a_terminal_shows_progress_and_a_kill_leaves_the_earlier_file() {
    let sandbox = Sandbox::new();
    sandbox.write("a.jsonl", "earlier");
    let mut terminal = Terminal::start(&sandbox, "mazehost batch --count 1000000000 -o a.jsonl -o a.npz");
    terminal.shows("of 1,000,000,000 mazes").lacks(" 0 of ");
    sandbox.shell(&format!("kill -9 {}", terminal.pid())).exits(0);
    terminal.ends();
    assert_eq!((sandbox.list("."), sandbox.read("a.jsonl")), (vec!["a.jsonl".into()], "earlier".into()));
    Terminal::start(&sandbox, "mazehost --size 99999x50 --algo aldous-broder -o /dev/null").shows("carving");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's ulimit")]
fn memory_does_not_grow_with_the_count() {
    // Each output is larger than the limit.
    let script = "ulimit -d 30000; mazehost batch --in-process -j 1 --algo binary-tree --mask none --count 60000 -o - -o a.npz | wc -l";
    Sandbox::new().shell(script).exits(0).prints("60000");
}

#[test]
fn what_cannot_work_is_refused() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        ("--unique --shard 1/2 --seed 1", "a shard doesn't have; drop `--unique`"),
        ("--shard 1/2", "give each the same `--seed`"),
        ("--shard 0/2", "I from 1 to N"),
        ("--min-length 9 --max-length 8", "swap them"),
        ("--min-length 999 --max-draws 50 -o a.jsonl", "index 0 passed the filters in 50 draws"),
        ("--split a=0.5,b=0.4", "add up to 0.9"),
        ("--split ../a=1", "is not NAME=SHARE"),
        ("--split a=1 -o a.npz", "put {split} in the name"),
        ("-o {split}.npz", "needs a split; pass `--split"),
        ("-o a.jsonl --format svg", "a format is for"),
        ("-o {shard}.jsonl", "only {index}, {seed} and {split}"),
        ("--min-length 1.5", "use a whole number"),
        ("-o mazes.txt", "{index} or {seed}"),
        ("-o {index}.jpg", "doesn't write .jpg"),
    ] {
        sandbox.run(&format!("batch --count 3 {arguments}")).refuses(words);
    }
    assert_eq!(sandbox.list("."), [""; 0]);
}

#[test]
fn a_failed_run_leaves_only_the_first_files_and_says_so() {
    let sandbox = Sandbox::new();
    let batch = "batch --count 3000 --size 10x10 --seed 2 --min-length 40 --max-draws 24";
    sandbox
        .run(&format!("{batch} -j 4 -o f/{{index}}.txt"))
        .refuses("the files of its first 1024 mazes stay");
    assert_eq!(sandbox.list("f"), (0..1024).map(|index| format!("{index:04}.txt")).collect::<Vec<_>>());
    sandbox.run("batch --count 2 -o f/{index}.txt").exits(0).says("such files exist already");
}

#[test]
fn sizes_and_algorithms_take_turns_with_the_mazes_of_their_own_sets() {
    let sandbox = Sandbox::new();
    let batch = |flags: &str| {
        sandbox.run(&format!("batch --count 1500 --seed 1 --min-length 9 {flags}")).exits(0).json_lines()
    };
    let mixed = batch("--sizes 5,7x4 --algos dfs,wilson --jobs 2");
    for (turn, flags) in
        ["5x5 --algo dfs", "5x5 --algo wilson", "7x4 --algo dfs", "7x4 --algo wilson"].iter().enumerate()
    {
        let alone = batch(&format!("--size {flags}"));
        assert!(
            mixed.iter().zip(&alone).skip(turn).step_by(4).all(|(ours, theirs)| ours == theirs),
            "{flags}"
        );
    }
    assert_eq!(batch("--grid circle --sizes 4,6")[1]["rings"], 6);
    for (flags, words) in [
        ("--sizes 5 --width 3", "cannot be used with"),
        ("--sizes 5,0", "0"),
        ("--grid circle --sizes 4x5", "--sizes 5"),
        ("--algos dfs,bfs --opt weighted=true", "none of these algorithms"),
        ("--sizes 5,3000 -o {index}.svg", "past its limit"),
    ] {
        sandbox.run(&format!("batch --count 2 {flags}")).refuses(words);
    }
}

#[test]
fn the_default_42_in_every_maze_gets_a_notice() {
    let sandbox = Sandbox::new();
    for (flags, is_told) in
        [("", true), ("--mask 42", false), ("--mask none", false), ("--sizes 4,20", false)]
    {
        let said = sandbox.run(&format!("batch --count 2 {flags}")).exits(0).stderr;
        assert_eq!(said.contains("every maze has the 42"), is_told, "{flags}");
    }
}

#[test]
fn an_npz_says_that_it_loses_lone_floor() {
    let run = Sandbox::new().run("batch --algo obstacles --count 2 --seed 1 -o a.npz");
    run.exits(0).says("no place for floor tiles that have no floor beside them");
}
