"""DBS with the decision tree choosing within each cluster (section 7)."""

from dataclasses import dataclass, field

from bassui.kernels.clustering.xmeans import XMeansOptions
from bassui.methods.analysis import Analysis
from bassui.methods.base import Scores
from bassui.methods.dbs import DBS
from bassui.methods.learned.dt import DT
from bassui.methods.length import Length
from bassui.methods.summary import Summary
from bassui.weights.frequencies import Frequencies
from bassui.words.words import DEFAULT_SEGMENTER, Segmenter


@dataclass(frozen=True, kw_only=True)
class DBSDT(DT, XMeansOptions):
    """Finds topics as `DBS` does, and takes from each the sentence that `DT` rates highest."""

    name = "dbs-dt"
    file_version = 2

    frequencies: Frequencies = None
    segmenter: Segmenter = DEFAULT_SEGMENTER
    selector: DBS = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        options = {name: getattr(self, name) for name in DBS.option_names()}
        object.__setattr__(self, "selector", DBS(**options))
        object.__setattr__(self, "frequencies", self.selector.frequencies)

    def select(self, analysis: Analysis, scores: Scores, length: Length) -> Summary:
        return self.selector.select(analysis, scores, length)
