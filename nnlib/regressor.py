"""The estimator: check the input once, standardise it, and hand it to a solver."""

from __future__ import annotations

import math
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from nnlib import solvers
from nnlib.activations import ACTIVATIONS
from nnlib.language import _
from nnlib.loss import rss
from nnlib.network import Weights, forward, initial_weights
from nnlib.scaling import measure
from nnlib.validation import Array, as_pair, as_table, check_count, check_option, check_positive

STEPS = 20_000  # updates that SGD and Adam get when `epochs` is not given
LM_ITERATIONS = 100
# A run has diverged if its loss reaches, or ends at, this many times the starting one.
DIVERGED_DURING, DIVERGED_AT_END = 1e4, 100
PROGRESS_AFTER = 2.0  # seconds
BLOCK = 2**16  # hidden outputs that `predict` computes at once; this many stay in the cache


@dataclass(eq=False)
class TwoLayerRegressor:
    """One hidden layer and an identity output, trained on the RSS.

    hidden: the number of hidden units.
    activation: "tanh", "sigmoid" or "relu".
    solver: "adam", "sgd" (the plain update) or "lm" (Levenberg–Marquardt).
    learning_rate: α, for "sgd" and "adam".
    epochs: passes over the data, or the most iterations of "lm". None is a fixed budget.
    batch_size: rows per update, for "sgd" and "adam". None chooses from the number of rows.
    weight_decay: adds weight_decay / 2 × Σw² to the loss of "adam" and "lm". 0 turns it off.
        "auto" follows the noise in the data for "adam", and is 0 for the other solvers.
    schedule: Adam's rate falls to zero ("cosine") or stays ("constant").
    standardize: train on standardised columns. Predictions are in your units either way.
    random_state: the seed of the first weights and of the shuffling.
    progress: show a bar once a fit has taken two seconds.
    """

    hidden: int = 50
    activation: str = "tanh"
    solver: str = "adam"
    learning_rate: float = 0.015
    epochs: int | None = None
    batch_size: int | None = None
    weight_decay: solvers.Decay = "auto"
    schedule: str = "cosine"
    standardize: bool = True
    random_state: int | None = 0
    progress: bool = True

    def fit(self, x: ArrayLike, t: ArrayLike) -> Self:
        """Train from scratch. An error or an interrupt leaves an earlier fit as it was."""
        self._check_settings()
        inputs, targets = as_table(x, "x"), as_table(t, "t")
        if len(inputs) != len(targets):
            message = _(
                "x has {x} rows but t has {t}. Each sample needs one row in both.",
                x=len(inputs),
                t=len(targets),
            )
            raise ValueError(message)
        x_scale, t_scale = measure(inputs, self.standardize), measure(targets, self.standardize)
        with np.errstate(over="ignore", invalid="ignore"):  # reported as divergence instead
            trained = self._train(x_scale.apply(inputs), t_scale.apply(targets))
        self.weights_, self.loss_curve_ = trained
        self._x_scale, self._t_scale, self._flat = x_scale, t_scale, np.asarray(t).ndim == 1
        self._activation, self._columns = self.activation, _column_names(x)
        self.n_features_in_ = inputs.shape[1]
        return self

    def predict(self, x: ArrayLike) -> Array:
        """Predictions in the targets' units; 1-D if the targets were."""
        if not hasattr(self, "weights_"):
            # scikit-learn's own kind of ValueError, for callers who have it loaded
            error = getattr(sys.modules.get("sklearn.exceptions"), "NotFittedError", ValueError)
            raise error(_("This model is not fitted yet. Call fit(x, t) first."))
        inputs, columns = as_table(x, "x"), _column_names(x)
        if columns and self._columns and columns != self._columns:
            message = _(
                "x has the columns {got}, but the model was fitted on {fitted}. "
                "Pass the same columns in the same order.",
                got=columns,
                fitted=self._columns,
            )
            raise ValueError(message)
        if inputs.shape[1] != self.n_features_in_:
            message = _(
                "x has {got} features, but the model was fitted on {fitted}. "
                "Give one row per sample; a single sample is [[a, b, ...]].",
                got=inputs.shape[1],
                fitted=self.n_features_in_,
            )
            raise ValueError(message)
        size = BLOCK // len(self.weights_[1]) + 1  # memory must not grow as rows × hidden
        blocks = [
            forward(self.weights_, self._x_scale.apply(inputs[k : k + size]), self._activation)[1]
            for k in range(0, len(inputs), size)
        ]
        y = self._t_scale.undo(np.concatenate(blocks))
        return y[:, 0] if self._flat else y

    def score(self, x: ArrayLike, t: ArrayLike) -> float:
        """R², averaged over the outputs: 1 is perfect, and 0 is no better than the mean."""
        y, t = as_pair(as_table(self.predict(x), "y"), as_table(t, "t"))
        scale = measure(t, standardize=True)
        explained = 1 - np.mean((scale.apply(y) - scale.apply(t)) ** 2, axis=0)
        return float(np.where(scale.std > 0, explained, (y == t).all(axis=0)).mean())

    def _check_settings(self) -> None:
        check_option("activation", self.activation, ACTIVATIONS)
        check_option("solver", self.solver, ("adam", "sgd", "lm"))
        check_option("schedule", self.schedule, ("cosine", "constant"))
        check_count("hidden", self.hidden, 1)
        check_positive("learning_rate", self.learning_rate)
        for name, least in ("epochs", 0), ("batch_size", 1), ("random_state", 0):
            if getattr(self, name) is not None:
                check_count(name, getattr(self, name), least)
        if self.standardize not in (True, False):
            raise ValueError(_("standardize must be True or False."))
        if self.weight_decay not in ("auto", 0):
            check_positive(_('weight_decay, unless it is "auto" or 0,'), self.weight_decay)
            if self.solver == "sgd":
                raise ValueError(_('solver="sgd" has no weight_decay. Use "adam" or "lm".'))

    def _start(self, x: Array, t: Array) -> tuple[Weights, solvers.Run, int]:
        """The first weights, the solver's run from them, and its length in epochs."""
        rng = np.random.default_rng(self.random_state)
        weights = initial_weights(x.shape[1], self.hidden, t.shape[1], rng)
        size = self.batch_size or math.ceil(len(x) / math.ceil(len(x) / 128))  # even batches
        budget = LM_ITERATIONS if self.solver == "lm" else STEPS / math.ceil(len(x) / size)
        epochs = max(5, round(budget)) if self.epochs is None else self.epochs
        options: dict[str, Any] = {"activation": self.activation, "epochs": epochs}
        if self.solver == "lm":
            decay = 0.0 if self.weight_decay == "auto" else self.weight_decay
            return weights, solvers.lm(weights, x, t, weight_decay=decay, **options), epochs
        options.update(batch_size=size, learning_rate=self.learning_rate)
        if self.solver == "sgd":
            return weights, solvers.sgd(weights, x, t, rng, **options), epochs
        options.update(weight_decay=self.weight_decay, schedule=self.schedule)
        return weights, solvers.adam(weights, x, t, rng, **options), epochs

    def _train(self, x: Array, t: Array) -> tuple[Weights, list[float]]:
        """Follow the run to its end, watching for divergence and showing progress."""
        # Once glibc has freed a block this large, it keeps the memory of smaller ones. Otherwise
        # every step on a large batch returns its arrays to the system, and takes twice as long.
        np.empty(30_000_000, dtype=np.uint8)
        weights, run, epochs = self._start(x, t)
        sample = slice(None, None, len(x) // 500 + 1)

        def sample_loss() -> float:
            return rss(forward(weights, x[sample], self.activation)[1], t[sample])

        start = sample_loss() + rss(np.zeros_like(t), t)
        ceiling = DIVERGED_DURING * start
        curve: list[float] = []
        bar, show_at = None, time.monotonic() + PROGRESS_AFTER
        with ExitStack() as stack:
            for loss, weights in run:  # noqa: B007 (sample_loss reads the weights)
                curve.append(loss)
                if not loss < ceiling:
                    break
                if bar is not None:
                    bar.update()
                elif self.progress and time.monotonic() > show_at:
                    from tqdm.auto import tqdm

                    bar = stack.enter_context(tqdm(total=epochs, initial=len(curve), leave=False))
        # An epoch's loss is measured before its last update, so look once more.
        if (curve and not curve[-1] < ceiling) or not sample_loss() < DIVERGED_AT_END * start:
            message = _(
                "Training diverged in epoch {epoch}: the loss blew up. Lower the learning rate "
                "(learning_rate={rate}) and check the scaling of x and t (standardize={on}).",
                epoch=len(curve),
                rate=self.learning_rate,
                on=self.standardize,
            )
            raise ValueError(message)
        return weights, curve

    # What scikit-learn asks of an estimator, without depending on it.

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        for name in params:
            check_option(_("A setting"), name, self.get_params())
        vars(self).update(params)
        return self

    @property
    def feature_names_in_(self) -> np.ndarray:
        if not self._columns:
            raise AttributeError("feature_names_in_ exists only after a fit on a DataFrame.")
        return np.array(self._columns, dtype=object)

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags, Tags, TargetTags

        targets = TargetTags(required=True, multi_output=True)
        return Tags("regressor", targets, regressor_tags=RegressorTags())


def _column_names(x: object) -> list[object]:
    return list(getattr(x, "columns", []))
