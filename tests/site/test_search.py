"""The site's search."""

import json
import re
from pathlib import Path

import pytest

from tests.site.conftest import SITE
from tools.site.pages import EDITIONS

pytestmark = pytest.mark.site


def search(page, language, query):
    page.goto(Path(EDITIONS[language], "index.html").as_posix())
    page.locator(".nav-overlay-icon").click()
    page.locator(".sidebar-search").fill(query)
    page.keyboard.press("Enter")
    page.locator(".search-summary").wait_for()
    return page.locator(".found a")


@pytest.mark.parametrize(
    ("language", "query", "lesson", "says"),
    [
        ("en", "Equation (17)", "08", "(17)"),
        ("en", "equation 4", "02", "(4)"),
        ("en", "(9b)", "04", "(9b)"),
        ("en", "Exercise 4.2", "04", "Exercise 4.2"),
        ("en", "exercise 14.2", "14", "Exercise 14.2"),
        ("en", "R²", "09", "R²"),
        ("en", "what is momentum", "13", "momentum"),
        ("ja", "式 (12)", "04", "(12)"),
        ("ja", "式（１２）", "04", "(12)"),
        ("ja", "演習4.2", "04", "4.2"),
        ("ja", "連鎖律とは", "0[03]", "連鎖律"),
    ],
)
def test_the_first_result_opens_the_section(page, language, query, lesson, says):
    search(page, language, query).first.click()
    assert re.search(f"notebooks/{lesson}_", page.url)
    assert says in page.locator("section:target").inner_text()


@pytest.mark.parametrize(
    ("language", "term"),
    [
        ("en", "δ"),
        ("en", "Huber"),
        *(("ja", term) for term in ["δ", "残差平方和", "学習率", "外挿"]),
    ],
)
def test_every_section_with_a_term_is_found(page, language, term):
    sections = json.loads((SITE / EDITIONS[language] / "sections.json").read_bytes())
    expected = sum(term in section["heading"] + section["text"] for section in sections)
    assert search(page, language, term).count() >= min(expected, 50) > 0


@pytest.mark.parametrize("folder", EDITIONS.values(), ids=EDITIONS)
def test_no_tex_and_no_solution_is_indexed(folder):
    sections = json.loads((SITE / folder / "sections.json").read_bytes())
    text = " ".join(section["heading"] + section["text"] for section in sections)
    assert (
        not re.search(r"\\[a-z(]", text)
        and "def safe_softmax" in text
        and "powers / powers" not in text
    )


def test_a_query_stays_text_and_survives_a_change_of_language(page):
    query = "tanh <img src=x>"
    search(page, "en", query)
    page.click(".language-switch")
    page.locator(".search-summary", has_text="見つかった").wait_for()
    assert page.input_value(".search-again input") == query and page.locator("img").count() == 0
