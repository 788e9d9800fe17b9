import pickle
import shlex
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import mazehost
from mazehost import SettingsError, World


def test_a_window_is_that_of_the_program(program):
    world = World(seed=1, algo="wilson")
    window = world.window(1_000_000, 2_000_000_000, 80, 50)
    assert (world.width, world.height, world.exit) == (2**31 - 1, 2**31 - 1, (2**31 - 2, 2**31 - 2))
    flags = "--size 2147483647x2147483647 --block 64 --seed 1 --algo wilson --window 1000000,2000000000,80x50"
    assert window.to_hex() == program(flags) == program(shlex.join(shlex.split(window.command)[1:]))
    assert window.to_text("ascii") == program(f"{flags} --format ascii")


def test_windows_are_parts_of_the_whole_maze_and_of_its_path():
    settings = {"size": (90, 70), "block": 16, "seed": 3}
    maze, world = mazehost.generate(**settings), World(**settings)
    assert maze.check("perfect") == []
    window = world.window(10, 5, 70, 60)
    assert np.array_equal(window.walls, maze.walls[5:65, 10:80])
    assert sorted(window.path) == sorted((x, y) for x, y in maze.path if 10 <= x < 80 and 5 <= y < 65)
    assert [window.has_wall((79, y), "east") for y in range(5, 65)] == list(maze.walls[5:65, 79] & 2 > 0)


def test_a_world_with_a_fresh_seed_stays_one_maze_in_threads_and_pickles():
    world = World(block=32)
    with ThreadPoolExecutor(4) as pool:
        views = set(pool.map(lambda _: world.window(500, 500, 300, 300).to_hex(), range(8)))
    assert views == {pickle.loads(pickle.dumps(world)).window(500, 500, 300, 300).to_hex()}


def test_a_window_is_saved_in_any_format():
    window = World(seed=1).window(0, 0, 12, 9)
    window.save("view.png", solution=True)
    assert Path("view.png").read_bytes() == window.to_bytes("png", solution=True) != window.to_bytes("png")
    with pytest.warns(mazehost.MazeWarning, match="as a puzzle"):
        window.save("view.gif")
    assert Path("view.gif").read_bytes().startswith(b"GIF89a")


def test_an_algorithm_in_python_or_in_a_file_carves_the_blocks(drop_in):
    @mazehost.algorithm("trail")
    def trail(grid, rng):
        cells = [grid.entry()]
        while cells:
            way = rng.pick(grid.unvisited(cells[-1]))
            if way is None:
                cells.pop()
            else:
                cells.append(grid.carve(cells[-1], way))

    drop_in("dfs", "dropped")
    choices = [{"algo": "dfs"}, {"algo": trail}, {"algo": "dropped", "plugins": "mine"}]
    assert len({World(block=16, seed=2, **choice).window(99, 99, 40, 30).to_hex() for choice in choices}) == 1


def test_what_cannot_work_is_refused_and_the_world_goes_on():
    for settings, words in [
        ({"mask": "text:A"}, "a mask needs the whole maze"),
        ({"block": 8}, "16 to 1024"),
        ({"window": "0,0,5x5"}, "call its method `window`"),
    ]:
        with pytest.raises(SettingsError, match=words):
            World(**settings)
    with pytest.raises(SettingsError, match="`World`"):
        mazehost.generate(block=16, window="0,0,5x5")
    with pytest.raises(SettingsError, match="`World`"):
        mazehost.Dataset(count=2, block=16)
    world = World(size=100)
    with pytest.raises(SettingsError, match="nearest that fits is 90,0,10x10"):
        world.window(95, 0, 10, 10)
    with pytest.raises(SettingsError, match="outside <Window 50,50,2x2>"):
        world.window(50, 50, 2, 2).has_wall((0, 0), "north")
