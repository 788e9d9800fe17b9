//! The viewer and the game, on a pseudo-terminal.

use vt100::{Color, Screen};

use crate::support::hex::Hex;
use crate::support::system::is_deserted;
use crate::support::terminal::{ARROWS, Terminal};
use crate::support::{Sandbox, build, eventually};

/// So slow that only keys move the animation on.
const FROZEN: &str = "--size 12x9 --seed 5 --render-delay 1000";

fn backgrounds(screen: &Screen) -> Vec<Color> {
    (0..22 * 80).map(|at| screen.cell(at / 80, at % 80).unwrap().bgcolor()).collect()
}

fn has_braille(screen: &Screen) -> bool {
    screen.contents().chars().any(|glyph| ('⠁'..='⣿').contains(&glyph))
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn keys_steer_the_animation() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, &format!("NO_COLOR=1 mazehost view {FROZEN}"));
    terminal.shows("dfs  seed 5  12x9  path ").shows("perfect  carving 0%").shows("▒▒");
    terminal.press(" ").shows("paused 0%").press(" ").shows("carving 0%");
    terminal.press(".").shows("@@").press(&".".repeat(20)).lacks("paused 0%").shows("paused");
    terminal.press("++").shows("x4").press("---").shows("x1/2");
    terminal.press("\r").shows("••").lacks("░").press("s").lacks("•").press("s").shows("••");
    terminal.press("S").shows("astar").lacks("•");
    terminal.press("?").shows("next algorithm").press("?").lacks("next algorithm");
    terminal
        .press("\rz")
        .shows("▀")
        .press("z")
        .until("it is in braille", has_braille)
        .press("z")
        .shows("████████");
    terminal.press("l").shows("loops  paused").press("l").shows("perfect  paused");
    terminal.press("a").shows("dungeon  seed 5 ").press("g").lacks("seed 5 ");
    assert!(backgrounds(&terminal.screen()).iter().all(|&colour| colour == Color::Default));
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn themes_come_in_true_colour_and_in_256_colours() {
    let sandbox = Sandbox::new();
    let has = |colour| move |screen: &Screen| backgrounds(screen).contains(&colour);
    let mut terminal = Terminal::start(&sandbox, &format!("mazehost view {FROZEN}"));
    terminal.shows("Classic").until("the 42 is blue", has(Color::Rgb(0x5b, 0x7c, 0xfa)));
    terminal.press("t").shows("Biohazard").until("the 42 is yellow", has(Color::Rgb(0xff, 0xd8, 0x14)));
    terminal.press("t").shows("Virus").press("t").shows("Classic");
    Terminal::start(&sandbox, "COLORTERM= mazehost view").until("the 42 is blue", has(Color::Idx(69)));
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn a_large_maze_is_panned_and_a_tiny_window_survived() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::start(&sandbox, "NO_COLOR=1 mazehost view --size 300x300 --seed 1");
    terminal.shows("300x300").press("\r").shows("S").press(ARROWS[1]).lacks("S").press(ARROWS[3]).shows("S");
    terminal.resize(3, 2).press("?p").resize(100, 30).shows("0 moves");
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn q_writes_what_the_headless_run_writes() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", "width = 12\nheight = 9\nseed = 5\nanimate = true\noutput_file = 'seen.txt'");
    let mut terminal = Terminal::start(&sandbox, "mazehost c.toml");
    terminal
        .shows("dfs")
        .press("a")
        .shows("dungeon")
        .press("a")
        .shows("eller")
        // The dungeon has loops too, and stays on the screen until the next maze is made.
        .shows("  perfect  ")
        .press("l")
        .shows("  loops  ")
        .press("q");
    assert!(terminal.shows("to make it again").ends().success());
    assert_eq!(sandbox.read("seen.txt"), sandbox.stdout("c.toml -o - --algo eller --perfect false"));

    let mut terminal = Terminal::start(&sandbox, "mazehost c.toml --headless");
    assert!(terminal.shows("written to seen.txt").shows("┌").ends().success());
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn a_maze_is_played_to_its_end_and_its_file_left_alone() {
    let sandbox = Sandbox::new();
    let text = sandbox.stdout("--size 45x20 --seed 2").to_lowercase();
    let path = Hex::parse(&text.to_uppercase()).path;
    sandbox.write("maze.txt", &text);
    for keys in [ARROWS, ["w", "d", "s", "a"], ["k", "l", "j", "h"]] {
        let moves: String = path.chars().map(|letter| keys["NESW".find(letter).unwrap()]).collect();
        let mut terminal = Terminal::start(&sandbox, "NO_COLOR=1 mazehost play maze.txt");
        terminal.shows("0 moves").press(" ").shows("•").press("f").shows("░").press(keys[0]).press(&moves);
        terminal.shows(&format!("Moves  {0}, shortest {0}: a perfect run", path.len()));
        terminal.press("r").shows(" 0 moves").press("\x1b").shows("p play").press("q");
        assert!(terminal.ends().success());
    }
    Terminal::start(&sandbox, "mazehost view maze.txt -o maze.txt").shows("would be lost");
    Terminal::start(&sandbox, "mazehost view maze.txt --seed 1").shows("`--seed` is for making a maze");
    assert_eq!(sandbox.read("maze.txt"), text);
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn plugins_are_picked_up_live_and_their_failures_are_messages() {
    let sandbox = Sandbox::new();
    let mut terminal =
        Terminal::start(&sandbox, &format!("MAZEHOST_TEST_FAULT=segfault mazehost view {FROZEN} -o m.txt"));
    terminal.shows("dfs  seed 5");
    sandbox.copy(build::plugin("faulty"), "plugins/mine.so");
    terminal.shows("new plugin: mine").press("a").shows("SIGSEGV");
    sandbox.copy(build::plugin("wilson"), "plugins/mine.so");
    assert!(terminal.shows("mine  seed 5").press("q").ends().success());
    assert_eq!(sandbox.read("m.txt"), sandbox.stdout(&format!("{FROZEN} --algo wilson")));
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn a_hanging_plugin_holds_no_key_up() {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("faulty"), "plugins/faulty.so");
    let hanging = "mazehost view --algo faulty --opt fault=hang --timeout";
    Terminal::start(&sandbox, &format!("{hanging} 0.2"))
        .shows("`--timeout SECONDS`")
        .press("a")
        .shows("fractal  ");
    let mut terminal = Terminal::start(&sandbox, &format!("{hanging} 0"));
    assert!(terminal.shows("running faulty").press("q").ends().success());
    eventually("the worker is gone", || is_deserted(&sandbox.path("")));
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn ctrl_c_and_sigterm_restore_the_terminal_and_write_nothing() {
    let sandbox = Sandbox::new();
    let start = || Terminal::start(&sandbox, "mazehost view -o maze.txt");
    assert_eq!(start().shows("dfs  seed").press("\x03").ends().signal(), Some("Interrupt"));
    let mut terminal = start();
    sandbox.shell(&format!("kill -TERM {}", terminal.shows("dfs  seed").pid())).exits(0);
    assert_eq!(terminal.ends().signal(), Some("Terminated"));
    assert_eq!(sandbox.list("."), [""; 0]);
}

#[test]
fn nothing_opens_without_a_terminal() {
    let sandbox = Sandbox::new();
    sandbox.run("view").refuses("needs a terminal");
    sandbox.run("play").refuses("needs a terminal");
    assert_eq!(sandbox.stdout("--seed 1 --animate"), sandbox.stdout("--seed 1"));
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn a_plugin_in_this_process_is_loaded_anew_when_it_is_rebuilt() {
    let sandbox = Sandbox::new();
    sandbox.copy(build::plugin("kruskal"), "plugins/mine.so");
    let mut terminal =
        Terminal::start(&sandbox, &format!("mazehost view {FROZEN} --algo mine --in-process -o m.txt"));
    terminal.shows("mine  seed 5");
    let expected = sandbox.stdout(&format!("{FROZEN} --algo dfs"));
    sandbox.copy(build::plugin("dfs"), "plugins/mine.so");
    terminal.shows(&format!("path {} ", Hex::parse(&expected).path.len())).shows("loaded again");
    assert!(terminal.press("q").ends().success());
    assert_eq!(sandbox.read("m.txt"), expected);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's setsid")]
fn the_viewer_ends_when_its_terminal_closes_with_no_signal() {
    let sandbox = Sandbox::new();
    // In a session of its own it gets no SIGHUP.
    let pair = portable_pty::native_pty_system().openpty(portable_pty::PtySize::default()).unwrap();
    let device: std::path::PathBuf = cfg_select! {
        unix => pair.master.tty_name().unwrap(),
        _ => "CON".into(),
    };
    let terminal = || std::fs::File::options().read(true).write(true).open(&device).unwrap();
    let mut viewer = sandbox
        .program("setsid")
        .args(["mazehost", "view"])
        .stdin(terminal())
        .stdout(terminal())
        .spawn()
        .unwrap();
    let mut screen = pair.master.try_clone_reader().unwrap();
    let mut shown = Vec::new();
    while !String::from_utf8_lossy(&shown).contains("maze") {
        std::io::Read::read_to_end(&mut std::io::Read::take(&mut screen, 64), &mut shown).unwrap();
    }
    drop((screen, pair));
    eventually("the viewer ends", || viewer.try_wait().unwrap().is_some());
    assert!(!viewer.wait().unwrap().success());
}

#[test]
#[cfg_attr(windows, ignore = "needs a terminal of Unix")]
fn other_grids_are_previewed_animated_and_written_but_not_played() {
    let sandbox = Sandbox::new();
    let mut preview = Terminal::start(&sandbox, "NO_COLOR=1 mazehost --grid circle --rings 6 -o maze.json");
    preview.shows("written to maze.json").shows("S").shows("E").until("it is in braille", has_braille);

    let mut terminal = Terminal::start(&sandbox, "NO_COLOR=1 mazehost view maze.json --render-delay 1000");
    terminal.shows("circle of 6 rings").lacks("•").press("\r").shows("•").press("p").shows("needs squares");

    let floors = "--grid floors --floors 2 --size 8x6 --seed 5";
    let mut terminal = Terminal::start(
        &sandbox,
        &format!("NO_COLOR=1 mazehost view {floors} --render-delay 1000 -o floors.json"),
    );
    terminal.shows("carving 0%").shows("2-floor 8x6").lacks("▲").press("\r").shows("▲").shows("▼");
    assert!(terminal.press("q").ends().success());
    assert_eq!(sandbox.read("floors.json"), sandbox.stdout(floors));
}
