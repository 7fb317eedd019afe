"""Judge an answer, and put what the rules found into words."""

import warnings
from types import FunctionType
from typing import Any

import numpy as np

from nnlib._support.console import say
from nnlib._support.language import _
from nnlib.exercises import by_hand, source
from nnlib.exercises.attempt import Attempt, TooSlow
from nnlib.exercises.declaration import EXERCISES, Exercise
from nnlib.exercises.mistakes import FACTORS, MESSAGES, PYTHON, REMARKS, REREAD
from nnlib.exercises.notebook import variables_that_matter
from nnlib.exercises.report import arguments_table, error_lines, results_table, show
from nnlib.exercises.results import Verdict, as_result
from nnlib.exercises.rules import RULES, one_of
from nnlib.exercises.trial import Finding, Findings, Trial


def judge(exercise: Exercise, answer: Any) -> Verdict:
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        if exercise.by_hand is not None:
            return _judge_value(exercise, answer)
        return _judge_function(exercise, answer)


def _blank(value: Any) -> bool:
    if isinstance(value, tuple | list) and value:
        return all(map(_blank, value))
    return value is None or value is ...


def _judge_value(exercise: Exercise, answer: Any) -> Verdict:
    if _blank(answer):
        text = _("Not attempted yet. Replace the ... with your answer.")
        return Verdict("unattempted", None, text)
    result = as_result(answer, 0)
    if result is None:
        return _wrong(exercise, [Finding("not_a_number")], "")
    (value,) = result
    if by_hand.gives(exercise, exercise.right, value, rounded=True):
        return Verdict("right", None, _("Right."))
    matches = by_hand.explanations(exercise, value)
    findings = one_of(matches)
    if findings and findings[0].mistake != "either":
        findings.insert(0, Finding("same_number"))
    # The comparison uses other numbers, to keep the answer unspoilt.
    case, results = exercise.cases[0], {}
    yours = exercise.run(matches[0].function, case) if len(matches) == 1 else None
    expected = exercise.run(exercise.right, case)
    for title, outcome in (_("your way"), yours), (_("expected"), expected):
        if outcome:
            results[title] = outcome[0]
    intro = _("You answered {value}. The same question with other numbers:", value=show(value, 8))
    tables = f"{intro}\n{arguments_table(exercise, case)}\n\n{results_table(results)}"
    return _wrong(exercise, findings, tables)


def _judge_function(exercise: Exercise, answer: Any) -> Verdict:
    if not callable(answer) and not _blank(answer):
        return _wrong(exercise, [Finding("not_a_function")], "")
    if exercise.helpers and isinstance(answer, FunctionType):
        # Otherwise a mistake in an earlier answer would be blamed on this one.
        helpers = {name: EXERCISES[other].right for name, other in exercise.helpers.items()}
        answer = source.with_variables(answer, helpers)
    trial = Trial(exercise, answer) if callable(answer) else None
    if trial and trial.attempts[0].printed:
        say(trial.attempts[0].printed.removesuffix("\n"))  # once, for the student's debugging
    if trial is None or all(_is_unwritten(answer, tried) for tried in trial.attempts):
        text = _("Not attempted yet. Your function returns nothing: write it, and end with return.")
        return Verdict("unattempted", None, text)
    if not trial.failures:
        text = _("Right, on all {count} test inputs.", count=len(trial.attempts))
        return Verdict("right", None, text)
    findings = next(filter(None, (rule(trial) for rule in RULES)), [])
    shown = _most_telling(trial, findings)
    if not any(finding.mistake in PYTHON for finding in findings):
        findings += [Finding("also_reads", {"name": name}) for name in variables_that_matter(trial)]
    if trial.only_at_boundary:
        findings.append(Finding("only_at_boundary"))
    right_parts = _right_parts(trial)
    if right_parts:
        findings.append(Finding("right_parts", {"names": ", ".join(right_parts)}))
    tables = f"{arguments_table(exercise, shown.case)}\n\n{_outcome(trial, shown)}"
    return _wrong(exercise, findings, tables)


def _is_unwritten(answer: Any, tried: Attempt) -> bool:
    if tried.error:
        return isinstance(tried.error, NotImplementedError)
    return source.is_stub(answer) if tried.value is None else _blank(tried.value)


def _most_telling(trial: Trial, findings: Findings) -> Attempt:
    """The first failure that shows the mistake."""
    shows = {
        "too_slow": lambda tried: isinstance(tried.error, TooSlow),
        "exited": lambda tried: isinstance(tried.error, SystemExit),
        "sometimes_none": lambda tried: tried.value is None and not tried.error,
        "changed_arguments": lambda tried: tried.changed and not tried.error,
    }
    test = shows.get(findings[0].mistake) if findings else None
    return next(filter(test, trial.failures))


def _right_parts(trial: Trial) -> list[str]:
    if trial.exercise.conditions:
        return []
    pairs = [(yours, trial.expected(case)) for case, yours in trial.results]
    right = []
    for k, name in enumerate(trial.exercise.parts):
        if pairs and all(trial.same([yours[k]], [wanted[k]]) for yours, wanted in pairs):
            right.append(_(name))
    return right if len(right) < len(trial.exercise.parts) else []


def _outcome(trial: Trial, tried: Attempt) -> str:
    """What the answer did with one input."""
    exercise, expected = trial.exercise, trial.expected(tried.case)
    if tried.error:
        return error_lines(tried.error, trial.answer)
    if tried.changed:
        name, value = tried.changed
        if isinstance(value, list):
            return ""
        return results_table({_("{name} has become", name=name): value})
    if tried.result is None:
        return f"{_('yours')}: {tried.value!r:.200}"
    agrees = [trial.same([a], [b]) for a, b in zip(tried.result, expected, strict=True)]
    if exercise.conditions:  # only the shapes have to agree
        agrees = [a.shape == b.shape for a, b in zip(tried.result, expected, strict=True)]
        if exercise.parts and all(agrees):  # which part breaks the condition is not known here
            return ""
    k = agrees.index(False) if False in agrees else 0
    results = {_("yours"): tried.result[k]}
    results[_("one right answer") if exercise.conditions else _("expected")] = expected[k]
    title = f"{_(exercise.parts[k])}:\n" if exercise.parts else ""
    return title + results_table(results)


def _sentence(exercise: Exercise, finding: Finding) -> str:
    if finding.mistake == "either":
        stories = (finding.values or {})["stories"]
        told = [" ".join(_sentence(exercise, Finding(m)) for m in story) for story in stories]
        listed = "".join(f"\n• {text}" for text in told)
        return _("More than one mistake gives this result. See which is yours:") + listed + "\n"
    text = {**MESSAGES, **REMARKS, **exercise.messages}[finding.mistake]
    return _(text, **(finding.values or {}))


def _reread(exercise: Exercise, mistakes: list[str]) -> str:
    """Point to where the first missing piece is taught. A mistake in Python has no such place."""
    place = exercise.reread
    if mistakes and mistakes[0] not in exercise.messages:
        place = REREAD.get(mistakes[0], place)
    if place.startswith("("):
        return _("Reread equation {number}.", number=place)
    if place.isdigit():
        return _("Reread lesson {number}.", number=place)
    return place


def _wrong(exercise: Exercise, findings: Findings, tables: str) -> Verdict:
    mistakes = list(dict.fromkeys(f.mistake for f in findings if f.mistake not in REMARKS))
    sentences = [_sentence(exercise, finding) for finding in findings]
    text = " ".join([_("Not yet."), *sentences, _reread(exercise, mistakes)])
    text = text.replace("。 ", "。").replace("\n ", "\n").strip()
    main = [mistake for mistake in mistakes if mistake not in FACTORS] or mistakes
    return Verdict("wrong", "+".join(main) or None, f"{text}\n\n{tables}".strip())
