//! Keys change plain state, so none of this needs a terminal.

use crossterm::event::KeyCode;
use mazehost_core::config::Settings;
use mazehost_core::draw::{Phase, Tile, Tiles};
use mazehost_core::generate::MOST_STEPS;
use mazehost_core::{AnyMaze, Direction, GridKind, Item, Maze, MazeBuilder, Outline};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::camera::Pair;
use super::playback::Playback;
use super::state::{Effect, MazeRequest};
use super::{Viewer, screen};
use crate::colours::ColourSupport;

fn viewer_of(builder: &MazeBuilder, step_cap: usize, render_delay: Option<f64>) -> Viewer {
    let mut settings = Settings::default();
    settings.render_delay = render_delay;
    let mut viewer = Viewer::new(&settings, false);
    viewer.resize(80, 24);
    let maze = builder.factory().unwrap().make_recorded(1, step_cap).unwrap();
    viewer.show(Playback::new(maze, "test".into(), viewer.solver));
    viewer
}

fn usual() -> Viewer {
    viewer_of(&Maze::builder(), MOST_STEPS, None)
}

fn playback(viewer: &Viewer) -> &Playback {
    viewer.playback.as_ref().unwrap()
}

/// Presses each of `keys`, and returns the effect of the last.
fn press(viewer: &mut Viewer, keys: &str) -> Option<Effect> {
    let key = |c| if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) };
    keys.chars().fold(None, |_, c| viewer.press(key(c)))
}

fn tiles(tiles: &Tiles) -> Vec<Tile> {
    (0..tiles.height()).flat_map(|y| tiles.row(y)).collect()
}

#[test]
fn the_frame_rate_does_not_cap_the_speed() {
    let mut viewer = viewer_of(&Maze::builder(), MOST_STEPS, Some(1.0 / 1024.0));
    viewer.pass_time(0.125);
    assert_eq!(playback(&viewer).position, 128);
    press(&mut viewer, "+");
    viewer.pass_time(0.125);
    assert_eq!(playback(&viewer).position, 384);
    press(&mut viewer, "..");
    viewer.pass_time(5.0);
    assert_eq!((playback(&viewer).position, viewer.is_moving()), (386, false));
}

#[test]
fn every_algorithm_replays_to_its_maze_within_seconds_even_from_a_short_log() {
    for (algorithm, cap) in
        [("aldous-broder", MOST_STEPS), ("recursive-division", 50), ("eller", MOST_STEPS), ("prim", 50)]
    {
        let mut viewer = viewer_of(&Maze::builder().size(60, 40).algorithm(algorithm).loops(0.1), cap, None);
        let shown = viewer.playback.as_mut().unwrap();
        shown.step(shown.timeline.span(Phase::Search).start);
        shown.tiles.set_head(None);
        assert!(tiles(&shown.tiles) == tiles(&Tiles::new(&shown.maze, &[])), "{algorithm}");

        let mut viewer = viewer_of(&Maze::builder().size(60, 40).algorithm(algorithm), cap, None);
        viewer.pass_time(6.0);
        assert!(!viewer.is_moving());
    }
}

#[test]
fn the_solution_is_hidden_shown_and_sought_again() {
    let mut viewer = usual();
    for (keys, has_path) in [("\n", true), ("s", false), ("s", true), ("S", false), ("\n", true)] {
        press(&mut viewer, keys);
        assert_eq!(tiles(&playback(&viewer).tiles).contains(&Tile::Path), has_path, "after {keys:?}");
    }
    assert_eq!(viewer.solver.name(), "astar");
}

#[test]
fn a_new_plugin_comes_next_and_a_rebuilt_one_runs_again() {
    let mut viewer = usual();
    let all = || ["bfs", "dfs", "eller", "mine"].map(String::from).to_vec();
    assert_eq!(viewer.set_algorithms(all(), &["mine".into()]), None);
    for expected in ["mine", "bfs", "dfs"] {
        assert_eq!(press(&mut viewer, "a"), Some(Effect::Make));
        assert_eq!(viewer.request.as_ref().unwrap().algorithm, expected);
    }
    assert_eq!(viewer.set_algorithms(all(), &["dfs".into()]), Some(Effect::Make));
}

#[test]
fn walls_stop_the_slime_and_the_timer_starts_with_its_first_move() {
    let mut viewer = viewer_of(&Maze::builder().size(200, 1), MOST_STEPS, None);
    press(&mut viewer, "pwas");
    viewer.pass_time(9.0);
    press(&mut viewer, "dl");
    viewer.pass_time(2.0);
    let game = viewer.game.as_ref().unwrap();
    assert_eq!((game.slime.x, game.moves, game.seconds), (2, 2, 2.0));

    press(&mut viewer, " f");
    let game = viewer.game.as_ref().unwrap();
    assert_eq!(
        [3, 5, 7, 19].map(|x| game.tile(x, 1)),
        [Tile::Searched, Tile::Head, Tile::Path, Tile::Uncarved]
    );
    press(&mut viewer, &"d".repeat(300));
    assert!(viewer.game.as_ref().is_some_and(|game| game.is_won && game.moves == 199));
    let view = viewer.camera.view();
    assert_eq!(view.corner, Pair { x: 361, y: 0 });
    assert_eq!(view.size, Pair { x: 40, y: 3 });
}

#[test]
fn any_window_can_be_drawn_in_and_shows_the_status_if_it_has_room() {
    let mut viewer = usual();
    viewer.fail("a long message ".repeat(30), None);
    for key in ["", "z", "z", "?", "p", "z", "?"] {
        press(&mut viewer, key);
        for (columns, lines) in [(0, 0), (1, 1), (2, 3), (7, 2), (1, 50), (30, 5), (200, 60)] {
            let mut buffer = Buffer::empty(Rect::new(0, 0, columns, lines));
            viewer.resize(columns.into(), lines.into());
            screen::draw(&viewer, ColourSupport::None, &mut buffer);
            let text: String = buffer.content.iter().map(ratatui::buffer::Cell::symbol).collect();
            assert_eq!(text.contains("seed 1  20x15"), columns >= 30);
        }
    }
}

fn screen_of(viewer: &mut Viewer, (columns, lines): (u16, u16)) -> Vec<String> {
    let mut buffer = Buffer::empty(Rect::new(0, 0, columns, lines));
    viewer.resize(columns.into(), lines.into());
    screen::draw(viewer, ColourSupport::None, &mut buffer);
    buffer
        .content
        .chunks(columns.into())
        .map(|line| line.iter().map(ratatui::buffer::Cell::symbol).collect())
        .collect()
}

#[test]
fn a_cropped_maze_says_so_and_a_small_one_grows() {
    let mut viewer = viewer_of(&Maze::builder().size(200, 100), MOST_STEPS, None);
    assert!(screen_of(&mut viewer, (80, 24))[23].contains("cropped: arrows pan"));
    let mut viewer = usual();
    for (window, columns) in [((100, 35), 82), ((200, 50), 123), ((240, 70), 164)] {
        let screen = screen_of(&mut viewer, window);
        assert_eq!(screen.iter().find(|line| line.contains('█')).unwrap().trim().chars().count(), columns);
        assert!(!screen.last().unwrap().contains("cropped"));
    }
}

#[test]
fn each_hint_is_shown_and_named() {
    for (algorithm, words, tile) in [
        ("kruskal", "keeps a wall", Tile::Fault),
        ("hunt-kill", "scans", Tile::Searched),
        ("wilson", "erases a loop", Tile::Discarded),
        ("dfs", "extends its trail", Tile::Trail),
    ] {
        let mut viewer = viewer_of(&Maze::builder().size(8, 6).algorithm(algorithm), MOST_STEPS, None);
        press(&mut viewer, " ");
        let is_shown = |_| {
            press(&mut viewer, ".");
            let is_named = screen_of(&mut viewer, (80, 24))[23].contains(words);
            let playback = playback(&viewer);
            is_named
                && playback.hints().into_values().chain(tiles(&playback.tiles)).any(|shown| shown == tile)
        };
        assert!((0..100).any(is_shown), "{algorithm}");
    }
}

#[test]
fn each_kind_of_maze_is_shown_and_then_played_or_refused() {
    let mut builders: Vec<_> = GridKind::ALL.iter().map(|&grid| Maze::builder().grid(grid)).collect();
    for grid in [GridKind::Square, GridKind::Hexagon] {
        builders.push(Maze::builder().grid(grid).outline(Outline::Heart).fit_outline());
    }
    builders.push(Maze::builder().algorithm("dungeon"));
    let made = builders.iter().map(|builder| viewer_of(builder, MOST_STEPS, None));
    let room =
        AnyMaze::read("########\n#S...#.#\n#....#.#\n#.##...#\n#....#E#\n########\n".as_bytes()).unwrap();
    assert!(room.is_tile_map());
    let read = Viewer::new(&Settings::default(), false).showing(room, "room".into());

    for mut viewer in made.chain([read]) {
        let maze = playback(&viewer).maze.clone();
        let name = maze.command().unwrap_or_default();
        let mut press_and_look = |keys: &str| {
            press(&mut viewer, keys);
            let lines = screen_of(&mut viewer, (200, 60));
            (lines[..58].concat(), lines[59].clone())
        };
        // Each zoom is drawn while the maze is carved.
        for _ in 0..3 {
            press_and_look(".....z");
        }
        let (solved, _) = press_and_look("\n");
        assert!(['S', 'E', '•'].iter().all(|&mark| solved.contains(mark)), "{name}");

        let (_, said) = press_and_look("p");
        let Some(squares) = maze.as_square() else {
            assert!(said.contains("this game needs squares"), "{name}");
            continue;
        };
        let key = |&direction: &Direction| ['w', 'd', 's', 'a'][direction as usize];
        let (won, _) = press_and_look(&squares.solution().unwrap().iter().map(key).collect::<String>());
        assert!(won.contains("a perfect run"), "{name}");
    }
}

/// A corridor of seven cells, which is entered in its third.
fn corridor_with(items: impl IntoIterator<Item = Item>) -> Viewer {
    let mut maze = Maze::from_walls(7, 1, &[0xD, 0x5, 0x5, 0x5, 0x5, 0x5, 0x7], (2, 0), (6, 0)).unwrap();
    maze.set_items(items).unwrap();
    Viewer::new(&Settings::default(), false).showing(maze.into(), "corridor".into())
}

fn key_and_lock() -> [Item; 2] {
    [Item::new("key", (0, 0)).with_text("A"), Item::new("lock", (3, 0)).with_text("A")]
}

#[test]
fn a_lock_stops_the_slime_until_it_has_the_key() {
    let mut viewer = corridor_with(key_and_lock());
    let mut play = |keys: &str| {
        press(&mut viewer, keys);
        let game = viewer.game.as_ref().unwrap();
        (game.slime.x, game.moves, screen_of(&mut viewer, (80, 24)).join("\n"))
    };
    let (x, moves, screen) = play("pd");
    assert_eq!((x, moves), (2, 0));
    for words in ["⌐A", "#A", "keys: none yet", "locked: fetch the key A first"] {
        assert!(screen.contains(words), "{words}\n{screen}");
    }
    assert!(play("aa").2.contains("you take the key A"));
    let (x, _, screen) = play("ddd");
    assert_eq!(x, 3);
    assert!(screen.contains("keys: A") && !screen.contains("⌐A"), "{screen}");
    assert!(play("ddd").2.contains("shortest 8: a perfect run"));
    // Starting again puts the key back.
    assert_eq!(play("rd").0, 2);
}

#[test]
fn a_hint_leads_to_the_key_and_is_rubbed_out_whole() {
    let mut viewer = corridor_with(key_and_lock());
    let mut has_path_after = |keys: &str| {
        press(&mut viewer, keys);
        [2, 4, 6].map(|x| viewer.game.as_ref().unwrap().tile(x, 1) == Tile::Path)
    };
    assert_eq!(has_path_after("p "), [true; 3]);
    assert_eq!(has_path_after("a"), [false; 3]);
    assert_eq!(has_path_after("add "), [false, false, true]);
}

#[test]
fn a_sign_of_any_text_keeps_to_its_cell() {
    for text in ["12345", "迷路迷路", "👩‍👩‍👧x", "e\u{301}", "\u{202E}abc", "\u{200B}", &"W".repeat(200)]
    {
        let items = [("label", 0), ("key", 2), ("treasure", 4), ("lock", 6)];
        let mut viewer = corridor_with(items.map(|(kind, x)| Item::new(kind, (x, 0)).with_text(text)));
        for sign in (0..15).filter_map(|x| playback(&viewer).signs.at(x, 1)) {
            for columns in 0..10 {
                let shown = sign.text(columns);
                assert!(super::signs::width(&shown) <= columns && !shown.contains('\u{202E}'), "{shown}");
            }
        }
        for key in ["", "z", "z", "p", "z"] {
            press(&mut viewer, key);
            for window in [(1, 1), (3, 4), (9, 5), (80, 24), (200, 60)] {
                screen_of(&mut viewer, window);
            }
        }
    }
}

#[test]
fn items_show_on_every_grid_once_it_is_carved() {
    for &grid in GridKind::ALL {
        let builder = Maze::builder().grid(grid).size(6, 5).rings(3).add_on("treasure");
        let mut viewer = viewer_of(&builder, MOST_STEPS, None);
        assert!(!screen_of(&mut viewer, (200, 60)).concat().contains('$'), "{grid}");
        for keys in ["\n", "z", "z", "z"] {
            press(&mut viewer, keys);
            assert!(screen_of(&mut viewer, (200, 60)).concat().contains('$'), "{grid}");
        }
    }
}

#[test]
fn each_algorithm_takes_its_own_size_unless_one_is_set_and_keeps_the_add_ons() {
    let made = |maze: MazeBuilder, algorithm: &str| {
        let mut settings = Settings::default();
        settings.maze = maze.add_on("treasure");
        let request = MazeRequest { algorithm: algorithm.into(), seed: 1, has_loops: false };
        let maze = request.builder(&settings).build().unwrap();
        assert!(!maze.items().is_empty());
        (maze.width(), maze.height())
    };
    assert_eq!(made(Maze::builder(), "micromouse"), (16, 16));
    assert_eq!(made(Maze::builder().algorithm("micromouse"), "prim"), (20, 15));
    assert_eq!(made(Maze::builder().size(20, 15), "cave"), (20, 15));
}
