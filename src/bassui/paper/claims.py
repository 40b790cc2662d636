"""Figures that bear on the three claims of the paper's abstract. F1 is averaged over the ratios."""

from collections.abc import Iterator
from typing import Literal

import msgspec
import numpy as np

from bassui.evaluation.bootstrap import (
    MIN_FOR_INTERVAL,
    Interval,
    Values,
    interval_of,
    resampled_means,
)
from bassui.evaluation.compared import DBS_AS_PRINTED
from bassui.evaluation.comparison import Scoring
from bassui.methods.dbs import DBS
from bassui.methods.learned.dt import DT
from bassui.paper.votes import votes_by_block

OPENING_BLOCKS = 3
Claim = Literal["clustering", "agreement", "structure"]


class Contrast(msgspec.Struct, frozen=True):
    """Two means, and how sure it is that they differ.

    - "clustering": the F1 of the tree, then that of `method`, a form of DBS.
    - "agreement": the method's F1 above chance at the lowest threshold, then at `threshold`, on
      the same documents. Plain F1 would fall for any method, as positives grow scarce.
    - "structure": its F1 above chance on the half of the documents whose votes lie least in the
      opening, then on the other half.
    """

    claim: Claim
    method: str
    threshold: int | None
    documents: int
    first: float
    second: float
    difference: float
    interval: Interval | None


def contrasts(scorings: list[Scoring], headline: Scoring, seed: int) -> Iterator[Contrast]:
    for scoring in scorings:
        yield from _clustering(scoring, seed)
    for scoring in scorings[1:]:
        yield from _agreement(scorings[0], scoring, seed)
    yield from _structure(headline, seed)


def _clustering(scoring: Scoring, seed: int) -> Iterator[Contrast]:
    f1 = scoring.by_method()
    for method in (DBS_AS_PRINTED, DBS.name):
        if method in f1 and DT.name in f1:
            yield _paired("clustering", method, scoring, f1[DT.name], f1[method], seed)


def _agreement(lowest: Scoring, higher: Scoring, seed: int) -> Iterator[Contrast]:
    row_of = {case: row for row, case in enumerate(lowest.cases)}
    rows, before = [row_of[case] for case in higher.cases], lowest.above_chance
    for method, after in higher.above_chance.items():
        if method in before:
            yield _paired("agreement", method, higher, before[method][rows], after, seed)


def _structure(scoring: Scoring, seed: int) -> Iterator[Contrast]:
    blocks = votes_by_block(scoring)
    opening = blocks[:, :OPENING_BLOCKS].sum(axis=1) / blocks.sum(axis=1)
    is_early = opening.round(9) > np.median(opening).round(9)
    if min(is_early.sum(), (~is_early).sum()) < MIN_FOR_INTERVAL:
        return
    for method, gains in scoring.above_chance.items():
        spread, early = gains[~is_early], gains[is_early]
        # The halves hold different documents, so they are drawn independently.
        interval = interval_of(resampled_means(early, seed) - resampled_means(spread, seed + 1))
        figures = _means(spread, early)
        yield Contrast("structure", method, scoring.threshold, len(gains), *figures, interval)


def _paired(
    claim: Claim, method: str, scoring: Scoring, first: Values, second: Values, seed: int
) -> Contrast:
    has_interval = len(first) >= MIN_FOR_INTERVAL
    interval = interval_of(resampled_means(second - first, seed)) if has_interval else None
    return Contrast(claim, method, scoring.threshold, len(first), *_means(first, second), interval)


def _means(first: Values, second: Values) -> tuple[float, float, float]:
    return float(first.mean()), float(second.mean()), float(second.mean() - first.mean())
