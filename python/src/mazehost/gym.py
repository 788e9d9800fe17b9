"""`mazehost/Maze-v0` for Gymnasium: walk from the entry to the exit of a maze in each episode."""

from __future__ import annotations

import inspect
import operator
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._errors import refuse, whole
from ._maze import Maze
from ._walk import NO_LIMIT, Walk

__all__ = ["MazeEnv", "MazeVectorEnv"]

Pixels = NDArray[np.uint8]
_METADATA = {"render_modes": ["rgb_array", "ansi"], "render_fps": 10}


class _HasWalk:
    """Keeps the `mazes` in an environment's `spec` in a form that its copies share, as they may be very many."""

    _walk: Walk
    _spec: EnvSpec | None = None

    @property
    def spec(self) -> EnvSpec | None:
        """How Gymnasium made it."""
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        if spec and spec.kwargs.get("mazes") is not None:
            spec.kwargs["mazes"] = self._walk.given_mazes
        self._spec = spec


class MazeEnv(_HasWalk, gymnasium.Env[Pixels, np.int64]):
    """One walker in a square maze.

    The actions 0 to 3 go north, east, south and west, and into a wall the walker stays. It sees the pixels of
    `Maze.to_pixels`, with itself in green and each exit in red. Reaching one gives 1, and any other step
    costs 1 divided by the cells. After `reset(seed=s)`, the episodes have the mazes of a `Dataset` of seed `s`.

    A key is yellow until it is taken. A lock is blue and bars the way, until the walker has its key.
    """

    metadata = _METADATA

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        """Checks the settings.

        Args:
            render_mode: `rgb_array` or `ansi`. Both show the whole maze.
            **settings: As for `generate`, but with no mask unless one is set. Or else `mazes`, a list or a
                `Dataset`, of which seed `s` starts at number `s`, and has each once before any comes again.
                `random_start=True` starts each episode in any cell. `view="local"` shows only `radius` cells
                each way round the walker, 2 unless set. An episode is cut off after `max_steps` or
                `max_episode_steps`, and with neither after four steps a cell.
        """
        if _make_sets_a_limit():
            settings.setdefault("max_episode_steps", NO_LIMIT)
        self._walk = Walk(1, render_mode, **settings)
        self.render_mode = render_mode
        self.observation_space = _space_of(self._walk)
        self.action_space = spaces.Discrete(4)

    @property
    def maze(self) -> Maze:
        """The maze of this episode. It keeps its own entry, even with `random_start`."""
        return self._walk.mazes()[0]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Pixels, dict[str, Any]]:
        """Starts in the next maze, or in the first of `seed`, or in that of `options={"maze": maze}`."""
        super().reset(seed=seed)
        self._walk.reset([seed], _first_seed(self), options)
        return self._walk.walkers.views()[0], self._info()

    def step(self, action: int | np.int64) -> tuple[Pixels, float, bool, bool, dict[str, Any]]:
        """Moves the walker."""
        self._walk.step([operator.index(action)], renews=False)
        reward, has_arrived, is_late = self._walk.walkers.outcomes()
        return self._walk.walkers.views()[0], reward.item(), has_arrived.item(), is_late.item(), self._info()

    def render(self) -> Any:
        """The maze and the walker."""
        return self._walk.frame(0) if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        return {name: values.item() for name, values in self._walk.info().items()}


class MazeVectorEnv(_HasWalk, VectorEnv[Pixels, NDArray[np.int64], NDArray[Any]]):
    """Many of `MazeEnv`, which step in one call to Rust. The step after an episode's end starts the next."""

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **settings: Any) -> None:
        """Takes the settings of `MazeEnv`."""
        self.num_envs = whole("num_envs", num_envs, 1)
        self.render_mode = render_mode
        self._walk = Walk(self.num_envs, render_mode, **settings)
        self.single_observation_space = _space_of(self._walk)
        self.single_action_space = spaces.Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def mazes(self) -> list[Maze]:
        """The maze of each walker."""
        return self._walk.mazes()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Pixels, dict[str, Any]]:
        """Starts every walker again. Number `i` has the seed `seed + i`, or else `seed[i]`.

        With `options={"maze": maze}`, each has that maze for this one episode.
        """
        if not isinstance(seed, Sequence):
            super().reset(seed=seed)
            seed = [None if seed is None else seed + index for index in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise refuse("seed", f"give one number, or a list of {self.num_envs}")
        self._walk.reset(seed, _first_seed(self), options)
        return self._walk.walkers.views(), self._info()

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Pixels, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Moves each walker."""
        self._walk.step(actions, renews=True)
        return self._walk.walkers.views(), *self._walk.walkers.outcomes(), self._info()

    def render(self) -> tuple[Any, ...] | None:
        """Each maze with its walker."""
        return tuple(map(self._walk.frame, range(self.num_envs))) if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        info = self._walk.info()
        return {**info, **{f"_{name}": np.ones(self.num_envs, np.bool_) for name in info}}


def _space_of(walk: Walk) -> spaces.Space[Any]:
    return spaces.Box(0, 255, (*walk.walkers.view_size(), 3), np.uint8)


def _first_seed(env: MazeEnv | MazeVectorEnv) -> int:
    """The seed of an environment that is never given one. `np_random_seed` thus repeats any run."""
    seed = env.np_random_seed
    # It is -1 if the user has set `np_random` itself.
    return seed if seed is not None and seed >= 0 else int(env.np_random.integers(2**63))


def _make_sets_a_limit() -> bool:
    """Whether a call of `gymnasium.make` is under way that has a `max_episode_steps`.

    `make` keeps that for a wrapper, and tells the environment nothing, whose own limit would then come first.
    That limit follows the size of the maze, so it can't be registered as the default of the wrapper.
    """
    frame = inspect.currentframe()
    while frame and frame.f_code is not inspect.unwrap(gymnasium.make).__code__:
        frame = frame.f_back
    names = frame.f_locals if frame else {}
    return bool(names.get("max_episode_steps") or getattr(names.get("env_spec"), "max_episode_steps", None))
