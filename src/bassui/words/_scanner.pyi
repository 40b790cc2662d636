import numpy as np
from numpy.typing import NDArray

from bassui.words._vocabulary import Vocabulary

def is_safe_for_mecab(text: str) -> bool: ...
def scan_sentences(
    sentences: list[str], use_mecab: bool = False
) -> tuple[Vocabulary, NDArray[np.int32], NDArray[np.int32], bool]: ...
