"""The class report: how each exercise went, and who made which mistake."""

import csv
import re
from collections import defaultdict
from io import StringIO
from pathlib import Path

from jinja2 import Environment

from nnlib._support.language import N_, _, current_language
from nnlib.course.files import write
from nnlib.course.submissions import NO_VERDICT, Assignment, Item
from nnlib.exercises import EXERCISES
from nnlib.exercises.mistakes import MESSAGES

STATUSES = {"right": N_("right"), "wrong": N_("wrong"), "unattempted": N_("blank")}
NO_CAUSE = ""
OTHER_CAUSES = {
    NO_VERDICT: N_("The answer's cell did not run, or did not define the name that is asked for."),
    NO_CAUSE: N_("Wrong, with no cause confirmed."),
}


def _cause(item: Item, mistake: str) -> str:
    """What the students were told. A teacher's own exercise is not declared here: give its id."""
    own = EXERCISES[item.name].messages if item.name in EXERCISES else {}
    text = _({**MESSAGES, **OTHER_CAUSES, **own}.get(mistake, mistake))
    return re.sub(r"\{.*?\}", "…", text)


def _as_text(value: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{value}" if re.match(r"\s*[=+\-@＝＋－＠]", str(value)) else value


class Report:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment, self.items = assignment, list(assignment.items())
        self.students = assignment.students()
        self.faults: dict[str, list[str]] = {}
        self.who: dict[tuple[Item, str], list[str]] = defaultdict(list)  # by status
        self.makers: dict[Item, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for student in self.students:
            marks, faults = assignment.marks(student)
            if faults:
                self.faults[student] = faults
            for item, (status, mistakes) in marks.items():
                self.who[item, status].append(student)
                if status == "wrong":
                    for mistake in mistakes or [NO_CAUSE]:
                        self.makers[item][mistake].append(student)

    def causes(self, item: Item) -> list[tuple[str, str, list[str]]]:
        """The id, the words and the students of each cause, the commonest first."""
        ranked = sorted(self.makers[item].items(), key=lambda pair: -len(pair[1]))
        return [(mistake, _cause(item, mistake), students) for mistake, students in ranked]

    def page(self) -> str:
        template = Path(__file__).with_name("class_report.html").read_text("utf-8")
        words = {
            "title": _("Class report: {name}", name=self.assignment.name),
            "exercise": _("Exercise"),
            "unmarked": _("Needs your attention"),
            "students": _("Students"),
            "cause": _("Cause"),
        }
        statuses = {status: _(word) for status, word in STATUSES.items()}
        values = {"words": words, "statuses": statuses, "language": current_language()}
        return Environment(autoescape=True).from_string(template).render(report=self, **values)

    def table(self) -> str:
        rows: list[tuple[list[str], list[str]]] = []
        for item in self.items:
            for status, word in STATUSES.items():
                students = self.who[item, status]
                rows.append(([item.number, item.name, word, "", ""], students))
            for mistake, words, students in self.causes(item):
                rows.append(([item.number, item.name, "cause", mistake, words], students))
        for student, faults in self.faults.items():
            rows += [(["", "", "not marked", "", fault], [student]) for fault in faults]
        file = StringIO()
        writer = csv.writer(file)
        writer.writerow(["exercise", "name", "result", "mistake", "cause", "count", "students"])
        for cells, names in rows:
            writer.writerow(map(_as_text, [*cells, len(names), " / ".join(names)]))
        return file.getvalue()

    def save(self) -> list[Path]:
        folder, name = self.assignment.course / "reports", self.assignment.name
        page, table = folder / f"{name}.html", folder / f"{name}.csv"
        write(page, self.page().encode(errors="replace"))
        write(table, self.table().encode("utf-8-sig", "replace"))  # Excel needs the mark
        return [page, table]
