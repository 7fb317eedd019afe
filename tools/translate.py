"""Bring the gettext catalogues up to date, then generate and execute the Japanese lessons.

python -m tools.translate [--force]    (--force discards edits made to notebooks/ja by hand)
"""

import hashlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from nnlib.course.files import read
from nnlib.course.stamp import put_stamp
from tools.lessons import LESSONS, ROOT, execute
from tools.messages import PLACEHOLDER, Lookup, faults, translate_code, translate_markdown

EDITION = ROOT / "notebooks" / "ja"
SAMPLE = ROOT / "notebooks" / "penguins.csv"
PACKAGE_CATALOGUE = ROOT / "nnlib" / "_support" / "locale" / "ja.po"


def catalogue_of(lesson: Path) -> Path:
    return ROOT / "translations" / "ja" / f"{lesson.stem}.po"


# A lesson has a Japanese edition once it has a catalogue, even an empty file.
TRANSLATED = [lesson for lesson in LESSONS if catalogue_of(lesson).exists()]


def load(path: Path) -> Catalog:
    if not path.exists() or not path.stat().st_size:
        return Catalog(
            "ja",
            project="nnlib",
            version="0.1",
            fuzzy=False,
            header_comment="# Japanese for nnlib, translated by a language model.",
            msgid_bugs_address="",
            last_translator="nnlib",
            language_team="nnlib",
        )
    with path.open("rb") as file:
        return read_po(file)


def render(lesson: Path, lookup: Lookup) -> tuple[Any, dict[str, str]]:
    """The lesson with every message looked up, and any data file that it reads, likewise."""
    notebook, files = read(lesson), {}
    for cell in notebook.cells:
        translate = translate_code if cell.cell_type == "code" else translate_markdown
        cell.source = translate(cell.source, lookup)
        if f'"{SAMPLE.name}"' in cell.source:
            title, gap, header, rows = SAMPLE.read_text(encoding="utf-8").split("\n", 3)
            header = ",".join(lookup(name, "string") for name in header.split(","))
            for species in "Adelie", "Chinstrap", "Gentoo":
                rows = rows.replace(species, lookup(species, "string"))
            files[SAMPLE.name] = "\n".join([lookup(title, "string"), gap, header, rows])
    return notebook, files


def translated(lesson: Path) -> tuple[Any, dict[str, str]]:
    catalogue: Any = load(catalogue_of(lesson))
    return render(lesson, lambda text, context: catalogue.get(text, context).string)


def templates() -> dict[Path, Catalog]:
    """For each catalogue, the messages that the English now calls for."""
    found = {PACKAGE_CATALOGUE: Catalog()}
    # Left to itself, Babel skips a folder whose name starts with an underscore.
    messages = extract_from_dir(ROOT / "nnlib", directory_filter=lambda _folder: True)
    for name, _line, text, _comments, _context in messages:
        found[PACKAGE_CATALOGUE].add(text, locations=[(name, 0)])
    for lesson in TRANSLATED:
        template = found[catalogue_of(lesson)] = Catalog()

        def collect(text: str, context: str | None, template: Catalog = template) -> str:
            template.add(text, context=context)
            return text

        render(lesson, collect)
    return found


def problems(path: Path, template: Catalog) -> Iterator[str]:
    """Translations that are missing, stale or unfaithful to the formulas and placeholders."""
    catalogue = load(path)
    for message in list(template)[1:]:  # the first is the header
        english, entry = str(message.id), catalogue.get(message.id, message.context)
        if entry is None or not entry.string or entry.fuzzy:
            yield f"{path.name}: missing or stale: {english[:70]!r}"
            continue
        text = str(entry.string)
        if path == PACKAGE_CATALOGUE:  # named placeholders may move
            english, text = ("".join(sorted(PLACEHOLDER.findall(s))) for s in (english, text))
        in_markdown = path != PACKAGE_CATALOGUE and not message.context
        for fault in faults(english, text, in_markdown):
            yield f"{path.name}: {fault}: {message.id[:70]!r}"
    for entry in list(catalogue)[1:]:
        if template.get(entry.id, entry.context) is None:
            yield f"{path.name}: no longer used: {entry.id[:70]!r}"


def save(path: Path, catalogue: Catalog) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def fingerprint(notebook: Any) -> str:
    return hashlib.sha256(json.dumps([c.source for c in notebook.cells]).encode()).hexdigest()[:16]


def was_edited(path: Path) -> bool:
    """Whether a generated notebook's cells have changed since it was generated."""
    if not path.exists():
        return False
    notebook = read(path)
    return notebook.metadata.get("nnlib", {}).get("generated") != fingerprint(notebook)


def main(force: bool) -> None:
    if not force and (edited := [p.name for p in LESSONS if was_edited(EDITION / p.name)]):
        sys.exit(
            f"Edited by hand, so nothing was generated: {', '.join(edited)} in {EDITION}.\n"
            "Move the edits into translations/ja, then run: python -m tools.translate --force"
        )
    found: list[str] = []
    for path, template in templates().items():
        catalogue = load(path)
        catalogue.update(template, update_creation_date=False)  # marks changed messages fuzzy
        save(path, catalogue)
        found += problems(path, template)
    if found:
        sys.exit("\n".join([*found, "Mend these entries (remove '#, fuzzy' too), and run again."]))
    EDITION.mkdir(exist_ok=True)
    for lesson in TRANSLATED:
        notebook, files = translated(lesson)
        for name, text in files.items():
            (EDITION / name).write_bytes(text.encode())
        notebook.metadata["nnlib"] = {"generated": fingerprint(notebook)}
        execute(notebook, EDITION)
        nbformat.write(put_stamp(notebook, f"ja/{lesson.name}"), EDITION / lesson.name)
        print(f"ja/{lesson.name}", flush=True)


if __name__ == "__main__":
    main("--force" in sys.argv)
