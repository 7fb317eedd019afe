"""What the commands and tests share: find, read and run the lessons, and pick out their parts."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from contextlib import chdir, redirect_stdout
from functools import partial
from io import BytesIO, StringIO
from itertools import pairwise
from pathlib import Path
from typing import Any
from unittest.mock import patch

import matplotlib.pyplot as plt
from PIL import Image

from nnlib.course.files import read, tags
from nnlib.course.running import run
from nnlib.explore import Explorer

ROOT = Path(__file__).parents[1]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def execute(notebook: Any, folder: Path) -> None:
    """Run every cell, then keep only what is the same on every machine."""
    run(notebook, folder)
    notebook.metadata = {**METADATA, **{k: v for k, v in notebook.metadata.items() if k == "nnlib"}}
    for cell in notebook.cells:
        cell.metadata = {k: v for k, v in cell.metadata.items() if k in ("tags", "slideshow") and v}
    for cell, following in pairwise(notebook.cells):
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output.data["image/png"] = _compress(output.data["image/png"])
                if "caption" in tags(following):
                    alt = re.sub(r"^\*\*.*?\*\*|[*`]", "", following.source).strip()
                    output.metadata = {"image/png": {"alt": alt}}


def _compress(png: str) -> str:
    file = BytesIO()
    Image.open(BytesIO(b64decode(png))).convert("RGB").save(file, "png", optimize=True)
    return b64encode(file.getvalue()).decode()


def explorer_call(cell: Any) -> str:
    return cell.source[cell.source.rindex("explore.") :] if "explorer" in tags(cell) else ""


def walk(path: Path) -> Iterator[tuple[Any, dict[str, Any]]]:
    """Run a lesson here, all but its explorers. Yield each cell, and the names after it."""
    plt.switch_backend("agg")
    names: dict[str, Any] = {}
    for cell in read(path).cells:
        if cell.cell_type == "code":
            with (
                chdir(path.parent),
                redirect_stdout(StringIO()),
                patch.object(plt, "show", plt.close),
            ):
                exec(cell.source.removesuffix(explorer_call(cell)), names)
            yield cell, names


def explorers(path: Path) -> Iterator[Callable[[], Explorer]]:
    """A maker of each explorer in a lesson."""
    for cell, names in walk(path):
        if call := explorer_call(cell):
            yield partial(eval, call, dict(names))


def ends(control: Any) -> list[Any]:
    """A slider's two ends, or all of the choices."""
    if hasattr(control, "max"):
        return [control.min, control.max]
    return [option[1] if isinstance(option, tuple) else option for option in control.options]
