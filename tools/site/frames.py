"""Draw an explorer at every combination of its controls, with the notebook's own code."""

import json
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from nnlib.explore import Explorer

MOST_STOPS = 31  # for a slider that STOPS does not list
UPDATES = [0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30]
# Where the site's sliders stop, besides where they start. Each lesson's "Try" must stay possible.
STOPS: dict[str, dict[str, Any]] = {
    "nudge": {"w": np.arange(-1, 2.1, 0.25), "h": [0.01, 0.05, 0.1, 0.25, 0.5, 0.75]},
    "residual_squares": {"slope": np.arange(-0.1, 1.15, 0.1), "intercept": np.arange(0, 3.1, 0.2)},
    "weight_path": {"nudge": [-1, -0.5, -0.1, 0.01, 0.5, 1]},
    "gradient_grid": {
        "last_input": [-5, -2, 0, 1, 6, 10, 20, 30],
        "first_target": [0, 2, 3, 3.38, 5, 6, 8],
    },
    "saturation": {"target": [-4, 0, 3, 5, 11, 14], "start": range(-15, 16, 5)},
    "step_error": {"w": [-1, -0.5, 0, 1]},
    "valley": {"share": [0.1, 0.3, 0.5, 0.65, 0.95], "step": UPDATES},
    "descent": {"rate": [0.05, 0.5, 0.8, 1, 1.2, 1.5, 1.8, 1.9, 2, 2.1, 2.5], "step": UPDATES},
    "hidden_unit": {"w": [-4, -2, -1, 0, 0.5, 2, 4], "b": [-4, -2, 0, 2, 4]},
    "curve_by_hand": {
        **{"at0": [-1.5], "at1": [0], "at2": [1.5]},
        **{"by0": [0, 1], "by1": [-1, 1], "by2": [-1, 1]},
    },
    "hidden_units": {"epoch": range(0, 2001, 40)},
    "gradient_size": {"u": np.arange(-8, 8.1, 0.5)},
    "what_if": {"place": range(-50, 151, 10)},
    "race": {"step": [*range(20), *range(20, 101, 5)]},
    "playground": {"noise": [0.5], "hidden": [1, 20], "rate": [1], "step": [0, 100, 250, 500]},
    "likelihood": {"y": [*range(122, 145, 2), 133.5], "sigma": [2, 3, 4, 5, 6, 12]},
}


def _stops(control: Any, wanted: Sequence[float] | None) -> list[tuple[str, Any]]:
    """The label and the value of each place where a control can stand."""
    if wanted is None and hasattr(control, "options"):
        return [pair if isinstance(pair, tuple) else (str(pair), pair) for pair in control.options]
    if wanted is None:
        every = np.arange(control.min, control.max + control.step / 2, control.step)
        wanted = list(every[:: -(-len(every) // MOST_STOPS)])
    values = {int(value) if value % 1 == 0 else round(float(value), 6) for value in wanted}
    return [(f"{value:zg}".replace("-", "−"), value) for value in sorted({control.value} | values)]


def write_frames(name: str, explorer: Explorer, folder: Path) -> dict[str, Any]:
    """Save the frames, numbered with the last control changing fastest. Returns the controls."""
    folder.mkdir()
    controls, values = [], []
    for key, control in explorer.controls.items():
        stops = _stops(control, STOPS.get(name, {}).get(key))
        values.append([value for _label, value in stops])
        controls.append(
            {
                "label": control.description,
                "stops": [label for label, _value in stops],
                "start": values[-1].index(control.value),
                "isSlider": hasattr(control, "orientation"),
                "showsValue": getattr(control, "readout", True),
                "plays": key == explorer.play,
                "steps": key == explorer.press,
            }
        )
    readouts = []
    for number, state in enumerate(product(*values)):
        scene = explorer.scene.move(**dict(zip(explorer.controls, state, strict=True)))
        picture = scene.picture().quantize(128, Image.Quantize.FASTOCTREE)
        picture.save(folder / f"{number}.png")
        readouts.append(scene.readout.get_text())
    (folder / "readouts.json").write_text(json.dumps(readouts))
    return {"name": name, "controls": controls}
