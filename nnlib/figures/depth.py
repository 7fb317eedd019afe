"""Pictures of deep networks, and of a computation as a graph."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nnlib._support.language import _
from nnlib.figures.scene import BLUE, GREY, ORANGE, PALE, Scene

Sizes = tuple[Sequence[float], Sequence[float]]


def signals(measure: Callable[[str, float], Sizes]) -> Scene:
    """The sizes of each layer's outputs and deltas, as `measure(activation, scale)` gives them."""
    fig = Scene()
    left, right = fig.panels(1, 1)
    layers = np.arange(1, len(measure("tanh", 1)[0]) + 1)
    for ax, title in (left, _("outputs, going forward →")), (right, _("← deltas, going back")):
        ax.axhline(0, color=PALE, lw=4)
        ax.set(title=title, xlabel=_("layer"), xlim=(0, len(layers) + 1), ylim=(-13, 9))
        ax.set_xticks([1, len(layers) // 2, len(layers)])
        ax.set_yticks([-12, -8, -4, 0, 4, 8], ["1e−12", "1e−8", "1e−4", "1", "1e4", "1e8"])
    left.set_ylabel(_("typical size"))

    def draw(activation: str, scale: float) -> str:
        outputs, deltas = measure(activation, scale)
        left.plot(layers, np.log10(outputs), "o-", color=BLUE)
        right.plot(layers, np.log10(deltas), "o-", color=ORANGE)
        return _("first layer's delta ÷ last layer's = {ratio:.2g}", ratio=deltas[0] / deltas[-1])

    return fig.start(draw, activation="sigmoid", scale=1)


def graph(nodes: Sequence[Any]) -> Scene:
    """Nodes with a `name`, a `value` and `inputs`. Each must come after its inputs."""
    steps_to_end = dict.fromkeys(nodes, 0)
    for node in reversed(nodes):
        for source in node.inputs:
            steps_to_end[source] = max(steps_to_end[source], steps_to_end[node] + 1)
    places, filled = {}, defaultdict[int, int](int)
    for node in nodes:
        column = steps_to_end[node]
        places[node] = -column, -filled[column]
        filled[column] += 1

    columns, rows = len(filled), max(filled.values())
    fig = Scene(1.25 * rows, readout=False)
    (ax,) = fig.panels(1)
    ax.set(xlim=(0.55 - columns, 0.45), ylim=(0.6 - rows, 0.4))
    ax.set_axis_off()
    boxes = {}
    for node in nodes:
        box = {"boxstyle": "round", "fc": "#DCEBF5" if node.inputs else "white", "ec": GREY}
        text = f"{node.name}\n{np.shape(node.value)}"
        style: dict[str, Any] = {"ha": "center", "va": "center", "size": min(13, 110 / columns)}
        boxes[node] = ax.text(*places[node], text, bbox=box, parse_math=False, **style)
        for source in node.inputs:
            ends = {
                "patchA": boxes[source].get_bbox_patch(),
                "patchB": boxes[node].get_bbox_patch(),
            }
            arrow = {"arrowstyle": "-|>", "color": GREY, "lw": 1.5, **ends}
            ax.annotate("", places[node], places[source], arrowprops=arrow, zorder=4)
    return fig
