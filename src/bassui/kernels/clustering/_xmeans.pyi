from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bassui.kernels.clustering._two_means import Bisector

def description_length(
    sizes: Sequence[int], error: float, n_columns: int, max_clusters: int
) -> float: ...

class XMeans:
    def __init__(
        self, bisector: Bisector, rows: NDArray[np.int32], stop_at_minimum: bool
    ) -> None: ...
    def labels(self, n_clusters: int) -> NDArray[np.int32]: ...
