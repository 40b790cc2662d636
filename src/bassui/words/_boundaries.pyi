from pathlib import Path

import numpy as np
from numpy.typing import NDArray

WEIGHTS_PATH: Path
FIRST_CHAR_ROW: int
FIRST_CODE_ROW: int
N_CODES: int
FIRST_BUCKETS: tuple[int, int, int, int]

def features_of(text: str) -> NDArray[np.uint32]: ...
