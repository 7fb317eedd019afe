"""The rules that find a function's mistake. The first to find anything has the last word.

A rule names a mistake only when an experiment confirms it: a wrong function reproduces the answer
on every input, or the answer changes, or fails to change, as that mistake says it must.
"""

import inspect
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, permutations, product
from typing import Any

import numpy as np

from nnlib._support.language import _
from nnlib.exercises import candidates
from nnlib.exercises.attempt import TIME_LIMIT, TooSlow
from nnlib.exercises.candidates import Candidate
from nnlib.exercises.inputs import Case, Input
from nnlib.exercises.matching import factor_between, reproduces
from nnlib.exercises.mistakes import DIVISORS, ERROR_SIGNS, FACTORS, REGROUPING
from nnlib.exercises.notebook import reads_the_notebook
from nnlib.exercises.results import Result, as_result, equal
from nnlib.exercises.trial import Finding, Findings, Trial

STRETCHES = {
    "last_is_wrong": slice(-1),
    "first_is_wrong": slice(1, None),
    "only_first_right": slice(1),
    "only_last_right": slice(-1, None),
}


def never_comes_back(trial: Trial) -> Findings:
    for tried in trial.failures:
        if isinstance(tried.error, TooSlow):
            return [Finding("too_slow", {"seconds": TIME_LIMIT})]
        if isinstance(tried.error, SystemExit):
            return [Finding("exited")]
    return []


def returns_nothing(trial: Trial) -> Findings:
    ran = [tried for tried in trial.attempts if tried.error is None]
    empty = [tried for tried in ran if tried.value is None]
    if not empty:
        return []
    if len(empty) < len(ran):
        return [Finding("sometimes_none")]
    return [Finding("printed_not_returned" if empty[0].printed else "no_return")]


def takes_other_arguments(trial: Trial) -> Findings:
    wanted = list(trial.exercise.inputs)
    try:
        signature = inspect.signature(trial.answer)
        signature.bind(*wanted)
    except TypeError:
        return [Finding("exception"), Finding("signature", {"names": ", ".join(wanted)})]
    except ValueError:  # a built-in function that does not tell
        return []
    names = list(signature.parameters)[: len(wanted)]
    if names != wanted and sorted(names) == sorted(wanted):
        return [Finding("signature", {"names": ", ".join(wanted)})]
    return []


def returns_another_kind_of_thing(trial: Trial) -> Findings:
    parts, tried = trial.exercise.parts, trial.failures[0]
    if tried.error:
        return []
    if parts and tried.result is None:
        count = len(tried.value) if isinstance(tried.value, tuple | list) else 1
        if count != len(parts):
            names = ", ".join(map(_, parts))
            return [Finding("wrong_count", {"names": names, "count": count})]
    if not parts and isinstance(tried.value, tuple):
        members = [as_result(member, 0) for member in tried.value]
        if any(trial.same(member, trial.expected(tried.case)) for member in members):
            return [Finding("extra_values")]
    if callable(tried.value):
        return [Finding("not_called")]
    if trial.lacks_floats(tried):
        return [Finding("not_floats")]
    return [Finding("not_numbers")] if tried.result is None else []


def returns_in_another_order(trial: Trial) -> Findings:
    parts = trial.exercise.parts
    for order in list(permutations(range(len(parts))))[1:]:
        pairs = [(result, trial.expected(case)) for case, result in trial.results]
        if pairs and all(trial.same(yours, [right[k] for k in order]) for yours, right in pairs):
            return [Finding("wrong_order", {"names": ", ".join(map(_, parts))})]
    return []


def changes_an_argument(trial: Trial) -> Findings:
    """An answer that raised an error may have been about to put its argument back."""
    finished = [tried for tried in trial.failures if not tried.error]
    changed = next((tried.changed for tried in finished if tried.changed), None)
    return [Finding("changed_arguments", {"name": changed[0]})] if changed else []


def breaks_a_condition(trial: Trial) -> Findings:
    """For an exercise with many right answers, whose shape is right."""
    for tried in trial.failures:
        shapes = [part.shape for part in trial.expected(tried.case)]
        if tried.result and [part.shape for part in tried.result] == shapes:
            conditions = trial.exercise.conditions.items()
            return [Finding(mistake) for mistake, met in conditions if not met(*tried.result)]
    return []


def has_the_right_numbers_in_another_shape(trial: Trial) -> Findings:
    if trial.only_at_boundary and trial.failures[0].result:
        tried = trial.failures[0]
        flat = [[a.ravel() for a in r] for r in (tried.result or [], trial.expected(tried.case))]
        return [Finding("lost_axis")] if trial.same(*flat) else []

    def alike(change: Callable[[Any, Any], Any]) -> bool:
        return trial.always(
            lambda yours, right: all(
                equal(a, b, trial.exercise.tolerance)
                or equal(change(a, b), b, trial.exercise.tolerance)
                for a, b in zip(yours, right, strict=True)
            )
        )

    if alike(lambda a, b: a.reshape(b.shape) if a.size == b.size else a):
        return [Finding("wrong_shape"), Finding("right_numbers")]
    if alike(lambda a, b: a.T):
        return [Finding("transposed"), Finding("right_when_transposed")]
    return []


def makes_declared_mistakes(trial: Trial) -> Findings:
    """The fewest that reproduce the answer. Three at once are tried only if two are factors."""
    searches = [(1, 0)] if trial.is_featureless else [(1, 0), (2, 0), (3, 2)]
    for count, factors in searches:
        everything = candidates.declared(trial.exercise, count, factors)
        if findings := one_of(c for c in everything if reproduces(trial, c.function)):
            return findings
    return []


def one_of(matches: Iterable[Candidate]) -> Findings:
    """What the matching candidates have in common, and a choice between the rest."""
    stories = list(dict.fromkeys(_certain(match.mistakes) for match in matches))
    if not stories:
        return []
    shared = [mistake for mistake in stories[0] if all(mistake in story for story in stories)]
    findings = [Finding(mistake) for mistake in shared]
    rests = [[mistake for mistake in story if mistake not in shared] for story in stories]
    if all(rests):
        findings.append(Finding("either", {"stories": rests}))
    return findings


def _certain(mistakes: tuple[str, ...]) -> tuple[str, ...]:
    """Once other things are added up than should be, what the divisor meant cannot be told."""
    if REGROUPING.isdisjoint(mistakes):
        return mistakes
    return tuple(mistake for mistake in mistakes if mistake not in DIVISORS)


def is_off_by_a_factor(trial: Trial) -> Findings:
    factor = factor_between(trial, trial.exercise.right)
    if factor is None or factor == "1":
        return []
    if factor == "−1":
        return [Finding("flipped_sign")]
    return [Finding("wrong_factor", {"factor": factor})]


def makes_a_mistake_and_scales_it(trial: Trial) -> Findings:
    if trial.is_featureless:
        return []
    declared = [c for c in candidates.declared(trial.exercise, 1) if c.mistakes[0] not in FACTORS]
    for candidate in chain(declared, candidates.generic(trial.exercise)):
        if reproduces(trial, candidate.function) or factor_between(trial, candidate.function):
            return [Finding(mistake) for mistake in candidate.mistakes]
    return []


def is_right_only_for_equal_sizes(trial: Trial) -> Findings:
    equal_sizes = [len(set(tried.case.sizes.values())) == 1 for tried in trial.ordinary]
    passed = [trial.passes(tried) for tried in trial.ordinary]
    is_so = passed == equal_sizes and any(passed) and not all(passed)
    return [Finding("mixed_up_axes")] if is_so else []


def has_one_shape_for_every_input(trial: Trial) -> Findings:
    yours = {result[0].shape for _case, result in trial.results}
    right = {trial.expected(case)[0].shape for case, _result in trial.results}
    if len(yours) == 1 < len(right) and len(min(yours)) == len(min(right)) and all(min(yours)):
        return [Finding("fixed_shape", {"shape": min(yours)})]
    return []


def is_right_only_in_part(trial: Trial) -> Findings:
    """A loop that stops early, starts late or overwrites leaves the same stretch right."""
    if trial.exercise.parts or trial.exercise.conditions or trial.only_at_boundary:
        return []
    for axis, (mistake, stretch) in product((0, 1), STRETCHES.items()):
        if trial.always(partial(_right_just_there, trial, axis, stretch)):
            vector = trial.results[0][1][0].ndim == 1
            piece = _("entry") if vector else _("column") if axis else _("row")
            return [Finding(mistake, {"piece": piece})]
    return []


def _right_just_there(
    trial: Trial, axis: int, stretch: slice, yours: Result, right: Result
) -> bool:
    (a,), (b,) = yours, right
    if a.shape != b.shape or a.ndim <= axis:
        return False
    a, b = a.swapaxes(0, axis), b.swapaxes(0, axis)
    return trial.same([a[stretch]], [b[stretch]]) and not trial.same([a], [b])


def varies_from_call_to_call(trial: Trial) -> Findings:
    if trial.exercise.conditions:
        return []
    for case, result in trial.results:
        if not trial.same(trial.call(trial.answer, case).result, result):
            return [Finding("not_repeatable")]
    return []


def ignores_an_argument(trial: Trial) -> Findings:
    drawn = [name for name, kind in trial.exercise.inputs.items() if isinstance(kind, Input)]
    finite = all(np.isfinite(part).all() for _case, result in trial.results for part in result)
    if trial.only_at_boundary or trial.exercise.conditions or not finite:
        return []
    if len(trial.results) < len(trial.ordinary):
        return []
    ignored = [name for name in drawn if _has_no_effect(trial, name)]
    if ignored == drawn:
        return [Finding("constant_answer")]
    return [Finding("ignored_argument", {"name": name}) for name in ignored]


def _has_no_effect(trial: Trial, name: str) -> bool:
    """Whether quite new values for one argument change the right result, and never the answer's."""
    rng, kind, matters = np.random.default_rng(99), trial.exercise.inputs[name], False
    for case, result in trial.results * 2:
        value = case.arguments[name] + 1 if kind.values is None else kind.draw(case.sizes, rng)
        other = Case(case.sizes, {**case.arguments, name: value})
        if not trial.same(trial.call(trial.answer, other).result, result):
            return False
        matters = matters or not trial.same(trial.expected(other), trial.expected(case))
    return matters


def raises_an_error(trial: Trial) -> Findings:
    error = trial.failures[0].error
    if error is None:
        return []
    said = f"{type(error).__name__}: {error} {error.__context__}"
    signs = [mistake for mistake, pattern in ERROR_SIGNS.items() if pattern.search(said)]
    return [Finding(mistake) for mistake in ["exception", *signs[:1]]]


def shows_a_symptom(trial: Trial) -> Findings:
    """No mistake was confirmed, so say what can be seen."""
    tried = trial.failures[0]
    yours, right = tried.result or [], trial.expected(tried.case)
    if [part.shape for part in yours] != [part.shape for part in right]:
        return [Finding("wrong_shape")]
    if not all(np.isfinite(part).all() for part in yours):
        return [Finding("not_finite")]
    return []


RULES: list[Callable[[Trial], Findings]] = [
    never_comes_back,
    takes_other_arguments,
    returns_nothing,
    changes_an_argument,
    varies_from_call_to_call,
    reads_the_notebook,
    returns_another_kind_of_thing,
    returns_in_another_order,
    breaks_a_condition,
    has_the_right_numbers_in_another_shape,
    makes_declared_mistakes,
    is_off_by_a_factor,
    makes_a_mistake_and_scales_it,
    is_right_only_for_equal_sizes,
    ignores_an_argument,
    is_right_only_in_part,
    has_one_shape_for_every_input,
    raises_an_error,
    shows_a_symptom,
]
