import shutil
from contextlib import contextmanager

import pytest

from nnlib import cli
from nnlib.course import files
from nnlib.course.files import as_bytes, read


@pytest.fixture
def nnlib(capsys):
    """Run a command, and return what it printed."""

    def run(*words):
        capsys.readouterr()
        cli.main([str(word) for word in words])
        return capsys.readouterr().out

    return run


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A small course in place of the shipped one, which a test may correct."""
    folder = tmp_path / "source"
    (folder / "ja").mkdir(parents=True)
    for name in "00_start_here", "02_batches", "ja/02_batches", "12_your_own_data":
        shutil.copy(files.shipped()[f"{name}.ipynb"], folder / f"{name}.ipynb")
    monkeypatch.setattr(files, "lessons_folder", lambda: folder)
    files.shipped.cache_clear()
    yield folder
    files.shipped.cache_clear()


@pytest.fixture
def edit():
    """`with edit(path) as notebook:` saves the notebook at the end."""

    @contextmanager
    def editing(path):
        notebook = read(path)
        yield notebook
        path.write_bytes(as_bytes(notebook))

    return editing
