cimport cython
from libc.stdint cimport int8_t, int32_t

from bassui.text.splitter._buffer cimport Buffer


cdef struct Entry:
    int32_t index  # of a term; in an inverted index, of a sentence
    float value


@cython.final
cdef class Vectors:
    # Sentence i is entries[starts[i]:starts[i + 1]], which has unit length or is empty.
    cdef Buffer buffer  # owns the entries
    cdef Entry* entries
    cdef Py_ssize_t* starts
    cdef float* substance  # by sentence, from 0 to 1: low if it has few telling words
    cdef int8_t* tones  # by sentence: 1 for praise, -1 for blame, 0 for both or neither
    cdef int32_t* text_of  # by sentence
    cdef Py_ssize_t n_sentences, n_texts, n_terms
