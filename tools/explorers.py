"""Build every explorer just as its lesson does, for the tests and the benchmark."""

from collections.abc import Callable, Iterator
from contextlib import chdir, redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any
from unittest.mock import patch

import matplotlib.pyplot as plt

from nnlib.explore import Explorer
from tools.refresh import read, tags


def explorers(path: Path) -> Iterator[Callable[[], Explorer]]:
    """Run the lesson in this process, and yield a maker at each explorer cell."""
    plt.switch_backend("agg")
    names: dict[str, Any] = {}
    for cell in read(path).cells:
        if cell.cell_type == "code":
            code, call = cell.source, ""
            if "explorer" in tags(cell):
                start = code.rindex("explore.")
                code, call = code[:start], code[start:]
            with (
                chdir(path.parent),
                redirect_stdout(StringIO()),
                patch.object(plt, "show", plt.close),
            ):
                exec(code, names)
            if call:
                yield partial(eval, call, dict(names))


def ends(control: Any) -> list[Any]:
    """A slider's two ends, or all of the choices."""
    if hasattr(control, "max"):
        return [control.min, control.max]
    return [option[1] if isinstance(option, tuple) else option for option in control.options]
