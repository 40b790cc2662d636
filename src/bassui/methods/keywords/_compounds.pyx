"""The compound nouns of a text, and the signals by which they are ranked."""

cimport cython
cimport numpy as cnp
from cpython.mem cimport PyMem_Free, PyMem_RawFree
from libc.math cimport log
from libc.stdint cimport int32_t, uint8_t, uint64_t

from bassui._buffers cimport float64s, resize
from bassui.methods.keywords._tokens cimport COMMA, SPACED, TOUCHING, Token, Tokens
from bassui.text.splitter._buffer cimport Buffer, extend
from bassui.words._letters cimport ALPHABET, HIRAGANA, KANJI, KATAKANA, NUMERAL
from bassui.words._vocabulary cimport Slot, Vocabulary, add, find_slot

from bassui.methods.english import FUNCTION_WORDS
from bassui.methods.keywords.lexicon import LISTED, Part, is_common_english, part_of_japanese

cnp.import_array()

SIGNALS = (
    "count", "count inside others", "whole in title", "in title", "only in title", "lateness",
    "idf", "one word", "two words", "one character", "weak ending", "latin", "capitals",
    "predicate", "fragment",
)

cdef enum:
    N_SIGNALS = 15
    MOST_WORDS = 10  # a longer run of nouns is a list or a table's row
    MOST_CHARS = 40
    MOST_SPACED = 3  # the parts that spaces divide a keyword into
    MOST_REMEMBERED = 300_000  # words

cdef uint8_t NONE = Part.NONE, NOUN = Part.NOUN, STEM = Part.STEM, PREFIX = Part.PREFIX
cdef uint8_t SUFFIX = Part.SUFFIX, ADVERBIAL = Part.ADVERBIAL
cdef uint8_t DATE = Part.DATE, ORDINAL = Part.ORDINAL
cdef uint8_t NUMBER = Part.NUMBER, PARTICLE = Part.PARTICLE, PREDICATE = Part.PREDICATE
cdef uint8_t COMMON = len(Part), FUNCTION = COMMON + 1  # English words that are no nouns
# A word in kanji that is rarer than this is taken for a noun, which spares most calls of MeCab.
cdef double RARE_IDF = 6

cdef Vocabulary function_words = FUNCTION_WORDS
cdef Vocabulary remembered = Vocabulary()
cdef bytearray remembered_parts = bytearray()


cdef struct Compound:
    int32_t first, end  # the tokens of an occurrence
    int32_t count  # of the times that it stands by itself
    int32_t n_inside  # longer compounds
    int32_t n_fragments  # the times that a space joins it to another noun
    int32_t n_predicates
    int32_t n_capitals
    int32_t sentence  # the first of the body that has it, or -1
    bint is_whole_in_title, is_in_title


cdef struct Span:
    int32_t first, end


cdef uint8_t part_of(Vocabulary words, const Token* token, double idf) except 255:
    global remembered, remembered_parts
    cdef const Py_UCS4* chars = words.chars + words.words[token.word].start
    cdef uint64_t key = words.words[token.word].key
    cdef size_t length = words.words[token.word].length
    cdef uint8_t part
    if token.script == NUMERAL:
        return NOUN if token.n_capitals and length == 2 else NUMBER  # 5G, 3D
    if token.script == KATAKANA:
        return NOUN
    if token.script == ALPHABET and find_slot(function_words, key, chars, length).key:
        return FUNCTION
    cdef Slot* slot = find_slot(remembered, key, chars, length)
    if slot.key:
        return remembered_parts[slot.id]
    word = words.spell(token.word)
    if token.script == ALPHABET:
        part = COMMON if is_common_english(word) else NOUN
    elif idf > RARE_IDF and length > 1 and min(word) > "ゟ" and word not in LISTED:
        return NOUN
    else:
        part = part_of_japanese(word)
    if remembered.n_words == MOST_REMEMBERED:
        remembered, remembered_parts = Vocabulary(), bytearray()
    if add(remembered, key, chars, length) == len(remembered_parts):  # or another thread came first
        remembered_parts.append(part)
    return part


@cython.final
cdef class Compounds:
    """The runs of nouns in `tokens`, whose sentence 0 is the title. `idf` is by word."""

    cdef Tokens owner
    cdef const Token* tokens
    cdef Py_ssize_t n_tokens
    cdef cnp.ndarray idf_owner
    cdef const double* idf
    cdef uint8_t* parts  # by token
    cdef Vocabulary names  # numbers the compounds
    cdef Buffer compounds, runs  # Compound, Span

    def __cinit__(self, Tokens tokens not None, cnp.ndarray idf):
        cdef Py_ssize_t i
        if len(idf) != tokens.vocabulary.n_words:
            raise ValueError("the weights are not those of the words")
        self.owner, self.idf_owner, self.idf = tokens, idf, float64s(idf)
        self.tokens, self.n_tokens = <Token*>tokens.found.items, tokens.found.count - 1
        self.names = Vocabulary(min(self.n_tokens // 4, 4000))
        self.tag()
        self.find_runs()
        for i in range(self.runs.count):
            self.count_whole((<Span*>self.runs.items)[i])
        for i in range(self.runs.count):
            self.count_inside((<Span*>self.runs.items)[i])

    def __dealloc__(self):
        PyMem_RawFree(self.parts)
        PyMem_Free(self.compounds.items)
        PyMem_Free(self.runs.items)

    cdef int tag(self) except -1:
        cdef Vocabulary words = self.owner.vocabulary
        cdef Py_ssize_t i, n_seen = 0
        cdef int32_t word
        self.parts = <uint8_t*>resize(NULL, self.n_tokens + 1 + words.n_words)
        cdef uint8_t* of_word = self.parts + self.n_tokens + 1
        for i in range(self.n_tokens):
            word = self.tokens[i].word
            if word == n_seen:  # words are numbered as they first occur
                of_word[word] = part_of(words, &self.tokens[i], self.idf[word])
                n_seen += 1
            self.parts[i] = of_word[word]
        self.parts[self.n_tokens] = NONE
        return 0

    cdef uint8_t part_in_context(self, Py_ssize_t i) noexcept:
        cdef const Token* token = &self.tokens[i]
        cdef uint8_t part = self.parts[i], following = self.parts[i + 1]
        cdef uint8_t before = self.parts[i - 1] if token.gap <= SPACED else NONE
        if part >= COMMON:  # unless it is a name, as in New York and IT
            return NOUN if token.n_capitals > (part == FUNCTION) and token.sentence else NONE
        # An amount may be part of a compound, as in 3次元モデル, but may not end one.
        if part == NUMBER:
            return PREFIX if token[1].gap == TOUCHING and following != DATE else NONE
        if before == NUMBER and token.script != ALPHABET:
            if part == ORDINAL:
                return SUFFIX
            if NONE < part < NUMBER:
                return PREFIX if token.gap == TOUCHING and part != DATE else NONE
        if part == STEM:
            if token[1].gap != TOUCHING:
                return NONE if token[1].gap == COMMA else NOUN
            return NOUN if following == PARTICLE or token[1].script != HIRAGANA else NONE
        if part == ORDINAL:
            return NOUN
        return ADVERBIAL if part == DATE else NONE if part > NUMBER else part

    cdef int find_runs(self) except -1:
        cdef Py_ssize_t i, first = -1, end = 0
        cdef uint8_t part
        cdef const Token* token
        for i in range(self.n_tokens + 1):
            token = &self.tokens[i]
            part = NONE if i == self.n_tokens else self.part_in_context(i)
            if first >= 0 and (part == NONE or not is_joined(token)):
                if end > first:
                    (<Span*>extend(&self.runs, 1, sizeof(Span)))[0] = Span(first, end)
                first = -1
            if first < 0 and (part == NOUN or part == PREFIX):
                first = i
            if first >= 0 and part != PREFIX:
                end = i + 1
        return 0

    cdef int count_whole(self, Span run) except -1:
        """Count a run, and the stretches of it between spaces: React in React SDK."""
        cdef Py_ssize_t first, last, n_spaces
        cdef uint64_t key
        for first in range(run.first, run.end):
            if first > run.first and self.tokens[first].gap == TOUCHING:
                continue
            key = n_spaces = 0
            for last in range(first, min(run.end, first + MOST_WORDS)):
                key = extended(key, self.tokens[last].word)
                if last + 1 < run.end and self.tokens[last + 1].gap == TOUCHING:
                    continue
                n_spaces += 1
                if n_spaces > MOST_SPACED or self.length(first, last + 1) > MOST_CHARS:
                    break
                self.note(key, first, last + 1, last + 1 - first < run.end - run.first)
        return 0

    cdef int note(self, uint64_t key, int32_t first, int32_t end, bint is_fragment) except -1:
        cdef const Token* token = &self.tokens[first]
        cdef bint is_predicate = self.parts[end] == PREDICATE and self.tokens[end].gap == TOUCHING
        if self.length(first, end) == 1 and (token.script != KANJI or is_predicate):  # 高すぎる
            return 0
        cdef int32_t id = add(self.names, key, NULL, 0)
        if id == self.compounds.count:
            (<Compound*>extend(&self.compounds, 1, sizeof(Compound)))[0] = Compound(
                first, end, 0, 0, 0, 0, 0, -1, False, False
            )
        cdef Compound* compound = <Compound*>self.compounds.items + id
        if token.start and not token.n_capitals and not self.tokens[compound.first].start:
            compound.first, compound.end = first, end  # a sentence's capital is not its spelling
        compound.count += 1
        compound.n_fragments += is_fragment
        compound.n_predicates += is_predicate
        compound.n_capitals += token.n_capitals > 0
        compound.is_whole_in_title |= token.sentence == 0
        return 0

    cdef void count_inside(self, Span run) noexcept:
        cdef Py_ssize_t first, last
        cdef int32_t sentence = self.tokens[run.first].sentence
        cdef uint64_t key
        cdef Slot* slot
        cdef Compound* compound
        for first in range(run.first, run.end):
            key = 0
            for last in range(first, min(run.end, first + MOST_WORDS)):
                key = extended(key, self.tokens[last].word)
                slot = find_slot(self.names, key, NULL, 0)
                if slot.key:
                    compound = <Compound*>self.compounds.items + slot.id
                    compound.n_inside += 1
                    compound.is_in_title |= sentence == 0
                    if compound.sentence <= 0:
                        compound.sentence = sentence or -1

    cdef inline Py_ssize_t length(self, Py_ssize_t first, Py_ssize_t end) noexcept:
        return self.tokens[end - 1].end - self.tokens[first].start

    def place(self, Py_ssize_t id):
        """The sentence, start and end of an occurrence of a compound."""
        if not 0 <= id < self.compounds.count:
            raise IndexError(f"there is no compound {id}")
        cdef Compound compound = (<Compound*>self.compounds.items)[id]
        cdef Token first = self.tokens[compound.first]
        return first.sentence, first.start, self.tokens[compound.end - 1].end

    def signals(self):
        """Shape (compounds, SIGNALS)."""
        cdef cnp.npy_intp[2] shape = [self.compounds.count, N_SIGNALS]
        result = cnp.PyArray_EMPTY(2, shape, cnp.NPY_FLOAT64, False)
        cdef double* rows = float64s(result)
        cdef Py_ssize_t id
        for id in range(self.compounds.count):
            self.measure((<Compound*>self.compounds.items)[id], rows + id * N_SIGNALS)
        return result

    cdef void measure(self, Compound compound, double* signals) noexcept:
        cdef Py_ssize_t i, n_words = compound.end - compound.first
        cdef double idf = 0, count = compound.count
        cdef const Token* first = &self.tokens[compound.first]
        cdef uint8_t ending = self.parts[compound.end - 1]
        for i in range(n_words):
            idf += self.idf[first[i].word]
        signals[0] = log(count)
        signals[1] = log(compound.n_inside / count)
        signals[2] = compound.is_whole_in_title
        signals[3] = compound.is_in_title
        signals[4] = compound.sentence < 0
        signals[5] = log(max(compound.sentence, 1))
        signals[6] = idf / n_words
        signals[7] = n_words == 1 and first.script != ALPHABET
        signals[8] = n_words == 2
        signals[9] = self.length(compound.first, compound.end) == 1
        signals[10] = ending == SUFFIX or ending == ADVERBIAL or ending == DATE
        signals[11] = first.script == ALPHABET
        signals[12] = compound.n_capitals / count
        signals[13] = compound.n_predicates / count
        signals[14] = compound.n_fragments / count


cdef inline bint is_joined(const Token* token) noexcept:
    """Whether no more than the space beside a Latin word parts `token` from the one before."""
    return token.gap == TOUCHING or (
        token.gap == SPACED and (token.script == ALPHABET or (token - 1).script == ALPHABET)
    )


cdef inline uint64_t extended(uint64_t key, int32_t word) noexcept:
    """A compound's key, with one more word. The top bit is clear, so no spelling is compared."""
    key = (key ^ <uint64_t>(word + 1)) * 0x9E3779B97F4A7C15ULL
    return (key ^ key >> 29) >> 2 | 1ULL << 62
