import numpy as np
from numpy.typing import NDArray

from bassui.words.words import Words

class Phrases:
    def __init__(self, words: Words, rows: NDArray[np.int32]) -> None: ...
