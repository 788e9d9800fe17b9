"""Algorithms and add-ons that are written in Python."""

import inspect
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, SupportsIndex, TypeVar

from ._errors import refuse, whole

Carve = TypeVar("Carve", bound=Callable[..., object])


@dataclass(frozen=True)
class Picture:
    """As the default of an option, it makes that a picture, which the host reads and fits to the grid.

    The function is then given one in which `picture[cell]` is how dark a cell is, from 0 to 255 for black.
    """

    source: str = ""
    """The name of a shape such as `heart`, or `text:WORDS`, or the path of a file. If empty, it is white."""
    _darkness: bytes = field(default=b"", repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "source", os.fsdecode(self.source))

    def __getitem__(self, cell: SupportsIndex) -> int:
        if not self._darkness:
            raise RuntimeError("this picture is on no grid; make it the default of an option")
        return self._darkness[cell]


_Option = tuple[str, bool | int | float | str | Picture]


@dataclass(frozen=True)
class Registered:
    """A function and what it says of itself. It is plain data, so that a data set can take it along."""

    name: str
    carve: Callable[..., object]
    summary: str
    description: str
    options: list[_Option]
    may_leave_forest: bool = False
    may_make_loops: bool = False
    exit_is_farthest: bool = False
    needs_squares: bool = False
    chooses_ends: bool = False
    makes_tile_map: bool = False
    walls_are_final: bool = False
    no_default_mask: bool = False
    usual_size: tuple[int, int] | None = None
    is_add_on: bool = False


REGISTERED: dict[str, Registered] = {}


def algorithm(
    name: str,
    *,
    may_leave_forest: bool = False,
    may_make_loops: bool = False,
    exit_is_farthest: bool = False,
    needs_squares: bool = False,
    chooses_ends: bool = False,
    makes_tile_map: bool = False,
    walls_are_final: bool = False,
    no_default_mask: bool = False,
    usual_size: int | tuple[int, int] | None = None,
) -> Callable[[Carve], Carve]:
    """Makes a function of a `Grid` and an `Rng` the algorithm `name`, in place of any other of that name.

    It must carve one way, and only one, between any two cells, and draw only from its `Rng`. Each further
    parameter is an option, whose default gives its type.

    Args:
        name: What `algo` is then set to.
        may_leave_forest: A mask may cut its maze into several trees, which the host is to join.
        may_make_loops: Its maze may have loops, rooms and cells that stay solid.
        exit_is_farthest: The exit is the cell farthest from the entry, unless one is named.
        needs_squares: It works by rows or by the compass.
        chooses_ends: It may call `choose_entry` and `choose_exit`. If it chooses no exit and the user names
            none, that is the cell farthest from the entry.
        makes_tile_map: It makes a tile map with `set_floor`, in which the entry need only reach each exit.
        walls_are_final: Loops, or the opening of a weave's crossings, would spoil its maze, so it gets neither.
        no_default_mask: The default 42 doesn't suit it, so it gets a mask only if the user asks for one.
        usual_size: The `(width, height)`, or one number for both, that it gets if the user gives no size.
            If it takes a `Picture`, the size suits that instead.
    """
    _vet_name(name, '@mazehost.algorithm("spiral")')
    return _registrar(
        name,
        may_leave_forest=may_leave_forest,
        may_make_loops=may_make_loops,
        exit_is_farthest=exit_is_farthest,
        needs_squares=needs_squares,
        chooses_ends=chooses_ends,
        makes_tile_map=makes_tile_map,
        walls_are_final=walls_are_final,
        no_default_mask=no_default_mask,
        usual_size=None if usual_size is None else _size(usual_size),
    )


def add_on(
    name: str, *, may_make_loops: bool = False, needs_squares: bool = False
) -> Callable[[Carve], Carve]:
    """Makes a function of a `Grid` and an `Rng` the add-on `name`, in place of any other plugin of that name.

    It is handed a finished maze, of any grid and from any algorithm, and may change walls and place items.
    The entry must then still reach all that has a passage. It raises `Declined` if the maze won't do. Its
    options are as those of an `algorithm`.

    Args:
        name: What `add` is then set to.
        may_make_loops: It may open loops in a perfect maze, or make its cells solid.
        needs_squares: It works by rows or by the compass.
    """
    _vet_name(name, '@mazehost.add_on("coins")')
    return _registrar(name, may_make_loops=may_make_loops, needs_squares=needs_squares, is_add_on=True)


def _vet_name(name: object, example: str) -> None:
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w -]*", name):
        raise refuse("name", f"use letters, digits and dashes, as in `{example}`")


def _size(size: object) -> tuple[int, int]:
    width, height = size if isinstance(size, list | tuple) and len(size) == 2 else (size, size)
    return whole("usual_size", width, 1), whole("usual_size", height, 1)


def _registrar(name: str, **traits: Any) -> Callable[[Carve], Carve]:
    def register(carve: Carve) -> Carve:
        description = inspect.getdoc(carve) or name
        summary = description.splitlines()[0]
        options = _options_of(carve)
        REGISTERED[_fold(name)] = Registered(name, carve, summary, description, options, **traits)
        return carve

    return register


def _options_of(carve: Callable[..., object]) -> list[_Option]:
    options = list(inspect.signature(carve).parameters.values())[2:]
    for option in options:
        if not isinstance(option.default, bool | int | float | str | Picture):
            types = "a bool, an int, a float, a str or a Picture"
            raise refuse(option.name, f"an option needs a default that is {types}")
    return [(option.name, option.default) for option in options]


def _fold(name: str) -> str:
    return re.sub(r"[ _-]", "", name.lower())


def registered_among(names: Iterable[str]) -> tuple[Registered, ...]:
    """The algorithms and add-ons in Python that these names stand for."""
    return tuple(REGISTERED[name] for name in map(_fold, names) if name in REGISTERED)


def name_of(carve: object, is_add_on: bool) -> str:
    """The name under which a function is registered."""
    for registered in REGISTERED.values():
        if registered.carve is carve:
            return registered.name
    key, decorator = ("add", "add_on") if is_add_on else ("algo", "algorithm")
    raise refuse(key, f'register the function first, with `@mazehost.{decorator}("name")`')
