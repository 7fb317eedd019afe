"""The text that the site's search reads: each section, with no TeX and nothing that is folded."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from pylatexenc.latex2text import LatexNodes2Text

EQUATION = {"en": "Equation", "ja": "式"}
PLAIN = LatexNodes2Text()


def _text(element: Any) -> str:
    return " ".join(element.get_text().split())


def _sections(page: Path, address: str, language: str) -> Iterator[dict[str, str]]:
    article: Any = BeautifulSoup(page.read_bytes(), "html.parser").article
    for hidden in article.select("details, .headerlink, .math-wrapper, .run-it, .cell_output"):
        hidden.decompose()
    for code in article.select(".cell_input"):
        if "$" in code.text:  # a figure's labels, in TeX
            code.decompose()
    for formula in article.select(".math"):
        formula.string = re.sub(r"\^2(?!\d)", "²", PLAIN.latex_to_text(formula.text[2:-2]))
    title = _text(article.h1)
    # From the inside out, so that a section does not hold the text of its subsections.
    for section in reversed(article.select("section")):
        heading = _text(section.find(re.compile(r"^h\d$")).extract())
        numbers = [f"{EQUATION[language]} {_text(tag)}" for tag in section.select(".number")]
        yield {
            "address": f"{address}#{section['id']}",
            "page": title,
            "heading": heading,
            "equations": " ".join(numbers),
            "terms": " ".join(map(_text, section.select("strong"))),
            "text": _text(section.extract()),
        }


def write_sections(site: Path, language: str) -> None:
    sections: list[dict[str, str]] = []
    for page in sorted(site.glob("[!_]*/**/*.html")):
        sections += _sections(page, page.relative_to(site).as_posix(), language)
    (site / "sections.json").write_text(json.dumps(sections, ensure_ascii=False), "utf-8")
