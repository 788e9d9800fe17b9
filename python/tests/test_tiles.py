"""Maze-Hard's codes and folder, and PointMaze's rows."""

import json
from collections import deque
from pathlib import Path

import numpy as np
import pytest

from mazehost import Dataset, Maze, MazeWarning, SettingsError, generate

SPLIT = {"train": 0.75, "test": 0.25}
FIELD = Maze.from_tiles([[0, 0, 0, 1], [0, 0, 0, 0], [1, 0, 0, 0]], exit=(2, 2))


def small_set(count=40, **settings):
    return Dataset(count, **{"seed": 1, "size": 9, "algo": "obstacles", "split": SPLIT, **settings})


def searched(inputs):
    """`inputs` with the path of a plain breadth-first search, in the order down, left, right, up."""
    (start,), (goal,) = (list(map(tuple, np.argwhere(inputs == code))) for code in (3, 4))
    before, queue = {start: None}, deque([start])
    while queue:
        y, x = tile = queue.popleft()
        for near in [(y + 1, x), (y, x - 1), (y, x + 1), (y - 1, x)]:
            is_inside = 0 <= near[0] < inputs.shape[0] and 0 <= near[1] < inputs.shape[1]
            if is_inside and inputs[near] != 1 and near not in before:
                before[near] = tile
                queue.append(near)
    labels, tile = inputs.copy(), before[goal]
    while tile != start:
        labels[tile], tile = 5, before[tile]
    return labels


def test_a_tile_map_has_a_tile_for_each_cell():
    assert FIELD.to_tiles().tolist() == [[3, 2, 2, 1], [5, 5, 2, 2], [1, 5, 4, 2]]
    assert FIELD.to_tiles(show_solution=False).tolist() == [[3, 2, 2, 1], [2, 2, 2, 2], [1, 2, 4, 2]]
    assert FIELD.to_tiles().dtype == np.uint8


def test_a_carved_maze_has_the_tiles_of_its_pixels_with_the_mask_as_wall():
    maze = generate(seed=1)
    codes = {(0, 0, 0): 1, (255, 255, 255): 2, (0, 255, 0): 3, (255, 0, 0): 4, (0, 0, 255): 5}
    expected = np.array([[codes[tuple(pixel)] for pixel in row] for row in maze.to_pixels().tolist()])
    expected[1::2, 1::2][maze.walls == 15] = 1
    assert np.array_equal(maze.to_tiles(), expected)


@pytest.mark.parametrize("settings", [{}, {"algo": "cave", "size": 16}, {"algo": "prim", "loops": 0.5}])
def test_the_label_is_the_path_of_one_fixed_search(settings):
    data = small_set(mask="none", **settings)
    for maze, inputs, labels in zip(data, data.to_tiles(False), data.to_tiles(), strict=True):
        assert np.array_equal(labels, searched(inputs))
        assert maze.score(labels).shortest and maze.score(labels.ravel().astype(float)).shortest


def test_every_part_of_a_mixed_set_has_one_shape():
    data = Dataset(4, seed=1, sizes=[8, (10, 6)], algos=["obstacles", "dfs"], mask="none")
    assert {data[:end].to_tiles().shape[1:] for end in range(5)} == {(17, 21)}
    for maze, tiles in zip(data, data.to_tiles(), strict=True):
        assert maze.score(tiles).shortest and maze.score(tiles.ravel()).shortest
    assert small_set()[:0].to_tiles().shape == (0, 9, 9)


@pytest.mark.parametrize(
    ("rows", "reward", "fault"),
    [
        ("3551 2252 1242", 1, None),
        ("3521 2522 1542", 1, None),
        ("3551 2255 1245", 0, "its path forks at tile 2,1"),
        ("3551 5555 1545", 0, "its path forks at tile 0,0"),
        ("3521 2222 1542", 0, "its path breaks off at tile 1,0"),
        ("3221 5522 1545", 0, "it marks tile 3,2, which is off its path"),
        ("3221 5222 5542", 0, "it has path on tile 0,2, which is wall"),
        ("3222 5522 1542", 0, "it has floor on tile 3,0, which is wall"),
        ("3421 2222 1222", 0, "it has the goal on tile 1,0, which is floor"),
        ("3291 5522 1542", 0, "it has no code on tile 2,0, which is floor"),
        ("322 155 221 542", 0, "it has the shape (4, 3), and the tiles of the maze have (3, 4)"),
    ],
)
def test_any_shortest_path_of_tiles_scores_one_and_no_wrong_one_scores(rows, reward, fault):
    score = FIELD.score(np.array([list(row) for row in rows.split()], int))
    assert (score.reward, score.fault) == (reward, fault)


def test_a_detour_of_tiles_scores_less_and_no_path_is_no_answer():
    ring = Maze.from_tiles([[0, 0, 0], [0, 1, 0], [0, 0, 0]], exit=(2, 0))
    assert ring.score([[3, 2, 4], [5, 1, 5], [5, 5, 5]]).reward == 2 / 6
    assert not ring.score(ring.to_tiles(show_solution=False)).found
    narrow = Maze.from_tiles([[0, 1], [0, 0], [1, 0], [1, 0]])
    assert narrow.score(narrow.to_tiles()).shortest and narrow.score(np.array(narrow.path[1:])).shortest


def test_the_pixels_of_a_tile_map_are_black_at_its_walls_and_nowhere_amid_its_floor():
    is_floor = FIELD.to_pixels(False, False)[..., 0] == 255
    rows = ["".join(" " if pixel else "#" for pixel in row) for row in is_floor]
    assert rows == ["#########", "#     ###", "#     ###", "#       #", "###     #", "###     #", "#########"]


def test_a_maze_map_has_a_border_and_every_goal():
    rows = ["".join(map(str, row)) for row in FIELD.with_endpoints(exit=[(2, 2), (3, 1)]).to_maze_map()]
    assert rows == ["111111", "1r0011", "1000g1", "110g01", "111111"]
    data = Dataset(1, size=(2, 1), mask="none")
    assert data.to_maze_map() == [[[1] * 5, [1, "r", 0, "g", 1], [1] * 5]]


def load(split):
    arrays = {
        file.stem.removeprefix("all__"): np.load(file, mmap_mode="r") for file in Path(split).glob("*.npy")
    }
    return arrays, json.loads(Path(split, "dataset.json").read_text())


@pytest.mark.parametrize("augment", [False, True])
def test_the_folder_has_each_split_as_hrm_lays_it_out(augment):
    data = small_set()
    data.save_hrm("sets/hard", augment=augment)
    assert sorted(path.name for path in Path("sets/hard").iterdir()) == ["identifiers.json", "test", "train"]
    assert json.loads(Path("sets/hard/identifiers.json").read_text()) == ["<blank>"]
    for name, part in data.splits().items():
        (arrays, about), each = load(f"sets/hard/{name}"), 8 if augment and name == "train" else 1
        rows = each * len(part)
        assert arrays["inputs"].shape == arrays["labels"].shape == (rows, 81)
        for key, tiles in [("inputs", part.to_tiles(False)), ("labels", part.to_tiles())]:
            np.testing.assert_array_equal(arrays[key][::each].reshape(-1, 9, 9), tiles, strict=True)
        for key, values in [
            ("puzzle_identifiers", [0] * rows),
            ("puzzle_indices", range(rows + 1)),
            ("group_indices", range(0, rows + 1, each)),
        ]:
            np.testing.assert_array_equal(arrays[key], np.array(values, np.int32), strict=True)
        assert (about["seq_len"], about["vocab_size"], about["total_groups"]) == (81, 6, len(part))


def test_a_group_is_the_eight_symmetries_of_one_maze():
    small_set().save_hrm("hard", augment=True)
    arrays, _ = load("hard/train")
    inputs, labels = (arrays[key][8:16].reshape(8, 9, 9) for key in ("inputs", "labels"))
    expected = {np.rot90(side, turns).tobytes() for side in (labels[0], labels[0].T) for turns in range(4)}
    assert {tiles.tobytes() for tiles in labels} == expected and len(expected) == 8
    assert all(Maze.from_tiles(one).score(other).shortest for one, other in zip(inputs, labels, strict=True))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"split": None}, "pass `split="),
        ({"split": {"train": 0.5, "val": 0.5}}, "`train` and `test`"),
        ({"size": (9, 8)}, "sides equal"),
        ({"algo": "dfs", "grid": "hexagon", "mask": "none"}, "square grid"),
        ({"algo": "prim", "add": "keys", "mask": "none"}, "keys and locks"),
    ],
)
def test_a_set_that_can_not_be_saved_leaves_the_folder_as_it_was(settings, words):
    small_set().save_hrm("hard")
    before = {path: path.is_dir() or path.read_bytes() for path in Path("hard").rglob("*")}
    with pytest.raises(SettingsError, match=words):
        small_set(seed=2, **settings).save_hrm("hard", augment=True)
    assert {path: path.is_dir() or path.read_bytes() for path in Path("hard").rglob("*")} == before


def test_an_empty_split_gets_a_warning_and_replaces_nothing():
    small_set().save_hrm("hard")
    with pytest.warns(MazeWarning, match="`test` has no mazes"):
        small_set()["train"].save_hrm("hard")
    assert len(load("hard/test")[0]["inputs"]) == len(small_set()["test"])
