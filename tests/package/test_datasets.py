"""The shipped tables."""

import pytest

from nnlib import datasets


def test_tables_are_complete_small_and_credited():
    paths = list(datasets.FOLDER.glob("*.csv"))
    credits = (datasets.FOLDER / "README.md").read_text(encoding="utf-8")
    assert sum(path.stat().st_size for path in paths) < 500_000
    for path in paths:
        table = datasets.load(path.stem)
        assert f"| `{path.stem}` | {len(table):,} |" in credits and table.notna().all(axis=None)
    with pytest.raises(ValueError, match="'body'"):
        datasets.load("../body")
