"""The tests run on an installed package. MAZEHOST_BUILD is the folder of the program and the plugins."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

BUILD = Path(os.environ["MAZEHOST_BUILD"])


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program():
    def run(arguments):
        command = [BUILD / "mazehost", *arguments.split()]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    return run


@pytest.fixture
def drop_in():
    def copy(plugin, name):
        Path("mine").mkdir(exist_ok=True)
        shutil.copy(BUILD / f"examples/lib{plugin}.so", f"mine/{name}.so")

    return copy
