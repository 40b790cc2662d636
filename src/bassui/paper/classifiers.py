"""The tree as a classifier of sentences: its errors (Table 4) and its precision (Table 5)."""

from collections.abc import Iterator
from functools import partial

import msgspec
import numpy as np

from bassui.evaluation.cases import overall_and_by_genre
from bassui.evaluation.comparison import Comparison, Extracts, Labels, Scoring
from bassui.methods.learned.dt import DT
from bassui.methods.length import Length

_C45 = {
    "c45-100": partial(DT.fit, pruning="c45", confidence=1.0),
    "c45-25": partial(DT.fit, pruning="c45", confidence=0.25),
}


class ErrorRate(msgspec.Struct, frozen=True):
    """The share of held-out sentences that a classifier gets wrong."""

    threshold: int
    classifier: str
    """One of "c45-100", "c45-25", "mdl", "all-negative" and "all-positive"."""
    error: float
    nodes: float | None
    """The size of the tree that classified a document, on average."""


class Precision(msgspec.Struct, frozen=True):
    """Micro-precision (eq. 4); None where the tree classes no sentence as positive."""

    threshold: int
    genre: str | None
    true_positives: int
    classed_positive: int
    precision: float | None


def error_rates(comparison: Comparison, scoring: Scoring) -> Iterator[ErrorRate]:
    assert scoring.threshold is not None
    truth = np.concatenate(scoring.labels)
    if DT.name in scoring.extracts:
        positives = dict(zip(scoring.cases, scoring.labels, strict=True))
        others = comparison.run(
            _C45, scoring.cases, positives.__getitem__, scoring.threshold, [Length.of(1)]
        )
        for name, extracts in (others | {"mdl": scoring.extracts[DT.name]}).items():
            error = np.mean(np.concatenate(_classes(extracts)) != truth)
            sizes = [
                one.summarizer.tree.n_nodes for one in extracts if isinstance(one.summarizer, DT)
            ]
            yield ErrorRate(scoring.threshold, name, float(error), float(np.mean(sizes)))
    yield ErrorRate(scoring.threshold, "all-negative", float(truth.mean()), None)
    # The paper's baseline is its larger class. With more generous judges, that is this one.
    yield ErrorRate(scoring.threshold, "all-positive", float((~truth).mean()), None)


def precisions(scoring: Scoring) -> Iterator[Precision]:
    assert scoring.threshold is not None
    if DT.name not in scoring.extracts:
        return
    pairs = zip(_classes(scoring.extracts[DT.name]), scoring.labels, strict=True)
    counts = np.array([((classed & truth).sum(), classed.sum()) for classed, truth in pairs])
    for genre, rows in overall_and_by_genre(scoring.cases).items():
        right, classed = counts[rows].sum(axis=0).tolist()
        yield Precision(
            scoring.threshold, genre, right, classed, right / classed if classed else None
        )


def _classes(extracts: list[Extracts]) -> list[Labels]:
    """A tree's score is P(Select)."""
    return [one.scores > 0.5 for one in extracts]
