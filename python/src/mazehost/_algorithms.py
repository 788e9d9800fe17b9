"""Algorithms that are written in Python."""

import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from ._errors import refuse

Carve = TypeVar("Carve", bound=Callable[..., object])


@dataclass(frozen=True)
class Registered:
    """An algorithm and what it says of itself. It is plain data, so that a data set can take it along."""

    name: str
    carve: Callable[..., object]
    summary: str
    description: str
    options: list[tuple[str, bool | int | float | str]]
    may_leave_forest: bool
    may_make_loops: bool
    exit_is_farthest: bool
    needs_squares: bool


REGISTERED: dict[str, Registered] = {}


def algorithm(
    name: str,
    *,
    may_leave_forest: bool = False,
    may_make_loops: bool = False,
    exit_is_farthest: bool = False,
    needs_squares: bool = False,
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
    """
    if not isinstance(name, str) or not re.fullmatch(r"\w[\w -]*", name):
        raise refuse("name", 'use letters, digits and dashes, as in `@mazehost.algorithm("spiral")`')

    def register(carve: Carve) -> Carve:
        description = inspect.getdoc(carve) or name
        traits = (may_leave_forest, may_make_loops, exit_is_farthest, needs_squares)
        summary, options = description.splitlines()[0], _options_of(carve)
        REGISTERED[_fold(name)] = Registered(name, carve, summary, description, options, *traits)
        return carve

    return register


def _options_of(carve: Callable[..., object]) -> list[tuple[str, bool | int | float | str]]:
    options = list(inspect.signature(carve).parameters.values())[2:]
    for option in options:
        if not isinstance(option.default, bool | int | float | str):
            raise refuse(option.name, "an option needs a default that is a bool, an int, a float or a str")
    return [(option.name, option.default) for option in options]


def _fold(name: str) -> str:
    return re.sub(r"[ _-]", "", name.lower())


def registered_among(names: Iterable[str]) -> tuple[Registered, ...]:
    """The algorithms in Python that these names stand for."""
    return tuple(REGISTERED[name] for name in map(_fold, names) if name in REGISTERED)


def name_of(carve: object) -> str:
    """The name under which a function is registered."""
    for registered in REGISTERED.values():
        if registered.carve is carve:
            return registered.name
    raise refuse("algo", 'register the function first, with `@mazehost.algorithm("name")`')
