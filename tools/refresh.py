"""Re-execute lessons and save them in the form that is committed.

python -m tools.refresh [NOTEBOOK ...]    (default: every English lesson)
"""

import sys
import time
from pathlib import Path

import nbformat

from nnlib.course.files import read
from nnlib.course.stamp import put_stamp
from tools.lessons import LESSONS, execute


def main(paths: list[Path]) -> None:
    for path in paths:
        notebook, start = read(path), time.perf_counter()
        execute(notebook, path.parent)
        nbformat.write(put_stamp(notebook, path.name), path)
        print(f"{path.name}  {time.perf_counter() - start:.1f} s", flush=True)


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or LESSONS)
