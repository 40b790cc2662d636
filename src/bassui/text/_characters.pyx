"""Character classes, and the small questions about a run of text that every stage asks."""

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memchr, memset

ctypedef fused unit:
    uint8_t
    uint16_t
    uint32_t

cdef enum:
    MANY_WORDS = 16


cdef void classify(str characters, int classes) noexcept:
    cdef Py_UCS4 c
    for c in characters:
        CLASSES[<uint16_t>c] |= classes


classify("\n\r\v\f\x85\u2028\u2029", BREAK | SPACE)
classify(" \t\x1c\x1d\x1e\x1f\xa0\u1680\u202f\u205f\u3000\ufeff", SPACE)
classify("".join(map(chr, range(0x2000, 0x200B))), SPACE)
classify("。｡．.！!？?‼⁇⁈⁉؟۔।", STOP)
classify('「｢『（(［[｛{【〔〈《〖〘“〝«"＂”', OPENER)
classify('」｣』）)］]｝}】〕〉》〗〙”〟〞»"＂', CLOSER)
classify("、､，,،", COMMA)
classify("・･•‣◦●○◯◎■□◆◇▲△▼▽▶▷►★☆※＊→⇒✓✔☑", BULLET)
classify("".join(map(chr, range(0x2600, 0x2765))) + "⭐^＾wｗ", MOOD)


cdef Text view(str string) noexcept:
    return Text(PyUnicode_DATA(string), PyUnicode_KIND(string), 0, PyUnicode_GET_LENGTH(string))


cdef inline uint8_t classes_of(unit c) noexcept:
    if unit is uint32_t:
        return CLASSES[c] if c <= 0xFFFF else MOOD * between(c, 0x1F000, 0x1FAFF)
    else:
        return CLASSES[c]


cdef inline Py_ssize_t find_in(
    const unit *data, Py_ssize_t i, Py_ssize_t last, int classes
) noexcept:
    # Nearly all characters are in no class, so eight share one branch, a byte of `hits` each.
    cdef uint64_t ones = 0x0101010101010101, hits
    cdef int j
    while i + 8 <= last:
        hits = 0
        for j in range(8):
            hits |= <uint64_t>classes_of(data[i + j]) << 8 * j
        hits &= ones * classes
        if hits:  # sum a one for each byte up to the first hit, which takes no further branch
            return i - 1 + <Py_ssize_t>(((hits ^ (hits - 1)) & ones) * ones >> 56)
        i += 8
    while i < last and not classes & classes_of(data[i]):
        i += 1
    return i


cdef Py_ssize_t find(const Text *text, Py_ssize_t i, int classes) noexcept:
    """The first position from `i` on that holds one of `classes`, or else `text.last`."""
    if text.kind == 2:
        return find_in(<const uint16_t *>text.data, i, text.last, classes)
    if text.kind == 1:
        return find_in(<const uint8_t *>text.data, i, text.last, classes)
    return find_in(<const uint32_t *>text.data, i, text.last, classes)


cdef inline int count_between(
    const unit *data, Py_ssize_t first, Py_ssize_t last, unit low, unit high
) noexcept:
    cdef Py_ssize_t i
    cdef int count = 0
    for i in range(first, last):
        count += <unit>(data[i] - low) <= <unit>(high - low)
    return count


cdef inline int count_range(const Text *text, uint16_t low, uint16_t high) noexcept:
    """Count the characters from `low` to `high` in a vectorized loop. Latin-1 text has none."""
    if text.kind == 2:
        return count_between[uint16_t](<uint16_t *>text.data, text.first, text.last, low, high)
    if text.kind == 4:
        return count_between[uint32_t](<uint32_t *>text.data, text.first, text.last, low, high)
    return 0


cdef Py_ssize_t display_width(const Text *text) noexcept:
    """Columns in a fixed-pitch font, near enough to tell where lines were wrapped."""
    return text.last - text.first + count_range(text, 0x2E80, 0xFF60)


cdef Py_ssize_t count_ambiguous(const Text *text) noexcept:
    """Count the dashes, quotation marks and shapes that Japanese fonts alone draw wide."""
    return count_range(text, 0x2010, 0x2E7F) + count_range(text, ord("×"), ord("×"))


cdef Py_ssize_t count_hiragana(const Text *text) noexcept:
    return count_range(text, 0x3041, 0x309F)


cdef Py_ssize_t count_japanese(const Text *text, Py_ssize_t enough) noexcept:
    """Count the kana and kanji, up to `enough`."""
    cdef Py_ssize_t i = text.first, count = 0
    while text.kind > 1 and i < text.last and count < enough:
        count += is_japanese(at(text, i))
        i += 1
    return count


cdef bint has_full_stop(const Text *text) noexcept:
    """Whether `text` holds a full stop, as against an exclamation mark or a decimal point."""
    cdef Py_ssize_t i = find(text, text.first, STOP)
    cdef Py_UCS4 c, before
    while i < text.last:
        c, before = at(text, i), at(text, i - 1)
        if c in "。｡۔।":
            return True
        if c in ".．" and before != c and at(text, i + 1) != c:
            if i + 1 == text.last or is_hiragana(before):
                return True
            if not is_digit(before) and (c == "．" or is_a(at(text, i + 1), SPACE | CLOSER)):
                return True
        i = find(text, i + 1, STOP)
    return False


cdef inline Py_ssize_t find_character(const Text *text, Py_ssize_t i, Py_UCS4 c) noexcept:
    """The first position from `i` on that holds `c`, or -1. memchr looks for its low byte."""
    cdef const char *data = <const char *>text.data
    cdef const char *found
    while i < text.last:
        found = <const char *>memchr(data + i * text.kind, <uint8_t>c, (text.last - i) * text.kind)
        if found == NULL:
            break
        i = (found - data) >> (text.kind >> 1)
        if at(text, i) == c:
            return i
        i += 1
    return -1


cdef inline bint matches(
    const Text *text, Py_ssize_t i, int step, str choices, bint to_the_end
) noexcept:
    """Whether one of `choices`, which are separated by spaces, reads from `i` in a direction."""
    cdef Text words = view(choices)
    cdef Py_UCS4 c = at(text, i)
    cdef Py_ssize_t j = -1 if c == " " else find_character(&words, 0, c), offset
    while j >= 0:
        if at(&words, j - step) in " \0":
            offset = step
            while at(&words, j + offset) not in " \0":
                if at(&words, j + offset) != at(text, i + offset):
                    break
                offset += step
            else:
                if not to_the_end or i + offset == text.last:
                    return True
        j = find_character(&words, j + 1, c)
    return False


cdef bint has_at(const Text *text, Py_ssize_t i, str choices) noexcept:
    return matches(text, i, 1, choices, False)


cdef bint ends_with(const Text *text, str choices) noexcept:
    return matches(text, text.last - 1, -1, choices, False)


cdef bint is_one_of(const Text *text, str choices) noexcept:
    return matches(text, text.first, 1, choices, True)


cdef bint contains(const Text *text, str choices) noexcept:
    cdef Text words = view(choices)
    cdef Py_ssize_t i
    cdef uint8_t may_open[256]  # by a character's low byte: most need no search of `choices`
    memset(may_open, 0, sizeof(may_open))
    for i in range(words.last):
        may_open[<uint8_t>at(&words, i)] |= i == 0 or at(&words, i - 1) == " "
    for i in range(text.first, text.last):
        if may_open[<uint8_t>at(text, i)] and has_at(text, i, choices):
            return True
    return False


cdef bint ends_in_predicate(const Text *text) noexcept:
    cdef Py_ssize_t i = text.last - 1
    while at(text, i) in "ー〜～っ":
        i -= 1
    return at(text, i) in "うくすつぬぶむるぐいただよねなぞわん" or is_emoji(at(text, i))


cdef Py_ssize_t count_spaced_words(const Text *text) noexcept:
    """Count the words between spaces, exactly up to MANY_WORDS. Any Japanese one makes it 0."""
    cdef Py_ssize_t i = text.first, count = 0
    while i < text.last:
        if is_unspaced(at(text, i)):
            return 0
        count += is_spaced(at(text, i))
        if count == MANY_WORDS and text.kind == 1:
            break
        i = skip(text, find(text, i, SPACE), SPACE)
    return count


cdef bint opens_address(const Text *text, Py_ssize_t i) noexcept:
    return at(text, i) in "hw" and has_at(text, i, "http:// https:// www.")


cdef bint ends_in_address(const Text *text) noexcept:
    cdef Py_ssize_t i = skip_back(text, text.last, CLOSER)
    while between(at(text, i - 1), "!", "~"):
        i -= 1
        if opens_address(text, i):
            return True
    return False


cdef Py_ssize_t bullet_end(const Text *text) noexcept:
    """The position after the bullet or item number that opens `text`, or else `text.first`."""
    cdef Py_ssize_t first = text.first, i = first, digits
    cdef Py_UCS4 c = at(text, i)
    cdef bint bracketed = c in "(（"
    if is_a(c, BULLET) or between(c, "①", "⒛") or between(c, "❶", "➓"):
        return first if c in "・･○◯" and at(text, i + 1) == c else i + 1  # ・・・ and ○○ are words
    if c in "-*+#–－":
        while at(text, i) == c:
            i += 1
        if is_a(at(text, i), SPACE):
            return i
        return i if c in "-*" and is_unspaced(at(text, i)) else first
    if c in "一二三四五六七八九十" and at(text, i + 1) == "、":
        return first if at(text, i + 2) in "二三四五六七八九十" else i + 2  # 二、三日 is "a few days"
    i += bracketed
    digits = i
    while i < digits + 3 and is_digit(at(text, i)):
        i += 1
    if i == digits:
        if not between(at(text, i), "a", "h") or at(text, i + 1) != ")":
            return first
        i += 1
    if at(text, i) in ")）":
        return i + 1
    if not bracketed and at(text, i) in ".．" and i + 1 < text.last:
        return first if is_digit(at(text, i + 1)) else i + 1
    return first
