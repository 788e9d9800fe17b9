"""Many mazes, made when they are asked for."""

from __future__ import annotations

import copy
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any, Literal, SupportsIndex, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from _mazehost import native

from . import _hrm, _progress, _tiles
from ._errors import refuse, whole
from ._maze import Maze
from ._recipe import AnyPath, Recipe, as_text
from ._results import Prompt

_T = TypeVar("_T")


class Dataset(Sequence[Maze]):
    """The mazes of `mazehost batch`. None is made until it is asked for, and none is kept.

    `data[5]` is a maze. A slice, a list of places or the name of a split gives a `Dataset`. It pickles
    as its settings, so it can be handed to other processes and machines.
    """

    def __init__(
        self,
        count: int,
        config: AnyPath | None = None,
        *,
        sizes: Iterable[int | tuple[int, int] | str] = (),
        algos: Iterable[object] = (),
        min_length: int | None = None,
        max_length: int | None = None,
        min_difficulty: int | None = None,
        unique: bool = False,
        max_draws: int | None = None,
        split: Mapping[str, float] | str | None = None,
        jobs: int | None = None,
        progress: bool = True,
        **settings: object,
    ) -> None:
        """Checks the settings, and draws a seed if they have none.

        Args:
            count: How many mazes.
            config: A config file.
            sizes: To take by turns, each `(width, height)` or one number. A list as `size` means the same.
            algos: To take by turns, at each size. A list as `algo` means the same.
            min_length: The fewest moves of a shortest path. A maze that fails a filter is drawn again.
            max_length: The most.
            min_difficulty: The least difficulty, as `Maze.stats` gives it.
            unique: Whether a maze with the walls of an earlier one is drawn again.
            max_draws: How often one maze is drawn before giving up.
            split: Shares by name, such as `{"train": 0.9, "test": 0.1}`. A maze's walls decide its split.
            jobs: The most cores that make mazes at once, all unless set. Mazes that are quick to make get one.
            progress: Whether work that takes over two seconds shows a bar on `sys.stderr`.
            **settings: As for `generate`.
        """
        size_list = _turns("sizes", sizes, ("size", "width", "height", "rings"), settings)
        algo_list = _turns("algos", algos, ("algo", "algorithm"), settings)
        if "output_file" in settings:
            raise refuse("output_file", "a Dataset writes nothing; save its mazes, or its `arrays()`")
        if isinstance(split, Mapping):
            split = ",".join(f"{name}={share}" for name, share in split.items())
        limits = {"min_length": min_length, "max_length": max_length, "min_difficulty": min_difficulty}
        self._recipe = Recipe.of(config, settings, algo_list, needs_size=not size_list)
        self._choice: dict[str, Any] = {
            "count": whole("count", count),
            "seed": self._recipe.settings.draw_seed(),
            "sizes": size_list,
            "algos": algo_list,
            "unique": bool(unique),
            "max_draws": None if max_draws is None else whole("max_draws", max_draws, 1),
            "split": split,
            "jobs": None if jobs is None else whole("jobs", jobs, 1),
            "progress": bool(progress),
            **{key: None if limit is None else whole(key, limit) for key, limit in limits.items()},
        }
        self._indexes: Sequence[int] = range(count)
        self._native.warn()

    @cached_property
    def _native(self) -> native.Dataset:
        return native.Dataset(self._recipe.settings, self._choice)

    @property
    def seed(self) -> int:
        """The seed of the whole set, from which each maze's own is derived."""
        seed: int = self._choice["seed"]
        return seed

    def splits(self) -> dict[str, Dataset]:
        """The part that each split has. Finding them makes every maze once."""
        return {name: self._part(indexes) for name, indexes in self._splits.items()}

    @cached_property
    def _splits(self) -> dict[str, list[int]]:
        # Its mazes would change their splits, so that a test set held mazes of the training set.
        if self._recipe.algorithms and self and self[0] != self[0]:
            raise refuse("algo", "it makes another maze each time; draw only from its `rng`")
        with self._tally() as tally:
            return dict(
                zip(self._native.split_names(), self._native.splits(self._indexes, tally), strict=True)
            )

    def arrays(self) -> dict[str, NDArray[Any]]:
        """The arrays of the `.npz` that `mazehost batch` writes, by their names."""
        with self._tally() as tally:
            return self._native.arrays(self._indexes, tally)

    def to_pixels(self, show_endpoints: bool = True, show_solution: bool = True) -> NDArray[np.uint8]:
        """`Maze.to_pixels` of each, in one array. A smaller maze lies top left, with wall round it."""
        with self._tally() as tally:
            return self._native.pixels(self._indexes, tally, show_endpoints, show_solution)

    def to_tiles(self, show_solution: bool = True) -> NDArray[np.uint8]:
        """`Maze.to_tiles` of each, in one array. A smaller maze lies top left, with wall round it."""
        self._native.vet(len(self), _tiles.MOST_BYTES_A_CELL)
        return self._stacked(self._each(lambda maze: maze.to_tiles(show_solution)))

    def to_maze_map(self) -> list[list[list[int | str]]]:
        """`Maze.to_maze_map` of each."""
        return self._each(Maze.to_maze_map)

    def save_hrm(self, folder: AnyPath, augment: bool = False) -> None:
        """Writes the folder that HRM and TRM train on, with the tiles of each split. Each maze is made once.

        Args:
            folder: It gets a folder for each split. The set must have `train` and `test`.
            augment: Whether each maze of `train` comes in its eight turns and reflections.
        """
        names = self._native.split_names()
        self._native.vet(len(self), _tiles.MOST_BYTES_A_CELL)
        _hrm.vet(names, self._native.frame(), augment)
        with _hrm.replacing_files_in(folder) as draft:
            made = self._each(lambda maze: (maze.split, _hrm.label_of(maze)))
            splits = np.array([split for split, _ in made])
            labels = self._stacked([label for _, label in made])
            del made
            _hrm.write(draft, {name: labels[splits == name] for name in names}, augment)

    def to_tokens(self, shuffle: bool = True) -> list[list[str]]:
        """`Maze.to_tokens` of each."""
        return self._each(lambda maze: maze.to_tokens(shuffle))

    def to_prompt(self, form: Literal["drawing", "passages"] | None = None) -> list[Prompt]:
        """`Maze.to_prompt` of each."""
        return self._each(lambda maze: maze.to_prompt(form))

    def to_maze_dataset(self, name: str = "mazehost") -> Any:
        """A `MazeDataset` of maze-dataset, which must be installed. That holds only mazes of one n by n size."""
        from maze_dataset import MazeDataset, MazeDatasetConfig

        mazes = self._each(Maze.to_maze_dataset)
        sides = {side for maze in mazes for side in maze.connection_list.shape[1:]}
        # It saves the cells of a path as signed bytes.
        if len(sides) != 1 or max(sides) > 128:
            raise refuse("size", "a MazeDataset needs mazes of one size, with equal sides of at most 128")
        config = MazeDatasetConfig(name=name, grid_n=sides.pop(), n_mazes=len(mazes))
        return MazeDataset(config, mazes, generation_metadata_collected={})

    def _part(self, indexes: Sequence[int]) -> Dataset:
        part = copy.copy(self)
        part._indexes = indexes
        part._native = self._native
        return part

    def _stacked(self, each: Sequence[_tiles.Tiles]) -> _tiles.Tiles:
        return _tiles.stacked(each, self._native.frame(), self._native.has_only_tile_maps())

    def _tally(self) -> AbstractContextManager[native.Tally]:
        # A data set that release 1.1 pickled has no choice of progress.
        return _progress.tally_of(len(self), self._choice.get("progress", True))

    def _each(self, convert: Callable[[Maze], _T]) -> list[_T]:
        with self._tally() as tally:
            return [convert(maze) for maze in self._in_order(tally)]

    def _in_order(self, tally: native.Tally) -> Iterator[Maze]:
        step = self._native.chunk_len()
        for start in range(0, len(self), step):
            yield from self._mazes(self._indexes[start : start + step], tally)

    def _mazes(self, indexes: Sequence[int], tally: native.Tally | None = None) -> list[Maze]:
        names = self._native.split_names()
        made = self._native.mazes(indexes, tally or native.Tally())
        return [
            Maze(maze, self._recipe, index, None if split is None else names[split], self._choice)
            for index, (maze, split) in zip(indexes, made, strict=True)
        ]

    def __len__(self) -> int:
        return len(self._indexes)

    @overload
    def __getitem__(self, which: SupportsIndex) -> Maze: ...
    @overload
    def __getitem__(self, which: slice | str | Sequence[int]) -> Dataset: ...
    def __getitem__(self, which: Any) -> Maze | Dataset:
        if isinstance(which, slice):
            return self._part(self._indexes[which])
        if isinstance(which, str):
            if which not in self._splits:
                raise KeyError(f"there is no split {which!r}; choose from: {', '.join(self._splits)}")
            return self._part(self._splits[which])
        if np.ndim(which):
            return self._part([self._index_at(place) for place in which])
        return self._mazes([self._index_at(which)])[0]

    def __getitems__(self, places: Iterable[int]) -> list[Maze]:
        """PyTorch's loader asks for a batch with this."""
        return self._mazes([self._index_at(place) for place in places])

    def _index_at(self, place: SupportsIndex) -> int:
        if not -len(self) <= operator.index(place) < len(self):
            raise IndexError(f"a data set of {len(self)} has no maze {place}")
        return self._indexes[operator.index(place)]

    def __iter__(self) -> Iterator[Maze]:
        return self._in_order(native.Tally())

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("_recipe", "_choice", "_indexes")}

    def __repr__(self) -> str:
        return f"<Dataset of {len(self)} mazes, seed {self.seed}>"


def _turns(
    key: str, given: Iterable[object], singles: Sequence[str], settings: dict[str, object]
) -> list[str]:
    """The list of the keyword `key`, which takes the place of `singles`. The first of those may hold it too."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise refuse(key, f"it takes a list; for one value, use `{singles[0]}`")
    turns = list(given)
    single = settings.get(singles[0])
    if not turns and isinstance(single, list | range):
        turns = list(single)
        del settings[singles[0]]
    for other in singles:
        if turns and settings.get(other) is not None:
            raise refuse(key, f"it can't go with `{other}`; leave one out")
    return [as_text(key, turn) for turn in turns]
