"""A progress bar that appears late, and leaves nothing behind."""

import sys
import time
from contextlib import ExitStack
from typing import Any

from nnlib._support.console import running_shell

SHOW_AFTER = 2.0  # seconds


class CellLine:
    """A file for tqdm that is one line of a notebook cell, which can be emptied again.

    Printed text could not be taken back without clearing the cell's other output, and a
    widget leaves a reference to itself in the saved notebook.
    """

    encoding = "utf-8"

    def __init__(self) -> None:
        from IPython.display import display

        self.handle = display({}, raw=True, display_id=True)

    def write(self, text: str) -> None:
        line = text.strip()
        self.handle.update({"text/plain": line} if line else {}, raw=True)


class Progress(ExitStack):
    """Counts steps. It draws in a notebook or on a terminal, and never into a pipe or a log."""

    def __init__(self, total: int, wanted: bool) -> None:
        super().__init__()
        self.total, self.wanted, self.done = total, wanted, 0
        self.bar: Any = None
        self.show_at = time.monotonic() + SHOW_AFTER

    def step(self) -> None:
        self.done += 1
        if self.bar is not None:
            self.bar.update()
        elif self.wanted and time.monotonic() > self.show_at:
            from tqdm import tqdm

            file = CellLine() if hasattr(running_shell(), "kernel") else sys.stderr
            bar = tqdm(total=self.total, initial=self.done, file=file, leave=False, disable=None)
            self.bar = self.enter_context(bar)
