"""Find, read and write lessons. A file is written whole or not at all."""

import os
import warnings
from functools import cache
from pathlib import Path
from typing import Any

import nbformat

from nnlib._support.language import _
from nnlib._support.paths import lessons_folder

Notebook = Any  # nbformat's nodes have no static types
Cell = Any


class Refusal(Exception):
    """A command cannot go on. The message says why, in the user's language."""


@cache
def shipped() -> dict[str, Path]:
    """Every lesson of both editions, by its name within a copy, such as `ja/02_batches.ipynb`."""
    folder = lessons_folder()
    paths = sorted(folder.glob("[0-9]*.ipynb")) + sorted(folder.glob("ja/[0-9]*.ipynb"))
    return {path.relative_to(folder).as_posix(): path for path in paths}


def data_files() -> dict[str, Path]:
    folder = lessons_folder()
    return {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.csv")}


def lesson_name(number: str, language: str) -> str:
    """The name of lesson `number`. One that has no translation is given in English."""
    english = {name[:2]: name for name in shipped() if "/" not in name}
    if number.zfill(2) not in english:
        message = _("There is no lesson {number}. Choose from {numbers}.")
        raise Refusal(message.format(number=number, numbers=", ".join(english)))
    name = english[number.zfill(2)]
    return f"{language}/{name}" if f"{language}/{name}" in shipped() else name


def language_of(name: str) -> str:
    return name.rpartition("/")[0] or "en"


def read(path: Path) -> Notebook:
    with warnings.catch_warnings(action="ignore"):  # about cell ids, which nbformat then repairs
        return nbformat.read(path, as_version=4)


def read_if_whole(path: Path) -> Notebook | None:
    """None for a file that does not hold a notebook, such as one that was cut short."""
    try:
        notebook = read(path)
        nbformat.validate(notebook, relax_add_props=True)
    except (ValueError, TypeError, AttributeError, KeyError, nbformat.ValidationError):
        return None
    return notebook


def tags(cell: Cell) -> list[str]:
    return cell.metadata.get("tags", [])


def as_bytes(notebook: Notebook) -> bytes:
    return (nbformat.writes(notebook) + "\n").encode()


def write(path: Path, content: bytes) -> None:
    """Write beside `path` and then rename, so that a full disk or Ctrl+C leaves no stump."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
