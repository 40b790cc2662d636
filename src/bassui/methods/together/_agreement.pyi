import numpy as np
from numpy.typing import NDArray

from bassui.methods.together._terms import Vectors

def choose(
    vectors: Vectors,
    texts: list[str],
    standing: NDArray[np.float64],
    factors: NDArray[np.float64],
    sizes: NDArray[np.int32],
    count: int,
    chars: int,
) -> tuple[NDArray[np.float64], dict[int, int]]: ...
