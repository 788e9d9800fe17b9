"""Checks a user's own tiles, walls and passages, and makes a maze of them."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _mazehost import native

from ._cells import cell_of, exits_of
from ._errors import InputError, refuse
from ._recipe import Recipe
from ._results import Xy
from ._tiles import GOAL, PATH, START, WALL

_KEYS_OF_A_SIZE = ("size", "width", "height", "rings", "floors")


def _rows_of(given: ArrayLike, what: str) -> NDArray[Any]:
    """`given` as rows by columns of whole numbers. A message calls them `what`."""
    try:
        array = np.asarray(given)
    except ValueError:
        raise InputError(f"the rows of these {what} differ in length; make them equal") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"these {what} are no numbers or bools; for text, call `mazehost.read`")
    if array.ndim != 2 or not array.size:
        raise InputError(f"these {what} have the shape {array.shape}; give one maze, as rows by columns")
    if not (np.isfinite(array) & (array == np.round(array))).all():
        raise InputError(f"these {what} are not all whole numbers; round them, or compare them with a limit")
    return array


def _cells_where(is_wanted: NDArray[np.bool_]) -> list[Xy]:
    return [(x, y) for y, x in np.argwhere(is_wanted).tolist()]


def from_tiles(given: ArrayLike, entry: object, exit: object) -> native.Maze:
    """See `Maze.from_tiles`."""
    tiles = _rows_of(given, "tiles")
    values = np.unique(tiles)
    starts, goals = [], []
    if values[0] >= WALL and WALL < values[-1] <= PATH:
        is_wall = tiles == WALL
        starts = _cells_where(tiles == START)
        goals = _cells_where(tiles == GOAL)
    elif np.count_nonzero(values) <= 1:
        is_wall = tiles != 0
    else:
        shown = ", ".join(map(str, values[:6])) + (" and more" if len(values) > 6 else "")
        raise InputError(
            f"these tiles have the values {shown}, so it is not clear which are walls; pass bools, as in "
            "`tiles == 1`, or for hex digits call `Maze.from_walls`"
        )
    floor = np.argwhere(~is_wall)
    if not len(floor):
        raise InputError("all of these tiles are walls; true must be a wall, and false floor")
    if entry is None and len(starts) > 1:
        raise InputError(f"these tiles have {len(starts)} starts; pass `entry`")
    first, last = (cell_of("tiles", cell[::-1]) for cell in floor[[0, -1]])
    start = cell_of("entry", entry) if entry is not None else (starts or [first])[0]
    exits = exits_of(exit) or goals or [last]
    return native.from_tiles(is_wall, start, exits[0]).with_endpoints(None, exits)


def from_walls(given: ArrayLike) -> native.Maze:
    """See `Maze.from_walls`."""
    walls = _rows_of(given, "walls")
    if walls.dtype == np.bool_:
        raise InputError("these walls are bools; for tiles of wall and floor, call `Maze.from_tiles`")
    for x, y in _cells_where((walls < 0) | (walls > 15))[:1]:
        raise InputError(
            f"the walls of {x},{y} are {walls[y, x]}; add up 1 for north, 2 for east, 4 for south and 8 for west"
        )
    height, width = walls.shape
    return native.from_walls(walls.astype(np.uint8), (0, 0), (width - 1, height - 1))


def pair_of(passage: Any) -> tuple[Xy, Xy]:
    """`passage`, if it is two cells."""
    if np.shape(np.array(passage, object)) != (2, 2):
        raise refuse("passages", f"{passage!r} is not a pair of cells; write `((x, y), (x, y))`")
    return cell_of("passages", passage[0]), cell_of("passages", passage[1])


def from_passages(given: Iterable[tuple[Xy, Xy]], grid: Mapping[str, object]) -> native.Maze:
    """See `Maze.from_passages`."""
    for key in grid:
        if key not in ("grid", *_KEYS_OF_A_SIZE):
            raise refuse(key, f"it is not about the grid; choose from: grid, {', '.join(_KEYS_OF_A_SIZE)}")
    passages = list(given)
    settings = {key: value for key, value in grid.items() if value is not None}
    is_size_inferred = "size" not in settings and "rings" not in settings
    if is_size_inferred:
        width = 1 + max((x for passage in passages for x, _ in passage), default=0)
        height = 1 + max((y for passage in passages for _, y in passage), default=0)
        settings = {"width": width, "height": height, **settings}
    maze = native.from_passages(Recipe.of(None, settings).settings, passages)
    for key, count in zip(("rings", "floors"), maze.rings_and_floors(), strict=True):
        if key in settings and count is None:
            raise refuse(key, f"the grid is {maze.grid()}, which has none; pass the `grid` too")
    is_as_inferred = maze.size() == (settings.get("width"), settings.get("height"))
    if is_size_inferred and "width" not in grid and not is_as_inferred:
        raise refuse("grid", "its passages don't tell its size; pass `rings`, or `floors` and `size`")
    return maze
