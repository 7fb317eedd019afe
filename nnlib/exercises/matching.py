"""Whether a wrong function accounts for an answer."""

from nnlib.exercises.declaration import Function
from nnlib.exercises.ratio import as_formula, ratio_of
from nnlib.exercises.results import Result
from nnlib.exercises.trial import Trial

FEWEST_RESULTS = 3


def _squeezed(result: Result | None) -> Result | None:
    return result and [part.squeeze() for part in result]


def reproduces(trial: Trial, function: Function) -> bool:
    """Whether `function` gives the answer's numbers on every input, and fails where it fails."""
    if len(trial.results) < FEWEST_RESULTS or trial.exercise.conditions:
        return False
    for case, yours in reversed(trial.results):  # the last are the quickest to tell apart
        theirs = trial.exercise.run(function, case)
        if not trial.same(_squeezed(yours), _squeezed(theirs)):
            return False
    crashes = [tried.case for tried in trial.evidence if tried.result is None]
    return all(trial.exercise.run(function, case) is None for case in crashes)


def factor_between(trial: Trial, function: Function) -> str | None:
    """The answer divided by `function`, if that is one formula in the sizes on every input."""
    if trial.only_at_boundary or trial.exercise.conditions:
        return None
    ratios = []
    for case, yours in trial.results:
        ratio = ratio_of(yours, trial.exercise.run(function, case), trial.exercise.tolerance)
        if ratio is None:
            return None
        ratios.append(ratio)
    sizes = [case.sizes for case, _yours in trial.results]
    if sizes and "n" in sizes[0]:
        sizes = [{**size, "(n − 1)": size["n"] - 1} for size in sizes]
    return as_formula(ratios, sizes)
