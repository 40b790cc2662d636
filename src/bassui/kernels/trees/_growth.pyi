import numpy as np
from numpy.typing import NDArray

def grow(
    X: NDArray[np.float64], labels: NDArray[np.int32], n_classes: int, n_values: NDArray[np.int32]
) -> tuple[NDArray[np.void], NDArray[np.int32]]: ...
