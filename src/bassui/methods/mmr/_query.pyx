"""Matching a query against sentences by their characters, so that inflection matters little."""

cimport cython
cimport numpy as cnp
from cpython.mem cimport PyMem_RawFree
from libc.math cimport log
from libc.stdint cimport int32_t, uint32_t, uint64_t

from bassui._buffers cimport float64s, power_of_two, resize, zeroed
from bassui.text._characters cimport Text, view
from bassui.words._letters cimport (
    ALPHABET,
    FOLDED_CHAR,
    FOLDS_AS_WORD,
    KANJI,
    NUMERAL,
    PADDING,
    SCRIPT_SHIFT,
    SYMBOL,
    fold,
    read_traits,
)

cnp.import_array()

cdef uint64_t GOLDEN = 0x9E3779B97F4A7C15ULL
cdef bint[256] OKURIGANA
OKURIGANA[:] = [chr(0x3000 + low) in "いえきぎけげしせちっびみめりれ" for low in range(256)]
cdef double INHERITED = 0.35  # the credit for a term of the sentence before
cdef double LENGTH_PENALTY = 0.15


@cython.final
cdef class Terms:
    """The terms of one text after another: each kanji, each spaced word's stem, and each pair.

    A pair is of two characters or words in a row, or of two kanji with okurigana between them.
    """

    cdef uint32_t* traits
    cdef uint64_t* keys
    cdef Py_ssize_t capacity, n_keys

    def __dealloc__(self):
        PyMem_RawFree(self.traits)
        PyMem_RawFree(self.keys)

    cdef Py_ssize_t load(self, str text) except -1:
        """Fill `traits`, and return their number."""
        cdef Text whole = view(text)
        if whole.last >= self.capacity:
            self.capacity = 2 * whole.last + 256
            self.traits = <uint32_t*>resize(self.traits, (self.capacity + PADDING) * 4)
            self.keys = <uint64_t*>resize(self.keys, 3 * self.capacity * sizeof(uint64_t))
        read_traits(&whole, self.traits)
        return whole.last

    cdef int read(self, str text) except -1:
        cdef Py_ssize_t i, n = self.load(text)
        cdef uint32_t flags = 0
        for i in range(n):
            flags |= self.traits[i]
        if flags & FOLDS_AS_WORD:
            n = self.load(fold(text))
        self.n_keys = list_keys(self.traits, n, self.keys)
        return 0


cdef inline uint64_t pair(uint64_t first, uint64_t second) noexcept nogil:
    return (first * GOLDEN ^ second) | 1ULL << 63


cdef Py_ssize_t list_keys(const uint32_t* traits, Py_ssize_t n, uint64_t* keys) noexcept nogil:
    """Scripts alternate too freely for branches, so a key is written first and then counted."""
    cdef Py_ssize_t start, i = 0, n_keys = 0
    cdef uint64_t unit, before = 0, stem = 0  # the kanji before `before`, if that is okurigana
    cdef uint32_t script, script_before = SYMBOL
    while i < n:
        script, unit = traits[i] >> SCRIPT_SHIFT, traits[i] & FOLDED_CHAR
        # ウィルス is ウイルス. The small vowels, ァ to ォ, are odd, each before its large one.
        unit += (unit - 0x30A1 <= 8) & unit
        i += 1
        if script >= NUMERAL:
            start = i - 1
            while i < n and traits[i] >> SCRIPT_SHIFT == script:
                i += 1
            unit = stem_of(traits + start, i - start)
        keys[n_keys] = unit
        n_keys += script >= KANJI
        keys[n_keys] = pair(before, unit)
        n_keys += (script != SYMBOL) & (script_before != SYMBOL)
        keys[n_keys] = pair(stem, unit)
        n_keys += (script == KANJI) & (stem != 0)
        stem = before & -<uint64_t>((script_before == KANJI) & is_okurigana(unit))
        before, script_before = unit, script
    return n_keys


cdef inline bint is_okurigana(uint64_t unit) noexcept nogil:
    return (unit >> 8 == 0x30) & OKURIGANA[unit & 0xFF]


cdef uint64_t stem_of(const uint32_t* word, Py_ssize_t n) noexcept nogil:
    """A hash of the word, less the endings of English: stop, stops and stopped share one."""
    cdef uint64_t key = 0
    cdef Py_ssize_t i
    if word[0] >> SCRIPT_SHIFT == ALPHABET:
        n -= ends_in(word, n, b"s")
        n -= ends_in(word, n, b"ing") + ends_in(word, n, b"ed") + ends_in(word, n, b"e")
        n -= ends_in(word, n, b"i") + ends_in(word, n, b"y")
        if n > 3 and not (word[n - 1] ^ word[n - 2]) & FOLDED_CHAR:
            n -= 1
    for i in range(n):
        key = pair(key, word[i] & FOLDED_CHAR) * GOLDEN
    return key | 1ULL << 63


cdef inline Py_ssize_t ends_in(const uint32_t* word, Py_ssize_t n, const char* end) noexcept nogil:
    """The length of `end` if it ends the word and leaves three letters, or else 0."""
    cdef Py_ssize_t i, length = 0
    while end[length]:
        length += 1
    if n < length + 3:
        return 0
    for i in range(length):
        if word[n - length + i] & FOLDED_CHAR != <uint32_t>end[i]:
            return 0
    return length


def terms_of(str text):
    cdef Terms terms = Terms()
    terms.read(text)
    return [terms.keys[i] for i in range(terms.n_keys)]


cdef struct Term:
    uint64_t key  # 0 if the slot is free
    double weight


cdef struct Seen:
    int32_t n_sentences
    int32_t last  # sentence, plus one


cdef struct Hits:
    int32_t end  # of a sentence's hits
    int32_t n_terms
    bint has_keyword


@cython.final
cdef class Query:
    """Terms with their weights, and the keywords, each a list of terms, that make it match."""

    cdef Term* slots
    cdef size_t n_slots
    cdef int32_t* keywords  # the slots of each in turn, and -1 after each
    cdef Py_ssize_t keywords_end

    def __cinit__(self, dict weights not None, list keywords not None):
        cdef uint64_t key
        self.n_slots = power_of_two(16 * len(weights) + 1)  # so that few searches go on
        self.slots = <Term*>zeroed(self.n_slots, sizeof(Term))
        for key, weight in weights.items():
            self.slots[self.slot_of(key)] = Term(key, weight)
        self.keywords = <int32_t*>zeroed(sum(map(len, keywords)) + len(keywords), sizeof(int32_t))
        for keyword in keywords:
            for slot in [*[self.slot_of(key) for key in keyword], -1]:
                self.keywords[self.keywords_end] = slot
                self.keywords_end += 1

    def __dealloc__(self):
        PyMem_RawFree(self.slots)
        PyMem_RawFree(self.keywords)

    cdef inline size_t slot_of(self, uint64_t key) noexcept nogil:
        cdef size_t slot = (key * GOLDEN >> 32) & (self.n_slots - 1)
        while self.slots[slot].key and self.slots[slot].key != key:
            slot = (slot + 1) & (self.n_slots - 1)
        return slot

    cdef bint has_keyword(self, const Seen* seen, int32_t sentence) noexcept:
        cdef Py_ssize_t i
        cdef bint is_whole = True
        for i in range(self.keywords_end):
            if self.keywords[i] >= 0:
                is_whole &= seen[self.keywords[i]].last == sentence
            elif is_whole:
                return True
            else:
                is_whole = True
        return False

    def match(self, list texts not None):
        """How well each sentence matches, from 0 with no keyword to 1; None if all are 0."""
        cdef Terms terms = Terms()
        cdef Py_ssize_t i, at, slot, n_hits = 0, capacity = 0, n = len(texts)
        cdef bint is_matched = False
        cdef Seen* seen = <Seen*>zeroed(1, self.n_slots * sizeof(Seen) + (n + 1) * sizeof(Hits))
        cdef Hits* found = <Hits*>(seen + self.n_slots)
        cdef int32_t* hits = NULL  # the slots of each sentence's distinct terms
        try:
            for i in range(n):
                terms.read(<str?>texts[i])
                if n_hits + terms.n_keys > capacity:
                    capacity = 2 * (n_hits + terms.n_keys)
                    hits = <int32_t*>resize(hits, capacity * sizeof(int32_t))
                for at in range(terms.n_keys):
                    slot = self.slot_of(terms.keys[at])
                    if self.slots[slot].key and seen[slot].last != i + 1:
                        seen[slot] = Seen(seen[slot].n_sentences + 1, i + 1)
                        hits[n_hits] = slot
                        n_hits += 1
                found[i + 1] = Hits(n_hits, terms.n_keys, self.has_keyword(seen, i + 1))
                is_matched |= found[i + 1].has_keyword
            return self.add_up(hits, found, seen, n) if is_matched else None
        finally:
            PyMem_RawFree(seen)
            PyMem_RawFree(hits)

    cdef add_up(self, const int32_t* hits, const Hits* found, Seen* seen, cnp.npy_intp n):
        """BM25 without term frequencies, and with some credit for the terms of the sentence before.

        A sentence often leaves unsaid the subject that the one before it named.
        """
        result = cnp.PyArray_ZEROS(1, &n, cnp.NPY_FLOAT64, 0)
        cdef double* matches = float64s(result)
        cdef Py_ssize_t i, at
        cdef double best = 0, mean_size = 0, own, inherited, size
        for i in range(n):
            mean_size += found[i + 1].n_terms / <double>n
        for i in range(n):
            own = inherited = 0
            for at in range(found[i].end, found[i + 1].end):
                own += self.worth(hits[at], seen, n)
                seen[hits[at]].last = -i - 1
            for at in range(found[max(i - 1, 0)].end, found[i].end):
                if seen[hits[at]].last != -i - 1:
                    inherited += self.worth(hits[at], seen, n)
            if found[i + 1].has_keyword:
                size = max(found[i + 1].n_terms / mean_size, 1)
                matches[i] = (own + INHERITED * inherited) / (1 + LENGTH_PENALTY * size)
            best = max(best, matches[i])
        for i in range(n):
            matches[i] /= best
        return result

    cdef inline double worth(self, int32_t slot, const Seen* seen, Py_ssize_t n) noexcept:
        return self.slots[slot].weight * log((n + 1) / (seen[slot].n_sentences + 0.5))
