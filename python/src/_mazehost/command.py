"""The `mazehost` command, which is also the worker that runs a plugin file."""

import os
import signal
import sys

from . import native


def worker() -> tuple[str, list[str]]:
    """The program and the arguments that lead to `main`, with no time spent on other packages."""
    start = "import sys; sys.path.append(sys.argv.pop(1)); from _mazehost.command import main; main()"
    return sys.executable, ["-I", "-S", "-c", start, os.path.dirname(os.path.dirname(__file__))]


def main() -> None:
    """Runs the program, and exits with its status."""
    # Python's own handler would wait until the program returns.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(native.main(["mazehost", *sys.argv[1:]]))
