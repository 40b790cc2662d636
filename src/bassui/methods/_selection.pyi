import numpy as np
from numpy.typing import NDArray

from bassui.methods.summary import Summary
from bassui.text.document import Document

def prose_rows(document: Document, take_all: bool) -> NDArray[np.int32]: ...
def scores_by_place(n_sentences: int) -> NDArray[np.float64]: ...
def best_of_clusters(
    labels: NDArray[np.int32], texts: list[str], scores: NDArray[np.float64]
) -> list[int]: ...
def fill_by_score(
    picks: list[int],
    document: Document,
    scores: NDArray[np.float64],
    candidates: NDArray[np.int32],
    count: int,
    chars: int,
) -> list[int]: ...
def scores_and_clusters(summary: Summary, indices: list[int]) -> list[tuple[object, ...]]: ...
