"""A student's folder of lessons."""

from datetime import datetime
from functools import cached_property
from itertools import count
from pathlib import Path

from nnlib._support.language import _
from nnlib._support.paths import lessons_folder
from nnlib.course.files import (
    Notebook,
    Refusal,
    as_bytes,
    data_files,
    language_of,
    read_if_whole,
    shipped,
    write,
)
from nnlib.course.stamp import fresh, is_current, stamp_of

USUAL_NAME = "my-lessons"


def _lessons_in(folder: Path) -> list[str]:
    return [name for name in shipped() if (folder / name).is_file()]


def _is_a_copy(folder: Path) -> bool:
    editions = set(map(language_of, _lessons_in(folder)))
    return len(editions) == 2 or (bool(editions) and folder.name == USUAL_NAME)


def find_folder(given: Path | None) -> Path:
    """The folder that was named, or the copy that we are in, or else `my-lessons`."""
    if given is not None:
        folder = given.expanduser().resolve()
        return folder.parent if folder.name == "ja" and _is_a_copy(folder.parent) else folder
    here = Path.cwd().resolve()
    # From the outside in, because a folder of backups looks like a copy too.
    copies = (folder for folder in [*reversed(here.parents), here] if _is_a_copy(folder))
    return next(copies, here / USUAL_NAME)


class Copy:
    def __init__(self, folder: Path, must_exist: bool = True) -> None:
        self.folder = folder
        self.is_the_source = folder == lessons_folder().resolve()
        if must_exist and not self.names():
            message = _("There are no lessons in {folder}. Make a copy with: nnlib start")
            raise Refusal(message.format(folder=folder))
        if must_exist and self.is_the_source:
            raise Refusal(_("{folder} holds the originals. Name your own copy.", folder=folder))

    def names(self) -> list[str]:
        return _lessons_in(self.folder)

    def open(self, name: str) -> Notebook | None:
        return read_if_whole(self.folder / name)

    def latest(self, name: str, own: Notebook | None) -> Notebook:
        """The shipped lesson, with no solutions if the student's had none."""
        return fresh(name, own is None or stamp_of(own, name).get("solutions", True))

    def has_update(self, name: str) -> bool:
        own = self.open(name)
        return not is_current(own, self.latest(name, own), name)

    def _has_solutions(self) -> bool:
        """False for a teacher's handout, whose added lessons must have none either."""
        for name in self.names():
            if own := self.open(name):
                return stamp_of(own, name).get("solutions", True)
        return True

    def add_missing(self) -> list[str]:
        lessons = [name for name in shipped() if not (self.folder / name).exists()]
        tables = [name for name in data_files() if not (self.folder / name).exists()]
        solutions = self._has_solutions()
        for name in lessons:
            write(self.folder / name, as_bytes(fresh(name, solutions)))
        for name in tables:
            write(self.folder / name, data_files()[name].read_bytes())
        return lessons + tables

    @cached_property
    def backups(self) -> Path:
        """A new folder, for the files that this command replaces."""
        for number in count(1):
            folder = self.folder / "backups" / f"{datetime.now():%Y-%m-%d}-{number}"
            if not folder.exists():
                break
        return folder

    def replace(self, name: str, notebook: Notebook) -> None:
        path = self.folder / name
        if path.exists():
            write(self.backups / name, path.read_bytes())
        write(path, as_bytes(notebook))
