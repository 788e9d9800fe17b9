//! A plugin that goes wrong in whichever way its `fault` option, or `$MAZEHOST_TEST_FAULT`, says.

use std::hint::black_box;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use mazehost_plugin_api::{Dir, Generator, Grid, OptionSpec, Options, Rng, export};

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
            ],
        ),
        OptionSpec::integer("odds", "go wrong in one maze out of this many", 1, 1, 1000),
    ];

    fn carve(grid: &mut Grid, rng: &mut Rng, options: &Options) {
        static CALLS: AtomicU64 = AtomicU64::new(0);
        let forced = std::env::var("MAZEHOST_TEST_FAULT");
        let is_due = rng.below(options.integer("odds") as usize) == 0;
        let fault = if is_due { forced.as_deref().unwrap_or(options.choice("fault")) } else { "none" };
        match fault {
            "unreached" => return,
            "unseeded" => *rng = Rng::new(CALLS.fetch_add(1, Ordering::Relaxed)),
            "constant" => *rng = Rng::new(0),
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
            let _child = (fault == "fork").then(|| std::process::Command::new("sleep").arg("1000").spawn());
            eprintln!("hanging");
            loop {
                std::thread::sleep(Duration::from_secs(1));
            }
        }
        "print" => println!("chatter \x1b[2J on stdout"),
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
