"""A measured figure beside its target."""

from typing import NamedTuple


class Row(NamedTuple):
    name: str
    value: float
    unit: str
    at_most: float | None = None

    def show(self, value):
        if value is None:
            return ""
        if self.unit == "scikit-learn":
            return f"{1 / value:,.{0 if value < 0.1 else 1}f} × as fast as scikit-learn"
        if self.unit == "MB":
            return f"{value:.0f} MB"
        number = f"{value:.{3 if value < 0.1 else 2 if value < 10 else 1}f}"
        return f"{number} F" if self.unit == "F" else f"{number} × {self.unit}"

    @property
    def is_missed(self):
        return self.at_most is not None and self.value > self.at_most


def as_text(rows):
    lines = [
        f"{row.name:<66} {row.show(row.value):>32}"
        + (f"  target {row.show(row.at_most)}" if row.at_most else "")
        + ("  MISSED" if row.is_missed else "")
        for row in rows
    ]
    note = "Targets are for about 15 million characters; on less, start-up weighs more."
    return "\n".join([*lines, "", note])
