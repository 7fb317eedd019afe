"""The docs' links lead somewhere, and their examples run."""

import re

import pytest

from nnlib import TwoLayerRegressor
from nnlib.course.files import read
from tools.lessons import LESSONS, ROOT

PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]


def test_links_lead_somewhere():
    links = [
        page.parent / link
        for page in PAGES
        for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    ]
    assert links and [link for link in links if not link.exists()] == []


@pytest.mark.parametrize("name", ["README.md", "docs/api.md"])
def test_examples_run(name, capsys):
    for code in re.findall(r"```python\n(.*?)```", (ROOT / name).read_text("utf-8"), re.S):
        exec(code, {})
    assert re.fullmatch(r"\[[ \d.]+\]\n", capsys.readouterr().out)


def test_the_documented_defaults_are_the_real_ones():
    rows = re.findall(r"^\| `(\w+)` \| `(.+?)` \|", (ROOT / "docs/api.md").read_text("utf-8"), re.M)
    defaults = TwoLayerRegressor().get_params()
    assert {name: eval(value) for name, value in rows if name in defaults} == defaults


def test_the_reference_lists_every_name_that_lessons_use():
    modules = "nnlib|activations|datasets|explore|figures|gradcheck|network|scaling|solvers"
    cells = [cell for path in LESSONS for cell in read(path).cells if cell.cell_type == "code"]
    code = "\n".join(cell.source for cell in cells)
    used = set(re.findall(rf"\b(?:{modules})\.(\w+)", code))
    for names in re.findall(r"from nnlib\S* import (.*)", code):
        used.update(names.split(", "))
    spans = re.findall(r"`([^`\n]+)`", (ROOT / "docs/api.md").read_text("utf-8"))
    assert len(used) > 30 and used - set(re.findall(r"\w+", " ".join(spans))) == set()
