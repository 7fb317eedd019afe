"""The `nnlib` command. Each subcommand has a file of its own."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version

from nnlib._support.language import LANGUAGES, _, use_language
from nnlib.cli import assign, grade, guide, handout, report, reset, solutions, start, status, update
from nnlib.cli.jupyter import JUPYTER_OPTION, keep_pictures
from nnlib.course.files import Refusal

__all__ = ["keep_pictures", "main"]

COMMANDS = [start, status, update, reset, guide, solutions, handout, assign, grade, report]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nnlib", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"nnlib {version('nnlib')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in COMMANDS:
        name, about = module.__name__.rpartition(".")[2], module.__doc__
        command = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        module.add_arguments(command)
        command.add_argument("--lang", choices=LANGUAGES, default="en", help="the language (en)")
        command.set_defaults(command=module)
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    options, others = parser.parse_known_args(arguments)
    if options.command is start:
        options.for_jupyter = [word for word in others if JUPYTER_OPTION.fullmatch(word)]
        others = [word for word in others if word not in options.for_jupyter]
    if others:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    use_language(options.lang)
    try:
        options.command.run(options)
    except (Refusal, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(_("Stopped. No file was left half written."))
