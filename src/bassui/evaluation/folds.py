"""Cross-validation by document."""

from collections.abc import Sequence

import numpy as np

from bassui.errors import InputError
from bassui.evaluation.cases import Case, by_genre
from bassui.evaluation.compared import Fit
from bassui.methods.base import Summarizer
from bassui.methods.learned.training import Example


def assign_folds(cases: Sequence[Case], n_folds: int, seed: int) -> list[int]:
    """Each case's fold. Every genre is shuffled and dealt out in turn, like cards.

    Copies of one text share a fold, or else a model would be scored on what it had learnt.
    """
    draw = np.random.default_rng(seed)
    texts = [case.analysis.document.text for case in cases]
    dealt: dict[str, int] = {}
    for indices in by_genre(cases).values():
        for index in draw.permutation(indices).tolist():
            dealt.setdefault(texts[index], len(dealt) % n_folds)
    return [dealt[text] for text in texts]


def held_out_models(
    fit: Fit, examples: Sequence[Example], threshold: int, folds: Sequence[int]
) -> list[Summarizer]:
    """A model for each fold, trained on all the others."""
    if not any(folds):
        raise InputError("cross-validation needs two documents or more")
    return [
        fit([one for one, fold in zip(examples, folds, strict=True) if fold != held], threshold)
        for held in range(max(folds) + 1)
    ]
