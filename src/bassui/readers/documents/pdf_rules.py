"""What the ruled lines of a PDF page say of its text. Here x runs along the lines of text."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

THICKEST_RULE = 3.5
_MAX_RULES = 1000  # a page with more is a drawing
_TOUCH = 1.0  # points


class Rule(NamedTuple):
    level: float
    start: float
    end: float


def rules_along(boxes: Iterable[list[float]]) -> list[Rule]:
    """The thin boxes that run along x, joined where they are drawn in pieces."""
    pieces = sorted(
        Rule(round(y0 + y1) / 2, min(x0, x1), max(x0, x1))
        for x0, y0, x1, y1 in boxes
        if abs(y1 - y0) <= THICKEST_RULE < abs(x1 - x0)
    )
    rules = pieces[:1]
    for piece in pieces[1:]:
        level, start, end = rules[-1]
        if piece.level == level and piece.start < end + _TOUCH:
            rules[-1] = Rule(level, start, max(end, piece.end))
        else:
            rules.append(piece)
    return rules[:_MAX_RULES]


def struck(x: Floats, y: Floats, width: Floats, size: Floats, rules: list[Rule]) -> list[int]:
    """Text is struck by a rule through its middle, which starts and ends where it does."""
    found: list[int] = []
    for level, start, end in rules:
        crossed = np.flatnonzero((start < x) & (x < end) & (abs(y - level) < size / 5))
        if width[crossed].sum() > 0.7 * (end - start - THICKEST_RULE):
            found += crossed.tolist()
    return found


def cells_around(x: Floats, y: Floats, rules: list[Rule], walls: list[Rule]) -> Floats:
    """The left, right, top and bottom of each point's cell, which are infinite where it is open.

    Only a rule that meets a wall of the cell can close it, so an underline does not.
    """
    cells = np.tile([[-np.inf], [np.inf]], (2, len(x)))
    left, right, top, bottom = cells
    reaches = np.zeros((2, 2, len(x)))  # where the left and the right wall start and end
    for level, start, end in walls:
        beside = (start < y) & (y < end)
        nearer = (left < level) & (level < x), (x <= level) & (level < right)
        for side, reach, is_nearer in zip((left, right), reaches, nearer, strict=True):
            points = np.flatnonzero(beside & is_nearer)
            side[points], reach[:, points] = level, [[start - _TOUCH], [end + _TOUCH]]
    for level, start, end in rules if walls else ():
        meets = (start - _TOUCH < cells[:2]) & (cells[:2] < end + _TOUCH)
        meets &= (reaches[:, 0] < level) & (level < reaches[:, 1])
        closes = (start < x) & (x < end) & meets.any(axis=0)
        np.maximum(top, level, out=top, where=closes & (level < y))
        np.minimum(bottom, level, out=bottom, where=closes & (level >= y))
    return cells.T
