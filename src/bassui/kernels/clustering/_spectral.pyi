import numpy as np
from numpy.typing import NDArray

from bassui.kernels.clustering.unit_rows import UnitRows

def normalized_affinity(matrix: UnitRows, rows: NDArray[np.int32]) -> NDArray[np.float64]: ...
def cluster_directions(points: NDArray[np.float64]) -> NDArray[np.int32]: ...
