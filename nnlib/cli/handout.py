"""For teachers: write lessons that have their hints, but no solutions or answers."""

from argparse import ArgumentParser, Namespace

from nnlib._support.console import say
from nnlib._support.language import _
from nnlib.cli.arguments import add_picks, full_path
from nnlib.course.files import as_bytes, write
from nnlib.course.homework import everything, new_folder, open_with_files, picks
from nnlib.course.stamp import as_handout


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("dir", type=full_path, help="a new folder")
    add_picks(parser, "a lesson's number, or FILE.ipynb (every lesson, in both languages)")


def run(options: Namespace) -> None:
    chosen = picks(options.picks, options.lang) or everything()
    with new_folder(options.dir) as draft:
        for pick in chosen:
            notebook = open_with_files(pick, (draft / pick.name).parent)
            write(draft / pick.name, as_bytes(as_handout(notebook, pick.name)))
    say(_("Written to {path}", path=options.dir))
