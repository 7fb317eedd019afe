"""Re-execute lessons and save them in the form that is committed.

python -m tools.refresh [NOTEBOOK ...]    (default: every English lesson)
"""

import os
import re
import sys
import time
from base64 import b64decode, b64encode
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from PIL import Image

from nnlib.cli import keep_pictures

ROOT = Path(__file__).parents[1]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def read(path: Path) -> Any:
    return nbformat.read(path, as_version=4)


def tags(cell: Any) -> list[str]:
    return cell.metadata.get("tags", [])


def execute(notebook: Any, folder: Path) -> None:
    """Run every cell, then keep only what is the same on every machine."""
    os.environ["TQDM_DISABLE"] = "1"
    client = NotebookClient(notebook, store_widget_state=False, record_timing=False)
    client.coalesce_streams = True
    client.execute(cwd=str(folder))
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


def main(paths: list[Path]) -> None:
    for path in paths:
        notebook, start = read(path), time.perf_counter()
        execute(notebook, path.parent)
        nbformat.write(notebook, path)
        print(f"{path.name}  {time.perf_counter() - start:.1f} s", flush=True)


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or LESSONS)
