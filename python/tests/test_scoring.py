"""What `score` takes in Python. The spellings of a text are tested beside the Rust code that reads them."""

import json
import pickle

import numpy as np
import pytest

from mazehost import Dataset, InputError, generate, score

SETS = [{"grid": grid, "size": (6, 5)} for grid in ("hexagon", "triangle", "octagon", "weave")]
SETS += [{"grid": "circle", "rings": 12}, {"grid": "floors", "size": (4, 3), "floors": 2}]
SQUARES = [
    {"mask": "42", "loops": 0.2, "entry": "random", "exit": "random"},
    {"size": (1, 2)},
    {"size": (2, 1)},
    {"size": 20, "outline": "heart"},
    {"algo": "obstacles", "size": 9},
    {"algo": "dungeon"},
    {"size": 12, "add": "treasure"},
]


@pytest.mark.parametrize(
    ("settings", "form"),
    [(each, "passages") for each in SETS + SQUARES] + [(each, "drawing") for each in SQUARES],
    ids=str,
)
def test_a_saved_row_scores_as_its_maze_does(settings, form):
    data = Dataset(8, **{"seed": 1, "mask": "none", **settings})
    for maze, row in zip(data, json.loads(json.dumps(data.to_prompt(form))), strict=True):
        assert score(row, row["answer"]).shortest
        for answer in [maze.path[:-1], maze.path[:3] + maze.path[1:], "up up left", "down right", "no idea"]:
            assert score(row, answer) == score(maze, answer)


def test_a_drawn_row_has_every_exit():
    maze = generate(size=(5, 1), mask="none", entry=(1, 0), exit=[(0, 0), (4, 0)])
    assert score(maze.to_prompt(), "R3").reward == 1 / 3


def test_a_row_may_have_been_through_a_table_and_a_template():
    row, example = (generate(size=4, mask="none", seed=seed).to_prompt() for seed in (1, 2))
    question = f"An example:\n{example['question']}\n{example['answer']}\nYour turn:\n{row['question']}"
    saved = {"question": question.replace("\n", "\r\n"), "metadata": json.dumps(row["metadata"])}
    assert score(saved, row["answer"]).shortest


def test_what_is_no_row_is_refused():
    row = generate(seed=1).to_prompt()
    for changed in [{"question": "Solve it."}, {"question": row["question"][:700]}, {"metadata": {}}]:
        with pytest.raises(InputError, match="not as `to_prompt` made it"):
            score({**row, **changed}, "up")
    with pytest.raises(TypeError, match="and then the answer"):
        score(row["answer"], row)


@pytest.mark.parametrize(
    ("answer", "found", "solved"),
    [
        ("<think>left?</think> The answer is $\\boxed{R2}$. Good luck! \ud83d", True, True),
        (["right", "→"], True, False),
        (iter(["right", "right"]), True, True),
        (np.array(["R", "R"]), True, True),
        ([np.array([1, 0]), (2, 0)], True, True),
        ([[(1, 0), (2, 0)]], True, True),
        ([(1, 0), (2,)], False, False),
        ("left", True, False),
        ("I give up.", False, False),
        ([], False, False),
        (None, False, False),
    ],
    ids=lambda value: type(value).__name__,
)
def test_the_result_says_whether_there_was_a_path(answer, found, solved):
    result = generate(size=(3, 1), mask="none").score(answer)
    assert (result.found, result.solved) == (found, solved)
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("answer", [5, b"RR", {"content": "RR"}, [{"role": "assistant", "content": "RR"}]])
def test_what_is_no_answer_is_refused_and_not_scored(answer):
    with pytest.raises(TypeError, match="an answer is"):
        generate().score(answer)
