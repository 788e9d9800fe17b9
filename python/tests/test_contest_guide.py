"""The programs of the guide to contests, run as its reader would run them."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

GUIDE = (Path(__file__).parents[2] / "docs/guides/run-a-contest.md").read_text()


@pytest.fixture
def shell(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    for name, source in re.findall(r"as `(\w+\.py)`:\n\n```python\n(.*?)```", GUIDE, re.DOTALL):
        Path(name).write_text(source)
    return lambda script: subprocess.run(["bash", "-ec", script], check=True, stdout=subprocess.PIPE, text=True).stdout


def test_its_commands_work_and_print_what_it_shows(shell):
    printed = shell("".join(re.findall(r"```(?:ba)?sh\n(.*?)```", GUIDE, re.DOTALL)))
    [shown] = re.findall(r"```text\n(.*?)```", GUIDE, re.DOTALL)
    for line in shown.splitlines():
        assert re.sub(r" +\d+\.\d\d$", "", line) in printed


def test_the_solver_finds_shortest_paths_and_the_mouse_good_ones(shell):
    def runs(flags):
        return [json.loads(line) for line in shell(f"mazehost contest --json --count 3 --seed 3 {flags}").splitlines()]

    assert all(run["length"] == run["shortest"] for run in runs("--program 'python3 solver.py' --perfect false"))
    assert all(run["length"] < 2 * run["shortest"] for run in runs("--program 'python3 mouse.py' --protocol mms"))
