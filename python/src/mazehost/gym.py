"""`mazehost/Maze-v0` for Gymnasium: walk from the entry to the exit of a new maze in each episode."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from _mazehost import native

from ._errors import refuse, whole
from ._maze import Maze
from ._recipe import AnyPath, Recipe

__all__ = ["MazeEnv", "MazeVectorEnv"]

Pixels = NDArray[np.uint8]
_METADATA = {"render_modes": ["rgb_array", "ansi"], "render_fps": 10}
_ZOOM = 8


class _Walk:
    """What the two environments share. Each array has a row for each walker."""

    def __init__(
        self,
        count: int,
        render_mode: str | None,
        view: Literal["full", "local"] = "full",
        radius: int = 2,
        max_steps: int | None = None,
        max_episode_steps: int | None = None,
        config: AnyPath | None = None,
        **settings: object,
    ) -> None:
        if view not in ("full", "local"):
            raise refuse("view", f"{view!r} is unknown; choose from: full, local")
        if render_mode not in (None, "rgb_array", "ansi"):
            raise refuse("render_mode", f"{render_mode!r} is unknown; choose from: rgb_array, ansi")
        if "seed" in settings:
            raise refuse("seed", "each episode has a maze of its own; pass the seed to `reset`")
        limit = max_episode_steps if max_steps is None else max_steps
        self.recipe = Recipe.of(config, settings if config else {"mask": "none", **settings})
        self.walkers = native.Walkers(
            self.recipe.settings,
            count,
            whole("radius", radius) if view == "local" else None,
            None if limit is None else whole("max_steps", limit, 1),
        )
        self.space = spaces.Box(0, 255, (*self.walkers.view_size(), 3), np.uint8)
        self.render_mode = render_mode

    def outcome(self) -> tuple[NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_]]:
        has_moved, has_arrived, is_late = self.walkers.states()
        return np.where(has_arrived, 1.0, has_moved * (-1 / self.walkers.cell_count())), has_arrived, is_late

    def info(self) -> dict[str, NDArray[np.int64]]:
        return dict(zip(("x", "y", "shortest_length"), self.walkers.places(), strict=True))

    def frames(self) -> list[Any]:
        pictures = self.walkers.views(whole=True)
        if self.render_mode == "rgb_array":
            return list(pictures.repeat(_ZOOM, axis=1).repeat(_ZOOM, axis=2))
        # Red and green tell wall, exit, walker and floor apart.
        glyphs = np.array(list("#E@ "))[pictures[..., 0] // 255 + pictures[..., 1] // 255 * 2]
        return ["".join("".join(row) + "\n" for row in picture) for picture in glyphs]


class MazeEnv(gymnasium.Env[Pixels, np.int64]):
    """One walker in a square maze.

    The actions 0 to 3 go north, east, south and west, and into a wall the walker stays. It sees the pixels of
    `Maze.to_pixels`, with itself in green and the exit in red. Reaching the exit gives 1, and any other step
    costs 1 divided by the cells. After `reset(seed=s)`, the episodes have the mazes of a `Dataset` of seed `s`.

    Any of several exits ends an episode. Items are not shown, and `reset` refuses a maze with locks.
    """

    metadata = _METADATA

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        """Checks the settings.

        Args:
            render_mode: `rgb_array` or `ansi`. Both show the whole maze.
            **settings: As for `generate`, but with no mask unless one is set. `view="local"` shows only
                `radius` cells each way round the walker, 2 unless set. `max_steps` ends an episode, after
                four steps a cell unless set.
        """
        self._walk, self.render_mode = _Walk(1, render_mode, **settings), render_mode
        self.observation_space = self._walk.space
        self.action_space = spaces.Discrete(4)

    @property
    def maze(self) -> Maze:
        """The maze of this episode."""
        return Maze(self._walk.walkers.maze(0), self._walk.recipe)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Pixels, dict[str, Any]]:
        """Starts in the next maze, or in the first of `seed`."""
        super().reset(seed=seed)
        self._walk.walkers.reset([seed])
        return self._walk.walkers.views(whole=False)[0], self._info()

    def step(self, action: int | np.int64) -> tuple[Pixels, float, bool, bool, dict[str, Any]]:
        """Moves the walker."""
        self._walk.walkers.step([operator.index(action)], renews=False)
        (reward,), (has_arrived,), (is_late,) = self._walk.outcome()
        view = self._walk.walkers.views(whole=False)[0]
        return view, float(reward), bool(has_arrived), bool(is_late), self._info()

    def render(self) -> Any:
        """The maze and the walker."""
        return self._walk.frames()[0] if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        return {name: int(values[0]) for name, values in self._walk.info().items()}


class MazeVectorEnv(VectorEnv[Pixels, NDArray[np.int64], NDArray[Any]]):
    """Many of `MazeEnv`, which step in one call to Rust. The step after an episode's end starts the next."""

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, num_envs: int = 1, render_mode: str | None = None, **settings: Any) -> None:
        """Takes the settings of `MazeEnv`."""
        self.num_envs, self.render_mode = whole("num_envs", num_envs, 1), render_mode
        self._walk = _Walk(self.num_envs, render_mode, **settings)
        self.single_observation_space, self.single_action_space = self._walk.space, spaces.Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def mazes(self) -> list[Maze]:
        """The maze of each walker."""
        return [Maze(self._walk.walkers.maze(index), self._walk.recipe) for index in range(self.num_envs)]

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Pixels, dict[str, Any]]:
        """Starts every walker again. Number `i` has the seed `seed + i`, or else `seed[i]`."""
        if options and "reset_mask" in options:
            raise refuse("options", "it has no `reset_mask`, as each walker starts again by itself")
        if not isinstance(seed, Sequence):
            super().reset(seed=seed)
            seed = [None if seed is None else seed + index for index in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise refuse("seed", f"give one number, or a list of {self.num_envs}")
        self._walk.walkers.reset(seed)
        return self._walk.walkers.views(whole=False), self._info()

    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[Pixels, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Moves each walker."""
        self._walk.walkers.step(np.asarray(actions).tolist(), renews=True)
        return self._walk.walkers.views(whole=False), *self._walk.outcome(), self._info()

    def render(self) -> tuple[Any, ...] | None:
        """Each maze with its walker."""
        return tuple(self._walk.frames()) if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        info = self._walk.info()
        return {**info, **{f"_{name}": np.ones(self.num_envs, np.bool_) for name in info}}
