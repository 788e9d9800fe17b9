"""Mazes with add-ons, items, several exits or tiles, as their users meet them."""

import json
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import mazehost
from mazehost import Dataset, MazeWarning, generate


@pytest.mark.parametrize(
    ("flags", "keywords"),
    [
        ("--add keys", {"add": "keys"}),
        (
            "--add letters --add treasure --opt letters.spell=HI --opt spawns=2",
            {"add": ("letters", "treasure"), "options": {"letters.spell": "HI", "spawns": 2}},
        ),
        ("--exit 19,0 --exit 0,14", {"exit": [(19, 0), (0, 14)]}),
        ("--exit 19,0 --exit 0,14", {"exit": np.array([[19, 0], [0, 14]])}),
        ("--exit 19,0 --exit 0,14", {"exit": ["19,0", "0,14"]}),
        ("--exit 19,0", {"exit": [19, 0]}),
        ("--algo picture --opt picture=star", {"algo": "picture", "options": {"picture": "star"}}),
        *((f"--algo {name}", {"algo": name}) for name in ("micromouse", "cave", "obstacles", "dungeon")),
    ],
)
def test_the_maze_is_the_programs_and_survives_json_and_pickling(program, flags, keywords):
    maze, text = generate(seed=7, **keywords), program(f"--seed 7 --format json {flags}")
    assert maze.to_text("json") == text
    written = [
        (each["kind"], tuple(each["at"]), each.get("text"), tuple(each.get("size", ())) or None)
        for each in json.loads(text).get("items", [])
    ]
    for same in (maze, mazehost.read(text), pickle.loads(pickle.dumps(maze))):
        assert same == maze and hash(same) == hash(maze) and same.check() == []
        assert (same.exits, same.path, same.is_tile_map) == (maze.exits, maze.path, maze.is_tile_map)
        assert same.placed_items == [mazehost.Item(*fields) for fields in written]


def test_items_tell_mazes_apart_and_a_maze_is_still_a_mapping():
    bare, rich = generate(seed=1), generate(seed=1, add="treasure")
    assert (bare.walls == rich.walls).all() and bare != rich and bare.placed_items == []
    assert set(dict(bare.items())) == {"connection_list", "start", "end", "on_path"}


def test_the_order_of_exits_does_not_tell_mazes_apart():
    exits = [(0, 0), (4, 0), (0, 4), (4, 4)]
    for seed in range(20):
        settings = {"size": 5, "mask": "none", "entry": (2, 2), "loops": 0.5, "seed": seed}
        maze = generate(exit=exits, **settings)
        assert len({maze, generate(exit=exits[::-1], **settings), pickle.loads(pickle.dumps(maze))}) == 1
        assert maze != generate(exit=exits[1:], **settings)
        assert maze != generate(exit=exits[::-1], **{**settings, "seed": seed + 1})


def test_add_beats_a_config():
    Path("config.toml").write_text('width = 20\nheight = 15\nseed = 1\nadd = ["keys", "treasure"]\n')
    assert generate("config.toml") == generate(seed=1, add=["keys", "treasure"])
    assert generate("config.toml", add="treasure") == generate(seed=1, add="treasure")
    assert generate("config.toml", add=[]) == generate(seed=1)


def test_an_add_on_in_a_file_runs_in_a_worker(drop_in):
    drop_in("treasure", "loot")
    assert generate(plugins="mine", add="loot", seed=1) == generate(add="treasure", seed=1)
    assert "loot.so" not in Path("/proc/self/maps").read_text()


def test_solving_and_scoring_keep_the_rule_of_locks():
    maze = generate(seed=1, add="keys")
    direct = generate(seed=1).path
    assert maze.solve().length == maze.length > len(direct)
    assert maze.score(maze.path).reward == 1 and "lock" in maze.score(direct).fault
    with pytest.raises(mazehost.SettingsError, match="locks"):
        maze.to_prompt()


def test_several_exits_may_be_given_to_a_maze_that_is_read():
    maze = mazehost.read("########\n#S....E#\n########\n", format="tiles", exit=[(5, 1), (3, 1)])
    assert (maze.exits, maze.exit, maze.length) == ([(3, 1), (5, 1)], (3, 1), 2)
    with pytest.raises(mazehost.SettingsError, match="exit"):
        mazehost.read(b"", exit=[(1, 1), 2])


@pytest.mark.parametrize(
    "convert",
    [
        lambda data: data[0].save("maze.txt"),
        lambda data: data[0].to_hex(),
        lambda data: data[0].to_bytes("stl"),
        lambda data: data[0].arrays(),
        lambda data: data[0].to_pixels(),
        lambda data: data[0].to_tokens(),
        lambda data: data[0]["on_path"],
        lambda data: data.arrays(),
        lambda data: data.to_pixels(),
    ],
)
def test_a_form_with_no_place_for_items_warns(convert):
    with pytest.warns(MazeWarning, match="no place for items") as caught:
        convert(Dataset(3, seed=1, mask="none", add="treasure"))
    assert [warning.filename for warning in caught] == [__file__]


def test_arrays_of_a_dungeon_need_no_warning():
    data = Dataset(2, seed=1, algo="dungeon", mask="none")
    assert data[0].placed_items and data.arrays() and data[0].to_tokens()


@pytest.mark.parametrize(("algo", "side"), [("micromouse", 16), ("obstacles", 30)])
def test_an_algorithm_has_its_own_size_everywhere(algo, side):
    assert generate(algo=algo).walls.shape == (side, side)
    assert Dataset(2, algo=algo).arrays()["connection_lists"].shape == (2, 2, side, side)
    assert gymnasium.make("mazehost/Maze-v0", algo=algo).reset()[0].shape == (2 * side + 1, 2 * side + 1, 3)


@pytest.mark.parametrize("algo", ["cave", "obstacles"])
def test_a_tile_map_is_written_with_a_tile_for_each_cell(algo):
    maze = generate(algo=algo, seed=1)
    text = maze.to_text("blocks")
    assert maze.is_tile_map and not generate().is_tile_map
    assert [len(row) for row in text.splitlines()] == [maze.width] * maze.height
    assert mazehost.read(text).length == maze.length == maze.solve("astar").length
