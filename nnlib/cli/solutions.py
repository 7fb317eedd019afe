"""For teachers: write lessons with their solutions filled in and run."""

from argparse import ArgumentParser, Namespace
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from nnlib._support.console import say
from nnlib._support.language import _
from nnlib.cli.arguments import add_picks, full_path
from nnlib.course import running
from nnlib.course.files import Refusal, as_bytes, write
from nnlib.course.homework import Pick, everything, new_folder, open_with_files, picks
from nnlib.course.tasks import fill_in_solutions


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("dir", type=full_path, help="a new folder")
    add_picks(parser, "a lesson's number, or FILE.ipynb (every lesson, in both languages)")


def _solve(folder: Path, pick: Pick) -> None:
    from nbclient.exceptions import CellExecutionError

    target = folder / pick.name
    notebook = open_with_files(pick, target.parent)
    fill_in_solutions(notebook)
    try:
        running.run(notebook, target.parent)
    except CellExecutionError as error:
        said = f"{error.ename}: {error.evalue}"
        raise Refusal(_("A cell of {name} failed: {error}", name=pick.name, error=said)) from error
    write(target, as_bytes(notebook))


def run(options: Namespace) -> None:
    chosen = picks(options.picks, options.lang) or everything()
    with new_folder(options.dir) as draft, ThreadPoolExecutor(running.WORKERS) as pool:
        list(pool.map(partial(_solve, draft), chosen))
    say(_("Written to {path}", path=options.dir))
