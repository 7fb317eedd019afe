"""For teachers: mark every submission with nbgrader, and write the class report."""

from argparse import ArgumentParser, Namespace

from nnlib._support.language import _
from nnlib.cli import report
from nnlib.cli.arguments import need_nbgrader
from nnlib.course.files import Refusal
from nnlib.course.submissions import Assignment


def add_arguments(parser: ArgumentParser) -> None:
    report.add_arguments(parser)


def run(options: Namespace) -> None:
    need_nbgrader()
    from nnlib.course.marking import grade

    assignment = Assignment(options.course, options.name)
    if not assignment.students():
        path = assignment.folder("submitted", "STUDENT")
        raise Refusal(_("Collect each student's files in {path}", path=path))
    grade(assignment)
    report.run(options)
