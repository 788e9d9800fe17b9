"""Arrays with the codes of the benchmark Maze-Hard."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ._results import Xy

Tiles = NDArray[np.uint8]
WALL, FLOOR, START, GOAL, PATH = range(1, 6)
# A cell has up to four tiles, and those are held up to three times while they are stacked and saved.
MOST_BYTES_A_CELL = 12


def stacked(each: Sequence[Tiles], frame: Xy, are_tile_maps: bool) -> Tiles:
    """One array for mazes of up to `frame` cells. Its shape is the same for any part of a data set."""
    width, height = frame
    shape = (height, width) if are_tile_maps else (2 * height + 1, 2 * width + 1)
    stack = np.full((len(each), *shape), WALL, np.uint8)
    for place, tiles in zip(stack, each, strict=True):
        place[: tiles.shape[0], : tiles.shape[1]] = tiles
    return stack


def maze_map(tiles: Tiles, exits: Sequence[Xy], is_tile_map: bool) -> list[list[int | str]]:
    """The rows that PointMaze takes."""
    tiles = tiles.copy()
    for x, y in exits:
        tiles[(y, x) if is_tile_map else (2 * y + 1, 2 * x + 1)] = GOAL
    # The ball would roll out of a map that has no border.
    if (tiles[[0, -1]] != WALL).any() or (tiles[:, [0, -1]] != WALL).any():
        tiles = np.pad(tiles, 1, constant_values=WALL)
    signs: dict[int, int | str] = {WALL: 1, FLOOR: 0, START: "r", GOAL: "g"}
    return [[signs[code] for code in row] for row in tiles.tolist()]
