"""Which method to use for each genre, and how sure that is."""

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
from bassui.evaluation.cases import overall_and_by_genre
from bassui.evaluation.compared import LEAD, RANDOM
from bassui.evaluation.comparison import Scoring

# Below this, bootstrap intervals are too narrow to decide by.
MIN_FOR_VERDICT = 10

Verdict = Literal["clear", "close", "chance", "few"]


class Advice(msgspec.Struct, frozen=True):
    """The method for a genre, by F1 averaged over the ratios."""

    genre: str | None
    threshold: int
    documents: int
    use: str
    f1: float
    against: str
    """LEAD or, where that is the method to use, the best of the others."""
    difference: float
    interval: Interval | None
    verdict: Verdict
    """Ahead of `against`, too close to tell, no better than chance, or too few documents."""
    rivals: list[str]
    """The other methods that are not shown to be behind `use`."""
    highest: str
    """The method with the highest mean in this genre."""
    highest_f1: float
    highest_share: float | None
    """The share of the resamples in which no method is ahead of that one."""


def advise(scoring: Scoring, seed: int) -> Iterator[Advice]:
    """The best method overall, and for each genre the same, unless another is shown to be better.

    The highest mean among a genre's few documents is mostly luck, so it has to earn the change.
    """
    assert scoring.threshold is not None
    by_method = scoring.by_method()
    del by_method[RANDOM]
    methods = list(by_method)  # LEAD comes first, and so wins ties
    values = np.column_stack(list(by_method.values()))
    overall, lead = int(values.mean(axis=0).argmax()), methods.index(LEAD)
    n_others = max(len(methods) - 1, 1)
    for genre, rows in overall_and_by_genre(scoring.cases).items():
        means, resampled = values[rows].mean(axis=0), resampled_means(values[rows], seed)
        order = np.argsort(-means, kind="stable").tolist()
        has_interval, has_verdict = len(rows) >= MIN_FOR_INTERVAL, len(rows) >= MIN_FOR_VERDICT

        highest = order[0]
        has_own_choice = has_verdict and (
            _gap(resampled, highest, overall, n_others)[0] > 0
            or _gap(resampled, lead, overall)[0] > 0
        )
        use = highest if has_own_choice else overall
        others = [one for one in order if one != use]
        against = others[0] if use == lead and others else lead
        # A method that was chosen for its score on these very documents is favoured by luck.
        n_tried = n_others if genre is None or has_own_choice else 1
        interval = _gap(resampled, use, against, n_tried)

        verdict: Verdict = "few"
        if has_verdict:
            others = [one for one in others if _gap(resampled, use, one, n_tried)[0] <= 0]
            over_chance = resampled_means(scoring.above_chance[methods[use]][rows], seed)
            verdict = "clear" if interval[0] > 0 else "close"
            if interval_of(over_chance, n_tried)[0] <= 0:
                verdict = "chance"
        share = np.mean(resampled[:, highest] >= resampled.max(axis=1))
        yield Advice(
            genre=genre,
            threshold=scoring.threshold,
            documents=len(rows),
            use=methods[use],
            f1=float(means[use]),
            against=methods[against],
            difference=float(means[use] - means[against]),
            interval=interval if has_interval else None,
            verdict=verdict,
            rivals=[methods[one] for one in others],
            highest=methods[highest],
            highest_f1=float(means[highest]),
            highest_share=float(share) if has_interval else None,
        )


def _gap(resampled: Values, first: int, second: int, n_comparisons: int = 1) -> Interval:
    return interval_of(resampled[:, first] - resampled[:, second], n_comparisons)
