"""`nnlib start`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp

from nnlib import cli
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
    assert "nnlib update" in said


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


@pytest.mark.parametrize(
    ("options", "page", "slides", "locale"),
    [
        (["--lesson", "3"], "03_chain_rule.ipynb", False, "default"),
        (["--lesson=2", "--lang=ja", "--slides"], "ja/02_batches.ipynb", True, "ja_JP"),
    ],
)
def test_every_option_reaches_jupyterlab(tmp_path, monkeypatch, options, page, slides, locale):
    given = {}

    def launch(calls):
        given.update(call.split("=") for call in calls)
        overrides = Path(given["--LabApp.app_settings_dir"], "overrides.json")
        given.update(json.loads(overrides.read_bytes()))

    monkeypatch.setattr(LabApp, "launch_instance", launch)
    cli.main(["start", str(tmp_path), *options, "--port=9000"])
    assert given["--LabApp.default_url"] == f"/lab/tree/{page}" and (tmp_path / page).exists()
    assert given["--ServerApp.root_dir"] == str(tmp_path) and given["--port"] == "9000"
    assert given["jupyterlab-slideshow:plugin"] == {"active": slides}
    assert given["@jupyterlab/translation-extension:plugin"] == {"locale": locale}


@pytest.mark.parametrize("inside", [".", "ja", "notes/week1"])
def test_start_inside_a_copy_nests_no_second_one(tmp_path, monkeypatch, inside):
    start(tmp_path / "mine")
    (tmp_path / "mine" / inside).mkdir(parents=True, exist_ok=True)
    before = set(tmp_path.rglob("*"))
    monkeypatch.chdir(tmp_path / "mine" / inside)
    cli.main(["start", "--no-launch"])
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("trouble", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_copy_that_is_cut_short_leaves_no_stump(tmp_path, monkeypatch, trouble):
    def fail(_descriptor):
        raise trouble

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(os, "fsync", fail)
        start(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_python_m_nnlib_gives_a_version_past_the_first_release():
    said = subprocess.check_output([sys.executable, "-m", "nnlib", "--version"], text=True)
    assert said.startswith("nnlib 0.2.")
