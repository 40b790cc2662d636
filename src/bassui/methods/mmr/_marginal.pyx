"""Choosing sentences by marginal relevance: a score times the share of it that is still unsaid."""

cimport cython
cimport numpy as cnp
from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport int32_t, uint16_t
from libc.string cimport memcpy, memset

from bassui._buffers cimport int32s, resize, zeroed
from bassui.methods.mmr._phrases cimport Phrases, PhraseList
from bassui.methods._offers cimport Heap, Offer, pop, precedes, push
from bassui.methods._selection cimport best_first, one_score_each

cnp.import_array()

cdef enum:
    # Every subset of the shortlist is tried, so only short summaries are revised.
    MOST_REVISED = 5
    POOL = 10
    # A score is a share of a sentence's words and these, so that a short one's is not all or none.
    EXTRA_WORDS = 3
    # A shorter sentence costs as much, or scraps would be the cheapest way to make up a number.
    FEWEST_WORDS = 18

PRIOR_WORDS = EXTRA_WORDS

# Below this novelty a gain falls with its square, as the phrases that a near-repeat shares have
# also raised its score.
cdef double NEAR_REPEAT = 0.6
cdef double LEAST_NOVELTY = 0.3  # or else a short repeat would be a cheap way to make up a number
# A sentence with a greater boost makes no sense alone, and never serves to fill a length.
cdef double BOUND = 2


cdef struct Sentence:
    double boost  # the factor on its score once the sentence before it is chosen
    int32_t length  # in characters
    bint is_chosen


cdef struct Shortlist:
    # The sentences from which a summary is revised, best first.
    int n_members
    int32_t[POOL] sentences
    double[POOL][POOL] overlaps  # [a][b], for b before a: the share of a's phrases that b has
    int[MOST_REVISED] trial, best  # members, ascending
    int n_best
    double best_worth


cdef inline double discounted(double novelty) noexcept nogil:
    return novelty * min(1.0, novelty / NEAR_REPEAT)


@cython.final
cdef class Chooser:
    """Lazy greedy selection.

    A gain only falls as the summary grows, so an old one is an upper bound, and only the best offer
    needs working out anew. Offers come from the sentences sorted by score and from a heap of those
    that were put back. The one rise, a `boost`, is offered afresh when it happens.
    """

    cdef Phrases phrases
    cdef const double* scores
    cdef Py_ssize_t n_sentences, count, chars
    cdef double summary_words
    cdef bint has_sizes
    cdef Sentence* sentences
    cdef uint16_t* is_said  # by phrase

    cdef cnp.ndarray sorted_array
    cdef const cnp.npy_intp* by_score
    cdef Py_ssize_t n_offered
    cdef Heap heap

    cdef int32_t* picks
    cdef Py_ssize_t n_picks, room

    def __cinit__(
        self, Phrases phrases, cnp.ndarray sizes, cnp.ndarray scores, cnp.ndarray boosts,
        Py_ssize_t count, Py_ssize_t chars, double summary_words,
    ):
        cdef Py_ssize_t i, n_sentences = phrases.n_sentences
        cdef const int32_t* size_of = NULL if sizes is None else int32s(sizes)
        cdef const double* boost_of = one_score_each(boosts, scores)
        if len(scores) != n_sentences or (size_of and len(sizes) != n_sentences):
            raise ValueError("the scores, sizes and phrases are not of one document")
        self.phrases, self.scores = phrases, one_score_each(scores, scores)
        self.room = chars
        self.summary_words, self.has_sizes = summary_words, size_of != NULL
        self.n_sentences, self.count, self.chars = n_sentences, count, chars
        self.sorted_array = best_first(self.scores, n_sentences)
        self.by_score = <cnp.npy_intp*>cnp.PyArray_DATA(self.sorted_array)
        self.sentences = <Sentence*>resize(NULL, n_sentences * sizeof(Sentence))
        self.is_said = <uint16_t*>zeroed(phrases.n_phrases, sizeof(uint16_t))
        # A sentence has two offers at most: the first, and the one for its boost.
        self.heap.offers = <Offer*>resize(NULL, 2 * n_sentences * sizeof(Offer))
        self.picks = <int32_t*>resize(NULL, n_sentences * sizeof(int32_t))
        for i in range(n_sentences):
            self.sentences[i] = Sentence(boost_of[i], size_of[i] if size_of else 0, False)

    def __dealloc__(self):
        PyMem_RawFree(self.sentences)
        PyMem_RawFree(self.is_said)
        PyMem_RawFree(self.heap.offers)
        PyMem_RawFree(self.picks)

    cdef inline Offer next_offer(self) noexcept nogil:
        """Take the best offer, of which there must be one."""
        cdef Offer offer
        if self.n_offered < self.n_sentences:
            offer.sentence = self.by_score[self.n_offered]
            offer.gain = self.scores[offer.sentence]
            if not self.heap.size or precedes(offer, self.heap.offers[0]):
                self.n_offered += 1
                return offer
        return pop(&self.heap)

    cdef inline bint follows(self, Py_ssize_t i) noexcept nogil:
        return i and self.sentences[i - 1].is_chosen

    cdef inline double score_now(self, Py_ssize_t i) noexcept nogil:
        return self.scores[i] * (self.sentences[i].boost if self.follows(i) else 1)

    cdef inline double novelty(self, Py_ssize_t i) noexcept nogil:
        cdef PhraseList* own = &self.phrases.lists[i]
        cdef const int32_t* ids = self.phrases.ids
        cdef double unsaid = 0
        cdef Py_ssize_t at
        for at in range(own.start, own.end):
            unsaid += self.phrases.weights[ids[at]] * (1 - self.is_said[ids[at]])
        return unsaid / own.weight if unsaid else 0

    cdef inline void take(self, Py_ssize_t i) noexcept nogil:
        cdef Py_ssize_t at
        cdef const int32_t* ids = self.phrases.ids
        cdef uint16_t* is_said = self.is_said
        self.sentences[i].is_chosen = True
        self.picks[self.n_picks] = i
        self.n_picks += 1
        self.room -= self.sentences[i].length
        if i + 1 < self.n_sentences and self.sentences[i + 1].boost > 1:
            push(&self.heap, Offer(self.score_now(i + 1), i + 1))
        for at in range(self.phrases.lists[i].start, self.phrases.lists[i].end):
            is_said[ids[at]] = True

    cdef inline bint dangles(self, Py_ssize_t i) noexcept nogil:
        return self.has_sizes and self.sentences[i].boost > BOUND and not self.follows(i)

    cdef void choose(self) noexcept nogil:
        """Add to `picks` sentences that say something new."""
        cdef Py_ssize_t i
        cdef Offer offer
        cdef double gain
        while self.n_picks < self.count and (self.n_offered < self.n_sentences or self.heap.size):
            offer = self.next_offer()
            i = offer.sentence
            if self.sentences[i].is_chosen or self.sentences[i].length > self.room:
                continue
            if self.n_picks and self.dangles(i):
                continue
            gain = self.score_now(i) * discounted(self.novelty(i))
            if not gain:
                continue
            if gain < offer.gain:
                push(&self.heap, Offer(gain, i))
                continue
            self.take(i)

    cdef void revise(self) noexcept nogil:
        """Replace `picks` with the subset of the shortlist with the most worth, and top it up."""
        cdef Shortlist shortlist
        cdef int at
        self.gather(&shortlist)
        self.find_overlaps(&shortlist)
        shortlist.n_best, shortlist.best_worth = 0, 0
        self.search(&shortlist, 0, self.chars)
        memset(self.is_said, 0, self.phrases.n_phrases * sizeof(uint16_t))
        self.n_picks = self.n_offered = self.heap.size = 0
        self.room = self.chars
        for at in range(shortlist.n_best):
            self.take(shortlist.sentences[shortlist.best[at]])
        if self.room >= self.chars // 3:  # less than that would take only a weak, short sentence
            self.choose()

    cdef void gather(self, Shortlist* shortlist) noexcept nogil:
        """The picks, and the best others that fit, each with the one before if it leans on that."""
        cdef Py_ssize_t rank, i, n_members = self.n_picks
        for rank in range(self.n_sentences):
            i = self.by_score[rank]
            if n_members < POOL and self.admit(i):
                n_members += 1
                if n_members < POOL and self.sentences[i].boost > BOUND and i:
                    n_members += self.admit(i - 1)
        shortlist.n_members = 0
        for rank in range(self.n_sentences):
            i = self.by_score[rank]
            if self.sentences[i].is_chosen:
                self.sentences[i].is_chosen = False
                shortlist.sentences[shortlist.n_members] = i
                shortlist.n_members += 1

    cdef inline bint admit(self, Py_ssize_t i) noexcept nogil:
        cdef Sentence* sentence = &self.sentences[i]
        if sentence.is_chosen or sentence.length > self.chars or not self.phrases.lists[i].n_new:
            return False
        sentence.is_chosen = True
        return True

    cdef void find_overlaps(self, Shortlist* shortlist) noexcept nogil:
        cdef uint16_t* holders = self.is_said  # from here on, a bit for each member
        cdef const PhraseList* own
        cdef Py_ssize_t at, id
        cdef int a, b
        memset(holders, 0, self.phrases.n_phrases * sizeof(uint16_t))
        memset(shortlist.overlaps, 0, sizeof(shortlist.overlaps))
        for a in range(shortlist.n_members):
            own = &self.phrases.lists[shortlist.sentences[a]]
            for at in range(own.start, own.end):
                id = self.phrases.ids[at]
                if holders[id]:
                    for b in range(a):
                        shortlist.overlaps[a][b] += (
                            self.phrases.weights[id] * (holders[id] >> b & 1)
                        )
                holders[id] |= 1 << a
            for b in range(a):
                shortlist.overlaps[a][b] /= own.weight

    cdef void search(self, Shortlist* shortlist, int n_taken, Py_ssize_t room) noexcept nogil:
        """Try each way to add later members to the first `n_taken` of the trial."""
        cdef int member
        cdef Sentence* sentence
        cdef double worth = 0
        if n_taken and (self.has_sizes or n_taken == self.n_picks):
            worth = self.worth(shortlist, n_taken)
        if worth > shortlist.best_worth:
            shortlist.best_worth, shortlist.n_best = worth, n_taken
            memcpy(shortlist.best, shortlist.trial, sizeof(shortlist.trial))
        if n_taken == (min(self.count, MOST_REVISED) if self.has_sizes else self.n_picks):
            return
        cdef int first = shortlist.trial[n_taken - 1] + 1 if n_taken else 0
        for member in range(first, shortlist.n_members):
            sentence = &self.sentences[shortlist.sentences[member]]
            if sentence.length <= room:
                shortlist.trial[n_taken], sentence.is_chosen = member, True
                self.search(shortlist, n_taken + 1, room - sentence.length)
                sentence.is_chosen = False

    cdef inline double worth(self, const Shortlist* shortlist, int n_taken) noexcept nogil:
        """The expected F-measure of the trial against a person's summary, up to a factor."""
        cdef double novelty, hits = 0, n_words = self.summary_words
        cdef int at, before, i, own, first = self.n_sentences
        for at in range(n_taken):
            i, novelty = shortlist.sentences[shortlist.trial[at]], 1
            for before in range(at):
                novelty -= shortlist.overlaps[shortlist.trial[at]][shortlist.trial[before]]
            if novelty < LEAST_NOVELTY or self.dangles(i):
                return 0
            first = min(first, i)
            own = self.phrases.lists[i].n_words
            hits += self.score_now(i) * discounted(novelty) * (own + EXTRA_WORDS)
            n_words += max(own, FEWEST_WORDS)
        # Leaning trips a reader most in a summary's first sentence, so there it costs double.
        return hits / n_words / self.sentences[first].boost


def choose_marginal(
    Phrases phrases not None, cnp.ndarray sizes, cnp.ndarray scores not None,
    cnp.ndarray boosts not None, Py_ssize_t count, Py_ssize_t chars, double summary_words,
):
    """The picks, best first, within `count` sentences and `chars` characters.

    `scores` are positive. A sentence's is multiplied by its item of `boosts` once the sentence
    before it is chosen. One with no unsaid phrase is never picked, so the picks may be too few.
    `sizes` is None if `chars` sets no limit. Unless `summary_words` is 0, a score is taken for the
    share of a sentence that a summary of that many words would use, and the picks are revised.
    """
    cdef Chooser chooser = Chooser(phrases, sizes, scores, boosts, count, chars, summary_words)
    with nogil:
        chooser.choose()
        if summary_words and chooser.n_picks <= MOST_REVISED:
            chooser.revise()
    return [chooser.picks[i] for i in range(chooser.n_picks)]
