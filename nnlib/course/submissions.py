"""What is in an nbgrader course's folders: who handed in what, and how it was marked."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from nnlib._support.language import _
from nnlib.course.files import Cell, Notebook, Refusal, read, read_if_whole
from nnlib.course.running import Outcome, outcomes

NO_VERDICT = "no_verdict"  # the mistake of an answer that never reached the checker


class Item(NamedTuple):
    """An exercise that counts."""

    file: str
    name: str
    number: str


def _by_grade_id(notebook: Notebook) -> dict[str, Cell]:
    cells = [cell for cell in notebook.cells if "grade_id" in cell.metadata.get("nbgrader", {})]
    return {cell.metadata.nbgrader.grade_id: cell for cell in cells}


@dataclass
class Assignment:
    course: Path
    name: str

    def __post_init__(self) -> None:
        if not self.sources:
            names = ", ".join(sorted(path.name for path in self.course.glob("source/*"))) or "—"
            message = _("{folder} has no assignment {name}. It has: {names}")
            raise Refusal(message.format(folder=self.course, name=self.name, names=names))

    @cached_property
    def sources(self) -> dict[str, dict[str, Cell]]:
        paths = sorted((self.course / "source" / self.name).glob("*.ipynb"))
        return {path.name: _by_grade_id(read(path)) for path in paths}

    def items(self) -> Iterator[Item]:
        for file, cells in self.sources.items():
            for name in cells:
                if test := cells.get(f"{name}_check"):
                    yield Item(file, name, test.metadata.get("nnlib", {}).get("number", name))

    def folder(self, stage: str, student: str) -> Path:
        return self.course / stage / student / self.name

    def students(self) -> list[str]:
        return sorted(path.name for path in self.course.glob("submitted/*") if path.is_dir())

    def faults(self, student: str) -> dict[str, str]:
        """For each file that cannot be marked, the reason."""
        folder, faults = self.folder("submitted", student), {}
        if set(student) & set("[*?"):
            message = _("nbgrader cannot read a folder whose name has [, * or ?. Rename it.")
            return dict.fromkeys(self.sources, message)
        for file, cells in self.sources.items():
            if not (folder / file).is_file():
                found = ", ".join(sorted(path.name for path in folder.glob("*"))) or "—"
                faults[file] = _("{file} is missing. Handed in: {found}", file=file, found=found)
            elif (notebook := read_if_whole(folder / file)) is None:
                faults[file] = _("{name} is not a readable notebook.", name=file)
            elif cells.keys().isdisjoint(_by_grade_id(notebook)):
                message = _("{file} has none of the homework's cells. It may be the lesson itself.")
                faults[file] = message.format(file=file)
        return faults

    def can_be_marked(self, student: str) -> bool:
        """A missing file scores nothing, but a wrong one waits for the teacher."""
        folder = self.folder("submitted", student)
        present = {file for file in self.sources if (folder / file).is_file()}
        return bool(present) and present.isdisjoint(self.faults(student))

    def marks(self, student: str) -> tuple[dict[Item, Outcome], list[str]]:
        """What became of each exercise that was marked, and why any were not."""
        faults, marks = list(dict.fromkeys(self.faults(student).values())), {}
        graded = {}
        for file in self.sources:
            if (path := self.folder("autograded", student) / file).is_file():
                graded[file] = _by_grade_id(read(path))
        if not graded and not faults:
            faults.append(
                _("Not marked. It has not been graded yet, or its code broke the kernel.")
            )
        for item in self.items():
            if item.file in graded:
                marks[item] = _outcome(graded[item.file], item.name)
        return marks, faults


def _outcome(cells: dict[str, Cell], name: str) -> Outcome:
    test, answer = cells.get(f"{name}_check"), cells.get(name)
    if test and name in outcomes(test):
        return outcomes(test)[name]
    if answer is None or not answer.source.strip():
        return Outcome("unattempted", [])
    return Outcome("wrong", [NO_VERDICT])
