"""The selector that takes the best sentence of each cluster (section 4.2)."""

from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bassui.kernels.clustering.unit_rows import UnitRows
from bassui.methods._selection import best_of_clusters, fill_by_score
from bassui.methods.analysis import Analysis
from bassui.methods.base import Rows, Scores, WeightedSummarizer
from bassui.methods.length import UNLIMITED, Length
from bassui.methods.summary import Summary
from bassui.text._joining import show

Clusterer = Callable[[int], NDArray[np.int32]]
"""Given k, labels each sentence with one of at most k clusters, or with -1 if it is left out."""


@dataclass(frozen=True)
class ClusteringSummarizer(WeightedSummarizer):
    """Makes as many clusters as sentences are wanted, and takes the best of each."""

    @abstractmethod
    def clusterer(self, vectors: UnitRows, rows: Rows) -> Clusterer:
        """Prepare to cluster these `rows`, of which there is at least one."""

    @property
    def fills_length(self) -> bool:
        """Whether to add sentences by score where the clusters give too few."""
        return True

    def select(self, analysis: Analysis, scores: Scores, length: Length) -> Summary:
        document, texts = analysis.document, analysis.document.texts
        rows, count = self.candidate_rows(document), length.count(len(texts))
        cluster = self.clusterer(analysis.weights(self.frequencies), rows)

        k = min(count, len(rows))
        if length.chars != UNLIMITED:

            def chars_with(k: int) -> int:
                return len(show(document, sorted(best_of_clusters(cluster(k), texts, scores))))

            k = _largest_within(length.chars, chars_with, k)

        labels = cluster(k or 1)
        picks = best_of_clusters(labels, texts, scores) if k else []
        if self.fills_length or not picks:
            most = count if self.fills_length else 1
            picks = fill_by_score(picks, document, scores, rows, most, length.chars)
        return Summary(document, scores, picks, rows, labels)


def _largest_within(budget: int, cost: Callable[[int], int], most: int) -> int:
    """The largest k up to `most` whose rising `cost` fits, or 0. It tries none above 2k + 1."""
    fitting = 0
    while fitting < most and cost(trial := min(2 * fitting or 1, most)) <= budget:
        fitting = trial
    too_many = min(2 * fitting, most)
    return fitting + bisect_right(range(fitting + 1, too_many), budget, key=cost)
