"""Sentences to word ids, with no Python object per token."""

cimport cython
cimport numpy as cnp
from cpython.mem cimport PyMem_RawFree
from cpython.unicode cimport (
    PyUnicode_1BYTE_KIND,
    PyUnicode_2BYTE_KIND,
    PyUnicode_4BYTE_KIND,
    PyUnicode_DATA,
    PyUnicode_KIND,
)
from libc.stdint cimport INT32_MAX, int32_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from bassui._buffers cimport int32s, new_array, resize
from bassui.text._characters cimport Text, copy, view
from bassui.words._boundaries cimport find_word_ends, load_weights
from bassui.words._letters cimport (
    DIGIT,
    FOLDED_CHAR,
    FOLDS_AS_WORD,
    JOINER,
    LETTER,
    PADDING,
    fold,
    read_traits,
)
from bassui.words._vocabulary cimport (
    BITS_PER_CHAR,
    PACKED_LENGTH,
    Vocabulary,
    add,
    add_packed,
    key_of,
)

from bassui.text._language import contains_japanese, is_japanese_text
from bassui.words import mecab
from bassui.text.spelling import respell

cnp.import_array()

cdef extern from "Python.h":
    Py_UCS4 read "PyUnicode_READ"(int kind, const void* data, Py_ssize_t i) nogil

ctypedef fused WideUnit:
    uint16_t
    uint32_t

cdef Py_ssize_t MAX_PIECE = mecab.MAX_PIECE


cpdef bint is_safe_for_mecab(str text) except -1:
    """True only if `mecab.safe_pieces` and `compose_kana` would leave `text` as it is."""
    cdef const void* data = PyUnicode_DATA(text)
    if len(text) > MAX_PIECE:
        return False
    if PyUnicode_KIND(text) == PyUnicode_2BYTE_KIND:
        return not has_trap(<const uint16_t*>data, len(text))
    if PyUnicode_KIND(text) == PyUnicode_1BYTE_KIND:
        return "\0" not in text
    return not has_trap(<const uint32_t*>data, len(text))


cdef inline bint has_trap(const WideUnit* units, Py_ssize_t length) noexcept nogil:
    """Look for a NUL, a surrogate, a detached voicing mark or half-width kana."""
    cdef Py_ssize_t i
    cdef WideUnit found = 0
    for i in range(length):  # with no early exit, this compiles to vector code
        found |= (units[i] == 0) | (<WideUnit>(units[i] - 0xD800) < 0x800) | is_uncomposed(units[i])
    return found


cdef bint may_need_respelling(Text text) noexcept:
    """False only if `respell` would leave `text` as it is. Much faster than calling it."""
    if text.kind == PyUnicode_2BYTE_KIND:
        return has_odd_spelling(<const uint16_t*>text.data, text.last)
    return text.kind == PyUnicode_4BYTE_KIND and has_odd_spelling(
        <const uint32_t*>text.data, text.last
    )


cdef inline bint has_odd_spelling(const WideUnit* units, Py_ssize_t length) noexcept:
    """Look for a radical, uncomposed kana, or a wide character between two spaces."""
    cdef Py_ssize_t i
    cdef WideUnit found = 0, spaces = 0
    for i in range(length):
        found |= (<WideUnit>(units[i] - 0x2E80) < 0x156) | is_uncomposed(units[i])
        spaces |= is_space(units[i])
    if spaces:
        for i in range(2, length):
            found |= is_space(units[i - 2]) & (units[i - 1] > 0x3000) & is_space(units[i])
    return found


cdef inline bint is_uncomposed(WideUnit unit) noexcept nogil:
    return (<WideUnit>(unit - 0x3099) < 2) | (<WideUnit>(unit - 0xFF61) < 63)


cdef inline bint is_space(WideUnit unit) noexcept:
    return (unit == 0x20) | (unit == 0xA0) | (unit == 0x3000)


cdef struct Token:
    uint64_t key  # 0 if it is too long to be packed, or must be folded as a whole
    int32_t start
    int32_t length


cdef enum Cut:
    BY_MODEL
    AT_SPACES  # MeCab's output
    AT_UNICODE_BOUNDARIES


@cython.final
cdef class Scanner:
    """Collects the ids of the words in one text after another."""

    cdef Vocabulary vocabulary
    cdef Text* texts
    cdef int32_t* ids
    cdef Py_ssize_t n_ids
    # Of the text being read:
    cdef uint32_t* traits
    cdef int32_t* ends  # of its words, and of the symbols and spaces between them
    cdef Token* tokens

    def __cinit__(self, list texts):
        cdef Py_ssize_t i, n_chars = 0, longest = 0
        self.texts = <Text*>resize(NULL, len(texts) * sizeof(Text))
        for i in range(len(texts)):
            self.texts[i] = view(<str?>texts[i])
            n_chars += self.texts[i].last
            longest = max(longest, self.texts[i].last)
        if n_chars >= INT32_MAX:
            raise MemoryError("too many words")
        # Prose brings a new word about every four characters, until its words begin to recur.
        self.vocabulary = Vocabulary(min(n_chars // 4 + 8, 4000))
        self.ids = <int32_t*>resize(NULL, n_chars * sizeof(int32_t))
        self.traits = <uint32_t*>resize(NULL, (longest + PADDING) * sizeof(uint32_t))
        self.ends = <int32_t*>resize(NULL, longest * sizeof(int32_t))
        self.tokens = <Token*>resize(NULL, longest * sizeof(Token))

    def __dealloc__(self):
        PyMem_RawFree(self.texts)
        PyMem_RawFree(self.ids)
        PyMem_RawFree(self.traits)
        PyMem_RawFree(self.ends)
        PyMem_RawFree(self.tokens)

    cdef int scan(self, const Text* text, Cut cut) except -1 nogil:
        cdef Py_ssize_t n_ends
        read_traits(text, self.traits)
        if cut == BY_MODEL:
            n_ends = find_word_ends(self.traits, text.last, self.ends)
        elif cut == AT_SPACES:
            n_ends = find_spaces(text, self.ends)
        else:
            n_ends = find_unicode_boundaries(self.traits, text.last, self.ends)
        return self.add_words(text, n_ends)

    cdef int add_words(self, const Text* text, Py_ssize_t n_ends) except -1 nogil:
        cdef Py_ssize_t i, n_tokens = pack_tokens(self.traits, self.ends, n_ends, self.tokens)
        cdef Token token
        for i in range(n_tokens):
            token = self.tokens[i]
            if token.key:
                self.ids[self.n_ids] = add_packed(self.vocabulary, token.key, token.length)
                self.n_ids += 1
            else:
                self.add_other(text, token.start, token.length)
        return 0

    cdef int add_other(self, const Text* text, Py_ssize_t start, Py_ssize_t length) except -1 nogil:
        cdef uint32_t* chars = self.traits + start  # folded in place: no later word reads them
        cdef uint32_t all_traits = 0
        cdef Py_ssize_t i
        for i in range(length):
            all_traits |= chars[i]
            chars[i] &= FOLDED_CHAR
        if not all_traits & (LETTER | DIGIT):
            return 0
        if all_traits & FOLDS_AS_WORD:
            self.ids[self.n_ids] = self.add_folded(text, start, start + length)
        else:
            self.ids[self.n_ids] = add(
                self.vocabulary, key_of(<Py_UCS4*>chars, length), <Py_UCS4*>chars, length
            )
        self.n_ids += 1
        return 0

    cdef int32_t add_folded(
        self, const Text* text, Py_ssize_t start, Py_ssize_t end
    ) except -1 with gil:
        return self.vocabulary.add_str(fold(copy(text, start, end)))


cdef Py_ssize_t pack_tokens(
    const uint32_t* traits, const int32_t* ends, Py_ssize_t n_ends, Token* tokens
) noexcept nogil:
    """Pack the short words and drop the short symbols, with no branch. Returns how many remain."""
    cdef Py_ssize_t i, k, start, end = 0, n_packed, n_tokens = 0
    cdef uint32_t all_traits
    cdef uint64_t key
    cdef bint is_long
    for i in range(n_ends):
        start, end = end, ends[i]
        is_long, n_packed = end - start > PACKED_LENGTH, min(end - start, PACKED_LENGTH)
        all_traits = traits[start] | traits[(start + end - 1) >> 1] | traits[end - 1]
        key = 0
        for k in range(PACKED_LENGTH):
            key = key << BITS_PER_CHAR | ((traits[start + k] & FOLDED_CHAR) + 1)
        key >>= BITS_PER_CHAR * (PACKED_LENGTH - n_packed)
        key &= <uint64_t>(is_long | (all_traits & FOLDS_AS_WORD != 0)) - 1
        tokens[n_tokens] = Token(key, start, end - start)
        n_tokens += is_long | (all_traits & (LETTER | DIGIT) != 0)
    return n_tokens


cdef Py_ssize_t find_spaces(const Text* text, int32_t* ends) noexcept nogil:
    cdef Py_ssize_t i, n_ends = 0
    cdef bint was_space = False, is_space
    for i in range(text.last):
        is_space = read(text.kind, text.data, i) == 32
        ends[n_ends] = i
        n_ends += (i > 0) & (was_space | is_space)
        was_space = is_space
    if text.last:
        ends[n_ends] = text.last
        n_ends += 1
    return n_ends


cdef Py_ssize_t find_unicode_boundaries(
    const uint32_t* traits, Py_ssize_t length, int32_t* ends
) noexcept nogil:
    cdef Py_ssize_t start, end = 0, n_ends = 0
    while end < length:
        start = end
        while continues_word(traits, start, end):
            end += 1
        end += end == start
        ends[n_ends] = end
        n_ends += 1
    return n_ends


cdef inline bint continues_word(
    const uint32_t* traits, Py_ssize_t start, Py_ssize_t at
) noexcept nogil:
    """The word boundaries of Unicode's UAX #29, for scripts that are written with spaces."""
    cdef Py_UCS4 char = traits[at] & FOLDED_CHAR
    if traits[at] & (LETTER | DIGIT) or char == "_":
        return True
    if at == start:
        return False
    if traits[at] & JOINER:
        return True
    if char not in ".'’‘:·,;\u066c" or traits[at] & FOLDS_AS_WORD:
        return False
    cdef uint32_t around = traits[at + 1]
    at -= 1
    while traits[at] & JOINER:  # a word starts with none, so this ends
        at -= 1
    around &= traits[at]
    if around & LETTER:
        return char not in ",;\u066c"  # don't, U.S.A
    return around & DIGIT and char not in ":·"  # 3.14, 1,000


cdef str cut_by_mecab(str sentence, parse):
    # A call per sentence is faster than one per document, as MeCab's lattice stays in the cache,
    # and a sentence then has the same words wherever it stands.
    if is_safe_for_mecab(sentence):
        return parse(sentence)
    return " ".join([parse(piece) for piece in mecab.safe_pieces(sentence)])


def scan_sentences(list sentences not None, bint use_mecab=False):
    """Returns the vocabulary, the ids, where each sentence's ids start, and `is_japanese`."""
    # This list keeps the texts alive while the GIL is released.
    cdef list texts = [
        respell(text) if may_need_respelling(view(<str?>text)) else text for text in sentences
    ]
    cdef Cut cut = AT_UNICODE_BOUNDARIES
    is_japanese = False
    if any(map(contains_japanese, texts)):
        is_japanese = is_japanese_text(texts)
        if use_mecab:
            parse = mecab.parser("-Owakati")
            cut, texts = AT_SPACES, [cut_by_mecab(text, parse) for text in texts]
        else:
            cut = BY_MODEL
            load_weights()

    cdef Scanner scanner = Scanner(texts)
    cdef Py_ssize_t i, n_texts = len(texts)
    starts = new_array(n_texts + 1, cnp.NPY_INT32)
    cdef int32_t* start_of = int32s(starts)
    start_of[0] = 0
    with nogil:
        for i in range(n_texts):
            scanner.scan(&scanner.texts[i], cut)
            start_of[i + 1] = scanner.n_ids

    ids = new_array(scanner.n_ids, cnp.NPY_INT32)
    memcpy(int32s(ids), scanner.ids, scanner.n_ids * sizeof(int32_t))
    return scanner.vocabulary, ids, starts, is_japanese
