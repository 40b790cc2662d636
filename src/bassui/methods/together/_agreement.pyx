"""Choosing the sentences that most texts agree with, each text being heard about once.

A text's vote is shared among its sentences. A sentence's agreement is the sum of the others' votes,
each times its cosine with them, which is one product with the weighted sum of all vectors. A pick
uses up the votes of the sentences like it.
"""

cimport cython
cimport numpy as cnp
from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport int32_t

from bassui._buffers cimport float64s, int32s, new_array, resize, zeroed
from bassui.methods._offers cimport Heap, Offer, pop, push
from bassui.methods.together._terms cimport Entry, Vectors

cnp.import_array()

# Cosines with a pick:
cdef double ALIKE = 0.2  # from here a sentence supports it
cdef double SAME = 0.4  # here a sentence has no vote left
cdef double REPEAT = 0.7  # and here it is not worth choosing

cdef double OWN = 0.2  # how much a sentence agrees with itself, which decides if nothing else does
cdef double FILLER = 0.05  # the least share of a gain that did not fit for which its room is used
cdef double FAINT = 0.03  # a cosine, or a vote, that is not worth the update
cdef double LEAST_NOVELTY = 1e-3

cdef enum:
    # Pick k compares itself through the terms in at most (32/k)² of the sentences, or in 100.
    # After the 32nd it weighs only on those that are alike.
    # Any number of picks then takes near-linear time.
    EXACT_PICKS = 32
    LEAST_REACH = 100


cdef struct Sentence:
    double merit  # the factor on its gain; the sentences that it resembles lower it when picked
    double own_vote
    double vote  # what is left of it
    float cosine  # with the latest pick


@cython.final
cdef class Poll:
    """Lazy greedy selection: a gain only falls, so only the best offer is worked out anew."""

    cdef Vectors vectors
    cdef Sentence* sentences
    cdef double* total  # by term: the sum of the vectors, each times its vote
    cdef Entry* postings  # term t is in the sentences postings[posted_from[t]:posted_from[t + 1]]
    cdef Py_ssize_t* posted_from
    cdef int32_t* touched
    cdef int32_t* supported  # by text: the number of the latest pick that it supports
    cdef Heap heap
    cdef double least_gain  # of a sentence that takes the room which a better one did not fit

    def __cinit__(self, Vectors vectors):
        cdef Py_ssize_t n = vectors.n_sentences
        self.vectors = vectors
        self.sentences = <Sentence*>zeroed(n, sizeof(Sentence))
        self.total = <double*>zeroed(vectors.n_terms, sizeof(double))
        self.postings = <Entry*>resize(NULL, vectors.starts[n] * sizeof(Entry))
        self.posted_from = <Py_ssize_t*>zeroed(vectors.n_terms + 2, sizeof(Py_ssize_t))
        self.touched = <int32_t*>resize(NULL, (n + 1) * sizeof(int32_t))
        self.supported = <int32_t*>zeroed(vectors.n_texts, sizeof(int32_t))
        self.heap.offers = <Offer*>resize(NULL, n * sizeof(Offer))

    def __dealloc__(self):
        PyMem_RawFree(self.sentences)
        PyMem_RawFree(self.total)
        PyMem_RawFree(self.postings)
        PyMem_RawFree(self.posted_from)
        PyMem_RawFree(self.touched)
        PyMem_RawFree(self.supported)
        PyMem_RawFree(self.heap.offers)

    cdef void invert(self) noexcept nogil:
        cdef const Entry* entries = self.vectors.entries
        cdef const Py_ssize_t* starts = self.vectors.starts
        cdef Py_ssize_t* next_of = self.posted_from + 1
        cdef Py_ssize_t i, at
        for at in range(starts[self.vectors.n_sentences]):
            next_of[entries[at].index + 1] += 1
        for i in range(self.vectors.n_terms):
            next_of[i + 1] += next_of[i]
        for i in range(self.vectors.n_sentences):
            for at in range(starts[i], starts[i + 1]):
                self.postings[next_of[entries[at].index]] = Entry(i, entries[at].value)
                next_of[entries[at].index] += 1

    cdef void deal_votes(self, const double* standing, const double* factors) noexcept nogil:
        """Share each text's one vote among its sentences, by their standing in it."""
        cdef Py_ssize_t i, first = 0, end = 0, n = self.vectors.n_sentences
        cdef Sentence* sentence
        cdef double votes
        while first < n:
            votes = 0
            while end < n and self.vectors.text_of[end] == self.vectors.text_of[first]:
                self.sentences[end].own_vote = standing[end] * (self.vectors.substance[end] > 0)
                votes += self.sentences[end].own_vote
                end += 1
            for i in range(first, end):
                sentence = &self.sentences[i]
                sentence.own_vote /= votes or 1
                sentence.merit = standing[i] * self.vectors.substance[i] * factors[i]
                self.set_vote(i, sentence.own_vote)
            first = end

    cdef inline void set_vote(self, Py_ssize_t i, double vote) noexcept nogil:
        cdef const Entry* entries = self.vectors.entries
        cdef double change = vote - self.sentences[i].vote
        cdef Py_ssize_t at
        self.sentences[i].vote = vote
        for at in range(self.vectors.starts[i], self.vectors.starts[i + 1]):
            self.total[entries[at].index] += change * entries[at].value

    cdef inline double gain(self, Py_ssize_t i) noexcept nogil:
        cdef const Entry* entries = self.vectors.entries
        cdef const Sentence* sentence = &self.sentences[i]
        cdef double agreement = -sentence.vote
        cdef Py_ssize_t at
        for at in range(self.vectors.starts[i], self.vectors.starts[i + 1]):
            agreement += self.total[entries[at].index] * entries[at].value
        return sentence.merit * (max(agreement, 0) + OWN * sentence.own_vote)

    cdef void make_offers(self, double* scores) noexcept nogil:
        cdef Py_ssize_t i
        for i in range(self.vectors.n_sentences):
            scores[i] = self.gain(i)
            if self.vectors.substance[i] > 0:
                push(&self.heap, Offer(scores[i], i))

    cdef Py_ssize_t pop_best(
        self, const int32_t* sizes, Py_ssize_t room, Py_ssize_t n_picks
    ) noexcept nogil:
        """The best sentence that fits, or -1. Late picks need only be within half of the best."""
        cdef double gain, enough = 1 if n_picks < EXACT_PICKS else 0.5
        cdef Offer offer
        while self.heap.size and self.heap.offers[0].gain >= self.least_gain:
            offer = pop(&self.heap)
            gain = self.gain(offer.sentence)
            if gain < enough * offer.gain:
                push(&self.heap, Offer(gain, offer.sentence))
            elif sizes[offer.sentence] <= room:
                return offer.sentence
            elif n_picks:
                self.least_gain = max(self.least_gain, FILLER * gain)
        return -1

    cdef Py_ssize_t compare(self, Py_ssize_t pick, double reach) noexcept nogil:
        """Set the `cosine` of the sentences that share a term with `pick`, and list them."""
        cdef Py_ssize_t at, posted, first, end, n_touched = 0
        cdef Entry entry, posting
        for at in range(self.vectors.starts[pick], self.vectors.starts[pick + 1]):
            entry = self.vectors.entries[at]
            first, end = self.posted_from[entry.index], self.posted_from[entry.index + 1]
            for posted in range(first, end if end - first <= reach else first):
                posting = self.postings[posted]
                self.touched[n_touched] = posting.index
                n_touched += self.sentences[posting.index].cosine == 0
                self.sentences[posting.index].cosine += entry.value * posting.value
        return n_touched

    cdef Py_ssize_t take(self, Py_ssize_t pick, Py_ssize_t number) noexcept nogil:
        """Account for the `number`th pick, from 1, and return its support."""
        cdef Py_ssize_t at, i, support = 1
        cdef double share = <double>EXACT_PICKS / number
        cdef double reach = max(share * share * self.vectors.n_sentences, LEAST_REACH)
        cdef Sentence* sentence
        cdef double vote, faint = FAINT if number <= EXACT_PICKS else ALIKE
        self.supported[self.vectors.text_of[pick]] = number
        for at in range(self.compare(pick, reach)):
            i = self.touched[at]
            sentence = &self.sentences[i]
            if sentence.cosine >= ALIKE and self.vectors.tones[i] * self.vectors.tones[pick] >= 0:
                support += self.supported[self.vectors.text_of[i]] != number
                self.supported[self.vectors.text_of[i]] = number
            if sentence.cosine > faint:
                sentence.merit *= max(1 - sentence.cosine / REPEAT, LEAST_NOVELTY)
                if sentence.vote:
                    vote = sentence.vote * (1 - sentence.cosine / SAME)
                    self.set_vote(i, vote if vote > FAINT * sentence.own_vote else 0)
            sentence.cosine = 0
        return support


def choose(
    Vectors vectors not None, list texts not None, cnp.ndarray standing, cnp.ndarray factors,
    cnp.ndarray sizes, Py_ssize_t count, Py_ssize_t chars,
):
    """Every sentence's gain before any pick, and the support of each pick, in the order of choice.

    `standing` is a sentence's within its own text, from 0 to 1. `factors` multiply its gain.
    The `sizes` of the picks add up to at most `chars`, and no two picks have the same text.
    """
    cdef Py_ssize_t pick, n = vectors.n_sentences
    if not n == len(texts) == len(standing) == len(factors) == len(sizes):
        raise ValueError("the arrays are not of one bundle")
    cdef const int32_t* size_of = int32s(sizes)
    cdef Poll poll = Poll(vectors)
    cdef dict supports = {}
    cdef set seen = set()
    scores = new_array(n, cnp.NPY_FLOAT64)
    poll.invert()
    poll.deal_votes(float64s(standing), float64s(factors))
    poll.make_offers(float64s(scores))
    while len(supports) < count:
        pick = poll.pop_best(size_of, chars, len(supports))
        if pick < 0:
            break
        if texts[pick] not in seen:
            seen.add(texts[pick])
            chars -= size_of[pick]
            supports[pick] = poll.take(pick, len(supports) + 1)
    return scores, supports
