"""The words of a document's sentences, as integer ids."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import Any, Literal, Self, get_args

import msgspec
import numpy as np
from numpy.typing import NDArray

from bassui.errors import check_choice
from bassui.text._language import is_japanese_text
from bassui.text.document import Document, TextLike, plain, split
from bassui.words._letters import fold
from bassui.words._scanner import scan_sentences
from bassui.words._vocabulary import Vocabulary

Segmenter = Literal["native", "mecab"]
DEFAULT_SEGMENTER: Segmenter = "native"
# Scores must not move with the segmenter of the method that they judge.
ROUGE_SEGMENTER: Segmenter = "mecab"


def check_segmenter(segmenter: object) -> None:
    check_choice("segmenter", segmenter, get_args(Segmenter))


class Words(msgspec.Struct, frozen=True, gc=False, eq=False):
    """Sentence `i` is `ids[starts[i]:starts[i + 1]]`. Words are folded, and symbols dropped."""

    vocabulary: Vocabulary
    """The distinct words, numbered in the order in which they first occur."""
    ids: NDArray[np.int32]
    starts: NDArray[np.int32]
    is_japanese: bool

    @classmethod
    def of_sentences(cls, sentences: list[str], segmenter: Segmenter = DEFAULT_SEGMENTER) -> Self:
        """Cut by `segmenter` if there is any Japanese, and else at Unicode word boundaries."""
        return cls(*scan_sentences(list(map(plain, sentences)), segmenter == "mecab"))

    @classmethod
    def of_document(cls, document: Document, segmenter: Segmenter = DEFAULT_SEGMENTER) -> Self:
        """The words that the caller gave with `document`, or else those found in it."""
        if document.words is None:
            return cls(*scan_sentences(document.texts, segmenter == "mecab"))
        return cls.from_lists(document.words)

    @classmethod
    def from_lists(cls, sentences: Sequence[Sequence[str]]) -> Self:
        kept = [[fold(plain(w)) for w in row if any(map(str.isalnum, w))] for row in sentences]
        words = list(chain.from_iterable(kept))
        vocabulary = Vocabulary()
        ids = vocabulary.add_words(words)
        starts = np.fromiter(accumulate(map(len, kept), initial=0), np.int32)
        return cls(vocabulary, ids, starts, is_japanese_text(words))

    def to_lists(self) -> list[list[str]]:
        spellings = self.vocabulary.to_list()
        words = [spellings[id] for id in self.ids.tolist()]
        return [words[start:end] for start, end in pairwise(self.starts.tolist())]

    def __reduce__(self) -> tuple[Any, ...]:
        # NumPy takes several times as long to pickle a small array as bytes do.
        arrays = self.ids.tobytes(), self.starts.tobytes()
        return _unpickled, (self.vocabulary, *arrays, self.is_japanese)


def _unpickled(vocabulary: Vocabulary, ids: bytes, starts: bytes, is_japanese: bool) -> Words:
    return Words(
        vocabulary, np.frombuffer(ids, np.int32), np.frombuffer(starts, np.int32), is_japanese
    )


def tokenize(text: TextLike, segmenter: Segmenter = DEFAULT_SEGMENTER) -> list[str]:
    """The words of a text as the summarizers see them: folded, and with no symbols.

    Args:
        text: A string, a record or a `Document`.
        segmenter: What finds the words of Japanese: "native" or "mecab".
    """
    check_segmenter(segmenter)
    return list(chain.from_iterable(Words.of_document(split(text), segmenter).to_lists()))
