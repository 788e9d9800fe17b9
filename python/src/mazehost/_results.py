"""What the methods of a maze return."""

from dataclasses import dataclass
from typing import Any, TypedDict

Xy = tuple[int, int]


@dataclass(frozen=True)
class Item:
    """A thing in a cell. A `lock` can be entered only after a `key` with the same text."""

    kind: str
    """What it is, such as `key`, `lock`, `label`, `room` or `treasure`. Any word will do."""
    at: Xy
    """Its cell, or its top left cell if it has a size."""
    text: str | None = None
    """What is written on it."""
    size: tuple[int, int] | None = None
    """The columns and the rows that it covers, as a room does."""


@dataclass(frozen=True)
class Solution:
    """What a solver made of a maze."""

    path: list[Xy]
    """The cells from the entry to the exit, or none."""
    visited: int
    """How many cells the solver looked at."""
    gave_up: bool
    """Whether there is a way that this solver can't find."""

    @property
    def solved(self) -> bool:
        """Whether a path was found."""
        return bool(self.path)

    @property
    def length(self) -> int | None:
        """The moves of the path, if there is one."""
        return len(self.path) - 1 if self.path else None


@dataclass(frozen=True)
class Score:
    """How good a proposed path is."""

    reward: float
    """For a path that is solved, the shortest length divided by its own. For any other, 0."""
    solved: bool
    """Whether it breaks no rule, and ends at an exit."""
    shortest: bool
    """Whether no path is shorter, too."""
    moves: int
    """How many moves it makes before its end or its first fault."""
    remaining: int | None
    """The fewest moves from there to an exit, if one can be reached."""
    fault: str | None
    """Why it is not solved."""
    found: bool = True
    """Whether the answer has a path at all, be it right or wrong."""


@dataclass(frozen=True)
class Violation:
    """A place where a maze breaks a rule."""

    rule: str
    at: Xy | None
    message: str


class Prompt(TypedDict):
    """A question for a language model and a best answer, with the keys of a reasoning-gym item."""

    question: str
    answer: str
    metadata: dict[str, Any]
