"""`nnlib start`: give a student a working copy of the lessons and open it in JupyterLab."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nnlib.language import LANGUAGES, _, use_language

PACKAGE = Path(__file__).parent
WIDGET = "application/vnd.jupyter.widget-view+json"


def lessons_folder() -> Path:
    """Inside the package when installed, and beside it in a checkout."""
    installed = PACKAGE / "lessons"
    return installed if installed.is_dir() else PACKAGE.parent / "notebooks"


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


def keep_pictures(model: dict[str, Any], **_context: Any) -> None:
    """Jupyter's pre-save hook: save an explorer's picture, as its widget dies with the kernel."""
    if model["type"] == "notebook":
        for cell in model["content"]["cells"]:
            for output in cell.get("outputs", []):
                if "image/png" in output.get("data", {}):
                    output["data"].pop(WIDGET, None)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="nnlib", allow_abbrev=False)
    start = parser.add_subparsers(required=True, metavar="start").add_parser(
        "start",
        help="copy the lessons to a working folder and open them",
        epilog="Options of the form --Name.setting=value go to JupyterLab.",
    )
    start.add_argument("dir", nargs="?", type=Path, default="my-lessons", help="(my-lessons)")
    start.add_argument("--lang", choices=LANGUAGES, default="en", help="the edition to open (en)")
    start.add_argument("--no-launch", action="store_true", help="copy only")
    options, for_jupyter = parser.parse_known_args(arguments)
    if unknown := [word for word in for_jupyter if "." not in word.partition("=")[0]]:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    use_language(options.lang)
    folder = options.dir.expanduser().resolve()
    try:
        added, differing = copy_lessons(folder)
    except OSError as error:
        sys.exit(_("Cannot put the lessons in {folder}: {error}", folder=folder, error=error))
    print(_("Your lessons are in {folder} ({count} files added).", folder=folder, count=len(added)))
    if differing:
        print(_("These differ from the shipped ones and were kept. Rename one to get a new copy:"))
        print(*(f"  {name}" for name in differing), sep="\n")
    if not options.no_launch:
        from jupyterlab.labapp import LabApp

        first = f"{'' if options.lang == 'en' else options.lang + '/'}00_start_here.ipynb"
        settings = [
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{first}",
            "--ContentsManager.pre_save_hook=nnlib.cli.keep_pictures",
            f"--LabApp.app_settings_dir={PACKAGE / 'lab'}",
        ]
        sys.stdout.flush()
        LabApp.launch_instance(settings + for_jupyter)
