"""The look that all figures share, and a Figure whose moving parts redraw quickly."""

from collections.abc import Callable
from io import BytesIO
from typing import Any, Self

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from PIL import Image

from nnlib._support.language import use_language

# Okabe and Ito's colours, which stay distinct under colour blindness.
BLUE, ORANGE, GREEN, PURPLE, YELLOW = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00"
GREY, PALE = "#666666", "#C8C8C8"


def setup(language: str = "en") -> None:
    """Start a lesson: set the language, the look of the figures and five printed decimals."""
    use_language(language)
    import matplotlib_fontja  # noqa: F401 (it registers IPAexGothic, and changes the font)

    # Each font fills the other's gaps. Japanese beside mathtext is garbled unless its font leads.
    fonts = ["IPAexGothic", "DejaVu Sans"] if language == "ja" else ["DejaVu Sans", "IPAexGothic"]
    style: dict[Any, Any] = {
        "font.family": fonts,
        "font.size": 14,
        "text.hinting": "no_hinting",  # faster to draw, and smoother when a projector scales it
        "axes.titlesize": 14,
        "legend.fontsize": 13,
        "legend.frameon": False,
        "figure.figsize": (8, 3.2),
        "figure.dpi": 100,
        "figure.constrained_layout.use": True,
        "axes.prop_cycle": cycler(color=[BLUE, ORANGE, GREEN, PURPLE, YELLOW]),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "lines.linewidth": 2.5,
    }
    mpl.rcParams.update(style)
    np.set_printoptions(precision=5, suppress=True)


class Scene(Figure):
    """A figure in two layers: a backdrop drawn once, and whatever `draw(**state)` adds.

    `draw` returns the line of numbers that is printed above the panels.
    """

    def __init__(self, height: float = 3.7, readout: bool = True) -> None:
        layout = ConstrainedLayoutEngine(rect=(0, 0, 1, 0.89 if readout else 1))
        super().__init__(figsize=(9, height), dpi=100, layout=layout)
        self._layout = layout
        self.state: dict[str, Any] = {}
        self.readout = self.text(0.5, 0.97, "", ha="center", va="top", parse_math=False)
        self._agg: Any = FigureCanvasAgg(self)
        self._moving: list[Artist] = []
        self._backdrop = None
        self._backdrop_key: object = None

    def panels(self, *widths: float) -> list[Axes]:
        return list(self.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0])

    def start(self, draw: Callable[..., str], **state: Any) -> Self:
        """Freeze the axes as they are, and draw the first state."""
        for ax in self.axes:
            ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
        self._draw = draw
        return self.move(**state)

    def move(self, **changes: Any) -> Self:
        """Replace the moving layer with that of a changed state."""
        self.state.update(changes)
        for artist in self._moving:
            artist.remove()
        fixed = {artist for ax in self.axes for artist in ax.get_children()}
        with np.errstate(all="ignore"):  # divergence is there to be seen
            self.readout.set_text(self._draw(**self.state))
        self._moving = [a for ax in self.axes for a in ax.get_children() if a not in fixed]
        return self

    def backdrop_changes(self, key: object) -> bool:
        """Whether `key` is new. If it is, `draw` may change the axes, which are rendered again."""
        changed = key != self._backdrop_key
        if changed:
            self._backdrop, self._backdrop_key = None, key
            self.set_layout_engine(self._layout)
            for ax in self.axes:  # so that the layout does not depend on the one before
                ax.set_subplotspec(ax.get_subplotspec())  # type: ignore[arg-type]
        return changed

    def picture(self) -> Image.Image:
        """Axes, ticks and labels are rendered on the first call only."""
        layer = [*sorted(self._moving, key=Artist.get_zorder), self.readout]
        if self._backdrop is None:
            for artist in layer:
                artist.set_visible(False)
            self._agg.draw()
            self._backdrop = self._agg.copy_from_bbox(self.bbox)
            self.set_layout_engine("none")
        self._agg.restore_region(self._backdrop)
        for artist in layer:
            artist.set_visible(True)
            self.draw_artist(artist)
        return Image.fromarray(np.asarray(self._agg.buffer_rgba())).convert("RGB")

    def png(self) -> bytes:
        file = BytesIO()
        self.picture().save(file, "png", compress_level=1)
        return file.getvalue()

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"image/png": self.png(), "text/plain": "<Figure>"}, raw=True)


def legend(ax: Axes, entries: dict[str, tuple[str, str]], loc: str = "upper right") -> None:
    """A legend for lines that `draw` will add: label → (format, colour)."""
    for label, (style, color) in entries.items():
        ax.plot([], [], style, color=color, label=label)
    ax.legend(loc=loc, handlelength=1.6, labelspacing=0.2, borderaxespad=0.1)  # type: ignore[call-overload]
