"""The tables that the lessons use. README.md, beside them, gives makers, licences and units."""

from pathlib import Path

import pandas as pd

from nnlib._support.column import amount
from nnlib._support.language import current_language
from nnlib._support.paths import lessons_folder
from nnlib._support.validation import check_option
from nnlib.datasets.new_rows import read_rows
from nnlib.datasets.reader import read_columns, read_table

__all__ = ["amount", "load", "read_columns", "read_rows", "read_table", "sample_file"]

FOLDER = Path(__file__).parent


def load(name: str) -> pd.DataFrame:
    """A shipped table: "ads" (simulated), "body", "concrete", "growth" or "penguins"."""
    check_option("name", name, sorted(path.stem for path in FOLDER.glob("*.csv")))
    return pd.read_csv(FOLDER / f"{name}.csv")


def sample_file(name: str) -> Path:
    """A file that comes with the lessons, in the language that `figures.setup` chose."""
    edition = "" if current_language() == "en" else current_language()
    return lessons_folder() / edition / name
