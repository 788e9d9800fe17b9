"""The exceptions and the warning."""

import inspect
import operator
import warnings
from collections.abc import Sequence
from typing import Any


class Error(Exception):
    """What went wrong. A file that can't be opened is an `OSError` instead."""


class SettingsError(Error, ValueError):
    """A keyword is unknown or wrong, or what it asks for is impossible. `keys` names the keywords."""

    def __init__(self, message: str, keys: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.keys = list(keys)


class InputError(Error, ValueError):
    """A maze could not be read."""


class PluginError(Error, RuntimeError):
    """An algorithm or an add-on crashed, took too long, or made a maze that breaks a rule."""


class Declined(Error):
    """Raise this in an algorithm or an add-on whose grid won't do, with a reason such as "it is too small"."""


class MazeWarning(UserWarning):
    """Something that you would want to know, though the work went on."""


def refuse(key: str, message: str) -> SettingsError:
    """For a bad value of the keyword `key`."""
    return SettingsError(f"{key}: {message}", [key])


def whole(key: str, value: Any, least: int = 0) -> int:
    """`value`, if it is a whole number from `least` on."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value < 2**48:
        raise refuse(key, f"{value!r} won't do; use a whole number from {least} to 2**48")
    return operator.index(value)


def warn(message: str) -> None:
    """Warns at the line that called into the package."""
    frame = inspect.currentframe()
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(message, MazeWarning, stacklevel=level)
