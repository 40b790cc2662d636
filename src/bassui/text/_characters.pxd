# Reading a string of any kind, and the classes of its characters.

from cpython.unicode cimport Py_UNICODE_ISALNUM, PyUnicode_FromKindAndData, PyUnicode_READ
from libc.stdint cimport uint8_t, uint16_t, uint32_t


cdef extern from *:  # Cython defines these for every compiler
    bint likely(bint condition) noexcept nogil
    bint unlikely(bint condition) noexcept nogil


cdef enum:
    BREAK = 1  # ends a line
    SPACE = 2  # white space, breaks included, and the byte order mark
    STOP = 4  # may end a sentence
    OPENER = 8  # an opening bracket or quotation mark
    CLOSER = 16  # a closing one; a straight quotation mark is both
    COMMA = 32
    BULLET = 64  # marks a list item or a heading where it opens a line
    MOOD = 128  # may open an emoji, a face or a laugh; only `find` knows those past U+FFFF


cdef struct Text:
    # Borrowed characters. Reading outside [first, last) gives 0, so looking around needs no checks.
    const void *data
    int kind  # bytes a character
    Py_ssize_t first
    Py_ssize_t last


cdef uint8_t CLASSES[0x10000]

cdef Text view(str string) noexcept
cdef Py_ssize_t find(const Text *text, Py_ssize_t i, int classes) noexcept
cdef Py_ssize_t display_width(const Text *text) noexcept
cdef Py_ssize_t count_ambiguous(const Text *text) noexcept
cdef Py_ssize_t count_hiragana(const Text *text) noexcept
cdef Py_ssize_t count_japanese(const Text *text, Py_ssize_t enough) noexcept
cdef bint has_full_stop(const Text *text) noexcept
# Each `choices` is words separated by spaces.
cdef bint has_at(const Text *text, Py_ssize_t i, str choices) noexcept
cdef bint contains(const Text *text, str choices) noexcept
cdef bint ends_with(const Text *text, str choices) noexcept
cdef bint is_one_of(const Text *text, str choices) noexcept
cdef bint ends_in_predicate(const Text *text) noexcept
cdef Py_ssize_t count_spaced_words(const Text *text) noexcept
cdef bint opens_address(const Text *text, Py_ssize_t i) noexcept
cdef bint ends_in_address(const Text *text) noexcept
cdef Py_ssize_t bullet_end(const Text *text) noexcept


cdef inline Py_UCS4 at(const Text *text, Py_ssize_t i) noexcept:
    if unlikely((i < text.first) | (i >= text.last)):
        return 0
    if likely(text.kind == 2):  # as Japanese is held
        return (<const uint16_t *>text.data)[i]
    return PyUnicode_READ(text.kind, <void *>text.data, i)


cdef inline Text part(const Text *text, Py_ssize_t first, Py_ssize_t last) noexcept:
    return Text(text.data, text.kind, first, last)


cdef inline str copy(const Text *text, Py_ssize_t first, Py_ssize_t last):
    cdef const char *data = <const char *>text.data + first * text.kind
    return PyUnicode_FromKindAndData(text.kind, data, last - first)


cdef inline Py_ssize_t skip(const Text *text, Py_ssize_t i, int classes) noexcept:
    while is_a(at(text, i), classes):
        i += 1
    return i


cdef inline Py_ssize_t skip_back(const Text *text, Py_ssize_t i, int classes) noexcept:
    while is_a(at(text, i - 1), classes):
        i -= 1
    return i


cdef inline bint has_japanese(const Text *text) noexcept:
    return count_japanese(text, 1)


cdef inline bint has_word(const Text *text) noexcept:
    cdef Py_ssize_t i
    for i in range(text.first, text.last):
        if is_alphanumeric(at(text, i)):
            return True
    return False


cdef inline Py_ssize_t closing_mark(const Text *text) noexcept:
    """The position of the mark that closes `text`, before any brackets or emoji, or else -1."""
    cdef Py_ssize_t i = text.last - 1
    while not is_a(at(text, i), STOP):
        if not (is_a(at(text, i), CLOSER) or at(text, i) in "'’" or is_emoji(at(text, i))):
            return -1
        i -= 1
    return i


cdef inline bint is_a(Py_UCS4 c, int classes) noexcept:
    return <uint32_t>c <= 0xFFFF and CLASSES[<uint16_t>c] & classes


cdef inline bint only_opens(Py_UCS4 c) noexcept:
    return is_a(c, OPENER) and not is_a(c, CLOSER)


cdef inline bint only_closes(Py_UCS4 c) noexcept:
    return is_a(c, CLOSER) and not is_a(c, OPENER)


cdef inline bint between(Py_UCS4 c, Py_UCS4 low, Py_UCS4 high) noexcept nogil:
    return <uint32_t>c - <uint32_t>low <= <uint32_t>high - <uint32_t>low


cdef inline bint is_hiragana(Py_UCS4 c) noexcept:
    return between(c, "ぁ", "ゟ")


cdef inline bint is_katakana(Py_UCS4 c) noexcept:
    return (between(c, "ァ", "ヾ") and c != "・") or between(c, "ｦ", "ﾟ")


cdef inline bint is_common_letter(Py_UCS4 c) noexcept:
    """Whether `c` is an everyday kana or kanji, which spares asking the Unicode database."""
    return between(c, "ぁ", "ゖ") | between(c, "ァ", "ヺ") | between(c, 0x4E00, 0x9FFF)


cdef inline bint is_digit(Py_UCS4 c) noexcept:
    return between(c, "0", "9") or between(c, "０", "９")


cdef inline bint is_latin(Py_UCS4 c) noexcept:
    """Whether `c` is one of the 52 letters, in either width."""
    return between(<uint32_t>c | 0x20, "a", "z") or between(c, "Ａ", "Ｚ") or between(c, "ａ", "ｚ")


cdef inline bint is_alphanumeric(Py_UCS4 c) noexcept:
    """As `str.isalnum`, without asking the Unicode database about everyday characters."""
    return is_common_letter(c) or is_latin(c) or is_digit(c) or Py_UNICODE_ISALNUM(c)


cdef inline bint is_japanese(Py_UCS4 c) noexcept nogil:
    """Whether `c` is a kana or a kanji."""
    return (
        between(c, "ぁ", "ヺ") | between(c, 0x3400, 0x9FFF) | between(c, 0xF900, 0xFAFF)
        | between(c, "ｦ", "ﾝ") | between(c, 0x20000, 0x3FFFF)
    )


cdef inline bint is_unspaced(Py_UCS4 c) noexcept:
    """Whether `c` is set with no spaces around it: kana, kanji, and full-width forms."""
    return (
        between(c, 0x2E80, 0x9FFF)
        or between(c, 0xF900, 0xFAFF)
        or between(c, 0xFF01, 0xFF9F)
        or between(c, 0x20000, 0x3FFFF)
    )


cdef inline bint is_spaced(Py_UCS4 c) noexcept:
    """Whether `c` is a letter or digit of a script that puts spaces between words."""
    return not is_unspaced(c) and is_alphanumeric(c)


cdef inline bint is_emoji(Py_UCS4 c) noexcept:
    """Whether `c` is a pictograph or part of one. Stars are left out, being bullets as often."""
    return between(c, 0x1F000, 0x1FAFF) or c in "\u200d\ufe0f‼⁉⭐" or (
        between(c, 0x2600, 0x2764) and not is_a(c, BULLET)
    )
