"""Runs in the browser: one editable cell, among the names that it would have in the notebook."""

import ast
import json
import linecache
import pickle
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import asdict
from functools import cache
from typing import Any

from nnlib._support.language import _, use_language
from nnlib.exercises import diagnose
from nnlib.exercises.attempt import FirstPage


@cache
def _settings(path: str) -> dict[str, Any]:
    with open(path, "rb") as file:
        return pickle.load(file)


def start(language: str) -> None:
    """Do the slow things that a first verdict would otherwise wait for."""
    use_language(language)
    _("Right.")
    diagnose("rss", lambda y, t: 0)


def _execute(source: str, file: str, names: dict[str, Any]) -> None:
    """As in a notebook, the value of the last line is shown."""
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    tree = ast.parse(source, file)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, file, "exec"), names)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), file, "eval"), names)
        if value is not None:
            print(repr(value))


def _describe(error: BaseException) -> str:
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith("cell-")
    ]
    lines = [_("line {number}: {line}", number=f.lineno, line=f.line) + "\n" for f in frames[-1:]]
    return "".join(lines + traceback.format_exception_only(error))


def run(path: str, cell: str, earlier: list[str], source: str) -> str:
    """`earlier` holds the student's answers above this cell, whose functions it may call."""
    definitions, values = _settings(path)[cell]
    names: dict[str, Any] = {name: pickle.loads(value) for name, value in values.items()}
    with redirect_stdout(FirstPage()), redirect_stderr(FirstPage()):
        for number, code in enumerate([*definitions, *earlier]):
            names["check"] = lambda *_call: None
            with suppress(Exception, SystemExit):  # its own cell reports that
                _execute(code, f"cell-{number}", names)

    verdicts, printed, error = [], FirstPage(), ""
    names["check"] = lambda name, answer: verdicts.append(asdict(diagnose(name, answer)))
    with redirect_stdout(printed), redirect_stderr(printed):
        try:
            _execute(source, f"cell-{cell}", names)
        except BaseException as raised:
            error = _describe(raised)
    return json.dumps({"printed": printed.getvalue(), "verdicts": verdicts, "error": error})
