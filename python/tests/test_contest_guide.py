"""The programs of the guide to contests, run as its reader would run them."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

# The rest of the page is reference, and one of its commands needs Docker.
GUIDE = (Path(__file__).parents[2] / "docs/contests.md").read_text().split("\n## The programs\n")[0]


@pytest.fixture
def shell(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    for name, source in re.findall(r"as `(\w+\.py)`:\n\n```python\n(.*?)```", GUIDE, re.DOTALL):
        Path(name).write_text(source)

    def run(script):
        return subprocess.run(["bash", "-ec", script], check=True, stdout=subprocess.PIPE, text=True).stdout

    return run


def test_its_commands_work_and_print_what_it_shows(shell):
    printed = shell("".join(re.findall(r"```(?:ba)?sh\n(.*?)```", GUIDE, re.DOTALL)))
    [shown] = re.findall(r"```text\n(.*?)```", GUIDE, re.DOTALL)
    for line in shown.splitlines():
        assert re.sub(r" +\d+\.\d\d$", "", line) in printed


def test_the_solver_finds_shortest_paths_and_the_mouse_good_ones(shell):
    def detours(flags):
        printed = shell(f"mazehost contest --json --count 3 --seed 3 {flags}")
        return [run["length"] / run["shortest"] for run in map(json.loads, printed.splitlines())]

    assert detours("--program 'python3 solver.py' --perfect false") == [1, 1, 1]
    assert max(detours("--program 'python3 mouse.py' --protocol mms")) < 2
