//! What `mazehost web` puts in a page. `make test-web` drives the page itself in a browser.

use serde_json::{Value, json};

use crate::support::{Sandbox, build};

fn data(sandbox: &Sandbox, arguments: &str) -> Value {
    data_of(&sandbox.stdout(&format!("web -o - {arguments}")))
}

pub fn data_of(page: &str) -> Value {
    let after = page.split_once(r#"type="application/json">"#).unwrap().1;
    serde_json::from_str(after.split_once("</script>").unwrap().0).unwrap()
}

fn each(items: &Value, field: &str) -> Value {
    items.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn the_flags_choose_algorithms_sizes_and_seeds() {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("faulty"), "plugins/mine.so");
    let page =
        data(&sandbox, "--algos Prims,mine,prim --sizes 9x7,12x8,9x7 --count 2 --seed 7 --opt weighted=true");
    assert_eq!(each(&page["algorithms"], "name"), json!(["prim", "mine"]));
    assert!(page["algorithms"][1]["summary"].as_str().unwrap().ends_with("</script><b>"));
    let mazes = &page["algorithms"][0]["mazes"];
    assert_eq!(each(mazes, "grid"), json!([0, 0, 1, 1]));
    assert_eq!(each(&page["grids"], "size"), json!(["9x7", "12x8"]));
    assert_eq!(mazes[2]["command"], "mazehost --size 12x8 --seed 7 --algo prim --opt weighted=true");

    let page = data(&sandbox, "--algo mine --size 10x8 --count 1");
    assert_eq!(each(&page["algorithms"], "name").as_array().unwrap()[..2], ["mine", "dfs"]);
    assert_eq!(each(&page["algorithms"][7]["mazes"], "grid"), json!([0]));
    assert_eq!(each(&page["grids"], "size"), json!(["10x8"]));
}

#[test]
fn what_no_page_could_hold_is_refused() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        ("web --algos dfs,prm", "did you mean `prim`"),
        ("web --sizes 1000x1000", "past its limit"),
        ("web --sizes 500x500", "2^22 cells in all"),
        ("web --grid circle --sizes 9x7", "replace `--sizes` with `--rings N`"),
        ("web --grid circle --rings 400", "past its limit"),
        ("web --grid circle --rings 250", "fewer `--rings`"),
        ("web --grid floors --floors 30 --sizes 100x100", "past its limit"),
        ("web --grid floors --floors 20 --sizes 100x100", "fewer `--floors`"),
        ("web --opt wieghted=1", "none of these algorithms has the option"),
        ("web -o page.pdf", "ends in .html"),
        ("--size 1000x1000 -o maze.html", "past its limit"),
    ] {
        sandbox.run(arguments).refuses(words);
    }
    assert_eq!(sandbox.list("."), [""; 0]);
}

#[test]
fn an_exit_in_the_corner_follows_the_size_and_algo_joins_algos() {
    let sandbox = Sandbox::new();
    sandbox.write("c.txt", "WIDTH=20\nHEIGHT=15\nEXIT=19,14");
    let page = data(&sandbox, "c.txt --sizes 10x10,30x30 --algo prim --algos dfs --count 1");
    assert_eq!(each(&page["algorithms"], "name"), json!(["prim", "dfs"]));
    assert_eq!(each(&page["algorithms"][0]["mazes"], "exits"), json!([[99], [899]]));
    sandbox.run("web --sizes 9x7 --size 9x9").refuses("cannot be used with");
}

#[test]
fn each_grid_has_sizes_of_its_own() {
    let sandbox = Sandbox::new();
    for (arguments, sizes) in [
        ("--grid circle", json!(["6 rings", "10 rings", "18 rings"])),
        ("--grid circle --rings 1", json!(["1 ring"])),
        ("--grid triangle", json!(["17x7", "37x15", "55x23"])),
        ("--grid floors --floors 2 --sizes 4x3,5x4", json!(["4x3", "5x4"])),
    ] {
        let page = data(&sandbox, &format!("{arguments} --algos dfs --count 1 --seed 1"));
        assert_eq!(each(&page["grids"], "size"), sizes);
    }
}

#[test]
fn an_algorithm_that_needs_rows_is_left_off_a_page_of_hexagons() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("web --grid hexagon --algos eller,dfs --size 5x4 --count 1 --seed 1").exits(0);
    assert!(run.stderr.contains("eller"), "{}", run.stderr);
    assert_eq!(each(&data_of(&sandbox.read("index.html"))["algorithms"], "name"), json!(["dfs"]));
}
