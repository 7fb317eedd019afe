"""Gather an edition's lessons and docs, and render them with Sphinx and MyST-NB."""

import posixpath
import re
import subprocess
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat

from nnlib.course.files import read, tags
from tools.lessons import ROOT
from tools.site.live import is_editable

HERE = Path(__file__).parent
IN_JUPYTER = {
    "en": "In Jupyter, and not on this page",
    "ja": "Jupyter での操作（このページでは行えません）",
}
EDITIONS = {"en": "", "ja": "ja"}  # the subfolder, in the repository and on the site alike
LINK = re.compile(r"\[([^][]*)\]\(([\w./-]+\.(?:md|ipynb))(#[^)]*)?\)")


def lessons(language: str) -> list[Path]:
    return [source for source in pages(language).values() if source.suffix == ".ipynb"]


def pages(language: str) -> dict[str, Path]:
    """Each page's source, by a name that is the same in both editions."""
    folder = EDITIONS[language]
    found = {"index.md": HERE / "home" / folder / "index.md"}
    for parent, pattern in ("notebooks", "*.ipynb"), ("docs/teaching", "*.md"):
        for path in sorted((ROOT / parent / folder).glob(pattern)):
            found[f"{parent}/{path.name}"] = path
    return found | {"docs/performance.md": ROOT / "docs" / "performance.md"}


def relink(text: str, name: str, language: str) -> str:
    """Make links written for the repository fit the site. Sphinx reports those that miss."""
    sources = {edition: pages(edition) for edition in EDITIONS}
    folder = posixpath.dirname(name) or "."

    def move(link: re.Match[str]) -> str:
        label, anchor = link[1], link[3] or ""
        target = (sources[language][name].parent / link[2]).resolve()
        for edition in language, *EDITIONS:
            for page, source in sources[edition].items():
                if source.resolve() != target:
                    continue
                if edition == language:
                    return f"[{label}]({posixpath.relpath(page, folder)}{anchor})"
                url = Path(EDITIONS[edition], page).with_suffix(".html").as_posix()
                url = posixpath.relpath(url, posixpath.join(EDITIONS[language], folder))
                return f"[{label}]({url}{anchor}){{.external}}"
        return link[0]

    return LINK.sub(move, text)


def _for_jupyter(text: str, language: str) -> str:
    """Box instructions that only hold in a notebook. A heading stays outside the box."""
    heading, rest = text.split("\n\n", 1) if text.startswith("#") else ("", text)
    return f"{heading}\n\n````{{admonition}} {IN_JUPYTER[language]}\n:class: note\n\n{rest}\n````"


def _how_to_run(lesson: Path, language: str, wheel: str) -> Any:
    text = (HERE / "home" / EDITIONS[language] / "run-it.md").read_text("utf-8")
    shared = posixpath.relpath("_shared", posixpath.join(EDITIONS[language], "notebooks"))
    notebook = f"../_live/{lesson.stem}/{lesson.name}"
    values = {"wheel": wheel, "wheel_address": f"{shared}/{quote(wheel)}", "notebook": notebook}
    return nbformat.v4.new_markdown_cell(text.format(number=lesson.name[:2], **values))


def stage(language: str, folder: Path, wheel: str) -> None:
    """Gather one edition's sources, with each picture's alt text where MyST-NB looks for it."""
    for name, source in pages(language).items():
        copy = folder / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        if source.suffix == ".md":
            copy.write_text(relink(source.read_text("utf-8"), name, language), "utf-8")
            continue
        notebook = read(source)
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = relink(cell.source, name, language)
            if "jupyter" in tags(cell):
                cell.source = _for_jupyter(cell.source, language)
            if is_editable(cell):
                cell.metadata.tags = [*tags(cell), "editable"]
            for output in cell.get("outputs", []):
                if "image/png" in output.get("data", {}):
                    if not (alt := output.metadata.get("image/png", {}).get("alt")):
                        sys.exit(f"{source}: a picture has no alt text. Give it a caption cell.")
                    cell.metadata["mystnb"] = {"image": {"alt": alt}}
        notebook.cells.insert(1, _how_to_run(source, language, wheel))
        nbformat.write(notebook, copy)


def publish(language: str, source: Path, output: Path) -> None:
    """Run Sphinx on a staged edition. Any warning is a failure."""
    command: list[str | Path] = [sys.executable, "-m", "sphinx", source, output, "--conf-dir", HERE]
    command += ["--doctree-dir", source / ".cache", "--define", f"language={language}"]
    if subprocess.run([*command, "--quiet", "--fail-on-warning"]).returncode:
        sys.exit(f"The site was not built: see Sphinx's messages on the '{language}' edition.")
