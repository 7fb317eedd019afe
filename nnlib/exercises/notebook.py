"""Find the notebook's variables that an answer reads in place of its arguments."""

from numbers import Real
from typing import Any

import numpy as np

from nnlib.exercises import source
from nnlib.exercises.attempt import Attempt
from nnlib.exercises.trial import Finding, Findings, Trial


def reads_the_notebook(trial: Trial) -> Findings:
    """An outside number or function may be a fair helper, unless it stands for an argument."""
    meant = [*trial.exercise.inputs, *trial.attempts[0].case.sizes]
    for name in source.notebook_variables(trial.answer):
        if any(_cured_by(trial, name, other) for other in meant):
            return [Finding("notebook_variable", {"name": name})]
    variables = variables_that_matter(trial)
    names = [name for name, value in variables.items() if np.ndim(value) or name in meant]
    if not names:
        return []
    others = [Finding("also_reads", {"name": name}) for name in names[1:]]
    return [Finding("notebook_variable", {"name": names[0]}), *others]


def variables_that_matter(trial: Trial) -> dict[str, Any]:
    """The notebook's numbers and arrays whose values change what the answer does."""
    found = {}
    for name, value in source.notebook_variables(trial.answer).items():
        if isinstance(value, np.ndarray) and value.dtype.kind in "iuf" and value.ndim:
            others = [2 * value + 1, np.pad(value, 1, constant_values=1)]
        else:
            others = [value + 1] if isinstance(value, Real) else []
        for other in others:
            altered = source.with_variables(trial.answer, {name: other})
            if not all(
                _same_outcome(trial, trial.call(altered, a.case), a) for a in trial.ordinary
            ):
                found[name] = value
    return found


def _same_outcome(trial: Trial, a: Attempt, b: Attempt) -> bool:
    return trial.same(a.result, b.result) if a.result else repr(a.error) == repr(b.error)


def _cured_by(trial: Trial, variable: str, meant: str) -> bool:
    for tried in trial.ordinary:
        value = {**tried.case.sizes, **tried.case.arguments}[meant]
        cured = source.with_variables(trial.answer, {variable: value})
        if not trial.passes(trial.call(cured, tried.case, seconds=0.5)):
            return False
    return True
