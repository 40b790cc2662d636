import numpy as np
import pypdfium2
from numpy.typing import NDArray

GLYPH: np.dtype[np.void]
"""A character's centre `x` and `y`, its `width`, `height`, `size`, `font` and `code` (0 if
unknown), whether it `is_stroked` to look bold, whether it `is_spaced` from the next, and whether it
`touches_space`, which it does not if that space opens the next line."""

def prepare_page(
    page: pypdfium2.PdfPage,
) -> tuple[list[tuple[int, float, float, float, float]], set[int]]:
    """Return (index, left, bottom, right, top) per path, and the text objects with no outline."""

def read_glyphs(text_page: pypdfium2.PdfTextPage, empty_objects: set[int]) -> NDArray[np.void]: ...
