"""The Japanese edition is complete, current, and the same program as the English."""

import ast
import re
import shutil

import nbformat
import pytest

from nnlib.course.files import read
from tools import translate
from tools.lessons import LESSONS
from tools.messages import faults, translate_code, translate_markdown

TEMPLATES = translate.templates()
each_lesson = pytest.mark.parametrize("lesson", translate.TRANSLATED, ids=lambda path: path.stem)


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: path.name)
def test_no_translation_is_missing_stale_or_unfaithful(path):
    assert list(translate.problems(path, TEMPLATES[path])) == []
    for entry in list(translate.load(path))[1:]:
        if len(re.findall(r"\b[a-z]{2,} ", re.sub(r"\{.*?\}", "", entry.id))) > 2:
            assert not entry.string.isascii(), "a sentence was left in English"


@each_lesson
def test_the_committed_edition_is_what_the_catalogue_generates(lesson):
    fresh, files = translate.translated(lesson)
    saved = read(translate.EDITION / lesson.name)
    assert [(c.source, c.metadata) for c in saved.cells] == [
        (c.source, c.metadata) for c in fresh.cells
    ]
    assert all((translate.EDITION / k).read_text(encoding="utf-8") == v for k, v in files.items())
    assert any('language="ja"' in cell.source for cell in saved.cells)


def skeleton(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            node.values = [part for part in node.values if not isinstance(part, ast.Constant)]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return ast.dump(tree)


def decimals(cell):
    return sorted(re.findall(r"\d+\.\d+", "".join(o.get("text", "") for o in cell.outputs)))


@each_lesson
def test_the_editions_share_code_formulas_and_results(lesson):
    for en, ja in zip(read(lesson).cells, read(translate.EDITION / lesson.name).cells, strict=True):
        if en.cell_type == "code":
            assert skeleton(en.source) == skeleton(ja.source)
            # Japanese sorts the penguins' species differently, and so feeds a network differently.
            assert decimals(en) == decimals(ja) or "winners = []" in en.source
        else:
            texts = translate_markdown(en.source, lambda text, context: text), ja.source
            a, b = (sorted(re.findall(r"\$\$.+?\$\$|\$.+?\$", text)) for text in texts)
            assert not re.search(r"(?<!\\)[.,] *(\\tag\{\w+\})?\$\$", ja.source)
            prose = re.sub(r"```.*?```|`.+?`|\$\$.+?\$\$|\$.+?\$|\*\*", "", ja.source, flags=re.S)
            assert "*" not in prose, "Japanese has no italics"
            assert a == b


@pytest.mark.parametrize(
    ("english", "japanese", "says"),
    [
        ("It is $y - t$.", "$t - y$ です。", "formulas differ"),
        ("A **word** here.", "これは**「語」**です。", "asterisks"),
        ("See [it](a.ipynb).", "[これ](b.ipynb)", "links differ"),
    ],
)
def test_an_unfaithful_translation_is_noticed(english, japanese, says):
    assert says in " ".join(faults(english, japanese, in_markdown=True))


def test_only_text_for_the_reader_is_replaced():
    def shout(text, context):
        return text.upper()

    code = 'print("→ loss", f"is {E:.1f}", d["key"], color="red")  # note'
    assert (
        translate_code(code, shout)
        == 'print("→ LOSS", f"IS {E:.1F}", d["key"], color="red")  # NOTE'
    )
    text = "one\n\n$$ab$$\n\n```python\nab\n\ncd\n```\n\ntwo"
    assert translate_markdown(text, shout) == text.replace("one", "ONE").replace("two", "TWO")


def test_changed_english_makes_the_translation_stale():
    path = translate.catalogue_of(LESSONS[0])
    template = translate.load(path)
    template.add("A new paragraph.")
    assert "missing or stale" in next(translate.problems(path, template))


def test_an_edited_notebook_is_not_overwritten(tmp_path, monkeypatch):
    path = shutil.copyfile(translate.EDITION / LESSONS[0].name, tmp_path / LESSONS[0].name)
    assert not translate.was_edited(path)
    notebook = read(path)
    notebook.cells[0].source += "追記"
    nbformat.write(notebook, path)
    monkeypatch.setattr(translate, "EDITION", tmp_path)
    with pytest.raises(SystemExit, match="Edited by hand.*00_start_here"):
        translate.main(force=False)
    assert read(path).cells[0].source.endswith("追記")
