"""Look into a student's code: the line that failed, and the names that it reads."""

import ast
import dis
import inspect
import linecache
from collections.abc import Iterator
from itertools import islice
from types import CodeType, FunctionType, TracebackType
from typing import Any, NamedTuple

import numpy as np

STUB_STEPS = {"RESUME", "NOP", "LOAD_CONST", "POP_TOP", "RETURN_CONST", "RETURN_VALUE"}


def is_stub(answer: Any) -> bool:
    """Whether a function's body is only `...`, `pass` or a docstring, or cannot be seen."""
    if not isinstance(answer, FunctionType):
        return True
    return {step.opname for step in dis.get_instructions(answer)} <= STUB_STEPS


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _global_names(inner)


def _own_function(value: Any, notebook: dict[str, Any]) -> bool:
    return isinstance(value, FunctionType) and value.__globals__ is notebook


def notebook_variables(answer: Any) -> dict[str, Any]:
    """The notebook's variables that an answer, or a helper of it, reads."""
    if not isinstance(answer, FunctionType):
        return {}
    notebook, functions, found = answer.__globals__, [answer], {}
    for function in functions:
        for name in _global_names(function.__code__):
            value = notebook.get(name)
            if _own_function(value, notebook) and value not in functions:
                functions.append(notebook[name])
            if name in notebook and not inspect.ismodule(value):
                found[name] = value
    return found


def with_variables(answer: Any, changes: dict[str, Any]) -> Any:
    """A copy of a function that sees other values in the notebook. The notebook is not changed."""
    notebook = {**answer.__globals__, **changes}

    def moved(function: Any) -> FunctionType:
        copy = FunctionType(function.__code__, notebook, closure=function.__closure__)
        copy.__defaults__ = function.__defaults__
        copy.__kwdefaults__ = function.__kwdefaults__
        return copy

    for name, value in list(notebook.items()):
        if _own_function(value, answer.__globals__):
            notebook[name] = moved(value)
    return moved(answer)


def parsed(code: CodeType) -> ast.Module | None:
    """The cell or file that `code` came from, if Python has kept its text."""
    try:
        text = "".join(linecache.getlines(code.co_filename))
        return ast.parse(text) if text else None
    except SyntaxError:
        return None


class Place(NamedTuple):
    line: str  # empty if the text was not kept
    number: int
    shapes: dict[str, tuple[int, ...]]  # of the arrays that met there


def place_of(error: BaseException, answer: Any) -> Place | None:
    """The last line of the student's own that ran before `error`."""
    notebook = getattr(answer, "__globals__", None)
    step, last = error.__traceback__, None
    while step is not None:
        if step.tb_frame.f_globals is notebook:
            last = step
        step = step.tb_next
    if last is None:
        return None
    line = linecache.getline(last.tb_frame.f_code.co_filename, last.tb_lineno).strip()
    return Place(line, last.tb_lineno, _shapes_at(last))


def _shapes_at(step: TracebackType) -> dict[str, tuple[int, ...]]:
    frame = step.tb_frame
    variables = {**frame.f_globals, **frame.f_locals}
    shapes = {}
    for operand in _operands_at(step) or list(frame.f_locals):
        try:
            value = eval(operand, variables)
        except Exception:
            continue
        if isinstance(value, np.ndarray):
            shapes[operand] = value.shape
    return shapes


def _operands_at(step: TracebackType) -> list[str]:
    """The text of each operand of the operation that failed."""
    code = step.tb_frame.f_code
    span = next(islice(code.co_positions(), step.tb_lasti // 2, None))
    for node in ast.walk(parsed(code) or ast.Pass()):
        if not isinstance(node, ast.expr | ast.AugAssign):
            continue
        if (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset) == span:
            return [ast.unparse(operand) for operand in _operands(node)]
    return []


def _operands(node: ast.AST) -> list[ast.AST]:
    if isinstance(node, ast.Subscript):
        return [node.value]
    operands: list[ast.AST] = []
    for child in ast.iter_child_nodes(node):
        if isinstance(node, ast.Call) and child is node.func:
            operands += [child.value] if isinstance(child, ast.Attribute) else []
        elif isinstance(child, ast.List | ast.Tuple):
            operands += child.elts
        elif isinstance(child, ast.expr):
            operands.append(child)
    return operands
