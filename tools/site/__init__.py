"""Build the static site from the lessons' saved outputs, with Sphinx and MyST-NB.

python -m tools.site    (English in build/site, Japanese in build/site/ja)
"""

import posixpath
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from nnlib.course.files import read
from tools.lessons import ROOT

HERE = Path(__file__).parent
SITE = ROOT / "build" / "site"
EDITIONS = {"en": "", "ja": "ja"}  # the subfolder, in the repository and on the site alike
LINK = re.compile(r"\[([^][]*)\]\(([\w./-]+\.(?:md|ipynb))(#[^)]*)?\)")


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


def stage(language: str, folder: Path) -> None:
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
            for output in cell.get("outputs", []):
                if "image/png" in output.get("data", {}):
                    if not (alt := output.metadata.get("image/png", {}).get("alt")):
                        sys.exit(f"{source}: a picture has no alt text. Give it a caption cell.")
                    cell.metadata["mystnb"] = {"image": {"alt": alt}}
        nbformat.write(notebook, copy)


def publish(language: str, source: Path, output: Path) -> None:
    """Run Sphinx on a staged edition. Any warning is a failure."""
    command: list[str | Path] = [sys.executable, "-m", "sphinx", source, output, "--conf-dir", HERE]
    command += ["--doctree-dir", source / ".cache", "--define", f"language={language}"]
    if subprocess.run([*command, "--quiet", "--fail-on-warning"]).returncode:
        sys.exit(f"The site was not built: see Sphinx's messages on the '{language}' edition.")


def main() -> None:
    with TemporaryDirectory() as name:
        work = Path(name)
        for language, folder in EDITIONS.items():
            stage(language, work / language)
            # MyST-NB leaves its working files beside the output, so build aside and copy.
            publish(language, work / language, work / f"{language}-built" / "html")
            shutil.copytree(work / f"{language}-built" / "html", work / "site" / folder)
        shutil.rmtree(SITE, ignore_errors=True)
        shutil.copytree(work / "site", SITE)
    print(f"Built: {(SITE / 'index.html').as_uri()}")
