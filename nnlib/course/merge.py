"""Carry a student's answers, settings and added cells from an old lesson into a new one."""

import ast
from collections import defaultdict
from uuid import uuid4

from nbformat.v4 import new_markdown_cell, new_raw_cell

from nnlib._support.language import _
from nnlib.course.files import Cell, Notebook, tags
from nnlib.course.stamp import Stamp, digest, role, stamp_of, typed
from nnlib.course.tasks import CALL


def merge(old: Notebook, new: Notebook, name: str) -> int:
    """Put what the student typed in `old` into `new`. Returns how many cells were carried over."""
    was, now = stamp_of(old, name), stamp_of(new, name)
    is_typed = typed(old, was, now)
    places = _places(old, new, was, now)
    before: dict[int, list[Cell]] = defaultdict(list)
    for k, cell in enumerate(old.cells):
        if not is_typed[k]:
            continue
        if k in places:
            is_corrected = was["cells"].get(cell.get("id")) != digest(new.cells[places[k]].source)
            extras = _edit(new.cells[places[k]], cell, now, is_corrected)
            before[places[k] + 1] += extras
        else:
            was_ours = cell.get("id") in was["cells"]
            extras = _set_aside(cell) if was_ours else [cell]
            before[_place_for_added(k, places, is_typed, len(new.cells))] += extras

    cells = []
    for k, ours in enumerate([*new.cells, None]):
        for cell in before[k]:
            if not cell.get("id") or cell.id in now["cells"]:
                cell.id = uuid4().hex[:8]
            cells.append(cell)
        if ours is not None:
            cells.append(ours)
    new.cells = cells
    return sum(is_typed)


def _places(old: Notebook, new: Notebook, was: Stamp, now: Stamp) -> dict[int, int]:
    """For each old cell that has a successor, its index there."""

    def calls(cell: Cell) -> str:
        found = CALL.findall(cell.source) if cell.cell_type == "code" else []
        is_ours = cell.get("id") in was["cells"] or "exercise" in tags(cell)
        return found[-1][0] if found and is_ours else ""

    roles = [role(cell, now["exercises"]) for cell in new.cells]
    ids = [None if its_role else cell.id for cell, its_role in zip(new.cells, roles, strict=True)]
    # The surest sign first. Splitting a cell, or saving it in Colab, can change its id.
    signs = [
        (calls, roles),
        (lambda cell: role(cell, was["exercises"]), roles),
        (lambda cell: cell.source, [cell.source for cell in new.cells]),
        (lambda cell: cell.get("id"), ids),
    ]
    places: dict[int, int] = {}
    for sign_of, wanted in signs:
        for k, cell in enumerate(old.cells):
            if k in places or not (sign := sign_of(cell)):
                continue
            free = [j for j, one in enumerate(wanted) if one == sign and j not in places.values()]
            if free and new.cells[free[0]].cell_type == cell.cell_type:
                places[k] = free[0]
    return places


def _place_for_added(k: int, places: dict[int, int], is_typed: list[bool], end: int) -> int:
    """Straight after the lesson's cell that it followed. If that is gone, before the next one."""
    previous = next((j for j in reversed(range(k)) if j in places or not is_typed[j]), None)
    if previous is None:
        return 0
    if previous in places:
        return places[previous] + 1
    return next((places[j] for j in sorted(places) if j > k), end)


def _edit(ours: Cell, theirs: Cell, now: Stamp, is_corrected: bool) -> list[Cell]:
    """Make the student's edit in our cell. Returns whatever must stand after it instead."""
    its_role = role(ours, now["exercises"])
    if its_role == "settings" and is_corrected:
        try:
            ours.source = _with_settings(ours.source, theirs.source)
        except SyntaxError:
            return [theirs]
    elif its_role or not is_corrected:
        ours.update({key: value for key, value in theirs.items() if key not in ("id", "metadata")})
    else:
        return _set_aside(theirs)
    return []


def _set_aside(cell: Cell) -> list[Cell]:
    """Old code could undo a correction, so it is kept as text that does not run."""
    note = new_markdown_cell(_("*You edited a cell that has since changed. Here is your version.*"))
    return [note, new_raw_cell(cell.source) if cell.cell_type == "code" else cell]


def _with_settings(ours: str, theirs: str) -> str:
    """The student's cell as it is, and after it each setting that is new."""
    names = {node.id for node in ast.walk(ast.parse(theirs)) if isinstance(node, ast.Name)}
    lines, added = ours.split("\n"), []
    for statement in ast.parse(ours).body:
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) not in names:
            added += lines[statement.lineno - 1 : statement.end_lineno]
    return "\n".join([theirs.rstrip(), *added])
