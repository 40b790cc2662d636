import numpy as np
from numpy.typing import NDArray

def collapse(nodes: NDArray[np.void], counts: NDArray[np.int32]) -> None: ...
def prune_by_mdl(nodes: NDArray[np.void], counts: NDArray[np.int32], n_columns: int) -> None: ...
def prune_by_errors(
    nodes: NDArray[np.void],
    counts: NDArray[np.int32],
    X: NDArray[np.float64],
    labels: NDArray[np.int32],
    confidence: float,
    deviate: float,
) -> None: ...
