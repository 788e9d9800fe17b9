"""The environments, against Gymnasium's contract."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env

import mazehost
from mazehost import Dataset, Maze, SettingsError, generate
from mazehost.gym import MazeEnv

ID = "mazehost/Maze-v0"
MOVES = {(0, -1): 0, (1, 0): 1, (0, 1): 2, (-1, 0): 3}
GREEN, RED, YELLOW, BLUE, WHITE = (0, 255, 0), (255, 0, 0), (255, 255, 0), (0, 0, 255), (255, 255, 255)
SMALL = Dataset(7, seed=1, sizes=[3, (4, 2)], mask="none")
WORLDS = {
    "plain": {"size": 3, "max_steps": 25},
    "limit": {"size": 2, "max_episode_steps": 6},
    "long limit": {"size": 3, "max_episode_steps": 50},
    "both limits": {"size": 2, "max_steps": 6, "max_episode_steps": 6},
    "tiles": {"size": 6, "algo": "obstacles", "view": "local", "random_start": True, "max_steps": 30},
    "keys": {"size": 5, "algo": "prim", "add": "keys", "random_start": True, "max_steps": 60},
    "data set": {"mazes": SMALL, "max_episode_steps": 20},
    "list": {"mazes": list(SMALL), "random_start": True, "view": "local", "max_steps": 20},
}


def actions_along(path):
    return [MOVES[tuple(move)] for move in np.diff(path, axis=0)]


def colour_at(picture, cell):
    return tuple(picture[2 * cell[1] + 1, 2 * cell[0] + 1].tolist())


def play(env, steps, seed=0):
    """What some random actions give, over several episodes."""
    seen = []
    for action in np.random.default_rng(seed).integers(4, size=steps):
        seen.append(env.step(action))
        if any(seen[-1][2:4]):
            seen.append(env.reset())
    return seen


@pytest.mark.parametrize("world", WORLDS)
def test_check_env_passes(world):
    check_env(gymnasium.make(ID, render_mode="rgb_array", **WORLDS[world]).unwrapped)


def test_the_shortest_path_wins_and_each_reset_brings_a_new_maze():
    env = gymnasium.make(ID, size=5, view="local", radius=1, render_mode="ansi")
    env.reset(seed=3)
    seen, info = env.reset()
    maze = env.unwrapped.maze
    assert maze == mazehost.Dataset(2, seed=3, size=5, mask="none")[1]
    assert np.array_equal(seen[2:, 2:], maze.to_pixels(show_solution=False)[:5, :5]) and not seen[:2].any()
    assert env.step(0)[1:] == (-1 / 25, False, False, info) and env.render().split()[1].startswith("#@")
    words = maze.to_prompt()["answer"].split()
    steps = [env.step(["up", "right", "down", "left"].index(word)) for word in words]
    assert [step[2] for step in steps] == [False] * (maze.length - 1) + [True] and steps[-1][1] == 1


@pytest.mark.parametrize("world", WORLDS)
def test_the_native_vector_environment_equals_gymnasiums_own(world):
    settings = {"num_envs": 3, **WORLDS[world]}
    ours = gymnasium.make_vec(ID, **settings)
    theirs = gymnasium.make_vec(ID, vectorization_mode="sync", **settings)
    assert type(ours).__name__ == "MazeVectorEnv"
    np.testing.assert_equal(ours.reset(seed=1), theirs.reset(seed=1))
    ends = np.zeros(2)
    for actions in np.random.default_rng(1).integers(4, size=(900, 3)):
        step = ours.step(actions)
        np.testing.assert_equal(step, theirs.step(actions))
        ends += [step[2].sum(), step[3].sum()]
    assert ends.all()


@pytest.mark.parametrize("exit", [(0, 0), (4, 0)])
def test_any_exit_ends_an_episode(exit):
    exits = [(0, 0), (4, 0)]
    env = gymnasium.make(ID, size=(5, 1), entry=(1, 0), exit=exits)
    observation, info = env.reset()
    assert (observation == (255, 0, 0)).all(axis=-1).sum() == 2 and info["shortest_length"] == 1
    way = [3] if exit == (0, 0) else [1, 1, 1]
    assert [env.step(action)[2] for action in way] == [False] * (len(way) - 1) + [True]


def test_a_walker_gets_through_a_cave_with_treasure():
    env = gymnasium.make(ID, algo="cave", add="treasure")
    env.reset(seed=1)
    maze = env.unwrapped.maze
    assert maze.placed_items and maze == Dataset(1, seed=1, algo="cave", add="treasure")[0]
    steps = [env.step(action) for action in actions_along(maze.path)]
    assert steps[-1][1:3] == (1, True)


@pytest.mark.parametrize(
    ("limits", "steps"),
    [
        ({}, 36),
        ({"max_steps": 50}, 50),
        ({"max_episode_steps": 500}, 500),
        ({"max_episode_steps": 5}, 5),
        ({"max_episode_steps": 500, "max_steps": 40}, 40),
        ({"max_episode_steps": -1}, None),
    ],
)
def test_an_episode_is_cut_off_where_the_user_says(limits, steps):
    single = gymnasium.make(ID, size=3, **limits)
    again = [gymnasium.make(single.spec)] if steps else []
    for env in [single, *again, gymnasium.make_vec(ID, size=3, **limits)]:
        env.reset()
        north = np.zeros(env.action_space.shape, int)
        assert next((step for step in range(1, 600) if np.any(env.step(north)[3])), None) == steps


@pytest.mark.parametrize("world", WORLDS)
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_original_does_and_apart_from_it(world, clone):
    env = clone(gymnasium.make(ID, **WORLDS[world]))
    env.reset(seed=1)
    for round in range(12):
        twin = clone(env)
        assert twin.unwrapped.maze == env.unwrapped.maze
        np.testing.assert_equal(play(twin, 25, round), play(env, 25, round))

    envs = gymnasium.make_vec(ID, num_envs=2, **WORLDS[world])
    envs.reset(options={"maze": generate(size=2, mask="none", seed=1)})
    for actions in np.random.default_rng(1).integers(4, size=(40, 2)):
        twin = clone(envs)
        np.testing.assert_equal(twin.step(actions), envs.step(actions))
        assert twin.mazes == envs.mazes


@pytest.mark.parametrize("seed", [2**64 - 1, 2**64, 2**200 + 1])
def test_a_seed_may_have_any_size(seed):
    env, envs = gymnasium.make(ID, size=6), gymnasium.make_vec(ID, num_envs=2, size=6)
    env.reset(seed=seed)
    envs.reset(seed=seed)
    assert env.unwrapped.maze == envs.mazes[0] == Dataset(1, seed=seed, size=6, mask="none")[0]
    assert envs.mazes[1] != envs.mazes[0]


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_np_random_seed_repeats_a_run_that_had_no_seed(make):
    env = make(ID)
    first = env.reset()
    np.testing.assert_equal(make(ID).reset(seed=env.np_random_seed), first)


def test_reset_takes_a_maze_for_one_episode():
    maze, env = generate(size=(3, 2), mask="none", seed=1), gymnasium.make(ID, size=4)
    seen, info = env.reset(options={"maze": maze})
    assert env.unwrapped.maze is maze and info["shortest_length"] == maze.length
    assert np.array_equal(seen[:5, :7], maze.to_pixels(show_solution=False))
    assert seen in env.observation_space and not seen[5:].any() and not seen[:, 7:].any()
    env.reset(options={})
    assert env.unwrapped.maze.width == 4
    assert gymnasium.make(ID, size=2, view="local").reset(options={"maze": maze})[0].shape == (11, 11, 3)


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"mase": 1}, "'mase' is unknown; choose from: maze"),
        ({"maze": np.ones((3, 3))}, "from_tiles"),
        ({"maze": generate(size=(5, 4), mask="none")}, "is 5x4, and the observations hold 4x4"),
        ({"maze": generate(size=3, grid="hexagon", mask="none")}, "only for squares"),
        ({"maze": Maze.from_tiles([[0, 1, 0]])}, "no way to an exit"),
        (generate(size=3, mask="none"), "takes a dict"),
    ],
)
def test_reset_refuses_what_it_can_not_use(make, options, words):
    with pytest.raises(SettingsError, match=words):
        make(ID, size=4).reset(options=options)


@pytest.mark.parametrize("form", [list, iter, lambda data: data])
@pytest.mark.parametrize("seed", [0, 1, 5, 2**70])
def test_each_of_the_given_mazes_comes_once_before_any_comes_again(form, seed):
    data = Dataset(60, seed=1, size=5, mask="none", split={"train": 0.8, "test": 0.2})["test"]
    env, indexes = gymnasium.make(ID, mazes=form(data)), []
    for episode in range(len(data)):
        seen, _ = env.reset(seed=None if episode else seed)
        assert np.array_equal(seen, env.unwrapped.maze.to_pixels(show_solution=False))
        indexes.append(env.unwrapped.maze.index)
    in_order = [maze.index for maze in data]
    assert sorted(indexes) == in_order and (seed or indexes == in_order)


def test_walkers_spread_over_the_given_mazes():
    envs = gymnasium.make_vec(ID, num_envs=10, mazes=Dataset(10_000, seed=1, size=3, mask="none"))
    envs.reset(seed=0)
    seen = set()
    for _ in range(10):
        seen |= {maze.index for maze in envs.mazes}
        envs.reset()
    assert len(seen) > 85


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"mazes": []}, "there are none"),
        ({"mazes": "train.npz"}, "a list of mazes or a Dataset"),
        ({"mazes": [SMALL[0], "maze.txt"]}, "maze 1 is a str"),
        ({"mazes": SMALL, "width": 9}, "width: it is not for an environment with `mazes`"),
        ({"mazes": Dataset(2, grid="circle", mask="none")}, "only for the square grid"),
    ],
)
def test_given_mazes_that_will_not_do_are_refused_at_once(keywords, words):
    with pytest.raises(SettingsError, match=words):
        gymnasium.make(ID, **keywords)


def test_a_random_start_is_any_cell_from_which_there_is_a_way():
    maze = Maze.from_tiles([[0, 0, 1, 0], [1, 0, 0, 1], [0, 0, 0, 0]])
    env, starts = gymnasium.make(ID, mazes=[maze], random_start=True), set()
    env.reset(seed=1)
    for _ in range(100):
        seen, info = env.reset()
        start = (info["x"], info["y"])
        moved = maze.with_endpoints(entry=start)
        assert np.array_equal(seen, moved.to_pixels(show_solution=False))
        assert info["shortest_length"] == moved.length
        starts.add(start)
    assert starts == {(0, 0), (1, 0), (1, 1), (2, 1), (0, 2), (1, 2), (2, 2)}


@pytest.mark.parametrize("radius", [0, 1, 2, 3, 9])
@pytest.mark.parametrize("settings", [{"size": (7, 4)}, {"size": (1, 3)}, {"algo": "cave", "size": 14}])
def test_the_local_view_is_the_full_one_round_the_walker(radius, settings):
    full, local = (
        gymnasium.make(ID, view=view, radius=radius, random_start=True, **settings)
        for view in ("full", "local")
    )
    reach = 2 * radius + 1
    for seed in range(20):
        whole, info = full.reset(seed=seed)
        padded = np.pad(whole, [(reach, reach), (reach, reach), (0, 0)])
        expected = padded[2 * info["y"] + 1 :, 2 * info["x"] + 1 :][: 2 * reach + 1, : 2 * reach + 1]
        assert np.array_equal(local.reset(seed=seed)[0], expected)


def test_a_lock_bars_the_way_until_its_key_is_taken():
    @mazehost.add_on("gate")
    def gate(grid, rng):
        grid.place("key", grid.at(0, 0), text="a")
        grid.place("lock", grid.at(2, 0), text="a")

    env = gymnasium.make(ID, size=(4, 1), entry=(1, 0), add="gate", render_mode="ansi")
    seen, info = env.reset()
    assert [colour_at(seen, (x, 0)) for x in range(4)] == [YELLOW, GREEN, BLUE, RED]
    assert info["shortest_length"] == 4 and env.render().splitlines()[1] == "#k @ L E#"
    assert env.step(1)[4]["x"] == 1
    env.step(3)
    seen = env.step(1)[0]
    assert [colour_at(seen, (x, 0)) for x in range(4)] == [WHITE, GREEN, WHITE, RED]
    assert [env.step(1)[2] for _ in range(2)] == [False, True]


@pytest.mark.parametrize("algo", ["prim", "cave", "dungeon"])
def test_the_shortest_walk_through_locks_wins_from_any_start(algo):
    env = gymnasium.make(ID, algo=algo, size=24, add="keys", random_start=True)
    for seed in range(10):
        _, info = env.reset(seed=seed)
        path = env.unwrapped.maze.with_endpoints(entry=(info["x"], info["y"])).path
        ends = [env.step(action)[2] for action in actions_along(path)]
        assert ends == [False] * (info["shortest_length"] - 1) + [True]


def test_a_maze_that_an_add_on_declines_is_drawn_again_as_in_a_data_set():
    envs = gymnasium.make_vec(ID, size=10, add="keys")
    for episode, maze in enumerate(Dataset(40, seed=0, size=10, add="keys", mask="none")):
        envs.reset(seed=None if episode else 0)
        assert envs.mazes == [maze]


def test_the_limit_of_a_registered_environment_holds():
    spec = EnvSpec("Mine-v0", lambda: MazeEnv(size=2), max_episode_steps=100)
    env = gymnasium.make(spec)
    env.reset()
    assert [env.step(0)[3] for _ in range(100)] == [False] * 99 + [True]


def test_copies_share_the_given_mazes_and_the_spec_makes_the_environment_again():
    env = gymnasium.make(ID, mazes=iter(SMALL), max_episode_steps=9)
    assert env.spec.kwargs["mazes"] is copy.deepcopy(env).spec.kwargs["mazes"]
    np.testing.assert_equal(gymnasium.make(env.spec).reset(seed=3), env.reset(seed=3))


@pytest.mark.parametrize("actions", [[0], [0, 4], [0, -1], [0.0, 1.0], [[0, 1]]])
def test_a_wrong_action_is_refused(actions):
    envs = gymnasium.make_vec(ID, num_envs=2)
    envs.reset()
    with pytest.raises((ValueError, TypeError), match="each environment needs one"):
        envs.step(actions)
