"""For teachers: write the class report on an assignment that has been marked."""

from argparse import ArgumentParser, Namespace

from nnlib._support.console import say
from nnlib._support.language import _
from nnlib.cli.arguments import add_course
from nnlib.course.submissions import Assignment


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", help="the assignment's name")
    add_course(parser)


def run(options: Namespace) -> None:
    from nnlib.course.class_report import STATUSES, Report

    report = Report(Assignment(options.course, options.name))
    for item in report.items:
        counts = [f"{_(word)} {len(report.who[item, status])}" for status, word in STATUSES.items()]
        say(f"{item.number:6}{'   '.join(counts)}")
    for student, faults in report.faults.items():
        say(f"{student!r}: {' '.join(faults)}")
    for path in report.save():
        say(_("Written to {path}", path=path))
