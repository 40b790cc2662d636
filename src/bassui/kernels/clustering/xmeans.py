"""X^M-means: k-means that chooses its splits by minimum description length (section 4.1)."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from bassui.errors import LimitError, check_choice, check_integer
from bassui.kernels.clustering._two_means import Bisector
from bassui.kernels.clustering._xmeans import XMeans
from bassui.kernels.clustering.simd import instruction_set
from bassui.kernels.clustering.unit_rows import UnitRows

Distortion = Literal["pooled", "paper"]
Stop = Literal["length", "mdl"]
DISTORTIONS, STOPS = get_args(Distortion), get_args(Stop)

MAX_RESTARTS = 100_000
MAX_SEED = 2**64 - 1
# The printed distortion cuts off one row per split, so its time grows with the square of the rows.
MAX_ROWS_FOR_PAPER_DISTORTION = 2_000


@dataclass(frozen=True, kw_only=True)
class XMeansOptions:
    """How to cluster; see `xm_means`."""

    distortion: Distortion = "pooled"
    stop: Stop = "length"
    restarts: int = 200
    seed: int = 0

    def __post_init__(self) -> None:
        check_choice("distortion", self.distortion, DISTORTIONS)
        check_choice("stop", self.stop, STOPS)
        check_integer("restarts", self.restarts, 1, MAX_RESTARTS)
        check_integer("seed", self.seed, 0, MAX_SEED)

    def hierarchy(self, matrix: UnitRows, rows: NDArray[np.int32]) -> XMeans:
        """The nested clusterings of these `rows`, which are computed as they are asked for."""
        per_size = self.distortion == "paper"
        if per_size and len(rows) > MAX_ROWS_FOR_PAPER_DISTORTION:
            raise LimitError(
                f"the 'paper' distortion takes quadratic time, and is limited to "
                f"{MAX_ROWS_FOR_PAPER_DISTORTION:,} sentences; got {len(rows):,}. Use 'pooled'"
            )
        bisector = Bisector(matrix, per_size, self.restarts, self.seed, instruction_set())
        return XMeans(bisector, rows, self.stop == "mdl")


def xm_means(
    X: Any,
    k: int,
    *,
    distortion: Distortion = "pooled",
    stop: Stop = "length",
    restarts: int = 200,
    seed: int = 0,
) -> NDArray[np.int32]:
    """Cluster the rows of `X`, a NumPy array or a SciPy sparse matrix, by their cosines.

    Returns a label per row, numbered from 0 in order of first appearance. There are `k` clusters
    unless the distinct rows run out, or `stop="mdl"` finds that no split shortens the description.

    Each split is the best of `restarts` runs of 2-means, judged by `distortion`: "pooled" adds the
    two sides' squared errors, and "paper" divides each by its side's size first.
    """
    options = XMeansOptions(distortion=distortion, stop=stop, restarts=restarts, seed=seed)
    k = check_integer("k", k, 1)
    matrix = UnitRows.from_matrix(X)
    rows = np.arange(matrix.n_rows, dtype=np.int32)
    return options.hierarchy(matrix, rows).labels(min(k, len(rows)))
