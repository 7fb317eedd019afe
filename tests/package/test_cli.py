"""`nnlib start` and the shipped tables."""

import json
from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp

from nnlib import cli, datasets
from nnlib._support.paths import lessons_folder


def start(folder, *options):
    cli.main(["start", str(folder), "--no-launch", *options])


def test_start_adds_what_is_missing_and_never_overwrites(tmp_path, capsys):
    start(tmp_path)
    first, second, third, fourth = sorted(tmp_path.glob("*.ipynb"))[:4]
    first.write_text("my work")
    second.unlink()
    ran = json.loads(third.read_bytes())
    third.write_text(json.dumps({**ran, "metadata": {}}))
    ran["cells"][0]["source"] = "my note"
    fourth.write_text(json.dumps(ran))
    capsys.readouterr()
    start(tmp_path)
    said = capsys.readouterr().out
    assert first.read_text() == "my work" and json.loads(fourth.read_bytes()) == ran
    assert second.read_bytes() == (lessons_folder() / second.name).read_bytes()
    assert [path.name in said for path in (first, second, third, fourth)] == [1, 0, 0, 1]


@pytest.mark.parametrize(("lang", "prefix"), [("en", ""), ("ja", "ja/")])
def test_start_opens_lesson_00_and_leaves_security_alone(tmp_path, monkeypatch, lang, prefix):
    calls = []
    monkeypatch.setattr(LabApp, "launch_instance", calls.extend)
    cli.main(["start", str(tmp_path), "--lang", lang])
    assert f"--LabApp.default_url=/lab/tree/{prefix}00_start_here.ipynb" in calls
    names = " ".join(call.partition("=")[0] for call in calls)
    assert not any(word in names for word in ["token", ".ip", "allow_", "password", "xsrf"])


def test_a_file_in_the_way_is_reported(tmp_path):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(SystemExit, match="Cannot put the lessons"):
        start(tmp_path / "taken")


def test_a_misspelt_option_is_refused(tmp_path):
    with pytest.raises(SystemExit):
        start(tmp_path / "new", "--langg=ja")
    assert not (tmp_path / "new").exists()


def test_tables_are_complete_small_and_credited():
    paths = list(datasets.FOLDER.glob("*.csv"))
    credits = (datasets.FOLDER / "README.md").read_text(encoding="utf-8")
    assert sum(path.stat().st_size for path in paths) < 500_000
    for path in paths:
        table = datasets.load(path.stem)
        assert f"| `{path.stem}` | {len(table):,} |" in credits and table.notna().all(axis=None)
    with pytest.raises(ValueError, match="'body'"):
        datasets.load("../body")


@pytest.mark.parametrize(
    ("options", "page", "settings"),
    [
        (["--lesson", "3"], "03_chain_rule.ipynb", "study"),
        (["--lesson", "12", "--lang", "ja", "--slides"], "ja/12_your_own_data.ipynb", "slides"),
    ],
)
def test_every_option_reaches_jupyterlab(tmp_path, monkeypatch, options, page, settings):
    calls = []
    monkeypatch.setattr(LabApp, "launch_instance", calls.extend)
    cli.main(["start", str(tmp_path), *options, "--port=9000"])
    given = dict(call.split("=") for call in calls)
    assert given["--LabApp.default_url"] == f"/lab/tree/{page}" and (tmp_path / page).exists()
    assert given["--ServerApp.root_dir"] == str(tmp_path) and given["--port"] == "9000"
    folder = Path(given["--LabApp.app_settings_dir"])
    assert folder.name == settings and (folder / "overrides.json").exists()
