"""`nnlib start`: give a student a working copy of the lessons and open it in JupyterLab."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from nnlib._support.console import say
from nnlib._support.language import LANGUAGES, _, use_language
from nnlib._support.paths import lessons_folder
from nnlib.cli.jupyter import launch


def _content(path: Path) -> object:
    """What a student could have edited: a notebook that was only run counts as unchanged."""
    try:
        return ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]
    except (ValueError, KeyError, TypeError):
        return path.read_bytes()


def copy_lessons(folder: Path) -> tuple[list[Path], list[Path]]:
    """Add what `folder` lacks. Returns the files added, and those that differ and were kept."""
    added, differing, source = [], [], lessons_folder()
    for path in sorted(source.rglob("*")):
        name = path.relative_to(source)
        if path.suffix not in (".ipynb", ".csv") or any(p.startswith(".") for p in name.parts):
            continue
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:
                file.write(path.read_bytes())
            added.append(name)
        except FileExistsError:
            if not target.is_file() or _content(target) != _content(path):
                differing.append(name)
    return added, differing


def lesson_names() -> dict[str, str]:
    """Each lesson's file name, by its number."""
    return {path.name[:2]: path.name for path in sorted(lessons_folder().glob("[0-9]*.ipynb"))}


def add_to(commands: Any) -> None:
    parser = commands.add_parser(
        "start",
        help="copy the lessons to a working folder and open them",
        epilog="--allow-root, --no-browser, --port=N and --Name.setting=value go to JupyterLab.",
    )
    parser.add_argument("dir", nargs="?", type=Path, default="my-lessons", help="(my-lessons)")
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="the edition to open (en)")
    parser.add_argument(
        "--lesson",
        type=lambda text: text.zfill(2),
        choices=lesson_names(),
        default="00",
        metavar="NN",
        help="the lesson to open (00)",
    )
    parser.add_argument("--slides", action="store_true", help="present it as slides")
    parser.add_argument("--no-launch", action="store_true", help="copy only")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace, for_jupyter: list[str]) -> None:
    use_language(options.lang)
    folder = options.dir.expanduser().resolve()
    try:
        added, differing = copy_lessons(folder)
    except OSError as error:
        sys.exit(_("Cannot put the lessons in {folder}: {error}", folder=folder, error=error))
    say(_("Your lessons are in {folder} ({count} files added).", folder=folder, count=len(added)))
    if differing:
        say(_("These differ from the shipped ones and were kept. Rename one to get a new copy:"))
        for name in differing:
            say(f"  {name}")
    if not options.no_launch:
        edition = "" if options.lang == "en" else f"{options.lang}/"
        launch(folder, edition + lesson_names()[options.lesson], options.slides, for_jupyter)
