"""Mazes from a user's arrays, and changed copies."""

import pickle

import numpy as np
import pytest

import mazehost
from mazehost import Dataset, InputError, Maze, SettingsError, generate

TILES = np.array([[0, 0, 1, 0], [1, 0, 1, 0], [1, 0, 0, 0]], bool)
GRIDS = [{"grid": grid, "size": (6, 5)} for grid in ("square", "hexagon", "triangle", "octagon", "weave")]
GRIDS += [{"grid": "circle", "rings": 3}, {"grid": "floors", "size": (4, 3), "floors": 2}]


@pytest.mark.parametrize(
    "tiles",
    [
        TILES,
        TILES.tolist(),
        TILES * 1.0,
        TILES * np.uint8(255),
        np.asfortranarray(TILES),
        TILES.astype(">i4"),
    ],
)
def test_tiles_in_any_form_give_one_maze(tiles):
    maze = Maze.from_tiles(tiles, entry=(0, 0), exit=np.array([3, 0]))
    assert maze.is_tile_map and (maze.width, maze.height, maze.length) == (4, 3, 7)
    assert np.array_equal(maze.to_tiles() == 1, TILES)
    assert pickle.loads(pickle.dumps(maze)).to_tiles().tolist() == maze.to_tiles().tolist()


def test_the_ends_of_tiles_are_those_of_their_codes_or_else_the_first_and_last_floor():
    maze = generate(algo="obstacles", seed=1)
    assert Maze.from_tiles(maze.to_tiles()) == Maze.from_tiles(maze.to_tiles(False)) == maze
    plain = Maze.from_tiles([[1, 0, 0], [0, 0, 1]])
    assert (plain.entry, plain.exit) == ((1, 0), (1, 1))
    assert Maze.from_tiles(TILES, exit=[(3, 0), (1, 1)]).exits == [(1, 1), (3, 0)]


def test_walls_and_passages_give_the_maze_back():
    maze = generate(seed=1, entry=(2, 1), loops=0.1)
    assert Maze.from_walls(maze.walls, entry=(2, 1)) == maze
    assert Maze.from_passages(np.array(maze.passages), entry=maze.entry, exit=maze.exit) == maze
    assert Maze.from_passages([((0, 0), (1, 0))], height=3).walls.shape == (3, 2)


@pytest.mark.parametrize("grid", GRIDS, ids=lambda grid: grid["grid"])
def test_on_any_grid_each_wall_can_be_built_and_removed(grid):
    maze = generate(seed=1, mask="none", **grid)
    assert Maze.from_passages(maze.passages, **grid) == maze
    for cell, other in maze.passages:
        walled = maze.with_wall(other, cell)
        assert set(maze.passages) - set(walled.passages) == {(cell, other)}
        assert (walled.length is None) == ({cell, other} <= set(maze.path))
        assert walled.without_wall(cell, other) == maze


def test_a_changed_copy_keeps_its_looks_and_loses_its_seed():
    maze = Dataset(2, seed=1, size=(3, 1), mask="none", theme="virus")[1]
    changed = maze.with_wall((1, 0), "east").with_endpoints(exit=(1, 0))
    assert (maze.length, changed.length, changed.entry) == (2, 1, (0, 0))
    assert (changed.seed, changed.command, changed.index) == (None, None, None)
    bare = mazehost.read(changed.to_hex())
    assert changed.to_bytes("png") == bare.to_bytes("png", theme="virus") != bare.to_bytes("png")
    assert changed.to_bytes("gif") == bare.to_bytes("gif", theme="virus")
    assert pickle.loads(pickle.dumps(changed)) == changed


def test_a_wall_of_a_tile_map_is_a_tile():
    maze = Maze.from_tiles(TILES, exit=(3, 0))
    assert (maze.without_wall((2, 0)).length, maze.with_wall((1, 1)).length, maze.length) == (3, None, 7)


def test_walls_are_read_only():
    with pytest.raises(ValueError, match="read-only"):
        generate().walls[0, 0] = 0


@pytest.mark.parametrize("source", [TILES, TILES.tolist(), generate().passages])
def test_read_says_which_function_takes_an_array(source):
    with pytest.raises(TypeError, match=r"from_tiles.*from_walls.*from_passages"):
        mazehost.read(source)


SQUARES = generate(size=3, mask="none", seed=1)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Maze.from_tiles([[0, 1], [0]]), "differ in length"),
        (lambda: Maze.from_tiles(["#.", ".."]), "mazehost.read"),
        (lambda: Maze.from_tiles(np.zeros(900)), r"shape \(900,\)"),
        (lambda: Maze.from_tiles(np.zeros((0, 3))), "rows by columns"),
        (lambda: Maze.from_tiles([[0.2, np.nan]]), "whole numbers"),
        (lambda: Maze.from_tiles(SQUARES.walls), "from_walls"),
        (lambda: Maze.from_tiles(np.ones((2, 2))), "all of these tiles are walls"),
        (lambda: Maze.from_tiles(TILES, entry=(0, 1)), "entry 0,1 is a wall.*column comes first"),
        (lambda: Maze.from_tiles(TILES, exit=(0, 3)), "outside"),
        (lambda: Maze.from_tiles(TILES, exit=(-1, -1)), "whole number from 0"),
        (lambda: Maze.from_walls(TILES), "from_tiles"),
        (lambda: Maze.from_walls([[13, 256 + 7]]), "walls of 1,0 are 263"),
        (lambda: Maze.from_walls([[15, 7]]), "only one of"),
        (lambda: Maze.from_passages([(0, 1)]), "not a pair of cells"),
        (lambda: Maze.from_passages([((0, 0), (2, 0))]), "neighbours"),
        (lambda: Maze.from_passages([((0, 0), (1, 0))], seed=1), "not about the grid"),
        (lambda: Maze.from_passages([((0, 0), (1, 0))], floors=2), "pass the `grid` too"),
        (lambda: Maze.from_passages([((0, 0), (0, 1))], grid="circle"), "pass `rings`"),
        (lambda: SQUARES.with_wall((0, 0)), "name the one beyond it"),
        (lambda: SQUARES.with_wall((0, 0), (1, 1)), "no neighbours"),
        (lambda: SQUARES.with_wall((3, 0), "west"), "outside"),
        (lambda: SQUARES.with_wall(1, 1), "not a cell"),
        (lambda: SQUARES.with_wall((0, 0), "up"), "north, east, south, west"),
        (lambda: SQUARES.without_wall((0, 0), "north"), "no neighbour there; choose an inner wall$"),
        (lambda: SQUARES.with_endpoints(entry=(9, 9)), "outside"),
        (lambda: Maze.from_tiles(TILES).with_wall((1, 0), (1, 1)), "name only the tile"),
        (lambda: Maze.from_tiles(TILES).with_wall((0, 0)), "can't be a wall"),
    ],
)
def test_a_mistake_is_named(call, words):
    with pytest.raises((InputError, SettingsError), match=words):
        call()
