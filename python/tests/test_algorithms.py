import base64
import pickle
import random
import re
import zlib

import pytest

import mazehost
from mazehost import Dir, generate

GRIDS = ["square", "hexagon", "triangle", "octagon", "circle", "weave", "floors"]


@mazehost.algorithm("my-dfs")
def dfs(grid, rng):
    trail = [grid.entry()]
    while trail:
        if way := rng.pick(grid.unvisited(trail[-1])):
            trail.append(grid.carve(trail[-1], way))
        else:
            trail.pop()


@mazehost.algorithm("my-kruskal")
def kruskal(grid, rng):
    sets = mazehost.DisjointSets(grid)
    for cell, way in grid.shuffled_walls(rng):
        if sets.join(cell, grid.step(cell, way)):
            grid.carve(cell, way)
        else:
            grid.show_rejected(cell, way)


@mazehost.algorithm("my-wilson")
def wilson(grid, rng):
    grid.visit(grid.central_cell())
    for cell in grid.unvisited_cells():
        met = grid.explore(cell, rng)
        while cell != met:
            cell = grid.carve(cell, grid.heading(cell))


@mazehost.algorithm("comb", may_leave_forest=True)
def comb(grid, rng, north=0.5, times=1, label="", loud=False):
    assert (type(north), type(times), type(label), type(loud)) == (float, int, str, bool)
    for cell in grid.cells():
        ways = grid.neighbours(cell) & (Dir.NORTH | Dir.EAST)
        if Dir.NORTH in ways and (len(ways) == 1 or rng.chance(north)):
            grid.carve(cell, Dir.NORTH)
        elif ways:
            grid.carve(cell, Dir.EAST)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("name", ["dfs", "kruskal", "wilson"])
def test_the_same_algorithm_gives_the_same_maze_as_in_rust(grid, name):
    settings = {"grid": grid, "seed": 5, "braid": 0.3, "mask": "42" if grid == "square" else "none"}
    assert generate(algo=f"my-{name}", **settings) == generate(algo=name, **settings)


def test_it_is_animated_with_its_hints():
    ours, theirs = (generate(algo=algo, size=4, mask="none", seed=1) for algo in (kruskal, "kruskal"))
    assert ours.to_bytes("gif") == theirs.to_bytes("gif") and ours.command is None


def test_its_captions_and_groups_reach_the_page():
    def run(kind):
        @mazehost.algorithm("talker")
        def talker(grid, rng):
            grid.name_groups("Start")
            grid.explain(kind, "Digs on")
            grid.show_group(grid.entry(), 2)
            cell = grid.entry()
            while way := rng.pick(grid.unvisited(cell)):
                cell = grid.carve(cell, way)

        return generate(algo=talker, size=2, mask="none", seed=1).to_bytes("html").decode()

    page = run("carve")
    asides = zlib.decompress(base64.b64decode(re.search(r'"asides":"(.*?)"', page)[1])).decode()
    assert '"groupsName":"Start"' in page and '"Digs on"' in asides and '"group",0,3' in asides
    with pytest.raises(Exception, match="choose from: carve, build"):
        run("dig")


def test_options_have_the_types_of_their_defaults_and_a_forest_is_joined():
    assert (
        generate(algo="comb", options={"north": 1, "times": 2, "label": "x", "loud": True}).check("perfect")
        == []
    )
    with pytest.raises(mazehost.SettingsError, match="times"):
        generate(algo="comb", options={"times": 0.5})
    with pytest.raises(mazehost.SettingsError, match="square"):
        generate(algo="comb", grid="hexagon", mask="none")


def test_a_data_set_takes_its_function_along():
    pickled = pickle.dumps(mazehost.Dataset(4, seed=1, algos=["my_dfs", "prim"], mask="none"))
    mazehost.algorithm("my-dfs")(kruskal)
    try:
        assert list(pickle.loads(pickled)) == list(
            mazehost.Dataset(4, seed=1, algos=["dfs", "prim"], mask="none")
        )
    finally:
        mazehost.algorithm("my-dfs")(dfs)


def decline(grid, rng):
    raise mazehost.Declined("it needs luck")


@pytest.mark.parametrize(
    ("carve", "error", "words"),
    [
        (lambda grid, rng: None, mazehost.PluginError, "broken"),
        (lambda grid, rng: grid.open_all(), mazehost.PluginError, "loop|cycle"),
        (lambda grid, rng: 1 / 0, ZeroDivisionError, "zero"),
        (lambda grid, rng: grid.unvisited(grid.step(grid.entry(), Dir.NORTH)), IndexError, "outside"),
        (lambda grid, rng: grid.explore(grid.entry(), rng), ValueError, "never end"),
        (lambda grid, rng: (dfs(grid, rng), grid.wander(grid.entry(), rng)), ValueError, "never end"),
        (decline, mazehost.SettingsError, "declines this maze: it needs luck"),
    ],
)
def test_a_mistake_is_an_exception(carve, error, words, capfd):
    mazehost.algorithm("broken")(carve)
    with pytest.raises(error, match=words):
        generate(algo="broken")
    assert capfd.readouterr().err == ""


def test_a_grid_ends_with_its_algorithm():
    kept = []
    mazehost.algorithm("keeper")(lambda grid, rng: (kept.append(grid), dfs(grid, rng)))
    generate(algo="keeper")
    with pytest.raises(RuntimeError, match="lasts only"):
        kept[0].entry()


def test_an_unsteady_algorithm_is_not_animated_as_another_maze():
    chance = random.Random(1)
    mazehost.algorithm("unsteady")(
        lambda grid, rng: ([rng.bits() for _ in range(chance.randrange(999))], dfs(grid, rng))
    )
    with pytest.raises(mazehost.PluginError, match="rng"):
        generate(algo="unsteady").save("a.gif")


def test_lists_are_drawn_from_in_place():
    @mazehost.algorithm("lists")
    def lists(grid, rng):
        items, table, frontier = list(range(20)), grid.table(0), []
        rng.shuffle(items)
        assert items != sorted(items) and sorted(iter(lambda: rng.take(items), None)) == list(range(20))
        grid.extend_frontier(grid.entry(), frontier)
        assert [grid.position(cell) for cell in sorted(frontier)] == [(1, 0), (0, 1)]
        assert all(table[cell] == 0 for cell in grid.cells()) and grid.at(-1, 0) is None
        dfs(grid, rng)

    assert generate(algo="lists").length


def test_an_algorithm_that_draws_from_elsewhere_gets_no_splits():
    elsewhere = random.Random(1)

    @mazehost.algorithm("wayward")
    def wayward(grid, _rng):
        trail = [grid.entry()]
        while trail:
            ways = list(grid.unvisited(trail[-1]))
            if ways:
                trail.append(grid.carve(trail[-1], elsewhere.choice(ways)))
            else:
                trail.pop()

    data = mazehost.Dataset(
        count=9, seed=1, size=6, mask="none", algo=wayward, split={"train": 0.5, "test": 0.5}
    )
    with pytest.raises(mazehost.SettingsError, match="draw only from its `rng`"):
        data["test"]
