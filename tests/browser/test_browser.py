"""The lessons in real JupyterLab, as a student meets them: `make test-browser`."""

import pytest

from nnlib.course.files import read, tags
from nnlib.course.tasks import tasks
from tools.lessons import LESSONS

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def server():
    from tools.lab import running_lab

    with running_lab() as lab:
        yield lab


@pytest.fixture
def lab(server):
    yield server
    server.close()
    assert server.outside == []


def test_a_student_lands_in_lesson_00_behind_a_token(lab):
    lab.open()
    assert "00_start" in lab.page.evaluate("jupyterapp.shell.currentWidget.context.path")
    assert lab.server["token"] and lab.server["hostname"] == "localhost"


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_run_all_then_move_every_control(lab, path):
    lab.open(path.name)
    lab.command("notebook:run-all-cells")
    for index, cell in enumerate(read(path).cells):
        if "explorer" in tags(cell):
            shown = lab.select(index)
            picture = shown.locator("img.widget-image")
            picture.wait_for()
            sliders = shown.locator(".noUi-handle").all()
            for control in sliders + shown.locator(".widget-toggle-button:last-child").all():
                before = picture.screenshot()
                control.focus()
                now, top = (control.get_attribute(f"aria-value{k}") for k in ("now", "max"))
                if now is None and "mod-active" in control.get_attribute("class"):
                    control.press("Shift+Tab")
                lab.press("Space" if now is None else "ArrowLeft" if now == top else "ArrowRight")
                assert picture.screenshot() != before
    lab.command("docmanager:save")
    saved = (lab.folder / path.name).read_text(encoding="utf-8")
    assert '"output_type": "error"' not in saved and '"stderr"' not in saved
    assert "widget-view" not in saved, "a reopened notebook would say 'model not found'"


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_formulas_fit_beside_the_file_list_in_a_narrow_window(lab, path):
    lab.page.set_viewport_size({"width": 1024, "height": 768})
    lab.open(path.name)
    too_wide = []
    for index, cell in enumerate(read(path).cells):
        if cell.cell_type == "markdown" and "$$" in cell.source:
            formulas = lab.select(index).locator("mjx-container[display]")
            formulas.first.wait_for(state="attached")
            spills = "all => all.some(e => e.scrollWidth > e.parentElement.clientWidth + 2)"
            if formulas.evaluate_all(spills):
                too_wide.append(cell.source[:40])
    lab.close()
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    assert too_wide == []


def test_answer_wrongly_and_then_rightly(lab):
    from playwright.sync_api import expect

    notebook = read(LESSONS[2])
    (task,) = [task for task in tasks(notebook) if task.name == "rss"]
    lab.open(LESSONS[2].name)
    lab.command("notebook:run-all-cells")
    for code, says in [
        (task.solution.replace(" / 2", ""), "the ½ is missing"),
        ("def my_rss(y, t): raise ValueError('<b>text</b>')", "<b>text</b>"),
        (task.solution, "Right"),
    ]:
        cell = lab.select(notebook.cells.index(task.cell), f"{code}\n{task.call}")
        lab.command("notebook:run-cell")
        expect(cell.get_by_role("status")).to_contain_text(says)


def test_sliders_outlive_a_reload_and_a_picture_outlives_the_kernel(lab):
    lab.open(LESSONS[0].name)
    survives_a_reload(lab, LESSONS[0])


def survives_a_reload(lab, path):
    index = next(k for k, cell in enumerate(read(path).cells) if "explorer" in tags(cell))
    lab.command("notebook:run-all-cells")
    lab.select(index).locator("img.widget-image").wait_for()
    lab.command("docmanager:save")
    lab.open(path.name)
    lab.select(index).locator(".noUi-handle").first.focus()
    lab.press("ArrowLeft")
    lab.close()
    lab.open(path.name)
    shown = lab.select(index)
    shown.locator(".jp-RenderedImage img").wait_for()
    assert "widget" not in shown.inner_text()


def test_the_japanese_edition_has_japanese_menus(server):
    from tools.lab import running_lab

    with running_lab("--lang", "ja", browser=server.page.context.browser) as lab:
        lab.open()
        assert "ファイル" in lab.page.inner_text("#jp-MainMenu")
