import signal
import subprocess
import sys

import pytest

import mazehost


def test_a_rebuilt_file_is_picked_up(drop_in):
    for plugin in ("kruskal", "wilson"):
        drop_in(plugin, "new")
        assert mazehost.generate(plugins="mine", algo="new", seed=1) == mazehost.generate(algo=plugin, seed=1)


@pytest.mark.parametrize(
    ("fault", "words"),
    [("segfault", "SIGSEGV"), ("panic", "panicked"), ("hang", "timed out"), ("cycle", "loop|cycle")],
)
def test_a_fault_is_an_exception(drop_in, fault, words):
    drop_in("faulty", "faulty")
    with pytest.raises(mazehost.PluginError, match=words):
        mazehost.generate(plugins=["mine"], algo="faulty", options={"fault": fault}, timeout=3)


def test_a_wasm_file_gives_the_programs_maze(drop_in_wasm, program):
    drop_in_wasm("burrow")
    maze = mazehost.generate(plugins="mine", algo="burrow", seed=1)
    assert maze.to_hex() == program("--plugins mine --algo burrow --seed 1")
    assert (
        len(list(mazehost.Dataset(3, seed=1, plugins="mine", algo="burrow", mask="none", sandbox=True))) == 3
    )


def test_a_wasm_file_that_traps_is_an_exception(drop_in_wasm):
    drop_in_wasm("trap", ("(br $walk)", "(unreachable)"))
    with pytest.raises(mazehost.PluginError, match="it trapped"):
        mazehost.generate(plugins="mine", algo="trap")


def test_the_sandbox_opens_no_shared_library_whatever_the_config_says(drop_in, tmp_path):
    drop_in("wilson", "native")
    (tmp_path / "c.toml").write_text("width = 9\nheight = 9\nsandbox = false")
    with pytest.raises(mazehost.Error, match="no native code"):
        mazehost.generate("c.toml", plugins="mine", algo="native", sandbox=True)


def test_its_printing_reaches_a_notebook(drop_in, capsys):
    drop_in("faulty", "faulty")
    mazehost.generate(plugins="mine", algo="faulty", options={"fault": "print"})
    assert capsys.readouterr().err


@pytest.mark.parametrize(
    "endless",
    [
        "generate(plugins='mine', algo='faulty', options={'fault': 'hang'}, timeout=0)",
        "generate(algo='aldous-broder', width=500_000, height=1, mask='none', timeout=0)",
        "Dataset(10**12, unique=True, mask='none')[-1]",
        "generate(algo='spin')",
        "generate(add='whirl')",
    ],
)
def test_other_threads_run_and_ctrl_c_is_obeyed(drop_in, endless):
    drop_in("faulty", "faulty")
    script = f"""
import os, signal, threading, mazehost
signal.signal(signal.SIGINT, signal.default_int_handler)
@mazehost.algorithm("spin")
def spin(grid, rng):
    while True: rng.coin()
mazehost.add_on("whirl")(spin)
try:
    threading.Timer(0.5, os.kill, (os.getpid(), {int(signal.SIGINT)})).start()
    mazehost.{endless}
except KeyboardInterrupt:
    print(mazehost.generate().width)
"""
    ended = subprocess.run(
        [sys.executable, "-c", script], check=True, capture_output=True, text=True, timeout=120
    )
    assert ended.stdout == "20\n"
