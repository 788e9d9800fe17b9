//! A plugin that goes wrong in whichever way its `fault` option, or `$MAZEHOST_TEST_FAULT`, says.
//! Some faults are only for the variable, so that they apply with every value of the options.

use std::collections::HashSet;
use std::hint::black_box;
use std::process::Stdio;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use mazehost_plugin_api::{Dir, DisjointSets, Generator, Grid, OptionSpec, Options, Rng, export};

struct Faulty;

export!(Faulty);

impl Generator for Faulty {
    const SUMMARY: &str = "Goes wrong \x1b[31mon purpose</script><b>";
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::choice(
            "fault",
            "how to go wrong",
            &[
                "none",
                "panic",
                "abort",
                "segfault",
                "overflow",
                "exit",
                "hang",
                "fork",
                "cycle",
                "unreached",
                "border",
                "mask",
                "print",
                "slow",
                "unseeded",
                "constant",
                "hash-order",
                "mumble",
                "mumble-and-panic",
                "read",
            ],
        ),
        OptionSpec::integer("odds", "go wrong in one maze out of this many", 1, 1, 1000),
    ];

    fn decline(grid: &Grid, _: &Options) -> Option<String> {
        let is_picky = std::env::var("MAZEHOST_TEST_FAULT").is_ok_and(|fault| fault == "even-only");
        (is_picky && grid.width() % 2 == 1).then(|| {
            eprintln!("declining in process {}", std::process::id());
            "it needs an even width".into()
        })
    }

    fn carve(grid: &mut Grid, rng: &mut Rng, options: &Options) {
        static CALLS: AtomicU64 = AtomicU64::new(0);
        let forced = std::env::var("MAZEHOST_TEST_FAULT");
        if let Some(method) = forced.as_deref().ok().and_then(|fault| fault.strip_prefix("misuse ")) {
            misuse(grid, rng, options, method);
        }
        if forced.as_deref() == Ok("longest-odds") {
            assert!(options.integer("odds") < 1000, "those odds are too long");
        }
        let is_due = rng.below(options.integer("odds") as usize) == 0;
        let fault = if is_due { forced.as_deref().unwrap_or(options.choice("fault")) } else { "none" };
        match fault {
            "unreached" => return,
            "unseeded" => *rng = Rng::new(CALLS.fetch_add(1, Ordering::Relaxed)),
            "constant" => *rng = Rng::new(0),
            "hash-order" => *rng = Rng::new((0..64).collect::<HashSet<u64>>().into_iter().next().unwrap()),
            _ => misbehave(fault),
        }
        let mut trail = vec![grid.entry()];
        while let Some(&cell) = trail.last() {
            match rng.pick(grid.unvisited(cell)) {
                Some(dir) => trail.push(grid.carve(cell, dir)),
                None => drop(trail.pop()),
            }
        }
        spoil(grid, fault);
    }
}

fn misbehave(fault: &str) {
    match fault {
        "panic" => panic!("the minotaur got me"),
        "abort" => std::process::abort(),
        // SAFETY: none; the crash is the point.
        "segfault" => unsafe { black_box(std::ptr::dangling_mut::<u8>()).write_volatile(1) },
        "overflow" => drop(black_box(recurse(0))),
        "exit" => std::process::exit(0),
        "hang" | "fork" => {
            let _child = (fault == "fork").then(start_sleeper);
            eprintln!("hanging");
            loop {
                std::thread::sleep(Duration::from_secs(1));
            }
        }
        "read" => eprintln!("read {} bytes", std::io::read_to_string(std::io::stdin()).unwrap().len()),
        "print" => println!("chatter \x1b[2J on stdout"),
        "mumble" | "mumble-and-panic" => {
            print!("half a line");
            assert_eq!(fault, "mumble");
        }
        "slow" => {
            // Waits for the test to say that it has overwritten this file.
            eprintln!("waiting");
            while !std::path::Path::new("go").exists() {
                std::thread::sleep(Duration::from_millis(5));
            }
        }
        _ => {}
    }
}

fn start_sleeper() -> std::process::Child {
    // Windows has no `sleep`, but its shell waits for a line that never comes.
    let (program, argument) = if cfg!(windows) { ("cmd", "/q") } else { ("sleep", "1000") };
    let mut command = std::process::Command::new(program);
    command.arg(argument).stdin(Stdio::piped()).stdout(Stdio::null()).spawn().expect("the system has it")
}

/// Gives `method` a bad argument. The tests search this file for its name, to check the line of the panic.
#[inline(never)]
fn misuse(grid: &mut Grid, rng: &mut Rng, options: &Options, method: &str) {
    let outside = (0..=grid.height()).fold(grid.entry(), |cell, _| grid.step(cell, Dir::NORTH));
    let outside = grid.step(outside, Dir::NORTH);
    match method {
        "carve" => _ = grid.carve(outside, Dir::EAST),
        "build" => grid.build(outside, Dir::EAST),
        "neighbour" => _ = grid.neighbour(outside, Dir::EAST),
        "neighbours" => _ = grid.neighbours(outside),
        "unvisited" => _ = grid.unvisited(outside),
        "visited" => _ = grid.visited(outside),
        "passages" => _ = grid.passages(outside),
        "visit" => grid.visit(outside),
        "is_visited" => _ = grid.is_visited(outside),
        "set_mark" => grid.set_mark(outside, true),
        "is_marked" => _ = grid.is_marked(outside),
        "set_heading" => grid.set_heading(outside, Dir::EAST),
        "heading" => _ = grid.heading(outside),
        "extend_frontier" => grid.extend_frontier(outside, &mut Vec::new()),
        "explore" => _ = grid.explore(outside, rng),
        "wander" => _ = grid.wander(outside, rng),
        "carve_if" => grid.carve_rows(|row| row.carve_if(true, row.columns().end, Dir::EAST)),
        "row" => grid.carve_rows(|row| _ = row.neighbours(row.columns().end)),
        "find" => _ = DisjointSets::new(grid).find(outside),
        "join" => _ = DisjointSets::new(grid).join(grid.entry(), outside),
        "number" => _ = options.number("odds"),
        _ => {}
    }
}

fn recurse(depth: u64) -> u64 {
    if black_box(true) { black_box([recurse(depth + 1); 64])[0] } else { depth }
}

fn spoil(grid: &mut Grid, fault: &str) {
    let is_spoiled_at = |cell| {
        let has_east = grid.neighbour(cell, Dir::EAST).is_some();
        let is_on_border = grid.position(cell).0 + 1 == grid.width();
        match fault {
            "cycle" => has_east && !grid.passages(cell).contains(Dir::EAST),
            "border" => is_on_border,
            "mask" => !has_east && !is_on_border,
            _ => false,
        }
    };
    if let Some(cell) = grid.cells().find(|&cell| is_spoiled_at(cell)) {
        grid.carve(cell, Dir::EAST);
    }
}
