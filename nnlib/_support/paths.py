"""Where the shipped lessons and docs are."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def _shipped(installed: str, in_checkout: str) -> Path:
    folder = PACKAGE / installed
    return folder if folder.is_dir() else PACKAGE.parent / in_checkout


def lessons_folder() -> Path:
    return _shipped("lessons", "notebooks")


def docs_folder() -> Path:
    return _shipped("docs", "docs")
