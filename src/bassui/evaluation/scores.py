"""The figures of an evaluation."""

import msgspec

from bassui.evaluation.bootstrap import Interval


class Setup(msgspec.Struct, frozen=True):
    """How the figures were made."""

    documents: int
    methods: list[str]
    cross_validated: list[str]
    frequencies: str
    """The df table: "input", "bundled" or "given"."""
    folds: int
    seed: int
    resamples: int
    level: float


class Score(msgspec.Struct, frozen=True, gc=False):
    """One method's mean over the documents of a genre, at one length."""

    method: str
    genre: str | None
    """None for all documents."""
    metric: str
    """Against votes "f1"; against summaries "rouge1", "rouge2" or "rougeL"."""
    threshold: int | None
    ratio: float | None
    sentences: int | None
    chars: int | None
    documents: int
    mean: float
    difference: float
    """From LEAD's mean."""
    interval: Interval | None
    """Of the difference, by a paired bootstrap; None for too few documents."""
