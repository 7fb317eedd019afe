"""Lesson 12 on other people's files, with only its settings cell changed."""

import datetime as dt
from contextlib import chdir

import numpy as np
import pytest

from nnlib.course.files import read, tags
from tools.lessons import ROOT

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=["", "ja"])
def run(request, tmp_path):
    """Run an edition in a folder of its own, and return its variables and its figures."""

    def run(text="", encoding="utf-8", **settings):
        if text:
            (tmp_path / "mine.csv").write_bytes(text.encode(encoding))
            settings["FILE"] = "mine.csv"
        names = {"shown": []}
        for cell in read(ROOT / "notebooks" / request.param / "12_your_own_data.ipynb").cells:
            if cell.cell_type == "code":
                code, _newline, last = cell.source.rpartition("\n")
                if last.startswith(("figures.", "explore.")) and "setup" not in last:
                    last = f"shown.append({last})"
                with chdir(tmp_path):
                    exec(f"{code}\n{last}", names)
                names.update(settings if "settings" in tags(cell) else {})
        names["won"] = list(names["models"]).index(names["winners"][0])  # mean, line, network
        return names

    return run


def predicted(names):
    return names["predict"](names["new"])[:, 0]


def test_copied_alone_it_finds_its_sample_file(run):
    names = run()
    assert len(names["x"]) == 342 and names["won"] == 1


@pytest.mark.parametrize(
    ("encoding", "separator", "title", "header"),
    [
        ("cp1252", ";", "", ["Größe", "Kosten $ (in $)", r"$\Erlös_^$ €"]),
        ("cp932", ",", "身体測定の記録\n", ["身長", "体重", "胸囲"]),
    ],
)
def test_each_target_gets_its_own_winner(run, encoding, separator, title, header):
    rows = [[f"{v:.2f}" for v in (a, a**2, 3 * a)] for a in np.linspace(1, 5, 17)]
    text = title + "\n".join(separator.join(row) for row in [header, *rows])
    text = text.replace(".", ",") if separator == ";" else text
    names = run(text, encoding, INPUTS=header[:1], TARGETS=header[1:], NEW_ROWS=[3.1])
    assert names["winners"] == list(names["models"])[:0:-1]
    assert names["predict"](names["new"])[0] == pytest.approx([9.61, 9.3], abs=0.1)
    assert all(figure.png() for figure in names["shown"][:3])


def test_a_dated_export_is_judged_on_the_future(run, capsys):
    days = [dt.date(2019, 1, 1) + dt.timedelta(k) for k in range(90)]
    views = 30_000 + 100 * np.arange(90) + np.random.default_rng(0).integers(-50, 50, 90)
    rows = [f'{d.month}/{d.day}/19,"{v:,}"' for d, v in zip(days, views, strict=True)]
    text = "\n".join(["# All pages", "", "Day,Views", *rows, f',"{views.sum():,}"'])
    names = run(text, INPUTS=["Day"], TARGETS=["Views"], NEW_ROWS=["4/11/19", "2019-04-11"])
    assert all(names["x"][rest].max() < names["x"][held].min() for rest, held in names["folds"])
    assert names["won"] == 1 and predicted(names) == pytest.approx([40_000] * 2, abs=50)
    assert f"2019-04-11 → Views = {predicted(names)[0]:,.0f}" in capsys.readouterr().out


def test_a_survey_keeps_its_groups_apart_and_its_labels_in_the_picture(run):
    start = "Thinking back over the whole of the last twelve months or so"
    header = [f"{start}: {end}?" for end in ("how did you travel", "how far", "what did it cost")]
    rng, fares = np.random.default_rng(0), {"By bus": 10, "By train": 90, "On foot or by bike": 40}
    rows = [
        f"P{k // 3},{way},{far} km,{1000 * (fares[way] + far) + rng.integers(100)}"
        for k, (way, far) in enumerate(zip(list(fares) * 20, rng.integers(1, 30, 60), strict=True))
    ]
    text = "\n".join([",".join(["who", *header]), *rows])
    settings = {"INPUTS": header[:2], "TARGETS": header[2:], "GROUP": "who"}
    names = run(text, NEW_ROWS=[["by train", "10 km"]], **settings)
    group = names["group"]
    assert not any(set(group[rest]) & set(group[held]) for rest, held in names["folds"])
    assert predicted(names) == pytest.approx([100_050], abs=100)
    scatter, *_, explorer = names["shown"]
    scatter.png()
    left, right = (ax.xaxis.label.get_window_extent() for ax in scatter.axes)
    assert 0 <= left.x0 < left.x1 < right.x0 < right.x1 <= 900
    readout = explorer.scene.readout
    assert readout.get_window_extent().width < 900 and "e+" not in readout.get_text()
