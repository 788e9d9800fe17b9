"""The mazes that a user gives an environment, and the order in which its episodes have them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence

from _mazehost import native

from ._dataset import Dataset
from ._errors import refuse
from ._maze import Maze
from ._results import Xy

Episode = tuple[int, int]
"""The seed of a walker's last seeded `reset`, and the number of episodes since."""

# Any large number will do, if its multiples scatter. This is 2**64 divided by the golden ratio.
_SCATTER = 0x9E3779B97F4A7C15


def vetted(maze: object, key: str, name: str) -> Maze:
    """`maze`, if an episode can take place in it. A message calls it `name`, and blames the keyword `key`."""
    if not isinstance(maze, Maze):
        raise refuse(key, f"{name} is a {type(maze).__name__}; make a Maze of it, as with `Maze.from_tiles`")
    if maze.grid != "square":
        raise refuse(key, f"the grid of {name} is {maze.grid}; the environment is only for squares")
    if not maze.length:
        cause = "no way to an exit" if maze.length is None else "its entry at an exit"
        raise refuse(key, f"{name} has {cause}; move its ends with `with_endpoints`, or leave it out")
    return maze


class GivenMazes:
    """A list of mazes or a `Dataset`, which never changes."""

    def __init__(self, mazes: object) -> None:
        self._mazes: Sequence[Maze]
        self.frame: Xy
        if isinstance(mazes, Dataset):
            mazes._native.vet(1, 1)
            self._mazes = mazes
            self.frame = mazes._native.frame()
        elif isinstance(mazes, Iterable) and not isinstance(mazes, str):
            each = [mazes] if isinstance(mazes, Maze) else mazes
            self._mazes = [vetted(maze, "mazes", f"maze {place}") for place, maze in enumerate(each)]
            widths, heights = ([maze._native.size()[axis] for maze in self._mazes] for axis in (0, 1))
            self.frame = max(widths, default=0), max(heights, default=0)
        else:
            raise refuse("mazes", f"it takes a list of mazes or a Dataset, and no {type(mazes).__name__}")
        if not self._mazes:
            raise refuse("mazes", "there are none; give at least one")

    @staticmethod
    def of(mazes: object) -> GivenMazes:
        """`mazes`, which are checked unless they come from the `spec` of another environment."""
        return mazes if isinstance(mazes, GivenMazes) else GivenMazes(mazes)

    def __iter__(self) -> Iterator[Maze]:
        return iter(self._mazes)

    def __deepcopy__(self, memo: dict[int, object]) -> GivenMazes:
        return self

    def maze_of(self, episode: Episode) -> Maze:
        """The maze that this episode has."""
        return self._mazes[self._place_of(episode)]

    def natives_of(self, episodes: Sequence[Episode]) -> list[native.Maze]:
        """The mazes that these episodes have."""
        places = [self._place_of(episode) for episode in episodes]
        if isinstance(self._mazes, Dataset):
            return [maze._native for maze in self._mazes.__getitems__(places)]
        return [self._mazes[place]._native for place in places]

    def _place_of(self, episode: Episode) -> int:
        """Each seed has a stride of its own, so that walkers with nearby seeds don't follow one another."""
        (seed, number), count = episode, len(self._mazes)
        stride = 1 + (seed * _SCATTER % 2**64 * count >> 64)
        # A stride with no factor in common with the count reaches every maze before it repeats one.
        while math.gcd(stride, count) != 1:
            stride += 1
        return (seed + number * stride) % count
