"""Find the text in a cell that a reader sees, and put other text in its place.

Displayed formulas and fenced code are never messages, so every edition shares one copy of them.
"""

import ast
import json
import re
import tokenize
from collections.abc import Callable, Iterator
from io import StringIO
from typing import Any

Lookup = Callable[[str, str | None], str]  # (message, context) -> its translation

BLOCK = re.compile(r"```.*?```|\$\$.*?\$\$|\S(?:[^\n]|\n(?!\n))*", re.DOTALL)
LAST_MARK = re.compile(r" ?(?<!\\)[.,](?=\s*(\\end\{\w+\})?\s*(\\tag\{\w+\})?\s*\$\$$)")
WORD = re.compile(r"[A-Za-z]{2}")
PLACEHOLDER = re.compile(r"\{[^{}]*\}")
# Strings that are names in the program, and not text for a reader.
NAMING_CALLS = {
    "check",
    "load",
    "query",
    "split",
    "agg",
    "Symbol",
    "plot",
    "semilogy",
    "set_option",
}
NAMING_KEYWORDS = {"color", "colors", "loc", "activation", "solver", "output", "all"}


def _prose(text: str) -> bool:
    return bool(WORD.search(re.sub(r"\$.*?\$|</?\w+>|\{[^{}]*\}", "", text)))


def translate_markdown(source: str, lookup: Lookup) -> str:
    """Each paragraph, heading, list and table is one message."""

    def block(match: re.Match[str]) -> str:
        text = match[0]
        if text.startswith("$$"):  # Japanese puts no punctuation after a displayed formula
            return LAST_MARK.sub("", text)
        return text if text.startswith("```") or not _prose(text) else lookup(text, None)

    return BLOCK.sub(block, source)


def _strings(node: ast.AST) -> Iterator[Any]:
    if isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str):
        yield node
        return
    skip: list[Any] = []
    if isinstance(node, ast.Subscript):
        skip = [node.slice]
    elif isinstance(node, ast.Call):
        skip = [keyword for keyword in node.keywords if keyword.arg in NAMING_KEYWORDS]
        if ast.unparse(node.func).rpartition(".")[2] in NAMING_CALLS:
            skip += node.args
    for child in ast.iter_child_nodes(node):
        if child not in skip:
            yield from _strings(child)


def translate_code(source: str, lookup: Lookup) -> str:
    """Each comment, and each string that holds a word, is one message."""
    lines = source.split("\n")
    edits = []  # (line, first byte, last byte, new text)
    for node in _strings(ast.parse(source)):
        written = ast.get_source_segment(source, node) or ""
        formatted = isinstance(node, ast.JoinedStr)
        text = written[2:-1] if formatted else node.value
        if _prose(text):
            if node.lineno != node.end_lineno:
                raise ValueError(
                    f"Keep each string on one line, so it can be translated: {written}"
                )
            new = lookup(text, "string")
            new = f'f"{new}"' if formatted else json.dumps(new, ensure_ascii=False)
            edits.append((node.lineno, node.col_offset, node.end_col_offset, new))
    for token in tokenize.generate_tokens(StringIO(source).readline):
        if token.type == tokenize.COMMENT and _prose(token.string):
            start = len(token.line[: token.start[1]].encode())
            new = "# " + lookup(token.string[2:], "comment")
            edits.append((token.start[0], start, start + len(token.string.encode()), new))
    for number, start, end, new in sorted(edits, reverse=True):
        line = lines[number - 1].encode()  # ast counts columns in bytes
        lines[number - 1] = line[:start].decode() + new + line[end:].decode()
    return "\n".join(lines)


def faults(english: str, translation: str, in_markdown: bool) -> Iterator[str]:
    """What a translation has lost or changed that must stay the same."""
    if not in_markdown:
        if PLACEHOLDER.findall(english) != PLACEHOLDER.findall(translation):
            yield "its {placeholders} differ, or are in another order"
        return
    kept = {
        "formulas": r"\$[^$]+\$",
        "code": r"`[^`]+`",
        "links": r"\]\(\S+?\)",
        "tags": r"</?\w+>",
    }
    for name, pattern in kept.items():
        if sorted(re.findall(pattern, english)) != sorted(re.findall(pattern, translation)):
            yield f"its {name} differ"
    # In CommonMark, asterisks between punctuation and a letter neither open nor close emphasis.
    text = re.sub(r"\$[^$]+\$|`[^`]+`", "()", translation)
    for match in re.finditer(r"\*\*(.+?)\*\*", text):
        before, after = text[: match.start()][-1:], text[match.end() :][:1]
        sides = (before, match[1][0]), (after, match[1][-1])
        if any(outer.isalnum() and not inner.isalnum() for outer, inner in sides):
            yield f"the asterisks of {match[0]} would show: move the punctuation outside them"
