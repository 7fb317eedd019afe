"""Every lesson in both languages, presented by keyboard at 1280 × 720 with no network."""

from itertools import pairwise

import pytest

from nnlib.course.files import read, tags
from nnlib.course.tasks import tasks
from tools.lessons import LESSONS

pytestmark = pytest.mark.browser

NOTEBOOK = "jupyterapp.shell.currentWidget.content"
ZOOM = "+document.documentElement.style.getPropertyValue('--nnlib-zoom')"
FAULTS = """() => [...document.querySelectorAll(".jp-Deck .jp-deck-mod-visible")].flatMap(cell => {
    const box = cell.getBoundingClientRect(), faults = [];
    if (box.top < 0 || box.bottom > innerHeight) faults.push("too tall");
    const parts = ".cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown,"
        + "mjx-container[display]";
    if ([...cell.querySelectorAll(parts)].some(e => e.scrollWidth > e.clientWidth + 2))
        faults.push("too wide");
    const prose = cell.querySelector(".jp-RenderedMarkdown")?.cloneNode(true);
    if (prose?.querySelector("mjx-merror")) faults.push("a broken formula");
    prose?.querySelectorAll("code, mjx-container").forEach(e => e.remove());
    if (/[*$]/.test(prose?.textContent ?? "")) faults.push("a stray * or $");
    return faults.map(fault => `${fault}: ${cell.innerText.slice(0, 60)}`);
})"""


@pytest.fixture(scope="module")
def lab():
    from tools.lab import running_lab

    with running_lab("--slides") as lab:
        yield lab


def starts(cells):
    return [k for k, cell in enumerate(cells) if "slideshow" in cell.metadata]


def settle(page):
    """Wait until the kernel is idle, and the slide has been fitted to the window."""
    page.wait_for_function(f"{NOTEBOOK}.widgets.every(c => c.model.executionState != 'running')")
    for _frame in range(4):
        page.evaluate("new Promise(requestAnimationFrame)")


def present(lab, name):
    lab.open(name)
    lab.page.wait_for_selector(".jp-Deck .jp-deck-mod-visible")
    lab.page.keyboard.press("Alt+r")
    settle(lab.page)
    return read(lab.folder / name).cells


def place(page):
    """The first cell on the screen."""
    return page.evaluate(f"{NOTEBOOK}.widgets.findIndex(c => c.hasClass('jp-deck-mod-visible'))")


def page_down_to(page, cells, index):
    for _start in [start for start in starts(cells) if place(page) < start <= index]:
        page.keyboard.press("PageDown")
    settle(page)


@pytest.mark.parametrize("name", [f"{folder}{p.name}" for folder in ("", "ja/") for p in LESSONS])
def test_every_press_brings_a_slide_that_fits_and_its_explorer_is_live(lab, name):
    page, faults = lab.page, set()
    cells = present(lab, name)
    page.evaluate("document.querySelectorAll('details:last-of-type').forEach(d => d.open = true)")
    for start, end in pairwise([*starts(cells), len(cells)]):
        settle(page)
        assert place(page) == start
        if any("explorer" in tags(cell) for cell in cells[start:end]):
            handle = page.locator(".jp-Deck .jp-deck-mod-visible .noUi-handle").first
            handle.focus()
            at_top = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
            lab.press("ArrowLeft" if at_top else "ArrowRight")
        faults.update(page.evaluate(FAULTS))
        if page.evaluate(ZOOM) < 0.75:
            faults.add(f"too small to read: {cells[start].source[:40]}")
        page.keyboard.press("PageDown")
    lab.close()
    assert not faults
    assert lab.outside == []


def test_run_all_as_a_lesson_opens_waits_for_the_kernel(lab):
    page = lab.page
    page.goto(f"{lab.server['url']}lab/tree/{LESSONS[1].name}?reset&token={lab.server['token']}")
    page.wait_for_selector(".jp-Deck .jp-deck-mod-visible")
    page.keyboard.press("Alt+r")
    page.locator("img.widget-image").wait_for(state="attached")
    assert page.locator(".jp-Dialog").count() == 0 and place(page) == 0
    lab.close()


def test_a_clickers_other_keys_move_or_blank_and_never_edit(lab):
    page, cells = lab.page, present(lab, LESSONS[2].name)
    visited = []
    for key in "ArrowRight", "ArrowDown", "Space", "ArrowLeft", "ArrowUp", "PageUp", "End", "Home":
        page.keyboard.press(key)
        visited.append(starts(cells).index(place(page)))
    assert visited == [1, 2, 3, 2, 1, 0, len(starts(cells)) - 1, 0]
    page.keyboard.press("b")
    assert page.locator("body.nnlib-blank").count() == 1
    for key in "b", "a", "d", "d", "x", "y", "Enter", "Escape":
        page.keyboard.press(key)
    page.locator(".jp-deck-mod-visible .jp-RenderedMarkdown").first.dblclick()
    texts = page.evaluate(f"{NOTEBOOK}.widgets.map(c => c.model.sharedModel.source)")
    assert texts == [cell.source for cell in cells]
    assert page.evaluate(f"{NOTEBOOK}.widgets[0].rendered")
    assert page.locator("body.nnlib-blank").count() == 0
    page.click(".jp-deck-mod-direction-forward")
    assert place(page) == starts(cells)[1]
    lab.close()


@pytest.mark.parametrize(("lesson", "number"), [(7, "7.2"), (8, "8.3"), (8, "8.4")])
def test_an_exercise_is_answered_on_its_slide(lab, lesson, number):
    page, cells = lab.page, present(lab, LESSONS[lesson].name)
    (task,) = [task for task in tasks(read(LESSONS[lesson])) if task.number == number]
    page_down_to(page, cells, [cell.id for cell in cells].index(task.cell.id))
    here = place(page)
    page.locator(".jp-deck-mod-visible .cm-content:visible").click()
    page.keyboard.press("Control+a")
    wrong = task.solution.replace("axis=0", "axis=None").replace("1 - z**2", "z")
    page.keyboard.insert_text(f"{wrong}\n{task.call}")
    page.keyboard.press("Shift+Enter")
    page.locator(".jp-deck-mod-visible [role=status]", has_text="Not yet").wait_for()
    page.locator(".jp-deck-mod-visible summary").last.click()
    settle(page)
    assert place(page) == here and page.evaluate(FAULTS) == []

    page.locator(".jp-deck-mod-visible .cm-content:visible").click()
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    assert place(page) == starts(cells)[min(starts(cells).index(here) + 2, len(starts(cells)) - 1)]
    assert page.evaluate(f"{NOTEBOOK}.widgets.every(c => c.rendered !== false)")
    lab.close()
