"""The bar that long work shows."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from _mazehost import native

_SECONDS_BEFORE_A_BAR = 2.0
# A log keeps every state of the bar, so it gets fewer of them than a terminal.
_SECONDS_BETWEEN_STATES = {True: 0.2, False: 5.0}


@contextmanager
def tally_of(total: int, is_shown: bool) -> Iterator[native.Tally]:
    """A tally for making `total` mazes. A thread of its own draws it, as the caller's waits for the mazes."""
    tally = native.Tally()
    is_over = threading.Event()
    if not is_shown or total < 2 or sys.stderr is None:
        yield tally
        return
    painter = threading.Thread(target=_draw, args=(tally, total, is_over), daemon=True)
    painter.start()
    try:
        yield tally
    finally:
        is_over.set()
        painter.join()


def _draw(tally: native.Tally, total: int, is_over: threading.Event) -> None:
    if is_over.wait(_SECONDS_BEFORE_A_BAR):
        return
    # Quick work shouldn't pay for this import.
    from tqdm import tqdm

    pause = _SECONDS_BETWEEN_STATES[sys.stderr.isatty()]
    with tqdm(total=total, initial=tally.count(), unit=" mazes", smoothing=0, miniters=0) as bar:
        while not is_over.wait(pause):
            bar.update(tally.count() - bar.n)
        bar.update(tally.count() - bar.n)
