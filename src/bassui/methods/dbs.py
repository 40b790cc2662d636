"""DBS, diversity-based summarization (section 4)."""

from dataclasses import dataclass

from bassui.kernels.clustering.unit_rows import UnitRows
from bassui.kernels.clustering.xmeans import XMeansOptions
from bassui.methods.base import Rows
from bassui.methods.clustering import Clusterer, ClusteringSummarizer


@dataclass(frozen=True)
class DBS(ClusteringSummarizer, XMeansOptions):
    """Finds a text's topics with X^M-means, and takes the weightiest sentence of each.

    `DBS(distortion="paper", stop="mdl", candidates="all")` is the method as printed.
    """

    name = "dbs"

    def __post_init__(self) -> None:
        ClusteringSummarizer.__post_init__(self)
        XMeansOptions.__post_init__(self)

    def clusterer(self, vectors: UnitRows, rows: Rows) -> Clusterer:
        return self.hierarchy(vectors, rows).labels

    @property
    def fills_length(self) -> bool:
        return self.stop == "length"
