"""`nnlib start`: give a student a working copy of the lessons and open it in JupyterLab."""

import argparse
import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nnlib.language import LANGUAGES, _, use_language

PACKAGE = Path(__file__).parent
JUPYTER_OPTION = re.compile(r"--(allow-root|no-browser|(port|\w+\.\w+)=.*)")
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


def launch(folder: Path, first: str, slides: bool, for_jupyter: list[str]) -> None:
    """Run JupyterLab on `folder` until it is stopped. Its token and address are left to it."""
    from jupyterlab.labapp import LabApp

    settings = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{first}",
        f"--LabApp.app_settings_dir={PACKAGE / 'lab' / ('slides' if slides else 'study')}",
        "--ContentsManager.pre_save_hook=nnlib.cli.keep_pictures",
    ]
    sys.stdout.flush()
    with TemporaryDirectory() as scratch:
        if slides:  # or JupyterLab would remember, and open everything as slides from now on
            settings += [
                f"--LabApp.{kind}_dir={scratch}" for kind in ("user_settings", "workspaces")
            ]
        LabApp.launch_instance(settings + for_jupyter)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="nnlib", allow_abbrev=False)
    start = parser.add_subparsers(required=True, metavar="start").add_parser(
        "start",
        help="copy the lessons to a working folder and open them",
        epilog="--allow-root, --no-browser, --port=N and --Name.setting=value go to JupyterLab.",
    )
    start.add_argument("dir", nargs="?", type=Path, default="my-lessons", help="(my-lessons)")
    start.add_argument("--lang", choices=LANGUAGES, default="en", help="the edition to open (en)")
    lessons = {path.name[:2]: path.name for path in sorted(lessons_folder().glob("[0-9]*.ipynb"))}
    start.add_argument(
        "--lesson", type=lambda text: text.zfill(2), choices=lessons, default="00", metavar="NN",
        help="the lesson to open (00)",
    )  # fmt: skip
    start.add_argument("--slides", action="store_true", help="present it as slides")
    start.add_argument("--no-launch", action="store_true", help="copy only")
    options, for_jupyter = parser.parse_known_args(arguments)
    if unknown := [word for word in for_jupyter if not JUPYTER_OPTION.fullmatch(word)]:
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
        edition = "" if options.lang == "en" else f"{options.lang}/"
        launch(folder, edition + lessons[options.lesson], options.slides, for_jupyter)
