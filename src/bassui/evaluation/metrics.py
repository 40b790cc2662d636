"""How well a summary agrees with people, and they with each other (section 6)."""

from collections.abc import Collection, Set

import numpy as np
from numpy.typing import ArrayLike


def corrected_f1(picks: Collection[int], positives: Set[int], n_asked: int | None = None) -> float:
    """F1, with recall taken over no more positives than the summary could hold (eq. 5).

    That is `n_asked`, for a method that may stop short, or else the number of `picks`.
    """
    hits = len(positives & set(picks))
    reachable = min(len(picks) if n_asked is None else n_asked, len(positives))
    return 2 * hits / (len(picks) + reachable) if hits else 0.0


def chance_f1(n_picks: int, n_positives: int, n_sentences: int, n_asked: int) -> float:
    """The mean `corrected_f1` of all the summaries that have `n_picks` sentences."""
    hits = n_picks * n_positives / n_sentences
    return 2 * hits / (n_picks + min(n_asked, n_positives))


def kappa(votes: ArrayLike, n_judges: ArrayLike) -> float | None:
    """Siegel and Castellan's (Fleiss's) κ, given each sentence's votes and number of judges.

    Sentences with one judge say nothing of agreement. None if no others are left, or if all
    judgments are alike.
    """
    yes, judges = np.broadcast_arrays(np.asarray(votes, float), np.asarray(n_judges, float))
    yes, judges = yes[judges > 1], judges[judges > 1]
    if not 0 < yes.sum() < judges.sum():
        return None
    observed_discord = np.mean(2 * yes * (judges - yes) / (judges * (judges - 1)))
    share = yes.sum() / judges.sum()
    return float(1 - observed_discord / (2 * share * (1 - share)))
