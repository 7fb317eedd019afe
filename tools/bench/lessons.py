"""Whole lessons and their explorers, in a kernel and in the browser."""

import time
from collections.abc import Iterator
from statistics import median
from typing import Any

import nbformat

from nnlib.course.files import read, tags
from tools.bench import ms, race, row, table
from tools.lab import Lab, running_lab
from tools.lessons import LESSONS, METADATA, ends, execute, explorers

PEAK = """import resource, sys
linux = sys.platform == "linux"  # there, getrusage also counts the process that started us
status = open("/proc/self/status").read().split("VmHWM:")[1] if linux else ""
print(int(status.split()[0]) * 1024 if linux else resource.getrusage(0).ru_maxrss)"""
INTERACT = """import matplotlib.pyplot as plt, numpy as np
from ipywidgets import interact
x = np.linspace(0, 6, 200)
@interact(k=(0, 20))
def draw(k=10):
    fig, axes = plt.subplots(1, 3, figsize=(9, 3.5), layout="constrained")
    axes[0].plot(x, np.sin(k * x), ".")
    axes[1].contour(np.add.outer(x[::10] ** 2, k * x[::10] ** 2))
    axes[2].plot(x, np.exp(-k * x))
    for ax in axes:
        ax.set(xlabel="x", ylabel="y")
    plt.show()"""


def lessons() -> None:
    table("Lesson", "Time, with kernel start and stop", "Peak memory")
    for path in LESSONS:
        notebook, start = read(path), time.perf_counter()
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        execute(notebook, path.parent)
        peak = int(notebook.cells[-1].outputs[0].text)
        row(path.stem, f"{time.perf_counter() - start:.1f} s", f"{peak / 1e6:.0f} MB")


def drawing() -> None:
    table("Explorer in lesson", "First draw", "Update, in the kernel")
    for path in LESSONS:
        for make in explorers(path):
            control = next(iter(make().controls.values()))
            values = ends(control)

            def there_and_back(control: Any = control, values: list[Any] = values) -> None:
                control.value = values[0]
                control.value = values[-1]

            first, both = race(make, there_and_back, rounds=3)
            row(path.stem, ms(first), ms(both / 2))


def _lags(lab: Lab, name: str) -> Iterator[tuple[float, float]]:
    """For each explorer: the median lag of a key press, and the lag at the end of a fast drag."""
    lab.open(name)
    lab.command("notebook:run-all-cells")
    for index, cell in enumerate(read(lab.folder / name).cells):
        if "explorer" in tags(cell):
            shown = lab.select(index)
            shown.locator("img").wait_for()
            handle = shown.locator(".noUi-handle").first
            handle.focus()
            lags = []
            for key in ["ArrowLeft", "ArrowRight"] * 8:
                lab.page.wait_for_timeout(100)
                at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute(
                    "aria-valuemin"
                )
                lags.append(lab.press("ArrowRight" if at_end else key))
            yield median(lags) / 1000, lab.drag(handle) / 1000
    lab.close()


def browser() -> None:
    table("Explorer in lesson", "Key press to picture", "Against `interact`", "Lag after a drag")
    with running_lab() as lab:
        cell = nbformat.v4.new_code_cell(INTERACT, metadata={"tags": ["explorer"]})
        notebook = nbformat.v4.new_notebook(cells=[cell], metadata=METADATA)
        nbformat.write(notebook, lab.folder / "interact.ipynb")
        ((peer, drag),) = _lags(lab, "interact.ipynb")
        row("three-panel `interact`", ms(peer), "", ms(drag))
        for path in LESSONS:
            for lag, drag in _lags(lab, path.name):
                row(path.stem, ms(lag), f"{peer / lag:.1f}x", ms(drag))
