"""Judges an answer in any of its forms, for a maze or for the saved row of its prompt."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _mazehost import native

from ._errors import Error, InputError, refuse
from ._own_mazes import from_passages
from ._results import Score
from ._tiles import FLOOR, PATH, WALL

Answer = str | Iterable[str] | Iterable[Sequence[int]] | ArrayLike | None

_CELL = r"\((\d+),(\d+)\)"
_PASSAGE = re.compile(f"{_CELL}-{_CELL}")
_ENDS = re.compile(f"Find a shortest path from {_CELL} to {_CELL}")
_DRAWING = re.compile(r"(?:^[-+|#SE ]{4,}\r?\n){3,}", re.MULTILINE)


def judge(maze: native.Maze, answer: Any) -> Score:
    """See `mazehost.score`."""
    if answer is None or isinstance(answer, str):
        return _judge_text(maze, answer or "")
    steps = answer.tolist() if hasattr(answer, "tolist") else answer
    if isinstance(steps, bytes | Mapping) or not isinstance(steps, Iterable):
        raise TypeError(f"an answer is a str, a list or an array, and no {type(answer).__name__}")
    steps = list(steps)
    if any(isinstance(step, Mapping) for step in steps):
        raise TypeError("an answer is no list of messages; pass the text of the last one")
    tiles = _as_tiles(steps, maze)
    if tiles is not None:
        return _judge_tiles(maze, tiles)
    return _judge_text(maze, " ".join(map(_as_text, steps)))


def _as_text(step: Any) -> str:
    return ",".join(map(str, step)) if isinstance(step, Iterable) and not isinstance(step, str) else str(step)


def _judge_text(maze: native.Maze, text: str) -> Score:
    # A model that is cut off inside a character may leave half of one.
    return Score(**json.loads(maze.score(text.encode(errors="replace").decode())))


def _as_tiles(steps: list[Any], maze: native.Maze) -> NDArray[Any] | None:
    """`steps` as an array, unless they are words or cells."""
    try:
        array = np.array(steps)
    except ValueError:
        return None
    if array.dtype.kind not in "iuf" or not array.size:
        return None
    if array.ndim > 1 and array.shape[-1] == 2:
        # The tiles of a map that is two wide have the shape of a list of cells.
        without_path = np.where(array == PATH, FLOOR, array)
        return array if maze.is_tile_map() and np.array_equal(without_path, maze.tiles(False)) else None
    return array


def _judge_tiles(maze: native.Maze, tiles: NDArray[Any]) -> Score:
    if maze.has_locks():
        raise refuse("answer", "tiles have no order, so they can't show a walk that fetches keys; pass moves")
    height, width = maze.tiles(False).shape
    tiles = _without_padding(tiles, height, width)
    if tiles.shape not in ((height, width), (height * width,)):
        fault = f"it has the shape {tiles.shape}, and the tiles of the maze have {(height, width)}"
        return replace(
            _judge_text(maze, ""), reward=0.0, solved=False, shortest=False, fault=fault, found=False
        )
    codes = np.where(np.isin(tiles, range(PATH + 1)), tiles, 0).astype(np.uint8)
    return Score(**json.loads(maze.score_tiles(codes.tobytes())))


def _without_padding(tiles: NDArray[Any], height: int, width: int) -> NDArray[Any]:
    """In the arrays of a data set, a smaller maze has wall round it. A flat one doesn't tell how wide it is."""
    shapes = [tiles.shape] if tiles.ndim == 2 else []
    if tiles.ndim == 1:
        shapes = [(tiles.size // each, each) for each in range(width, tiles.size // height + 1)]
    for padded in (tiles.reshape(shape) for shape in shapes if shape[0] * shape[1] == tiles.size):
        if (padded[height:] == WALL).all() and (padded[:, width:] == WALL).all():
            return padded[:height, :width]
    return tiles


def maze_of_row(row: Any) -> native.Maze:
    """The maze that a row of `Maze.to_prompt` asks about. It is read from the question, as the model read it."""
    try:
        question, metadata = row["question"], row["metadata"]
    except (TypeError, LookupError):
        raise TypeError(
            "`score` takes a Maze, or a row of `to_prompt` with its `question` and `metadata`, and then the answer"
        ) from None
    try:
        return _maze_of_question(question, json.loads(metadata) if isinstance(metadata, str) else metadata)
    except (Error, LookupError, TypeError, ValueError) as error:
        raise InputError(
            f"this row is not as `to_prompt` made it ({error}); keep its `question` and `metadata` unchanged, "
            "as JSON does, or pass the maze"
        ) from error


def _maze_of_question(question: str, metadata: Mapping[str, Any]) -> native.Maze:
    if ends := _ENDS.search(question):
        start_x, start_y, end_x, end_y = map(int, ends.groups())
        numbers = np.array(_PASSAGE.findall(question), int).tolist()
        pairs = [((x, y), (next_x, next_y)) for x, y, next_x, next_y in numbers]
        maze = from_passages(pairs, _grid_of(metadata)).with_endpoints((start_x, start_y), [(end_x, end_y)])
    elif drawings := _DRAWING.findall(question):
        # Any earlier drawings are examples.
        maze = native.read(drawings[-1].encode(), None, None, None, None, [])
    else:
        raise ValueError("its question has no maze")
    if maze.length() != metadata["length"] or maze.ends()[0] != tuple(metadata["entry"]):
        raise ValueError("its question and its metadata are of different mazes")
    return maze


def _grid_of(metadata: Mapping[str, Any]) -> dict[str, object]:
    if metadata.get("rings"):
        return {"grid": metadata["grid"], "rings": int(metadata["rings"])}
    floors = int(metadata["floors"]) if metadata.get("floors") else None
    size = (int(metadata["width"]) // (floors or 1), int(metadata["height"]))
    return {"grid": metadata["grid"], "size": size, "floors": floors}
