"""Copy the lessons to a working folder, and open them in JupyterLab."""

from argparse import ArgumentParser, Namespace

from nnlib._support.console import say
from nnlib._support.language import _
from nnlib.cli.arguments import add_folder
from nnlib.cli.jupyter import launch
from nnlib.course.copy import Copy, find_folder
from nnlib.course.files import Refusal, lesson_name


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = (
        "--allow-root, --no-browser, --port=N and --Name.setting=value go to JupyterLab."
    )
    add_folder(parser)
    parser.add_argument("--lesson", default="00", metavar="NN", help="the lesson to open (00)")
    parser.add_argument("--slides", action="store_true", help="present it as slides")
    parser.add_argument("--no-launch", action="store_true", help="copy only")


def run(options: Namespace) -> None:
    first = lesson_name(options.lesson, options.lang)
    copy = Copy(find_folder(options.dir), must_exist=False)
    folder, earlier = copy.folder, [] if copy.is_the_source else copy.names()
    try:
        added = copy.add_missing()
    except OSError as error:
        message = _("Cannot put the lessons in {folder}: {error}", folder=folder, error=error)
        raise Refusal(message) from error
    say(_("Your lessons are in {folder} ({count} files added).", folder=folder, count=len(added)))
    stale = [name for name in earlier if copy.has_update(name)]
    if stale:
        say("\n".join(f"  {name}" for name in stale))
        say(_("These have an update. To get it and keep your answers, run: nnlib update"))
    if not options.no_launch:
        launch(folder, first, options.lang, options.slides, options.for_jupyter)
