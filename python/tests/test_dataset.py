import json
import multiprocessing
import pickle
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import mazehost
from mazehost import Dataset

SETS = [
    ("--size 9x6", {"width": 9, "height": 6}),
    (
        "--size 8x8 --min-length 30 --max-length 40 --min-difficulty 35",
        {"size": 8, "min_length": 30, "max_length": 40, "min_difficulty": 35},
    ),
    ("--size 3x3 --algo wilson --unique", {"size": 3, "algo": "wilson", "unique": True}),
    ("--sizes 4,7x5 --algos dfs,prim,eller", {"sizes": [4, (7, 5)], "algos": ["dfs", "prim", "eller"]}),
    (
        "--sizes 4,5 --algos dfs,prim --opt weighted=true",
        {"size": [4, 5], "algo": ["dfs", "prim"], "options": {"weighted": True}},
    ),
]


def assert_same(ours, theirs):
    assert list(ours) == list(theirs)
    for name in ours:
        np.testing.assert_array_equal(ours[name], theirs[name], strict=True)


@pytest.mark.parametrize(("flags", "keywords"), SETS)
def test_it_equals_batch_in_any_order(program, flags, keywords):
    lines = program(f"batch --count 120 --seed 1 --mask none {flags} -o set.npz -o -").splitlines()
    data = Dataset(count=120, seed=1, mask="none", **keywords)
    for index in (77, 3, -1, np.int64(119), 0):
        assert data[index] == mazehost.read(lines[index].encode())
    assert [maze.seed for maze in data[100:20:-7]] == [json.loads(line)["seed"] for line in lines[100:20:-7]]
    assert_same(data.arrays(), np.load("set.npz"))
    assert list(pickle.loads(pickle.dumps(data[50:]))[[5, 0]]) == [data[55], data[50]]


def test_splits_are_those_of_batch(program):
    program("batch --count 200 --seed 1 --mask none --split train=.8,test=.2 -o {split}.npz")
    data = Dataset(200, seed=1, mask="none", split={"train": 0.8, "test": 0.2})
    for name, part in data.splits().items():
        assert_same(part.arrays(), np.load(f"{name}.npz"))
        assert data[name][0].split == name and data[part[1].index] == part[1]


def test_it_is_lazy_and_pickles_small():
    data = Dataset(count=10**12, mask="none")
    assert len(pickle.dumps(data)) < 1000
    assert pickle.loads(pickle.dumps(data))[-1] == data[10**12 - 1]
    assert data[:0].arrays()["solution_offsets"].tolist() == [0]
    with pytest.raises(MemoryError, match="fewer"):
        data.arrays()
    with pytest.raises(IndexError):
        data[10**12]


def test_slices_give_what_each_maze_gives():
    data = Dataset(6, seed=1, sizes=[(3, 4), (5, 2)], mask="none")
    pixels = data.to_pixels()
    assert pixels.shape == (6, 9, 11, 3)
    assert np.array_equal(pixels[2, :, :7], data[2].to_pixels()) and not pixels[2, :, 7:].any()
    assert data.to_tokens()[3] == data[3].to_tokens() and data[3].score(data[3].to_tokens()).shortest
    assert data.to_prompt()[4] == data[4].to_prompt()


def test_a_maze_of_a_mix_is_animated_by_its_own_algorithm():
    maze = Dataset(4, sizes=[3, 4], algos=["dfs", "prim"], mask="none")[3]
    alone = mazehost.generate(size=4, algo="prim", mask="none", seed=maze.seed)
    assert pickle.loads(pickle.dumps(maze)).to_bytes("gif") == alone.to_bytes("gif")


def test_a_maze_is_a_mapping_of_arrays_that_stack():
    mazes = Dataset(5, size=(6, 4), mask="none").__getitems__([4, 1])
    stacked = {name: np.stack([maze[name] for maze in mazes]) for name in mazes[0]}
    assert stacked["connection_list"].shape == (2, 2, 4, 6) and stacked["end"].tolist() == [[3, 5]] * 2
    assert stacked["on_path"][1].sum() == mazes[1].length + 1
    with pytest.raises(TypeError):
        mazehost.Maze(stacked)


def test_the_default_42_gets_a_warning():
    with pytest.warns(mazehost.MazeWarning, match='every maze has the 42.*mask="none"'):
        Dataset(1)
    assert Dataset(1, mask="42")[0].walls.max() == 15


@pytest.mark.parametrize(
    "keywords",
    [
        {"count": -1},
        {"sizes": ["big"]},
        {"sizes": [3], "width": 4},
        {"algos": "dfs"},
        {"split": {"a": 0.5}},
        {"min_length": 1.5},
    ],
)
def test_a_mistake_names_its_keyword(keywords):
    with pytest.raises(mazehost.SettingsError) as raised:
        Dataset(**{"count": 1, "mask": "none", **keywords})
    assert raised.value.keys == [next(iter(keywords))]


def test_threads_and_forked_children_share_a_set_with_a_worker(drop_in):
    drop_in("kruskal", "theirs")
    data = Dataset(40, algo="theirs", plugins="mine", mask="none")
    seeds = [maze.seed for maze in data]
    child = multiprocessing.get_context("fork").Process(target=lambda: data[7].save("child.txt"))
    child.start()
    child.join()
    assert mazehost.read("child.txt") == data[7]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda index: data[index].seed, range(40))) == seeds


def test_slow_mazes_are_the_same_on_any_number_of_cores(drop_in):
    drop_in("obstacles", "theirs")
    settings = {"seed": 1, "plugins": "mine", "options": {"distance": 90}}
    alone = Dataset(24, algo="obstacles", jobs=1, **settings).to_tiles()
    for algo in ("obstacles", "theirs"):
        assert np.array_equal(Dataset(24, algo=algo, jobs=3, **settings).to_tiles(), alone)


@pytest.mark.parametrize("work", [Dataset.arrays, Dataset.to_tiles, Dataset.splits, Dataset.to_prompt])
@pytest.mark.parametrize("progress", [True, False])
def test_long_work_shows_its_progress(work, progress, monkeypatch, capsys):
    @mazehost.add_on("slowly")
    def slowly(grid, rng):
        time.sleep(0.02)

    monkeypatch.setattr("mazehost._progress._SECONDS_BEFORE_A_BAR", 0)
    work(Dataset(5, mask="none", add="slowly", split={"all": 1}, progress=progress))
    printed = capsys.readouterr()
    assert not printed.out and ("5/5" in printed.err if progress else not printed.err)


def test_quick_work_shows_nothing(monkeypatch, capsys):
    monkeypatch.setattr("mazehost._progress._SECONDS_BEFORE_A_BAR", 3600)
    assert len(Dataset(5, mask="none").to_tiles()) == 5 and not capsys.readouterr().err
