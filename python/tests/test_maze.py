import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import mazehost


@pytest.mark.parametrize(
    ("flags", "keywords"),
    [
        ("--algo kruskal --size 21x13", {"algo": "kruskal", "width": 21, "height": np.int64(13)}),
        (
            "--perfect false --entry 2,1 --exit farthest",
            {"perfect": False, "entry": (2, 1), "exit": "farthest"},
        ),
        (
            "--algo prim --opt weighted=true --braid 0.5",
            {"algo": "prim", "options": {"weighted": True}, "braid": 0.5},
        ),
        ("--mask none --size 9x4 --grid hexagon", {"mask": None, "size": (9, 4), "grid": "hexagon"}),
        ("--outline heart", {"outline": "heart"}),
        ("--size 600x600", {"size": 600}),
    ],
)
def test_the_maze_is_the_programs(program, flags, keywords):
    maze = mazehost.generate(seed=7, **keywords)
    assert maze.to_text("json") == program(f"--seed 7 --format json {flags}")
    assert mazehost.read(program(maze.command.removeprefix("mazehost") + " --format json")) == maze


def test_walls_path_and_stats_agree_with_the_files(program):
    maze = mazehost.generate(seed="text", output_file="maze.txt")
    assert maze.to_hex() == Path("maze.txt").read_text() == program("--seed text")
    rows = maze.to_hex().split("\n\n")[0].split()
    assert maze.walls.tolist() == [[int(digit, 16) for digit in row] for row in rows]
    assert (maze.path[0], maze.path[-1], len(maze.path)) == ((0, 0), (19, 14), maze.length + 1)
    assert maze.stats().items() <= json.loads(program("stats maze.txt --json")).items()
    assert mazehost.read("maze.txt").solve(solver="astar").path == maze.path
    assert maze.check("perfect") == [] and maze.check("loops") != []


def test_keywords_beat_a_config_whose_output_is_not_written(program):
    Path("config.txt").write_text("WIDTH=12\nHEIGHT=9\nSEED=3\nOUTPUT_FILE=out.txt\n")
    maze = mazehost.generate("config.txt", algo="prim")
    assert not Path("out.txt").exists()
    assert maze.to_hex() == program("config.txt --algo prim -o -")


@pytest.mark.parametrize("name", ["a.svg", "a.png", "a.gif", "a.pdf", "a.stl"])
def test_a_pickled_maze_saves_as_the_program_does(program, name):
    maze = pickle.loads(pickle.dumps(mazehost.generate(seed=1, theme="virus", solution=False)))
    maze.save(name, solution=True)
    program(f"--seed 1 --theme virus --solution -o their{name}")
    assert Path(name).read_bytes() == Path(f"their{name}").read_bytes()


def test_an_unknown_extension_gets_hex_with_a_warning():
    maze = mazehost.generate(seed=1)
    with pytest.warns(mazehost.MazeWarning, match="is written as hex"):
        maze.save("a.maz")
    assert Path("a.maz").read_text() == maze.to_hex()


def test_it_shows_in_a_notebook():
    assert mazehost.generate(grid="circle", mask="none")._repr_png_().startswith(b"\x89PNG")


def test_other_peoples_mazes_are_read_and_checked_as_written():
    assert mazehost.read("######\n#S..E#\n######\n").length == 3
    closed = mazehost.read(b"#######\n#S.#.E#\n#######\n", format="tiles")
    assert (closed.path, closed.length, closed.solve().solved) == ([], None, False)
    with pytest.warns(mazehost.MazeWarning):
        mended = mazehost.read("D13\nD56\n\n0,0\n2,1\nEES\n")
    assert "mismatch" in mended.check()[0].rule


@pytest.mark.parametrize(
    ("keywords", "key", "words"),
    [
        ({"width": 0}, "width", "width"),
        ({"width": [1, 2]}, "width", "sizes"),
        ({"algo": "kruskall"}, "algo", "kruskal"),
        ({"entry": (99, 0)}, "entry", "entry"),
        ({"perfect": True, "loops": 0.1}, "loops", "loops"),
        ({"theme": object()}, "theme", "object"),
        ({"options": {"bias": 1}}, "options.bias", "no options"),
    ],
)
def test_a_mistake_names_its_keyword(keywords, key, words):
    with pytest.raises(ValueError, match=words) as raised:
        mazehost.generate(**keywords)
    assert pickle.loads(pickle.dumps(raised.value)).keys == [key]
    assert key in str(raised.value) and "--" not in str(raised.value)


def test_other_mistakes():
    maze = mazehost.generate()
    with pytest.raises(mazehost.SettingsError, match=r"widht.*width"):
        mazehost.generate(widht=3)
    with pytest.raises(FileNotFoundError):
        mazehost.read("missing.txt")
    with pytest.raises(mazehost.InputError):
        mazehost.read(b"hello")
    with pytest.raises(mazehost.SettingsError, match="solver"):
        maze.solve("magic")
    with pytest.raises(mazehost.SettingsError, match="width"):
        maze.save("a.txt", width=3)
    with pytest.raises(mazehost.SettingsError, match="square"):
        mazehost.generate(grid="hexagon", mask="none").to_pixels()


def test_a_notice_is_a_warning_at_the_callers_line():
    with pytest.warns(mazehost.MazeWarning, match="42") as caught:
        mazehost.generate(width=3, height=3)
    assert caught[0].filename == __file__


@pytest.mark.parametrize(("grid", "form"), [("square", "drawing"), ("square", "passages"), ("circle", None)])
def test_the_answer_to_a_prompt_scores_one(grid, form):
    maze = mazehost.generate(grid=grid, mask="none", seed=1)
    prompt = maze.to_prompt(form)
    assert json.loads(json.dumps(prompt))["metadata"]["length"] == maze.length
    assert maze.score(prompt["answer"]).reward == mazehost.score(maze, np.array(maze.path)).reward == 1
    short = maze.score(maze.path[:-2])
    assert (short.reward, short.remaining, short.solved) == (0, 2, False)


def test_the_command_is_the_program(program):
    command = Path(sys.executable).with_name("mazehost")
    made = subprocess.run([command, "--seed", "1"], check=True, capture_output=True, text=True)
    assert made.stdout == program("--seed 1")
    assert subprocess.run([sys.executable, "-m", "mazehost", "--width", "0"], check=False).returncode == 2


def test_a_contest_maze_is_checked_and_handed_out():
    maze = mazehost.generate(algo="micromouse", seed=1)
    assert maze.check("micromouse") == []
    assert len(maze.to_bytes("maz")) == 256
    assert b"solution" not in maze.to_bytes("json", handout=True)
