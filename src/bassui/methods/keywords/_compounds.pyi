import numpy as np
from numpy.typing import NDArray

from bassui.methods.keywords._tokens import Tokens

SIGNALS: tuple[str, ...]

class Compounds:
    def __init__(self, tokens: Tokens, idf: NDArray[np.float64]) -> None: ...
    def place(self, id: int) -> tuple[int, int, int]: ...
    def signals(self) -> NDArray[np.float64]: ...
