"""How the reader stops, and how it names lines."""

from collections.abc import Iterable
from pathlib import Path

from nnlib._support.language import _


class TableError(ValueError):
    """Something to mend in the file or the call. A notebook shows it with no traceback."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


class MissingFile(TableError, FileNotFoundError):
    pass


def stop(text: str, /, **values: object) -> TableError:
    return TableError(_(text, **values))


def listed(items: Iterable[object]) -> str:
    texts = [str(item) for item in items]
    return ", ".join(texts[:20]) + (f", … ({len(texts)})" if len(texts) > 20 else "")


def line_numbers(lines: Iterable[object]) -> str:
    """For a sentence. In Japanese, "7, 275" would read as one number."""
    numbers = [str(line) for line in lines]
    if len(numbers) > 20:
        numbers[19:] = [f"{numbers[19]} … {numbers[-1]}"]
    return _(", ").join(numbers)


def check_size(path: Path, size: int, limit: int, unit: str = "MB") -> None:
    if size > limit * 1e6:
        text = _("{name} holds {size:,.0f} {unit}, and the limit is {limit}. Save a smaller table.")
        raise stop(text, name=path.name, size=size / 1e6, unit=unit, limit=limit)
