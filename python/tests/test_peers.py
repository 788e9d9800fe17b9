"""Against the real maze-dataset and Dask."""

import numpy as np
import pytest
from dask.distributed import Client
from maze_dataset import MazeDataset, SolvedMaze
from maze_dataset.tokenization import MazeTokenizerModular

import mazehost

SHAPES = [
    {"size": 12, "mask": "42"},
    {"size": 6, "mask": "none", "loops": 0.2, "entry": "random", "exit": "random"},
]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("shuffle", [True, False])
def test_maze_dataset_parses_our_tokens_back(shape, shuffle):
    for maze in mazehost.Dataset(5, seed=1, **shape):
        tokens, tokenizer = maze.to_tokens(shuffle), MazeTokenizerModular()
        parsed = SolvedMaze.from_tokens(tokens, tokenizer)
        assert np.array_equal(parsed.connection_list, maze["connection_list"])
        assert [(x, y) for y, x in parsed.solution] == maze.path
        assert sorted(tokens) == sorted(parsed.as_tokens(tokenizer))


@pytest.mark.parametrize("shape", [*SHAPES, {"size": (7, 3), "mask": "none"}])
def test_its_pixels_equal_ours(shape):
    for maze in mazehost.Dataset(5, seed=1, **shape):
        theirs = maze.to_maze_dataset()
        np.testing.assert_array_equal(maze.to_pixels(), theirs.as_pixels(), strict=True)
        assert np.array_equal(maze.to_pixels(False, False), theirs.as_pixels(False, False))
        assert len(np.unique(maze.to_pixels(show_solution=False).reshape(-1, 3), axis=0)) == 4


@pytest.mark.parametrize("count", [3, 150])
def test_it_saves_our_data_set(count):
    data = mazehost.Dataset(count, seed=1, size=7, mask="none")
    data.to_maze_dataset().save("set.zanj")
    loaded = MazeDataset.read("set.zanj")
    assert np.array_equal([maze.as_pixels() for maze in loaded.mazes], data.to_pixels())


def test_a_dask_cluster_gives_the_arrays_of_a_single_run():
    data = mazehost.Dataset(400, sizes=[8, 11], algos=["dfs", "wilson"], mask="none", min_length=16)
    with Client(n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as client:
        slices = [data[start : start + 50] for start in range(0, len(data), 50)]
        parts = client.gather(client.map(mazehost.Dataset.arrays, slices))
    for name, whole in data.arrays().items():
        if name != "solution_offsets":
            assert np.array_equal(np.concatenate([part[name] for part in parts]), whole)
