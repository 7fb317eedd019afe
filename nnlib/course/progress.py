"""Which exercises of a student's lesson are solved, found by running their answers."""

from pathlib import Path

from nbclient.exceptions import CellTimeoutError, DeadKernelError

from nnlib.course.files import Notebook
from nnlib.course.running import CELL_SECONDS, outcomes, run, shortcut
from nnlib.course.stamp import stamp_of, typed
from nnlib.course.tasks import tasks


def progress(own: Notebook, latest: Notebook, path: Path, name: str) -> dict[str, str]:
    """For each exercise's number: "right", "wrong", "unattempted" or "unknown"."""
    stamp = stamp_of(own, name)
    is_typed = typed(own, stamp, stamp_of(latest, name))
    cells = list(zip(own.cells, is_typed, strict=True))
    theirs = [cell for cell, is_theirs in cells if is_theirs and cell.cell_type == "code"]
    # An answer that never reaches its check, as after a syntax error, is not right.
    statuses = {stamp["exercises"].get(cell.get("id")): "wrong" for cell in theirs}
    if theirs:
        del own.cells[max(k for k, (cell, _) in enumerate(cells) if cell in theirs) + 1 :]
        is_lesson = [
            not is_theirs and cell.get("id") not in stamp["exercises"] for cell, is_theirs in cells
        ]
        for k, source in shortcut(own.cells, is_lesson).items():
            own.cells[k].source = source
        for cell in own.cells:
            cell.get("outputs", []).clear()
        try:
            run(
                own, path.parent, timeout=CELL_SECONDS, interrupt_on_timeout=True, allow_errors=True
            )
        except (CellTimeoutError, DeadKernelError):
            statuses = dict.fromkeys(statuses, "unknown")
        for cell in theirs:
            statuses |= {exercise: said.status for exercise, said in outcomes(cell).items()}
    return {task.number: statuses.get(task.name, "unattempted") for task in tasks(latest)}
