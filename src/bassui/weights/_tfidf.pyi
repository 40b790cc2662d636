import numpy as np
from numpy.typing import NDArray

from bassui.words.words import Words

def inverse_frequencies(counts: NDArray[np.int64], n_documents: int) -> NDArray[np.float64]: ...
def sentence_frequencies(words: Words) -> NDArray[np.int64]: ...
def weigh_words(
    words: Words, idf: NDArray[np.float64]
) -> tuple[
    NDArray[np.int32],
    NDArray[np.int32],
    NDArray[np.float32],
    int,
    NDArray[np.float64],
    NDArray[np.float64],
]: ...
