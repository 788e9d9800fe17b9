"""One maze."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _mazehost import native

from . import _own_mazes, _tiles
from ._answers import Answer, judge, maze_of_row
from ._cells import cell_of, exits_of
from ._errors import InputError, SettingsError, refuse, whole
from ._recipe import AnyPath, Recipe
from ._results import Item, Prompt, Score, Solution, Violation, Xy

_NO_RECIPE = Recipe()
_MOST_CELLS_SHOWN = 250_000


def generate(config: AnyPath | None = None, **settings: object) -> Maze:
    """Makes the maze that the program makes from the same settings.

    Args:
        config: A config file, in either syntax. Its `output_file` and `format` are ignored.
        **settings: Any key of a config, such as `width`, `height`, `algo`, `seed`, `grid` or `mask`. A cell
            is `(x, y)`, and `options` and `colors` are dicts. `add` and `exit` may be lists. Looks, such as
            `theme`, stay with the maze.
    """
    recipe = Recipe.of(config, settings)
    maze = Maze(recipe.settings.generate(), recipe)
    if settings.get("output_file") or settings.get("output"):
        recipe.settings.save(maze._for(recipe))
    return maze


def read(
    source: AnyPath | bytes,
    *,
    format: str | None = None,
    wall: str | None = None,
    width: int | None = None,
    entry: Xy | None = None,
    exit: Xy | Sequence[Xy] | None = None,
) -> Maze:
    """Reads a maze in any format that `mazehost solve` reads.

    Args:
        source: A file, or its contents: bytes, or a str with a line break in it.
        format: Such as `hex`, `tiles` or `picture`. Unless set, it is told from the contents.
        wall: The characters that are walls in a map of tiles.
        width: The columns, where the file doesn't make them clear.
        entry: The start, in place of the file's.
        exit: The end, or a list of several, in place of the file's.
    """
    if not isinstance(source, str | bytes | bytearray | os.PathLike):
        raise TypeError(
            f"`read` takes a file or its contents, and no {type(source).__name__}. For an array, call "
            "`Maze.from_tiles` if it has walls and floor, or `Maze.from_walls` if it has hex digits; for "
            "pairs of cells, call `Maze.from_passages`"
        )
    contents = source.encode() if isinstance(source, str) and "\n" in source else source
    columns = None if width is None else whole("width", width, 1)
    start = None if entry is None else cell_of("entry", entry)
    return Maze(native.read(contents, format, wall, columns, start, exits_of(exit)))


def score(maze: Maze | Prompt | Mapping[str, Any], answer: Answer) -> Score:
    """Judges a proposed path through `maze`.

    Args:
        maze: The maze that was asked about, or a row of `to_prompt`, which may have been saved and loaded.
        answer: A model's text, with moves such as "up left" or "NNE", or with cells as `(x, y)`. Or a list
            of moves, of cells or of tokens. Or an array as `to_tiles` gives, which may be flat.
    """
    return judge(maze._native if isinstance(maze, Maze) else maze_of_row(maze), answer)


class Maze(Mapping[str, Any]):
    """A maze from `generate`, `read` or a `Dataset`, or from your own tiles, walls or passages.

    Its cells are `(x, y)`, from the top left. It never changes: `with_wall` and its kin give a changed copy.

    It is also a mapping of arrays whose shapes depend only on its size, so that PyTorch's loader can stack
    mazes: `connection_list`, `start`, `end` and `on_path`. As in all arrays, a cell there is a row and a column.
    """

    __slots__ = ("_choice", "_native", "_recipe", "_sample", "index", "split")

    index: int | None
    """Its place in the whole data set, if it is from one."""
    split: str | None
    """The name of its split, if its data set has splits."""

    def __init__(
        self,
        maze: native.Maze,
        recipe: Recipe = _NO_RECIPE,
        index: int | None = None,
        split: str | None = None,
        choice: Mapping[str, object] | None = None,
    ) -> None:
        # PyTorch first tries to make a batch of this class, and at this error makes a dict.
        if not isinstance(maze, native.Maze):
            raise TypeError(
                "a Maze comes from `generate`, `read`, a `Dataset`, or `Maze.from_tiles`, `from_walls` or "
                "`from_passages`"
            )
        self._native = maze
        self._recipe = recipe
        self.index = index
        self.split = split
        self._choice = choice
        self._sample: dict[str, Any] | None = None

    @staticmethod
    def from_tiles(tiles: ArrayLike, entry: Xy | None = None, exit: Xy | Sequence[Xy] | None = None) -> Maze:
        """A tile map, in which one can step between any two tiles of floor that lie side by side.

        Args:
            tiles: Rows by columns, with true for a wall. The codes of `to_tiles` will do too.
            entry: The start, as `(x, y)`. Unless set, it is that of the codes, or else the first floor.
            exit: The end, or a list of several. Unless set, it is that of the codes, or else the last floor.
        """
        return Maze(_own_mazes.from_tiles(tiles, entry, exit))

    @staticmethod
    def from_walls(walls: ArrayLike, entry: Xy | None = None, exit: Xy | Sequence[Xy] | None = None) -> Maze:
        """A square maze from its hex digits, as `walls` gives them. Its ends are opposite corners unless set."""
        return Maze(_own_mazes.from_walls(walls)).with_endpoints(entry, exit)

    @staticmethod
    def from_passages(
        passages: Iterable[tuple[Xy, Xy]],
        entry: Xy | None = None,
        exit: Xy | Sequence[Xy] | None = None,
        **grid: object,
    ) -> Maze:
        """A maze in which every wall stands but those between these pairs of cells.

        Args:
            passages: As `passages` gives them, or as the edges of a graph.
            entry: The start. Unless set, it is where the grid usually has it, and so is the exit.
            exit: The end, or a list of several.
            **grid: Any of `grid`, `size`, `width`, `height`, `rings` and `floors`, as for `generate`. With no
                size, the maze is just large enough for its passages.
        """
        pairs = map(_own_mazes.pair_of, passages)
        return Maze(_own_mazes.from_passages(pairs, grid)).with_endpoints(entry, exit)

    def with_wall(self, cell: Xy, other: Xy | str | None = None) -> Maze:
        """A copy with a wall between two cells. It may have no solution.

        Args:
            cell: One of the two. In a tile map, it is the tile that becomes a wall, and there is no `other`.
            other: The cell beyond the wall, or else `north`, `east`, `south` or `west`.
        """
        return self._with_wall(cell, other, is_wall=True)

    def without_wall(self, cell: Xy, other: Xy | str | None = None) -> Maze:
        """A copy with a passage between two cells, or with a tile made floor. It is called as `with_wall` is."""
        return self._with_wall(cell, other, is_wall=False)

    def _with_wall(self, cell: Xy, other: Xy | str | None, is_wall: bool) -> Maze:
        beyond = other if other is None or isinstance(other, str) else cell_of("other", other)
        return self._changed(self._native.with_wall(cell_of("cell", cell), beyond, is_wall))

    def with_endpoints(self, entry: Xy | None = None, exit: Xy | Sequence[Xy] | None = None) -> Maze:
        """A copy with this entry, and this exit or list of exits. What is not set stays."""
        start = None if entry is None else cell_of("entry", entry)
        return self._changed(self._native.with_endpoints(start, exits_of(exit)))

    def _changed(self, maze: native.Maze) -> Maze:
        """A changed maze keeps its looks. It has no seed any more, and no place in a data set."""
        return self if maze == self._native else Maze(maze, self._recipe)

    @property
    def grid(self) -> str:
        """What its cells are, such as `square` or `hexagon`."""
        return self._native.grid()

    @property
    def width(self) -> int:
        """The columns."""
        return self._native.size()[0]

    @property
    def height(self) -> int:
        """The rows."""
        return self._native.size()[1]

    @property
    def entry(self) -> Xy:
        """Where it is entered."""
        return self._native.ends()[0]

    @property
    def exit(self) -> Xy:
        """Where it is left. Of several exits, this is the one that `path` reaches."""
        return self._native.ends()[1]

    @property
    def exits(self) -> list[Xy]:
        """Every exit, with `exit` first."""
        return self._native.exits()

    @property
    def placed_items(self) -> list[Item]:
        """The things in its cells, in the order of their placing. `items()` is that of a mapping of arrays."""
        return self._native.items()

    @property
    def is_tile_map(self) -> bool:
        """Whether each cell is a whole tile, so that its walls are solid cells, as in a cave."""
        return self._native.is_tile_map()

    @property
    def seed(self) -> int | None:
        """The seed that makes it alone, if that is known."""
        return self._native.seed()

    @property
    def command(self) -> str | None:
        """The `mazehost` command that makes it again, if there is one."""
        return None if self._recipe.algorithms else self._native.command()

    @property
    def walls(self) -> NDArray[np.uint8]:
        """The hex digits of a square maze, rows by columns. A wall is 1 north, 2 east, 4 south and 8 west.

        The array is read-only. To change a maze, use `with_wall`, or hand `from_walls` a changed copy of this.
        """
        walls = self._native.walls()
        walls.flags.writeable = False
        return walls

    @property
    def passages(self) -> list[tuple[Xy, Xy]]:
        """Each passage once, as the two cells that it joins."""
        return self._native.passages()

    @property
    def path(self) -> list[Xy]:
        """The cells of a shortest path to an exit, which fetches any keys. It is empty if there is no way."""
        return self._native.path()

    @property
    def length(self) -> int | None:
        """The moves of a shortest path, if there is one."""
        return self._native.length()

    def stats(self) -> dict[str, Any]:
        """The measures of `mazehost stats --json`, such as `dead_ends` and `difficulty`."""
        stats: dict[str, Any] = json.loads(self._native.stats())
        return stats

    def check(
        self, expect: Literal["perfect", "loops", "playable", "micromouse"] | None = None
    ) -> list[Violation]:
        """Where it breaks the rules of `mazehost check`. A maze that was read is checked as its file has it."""
        found = json.loads(self._native.check(expect))
        return [
            Violation(each["rule"], each["at"] and cell_of("at", each["at"]), each["message"])
            for each in found
        ]

    def solve(self, solver: str = "bfs") -> Solution:
        """Runs `bfs`, `astar`, `dead-end-fill`, `tremaux`, `left-wall`, `right-wall` or `backtrack`."""
        return Solution(*self._native.solve(solver))

    def score(self, answer: Answer) -> Score:
        """Judges a proposed path. See `mazehost.score`."""
        return score(self, answer)

    def save(self, path: AnyPath, **looks: object) -> None:
        """Writes a file in the format of its extension, whole or not at all.

        Args:
            path: Such as `maze.txt`, `maze.svg` or `carving.gif`.
            **looks: Any key of a config that leaves the maze as it is, such as `solution`, `theme` or `format`.
        """
        output = self._recipe.for_output({**looks, "output_file": path})
        output.settings.save(self._for(output))

    def to_bytes(self, format: str, **looks: object) -> bytes:
        """The file that `save` would write in `format`, such as `png`."""
        output = self._recipe.for_output({**looks, "format": format})
        return output.settings.write(self._for(output))

    def to_text(self, format: str = "unicode", **looks: object) -> str:
        """The same for a format that is text, such as `ascii`, `json` or `svg`."""
        try:
            return self.to_bytes(format, **looks).decode()
        except UnicodeDecodeError:
            raise refuse("format", f"{format} is not text; use `to_bytes`") from None

    def to_hex(self) -> str:
        """The hex file of a square maze."""
        return _NO_RECIPE.settings.write(self._native).decode()

    def arrays(self) -> dict[str, NDArray[Any]]:
        """The arrays of a data set that has only this maze."""
        self._native.warn_of_lost_items("arrays")
        return self._native.arrays()

    def to_pixels(self, show_endpoints: bool = True, show_solution: bool = True) -> NDArray[np.uint8]:
        """maze-dataset's picture: RGB, with `2 * height + 1` rows and `2 * width + 1` columns."""
        self._native.warn_of_lost_items("pixels")
        return self._native.pixels(show_endpoints, show_solution)

    def to_tiles(self, show_solution: bool = True) -> NDArray[np.uint8]:
        """Maze-Hard's codes, rows by columns: wall 1, floor 2, start 3, goal 4 and path 5.

        A tile map has a tile for each cell. Any other maze has one for each pixel of `to_pixels`.
        """
        self._native.warn_of_lost_items("tiles")
        return self._native.tiles(show_solution)

    def to_maze_map(self) -> list[list[int | str]]:
        """The `maze_map` of Gymnasium-Robotics' PointMaze: rows of 1 for a wall, 0, "r" and "g".

        They are the tiles of `to_tiles`. If floor touches their edge, a wall is put round them.
        """
        if self._native.has_locks():
            raise refuse("add", "a maze map has no place for keys and locks; make a maze with none")
        return _tiles.maze_map(self.to_tiles(show_solution=False), self.exits, self.is_tile_map)

    def to_tokens(self, shuffle: bool = True) -> list[str]:
        """The tokens of maze-dataset's default tokenizer. One maze is always shuffled in the same way."""
        self._native.warn_of_lost_items("tokens")
        return self._native.tokens(shuffle)

    def to_prompt(self, form: Literal["drawing", "passages"] | None = None) -> Prompt:
        """A question for a language model, and a best answer. `score` judges the model's.

        Args:
            form: `drawing` shows the maze and asks for moves, and is the default for squares. `passages`
                lists pairs of cells and asks for cells.
        """
        form = form or ("drawing" if self.grid == "square" else "passages")
        if form not in ("drawing", "passages"):
            raise refuse("form", f"{form!r} is unknown; choose from: drawing, passages")
        question, answer = self._native.prompt(form == "drawing")
        names = ("grid", "width", "height", "entry", "exit", "length", "seed", "index", "split")
        metadata = {name: getattr(self, name) for name in names}
        counts = zip(("rings", "floors"), self._native.rings_and_floors(), strict=True)
        metadata |= {name: count for name, count in counts if count is not None}
        return {"question": question, "answer": answer, "metadata": metadata}

    def to_maze_dataset(self) -> Any:
        """A `SolvedMaze` of maze-dataset, which must be installed."""
        from maze_dataset import SolvedMaze

        if self.length is None:
            raise InputError("no exit can be reached in this maze, so it is no SolvedMaze")
        arrays = self.arrays()
        return SolvedMaze(connection_list=arrays["connection_lists"][0], solution=arrays["solutions"])

    def _for(self, output: Recipe) -> native.Maze:
        """An animation needs the steps of the carving, which are recorded only then."""
        if self._recipe is _NO_RECIPE or self.seed is None or not output.settings.is_animated():
            return self._native
        if self._choice is None:
            return self._recipe.settings.recorded(self._native)
        return native.Dataset(self._recipe.settings, self._choice).recorded(self.index or 0, self._native)

    def _arrays_of_one_shape(self) -> dict[str, Any]:
        if self._sample is None and self.grid == "square":
            arrays = self._native.arrays()
            on_path = np.zeros((self.height, self.width), np.bool_)
            on_path[tuple(arrays["solutions"].T)] = True
            first = {name[:-1]: arrays[name][0] for name in ("connection_lists", "starts", "ends")}
            self._sample = {**first, "on_path": on_path}
        return self._sample or {"start": np.array(self.entry[::-1]), "end": np.array(self.exit[::-1])}

    def __getitem__(self, name: str) -> Any:
        self._native.warn_of_lost_items("arrays")
        return self._arrays_of_one_shape()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays_of_one_shape())

    def __len__(self) -> int:
        return len(self._arrays_of_one_shape())

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Maze) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._native.size(), *self.path))

    def __reduce__(self) -> tuple[Any, ...]:
        recipe = None if self._recipe is _NO_RECIPE else self._recipe
        return _unpickle, (Maze(self._native).to_bytes("json"), recipe, self.index, self.split, self._choice)

    def __deepcopy__(self, memo: dict[int, object]) -> Maze:
        # The walls never change, so a copy can share them.
        return Maze(self._native, self._recipe, self.index, self.split, self._choice)

    def __repr__(self) -> str:
        return f"<Maze {self.width}x{self.height} {self.grid}, seed {self.seed}, path length {self.length}>"

    def __str__(self) -> str:
        return self.to_text() if self.grid == "square" else repr(self)

    def _repr_png_(self) -> bytes | None:
        try:
            return self.to_bytes("png") if self.width * self.height <= _MOST_CELLS_SHOWN else None
        except SettingsError:
            return None


def _unpickle(text: bytes, recipe: Recipe | None, *place: Any) -> Maze:
    return Maze(native.read(text, "json", None, None, None, []), recipe or _NO_RECIPE, *place)
