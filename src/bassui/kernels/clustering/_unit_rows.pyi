import numpy as np
from numpy.typing import NDArray

_Arrays = tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float32]]

def from_dense(matrix: NDArray[np.float64], n_nonzero: int) -> _Arrays: ...
def from_compressed(
    indptr: NDArray[np.int32], indices: NDArray[np.int32], data: NDArray[np.float64], n_columns: int
) -> _Arrays | None: ...
