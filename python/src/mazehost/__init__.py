"""Fast mazes on every grid, for data sets, training and quick experiments.

`generate` makes one maze, `read` takes one from a file, a `Dataset` has many, and a `World` has no end.
`algorithm` and `add_on` make a function of your own a plugin. With Gymnasium installed, importing this
registers `mazehost/Maze-v0`.
"""

import importlib.util

from _mazehost.native import VERSION as __version__
from _mazehost.native import Cell, Dir, Dirs, DisjointSets, Grid, Rng

from ._algorithms import Picture, add_on, algorithm
from ._dataset import Dataset
from ._errors import Declined, Error, InputError, MazeWarning, PluginError, SettingsError
from ._maze import Maze, generate, read, score
from ._results import Item, Prompt, Score, Solution, Violation
from ._world import Window, World

__all__ = [
    "Cell",
    "Dataset",
    "Declined",
    "Dir",
    "Dirs",
    "DisjointSets",
    "Error",
    "Grid",
    "InputError",
    "Item",
    "Maze",
    "MazeWarning",
    "Picture",
    "PluginError",
    "Prompt",
    "Rng",
    "Score",
    "SettingsError",
    "Solution",
    "Violation",
    "Window",
    "World",
    "__version__",
    "add_on",
    "algorithm",
    "generate",
    "read",
    "score",
]

if importlib.util.find_spec("gymnasium"):
    import gymnasium

    gymnasium.register(
        "mazehost/Maze-v0",
        entry_point="mazehost.gym:MazeEnv",
        vector_entry_point="mazehost.gym:MazeVectorEnv",
    )
