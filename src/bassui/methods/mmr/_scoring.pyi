import numpy as np
from numpy.typing import NDArray

from bassui.methods.mmr._signals import Measurements

WORDING_SLOTS: int
WORDING_PRIOR: int
WORDING_UNIT: float

class Mixture:
    def __init__(
        self,
        roles: NDArray[np.uint8],
        weights: NDArray[np.float32],
        centres: NDArray[np.float32],
        spreads: NDArray[np.float32],
        summary_sizes: NDArray[np.float32],
        wording: NDArray[np.uint16],
    ) -> None: ...
    def rescore(self, measured: Measurements, logs: NDArray[np.float64]) -> float: ...

def finish(
    measured: Measurements, logs: NDArray[np.float64], weights: NDArray[np.float32]
) -> None: ...
