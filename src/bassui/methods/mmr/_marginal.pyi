import numpy as np
from numpy.typing import NDArray

from bassui.methods.mmr._phrases import Phrases

PRIOR_WORDS: int

def choose_marginal(
    phrases: Phrases,
    sizes: NDArray[np.int32] | None,
    scores: NDArray[np.float64],
    boosts: NDArray[np.float64],
    count: int,
    chars: int,
    summary_words: float,
) -> list[int]: ...
