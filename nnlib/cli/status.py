"""Run your answers, and show what is solved, what is not, and what to do next."""

from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from nnlib._support.console import say
from nnlib._support.language import N_, _
from nnlib.cli.arguments import add_folder
from nnlib.course.copy import Copy, find_folder
from nnlib.course.files import language_of, shipped
from nnlib.course.running import WORKERS
from nnlib.course.stamp import is_current

COURSE = ["00", "01", "02", "03", "04", "05", "06", "07", "08", "14"]  # the rest are optional
OPEN = {"wrong": N_("wrong"), "unknown": N_("could not be run"), "unattempted": N_("untried")}


class Lesson(NamedTuple):
    name: str
    statuses: dict[str, str] | None  # by the exercise's number; None if the file is unreadable
    is_current: bool

    def numbers(self, status: str) -> list[str]:
        return [number for number, its in (self.statuses or {}).items() if its == status]


def add_arguments(parser: ArgumentParser) -> None:
    add_folder(parser)


def _look_at(copy: Copy, name: str) -> Lesson:
    from nnlib.course.progress import progress

    own = copy.open(name)
    if own is None:
        return Lesson(name, None, is_current=False)
    latest = copy.latest(name, own)
    has_no_update = is_current(own, latest, name)  # before `progress` changes its cells
    return Lesson(name, progress(own, latest, copy.folder / name, name), has_no_update)


def _course_order(name: str) -> tuple[str, bool]:
    return language_of(name), name.rpartition("/")[2][:2] not in COURSE


def _line(lesson: Lesson) -> str:
    if lesson.statuses is None:
        return _("cannot be read")
    solved, total = len(lesson.numbers("right")), len(lesson.statuses)
    parts = [_("{solved}/{total} solved", solved=solved, total=total)]
    for status, word in OPEN.items():
        if numbers := lesson.numbers(status):
            parts.append(f"{_(word)}: {' '.join(numbers)}")
    return "   ".join(parts)


def run(options: Namespace) -> None:
    copy = Copy(find_folder(options.dir))
    with ThreadPoolExecutor(WORKERS) as pool:
        lessons = list(pool.map(partial(_look_at, copy), sorted(copy.names(), key=_course_order)))
    # Show the editions that have been worked in.
    begun = [one for one in lessons if set((one.statuses or {}).values()) - {"unattempted"}]
    editions = {language_of(lesson.name) for lesson in begun} or {options.lang}
    shown = [lesson for lesson in lessons if language_of(lesson.name) in editions] or lessons
    width = max(len(lesson.name) for lesson in shown)
    for lesson in shown:
        say(f"{lesson.name:{width}}  {_line(lesson)}")

    say("")
    if len(lessons) < len(shipped()) or not all(lesson.is_current for lesson in lessons):
        say(_("There is an update. To get it and keep your answers, run: nnlib update"))
    for lesson in shown:
        for number, status in (lesson.statuses or {}).items():
            if status != "right":
                say(_("Next: Exercise {number}, in {name}.", number=number, name=lesson.name))
                return
    say(_("Every exercise here is solved."))
