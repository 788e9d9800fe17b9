"""Keywords as settings, in a form that can be pickled."""

import os
from collections.abc import Iterator, Mapping, Sequence, Sized
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from _mazehost import native

from ._algorithms import REGISTERED, Registered, name_of, registered_among
from ._errors import refuse

AnyPath = str | os.PathLike[str]
_MAY_REPEAT = ("plugins", "opt", "add", "output_file", "output")
_OF_ONE_OUTPUT = ("output_file", "output", "format")


@dataclass(frozen=True)
class Recipe:
    """A config, the keywords over it, and the algorithms and add-ons in Python that they name."""

    config: tuple[str, str] | None = None
    values: tuple[tuple[str, str], ...] = ()
    algorithms: tuple[Registered, ...] = ()
    needs_size: bool = True

    @classmethod
    def of(
        cls,
        config: AnyPath | None,
        keywords: Mapping[str, object],
        algos: Sequence[str] = (),
        needs_size: bool = True,
    ) -> "Recipe":
        """With `algos`, those run in place of the algorithm that is set."""
        file = None if config is None else (os.fspath(config), native.read_config(os.fspath(config)))
        recipe = cls(file, _values(keywords), needs_size=needs_size)
        if not REGISTERED:
            return recipe
        algorithms = registered_among([*(algos or [recipe.settings.algorithm()]), *recipe.settings.add_ons()])
        return replace(recipe, algorithms=algorithms) if algorithms else recipe

    @cached_property
    def settings(self) -> native.Settings:
        """Merged and checked."""
        algorithms = [(each.name, native.Algorithm(each.carve, each)) for each in self.algorithms]
        return native.Settings(self.config, self.values, algorithms, self.needs_size)

    def for_output(self, looks: Mapping[str, object]) -> "Recipe":
        """With `looks` in place of any such keywords, and of the outputs."""
        for key in looks:
            if not native.is_about_looks(key):
                raise refuse(key, "it decides the maze, so it is for `generate`")
        given = _values(looks)
        dropped = {*_OF_ONE_OUTPUT, *(key for key, _ in given)}
        return replace(self, values=(*(value for value in self.values if value[0] not in dropped), *given))

    def __reduce__(self) -> tuple[Any, ...]:
        return Recipe, (self.config, self.values, self.algorithms, self.needs_size)


def _values(keywords: Mapping[str, object]) -> tuple[tuple[str, str], ...]:
    return tuple(value for key, given in keywords.items() for value in _values_of(key, given))


def _values_of(key: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, Mapping):
        for inner, each in value.items():
            yield from _values_of(f"{key}.{inner}", each)
    elif key == "add" and isinstance(value, list | tuple) and not value:
        # Saying nothing would leave the add-ons of a config in force.
        yield key, "none"
    elif key in _MAY_REPEAT and isinstance(value, list | tuple):
        yield from ((key, as_text(key, each)) for each in value)
    elif key == "exit":
        yield from ((key, as_text(key, each)) for each in each_exit(value))
    elif key.startswith("options."):
        yield "opt", f"{key.removeprefix('options.')}={as_text(key, value)}"
    elif value is not None or key == "mask":
        yield key, as_text(key, value)


def each_exit(value: object) -> list[object]:
    """The exits in a value of `exit`, which is none, one, or a list of cells."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple) and any(map(_is_cell, value)):
        return list(value)
    return [] if value is None else [value]


def _is_cell(value: object) -> bool:
    """Whether `value` is a whole cell, and not just the x or the y of one."""
    return "," in value if isinstance(value, str) else isinstance(value, Sized)


def as_text(key: str, value: object) -> str:
    """A value, as a config would spell it."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return f"{value}x{value}" if key == "size" else repr(value)
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, list | tuple) and key in ("size", "sizes", "entry", "exit", "mask_at"):
        return ("x" if key.startswith("size") else ",").join(map(str, value))
    if isinstance(value, list | tuple | range):
        raise refuse(key, "it takes one value; for several, give a `Dataset` `sizes` or `algos`")
    if callable(value) and (key.startswith("algo") or key == "add"):
        return name_of(value, is_add_on=key == "add")
    raise refuse(key, f"a {type(value).__name__} is no value for it; use a number, a bool or a str")
