import numpy as np
from numpy.typing import NDArray

NODE: np.dtype[np.void]

def find_nodes(nodes: NDArray[np.void], X: NDArray[np.float64]) -> NDArray[np.intp]: ...
def breadth_first(nodes: NDArray[np.void]) -> NDArray[np.int32]: ...
