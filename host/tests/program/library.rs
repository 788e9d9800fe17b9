//! What the library promises beyond making mazes. `docs/library.md` is tested too.

use std::sync::{Arc, Mutex};

use mazehost::{Dataset, Isolation, Mask, Maze, MazeBuilder, MazeSpec, Place};

use crate::support::{MAZEHOST, Sandbox, build};

#[test]
fn a_data_set_is_that_of_the_program() {
    let mut dataset = Dataset::new(1500, 3);
    (dataset.unique, dataset.filter.min_length) = (true, Some(9));
    dataset.split = Some("a=0.5,b=0.5".parse().unwrap());
    let records = dataset.records(Maze::builder().size(5, 5).factory().unwrap()).map(Result::unwrap);
    let made: Vec<_> = records
        .map(|record| {
            serde_json::json!([record.index, record.maze.seed(), (["a", "b"][record.split.unwrap()])])
        })
        .collect();
    let lines = Sandbox::new()
        .run("batch --size 5x5 --seed 3 --count 1500 --unique --min-length 9 --split a=0.5,b=0.5")
        .json_lines();
    assert_eq!(
        made,
        lines
            .iter()
            .map(|line| serde_json::json!([line["index"], line["seed"], line["split"]]))
            .collect::<Vec<_>>()
    );
}

#[test]
fn a_spec_is_stored_and_gives_the_same_maze() {
    let builder = Maze::builder()
        .algorithm("prim")
        .option("weighted", true)
        .mask(Mask::Text("A".into()))
        .exit(Place::Farthest)
        .entry((1, 0))
        .seed(5);
    let spec: MazeSpec = serde_json::from_str(&serde_json::to_string(&builder.spec).unwrap()).unwrap();
    let maze = MazeBuilder::from(spec).build().unwrap();
    assert_eq!(maze, std::panic::catch_unwind(|| builder.build().unwrap()).unwrap());
    assert_eq!(maze.walls(), crate::support::hex::Hex::parse(&maze.to_hex()).rows.concat());
}

#[test]
fn errors_name_no_flags() {
    let builders = [
        Maze::builder().mask(Mask::Text("TOO WIDE".into())),
        Maze::builder().mask(Mask::None).mask_invert(true),
        Maze::builder().algorithm("./Cargo.toml"),
        Maze::builder().algorithm(build::plugin("faulty").to_str().unwrap()).option("fault", "cycle"),
    ];
    let unread = [&b"D53\nD56\n"[..], b"no maze"].map(|file| Maze::read(file).unwrap_err());
    for error in builders.map(|builder| builder.build().unwrap_err()).iter().chain(&unread) {
        assert!(!error.to_string().contains("--") && !error.problems()[0].remedies().is_empty(), "{error}");
    }
}

#[test]
fn what_a_plugin_prints_is_handed_over_if_asked_for() {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let plugin = build::plugin("faulty");
    let hearing = Arc::clone(&heard);
    let builder = Maze::builder()
        .algorithm(plugin.to_str().unwrap())
        .option("fault", "print")
        .isolation(Isolation::Worker(MAZEHOST.into()));
    builder.plugin_output(move |line| hearing.lock().unwrap().push(line.to_owned())).build().unwrap();
    assert_eq!(*heard.lock().unwrap(), [r"chatter \u{1b}[2J on stdout"]);
}
