"""The exceptions and the warning."""

import inspect
import warnings
from collections.abc import Sequence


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
    """An algorithm crashed, took too long, or carved a maze that breaks a rule."""


class Declined(Error):
    """Raise this in an algorithm that can't carve its grid, with a reason such as "it needs an even width"."""


class MazeWarning(UserWarning):
    """Something that you would want to know, though the work went on."""


def refuse(key: str, message: str) -> SettingsError:
    """For a bad value of the keyword `key`."""
    return SettingsError(f"{key}: {message}", [key])


def warn(message: str) -> None:
    """Warns at the line that called into the package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, MazeWarning, stacklevel=level)
