use mazehost_plugin_api::harness::{Board, CarveError, OptionValue, Plugin, Size, Task, verify};
use mazehost_plugin_api::{Dir, Grid, assert_conforms};

use super::Dungeon;

/// What can be seen in a finished dungeon.
#[derive(Debug)]
struct Survey {
    /// The width and the height of each open rectangle.
    rooms: Vec<(usize, usize)>,
    /// Apart from the entry and the exit.
    dead_ends: usize,
    solid: usize,
    /// Apart from those inside rooms.
    loops: usize,
}

/// Carves a grid with a bar across its middle.
fn survey((width, height): (usize, usize), seed: u64, settings: &[(&str, f64)]) -> Result<Survey, String> {
    let size = Size { width, height };
    let board = Board::from_fn(size, |x, y| y != height / 2 || x < width / 3 || x >= width / 2);
    let task = Task { seed, entry: size.index(0, 0), exit: Some(size.index(width - 1, height - 1)) };
    let plugin = Plugin::linked::<Dungeon>().unwrap();
    let mut options = plugin.info().defaults();
    let mut cells = Vec::new();
    for &(name, value) in settings {
        let at = plugin.info().options.iter().position(|option| option.name == name).unwrap();
        options[at] = OptionValue::Number(value);
    }
    match plugin.carve(&board, &options, task, &mut cells, None) {
        Err(CarveError::Declined(reason)) => return Err(reason),
        outcome => outcome.unwrap(),
    }
    verify(&board, &mut cells.clone(), task, plugin.info(), None).unwrap();
    Ok(board.edit(&mut cells, task.entry, None, |grid| {
        let grid = &*grid;
        let rooms = find_rooms(grid);
        let with_passages = |count| grid.cells().filter(move |&cell| grid.passages(cell).len() == count);
        let solid = with_passages(0).count();
        let passages = grid.cells().map(|cell| grid.passages(cell).len()).sum::<usize>() / 2;
        let in_rooms: usize = rooms.iter().map(|(width, height)| (width - 1) * (height - 1)).sum();
        Survey {
            dead_ends: with_passages(1)
                .filter(|cell| cell.index() != task.entry && Some(cell.index()) != task.exit)
                .count(),
            loops: passages + 1 - (grid.cell_count() - solid) - in_rooms,
            rooms,
            solid,
        }
    }))
}

fn find_rooms(grid: &Grid) -> Vec<(usize, usize)> {
    let is_open = |x, y, dir| grid.at(x, y).is_some_and(|cell| grid.passages(cell).contains(dir));
    let is_floor = |x, y| {
        is_open(x, y, Dir::EAST)
            && is_open(x, y, Dir::SOUTH)
            && is_open(x + 1, y, Dir::SOUTH)
            && is_open(x, y + 1, Dir::EAST)
    };
    let mut rooms = Vec::new();
    for (x, y) in grid.cells().map(|cell| grid.position(cell)) {
        if is_floor(x, y) && (x == 0 || !is_floor(x - 1, y)) && (y == 0 || !is_floor(x, y - 1)) {
            let across = (x..grid.width()).take_while(|&x| is_floor(x, y)).count();
            let down = (y..grid.height()).take_while(|&y| is_floor(x, y)).count();
            assert!((x..x + across).all(|x| (y..y + down).all(|y| is_floor(x, y))), "a wall in a room");
            rooms.push((across + 1, down + 1));
        }
    }
    rooms
}

#[test]
fn it_conforms() {
    assert_conforms::<Dungeon>();
}

#[test]
fn rooms_come_in_the_number_and_the_sizes_asked_for() {
    for (count, min, max) in [(1, 2, 2), (7, 4, 8), (30, 2, 4), (65, 3, 9)] {
        let settings =
            [("rooms", count as f64), ("min-size", min as f64), ("max-size", max as f64), ("shortcuts", 0.0)];
        let mut sides = Vec::new();
        for seed in 0..20 {
            let dungeon = survey((40, 30), seed, &settings).unwrap();
            assert_eq!((dungeon.rooms.len(), dungeon.loops), (count, 0));
            sides.extend(dungeon.rooms.into_iter().flat_map(<[usize; 2]>::from));
        }
        // 65 rooms fit only at their smallest.
        let largest = if count == 65 { min } else { max };
        assert_eq!((sides.iter().min(), sides.iter().max()), (Some(&min), Some(&largest)));
    }
}

#[test]
fn by_default_the_rooms_suit_the_size() {
    for (size, count) in [((4, 3), 1), ((20, 15), 6), ((100, 100), 200)] {
        let settings = [("shortcuts", 0.0), ("min-size", if count == 1 { 2.0 } else { 3.0 })];
        assert_eq!(survey(size, 1, &settings).unwrap().rooms.len(), count);
    }
}

#[test]
fn pruning_fills_its_share_of_the_dead_ends() {
    for seed in 0..10 {
        let [none, half, all] =
            [0.0, 0.5, 1.0].map(|share| survey((60, 60), seed, &[("prune", share)]).unwrap());
        assert_eq!((none.solid, all.dead_ends), (0, 0));
        assert!((0.4..0.6).contains(&(half.dead_ends as f64 / none.dead_ends as f64)));
        assert!(0 < half.solid && half.solid < all.solid);
        assert_eq!((none.rooms, none.loops), (all.rooms, all.loops));
    }
}

#[test]
fn shortcuts_make_loops() {
    let [none, some, all] =
        [0.0, 0.25, 1.0].map(|share| survey((60, 60), 1, &[("shortcuts", share)]).unwrap().loops);
    assert!(none == 0 && some > 0 && all > 2 * some, "{none} {some} {all}");
}

#[test]
fn each_refusal_names_a_remedy() {
    let reason = |size, settings: &[_]| survey(size, 1, settings).unwrap_err();
    assert!(
        reason((9, 2), &[]).contains("no room of 3x3 fits; give it more open cells, or lower `min-size`")
    );
    assert!(reason((20, 15), &[("rooms", 99.0)]).contains("only 20 of the 99 rooms; lower `rooms`"));
    assert!(reason((20, 15), &[("min-size", 6.0)]).contains("raise `max-size`"));
}
