"""A document's words, weighed against a table of document frequencies."""

import numpy as np
from numpy.typing import NDArray

from bassui.kernels.clustering.unit_rows import UnitRows
from bassui.weights._tfidf import inverse_frequencies, sentence_frequencies, weigh_words
from bassui.weights.frequencies import DocumentFrequencies
from bassui.words.words import Words


class Weights(UnitRows, frozen=True, gc=False, eq=False):
    """The sentence vectors of eq. 2, a column a word, with the weights they were made from."""

    of_words: NDArray[np.float64]
    """tf.idf, by word id."""
    of_sentences: NDArray[np.float64]
    """W(s), eq. 3."""


def weigh(words: Words, frequencies: DocumentFrequencies | None = None) -> Weights:
    """Weigh `words` against a table, by default the bundled one.

    That one knows only Japanese, so any other document takes idf over its own sentences.
    """
    if frequencies is None and words.is_japanese:
        frequencies = DocumentFrequencies.bundled()
    if frequencies is not None and (words.is_japanese or not frequencies.is_bundled):
        idf = frequencies.idf(words.vocabulary)
    else:
        idf = inverse_frequencies(sentence_frequencies(words), len(words.starts) - 1)[:-1]
    return Weights(*weigh_words(words, idf))
