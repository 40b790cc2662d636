import numpy as np
from numpy.typing import NDArray

def feature_table(
    texts: list[str], paragraphs: NDArray[np.int32], endings: list[int]
) -> NDArray[np.float64]: ...
