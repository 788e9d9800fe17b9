"""The folder that the Hierarchical Reasoning Model and its successors read a data set from."""

import json
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from ._errors import refuse, warn
from ._maze import Maze
from ._recipe import AnyPath
from ._results import Xy
from ._tiles import FLOOR, PATH, Tiles

_SYMMETRY_COUNT = 8
_TILES_AT_ONCE = 1 << 22


def vet(splits: Sequence[str], frame: Xy, augment: bool) -> None:
    """Refuses what can't be written, before any maze is made."""
    if not {"train", "test"} <= set(splits):
        raise refuse("split", 'HRM reads `train` and `test`; pass `split={"train": 0.9, "test": 0.1}`')
    if augment and frame[0] != frame[1]:
        raise refuse(
            "augment", "a quarter turn would change the shape of these mazes; make their sides equal"
        )


def label_of(maze: Maze) -> Tiles:
    """The tiles of `maze` with its path."""
    if maze._native.has_locks():
        raise refuse(
            "add", "tiles don't show keys and locks, so the path would be wrong; make mazes with none"
        )
    return maze.to_tiles()


@contextmanager
def replacing_files_in(folder: AnyPath) -> Iterator[Path]:
    """An empty folder, whose files are moved into `folder` once all are written. Other files there stay."""
    target = Path(folder)
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=target) as draft:
        yield Path(draft)
        names = [file.relative_to(draft) for file in Path(draft).rglob("*.*")]
        for name in names:
            (target / name).parent.mkdir(exist_ok=True)
        for name in names:
            os.replace(draft / name, target / name)


def write(folder: Path, labels: Mapping[str, Tiles], augment: bool) -> None:
    """Writes the `labels` of each split, and the inputs that go with them."""
    for name, tiles in labels.items():
        if len(tiles):
            _write_split(folder / name, tiles, is_augmented=augment and name == "train")
        else:
            warn(
                f"the split `{name}` has no mazes, so it is not written; save the whole set, or raise `count`"
            )
    (folder / "identifiers.json").write_text(json.dumps(["<blank>"]))


def _write_split(folder: Path, labels: Tiles, is_augmented: bool) -> None:
    folder.mkdir()
    count, height, width = labels.shape
    # The reader draws a group and then one of its puzzles, so a maze's symmetries make one group.
    group_len = _SYMMETRY_COUNT if is_augmented else 1
    shape = (count * group_len, height * width)
    _write_rows(folder / "all__labels.npy", shape, _portions(labels, is_augmented))
    inputs = (np.where(tiles == PATH, np.uint8(FLOOR), tiles) for tiles in _portions(labels, is_augmented))
    _write_rows(folder / "all__inputs.npy", shape, inputs)
    np.save(folder / "all__puzzle_identifiers.npy", np.zeros(shape[0], np.int32))
    np.save(folder / "all__puzzle_indices.npy", np.arange(shape[0] + 1, dtype=np.int32))
    np.save(folder / "all__group_indices.npy", np.arange(0, shape[0] + 1, group_len, dtype=np.int32))
    description = {
        "pad_id": 0,
        "ignore_label_id": 0,
        "blank_identifier_id": 0,
        "vocab_size": PATH + 1,
        "seq_len": height * width,
        "num_puzzle_identifiers": 1,
        "total_groups": count,
        "mean_puzzle_examples": 1.0,
        # Only TRM's reader asks for this, and it counts the groups.
        "total_puzzles": count,
        "sets": ["all"],
    }
    (folder / "dataset.json").write_text(json.dumps(description))


def _portions(labels: Tiles, is_augmented: bool) -> Iterator[Tiles]:
    """A few mazes at a time, as all of them eight times over may not fit in memory."""
    step = max(1, _TILES_AT_ONCE // (labels.shape[1] * labels.shape[2]))
    for start in range(0, len(labels), step):
        portion = labels[start : start + step]
        yield np.stack(_symmetries(portion), axis=1) if is_augmented else portion


def _symmetries(mazes: Tiles) -> list[Tiles]:
    """The four turns and then the four reflections, in the order in which HRM numbers them."""
    turns = [np.rot90(mazes, quarters, axes=(1, 2)) for quarters in range(4)]
    return [*turns, mazes[:, :, ::-1], mazes[:, ::-1], mazes.swapaxes(1, 2), turns[2].swapaxes(1, 2)]


def _write_rows(path: Path, shape: tuple[int, int], portions: Iterable[Tiles]) -> None:
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, {"descr": "|u1", "fortran_order": False, "shape": shape})
        for portion in portions:
            file.write(portion.tobytes())
