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


@pytest.fixture
def drop_in_wasm():
    def assemble(name, change=("", "")):
        source = (Path(__file__).parents[2] / "examples/wat/burrow.wat").read_text()
        Path("mine").mkdir(exist_ok=True)
        Path(f"{name}.wat").write_text(source.replace(*change))
        subprocess.run(["wat2wasm", f"{name}.wat", "-o", f"mine/{name}.wasm"], check=True)

    return assemble
