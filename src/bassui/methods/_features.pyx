"""The inner loop of `features.py`."""

from libc.stdint cimport int32_t

import numpy as np


cdef inline double share(Py_ssize_t part, Py_ssize_t whole) noexcept:
    return part / <double>whole if whole else 0


def feature_table(list texts, const int32_t[::1] paragraphs, list endings):
    """A row for each sentence, given its text, its paragraph's number and its ending's code."""
    cdef Py_ssize_t n_sentences = len(texts), n_chars = 0, first = 0, end = 0, i
    if not n_sentences == paragraphs.shape[0] == len(endings):
        raise ValueError("each sentence needs one paragraph number and one ending")
    result = np.empty((n_sentences, 6))
    cdef double[:, ::1] table = result
    for text in texts:
        n_chars += len(text)
    for i in range(n_sentences):
        if i == end:
            first = i
            while end < n_sentences and paragraphs[end] == paragraphs[first]:
                end += 1
        table[i, 0] = share(i, n_sentences - 1)
        table[i, 1] = share(paragraphs[i], paragraphs[n_sentences - 1])
        table[i, 2] = share(i - first, end - 1 - first)
        table[i, 3] = n_chars
        table[i, 4] = len(texts[i])
        table[i, 5] = endings[i]
    return result
