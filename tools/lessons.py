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

from nnlib.cli import keep_pictures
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
    keep_pictures({"type": "notebook", "content": notebook})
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
