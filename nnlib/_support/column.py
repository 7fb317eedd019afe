"""A column of a user's table, and how its values are shown."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

Kind = Literal["number", "date", "duration", "category"]


@dataclass
class Column:
    name: str
    kind: Kind = "number"
    unit: str = ""
    categories: list[str] = field(default_factory=list)  # the value k stands for categories[k]
    style: str | None = None  # the file's decimal mark, or its order in a date or a duration

    def show(self, value: float) -> str:
        """A value as a person would write it."""
        if self.kind == "category":
            return self.categories[round(value)]
        if self.kind == "date":
            return str(np.datetime64(int(np.floor(value)), "D"))
        if self.kind == "duration":
            minutes, seconds = divmod(round(abs(value), 1), 60)
            clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:04.1f}".removesuffix(".0")
            return f"-{clock}" if value < 0 else clock
        return f"{amount(value)} {self.unit}".strip()


def amount(value: float) -> str:
    """Four digits or the whole part, whichever is longer, and never an exponent."""
    if abs(value) >= 9999.5:
        return f"{value:,.0f}"
    return np.format_float_positional(value + 0.0, 4, fractional=False, trim="-")
