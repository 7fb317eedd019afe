"""Where the shipped lessons are."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def lessons_folder() -> Path:
    """Inside the package when installed, and beside it in a checkout."""
    installed = PACKAGE / "lessons"
    return installed if installed.is_dir() else PACKAGE.parent / "notebooks"
