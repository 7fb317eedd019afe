"""Arguments that several commands share."""

from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path

from nnlib._support.language import _
from nnlib.course.files import Refusal


def full_path(text: str) -> Path:
    return Path(text).expanduser().resolve()


def add_folder(parser: ArgumentParser) -> None:
    about = "your lessons (the copy that you are in, or my-lessons)"
    parser.add_argument("dir", nargs="?", type=Path, help=about)


def add_picks(parser: ArgumentParser, about: str) -> None:
    parser.add_argument("picks", nargs="*", metavar="PICK", help=about)


def add_course(parser: ArgumentParser) -> None:
    about = "the nbgrader course (this folder if it is one, or else course)"
    default = "." if Path("nbgrader_config.py").exists() else "course"
    parser.add_argument("--course", type=full_path, default=default, metavar="DIR", help=about)


def need_nbgrader() -> None:
    if find_spec("nbgrader") is None:
        raise Refusal(_("This needs nbgrader. Install it with: pip install nbgrader"))
