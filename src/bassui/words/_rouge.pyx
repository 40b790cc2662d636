"""ROUGE-1, -2 and -L (Lin 2004) of extracts against a reference summary, on word ids."""

import numpy as np

cimport cython
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, uint8_t, uint64_t

from bassui._buffers cimport float64s, int32s, new_array
from bassui.words._vocabulary cimport Slot, Vocabulary, add, find_slot, key_of

cnp.import_array()


cdef enum:
    BLOCK = 64  # reference positions to a machine word
    # Each step of the best extract scores every sentence. For a book with a long summary, that
    # many steps would take quadratic time, so each later step takes several sentences.
    EXACT_PICKS = 32


cdef inline double f_measure(Py_ssize_t hits, Py_ssize_t n_both) noexcept nogil:
    """2PR / (P + R), given the sum of the two texts' lengths."""
    return 2.0 * hits / n_both if hits else 0.0


@cython.final
cdef class Overlap:
    """The n-grams of one order that a growing extract shares with a reference."""

    # An n-gram is numbered like a word whose letters are its words' ids.
    cdef Vocabulary numbers
    cdef cnp.ndarray counts
    cdef int32_t* unmatched  # by n-gram: how many the reference has left to match
    cdef Py_ssize_t order, n_matched, n_both
    # Of the runs last read: the n-grams that the reference has too, and where each run starts.
    cdef tuple arrays
    cdef int32_t* grams
    cdef int32_t* gram_starts
    cdef const int32_t* word_starts

    def __cinit__(self, Py_ssize_t order, cnp.ndarray reference):
        cdef const Py_UCS4* gram = <const Py_UCS4*>int32s(reference)
        cdef Py_ssize_t at
        self.order, self.n_both = order, max(len(reference) - order + 1, 0)
        self.numbers = Vocabulary(len(reference))
        self.counts = np.zeros(len(reference), np.int32)
        self.unmatched = int32s(self.counts)
        for at in range(self.n_both):
            self.unmatched[add(self.numbers, key_of(gram + at, order), gram + at, order)] += 1

    cdef Overlap read(self, cnp.ndarray words, cnp.ndarray starts):
        """Find the n-grams of the runs of `words` that begin at `starts`. None spans two runs."""
        cdef const int32_t* ids = int32s(words)
        cdef Py_ssize_t run, at, n_found = 0, n_runs = len(starts) - 1, order = self.order
        cdef const Py_UCS4* gram
        cdef Slot* slot
        self.arrays = starts, new_array(n_runs + 1 + len(words), cnp.NPY_INT32)
        self.word_starts, self.gram_starts = int32s(starts), int32s(self.arrays[1])
        self.grams, self.gram_starts[0] = self.gram_starts + n_runs + 1, 0
        for run in range(n_runs):
            for at in range(self.word_starts[run], self.word_starts[run + 1] - order + 1):
                if (ids[at] | ids[at + order - 1]) >= 0:
                    gram = <const Py_UCS4*>ids + at
                    slot = find_slot(self.numbers, key_of(gram, order), gram, order)
                    self.grams[n_found] = slot.id
                    n_found += slot.key != 0
            self.gram_starts[run + 1] = n_found
        return self

    cdef double f_with(self, Py_ssize_t run, bint keeps) noexcept:
        """The F score with a run added to the extract, which `keeps` it or does not."""
        cdef Py_ssize_t at, n_matched = self.n_matched
        cdef Py_ssize_t first = self.gram_starts[run], end = self.gram_starts[run + 1]
        cdef Py_ssize_t n_words = self.word_starts[run + 1] - self.word_starts[run]
        cdef Py_ssize_t n_both = self.n_both + max(n_words - self.order + 1, 0)
        for at in range(first, end):
            n_matched += self.unmatched[self.grams[at]] > 0
            self.unmatched[self.grams[at]] -= 1
        if keeps:
            self.n_matched, self.n_both = n_matched, n_both
        else:
            for at in range(first, end):
                self.unmatched[self.grams[at]] += 1
        return f_measure(n_matched, n_both)


@cython.final
cdef class Rouge:
    """Scores extracts of one document against one reference, both given as `Words`."""

    # Words are numbered by the reference's vocabulary, and those that it lacks are -1.
    cdef cnp.ndarray reference, document
    cdef cnp.ndarray starts
    cdef Overlap singles, pairs

    def __cinit__(self, document, reference):
        self.reference = reference.ids
        self.document = reference.vocabulary.find_all(document.vocabulary).take(document.ids)
        self.starts = document.starts

    def f1(self, picks):
        """The F of ROUGE-1, -2 and -L for the sentences `picks`, read as one text in order."""
        cdef Py_ssize_t row
        cdef const int32_t* starts = int32s(self.starts)
        cdef list runs = [self.document[:0]]
        for row in sorted(picks):
            if not 0 <= row < len(self.starts) - 1:
                raise IndexError(f"no sentence {row} among {len(self.starts) - 1}")
            runs.append(self.document[starts[row]:starts[row + 1]])
        if self.singles is None:
            self.singles, self.pairs = Overlap(1, self.reference), Overlap(2, self.reference)
        cdef cnp.ndarray extract = np.concatenate(runs)
        cdef Py_ssize_t n_both = len(extract) + len(self.reference)
        cdef double longest = f_measure(self.common_subsequence(extract), n_both)
        whole = np.array([0, len(extract)], np.int32)
        return (
            self.singles.read(extract, whole).f_with(0, False),
            self.pairs.read(extract, whole).f_with(0, False),
            longest,
        )

    def best_extract(self):
        """The sentences that best reproduce the reference, in the order in which they were taken.

        Each step takes the one that most raises ROUGE-1 F + ROUGE-2 F, until none does. After
        `EXACT_PICKS`, a step tries the best few in turn, and takes each that still raises it.
        """
        cdef Overlap singles = Overlap(1, self.reference).read(self.document, self.starts)
        cdef Overlap pairs = Overlap(2, self.reference).read(self.document, self.starts)
        cdef Py_ssize_t i, n_taken = -1, n_tried, n_sentences = len(self.starts) - 1
        scores = np.zeros(n_sentences)  # -1 once taken
        cdef double* score_of = float64s(scores)
        cdef double reached = 0
        cdef list picks = []
        while n_taken < len(picks) < n_sentences:
            PyErr_CheckSignals()
            for i in range(n_sentences):
                if score_of[i] >= 0:
                    score_of[i] = singles.f_with(i, False) + pairs.f_with(i, False)
            n_taken = len(picks)
            n_tried = 1 + n_taken // EXACT_PICKS
            best = [scores.argmax()] if n_tried == 1 else (-scores).argsort(kind="stable")[:n_tried]
            for i in best:
                if score_of[i] > 0 and singles.f_with(i, False) + pairs.f_with(i, False) > reached:
                    reached, score_of[i] = singles.f_with(i, True) + pairs.f_with(i, True), -1
                    picks.append(i)
        return picks

    cdef Py_ssize_t common_subsequence(self, cnp.ndarray words) except -1:
        """The length of the longest one, by the bit-parallel recurrence of Crochemore et al.

        Each zero bit of `row` is a step up in the textbook table's row. The reference is taken a
        block at a time, with the additions' carries kept between blocks, so memory stays linear.
        """
        cdef const int32_t* reference = int32s(self.reference)
        cdef const int32_t* extract = int32s(words)
        cdef Py_ssize_t i, end, start = 0, length = 0
        cdef Py_ssize_t n = len(words), n_reference = len(self.reference)
        cdef uint64_t row, matched, partial, total
        cdef cnp.ndarray scratch = np.zeros(n_reference + n // 8 + 1, np.uint64)
        cdef uint64_t* matches = <uint64_t*>cnp.PyArray_DATA(scratch)  # by word: its places
        cdef uint8_t* carries = <uint8_t*>(matches + n_reference)
        while start < n_reference:
            PyErr_CheckSignals()
            end = min(start + BLOCK, n_reference)
            for i in range(start, end):
                matches[reference[i]] |= 1ULL << (i - start)
            row = ~0ULL
            for i in range(n):
                if extract[i] >= 0:
                    matched = row & matches[extract[i]]
                    partial = row + matched
                    total = partial + carries[i]
                    carries[i] = (partial < row) | (total < partial)
                    row = total | (row - matched)
            for i in range(start, end):
                matches[reference[i]] = 0
                length += ~row >> (i - start) & 1
            start = end
        return length
