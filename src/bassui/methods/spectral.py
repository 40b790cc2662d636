"""DBS with spectral clustering in place of X^M-means (section 7)."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from bassui.kernels.clustering.spectral import Spectrum, check_size
from bassui.kernels.clustering.unit_rows import UnitRows
from bassui.methods.analysis import Analysis
from bassui.methods.base import Rows
from bassui.methods.clustering import Clusterer, ClusteringSummarizer


@dataclass(frozen=True)
class Spectral(ClusteringSummarizer):
    """Takes the weightiest sentence of each spectral cluster. Limited to 2,000 sentences."""

    name = "spectral"

    def score(self, analysis: Analysis) -> ArrayLike:
        check_size(len(self.candidate_rows(analysis.document)))  # before any tokenizing
        return super().score(analysis)

    def clusterer(self, vectors: UnitRows, rows: Rows) -> Clusterer:
        return Spectrum(vectors, rows).labels
