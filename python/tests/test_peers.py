"""Against the real maze-dataset, Gymnasium and Dask."""

import gymnasium
import numpy as np
import pytest
from dask.distributed import Client
from gymnasium.utils.env_checker import check_env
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


@pytest.mark.parametrize("view", ["full", "local"])
def test_check_env_passes(view):
    check_env(gymnasium.make("mazehost/Maze-v0", view=view, render_mode="rgb_array").unwrapped)


def test_the_shortest_path_wins_and_each_reset_brings_a_new_maze():
    env = gymnasium.make("mazehost/Maze-v0", size=5, view="local", radius=1, render_mode="ansi")
    env.reset(seed=3)
    seen, info = env.reset()
    maze = env.unwrapped.maze
    assert maze == mazehost.Dataset(2, seed=3, size=5, mask="none")[1]
    assert np.array_equal(seen[2:, 2:], maze.to_pixels(show_solution=False)[:5, :5]) and not seen[:2].any()
    assert env.step(0)[1:] == (-1 / 25, False, False, info) and env.render().split()[1].startswith("#@")
    words = maze.to_prompt()["answer"].split()
    steps = [env.step(["up", "right", "down", "left"].index(word)) for word in words]
    assert [step[2] for step in steps] == [False] * (maze.length - 1) + [True] and steps[-1][1] == 1


def test_the_native_vector_environment_equals_gymnasiums_own():
    settings = {"num_envs": 3, "size": 3, "max_steps": 25}
    ours = gymnasium.make_vec("mazehost/Maze-v0", **settings)
    theirs = gymnasium.make_vec("mazehost/Maze-v0", vectorization_mode="sync", **settings)
    assert type(ours).__name__ == "MazeVectorEnv"
    np.testing.assert_equal(ours.reset(seed=1), theirs.reset(seed=1))
    ends = np.zeros(2)
    for actions in np.random.default_rng(1).integers(4, size=(300, 3)):
        step = ours.step(actions)
        np.testing.assert_equal(step, theirs.step(actions))
        ends += [step[2].sum(), step[3].sum()]
    assert ends.all()


def test_a_dask_cluster_gives_the_arrays_of_a_single_run():
    data = mazehost.Dataset(400, sizes=[8, 11], algos=["dfs", "wilson"], mask="none", min_length=16)
    with Client(n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as client:
        slices = [data[start : start + 50] for start in range(0, len(data), 50)]
        parts = client.gather(client.map(mazehost.Dataset.arrays, slices))
    for name, whole in data.arrays().items():
        if name != "solution_offsets":
            assert np.array_equal(np.concatenate([part[name] for part in parts]), whole)
