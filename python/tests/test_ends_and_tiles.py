"""Algorithms in Python that choose their ends or their size, take pictures, and make tile maps."""

import pickle
from pathlib import Path

import pytest
from PIL import Image

import mazehost
from mazehost import Dataset, Dir, Item, Picture, generate

HEART = Picture("heart")
BLANK = Picture()


@mazehost.algorithm("hall", may_make_loops=True, chooses_ends=True, no_default_mask=True, usual_size=(13, 9))
def hall(grid, rng):
    grid.open_all()
    grid.place("room", grid.at(0, 0), f"{grid.is_entry_free()} {grid.is_exit_free()}", (3, 2))
    grid.choose_entry(grid.at(2, 2))
    grid.choose_exit(grid.at(8, 8))
    grid.choose_exit(grid.at(4, 2))
    grid.place("exits", grid.entry(), str(len(grid.exits())))


@mazehost.algorithm("stamp", makes_tile_map=True, chooses_ends=True, no_default_mask=True)
def stamp(grid, rng, shape=HEART, least=128, hole=BLANK):
    assert grid.is_tile_map() and not any(map(grid.is_floor, grid.cells()))
    for cell in grid.cells():
        grid.set_floor(cell, shape[cell] >= least and hole[cell] < least)
    grid.choose_entry(next(filter(grid.is_floor, grid.cells())))
    grid.place("label", grid.entry(), shape.source)


def test_it_chooses_the_ends_that_the_user_leaves_free():
    maze = generate(algo=hall)
    assert (maze.entry, maze.exits, maze.exit, maze.length) == ((2, 2), [(4, 2), (8, 8)], (4, 2), 2)
    assert maze.placed_items == [Item("room", (0, 0), "True True", (3, 2)), Item("exits", (2, 2), "2")]
    maze = generate(algo=hall, entry=(0, 0))
    assert (maze.entry, len(maze.exits), maze.placed_items[0].text) == ((0, 0), 2, "False True")
    exits = [(5, 5), (6, 6), (7, 7)]
    maze = generate(algo=hall, exit=exits)
    assert (maze.entry, maze.exits) == ((2, 2), exits)
    assert [item.text for item in maze.placed_items] == ["True False", "3"]


def test_it_gets_its_usual_size_and_no_42_unless_the_user_asks():
    for maze in (generate(algo=hall), Dataset(1, algo=hall)[0]):
        assert maze.walls.shape == (9, 13) and 15 not in maze.walls
    assert generate(algo=hall, size=(20, 15)).walls.shape == (15, 20)
    assert 15 in generate(algo=hall, size=30, mask="42").walls


@pytest.mark.parametrize("size", [0, (3, -1), (1, 2, 3), "9x9", 2.5])
def test_a_usual_size_that_is_none_is_refused(size):
    with pytest.raises(mazehost.SettingsError, match="usual_size"):
        mazehost.algorithm("sizeless", usual_size=size)


def test_a_picture_gives_the_darkness_of_each_cell():
    heart = generate(algo=stamp, size=41)
    is_floor = heart.walls != 15
    assert heart.is_tile_map and heart.placed_items[0].text == "heart"
    assert is_floor[20, 20] and not is_floor[-1, 0] and is_floor[10].sum() > is_floor[32].sum() > 0
    assert generate(algo=stamp).walls.shape == generate(algo="picture").walls.shape != (15, 20)


def test_a_picture_may_be_a_file_and_there_may_be_two():
    image = Image.new("L", (40, 40), 0)
    image.paste(255, (20, 0, 40, 20))
    image.save("corner.png")
    is_floor = generate(algo=stamp, size=40, options={"shape": Path("corner.png")}).walls != 15
    assert is_floor[[10, 30, 30, 10], [10, 10, 30, 30]].tolist() == [True, True, True, False]
    rest = generate(algo=stamp, size=40, options={"hole": "corner.png"}).walls != 15
    assert rest[15, 25] and not (rest & is_floor).any()
    with pytest.raises(mazehost.SettingsError, match=r"options\.shape"):
        generate(algo=stamp, options={"shape": "missing.png"})


def test_a_data_set_takes_the_picture_along():
    data = Dataset(2, algo=stamp, size=40)
    assert pickle.loads(pickle.dumps(data))[1] == generate(algo=stamp, size=40)


def test_the_same_tile_map_as_in_rust():
    """With no rock, `cave` leaves all but the rim open."""

    @mazehost.algorithm("my-cave", makes_tile_map=True, chooses_ends=True, no_default_mask=True)
    def cave(grid, rng):
        for cell in grid.cells():
            grid.set_floor(cell, len(grid.neighbours(cell)) == 4)
        distances = grid.distances([next(filter(grid.is_floor, grid.cells()))])
        grid.choose_entry(max(grid.cells(), key=lambda cell: distances[cell] or 0))

    assert generate(algo=cave, size=9) == generate(algo="cave", size=9, options={"rock": 0, "rounds": 0})


def test_floor_out_of_reach_is_kept():
    @mazehost.algorithm("pocket", makes_tile_map=True)
    def pocket(grid, rng):
        for x in (0, 1, 3):
            grid.set_floor(grid.at(x, 0), True)
        grid.place("coin", grid.at(3, 0))

    maze = generate(algo=pocket, size=(5, 1), exit=(1, 0), mask="none")
    again = mazehost.read(maze.to_text("json"))
    assert again.is_tile_map and again.placed_items == [Item("coin", (3, 0))]
    assert '"lone_floor":[[3,0]]' in again.to_text("json").replace(" ", "")


@pytest.mark.parametrize(
    ("traits", "carve", "error", "words"),
    [
        ({}, lambda grid, rng: grid.choose_entry(grid.entry()), RuntimeError, "chooses_ends=True"),
        ({}, lambda grid, rng: grid.set_floor(grid.entry(), True), RuntimeError, "makes_tile_map=True"),
        ({}, lambda grid, rng: HEART[grid.entry()], RuntimeError, "default of an option"),
        ({"makes_tile_map": True}, lambda grid, rng: None, mazehost.PluginError, "broken"),
        (
            {"chooses_ends": True},
            lambda grid, rng: grid.choose_exit(grid.step(grid.entry(), Dir.NORTH)),
            IndexError,
            "outside",
        ),
        ({"usual_size": 2**40}, lambda grid, rng: None, mazehost.SettingsError, "cells"),
    ],
)
def test_a_mistake_is_an_exception(traits, carve, error, words, capfd):
    mazehost.algorithm("broken", **traits)(carve)
    with pytest.raises(error, match=words):
        generate(algo="broken")
    assert capfd.readouterr().err == ""
