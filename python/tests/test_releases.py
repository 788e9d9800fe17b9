"""What each release promised. The files in `release-*` never change."""

import inspect
import runpy
from pathlib import Path

import pytest

import mazehost

HERE = Path(__file__).parent


def public_things():
    for name in mazehost.__all__:
        thing = getattr(mazehost, name)
        yield name, thing
        if inspect.isclass(thing):
            members = {*vars(thing), *inspect.get_annotations(thing)}
            for member in sorted(member for member in members if not member.startswith("_")):
                yield f"{name}.{member}", getattr(thing, member, None)


def parameters(thing):
    # Only the package itself calls these two constructors.
    if not callable(thing) or thing in (mazehost.Maze, mazehost.Window):
        return []
    try:
        return [name for name in inspect.signature(thing).parameters if name != "self" and name[0] != "_"]
    except ValueError:
        return []


def api():
    """Each public name with its parameters. A release writes these to its `api.txt`, a line for each."""
    return {name: parameters(thing) for name, thing in public_things()}


@pytest.mark.parametrize("release", ["1.1", "1.2"])
def test_a_program_of_each_release_still_works(release, drop_in):
    drop_in("wilson", "spiral")
    assert runpy.run_path(str(HERE / f"release-{release}/program.py"))["maze"].seed == 7


def test_every_name_of_release_1_2_is_still_there_with_its_parameters_in_order():
    today = api()
    for line in (HERE / "release-1.2/api.txt").read_text().splitlines():
        name, *pinned = line.split()
        assert [parameter for parameter in today[name] if parameter in pinned] == pinned, name
