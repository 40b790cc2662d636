"""The phrases of a document: each word together with the one before it in its sentence."""

cimport cython
cimport numpy as cnp
from cpython.mem cimport PyMem_RawFree
from libc.math cimport log
from libc.stdint cimport int32_t, uint32_t, uint64_t
from libc.string cimport memset

from bassui._buffers cimport int32s, power_of_two, resize, zeroed

cnp.import_array()

cdef enum:
    # Without a ceiling, the commonest phrases of a long text, such as て+いる, outweigh all others.
    MOST_COUNTED = 8

cdef float[MOST_COUNTED + 1] weight_of_count
weight_of_count[:] = [1 + log(max(count, 1)) for count in range(MOST_COUNTED + 1)]


@cython.final
cdef class Phrases:
    """The phrases of the candidate `rows`, each weighed by the number of sentences that have it.

    A sentence that brings no new phrase is not counted, so that a refrain gains nothing.
    """

    def __cinit__(self, words, cnp.ndarray rows not None):
        cdef const int32_t* word_ids = int32s(words.ids)
        cdef const int32_t* starts = int32s(words.starts)
        cdef const int32_t* row_at = int32s(rows)
        cdef Py_ssize_t i, n_rows = len(rows), n_words = len(words.ids)
        self.n_sentences = len(words.starts) - 1
        for i in range(n_rows):
            if not (row_at[i - 1] if i else -1) < row_at[i] < self.n_sentences:
                raise IndexError("rows must be ascending indices of sentences")

        self.lists = <PhraseList*>zeroed(self.n_sentences, sizeof(PhraseList))
        self.ids = <int32_t*>resize(NULL, n_words * sizeof(int32_t))
        self.weights = <float*>resize(NULL, (n_words + 1) * sizeof(float))
        self.n_phrases = 1
        cdef size_t n_slots = power_of_two(3 * n_words)
        cdef Phrase* phrases = <Phrase*>resize(
            NULL, (n_words + 2) * sizeof(Phrase) + n_slots * sizeof(int32_t)
        )
        self.phrases = phrases
        cdef int32_t* slots = <int32_t*>(phrases + n_words + 2)
        with nogil:
            phrases[0] = Phrase(0, 0, -1, 0)
            memset(slots, 0, n_slots * sizeof(int32_t))
            for i in range(self.n_sentences):
                self.lists[i] = PhraseList(starts[i], starts[i], starts[i + 1] - starts[i], 0, 0)
            for i in range(n_rows):
                collect(self, row_at[i], word_ids, phrases, slots, n_slots - 1)
            weigh(self, phrases)

    def __dealloc__(self):
        PyMem_RawFree(self.lists)
        PyMem_RawFree(self.ids)
        PyMem_RawFree(self.phrases)
        PyMem_RawFree(self.weights)


cdef inline void collect(
    Phrases self, int32_t sentence, const int32_t* word_ids,
    Phrase* phrases, int32_t* slots, size_t mask,
) noexcept nogil:
    """List a sentence's phrases, and count them. A slot holds an id, or 0 if it is free.

    Whether a phrase is new cannot be predicted, so no branch depends on it.
    """
    cdef PhraseList* own = &self.lists[sentence]
    cdef int32_t* ids = self.ids
    cdef Py_ssize_t at, end = own.start
    cdef int32_t id, is_new, n_phrases = self.n_phrases
    cdef uint64_t key = 0
    cdef size_t slot
    for at in range(own.start, own.start + own.n_words):
        key = key << 32 | <uint32_t>(word_ids[at] + 1)
        phrases[0].key = key  # so that a free slot, too, ends the search
        slot = (key * 0x9E3779B97F4A7C15ULL >> 32) & mask
        while phrases[slots[slot]].key != key:
            slot = (slot + 1) & mask
        phrases[n_phrases] = Phrase(key, sentence, -1, 0)
        is_new = slots[slot] == 0
        id = slots[slot] | (n_phrases & -is_new)
        slots[slot], ids[end] = id, id
        n_phrases += is_new
        end += phrases[id].last_sentence != sentence
        phrases[id].last_sentence = sentence
    own.end, own.n_new, self.n_phrases = end, n_phrases - self.n_phrases, n_phrases
    if own.n_new:
        for at in range(own.start, end):
            phrases[self.ids[at]].count += 1


cdef inline void weigh(Phrases self, const Phrase* phrases) noexcept nogil:
    cdef Py_ssize_t i, at
    cdef double total
    for i in range(self.n_phrases):
        self.weights[i] = weight_of_count[min(phrases[i].count, MOST_COUNTED)]
    for i in range(self.n_sentences):
        total = 0
        for at in range(self.lists[i].start, self.lists[i].end):
            total += self.weights[self.ids[at]]
        self.lists[i].weight = total
