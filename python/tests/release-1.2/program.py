"""A program written against release 1.2. It never changes."""

import gymnasium
import numpy as np

import mazehost

maze = mazehost.generate(width=20, height=15, algo="kruskal", seed=7)
maze.save("maze.txt")
maze.save("maze.svg", solution=True, theme="virus")

assert maze.walls.shape == (15, 20)
assert (maze.path[0], maze.path[-1]) == ((0, 0), (19, 14))
assert maze.stats()["loops"] == 0
assert mazehost.read("maze.txt").solve(solver="astar").length == maze.length

level = mazehost.Maze.from_tiles([[0, 0, 1, 0], [1, 0, 1, 0], [1, 0, 0, 0]], entry=(0, 0), exit=(3, 0))
assert level.length == 7
assert mazehost.Maze.from_walls(maze.walls) == mazehost.Maze.from_passages(maze.passages) == maze

assert maze.with_wall(maze.path[0], maze.path[1]).length is None
assert maze.without_wall((4, 4), "east").with_endpoints(entry=(4, 4), exit=(5, 4)).length == 1
assert level.without_wall((2, 0)).length == 3  # in a tile map, a wall is one tile

quest = mazehost.generate(seed=7, add=["keys", "treasure"], options={"keys.keys": 2}, exit=[(19, 14), (19, 0)])
keys = [item for item in quest.placed_items if item.kind == "key"]
assert len(keys) == 2 and quest.exit in quest.exits
assert mazehost.read(quest.to_text("json")).placed_items == quest.placed_items

data = mazehost.Dataset(count=100_000, seed=1, width=20, height=20, mask="none")
assert len(data) == 100_000 and data[5].index == 5
assert data[:1000].arrays()["connection_lists"].shape == (1000, 2, 20, 20)

mixed = mazehost.Dataset(
    count=600, seed=1, mask="none", sizes=[8, (16, 12)], algos=["dfs", "wilson"],
    min_length=20, split={"train": 0.9, "test": 0.1},
)
assert len(mixed["train"]) + len(mixed["test"]) == 600

small = data[:100]
np.savez("mazes.npz", **small.arrays())
with open("mazes.jsonl", "w") as file:
    for each in small:
        print(each.to_text("json").strip(), file=file)

with open("mazes.jsonl") as file:
    loaded = [mazehost.read(line) for line in file]
assert loaded[5] == small[5] and len(np.load("mazes.npz")["seeds"]) == 100

hard = mazehost.Dataset(
    count=20, seed=1, width=30, height=30, algo="obstacles",
    options={"distance": 111}, split={"train": 0.9, "test": 0.1},
)
hard.save_hrm("maze-hard", augment=True)

inputs, labels = hard[:2].to_tiles(show_solution=False), hard[:2].to_tiles()
assert labels.shape == (2, 30, 30)
assert mazehost.score(mazehost.Maze.from_tiles(inputs[0]), labels[0]).shortest

assert data[:64].to_pixels(show_solution=False).shape == (64, 41, 41, 3)
assert data[5].to_tokens()[-2:] == ["(19,19)", "<PATH_END>"]
theirs = data[:100].to_maze_dataset()

prompt = data[5].to_prompt()
assert set(prompt) == {"question", "answer", "metadata"}

assert mazehost.score(prompt, f"<think>Is it up?</think> The answer is {prompt['answer']}.").reward == 1
assert not mazehost.score(data[5], "I give up.").found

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

@mazehost.algorithm("island", makes_tile_map=True, chooses_ends=True, no_default_mask=True)
def island(grid, rng, shape=mazehost.Picture("heart")):
    """Makes floor of the dark cells, and starts at the first."""
    land = [cell for cell in grid.cells() if shape[cell] > 127]
    for cell in land:
        grid.set_floor(cell, True)
    grid.choose_entry(land[0])


assert mazehost.generate(algo="island", options={"shape": "star"}).is_tile_map

@mazehost.add_on("coins")
def coins(grid, rng, count=3):
    """Leaves coins in the dead ends that lie farthest from the solution."""
    depths, taken = grid.distances(grid.solution()), set(grid.taken_cells())
    free = [cell for cell in grid.dead_ends() if cell not in taken]
    if len(free) < count:
        raise mazehost.Declined("it has too few dead ends; lower `count`")
    for cell in sorted(free, key=lambda cell: -depths[cell])[:count]:
        grid.place("coin", cell, text="10")


assert mazehost.generate(add=["keys", coins], seed=7).placed_items[-1].kind == "coin"

spiral = mazehost.generate(plugins="mine", algo="spiral")

env = gymnasium.make("mazehost/Maze-v0", width=8, height=8, view="local", render_mode="rgb_array")
observation, info = env.reset(seed=1)
observation, reward, terminated, truncated, info = env.step(1)

mixed = mazehost.Dataset(count=600, seed=1, mask="none", sizes=[8, (16, 12)], split={"train": 0.9, "test": 0.1})
envs = gymnasium.make_vec("mazehost/Maze-v0", num_envs=64, mazes=mixed["train"], random_start=True)
assert envs.reset(seed=1)[0].shape == (64, 25, 33, 3)

world = mazehost.World(seed=1, algo="wilson")
view = world.window(999_960, 999_975, 80, 50)
can_go_east = not view.has_wall((1_000_000, 1_000_000), "east")
digits = view.walls  # rows by columns, as in hex
view.save("view.png")
