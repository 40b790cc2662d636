"""A document together with what has been worked out about it."""

import sys
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from bassui.text.document import Document
from bassui.weights.frequencies import Frequencies, as_table
from bassui.weights.tfidf import Weights, weigh
from bassui.words.words import DEFAULT_SEGMENTER, Segmenter, Words


class Analysis:
    """Does each costly step when it is first needed, and once for all methods and lengths."""

    __slots__ = ("_facts", "_words", "document", "segmenter")

    def __init__(
        self,
        document: Document,
        words: Words | None = None,
        segmenter: Segmenter = DEFAULT_SEGMENTER,
    ) -> None:
        self.document = document
        self.segmenter = segmenter
        self._words = words
        self._facts: dict[Callable[..., Any], tuple[object, Any]] = {}

    def once[Key, Fact](self, work_out: Callable[[Analysis, Key], Fact], key: Key) -> Fact:
        """`work_out(self, key)`, kept until it is asked for with another object as `key`."""
        known = self._facts.get(work_out)
        if known is None or known[0] is not key:
            known = self._facts[work_out] = key, work_out(self, key)
        fact: Fact = known[1]
        return fact

    def cut_by(self, segmenter: Segmenter) -> Analysis:
        """The same document, with the words that `segmenter` finds."""
        if segmenter == self.segmenter:
            return self
        return self.once(_cut_by, cast(Segmenter, sys.intern(segmenter)))

    @property
    def words(self) -> Words:
        if self._words is None:
            self._words = Words.of_document(self.document, self.segmenter)
        return self._words

    @property
    def features(self) -> NDArray[np.float64]:
        """What the trees know of each sentence; see `features.FEATURES`."""
        return self.once(_features, None)

    def weights(self, frequencies: Frequencies) -> Weights:
        """tf.idf against a table, or against the bundled one for None."""
        return self.once(_weights, frequencies)


def _cut_by(analysis: Analysis, segmenter: Segmenter) -> Analysis:
    return Analysis(analysis.document, None, segmenter)


def _features(analysis: Analysis, _: None) -> NDArray[np.float64]:
    from bassui.methods.features import sentence_features

    return sentence_features(analysis.document)


def _weights(analysis: Analysis, frequencies: Frequencies) -> Weights:
    return weigh(analysis.words, as_table(frequencies))
