"""The benchmark: `python -m tools.bench [SECTION ...]`. docs/performance.md explains the method."""

import time
from collections.abc import Callable


def race(*contenders: Callable[[], object], rounds: int = 5) -> list[float]:
    """Each contender's best time for one call, in seconds. They take turns, so noise hits all."""
    best = []
    for contender in contenders:
        start = time.perf_counter()
        contender()
        best.append(time.perf_counter() - start)
    repeats = [max(1, min(1000, int(0.02 / first))) for first in best]
    for _round in range(rounds):
        for k, contender in enumerate(contenders):
            start = time.perf_counter()
            for _call in range(repeats[k]):
                contender()
            best[k] = min(best[k], (time.perf_counter() - start) / repeats[k])
    return best


def table(*headings: str) -> None:
    print("\n| " + " | ".join(headings) + " |\n" + "|---" * len(headings) + "|")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms" if seconds >= 0.1 else f"{seconds * 1000:.3g} ms"


def versus(work: str, peer: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    a, b = race(ours, theirs)
    row(work, ms(a), peer, ms(b), f"{b / a:.2f}x")
