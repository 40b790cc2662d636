import numpy as np
from numpy.typing import NDArray

from bassui.words.words import Words

class Vectors:
    def __init__(
        self,
        words: Words,
        idf: NDArray[np.float64] | None,
        firsts: NDArray[np.int32],
        wanted: NDArray[np.bool_],
    ) -> None: ...
    def to_lists(self) -> tuple[list[list[tuple[int, float]]], list[int]]: ...
