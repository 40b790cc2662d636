import numpy as np
from numpy.typing import NDArray

from bassui.text.document import Document, Speaker

GAP: str

def join_documents(
    documents: list[Document],
) -> tuple[list[str], bytes, tuple[str, ...], tuple[Speaker, ...], NDArray[np.int32]]: ...
