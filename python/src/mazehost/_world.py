"""A maze without end, and its windows."""

from __future__ import annotations

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from _mazehost import native

from ._cells import cell_of
from ._errors import refuse, whole
from ._maze import Maze
from ._recipe import AnyPath, Recipe
from ._results import Xy

_WALL_BITS = {"north": 1, "east": 2, "south": 4, "west": 8}


class World:
    """One maze in blocks, of which any window is made at once, wherever it lies.

    It keeps some 32 MB of the blocks that were used last, so a game can ask for its view in every frame.
    """

    def __init__(self, config: AnyPath | None = None, *, jobs: int | None = None, **settings: object) -> None:
        """Checks the settings, and carves nothing yet.

        Args:
            config: A config file, in either syntax.
            jobs: The most cores that carve a large window, all unless set. It never changes the maze.
            **settings: As for `generate`. Unless set, `block` is 64, and each side is 2**31 - 1.
        """
        recipe = Recipe.of(config, settings, needs_size=False)
        most_jobs = None if jobs is None else whole("jobs", jobs, 1)
        self.__setstate__((recipe, recipe.settings.draw_seed(), most_jobs))

    def __getstate__(self) -> tuple[Recipe, int, int | None]:
        return self._recipe, self._seed, self._jobs

    def __setstate__(self, state: tuple[Recipe, int, int | None]) -> None:
        self._recipe, self._seed, self._jobs = state
        self._native = native.World(self._recipe.settings, self._seed, self._jobs)

    @property
    def width(self) -> int:
        """The columns of the whole maze."""
        return self._native.size()[0]

    @property
    def height(self) -> int:
        """Its rows."""
        return self._native.size()[1]

    @property
    def seed(self) -> int:
        """The seed that was set, or the fresh one that was drawn."""
        return self._seed

    @property
    def entry(self) -> Xy:
        """Where the maze is entered."""
        return self._native.ends()[0]

    @property
    def exit(self) -> Xy:
        """Where it is left."""
        return self._native.ends()[1]

    def window(self, x: int, y: int, width: int, height: int) -> Window:
        """The part that has its top left cell at `x, y`. It must lie within the maze."""
        corner = (whole("x", x), whole("y", y))
        maze, path = self._native.window(corner, whole("width", width, 1), whole("height", height, 1))
        return Window(corner, maze, path, self._recipe)

    def __repr__(self) -> str:
        return f"<World {self.width}x{self.height}, seed {self.seed}>"


class Window:
    """A rectangle of a `World`. Its walls are those of the whole maze, so passages run out through its edge.

    Its cells have the same `(x, y)` as in the whole maze.
    """

    x: int
    """The column of its top left cell."""
    y: int
    """The row of that cell."""
    walls: NDArray[np.uint8]
    """Its hex digits, rows by columns, from its own corner. A wall is 1 north, 2 east, 4 south and 8 west."""
    path: list[Xy]
    """Its cells that lie on the solution of the whole maze, in no fixed order."""

    def __init__(self, corner: Xy, maze: native.Maze, path: list[Xy], recipe: Recipe) -> None:
        self.x, self.y = corner
        self.path = path
        self._maze = _View(maze, recipe)
        self.walls = self._maze.walls

    @property
    def width(self) -> int:
        """The columns."""
        return self._maze.width

    @property
    def height(self) -> int:
        """The rows."""
        return self._maze.height

    @property
    def command(self) -> str | None:
        """The `mazehost` command that makes it again, if there is one."""
        return self._maze.command

    def has_wall(self, cell: Xy, side: Literal["north", "east", "south", "west"]) -> bool:
        """Whether a wall stops a move from `cell`, which must be in the window, towards `side`."""
        x, y = cell_of("cell", cell)
        if side not in _WALL_BITS:
            raise refuse("side", f"{side!r} is unknown; choose from: {', '.join(_WALL_BITS)}")
        if not (0 <= x - self.x < self.width and 0 <= y - self.y < self.height):
            raise refuse("cell", f"{x},{y} is outside {self!r}; use its address in the whole maze")
        return bool(self.walls[y - self.y, x - self.x] & _WALL_BITS[side])

    def save(self, path: AnyPath, **looks: object) -> None:
        """As `Maze.save`. The entry, the exit and the solution are shown as far as they are in view."""
        self._maze.save(path, **looks)

    def to_bytes(self, format: str, **looks: object) -> bytes:
        """The file that `save` would write in `format`, such as `png`."""
        return self._maze.to_bytes(format, **looks)

    def to_text(self, format: str = "unicode", **looks: object) -> str:
        """The same for a format that is text, such as `ascii`, `blocks` or `json`."""
        return self._maze.to_text(format, **looks)

    def to_hex(self) -> str:
        """Its rows of a hex file, with no footer."""
        return self._maze.to_hex()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a Window can't be pickled; pickle its World or its `walls`")

    def __repr__(self) -> str:
        return f"<Window {self.x},{self.y},{self.width}x{self.height}>"

    def __str__(self) -> str:
        return self.to_text()

    def _repr_png_(self) -> bytes | None:
        return self._maze._repr_png_()


class _View(Maze):
    """A window as a maze that is only drawn and written. It has no steps of carving to record."""

    __slots__ = ()

    def _for(self, output: Recipe) -> native.Maze:
        return self._native
