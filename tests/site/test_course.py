"""Taking the course on the site, on a phone, with every outside request blocked."""

import json
import re
import tomllib
from itertools import product
from pathlib import Path

import pytest

from nnlib.course.files import read
from nnlib.course.tasks import tasks
from tests.site.conftest import PHONE, SITE
from tools.lessons import LESSONS, ROOT
from tools.site.pages import EDITIONS

pytestmark = pytest.mark.site

FIRST_LOAD = 90_000  # milliseconds
ANSWERS = {}
for file in (ROOT / "tests" / "lessons" / "answers").glob("*.toml"):
    ANSWERS.update(tomllib.loads(file.read_text("utf-8")))


def open_lesson(page, number, language="en"):
    page.goto(Path(EDITIONS[language], "notebooks", f"{LESSONS[number].stem}.html").as_posix())
    page.wait_for_selector(".is-live")
    return list(tasks(read(ROOT / "notebooks" / EDITIONS[language] / LESSONS[number].name)))


def type_in(cell, code):
    cell.locator(".cm-content").click()
    cell.page.keyboard.press("Control+a")
    cell.page.keyboard.insert_text(code)


def run(cell, code=None):
    if code is not None:
        type_in(cell, code)
    cell.locator(".run").click()
    cell.locator(".run:not([aria-disabled])").wait_for(timeout=FIRST_LOAD)
    return cell.locator(".result").inner_text()


@pytest.mark.parametrize(
    ("language", "number"), [*product(["en"], range(len(LESSONS))), *product(["ja"], range(6))]
)
def test_every_exercise_is_answered_wrongly_and_then_rightly(page, language, number):
    for k, task in enumerate(open_lesson(page, number, language)):
        cell = page.locator(".tag_exercise").nth(k)
        wrong = next(answer for answer in ANSWERS[task.name] if "mistake" in answer)
        said = run(cell, f"{wrong['code']}\n{task.call}")
        assert said.startswith("✗") and (language == "ja") == bool(re.search("[ぁ-ん]", said))
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert run(cell, f"{task.solution}\n{task.call}").startswith("✓")
    if number == 14:
        results = [run(cell) for cell in page.locator(".tag_editable:not(.tag_exercise)").all()]
        assert results[2].count("agrees: True") == 4 and "Your network beats it" in results[3]


@pytest.mark.parametrize(("language", "number"), list(product(EDITIONS, range(len(LESSONS)))))
def test_a_first_view_is_small_and_every_control_moves_its_picture(page, language, number):
    sizes = []
    page.on("response", lambda response: sizes.append(int(response.headers["content-length"])))
    open_lesson(page, number, language)
    page.wait_for_load_state("networkidle")
    assert sum(sizes) < 2e6
    for explorer in page.locator(".tag_explorer").all():
        picture = explorer.locator("img")
        for control in explorer.locator(".control").all():
            before = picture.get_attribute("src")
            if (slider := control.locator("input")).count():
                slider.press("End" if slider.input_value() == "0" else "Home")
            else:
                control.locator("[aria-pressed=false]").last.click()
            explorer.locator(f"img:not([src='{before}'])").wait_for()


def readouts(number, explorer=0):
    path = SITE / "_live" / LESSONS[number].stem / str(explorer) / "readouts.json"
    return json.loads(path.read_bytes())


def last_numbers(number, explorer=0):
    return [float(re.findall(r"[\d.]+", text)[-1]) for text in readouts(number, explorer)]


def test_the_goals_that_lessons_set_can_be_reached(html):
    assert any("chain rule: 0.00" in text for text in readouts(0))
    assert min(last_numbers(1)) < 0.8
    assert min(last_numbers(8, 1)) < 0.01
    assert len(readouts(8, 2)) == 28


def test_a_slider_shows_the_frame_of_its_value(page):
    open_lesson(page, 0)
    w, h = page.locator(".tag_explorer input").all()
    w.press("End")
    h.press("Home")
    page.locator(".readout", has_text="chain rule: 12.00 nudge: 12.04").wait_for()
    assert page.locator(".control .value").all_inner_texts() == ["2", "0.01"]


def test_an_endless_loop_is_stopped_and_errors_stay_text(page):
    task, cell = open_lesson(page, 0)[1], page.locator(".tag_exercise").nth(1)
    assert "<b>x</b>" in run(cell, "raise ValueError('<b>x</b>')")
    assert "SyntaxError" in run(cell, "answer = (")
    type_in(cell, "while True: print('again')")
    page.keyboard.press("Shift+Enter")
    cell.get_by_text("Running…").wait_for()
    cell.get_by_role("button", name="Stop").click()
    cell.get_by_text("Stopped.").wait_for()
    assert run(cell, f"answer = table @ v - [3, 43]\n{task.call}").startswith("✓")


def test_answers_outlive_a_reload_and_go_into_the_notebook(page):
    first, second, _third = open_lesson(page, 1)
    cells = page.locator(".tag_exercise")
    run(cells.nth(0), f"{first.solution}\n{first.call}")
    type_in(cells.nth(1), "# not run yet")
    for language in EDITIONS:
        open_lesson(page, 1, language)
        assert "✓" in cells.nth(0).inner_text() and "# not run yet" in cells.nth(1).inner_text()
        page.locator("[data-solved='✓ 1/3']").wait_for(state="attached")
    page.click(".run-it summary")
    with page.expect_download() as waiting:
        page.click(".run-it .notebook")
    assert waiting.value.suggested_filename == LESSONS[1].name
    ours, theirs = read(ROOT / "notebooks" / "ja" / LESSONS[1].name), read(waiting.value.path())
    changed = [b.source for a, b in zip(ours.cells, theirs.cells, strict=True) if a != b]
    assert changed == [f"{first.solution}\n{first.call}", "# not run yet"]
