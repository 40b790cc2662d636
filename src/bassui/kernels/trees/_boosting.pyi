import numpy as np
from numpy.typing import NDArray

RULE: np.dtype[np.void]

def best_test(
    levels: NDArray[np.int32],
    first_levels: NDArray[np.intp],
    n_values: NDArray[np.int32],
    labels: NDArray[np.int32],
    weights: NDArray[np.float64],
    rows: NDArray[np.intp],
) -> tuple[float, int, int, int]: ...
def sum_predictions(
    root: float, rules: NDArray[np.void], n_values: NDArray[np.int32], X: NDArray[np.float64]
) -> NDArray[np.float64]: ...
