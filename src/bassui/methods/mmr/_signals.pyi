import numpy as np
from numpy.typing import NDArray

from bassui.methods.mmr._phrases import Phrases
from bassui.text.document import Document
from bassui.weights.tfidf import Weights
from bassui.words.words import Words

class Measurements:
    n_sentences: int
    n_words: int
    is_japanese: bool
    workplace: float
    phrases: Phrases
    def __init__(
        self, document: Document, words: Words, weights: Weights, rows: NDArray[np.int32]
    ) -> None: ...
    def boosts(self, penalty: float) -> NDArray[np.float64]: ...
    def fillers(self) -> NDArray[np.bool_]: ...
    def signal_table(self) -> NDArray[np.float32]: ...
    def trait_values(self) -> NDArray[np.float32]: ...
    def wording(self) -> tuple[NDArray[np.uint32], NDArray[np.int32]]: ...

def field_names() -> list[list[str]]: ...
