"""For teachers: copy the guide and the class plans, with the lessons that they link to."""

import shutil
from argparse import ArgumentParser, Namespace

from nnlib._support.console import say
from nnlib._support.language import _
from nnlib._support.paths import docs_folder
from nnlib.cli.arguments import full_path
from nnlib.course.copy import Copy
from nnlib.course.homework import new_folder


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "dir", nargs="?", type=full_path, default="guide", help="a new folder (guide)"
    )


def run(options: Namespace) -> None:
    with new_folder(options.dir) as draft:
        shutil.copytree(docs_folder(), draft / "docs")
        Copy(draft / "notebooks", must_exist=False).add_missing()
    edition = "" if options.lang == "en" else options.lang
    say(_("Begin with {path}", path=options.dir / "docs" / "teaching" / edition / "README.md"))
