"""The static site, as files and as a reader meets it in Chromium: `pytest -m site tests`."""

import re
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from nnlib.course.files import read
from tests.site.conftest import PHONE, SITE, visit
from tools.site.pages import EDITIONS, pages, publish

pytestmark = pytest.mark.site

PAGES = {
    Path(folder, name).with_suffix(".html").as_posix(): source
    for language, folder in EDITIONS.items()
    for name, source in pages(language).items()
}
CUT = "all => all.filter(box => box.scrollWidth > box.clientWidth + 1).map(b => b.innerText)"
# Formulas that are cut off on the left, run under their number, or push it out of the column.
MISPLACED = """() => [...document.querySelectorAll(".math-wrapper")].filter(scroller => {
    const box = element => element.getBoundingClientRect();
    const number = scroller.parentNode.querySelector(":scope > .number");
    return box(scroller.querySelector(".MathJax .math")).left < box(scroller).left - 1
        || getComputedStyle(scroller).overflowX != "auto"
        || number && (box(number).left < box(scroller).right || box(number).right > innerWidth)
}).map(scroller => scroller.querySelector("script").text)"""


def markdown(source):
    if source.suffix == ".md":
        return source.read_text(encoding="utf-8")
    return "\n".join(cell.source for cell in read(source).cells if cell.cell_type == "markdown")


def test_links_and_anchors_resolve_and_no_resource_is_outside(html):
    for name, soup in html.items():
        for tag in soup.select("[href], [src], [action]"):
            url = urlsplit(tag.get("href") or tag.get("src") or tag["action"])
            if url.scheme or url.netloc:
                assert tag.name == "a" or url.scheme == "data", (name, tag)
                continue
            target = (SITE / name).parent / unquote(url.path) if url.path else SITE / name
            assert target.is_file(), (name, tag)
            linked = target.resolve().relative_to(SITE.resolve()).as_posix()
            assert not url.fragment or html[linked].find(id=unquote(url.fragment)), (name, tag)
    for sheet in SITE.rglob("*.css"):
        assert not re.search(r"(url\(|@import)[\s'\"]*(https?:)?//", sheet.read_text("utf-8"))


def test_every_page_switches_to_its_twin(html):
    assert set(html) == {*PAGES, "search.html", "ja/search.html"}
    for name, soup in html.items():
        japanese = name.startswith("ja/")
        twin = name.removeprefix("ja/") if japanese else f"ja/{name}"
        (switch,) = soup.select("a.language-switch")
        assert twin in html and soup.html["lang"] == ("ja" if japanese else "en")
        assert ((SITE / name).parent / switch["href"]).resolve() == (SITE / twin).resolve()


def test_the_navigation_lists_every_page(html):
    for language, folder in EDITIONS.items():
        links = html[Path(folder, "index.html").as_posix()].select(".sidebar-tree a")
        assert len({link["href"] for link in links}) == len(pages(language)) - 1


def test_the_theme_speaks_japanese(html):
    for name in "ja/notebooks/01_residuals.html", "ja/search.html":
        soup = html[name]
        words = [tag.text for tag in soup.select(".skip-to-content, .back-to-top, .toc-title")]
        words += [tag.text for tag in soup.select(".context, .left-details, .caption, svg title")]
        for attribute in "aria-label", "placeholder", "title":
            words += [tag[attribute] for tag in soup.select(f"body [{attribute}]")]
        assert [word for word in words if not re.search("[ぁ-龥]", word)] == []


@pytest.mark.parametrize("name", [name for name in PAGES if "notebooks/" in name])
def test_pictures_have_their_alt_text_and_solutions_are_folded(html, name):
    outputs = [output for cell in read(PAGES[name]).cells for output in cell.get("outputs", [])]
    saved = [o.metadata["image/png"]["alt"] for o in outputs if "image/png" in o.get("data", {})]
    assert [image["alt"] for image in html[name].select("img")] == saved and all(saved)
    folded = html[name].select("details:not([open]):has(> summary):has(p, pre)")
    assert len(folded) == markdown(PAGES[name]).count("<details>") + 1  # how to run it


def test_a_warning_fails_the_build(tmp_path, capfd):
    (tmp_path / "source").mkdir()
    (tmp_path / "source" / "index.md").write_text("# Home\n\n[Next](missing.ipynb)\n")
    with pytest.raises(SystemExit, match="not built"):
        publish("en", tmp_path / "source", tmp_path / "html")
    assert "missing.ipynb" in capfd.readouterr().err


@pytest.mark.parametrize("name", PAGES)
def test_formulas_and_their_numbers_fit_a_phone(page, name):
    visit(page, name)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.locator("article .math.notranslate:not(:has(.MathJax))").count() == 0
    assert page.locator(".MathJax_Error, .noError, .merror, .mtext[style*=red]").count() == 0
    numbers = re.findall(r"\\tag\{(.*?)\}", markdown(PAGES[name]))
    assert page.locator(".number:visible").all_inner_texts() == [f"({n})" for n in numbers]
    assert page.evaluate(MISPLACED) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.parametrize("folder", EDITIONS.values(), ids=EDITIONS)
def test_the_derivation_prints_whole_on_one_a4_page(page, folder):
    from pypdf import PdfReader

    page.set_viewport_size({"width": 703, "height": 1032})  # A4, less the margins
    visit(page, Path(folder, "docs/teaching/derivation.html").as_posix())
    (sheet,) = PdfReader(BytesIO(page.pdf(format="A4"))).pages
    numbers = page.locator(".number").all_inner_texts()
    assert numbers and all(number in sheet.extract_text() for number in numbers)
    page.emulate_media(media="print")
    assert page.locator(".math-wrapper, .table-wrapper, pre").evaluate_all(CUT) == []


@pytest.mark.parametrize(
    "name", [name for name in PAGES if re.search("teaching/.*(class|project)", name)]
)
def test_a_class_plan_prints_on_one_a4_page(page, name):
    from pypdf import PdfReader

    visit(page, name)
    assert len(PdfReader(BytesIO(page.pdf(format="A4"))).pages) == 1


@pytest.mark.parametrize(
    "name", ["notebooks/15_what_squares_assume.html", "ja/notebooks/12_your_own_data.html"]
)
def test_a_printed_lesson_cuts_no_line_of_code(page, name):
    page.set_viewport_size({"width": 703, "height": 1032})
    visit(page, name)
    page.emulate_media(media="print")
    assert page.locator("article pre").evaluate_all(CUT) == []


@pytest.mark.parametrize("width", [390, 960, 1400])
def test_the_keyboard_stays_on_the_screen_and_opens_the_menu(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    visit(page, "notebooks/03_chain_rule.html")
    assert page.locator("article .math [tabindex='0']").count() == 0
    for _stop in range(60):
        page.keyboard.press("Tab")
        box = page.evaluate("document.activeElement.getBoundingClientRect().toJSON()")
        assert box["right"] > 0 and box["left"] < width
    if width < 1400:
        visit(page, "notebooks/04_output_gradient.html")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        page.locator(".sidebar-search").wait_for()
        page.keyboard.press("Escape")
        page.locator(".sidebar-search").wait_for(state="hidden")


def test_switching_language_keeps_the_place(page, html):
    for name in (name for name in PAGES if name.startswith("ja/")):
        counts = [len(html[n].article.select("h1, h2, h3")) for n in (name, name[3:])]
        assert counts[0] == counts[1], name
    visit(page, "notebooks/08_two_layer_regressor.html")
    page.locator("article h2", has_text="(18)").evaluate(
        "h => h.scrollIntoView({behavior: 'instant'})"
    )
    page.click(".language-switch")
    page.wait_for_selector(".is-live")
    page.evaluate("new Promise(done => MathJax.Hub.Queue(() => setTimeout(done, 200)))")
    assert -2 <= page.locator("article h2", has_text="(18)").bounding_box()["y"] < 200


@pytest.mark.parametrize("folder", EDITIONS.values(), ids=EDITIONS)
def test_a_phone_shows_the_glossarys_meanings_and_enlarges_a_figure(page, folder):
    visit(page, Path(folder, "docs/teaching/glossary.html").as_posix())
    rights = page.locator("td").evaluate_all(
        "all => all.map(td => td.getBoundingClientRect().right)"
    )
    assert max(rights) <= PHONE["width"]
    visit(page, Path(folder, "notebooks/00_start_here.html").as_posix())
    page.locator(".enlarge").first.click()
    assert page.locator("article img").first.bounding_box()["width"] >= 800
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_with_scripts_off_a_lesson_is_there_to_read(browser, address):
    page = browser.new_page(java_script_enabled=False)
    page.goto(f"{address}notebooks/02_batches.html")
    text = page.inner_text("article")
    assert "def my_rss" in text and "for reading only" in text and "you can answer" not in text
    assert page.locator(".tag_explorer img").is_visible()
    page.close()


def test_the_site_is_under_150_mb(html):
    assert sum(path.stat().st_size for path in SITE.rglob("*")) < 150e6
