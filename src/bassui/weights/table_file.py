"""The file format of a df table: gzipped JSON, described in docs/frequencies.md."""

import gzip
import zlib
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np
from numpy.typing import NDArray

from bassui.errors import LimitError
from bassui.saved import SavedFormat, Versioned
from bassui.words._vocabulary import Vocabulary

FORMAT = SavedFormat("bassui-df", version=1, noun="df table", command="bassui df")
MAX_BYTES = 1 << 30  # unpacked: about 60 million words
MAX_COUNT = 2**53


class _Table(Versioned):
    documents: Annotated[int, msgspec.Meta(ge=0, le=MAX_COUNT)]
    words: list[str]
    counts: list[Annotated[int, msgspec.Meta(ge=1, le=MAX_COUNT)]]


def encode_table(items: list[tuple[str, int]], n_documents: int) -> bytes:
    words, counts = [word for word, _ in items], [count for _, count in items]
    content = msgspec.json.encode(_Table(FORMAT.name, FORMAT.version, n_documents, words, counts))
    return gzip.compress(content, compresslevel=6, mtime=0)


def read_table(path: Path) -> tuple[Vocabulary, NDArray[np.int64], int]:
    """The words, their counts and the number of documents, all checked."""
    with FORMAT.reading(path, gzip.BadGzipFile, EOFError, zlib.error):
        table = FORMAT.decode(path, _unpack(path), _Table)

    vocabulary = Vocabulary(len(table.words))
    vocabulary.add_words(table.words)
    counts = np.array(table.counts, np.int64)
    if not len(vocabulary) == len(table.words) == len(counts):
        raise FORMAT.unusable(path, "it does not give each word once, with one count")
    if counts.max(initial=0) > table.documents:
        raise FORMAT.unusable(path, "a word is in more documents than were counted")
    return vocabulary, counts, table.documents


def _unpack(path: Path) -> bytes:
    with gzip.open(path) as file:
        # Seeking unpacks without keeping, so a gzip bomb is refused in little memory.
        if path.stat().st_size > MAX_BYTES // 1000 and file.seek(MAX_BYTES + 1) > MAX_BYTES:
            raise LimitError(f"{path} unpacks to over {MAX_BYTES:,} bytes: too large a df table")
        file.seek(0)
        return file.read()
