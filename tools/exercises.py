"""Find a lesson's exercises, and the one written solution of each."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tools.refresh import tags


class Task(NamedTuple):
    name: str
    cell: Any  # the code cell: the stub, then the call to check
    folded: Any  # the Markdown cell after it: the hint and the solution
    stub: str
    call: str
    solution: str


def tasks(notebook: Any) -> Iterator[Task]:
    for k, cell in enumerate(notebook.cells):
        if "exercise" in tags(cell):
            folded = notebook.cells[k + 1]
            stub, _newline, call = cell.source.rpartition("\n")
            (name,) = re.findall(r'^check\("(\w+)", \w+\)$', call)
            (solution,) = re.findall(r"```python\n(.*?)\n```", folded.source, re.S)
            yield Task(name, cell, folded, stub.strip(), call, solution)
