"""The static site, as files and as a reader meets it in Chromium: `pytest -m site tests`."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit

import pytest

from nnlib.course.files import read
from tools import site
from tools.site import EDITIONS, SITE, pages

pytestmark = pytest.mark.site

PAGES = {
    Path(folder, name).with_suffix(".html").as_posix(): source
    for language, folder in EDITIONS.items()
    for name, source in pages(language).items()
}
TERMS = {
    "en": ["residual sum of squares", "chain rule", "gradient", "learning rate", "identity"],
    "ja": ["残差平方和", "連鎖律", "勾配", "学習係数", "恒等関数", "中間層"],
}
PHONE = {"width": 390, "height": 844}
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


@pytest.fixture(scope="module")
def html():
    """Build the site, and parse every page."""
    from bs4 import BeautifulSoup

    site.main()
    return {
        path.relative_to(SITE).as_posix(): BeautifulSoup(path.read_bytes(), "html.parser")
        for path in SITE.rglob("*.html")
    }


@pytest.fixture(scope="module")
def address(html):
    """Serve the site from a subfolder, as a project's web host would."""

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=SITE.parent)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{SITE.name}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    from tools.lab import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, address):
    """A phone. A request for anything outside the site, or missing from it, fails the test."""
    page, faults = browser.new_page(base_url=address, viewport=PHONE), []

    def block(route):
        faults.append(route.request.url)
        route.abort()

    page.set_default_timeout(15_000)
    page.route(lambda url: not url.startswith(address), block)
    page.on("response", lambda response: response.status >= 400 and faults.append(response.url))
    page.on("pageerror", lambda error: faults.append(error.message))
    yield page
    page.close()
    assert faults == []


def visit(page, name):
    page.goto(name)
    page.evaluate("window.MathJax && new Promise(done => MathJax.Hub.Queue(done))")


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
    assert len(folded) == markdown(PAGES[name]).count("<details>")


def test_a_warning_fails_the_build(tmp_path, capfd):
    (tmp_path / "source").mkdir()
    (tmp_path / "source" / "index.md").write_text("# Home\n\n[Next](missing.ipynb)\n")
    with pytest.raises(SystemExit, match="not built"):
        site.publish("en", tmp_path / "source", tmp_path / "html")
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


@pytest.mark.parametrize("language, term", [(key, term) for key in TERMS for term in TERMS[key]])
def test_search_finds_every_page_with_the_term(page, html, address, language, term):
    page.goto(Path(EDITIONS[language], "index.html").as_posix())
    page.locator(".nav-overlay-icon").click()
    page.locator(".sidebar-search").fill(term)
    page.keyboard.press("Enter")
    page.locator(".search-summary", has_text=re.compile(r"\d")).wait_for()  # the count of pages
    urls = page.locator("ul.search a").evaluate_all("links => links.map(link => link.href)")
    found = {re.split("[#?]", url)[0].removeprefix(address) for url in urls}
    edition = {name for name in PAGES if name.startswith("ja/") == (language == "ja")}
    word = re.compile(term if language == "ja" else rf"\b{term}\b", re.IGNORECASE)
    texts = {name: html[name].article.text for name in edition if not name.endswith("index.html")}
    expected = {name for name, text in texts.items() if word.search(text)}
    assert expected and expected <= found <= edition
    if language == "ja":  # English words may also match apart, or by their stems
        assert all(term in html[name].article.text for name in found)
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
    cut = "all => all.filter(box => box.scrollWidth > box.clientWidth + 1).map(b => b.innerText)"
    assert page.locator(".math-wrapper, .table-wrapper, pre").evaluate_all(cut) == []
