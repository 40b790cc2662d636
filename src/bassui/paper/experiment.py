"""`experiment`: the study of Nomoto and Matsumoto (2004) on the caller's own votes."""

from collections.abc import Iterable
from itertools import chain
from operator import attrgetter

import numpy as np

from bassui.errors import InputError, check_integer
from bassui.evaluation.cases import Records
from bassui.evaluation.compared import ALL, DBS_AS_PRINTED, Methods, labelled
from bassui.evaluation.comparison import Comparison, Scoring
from bassui.evaluation.evaluate import (
    DEFAULT_FOLDS,
    as_lengths,
    as_thresholds,
    score_votes,
    scores_of,
)
from bassui.evaluation.scores import Score
from bassui.methods.length import Length
from bassui.paper.advice import advise
from bassui.paper.claims import contrasts
from bassui.paper.classifiers import error_rates, precisions
from bassui.paper.samples import samples
from bassui.paper.study import Study
from bassui.paper.votes import agreement, vote_shares
from bassui.text.document import MAX_CHARS
from bassui.weights.frequencies import Frequencies
from bassui.words.words import DEFAULT_SEGMENTER, Segmenter

PAPER_METHODS = ("dt", DBS_AS_PRINTED, "dbs")
PAPER_RATIOS = (0.1, 0.2, 0.3, 0.4, 0.5)
PAPER_MOST_VOTES = 5
DEFAULT_SAMPLES = 3


def experiment(
    records: Records,
    methods: Methods = ALL,
    *,
    threshold: int | Iterable[int] | None = None,
    ratio: float | Iterable[float] = PAPER_RATIOS,
    frequencies: Frequencies = None,
    segmenter: Segmenter = DEFAULT_SEGMENTER,
    folds: int = DEFAULT_FOLDS,
    seed: int = 0,
    n_samples: int = DEFAULT_SAMPLES,
    workers: int | None = None,
    max_chars: int = MAX_CHARS,
) -> Study:
    """Run the paper's study on `records` that have votes. `.save(folder)` writes the report.

    Args:
        methods: Those that take part beside the paper's own.
        threshold: By default, each from 1 to the number of judges, 5 at most.
        n_samples: How many of the documents to quote whole.

    The other arguments are those of `evaluate`.
    """
    thresholds = None if threshold is None else as_thresholds(threshold)
    lengths = sorted(
        as_lengths(ratio=ratio) or as_lengths(ratio=PAPER_RATIOS), key=attrgetter("ratio")
    )
    n_samples = check_integer("n_samples", n_samples, 0)
    given = labelled(PAPER_METHODS) + labelled(methods)
    comparison = Comparison(
        records, given, frequencies, folds, seed, workers, max_chars, {"segmenter": segmenter}
    )

    votes = [case.votes for case in comparison.cases if case.votes]
    if not votes:
        raise InputError(
            "the study needs records with judges or votes; for reference summaries, use evaluate"
        )
    if n_unvoted := len(comparison.cases) - len(votes):
        comparison.notes.append(f"documents with no votes are left out: {n_unvoted:,}")
    if n_unknown := sum(one.n_judges is None for one in votes):
        comparison.notes.append(
            f"documents with votes but no n_judges are left out of κ: {n_unknown:,}"
        )
    if thresholds is None:
        n_judges = max(one.n_judges or int(one.counts.max()) for one in votes)
        thresholds = list(range(1, min(max(n_judges, 1), PAPER_MOST_VOTES) + 1))
    scorings = score_votes(comparison, thresholds, lengths)
    if not scorings:
        raise InputError(comparison.notes[-1])

    seed, headline = comparison.seed, _headline(scorings)
    whole, halved = _with_half_dropped(comparison)
    return Study(
        setup=comparison.setup(),
        notes=comparison.notes,
        scores=[score for scoring in scorings for score in scores_of(scoring, seed)],
        averages=[score for scoring in scorings for score in scores_of(scoring.averaged(), seed)],
        advice=list(advise(headline, seed)),
        agreement=[agreement(votes, threshold) for threshold in thresholds],
        error_rates=list(error_rates(comparison, scorings[0])),
        precisions=list(chain.from_iterable(map(precisions, scorings))),
        vote_shares=list(chain.from_iterable(map(vote_shares, scorings))),
        whole=whole,
        halved=halved,
        contrasts=list(contrasts(scorings, headline, seed)),
        samples=list(samples(headline, n_samples)),
    )


def _headline(scorings: list[Scoring]) -> Scoring:
    """The one to advise by. One vote is one judge's taste, so K = 2 if most documents have it."""
    lowest, *others = scorings
    if lowest.threshold == 1 and others and 2 * len(others[0].cases) > len(lowest.cases):
        return others[0]
    return lowest


def _with_half_dropped(comparison: Comparison) -> tuple[list[Score], list[Score]]:
    """Table 12: the scores with all K = 1 positives, and with a random half of them."""
    lengths, positives = [Length.of(ratio=PAPER_RATIOS[0])], comparison.at_threshold(1)
    whole = comparison.against_votes(positives, 1, lengths)

    pooled = np.concatenate(list(positives.values()))
    places = np.flatnonzero(pooled)
    pooled[np.random.default_rng(comparison.seed).permutation(places)[: len(places) // 2]] = False
    parts = np.split(pooled, np.cumsum([len(labels) for labels in positives.values()])[:-1])
    kept = {case: part for case, part in zip(positives, parts, strict=True) if part.any()}
    halved = comparison.against_votes(kept, 1, lengths)
    return list(scores_of(whole, comparison.seed)), list(scores_of(halved, comparison.seed))
