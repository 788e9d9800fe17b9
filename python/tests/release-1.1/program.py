"""A program written against release 1.1. It never changes."""

import gymnasium
import mazehost

maze = mazehost.generate(width=20, height=15, algo="kruskal", seed=7)
maze.save("maze.txt")
maze.save("maze.svg", solution=True, theme="virus")

assert maze.walls.shape == (15, 20)
assert (maze.path[0], maze.path[-1]) == ((0, 0), (19, 14))
assert maze.stats()["loops"] == 0
assert mazehost.read("maze.txt").solve(solver="astar").length == maze.length

data = mazehost.Dataset(count=100_000, seed=1, width=20, height=20, mask="none")
assert len(data) == 100_000 and data[5].index == 5
assert data[:1000].arrays()["connection_lists"].shape == (1000, 2, 20, 20)

mixed = mazehost.Dataset(
    count=600, seed=1, mask="none", sizes=[8, (16, 12)], algos=["dfs", "wilson"],
    min_length=20, split={"train": 0.9, "test": 0.1},
)
assert len(mixed["train"]) + len(mixed["test"]) == 600

assert data[:64].to_pixels(show_solution=False).shape == (64, 41, 41, 3)
assert data[5].to_tokens()[-2:] == ["(19,19)", "<PATH_END>"]
theirs = data[:100].to_maze_dataset()

prompt = data[5].to_prompt()
assert set(prompt) == {"question", "answer", "metadata"}
assert mazehost.score(data[5], prompt["answer"]).reward == 1
assert mazehost.score(data[5], "Answer: up").fault == "move 1, from 0,0, meets a wall"

env = gymnasium.make("mazehost/Maze-v0", width=8, height=8, view="local", render_mode="rgb_array")
observation, info = env.reset(seed=1)
observation, reward, terminated, truncated, info = env.step(1)

envs = gymnasium.make_vec("mazehost/Maze-v0", num_envs=64, width=8, height=8)
assert envs.reset(seed=1)[0].shape == (64, 17, 17, 3)

@mazehost.algorithm("grower")
def grower(grid, rng, newest=0.8):
    """Grows from the newest cell, and now and then from any."""
    active = [grid.entry()]
    while active:
        place = -1 if rng.chance(newest) else rng.below(len(active))
        if way := rng.pick(grid.unvisited(active[place])):
            active.append(grid.carve(active[place], way))
        else:
            del active[place]


mazehost.generate(algo="grower", grid="circle", rings=5, mask="none", options={"newest": 0.5}).save("grower.gif")

spiral = mazehost.generate(plugins="mine", algo="spiral")

assert maze.to_hex().split()[0] == "D39797957BD3BBD15117"
assert data[5].seed == 3372289671666987 and data[5].to_tokens()[1:4] == ['(9,9)', '<-->', '(9,10)']
assert spiral.check("perfect") == []
