"""What the single environment and the vector environment share."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from _mazehost import native

from ._errors import refuse, whole
from ._given_mazes import Episode, GivenMazes, vetted
from ._maze import Maze
from ._recipe import AnyPath, Recipe

_ZOOM = 8
# Gymnasium's `max_episode_steps` for no limit, and a number of steps that no episode reaches.
NO_LIMIT, _NEVER = -1, 2**47


class Walk:
    """Some walkers, each in a maze of its own. Each array has a row for each walker."""

    def __init__(
        self,
        count: int,
        render_mode: str | None,
        view: Literal["full", "local"] = "full",
        radius: int = 2,
        max_steps: int | None = None,
        max_episode_steps: int | None = None,
        config: AnyPath | None = None,
        mazes: object = None,
        random_start: bool = False,
        **settings: object,
    ) -> None:
        if view not in ("full", "local"):
            raise refuse("view", f"{view!r} is unknown; choose from: full, local")
        if render_mode not in (None, "rgb_array", "ansi"):
            raise refuse("render_mode", f"{render_mode!r} is unknown; choose from: rgb_array, ansi")
        if "seed" in settings:
            raise refuse("seed", "each episode has a maze of its own; pass the seed to `reset`")
        if mazes is not None and (config or settings):
            key = next(iter(settings), "config")
            raise refuse(key, "it is not for an environment with `mazes`, which makes none; leave one out")
        limit = _NEVER if max_episode_steps == NO_LIMIT else max_episode_steps
        self._render_mode = render_mode
        self._keywords = {
            "count": count,
            "radius": whole("radius", radius) if view == "local" else None,
            "max_steps": None if max_steps is None else whole("max_steps", max_steps, 1),
            "max_episode_steps": None if limit is None else whole("max_episode_steps", limit, 1),
            "random_start": bool(random_start),
        }
        self._source = (
            Recipe.of(config, settings if config else {"mask": "none", **settings})
            if mazes is None
            else GivenMazes.of(mazes)
        )
        # The maze that the last `reset` was handed, if any, and the episodes that it is for.
        self._chosen: tuple[Maze, list[Episode]] | None = None
        self.walkers = self._new_walkers()

    @property
    def given_mazes(self) -> GivenMazes | None:
        """What was passed as `mazes`, if anything."""
        return None if isinstance(self._source, Recipe) else self._source

    def _new_walkers(self) -> native.Walkers:
        source = self._source
        mazes = source.settings if isinstance(source, Recipe) else (source.natives_of, source.frame)
        return native.Walkers(mazes, self._keywords)

    def reset(self, seeds: Sequence[int | None], first_seed: int, options: object) -> None:
        """Starts each walker at its seed. One with none goes on to its next episode.

        If it has had none yet, its seed is `first_seed` plus its number.
        """
        maze = self._maze_in(options)
        earlier = self.walkers.episodes()
        episodes = [
            (earlier[place][0], earlier[place][1] + 1)
            if seed is None and earlier
            else (_narrowed(first_seed + place if seed is None else seed), 0)
            for place, seed in enumerate(seeds)
        ]
        self.walkers.start(episodes, None if maze is None else [maze._native] * len(episodes))
        self._chosen = None if maze is None else (maze, episodes)

    def _maze_in(self, options: object) -> Maze | None:
        if options is None:
            return None
        if isinstance(options, Maze) or not isinstance(options, Mapping):
            raise refuse("options", 'it takes a dict, such as `{"maze": maze}`')
        for key in options:
            if key == "reset_mask":
                raise refuse("options", "it has no `reset_mask`, as each walker starts again by itself")
            if key != "maze":
                raise refuse("options", f"{key!r} is unknown; choose from: maze")
        if options.get("maze") is None:
            return None
        maze, (width, height) = vetted(options["maze"], "options", "the maze"), self.walkers.frame()
        if self._keywords["radius"] is None and (maze.width > width or maze.height > height):
            raise refuse(
                "options",
                f"the maze is {maze.width}x{maze.height}, and the observations hold {width}x{height}; make "
                'the environment larger, or pass it `view="local"`',
            )
        return maze

    def step(self, actions: Any, renews: bool) -> None:
        """Moves each walker. If `renews`, one whose episode is over starts its next instead."""
        numbers = np.asarray(actions)
        numbers = np.array(numbers.tolist()) if numbers.dtype == object else numbers
        if numbers.dtype.kind not in "biu" or numbers.ndim != 1:
            raise TypeError(f"each environment needs one whole number as its action, and not {actions!r}")
        self.walkers.step(numbers.astype(np.int64, copy=False), renews)

    def mazes(self) -> list[Maze]:
        """The maze of each walker."""
        # This fails if `reset` has not been called yet.
        self.walkers.maze(0)
        return [self._maze_of(place, episode) for place, episode in enumerate(self.walkers.episodes())]

    def _maze_of(self, place: int, episode: Episode) -> Maze:
        if self._chosen and self._chosen[1][place] == episode:
            return self._chosen[0]
        if isinstance(self._source, Recipe):
            return Maze(self.walkers.maze(place), self._source)
        return self._source.maze_of(episode)

    def info(self) -> dict[str, NDArray[np.int64]]:
        """What the environments give as `info`."""
        x, y, shortest_length = self.walkers.places()
        return {"x": x, "y": y, "shortest_length": shortest_length}

    def frame(self, place: int) -> NDArray[np.uint8] | str:
        """The whole maze of one walker, as `render` gives it."""
        picture = self.walkers.picture(place)
        if self._render_mode == "rgb_array":
            return picture.repeat(_ZOOM, axis=0).repeat(_ZOOM, axis=1)
        # Which of red, green and blue are at their brightest tells what a pixel shows.
        kinds = np.packbits(picture == 255, axis=-1, bitorder="little")[..., 0]
        glyphs = np.array(list("#E@kL   "))[kinds]
        return "".join("".join(row) + "\n" for row in glyphs)

    def __deepcopy__(self, memo: dict[int, object]) -> Walk:
        # Only the walkers ever change, so all else is shared. Tree search makes a copy for each node.
        twin = Walk.__new__(Walk)
        twin.__dict__ = dict(self.__dict__)
        twin.walkers = self.walkers.copy()
        return twin

    def __getstate__(self) -> dict[str, Any]:
        episodes = self.walkers.episodes()
        mazes = [Maze(self.walkers.maze(place)) for place in range(len(episodes))]
        return {**self.__dict__, "walkers": (episodes, mazes, self.walkers.progress())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        episodes, mazes, progress = state["walkers"]
        self.__dict__.update(state)
        self.walkers = self._new_walkers()
        self.walkers.start(episodes, [maze._native for maze in mazes])
        self.walkers.resume(progress)


def _narrowed(seed: Any) -> int:
    """Gymnasium's seeds have any size. Ours have 64 bits, and a larger one means what it does to a `Dataset`."""
    if not hasattr(seed, "__index__") or seed < 0:
        raise refuse("seed", f"{seed!r} won't do; use a whole number from 0")
    number = operator.index(seed)
    return number if number < 2**64 else native.seed_of(str(number))
