cimport cython
from libc.stdint cimport int32_t, uint64_t


cdef struct Phrase:
    uint64_t key  # the id of its first word, or -1, above that of its second; each plus one
    int32_t first_sentence
    int32_t last_sentence
    int32_t count  # of the sentences that have it


cdef struct PhraseList:
    # One sentence's distinct phrases, which are `Phrases.ids[start:end]`.
    int32_t start
    int32_t end
    int32_t n_words
    int32_t n_new  # phrases that no earlier candidate has; 0 marks a repeat, or no candidate
    double weight  # of all its phrases


@cython.final
cdef class Phrases:
    cdef Py_ssize_t n_sentences
    cdef Py_ssize_t n_phrases  # with the id 0, which none has
    cdef PhraseList* lists  # by sentence
    cdef int32_t* ids
    cdef Phrase* phrases  # by id
    cdef float* weights
