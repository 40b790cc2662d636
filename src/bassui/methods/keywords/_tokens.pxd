cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t

from bassui.text.splitter._buffer cimport Buffer
from bassui.words._vocabulary cimport Vocabulary


cdef enum Gap:
    TOUCHING, SPACED, COMMA, BROKEN


cdef struct Token:
    int32_t word  # in the vocabulary
    int32_t sentence
    int32_t start, end  # in its sentence
    uint8_t gap  # what parts it from the token before
    uint8_t script  # of its first character
    uint8_t n_capitals  # other than the one that opens a sentence


@cython.final
cdef class Tokens:
    cdef readonly Vocabulary vocabulary
    cdef Buffer found  # Token; the last is a sentinel, after a BROKEN gap
    cdef Buffer traits, ends, folded  # scratch

    cdef int read(self, str sentence, int32_t number) except -1
    cdef int keep(self, str sentence, Token* token) except -1
