//! Generators that choose their ends or their size, take a picture, or make a tile map; and several exits.

use mazehost::{AnyMaze, GridKind, Mask, Maze, Point};
use serde_json::{Value, json};

use crate::add_ons::maze;
use crate::support::{Sandbox, build};

fn exits(maze: &Value) -> Vec<Point> {
    let mut exits = Maze::read(maze.to_string().as_bytes()).unwrap().exits().to_vec();
    exits.sort_by_key(|exit| (exit.x, exit.y));
    exits
}

#[track_caller]
fn assert_is_made_again(sandbox: &Sandbox, maze: &Value) {
    let command = Maze::read(maze.to_string().as_bytes()).unwrap().command().unwrap();
    assert_eq!(sandbox.shell(&format!("{command} --format json")).exits(0).json(), *maze);
}

#[test]
fn exit_may_repeat_and_the_solution_leads_to_the_nearest() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", "width = 20\nheight = 15\nexit = [[19, 14], [0, 14], [19, 0]]\n");
    for settings in ["--algo dfs", "--algo kruskal --loops 0.1", "--algo dungeon", "--algo cave --size 20x15"]
    {
        let three = maze(&sandbox, &format!("{settings} --exit 19,14 --exit 0,14 --exit 19,0"));
        assert_eq!(exits(&three), [(0, 14), (19, 0), (19, 14)].map(Point::from));
        assert_eq!(maze(&sandbox, &format!("c.toml {settings}")), three);
        assert_is_made_again(&sandbox, &three);
        sandbox.run_with_stdin("check -", three.to_string()).exits(0);
    }
    for &grid in GridKind::ALL {
        let mut factory =
            Maze::builder().grid(grid).mask(Mask::None).exits([(1, 1), (3, 2), (2, 9)]).factory().unwrap();
        for made in (0..10).map(|seed| factory.make_any(seed).unwrap()) {
            let mut stored = Vec::new();
            made.write("json".parse().unwrap(), &mut stored).unwrap();
            assert!(made.check(None).is_valid() && AnyMaze::read(&stored[..]).unwrap() == made, "{grid}");
        }
    }
    sandbox.write("c.txt", "WIDTH=20\nHEIGHT=15\nEXIT=19,14; (0, 14);19,0\n");
    assert_eq!(maze(&sandbox, "c.txt"), maze(&sandbox, "c.toml"));
    assert_ne!(maze(&sandbox, "--exit 5,0 --exit 0,0")["entry"], json!([0, 0]));
    sandbox.run("--exit 1,1 --exit 2,2").exits(0).says("no place for all exits but the nearest");
    sandbox.run("--exit 1,1 --exit random").refuses("write each as `x,y`");
    sandbox.run("--exit 1,1 --exit 99,1").refuses("99,1 is outside");
    sandbox.run("--entry 2,2 --exit 1,1 --exit 2,2").refuses("is the entry too");
    sandbox.copy(build::plugin("picky"), "plugins/picky.so");
    sandbox.run("--algo picky --opt route=EE --exit 2,0 --exit 5,5").refuses("leaves the exit 5,5 solid");
    sandbox.run("--size 2x1 --exit 0,0 --exit 1,0").refuses("leaves none for the entry");
}

#[test]
fn a_generator_chooses_only_what_the_user_has_not() {
    let sandbox = Sandbox::new();
    let own = maze(&sandbox, "--algo micromouse");
    assert_eq!([&own["width"], &own["height"], &own["entry"]], [&json!(16), &json!(16), &json!([0, 15])]);
    assert_eq!(exits(&own), [(7, 7), (7, 8), (8, 7), (8, 8)].map(Point::from));
    let entered = maze(&sandbox, "--algo micromouse --entry 3,3");
    assert_eq!((&entered["entry"], exits(&entered)), (&json!([3, 3]), exits(&own)));
    let left = maze(&sandbox, "--algo micromouse --exit 15,0");
    assert_eq!((&left["entry"], exits(&left)), (&json!([0, 15]), vec![(15, 0).into()]));
    for maze in &[own, entered, left] {
        assert_is_made_again(&sandbox, maze);
    }

    assert_eq!(maze(&sandbox, "--algo micromouse --width 32")["height"], 32);
    assert_eq!(maze(&sandbox, "--algo cave --height 16")["width"], 24);
    sandbox.run("--algo micromouse --size 20x15").refuses("set the size to 16x16");
    sandbox.run("--algo micromouse --exit 0,15").refuses("move the exit");
    sandbox.run("--algo micromouse --entry 7,7").refuses("move the entry");
    assert_eq!(Maze::builder().algorithm("cave").build().unwrap().width(), 48);
    assert_eq!(Maze::builder().algorithm("cave").size(20, 15).build().unwrap().width(), 20);
}

#[test]
fn the_42_is_left_out_where_it_does_not_suit_unless_it_is_asked_for() {
    let sandbox = Sandbox::new();
    for name in ["labyrinth", "picture", "micromouse", "obstacles", "cave"] {
        assert_eq!(
            maze(&sandbox, &format!("--algo {name}")),
            maze(&sandbox, &format!("--algo {name} --mask none"))
        );
        for flag in ["--algo", "--algos"] {
            assert!(
                !sandbox.run(&format!("batch --count 1 {flag} {name}")).exits(0).stderr.contains("the 42")
            );
        }
    }
    let masked = maze(&sandbox, "--algo picture --mask 42");
    assert!(masked["walls"].to_string().contains("FFF"));
    assert_is_made_again(&sandbox, &masked);
}

#[test]
fn a_picture_is_any_value_that_an_outline_takes() {
    let sandbox = Sandbox::new();
    sandbox.write("ell.txt", format!("{}{}", "####........\n".repeat(8), "############\n".repeat(4)));
    let ell = Maze::read(
        maze(&sandbox, "--algo picture --opt picture=ell.txt --size 40x40").to_string().as_bytes(),
    )
    .unwrap();
    let share = |left: usize, top: usize| {
        let is_in_box = |cell: &Point| (left..left + 8).contains(&cell.x) && (top..top + 8).contains(&cell.y);
        ell.path().filter(is_in_box).count() as f64 / 64.0
    };
    assert!(share(4, 4) > 0.7 && share(28, 28) > 0.7 && share(24, 6) == 0.0);

    for &grid in GridKind::ALL {
        let heart = Maze::builder().algorithm("picture").grid(grid).seed(1).build_any().unwrap();
        assert!(8 * heart.path().count() > heart.tiling().cell_count(), "{grid}");
    }
    let word = maze(&sandbox, "--algo picture --opt picture=text:HELLO");
    assert!(word["width"].as_u64() > word["height"].as_u64().map(|height| 3 * height));
    assert_is_made_again(&sandbox, &word);
    sandbox.run("--algo picture --opt picture=hart").refuses("`heart`");
    sandbox.run("--algo picture --opt picture=cat.png").refuses("cat.png");
    sandbox.run("--algo picture --opt picture=ell.txt -o ell.txt").refuses("the file of an option");
    let small = sandbox.run("--algo picture --opt picture=text:HELLO --size 20x15").refuses("too small");
    let advised = small.stderr.split("--size ").nth(1).unwrap().split('`').next().unwrap();
    assert_eq!(maze(&sandbox, &format!("--algo picture --opt picture=text:HELLO --size {advised}")), word);
    sandbox.run("--algo picture --size 20x20").exits(0).says("hard to recognise");
    sandbox.run("--algo picture --exit 0,0 --exit 9,9").refuses("name only one");
}

#[test]
fn the_host_opens_no_loops_in_walls_that_are_final() {
    let sandbox = Sandbox::new();
    let walls = |arguments| maze(&sandbox, arguments)["walls"].clone();
    assert_eq!(walls("--algo micromouse --perfect false"), walls("--algo micromouse"));
    sandbox.write("c.txt", "WIDTH=40\nHEIGHT=40\nPERFECT=False\n");
    assert_eq!(walls("c.txt --algo picture"), walls("--algo picture --size 40x40"));
    for arguments in ["micromouse --loops 0.1", "micromouse --braid 0.5", "picture --perfect false"] {
        sandbox.run(&format!("--algo {arguments}")).refuses("would be spoiled");
    }
}

#[test]
fn a_generated_tile_map_is_stored_whole_and_passes_the_check() {
    let sandbox = Sandbox::new();
    let made = Maze::builder().algorithm("obstacles").seed(1).build().unwrap();
    let stored = maze(&sandbox, "--algo obstacles");
    assert!(made.is_tile_map() && stored["tiles"] == true && stored["lone_floor"].is_array());
    sandbox.write("map.json", stored.to_string()).run("check map.json").exits(0);
    let drawn = sandbox.stdout("--algo obstacles --seed 1 --format blocks");
    assert_eq!(sandbox.stdout("convert map.json --format blocks"), drawn);
    assert!(drawn.lines().count() == 30 && (270..=450).contains(&drawn.matches('█').count()));
    sandbox.run("--algo cave --loops 0.1").refuses("no walls between its cells");
    sandbox.run("--algo cave --grid hexagon").refuses("needs square cells");
}

#[test]
fn rust_and_c_make_the_same_of_all_that_the_api_offers() {
    let sandbox = Sandbox::new();
    let c = build::fixture("twins_1_2.c");
    build::c_source(&sandbox, "cc -std=c11", "c-pond", &c);
    build::c_source(&sandbox, "cc -std=c11 -DADD_ON", "c-sign", &c);
    for (name, export) in [("pond", "export!(Pond)"), ("sign", "export_add_on!(Sign)")] {
        let source = format!("{}mazehost_plugin_api::{export};", build::fixture("twins_1_2.rs"));
        sandbox.copy(build::rust_source(&sandbox, name, &source), &format!("plugins/rust-{name}.so"));
    }
    for settings in [
        "--algo X-pond --add X-sign",
        "--algo X-pond --opt shape=text:A --size 40x30 --add X-sign --add X-sign",
        "--grid hexagon --add keys --add X-sign",
        "--grid weave --exit 1,1 --exit 9,9 --add X-sign",
    ] {
        let [mut c, mut rust] =
            ["c", "rust"].map(|language| maze(&sandbox, &settings.replace('X', language)));
        assert!(c["settings"].take().is_object() && rust["settings"].take().is_object());
        assert_eq!(c, rust, "{settings}");
    }
    let pond = maze(&sandbox, "--algo c-pond --add c-sign");
    assert!(pond["items"][1]["text"].as_str().unwrap().ends_with("after jetty é 2"));
    for name in ["c-pond", "c-sign", "rust-pond", "rust-sign"] {
        sandbox.run(&format!("plugin check {name}")).exits(0);
    }
    sandbox.run("--add c-sign --perfect").refuses("leave the add-on out");
}

#[test]
fn a_c_plugin_that_an_older_host_would_run_wrongly_is_refused() {
    let sandbox = Sandbox::new();
    let source = build::fixture("twins_1_2.c");
    build::c_source(&sandbox, "cc", "pond", &source.replace("MH_CARVE_1_2", "MH_CARVE_1_1"));
    sandbox.run("--algo pond").exits(3).says("set its function with MH_CARVE_1_2");
}

/// A depth-first walk in C that declines unless this holds.
fn particular(sandbox: &Sandbox, condition: &str) {
    let template =
        std::fs::read_to_string(crate::support::repository().join("host/templates/c/plugin.c")).unwrap();
    let head = format!(
        "carve(mh_job *job, mh_extras *extras) {{ if (!({condition})) return mh_decline(extras, \"no\");"
    );
    let source =
        template.replace("carve(mh_job *job) {", &head).replace(".carve = carve", "MH_CARVE_1_1(carve)");
    build::c_source(sandbox, "cc", "particular", &source);
}

#[test]
fn the_check_finds_the_sizes_and_the_ends_that_a_plugin_accepts() {
    let sandbox = Sandbox::new();
    let bottom_left = "job->entry == mh_at(job, 0, job->height - 1)";
    for condition in [
        "job->width == 32 && job->height == 32".to_owned(),
        format!("job->width == 16 && {bottom_left} && extras->exit == mh_at(job, 8, 8)"),
    ] {
        particular(&sandbox, &condition);
        sandbox.run("plugin check particular").exits(0).prints("PASSED");
    }
    particular(&sandbox, "job->width == job->height && job->width % 4 == 0");
    let passed = sandbox.run("plugin check particular").exits(0).stdout;
    assert!(
        passed.split(' ').nth(3).unwrap().parse::<usize>().unwrap() > 100,
        "few sizes were found: {passed}"
    );
    particular(&sandbox, "job->width == 37");
    sandbox.run("plugin check particular").exits(1).prints("NOT CHECKED").prints("CHOOSES_ENDS");
    sandbox.run("plugin check particular --size 37x3").exits(0);
}

#[test]
fn an_error_names_no_end_that_was_not_typed() {
    let run = Sandbox::new().run("--algo cave --exit auto --exit 3,3").exits(2);
    assert!(!run.stderr.contains("farthest"), "{}", run.stderr);
}
