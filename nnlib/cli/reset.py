"""Start a lesson afresh, and keep the old one as a backup."""

from argparse import ArgumentParser, Namespace

from nnlib._support.console import say
from nnlib._support.language import _
from nnlib.cli.arguments import add_folder
from nnlib.course.copy import Copy, find_folder
from nnlib.course.files import lesson_name


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("lesson", metavar="NN", help="the lesson's number")
    add_folder(parser)


def run(options: Namespace) -> None:
    name = lesson_name(options.lesson, options.lang)
    copy = Copy(find_folder(options.dir))
    exists = name in copy.names()
    copy.replace(name, copy.latest(name, copy.open(name) if exists else None))
    say(_("{name} is as new.", name=name))
    if exists:
        say(_("The old files are in {folder}.", folder=copy.backups))
        say(_("If a lesson is open in JupyterLab, close it without saving, and open it again."))
