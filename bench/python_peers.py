"""Measures the Python package beside maze-dataset and mazelib, interleaved in one run, and prints a table."""

import statistics
import time
import warnings
from collections.abc import Callable

from maze_dataset import MazeDataset, MazeDatasetConfig
from mazelib import Maze
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
from mazelib.solve.ShortestPath import ShortestPath

import mazehost

SIDE = 20
ROUNDS = 5
OURS = 10_000
THEIRS = 30


def rate(count: int, work: Callable[[], object]) -> float:
    """Mazes a second."""
    start = time.perf_counter()
    work()
    return count / (time.perf_counter() - start)


def with_mazelib() -> None:
    """Makes and solves as many mazes as maze-dataset does."""
    for _ in range(THEIRS):
        maze = Maze()
        maze.generator, maze.solver = BacktrackingGenerator(SIDE, SIDE), ShortestPath()
        maze.generate()
        maze.generate_entrances()
        maze.solve()


def one_round(seed: int) -> dict[tuple[str, str], tuple[float, float]]:
    """Our rate and the peer's, for each job. Ours always includes making the mazes, and theirs only once."""
    from maze_dataset.tokenization import MazeTokenizerModular

    data = mazehost.Dataset(count=OURS, seed=seed, width=SIDE, height=SIDE, mask="none")
    config = MazeDatasetConfig(name="bench", grid_n=SIDE, n_mazes=THEIRS, seed=seed)
    ready, tokenizer = data[:THEIRS].to_maze_dataset(), MazeTokenizerModular()
    arrays = rate(OURS, data.arrays)
    return {
        ("Solved mazes, as arrays", "maze-dataset"): (
            arrays,
            rate(THEIRS, lambda: MazeDataset.generate(config)),
        ),
        ("Solved mazes, as arrays", "mazelib"): (arrays, rate(THEIRS, with_mazelib)),
        ("Tokens", "maze-dataset"): (
            rate(OURS, data.to_tokens),
            rate(THEIRS, lambda: ready.as_tokens(tokenizer)),
        ),
        ("Pixels", "maze-dataset"): (
            rate(OURS, data.to_pixels),
            rate(THEIRS, lambda: [maze.as_pixels() for maze in ready.mazes]),
        ),
    }


def main() -> None:
    """Prints the medians."""
    warnings.simplefilter("ignore")
    rounds = [one_round(seed) for seed in range(ROUNDS)]
    print(
        f"| {SIDE}x{SIDE}, one core | Mazes a second | Peer | Peer's | Times faster |\n|---|--:|---|--:|--:|"
    )
    for job, peer in rounds[0]:
        ours, theirs = (statistics.median(each[job, peer][side] for each in rounds) for side in (0, 1))
        print(f"| {job} | {ours:,.0f} | {peer} | {theirs:,.0f} | {ours / theirs:,.0f} |")


if __name__ == "__main__":
    main()
