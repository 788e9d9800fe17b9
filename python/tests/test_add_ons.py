"""Add-ons that are written in Python."""

import pickle
from pathlib import Path

import pytest

import mazehost
from mazehost import Dataset, Dir, Item, generate

GRIDS = ["square", "hexagon", "triangle", "octagon", "circle", "weave", "floors"]


@mazehost.add_on("coins")
def coins(grid, rng, count=3):
    taken = set(grid.taken_cells())
    free = [cell for cell in grid.dead_ends() if cell not in taken]
    if len(free) < count:
        raise mazehost.Declined("it has too few dead ends")
    for _ in range(count):
        grid.place("coin", rng.take(free))


@mazehost.add_on("my-spawns")
def spawns(grid, rng, spawns=3):
    """What `treasure` does when it is asked for no treasure."""

    def free_cells(distances):
        taken = set(grid.taken_cells())
        cells = [cell for cell in grid.cells() if distances[cell] is not None and cell not in taken]
        rng.shuffle(cells)
        return cells

    free_cells(grid.distances(grid.solution()))
    from_entry = grid.distances([grid.entry()])
    half_way = max(filter(None, from_entry)) / 2
    cells = [cell for cell in free_cells(from_entry) if from_entry[cell] >= half_way]
    for _ in range(spawns):
        distances = grid.distances(grid.taken_cells())
        # Of several that are as far, Rust takes the last.
        grid.place("spawn", max(reversed(cells), key=distances.__getitem__))


@pytest.mark.parametrize(
    "settings", [*({"grid": grid} for grid in GRIDS), {"algo": "dungeon"}, {"algo": "cave"}], ids=str
)
def test_the_same_add_on_gives_the_same_maze_as_in_rust(settings):
    settings = {"seed": 5, "mask": "none", **settings}
    ours = generate(add=spawns, **settings)
    assert ours == generate(add="treasure", options={"treasure": 0, "spawns": 3}, **settings)
    assert [item.kind for item in ours.placed_items].count("spawn") == 3 and ours.command is None


def test_it_is_handed_the_solution_the_exits_and_the_items_so_far():
    seen = {}

    @mazehost.add_on("onlooker")
    def onlooker(grid, rng):
        for name in ("solution", "exits", "taken_cells"):
            seen[name] = [grid.position(cell) for cell in getattr(grid, name)()]
        seen["items"] = grid.items()
        seen["under"] = [grid.position(cell) for cell in grid.cells_under(grid.items()[0])]
        assert len(grid.cells_under(Item("all", (0, 0), size=(2**60, 2**60)))) == grid.cell_count()

    maze = generate(algo="dungeon", size=30, mask="none", seed=1, add=["keys", onlooker])
    assert (seen["solution"], seen["exits"], seen["items"]) == (maze.path, maze.exits, maze.placed_items)
    things = [item.at for item in maze.placed_items if item.kind != "room"]
    assert things and seen["taken_cells"] == [maze.entry, maze.exit, *things]
    (left, top), (width, height) = maze.placed_items[0].at, maze.placed_items[0].size
    assert seen["under"] == [(left + x, top + y) for y in range(height) for x in range(width)]


def test_its_keys_and_locks_change_the_solution():
    @mazehost.add_on("gate")
    def gate(grid, rng):
        grid.place("key", grid.at(0, 0), "A")
        grid.place("lock", grid.at(2, 0), text="A")

    maze = generate(size=(4, 1), entry=(1, 0), mask="none", add=gate)
    assert maze.placed_items == [Item("key", (0, 0), "A"), Item("lock", (2, 0), "A")]
    assert [x for x, _ in maze.path] == [1, 0, 1, 2, 3]


def test_it_opens_loops_only_if_it_says_so():
    def clear(grid, rng):
        grid.open_all()

    mazehost.add_on("clear", may_make_loops=True)(clear)
    assert generate(size=6, mask="none", add="clear").length == 10
    mazehost.add_on("clear")(clear)
    with pytest.raises(mazehost.PluginError, match=r"clear.*(loop|cycle)"):
        generate(size=6, mask="none", add="clear")


def test_an_option_that_two_have_needs_the_name():
    mazehost.add_on("gems")(lambda grid, rng, count=1: grid.place("gem", grid.entry(), str(count)))
    with pytest.raises(mazehost.SettingsError, match=r"coins\.count"):
        generate(add=["coins", "gems"], options={"count": 2})
    maze = generate(add=["coins", "gems"], options={"coins.count": 2, "gems": {"count": 7}}, seed=1)
    assert [(item.kind, item.text) for item in maze.placed_items] == [*[("coin", None)] * 2, ("gem", "7")]


def test_a_config_may_name_it_and_a_data_set_takes_it_along():
    Path("config.txt").write_text("WIDTH=9\nHEIGHT=9\nMASK=none\nADD=coins\n")
    data = Dataset(4, "config.txt", seed=1, algos=["dfs", "prim"])
    expected = [generate("config.txt", seed=maze.seed, algo=["dfs", "prim"][maze.index % 2]) for maze in data]
    pickled = pickle.dumps(data)
    mazehost.add_on("coins")(spawns)
    try:
        assert list(pickle.loads(pickled)) == expected and expected[0].placed_items[0].kind == "coin"
    finally:
        mazehost.add_on("coins")(coins)


def test_its_maze_is_animated_and_may_be_large():
    assert generate(add=coins, size=6, mask="none", algo="prim", seed=1).to_bytes("gif").startswith(b"GIF")
    # At this size the algorithm runs in a worker, and the add-on must still run here.
    assert len(generate(add=coins, size=520).placed_items) == 3


def test_it_declines():
    with pytest.raises(mazehost.SettingsError, match="coins declines this maze: it has too few") as raised:
        generate(add=coins, options={"count": 1000})
    assert raised.value.keys == ["add"]
    mazehost.add_on("rows", needs_squares=True)(lambda grid, rng: None)
    with pytest.raises(mazehost.SettingsError, match="rows declines the hexagon grid"):
        generate(add="rows", grid="hexagon", mask="none")


def test_the_kinds_of_plugin_are_not_mixed_up():
    with pytest.raises(mazehost.SettingsError, match=r'is an add-on.*`add="coins"`'):
        generate(algo=coins)
    with pytest.raises(mazehost.SettingsError, match=r'is an algorithm.*`algo="prim"`'):
        generate(add="prim")
    with pytest.raises(mazehost.SettingsError, match=r"add: register.*add_on"):
        generate(add=lambda grid, rng: None)
    with pytest.raises(mazehost.SettingsError, match=r'add_on\("coins"\)'):
        mazehost.add_on(coins)


@pytest.mark.parametrize(
    ("apply", "error", "words"),
    [
        (lambda grid, rng: 1 / 0, ZeroDivisionError, "zero"),
        (lambda grid, rng: grid.choose_exit(grid.entry()), RuntimeError, "chooses_ends=True"),
        (lambda grid, rng: grid.set_floor(grid.entry(), False), RuntimeError, "is_tile_map"),
        (lambda grid, rng: grid.place("coin", (1, 1)), TypeError, "Cell"),
        (lambda grid, rng: grid.place("coin", grid.step(grid.entry(), Dir.NORTH)), IndexError, "outside"),
        (lambda grid, rng: grid.distances([grid.step(grid.entry(), Dir.WEST)]), IndexError, "outside"),
        (lambda grid, rng: grid.cells_under(Item("room", (99, 0))), IndexError, "99,0"),
        (lambda grid, rng: grid.place("room", grid.entry(), size=(0, 0)), ValueError, "from 1"),
        (lambda grid, rng: grid.place("room", grid.entry(), size=(-1, 2)), ValueError, "from 1"),
        (lambda grid, rng: grid.place("room", grid.entry(), size=(2**40, 2)), mazehost.PluginError, "item"),
        (lambda grid, rng: grid.place("", grid.entry()), mazehost.PluginError, "kind"),
        (lambda grid, rng: grid.place("label", grid.entry(), "a\nb"), mazehost.PluginError, "item"),
        (lambda grid, rng: grid.place("lock", grid.solution()[1], "A"), mazehost.PluginError, "lock"),
    ],
)
def test_a_mistake_is_an_exception(apply, error, words, capfd):
    mazehost.add_on("broken")(apply)
    with pytest.raises(error, match=words):
        generate(add="broken")
    assert capfd.readouterr().err == ""
