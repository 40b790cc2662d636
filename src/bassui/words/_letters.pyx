"""Folding of width and case, for whole words and, ahead of need, for single characters."""

from libc.stdint cimport uint8_t, uint16_t

from unicodedata import category, normalize

from bassui.text.spelling import RADICALS

ctypedef fused Unit:
    uint8_t
    uint16_t
    uint32_t

# Normalizing sorts a run of combining marks in quadratic time. No real word is this long.
cdef Py_ssize_t LONGEST_PIECE = 256


cpdef str fold(str word):
    """The form under which a word is counted: ＡＩ, AI and ai are all ai."""
    cdef Py_UCS4 char
    for char in word:
        if 0xD800 <= <uint32_t>char <= 0xDFFF:  # a df table with a lone surrogate cannot be saved
            word = word.encode("utf-8", "ignore").decode("utf-8") or "\N{REPLACEMENT CHARACTER}"
            break
    for char in word:
        if 0x2E80 <= <uint32_t>char <= 0x2FD5:
            word = word.translate(RADICALS)
            break
    if len(word) > LONGEST_PIECE:
        starts = range(0, len(word), LONGEST_PIECE)
        return "".join([fold(word[start:start + LONGEST_PIECE]) for start in starts])
    return normalize("NFKC", word).casefold()


cdef int read_traits(const Text* text, uint32_t* traits) except -1 nogil:
    """Write the traits of each character of `text`, and then PADDING zeros."""
    cdef Py_ssize_t length = text.last - text.first
    if text.kind == 2:
        return read_units(<const uint16_t*>text.data + text.first, length, traits)
    if text.kind == 1:
        return read_units(<const uint8_t*>text.data + text.first, length, traits)
    return read_units(<const uint32_t*>text.data + text.first, length, traits)


cdef inline int read_units(const Unit* units, Py_ssize_t length, uint32_t* traits) except -1 nogil:
    cdef Py_ssize_t i
    for i in range(length):
        traits[i] = traits_of(units[i])
    for i in range(PADDING):
        traits[length + i] = 0
    return 0


cdef uint32_t look_up_traits(Py_UCS4 char) except 0 with gil:
    cdef str text = char, folded = fold(text), kind = category(text)
    cdef uint32_t traits = KNOWN | <uint32_t><Py_UCS4>folded[0]
    if text.isalpha():
        traits |= LETTER
    elif text.isalnum():
        traits |= DIGIT
    elif kind[0] == "M" or (kind == "Cf" and char != "\N{ZERO WIDTH SPACE}"):
        traits |= JOINER
    # Marks compose with the letter before them, and so do the jamo of Hangul.
    if len(folded) > 1 or category(folded[0])[0] == "M" or "\u1100" <= folded[0] <= "\u11ff":
        traits |= FOLDS_AS_WORD
    traits |= <uint32_t>script_of(folded[0], traits) << SCRIPT_SHIFT
    cached_traits[<uint32_t>char] = traits ^ <uint32_t>char
    return traits ^ <uint32_t>char


cdef Script script_of(Py_UCS4 folded, uint32_t traits) noexcept:
    if not traits & (LETTER | DIGIT):
        return SYMBOL
    if "ぁ" <= folded <= "ゟ":
        return HIRAGANA
    if "ァ" <= folded <= "ヿ":
        return KATAKANA
    if "々" <= folded <= "〇" or "\u3400" <= folded <= "\u9fff" or is_rare_kanji(folded):
        return KANJI
    return NUMERAL if traits & DIGIT else ALPHABET


cdef inline bint is_rare_kanji(Py_UCS4 char) noexcept:
    return "\uf900" <= char <= "\ufaff" or char >= "\U00020000"
