use mazehost_plugin_api::harness::Trial;
use mazehost_plugin_api::{Cell, Grid, assert_conforms};

use super::Picture;

const WIDTH: usize = 60;
const HEIGHT: usize = 44;

/// A face with a hole for an eye, a thin tail, and a ball that lies apart from it.
fn is_dark((x, y): (usize, usize)) -> bool {
    let within = |middle_x: usize, middle_y: usize, radius: usize| {
        x.abs_diff(middle_x).pow(2) + y.abs_diff(middle_y).pow(2) < radius.pow(2)
    };
    let is_tail = (34..56).contains(&x) && (32..34).contains(&y);
    (within(22, 22, 18) && !within(17, 16, 4)) || is_tail || within(51, 10, 5)
}

fn for_each_maze(check: impl Fn(&Grid)) {
    let mut trial = Trial::of::<Picture>(WIDTH, HEIGHT);
    let size = trial.case.size;
    for (index, darkness) in trial.case.brief.pictures.iter_mut().enumerate() {
        *darkness = u8::MAX * u8::from(is_dark(size.position(index)));
    }
    (0..12).for_each(|seed| trial.run(seed, &check).unwrap());
}

fn share(cells: impl Iterator<Item = Cell>, test: impl Fn(Cell) -> bool) -> f64 {
    let passed: Vec<_> = cells.map(test).collect();
    passed.iter().filter(|&&passed| passed).count() as f64 / passed.len() as f64
}

#[test]
fn it_conforms() {
    assert_conforms::<Picture>();
}

#[test]
fn the_solution_shades_every_part_of_the_picture_and_little_else() {
    for_each_maze(|grid| {
        let depths = grid.distances(grid.solution());
        let covered = |part: &dyn Fn(usize, usize) -> bool| {
            let dark = grid.cells().filter(|&cell| is_dark(grid.position(cell)));
            share(dark.filter(|&cell| part(grid.position(cell).0, grid.position(cell).1)), |cell| {
                depths[cell.index()] == Some(0)
            })
        };
        let parts =
            [covered(&|_, _| true), covered(&|x, y| x > 40 && y < 20), covered(&|x, y| x > 40 && y > 20)];
        assert!(parts[0] > 0.8 && parts[1] > 0.7 && parts[2] > 0.5, "{parts:?}");
        assert!(share(grid.solution().iter().copied(), |cell| is_dark(grid.position(cell))) > 0.93);
    });
}

#[test]
fn the_walls_look_alike_inside_the_picture_and_round_it() {
    for_each_maze(|grid| {
        let is_dead_end = |cell| grid.passages(cell).len() == 1;
        let is_straight =
            |cell| grid.passages(cell).into_iter().all(|dir| grid.passages(cell).contains(dir.opposite()));
        for test in [&is_dead_end as &dyn Fn(Cell) -> bool, &is_straight] {
            let [inside, outside] = [true, false]
                .map(|dark| share(grid.cells().filter(|&cell| is_dark(grid.position(cell)) == dark), test));
            assert!((inside - outside).abs() < 0.1, "{inside} {outside}");
        }
        // In any maze about half of the walls are open, and the outline must not stand out from that.
        let dark = grid.cells().filter(|&cell| is_dark(grid.position(cell)));
        let sides = dark.flat_map(|cell| grid.neighbours(cell).into_iter().map(move |dir| (cell, dir)));
        let outline: Vec<_> =
            sides.filter(|&(cell, dir)| !is_dark(grid.position(grid.step(cell, dir)))).collect();
        let open = outline.iter().filter(|&&(cell, dir)| grid.passages(cell).contains(dir)).count();
        assert!(10 * open > 3 * outline.len(), "{open} of {}", outline.len());
    });
}

#[test]
fn its_ends_lie_far_apart_on_the_outer_wall() {
    for_each_maze(|grid| {
        let ends = [grid.entry(), grid.exit().unwrap()];
        let [(x, y), (far_x, far_y)] = ends.map(|end| grid.position(end));
        assert!(x.abs_diff(far_x) + y.abs_diff(far_y) >= WIDTH);
        assert!(ends.iter().all(|&end| grid.neighbours(end).len() < 4));
    });
}

#[test]
fn wrong_turns_of_more_than_one_cell_lie_all_along_the_way() {
    for_each_maze(|grid| {
        let depths = grid.distances(grid.solution());
        let leads_astray = |&cell: &Cell| {
            let mut beside = grid.passages(cell).into_iter().map(|dir| grid.step(cell, dir));
            beside.any(|next| depths[next.index()] == Some(1) && grid.passages(next).len() > 1)
        };
        let longest_stretch = grid.solution().split(leads_astray).map(<[_]>::len).max().unwrap();
        assert!(longest_stretch < 50, "{longest_stretch}");
    });
}

#[test]
fn a_blank_picture_is_declined() {
    let mut trial = Trial::of::<Picture>(20, 20);
    trial.case.brief.pictures.fill(100);
    assert!(trial.run(1, |_| ()).unwrap_err().contains("no open cell is dark"));
}
