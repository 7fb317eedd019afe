"""Damage each printed solution at random, and test every claim of the verdict on new inputs."""

import ast
import random
from copy import deepcopy
from itertools import chain

import numpy as np
import pytest

import nnlib
from nnlib.course.files import read
from nnlib.course.tasks import tasks
from nnlib.exercises import EXERCISES, candidates, diagnose
from nnlib.exercises.inputs import Input, axis_names, draw_case
from nnlib.exercises.mistakes import DIVISORS
from tools.lessons import LESSONS

TASKS = [task for path in LESSONS for task in tasks(read(path))]
TASKS = [t for t in TASKS if not EXERCISES[t.name].by_hand and not EXERCISES[t.name].conditions]
OPERATORS = [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.MatMult]
# Sizes that the checker never tries
SIZES = [(6, 3, 5, 8), (9, 8, 2, 6), (3, 6, 7, 2), (6, 6, 6, 6), (7, 7, 7, 7)]
RIVALS = [set(DIVISORS), {"missing_half", "extra_half"}, {"one_sample", "skipped_sample"}]


def replacements(node, names):
    """What a slip of the pen could turn `node` into."""
    if isinstance(node, ast.BinOp):
        yield from (ast.BinOp(node.left, operator(), node.right) for operator in OPERATORS)
        yield from (node.left, node.right, ast.BinOp(node.right, node.op, node.left))
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield from (ast.Constant(value) for value in (0, 1, 2, 3, 0.5))
    if isinstance(node, ast.Name) and node.id in names and isinstance(node.ctx, ast.Load):
        yield from (ast.Name(name) for name in names)
        yield ast.Attribute(node, "T")
    if isinstance(node, ast.Attribute) and node.attr in ("T", "sum", "mean"):
        other = {"sum": "mean", "mean": "sum"}.get(node.attr)
        yield ast.Attribute(node.value, other) if other else node.value
    if isinstance(node, ast.Call):
        yield from node.args[:1]
        yield ast.Call(node.func, node.args, [])


class Swap(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def mutated(code, rng):
    tree = ast.parse(code)
    names = [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]
    swaps = [Swap(old, new) for old in ast.walk(tree) for new in replacements(old, names)]
    return ast.unparse(rng.choice(swaps).visit(tree)) if swaps else code


def defined(code, task):
    names = {"np": np, "nnlib": nnlib, "check": lambda name, answer: answer}
    names |= {name: EXERCISES[other].right for name, other in EXERCISES[task.name].helpers.items()}
    exec(code, names)
    return eval(task.call, names)


def flat(exercise, function, arguments):
    """All the numbers of a result, or None if there is none."""
    try:
        result = function(*deepcopy(list(arguments.values())))
        return np.concatenate(result if exercise.parts else [result], axis=None).astype(float)
    except Exception:
        return None


def agree(a, b, up_to_scale=False):
    if a is None or b is None or a.shape != b.shape:
        return a is None and b is None
    largest = np.abs(np.nan_to_num(b)).max(initial=1e-3)
    if up_to_scale and np.isfinite(a @ b) and b.any():
        b = b * (a @ b) / (b @ b)
        largest = np.abs(b).max()
    return np.allclose(a, b, rtol=0, atol=1e-4 * largest, equal_nan=True)


class NewInputs:
    def __init__(self, exercise, answer):
        self.exercise, self.answer = exercise, answer
        axes = axis_names(exercise.inputs)
        sizes = [dict(zip(axes, row, strict=False)) for row in SIZES]
        self.cases = [draw_case(exercise.inputs, s, 100 + k, False) for k, s in enumerate(sizes)]
        self.yours = [flat(exercise, answer, case.arguments) for case in self.cases]

    def are_answered_like(self, function, up_to_scale=False):
        def by_position(*values):
            return function(**dict(zip(self.exercise.inputs, values, strict=True)))

        theirs = [flat(self.exercise, by_position, case.arguments) for case in self.cases]
        return all(agree(a, b, up_to_scale) for a, b in zip(self.yours, theirs, strict=True))

    def leave_unused(self, name):
        for case, yours in zip(self.cases, self.yours, strict=True):
            other = draw_case(self.exercise.inputs, case.sizes, 200, False).arguments[name]
            if not agree(flat(self.exercise, self.answer, {**case.arguments, name: other}), yours):
                return False
        return True

    def bear_out(self, verdict):
        """Whether the named mistakes hold here, or None for a verdict that only reports a fact."""
        exercise, named = self.exercise, set((verdict.mistake or "").split("+"))
        drawn = [name for name, kind in exercise.inputs.items() if isinstance(kind, Input)]
        if verdict.status == "right":
            return self.are_answered_like(exercise.right)
        if named == {"wrong_factor"}:
            return self.are_answered_like(exercise.right, up_to_scale=True)
        if "The sign is flipped" in verdict.message and "flipped_sign" not in exercise.mistakes:
            return self.are_answered_like(lambda **given: -exercise.right(**given))
        if named == {"constant_answer"}:
            return all(map(self.leave_unused, drawn))
        if named == {"ignored_argument"}:
            unused = [name for name in drawn if f"values in {name} have" in verdict.message]
            return all(map(self.leave_unused, unused))
        if "rows and columns swapped" in verdict.message:
            return None
        declared = (candidates.declared(exercise, count) for count in (1, 2, 3))
        stories = [c for c in chain(*declared, candidates.generic(exercise)) if named <= set(c[0])]
        if not stories:
            return None
        # A divisor or a ½ is a claim about the scale, and other mistakes are not.
        scale_free = not any(named & rivals for rivals in RIVALS[:2])
        return any(self.are_answered_like(story.function, scale_free) for story in stories)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_no_mutant_is_told_a_false_or_contradictory_mistake(task):
    rng, confirmed = random.Random(task.name), 0
    once = [mutated(task.solution, rng) for _ in range(16)]
    twice = [mutated(code, rng) for code in once[:8]]
    for code in dict.fromkeys([task.solution, *once, *twice]):
        answer = defined(code, task)
        verdict = diagnose(task.name, answer)
        named = set((verdict.mistake or "").split("+"))
        assert all(len(named & rivals) <= 1 for rivals in RIVALS), (code, verdict.message)
        holds = NewInputs(EXERCISES[task.name], answer).bear_out(verdict)
        assert holds is not False, f"{code}\n{verdict.message}"
        confirmed += bool(holds)
    assert confirmed >= 2
