"""`fit` against scikit-learn's MLPRegressor."""

import time
from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np
from sklearn.datasets import load_diabetes, make_friedman1
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import ShuffleSplit
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from nnlib import TwoLayerRegressor, datasets, rss
from tools.bench import ms, race, row, table

CURVES: dict[str, Callable[[Any], Any]] = {
    "wave": lambda x: np.sin(3 * x),
    "peak": lambda x: 1 / (1 + 8 * x**2),
    "damped wave": lambda x: np.exp(-x / 2) * np.cos(4 * x) / 2,
    "cubic": lambda x: x**3 / 3 - x,
    "rounded corner": lambda x: np.sqrt(x**2 + 0.02),
}


def epochs() -> None:
    pairs = [(a, s) for a in ("tanh", "relu", "sigmoid") for s in ("sgd", "adam")]
    table("Rows × inputs, hidden, batch", "Target", *(f"{a} {s}" for a, s in pairs))
    for n, inputs, hidden, batch, count, target in [
        (200, 1, 10, 32, 200, 5),
        (1000, 8, 50, 32, 100, 5),
        (20_000, 10, 64, 256, 10, 2),
        (100_000, 20, 256, 1024, 5, 1.3),
    ]:
        x = np.random.default_rng(0).normal(size=(n, inputs))
        t, ratios = np.sin(x).sum(axis=1), []
        for activation, solver in pairs:
            ours = TwoLayerRegressor(hidden, activation, solver, 0.001, count, batch, 0, "constant")
            theirs = MLPRegressor(
                hidden_layer_sizes=(hidden,), activation=activation.replace("sigmoid", "logistic"),
                solver=solver, alpha=0, batch_size=batch, learning_rate_init=0.001, max_iter=count,
                momentum=0, nesterovs_momentum=False, n_iter_no_change=count, random_state=0,
            )  # fmt: skip
            a, b = race(partial(ours.fit, x, t), partial(theirs.fit, x, t), rounds=3)
            assert len(ours.loss_curve_) == theirs.n_iter_ == count
            ratios.append(f"{b / a:.2f}x")
        row(f"{n:,} × {inputs}, {hidden}, {batch:,}", f"{target}x", *ratios)


def _time_to_reach(make: Callable[[int], Any], x: Any, t: Any, goal: float) -> float | None:
    """The time of the shortest fit that reaches `goal`, or None if 4,096 iterations do not."""

    def reaches(iterations: int) -> bool:
        return rss(make(iterations).fit(x, t).predict(x), t) <= goal

    high = next((2**k for k in range(2, 13) if reaches(2**k)), None)
    if high is None:
        return None
    needed = bisect_left(range(high), True, lo=high // 2, key=reaches)
    return race(partial(make(needed).fit, x, t), rounds=3)[0]


def lm() -> None:
    table("Curve", "lm", "L-BFGS", "Ratio", "Seeds of 3 where lm, L-BFGS got there")
    x, everything = np.linspace(-1.7, 1.7, 100).reshape(-1, 1), []
    for name, curve in CURVES.items():
        times = []
        for seed in range(3):
            clean = curve(x[:, 0]) / curve(x).std()
            t = clean + 0.05 * np.random.default_rng(seed).normal(size=len(x))

            def ours(count: int, seed: int = seed) -> Any:
                return TwoLayerRegressor(10, solver="lm", epochs=count, random_state=seed)

            def theirs(count: int, seed: int = seed) -> Any:
                return MLPRegressor(
                    hidden_layer_sizes=(10,), activation="tanh", solver="lbfgs", alpha=0, tol=0,
                    max_iter=count, random_state=seed,
                )  # fmt: skip

            times.append([_time_to_reach(m, x, t, 1.1 * rss(clean, t)) for m in (ours, theirs)])
        both = [(a, b) for a, b in times if a and b]
        everything += [b / a for a, b in both]
        a, b = map(geometric_mean, zip(*both, strict=True))
        reached = [str(sum(map(bool, column))) for column in zip(*times, strict=True)]
        row(name, ms(a), ms(b), f"{b / a:.1f}x", ", ".join(reached))
    row("geometric mean (target 8x)", "", "", f"{geometric_mean(everything):.1f}x", "")


def defaults() -> None:
    table("Table", "Rows", "Splits", "nnlib", "Line", "MLPRegressor", "nnlib's time per fit")
    concrete, body = datasets.load("concrete").to_numpy(), datasets.load("body")
    penguins = datasets.load("penguins").iloc[:, 1:].to_numpy()
    for name, splits, (x, t) in [
        ("concrete", 20, (concrete[:, :-1], concrete[:, -1])),
        ("penguins: mass", 5, (penguins[:, :-1], penguins[:, -1])),
        ("body: weight", 3, (body[["age", "height"]].to_numpy(), body["weight"].to_numpy())),
        ("diabetes (noisy)", 5, load_diabetes(return_X_y=True)),
        ("Friedman 1, noise 0.1", 5, make_friedman1(300, noise=0.1, random_state=1)),
        ("Friedman 1, noise 1", 3, make_friedman1(10_000, noise=1, random_state=1)),
    ]:
        errors, seconds = [], 0.0
        for train, test in ShuffleSplit(splits, test_size=0.1, random_state=0).split(x):
            start = time.perf_counter()
            models = [TwoLayerRegressor().fit(x[train], t[train])]
            seconds += time.perf_counter() - start
            peers = (
                LinearRegression(),
                make_pipeline(StandardScaler(), MLPRegressor(random_state=0)),
            )
            models += [peer.fit(x[train], t[train]) for peer in peers]
            errors.append([np.sqrt(2 * rss(model.predict(x[test]), t[test])) for model in models])
        scores = (f"{error:.4g}" for error in np.mean(errors, axis=0))
        row(name, f"{len(x):,}", splits, *scores, f"{seconds / splits:.2f} s")
