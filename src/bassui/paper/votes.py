"""How far the judges agree (Table 3), and where their votes fall (Figures 2 to 4)."""

from collections.abc import Iterator, Sequence

import msgspec
import numpy as np

from bassui.evaluation.bootstrap import Values
from bassui.evaluation.cases import overall_and_by_genre
from bassui.evaluation.comparison import Scoring
from bassui.evaluation.metrics import kappa
from bassui.methods.learned.labels import Votes

N_BLOCKS = 10


class Agreement(msgspec.Struct, frozen=True):
    """A row of Table 3. As in the paper, it is over the sentences of all documents."""

    threshold: int
    documents: int
    """Those with a positive sentence, which are the ones scored."""
    sentences: int
    positives: int
    negatives: int
    kappa: float | None


class VoteShares(msgspec.Struct, frozen=True):
    """The share of the positive sentences' votes in each tenth of the text."""

    threshold: int
    genre: str | None
    documents: int
    shares: list[float]


def agreement(votes: Sequence[Votes], threshold: int) -> Agreement:
    counts = np.concatenate([one.counts for one in votes])
    # Totals with no number of judges cannot show agreement, and neither can one judge.
    n_judges = np.repeat([one.n_judges or 1 for one in votes], [len(one.counts) for one in votes])
    is_positive = counts >= threshold
    return Agreement(
        threshold=threshold,
        documents=sum([bool(one.counts.max() >= threshold) for one in votes]),
        sentences=len(counts),
        positives=int(is_positive.sum()),
        negatives=int((~is_positive).sum()),
        kappa=kappa(counts * is_positive, n_judges),
    )


def votes_by_block(scoring: Scoring) -> Values:
    """Shape (cases, blocks): the votes of the positive sentences.

    A sentence that lies across blocks shares its votes among them. Otherwise short texts would
    leave some blocks empty and fill others twice, and even votes would show peaks.
    """
    edges = np.linspace(0, 1, N_BLOCKS + 1)
    rows = []
    for case, labels in zip(scoring.cases, scoring.labels, strict=True):
        assert case.votes is not None
        so_far = np.append(0, np.cumsum(case.votes.counts * labels))
        rows.append(np.interp(edges * len(labels), np.arange(len(so_far)), so_far))
    return np.diff(rows)


def vote_shares(scoring: Scoring) -> Iterator[VoteShares]:
    assert scoring.threshold is not None
    blocks = votes_by_block(scoring)
    for genre, rows in overall_and_by_genre(scoring.cases).items():
        totals = blocks[rows].sum(axis=0)
        yield VoteShares(scoring.threshold, genre, len(rows), (totals / totals.sum()).tolist())
