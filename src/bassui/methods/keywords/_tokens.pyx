"""The words of sentences with their places, a name such as Vue.js or C++ being one word."""

cimport cython
from cpython.mem cimport PyMem_Free
from cpython.unicode cimport Py_UNICODE_ISUPPER
from libc.stdint cimport int32_t, uint32_t

from bassui.methods.mmr._cues cimport is_courtesy
from bassui.text._characters cimport Text, is_hiragana, view
from bassui.text.splitter._buffer cimport extend
from bassui.words._boundaries cimport find_word_ends, load_weights
from bassui.words._letters cimport (
    ALPHABET,
    FOLDED_CHAR,
    HIRAGANA,
    JOINER,
    KATAKANA,
    NUMERAL,
    PADDING,
    SCRIPT_SHIFT,
    SYMBOL,
    read_traits,
)
from bassui.words._vocabulary cimport Vocabulary, add, key_of


@cython.final
cdef class Tokens:
    """The words of the sentences that are not mere courtesies."""

    def __cinit__(self, list sentences not None):
        cdef Py_ssize_t number, n_chars = 0
        for sentence in sentences:
            n_chars += len(sentence)
        self.vocabulary = Vocabulary(min(n_chars // 4 + 8, 4000))
        load_weights()
        for number in range(len(sentences)):
            if not is_courtesy(sentences[number]):
                self.read(sentences[number], number)
        (<Token*>extend(&self.found, 1, sizeof(Token)))[0] = Token(0, 0, 0, 0, BROKEN, SYMBOL, 0)

    def __dealloc__(self):
        PyMem_Free(self.found.items)
        PyMem_Free(self.traits.items)
        PyMem_Free(self.ends.items)
        PyMem_Free(self.folded.items)

    cdef int read(self, str sentence, int32_t number) except -1:
        cdef Text text = view(sentence)
        self.traits.count = self.ends.count = self.folded.count = 0
        cdef uint32_t* traits = <uint32_t*>extend(&self.traits, text.last + PADDING, 4)
        cdef int32_t* ends = <int32_t*>extend(&self.ends, text.last + 1, 4)
        extend(&self.folded, text.last + 1, sizeof(Py_UCS4))
        read_traits(&text, traits)
        cdef Py_ssize_t i, start, end = 0
        cdef Gap gap = BROKEN
        cdef uint32_t script
        cdef Token token
        for i in range(find_word_ends(traits, text.last, ends)):
            if ends[i] <= end:
                continue
            start, end, script = end, ends[i], script_of(traits[end])
            if script >= NUMERAL:
                end = latin_end(traits, start)
                if opens_address(traits, end):
                    while "!" <= char_of(traits[end]) <= "~":
                        end += 1
                    gap = BROKEN
                    continue
            elif script == SYMBOL:
                gap = gap_after(gap, traits, start)
                continue
            while traits[end] & JOINER or char_of(traits[end]) in "\u3099\u309a":
                end += 1
            token = Token(0, number, start, end, gap, script, 0)
            if start and char_of(traits[start]) == "ー" and is_hiragana(sentence[start - 1]):
                token.script = HIRAGANA  # えー
            self.keep(sentence, &token)
            gap = TOUCHING if token.end == end else BROKEN
        return 0

    cdef int keep(self, str sentence, Token* token) except -1:
        """Fill in the word, less any 's at its end."""
        cdef const uint32_t* traits = <uint32_t*>self.traits.items
        cdef Py_UCS4* folded = <Py_UCS4*>self.folded.items
        cdef Py_ssize_t at, length = token.end - token.start
        for at in range(length):
            folded[at] = char_of(traits[token.start + at])
        if token.script >= NUMERAL:
            if length > 2 and folded[length - 2] in "'’" and folded[length - 1] == "s":
                length, token.end = length - 2, token.end - 2
            for at in range(max(token.start, 1), min(token.end, token.start + 255)):
                token.n_capitals += Py_UNICODE_ISUPPER(sentence[at])
        token.word = add(self.vocabulary, key_of(folded, length), folded, length)
        (<Token*>extend(&self.found, 1, sizeof(Token)))[0] = token[0]
        return 0


cdef inline Py_UCS4 char_of(uint32_t traits) noexcept:
    return traits & FOLDED_CHAR


cdef inline uint32_t script_of(uint32_t traits) noexcept:
    return traits >> SCRIPT_SHIFT


cdef inline bint is_alphanumeric(uint32_t traits) noexcept:
    return script_of(traits) >= NUMERAL


cdef Py_ssize_t latin_end(const uint32_t* traits, Py_ssize_t start) noexcept:
    cdef Py_ssize_t end = start
    while is_alphanumeric(traits[end]) or traits[end] & JOINER or (
        char_of(traits[end]) in ".-_'’&" and is_alphanumeric(traits[end + 1])
    ):
        end += 1
    if end - start == 1 and script_of(traits[start]) == ALPHABET:  # C# and C++
        if char_of(traits[end]) == "+" == char_of(traits[end + 1]):
            return end + 2
        return end + (char_of(traits[end]) == "#")
    return end


cdef inline bint opens_address(const uint32_t* traits, Py_ssize_t end) noexcept:
    """Whether the word that ends here is the start of a URL or a mail address."""
    if char_of(traits[end]) == ":":
        return char_of(traits[end + 1]) == "/"
    return char_of(traits[end]) == "@" and is_alphanumeric(traits[end + 1])


cdef inline Gap gap_after(Gap gap, const uint32_t* traits, Py_ssize_t at) noexcept:
    """The gap so far, with one more symbol."""
    cdef Py_UCS4 char = char_of(traits[at])
    if gap != TOUCHING:
        return gap if gap == COMMA else BROKEN
    if char == " ":
        return SPACED
    if char in "・=" and script_of(traits[at - 1]) == KATAKANA == script_of(traits[at + 1]):
        return TOUCHING  # inside a foreign name
    return COMMA if char in "、," else BROKEN
