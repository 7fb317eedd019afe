"""For teachers: make homework from chosen exercises and written questions."""

import re
import shutil
from argparse import ArgumentParser, Namespace

from nnlib._support.console import say
from nnlib._support.language import _
from nnlib.cli.arguments import add_course, add_picks, need_nbgrader
from nnlib.course.files import Refusal, write
from nnlib.course.homework import CONFIG, everything, new_folder, picks, write_assignment


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="the assignment's name, such as week2")
    add_picks(parser, "an exercise (2.3), a lesson (02), FILE.ipynb or FILE.ipynb:EXERCISE")
    about = "a written question in Markdown, to be marked by hand; may be repeated"
    parser.add_argument("--question", action="append", default=[], metavar="TEXT", help=about)
    parser.add_argument("--points", type=float, default=1, help="for each written question (1)")
    about = "instead, write a new course that has the source of an assignment for every lesson"
    parser.add_argument("--all", action="store_true", help=about)
    add_course(parser)


def _whole_course(options: Namespace) -> None:
    with new_folder(options.course) as draft:
        write(draft / "nbgrader_config.py", CONFIG.encode())
        for pick in everything():
            name = pick.name.removesuffix(".ipynb").replace("/", "_")
            write_assignment(draft / "source" / name, name, [pick])
    say(_("Written to {path}", path=options.course))


def run(options: Namespace) -> None:
    if options.all and not options.name:
        _whole_course(options)
        return
    if not options.picks or options.all or not re.fullmatch(r"\w[\w-]*", options.name):
        message = _("Give a name of letters, digits, - and _, and then the exercises. For example:")
        raise Refusal(f"{message} nnlib assign week2 2.1 2.3 03")
    if not 0 < options.points < float("inf"):
        raise Refusal(_("--points must be a number above 0."))
    need_nbgrader()
    from nnlib.course.marking import release

    course, name, chosen = options.course, options.name, picks(options.picks, options.lang)
    source, config = course / "source" / name, course / "nbgrader_config.py"
    with new_folder(source) as draft:
        write_assignment(draft, name, chosen, options.question, options.points)
    if not config.exists():
        write(config, CONFIG.encode())
    try:
        release(course, name)
    except BaseException:
        shutil.rmtree(source)  # or it would block the next try
        raise
    say(_("Hand out {path}", path=course / "release" / name))
    say(_("Collect each student's files in {path}", path=course / "submitted" / "STUDENT" / name))
