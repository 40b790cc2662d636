import numpy as np
from numpy.typing import NDArray

def split_text(
    text: str, find_title: bool, blocks: list[tuple[int, int, int, str | None]] | None
) -> tuple[str | None, list[str], NDArray[np.int32], list[str], dict[str, tuple[int, str]]]: ...
