"""Cells as a caller may write them."""

from typing import Any

import numpy as np

from ._errors import refuse, whole
from ._recipe import each_exit
from ._results import Xy


def cell_of(key: str, cell: Any) -> Xy:
    """`cell`, if it is an x and a y. It is the value of the keyword `key`."""
    if np.shape(np.array(cell, object)) != (2,):
        raise refuse(key, f"{cell!r} is not a cell; write `(x, y)`")
    return whole(key, cell[0]), whole(key, cell[1])


def exits_of(value: object) -> list[Xy]:
    """The cells in a value of `exit`, which is none, one, or a list."""
    return [cell_of("exit", each) for each in each_exit(value) if each is not None]
