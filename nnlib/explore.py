"""Controls over the figures. Each function takes the arguments of the figure of its name."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

from nnlib import figures
from nnlib._support.column import Column
from nnlib._support.console import WIDGET
from nnlib._support.language import _
from nnlib._support.types import Array, Weights
from nnlib.activations import ACTIVATIONS
from nnlib.figures.steering import CURVES, STEPS, STRIDE, YOURS
from nnlib.figures.tables import as_columns, fitted
from nnlib.regressor import TwoLayerRegressor


class Explorer:
    """A scene with one control for each part of its state.

    `play` names a slider to animate, and `press` one to move a step at a time with two buttons.
    """

    def __init__(
        self, scene: figures.Scene, play: str = "", press: str = "", **controls: Any
    ) -> None:
        self.scene, self.controls, self.play, self.press = scene, controls, play, press
        width, height = scene.canvas.get_width_height()  # fixed, so the page never reflows
        self.image = widgets.Image(value=scene.png(), width=width, height=height)
        for name, control in controls.items():
            control.value = scene.state[name]
            control.style.description_width = "initial"
            control.layout.flex_flow = "row nowrap"
            control.layout.margin = "2px 24px 2px 2px"
            control.observe(self._update, "value")
        row = list(controls.values())
        if play:
            last = controls[play].max
            player = widgets.Play(value=controls[play].value, max=last, show_repeat=False)
            player.step = controls[play].step
            player.interval = max(60, 6000 * player.step // max(last, 1))
            widgets.jslink((player, "value"), (controls[play], "value"))
            row.append(player)
        if press:
            row += [_stepper(label, controls[press], by) for label, by in [("◀", -1), ("▶", 1)]]
        self.widget = widgets.VBox([widgets.Box(row, layout={"flex_flow": "row wrap"}), self.image])

    def _update(self, _change: object) -> None:
        state = {name: control.value for name, control in self.controls.items()}
        self.image.value = self.scene.move(**state).png()

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        """The live widget, and a picture for wherever no kernel runs."""
        live = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {WIDGET: live, "image/png": bytes(self.image.value), "text/plain": "<Explorer>"}


def _stepper(label: str, slider: Any, by: int) -> Any:
    def step(_button: object) -> None:
        slider.value = (slider.value + by) % (slider.max + 1)

    button = widgets.Button(description=label, layout={"width": "70px"})
    button.on_click(step)
    return button


def _choices(label: str, options: Sequence[float]) -> Any:
    return widgets.SelectionSlider(description=label, options=options, layout={"width": "260px"})


def _slider(label: str, low: float, high: float, step: float = 1) -> Any:
    kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
    return kind(description=label, min=low, max=high, step=step, layout={"width": "340px"})


def _buttons(label: str, options: Any) -> Any:
    # Buttons, because JupyterLab takes a dropdown's up and down keys for moving between cells.
    return widgets.ToggleButtons(description=label, options=options, style={"button_width": "auto"})


def nudge() -> Explorer:
    return Explorer(
        figures.nudge(), w=_slider("w", -1, 2, 0.1), h=_slider(_("nudge h"), 0.01, 1, 0.01)
    )


def residual_squares(x: Array, t: Array) -> Explorer:
    return Explorer(
        figures.residual_squares(x, t),
        slope=_slider(_("slope of the line"), -0.5, 1.5, 0.05),
        intercept=_slider(_("intercept"), -1, 5, 0.1),
    )


def residual_grid(y: Array, t: Array) -> Explorer:
    return Explorer(
        figures.residual_grid(y, t),
        n=_slider(_("samples n"), 1, len(y)),
        divisor=_buttons(_("divide by"), ["len(R)", "R.size", "1"]),
        layout=_buttons(_("one sample per"), [(_("row"), "rows"), (_("column"), "columns")]),
    )


def weight_path(x: Array, a: Array, t: Array) -> Explorer:
    return Explorer(
        figures.weight_path(x, a, t).move(nudge=0.1),
        j=_buttons(_("output j"), range(len(t))),
        i=_buttons(_("input i"), range(len(x))),
        nudge=_slider(_("nudge Δa"), -1, 1, 0.01),
    )


def gradient_grid(x: Array, a: Array, t: Array) -> Explorer:
    return Explorer(
        figures.gradient_grid(x, a, t),
        last_input=_slider(_("input x₂"), -5, 30, 0.5),
        first_target=_slider(_("target t₀"), 0, 8, 0.01),
    )


def saturation() -> Explorer:
    return Explorer(
        figures.saturation(),
        target=_slider(_("target t"), -4, 14, 0.5),
        start=_slider(_("starting weight"), -15, 15, 0.5),
    )


def step_error() -> Explorer:
    return Explorer(
        figures.step_error(),
        exponent=_slider("log₁₀ h", -15, 0),
        w=_slider("w", -1, 1, 0.05),
        activation=_buttons("f", ["tanh", "relu"]),
    )


def descent(x: Array, t: Array, labels: Sequence[str]) -> Explorer:
    scene = figures.descent(x, t, labels)
    rate = _slider(_("learning rate α"), 0.05, 2.5, 0.05)
    return Explorer(scene, "step", rate=rate, step=_slider(_("updates"), 0, scene.state["step"]))


def valley(x: Array, t: Array) -> Explorer:
    scene = figures.valley(x, t)
    share = _slider(_("α ÷ its limit"), 0.1, 0.95, 0.05)
    return Explorer(scene, "step", share=share, step=_slider(_("updates"), 0, scene.state["step"]))


def curve_by_hand(x: Array, t: Array) -> Explorer:
    sliders = {}
    for i in range(3):
        sliders[f"at{i}"] = _slider(_("place {i}", i=i), -2, 2, 0.25)
        sliders[f"by{i}"] = _slider(_("height {i}", i=i), -2, 2, 0.25)
    explorer = Explorer(figures.curve_by_hand(x, t), **sliders)
    explorer.widget.children[0].layout.max_width = "760px"  # a row for each unit
    return explorer


def backpropagation(weights: Weights, x: Array, t: Array, step: int = 0) -> Explorer:
    scene = figures.backpropagation(weights, x, t)
    slider = _slider(_("step"), 0, scene.state["step"])
    return Explorer(scene.move(step=step), press="step", step=slider)


def playground(*stages: Any) -> Explorer:
    scene = figures.playground(*stages)
    activations = [(name, name) for name in ACTIVATIONS]
    if scene.state["activation"] == YOURS:
        activations.insert(0, (_("your code"), YOURS))
    return Explorer(
        scene,
        "step",
        curve=_buttons(_("data"), [(_(name), name) for name in CURVES]),
        activation=_buttons("f", activations),
        noise=_choices(_("noise"), [0, 0.1, 0.3, 0.5]),
        hidden=_choices(_("hidden units"), [1, 2, 3, 5, 10, 20]),
        rate=_choices(_("learning rate α"), [0.01, 0.05, 0.2, 0.5, 1]),
        step=_slider(_("updates"), 0, STEPS, STRIDE),
    )


def hidden_unit() -> Explorer:
    return Explorer(
        figures.hidden_unit(),
        w=_slider(_("weight w"), -5, 5, 0.25),
        b=_slider(_("bias b"), -5, 5, 0.25),
        activation=_buttons("f", list(ACTIVATIONS)),
    )


def hidden_units(x: Array, t: Array, history: Sequence[Weights], labels: Sequence[str]) -> Explorer:
    scene = figures.hidden_units(x, t, history, labels)
    return Explorer(scene, "epoch", epoch=_slider(_("epoch"), 0, len(history) - 1))


def overfitting(
    train: tuple[Array, Array], test: tuple[Array, Array],
    models: Sequence[TwoLayerRegressor], labels: Sequence[str],
) -> Explorer:  # fmt: skip
    widths = [model.hidden for model in models]
    slider = widgets.SelectionSlider(description=_("hidden units"), options=widths)
    return Explorer(figures.overfitting(train, test, models, labels), hidden=slider)


def gradient_size() -> Explorer:
    return Explorer(figures.gradient_size(), u=_slider(_("weighted sum u"), -8, 8, 0.25))


def what_if(model: Any, x: Array, t: Array, labels: Sequence[str | Column]) -> Explorer:
    inputs = as_columns(labels)[: x.shape[1]]
    names = [(f"{k + 1}. {fitted(column.name, 40)}", k) for k, column in enumerate(inputs)]
    place = _slider(_("its value"), -50, 150, 5)
    place.readout = False  # the figure shows it, in the column's own units
    return Explorer(
        figures.what_if(model, x, t, labels), column=_buttons(_("input"), names), place=place
    )


def race(x: Array, t: Array, runs: dict[str, Sequence[Weights]]) -> Explorer:
    steps = max(map(len, runs.values())) - 1
    return Explorer(figures.race(x, t, runs), "step", step=_slider(_("updates"), 0, steps))


def likelihood(t: Array, density: Any, label: str) -> Explorer:
    middle, spread = round(t.mean()), max(1, round(t.std()))
    return Explorer(
        figures.likelihood(t, density, label),
        y=_slider(_("prediction y"), middle - 3 * spread, middle + 3 * spread, 0.5),
        sigma=_slider(_("spread σ"), spread / 2, 3 * spread, 0.5),
    )


def outlier(
    x: Array,
    t: Array,
    row: int,
    values: Sequence[float],
    fit: Any,
    ways: Any,
    labels: Sequence[str],
) -> Explorer:
    scene = figures.outlier(x, t, row, values, fit, ways, labels)
    return Explorer(scene, value=_choices(_("typed value"), values))


def signals(measure: Any) -> Explorer:
    return Explorer(
        figures.signals(measure),
        scale=_choices(_("scale"), [0.5, 0.7, 1, 1.2, 1.4, 1.7, 2, 4, 10]),
        activation=_buttons("f", list(ACTIVATIONS)),
    )
