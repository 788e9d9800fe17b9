"""Measures the vector environment with few walkers and with many, interleaved in one run, and prints a table."""

import statistics
import time

import gymnasium
import numpy as np

import mazehost  # noqa: F401 (it registers the environment)

SIDE = 20
ROUNDS = 5
COUNTS = (64, 4096)
VIEWS = ("local", "full")
# An episode has at most four steps for each cell. One step more makes every walker's next maze too.
STEPS = 4 * SIDE * SIDE + 1


def steps_a_second(count: int, view: str, seed: int) -> float:
    """The steps of all `count` walkers together, with random actions."""
    envs = gymnasium.make_vec("mazehost/Maze-v0", num_envs=count, size=SIDE, view=view)
    envs.reset(seed=seed)
    all_actions = np.random.default_rng(seed).integers(4, size=(STEPS, count))
    start = time.perf_counter()
    for actions in all_actions:
        envs.step(actions)
    return count * STEPS / (time.perf_counter() - start)


def main() -> None:
    """Prints the medians."""
    cases = [(count, view) for count in COUNTS for view in VIEWS]
    rounds = [{case: steps_a_second(*case, seed) for case in cases} for seed in range(ROUNDS)]
    print(f"| {SIDE}x{SIDE}, millions of steps a second | Local view | Full view |\n|---|--:|--:|")
    for count in COUNTS:
        local, full = (statistics.median(each[count, view] for each in rounds) / 1e6 for view in VIEWS)
        print(f"| {count:,} environments | {local:.1f} | {full:.1f} |")


if __name__ == "__main__":
    main()
