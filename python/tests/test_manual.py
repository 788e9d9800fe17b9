import inspect
import re
from pathlib import Path

import pytest

import mazehost

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["docs/python.md", "docs/blocks.md", "python/README.md", "README.md"])
def test_the_examples_run_in_order(page, drop_in):
    drop_in("wilson", "spiral")
    blocks, names = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL), {}
    assert blocks
    for block in blocks:
        exec(block, names)  # noqa: S102


def test_the_agent_of_the_guide_learns_its_maze():
    blocks, names = re.findall(r"```python\n(.*?)```", (ROOT / "docs/agents.md").read_text(), re.DOTALL), {}
    # Stable-Baselines3 needs PyTorch, which is gigabytes.
    exec("".join(block for block in blocks if "stable_baselines3" not in block), names)  # noqa: S102
    assert len(names["moves"]) == names["maze"].length


def test_all_that_is_public_has_a_docstring():
    for thing in (getattr(mazehost, name) for name in mazehost.__all__ if name != "__version__"):
        members = [member for name, member in vars(thing).items() if name[0] != "_" and callable(member)]
        assert all(map(inspect.getdoc, [thing, *members])), thing
