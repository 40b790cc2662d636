"""The ends of sentences on their way to MeCab and back. See endings.py."""

from cpython.unicode cimport Py_UNICODE_ISALNUM

from bassui.text._characters cimport Text, at, copy, ends_with, has_at, has_japanese, part, view

# Auxiliaries that pile up, pushing the word that decides the code out of a short tail.
cdef str LONG_AUXILIARIES = "ません ります います しょう"
cdef Py_ssize_t FOR_LONG_AUXILIARY = 4  # further characters


cdef inline bint is_punctuation(Py_UCS4 c) noexcept:
    return c in "。｡．.！!？?‼⁇⁈⁉、､，, \t\n\r\v\f\0\xa0\u3000\u200b\u2028\u2029\ufeff"


def tail_of(str sentence not None, Py_ssize_t length, other, noun, symbol):
    """What MeCab has to read of a sentence, or one of the three codes if it need not be asked."""
    cdef Text whole = view(sentence)
    cdef Py_ssize_t end = whole.last
    cdef bint asks = False
    if not has_japanese(&whole):
        return other
    while is_punctuation(at(&whole, end - 1)):
        end -= 1
        asks |= at(&whole, end) in "？?"
    cdef Py_UCS4 last = at(&whole, end - 1)
    if not ((Py_UNICODE_ISALNUM(last) and last <= 0xFFFF) or last in "\u3099\u309a"):
        # MeCab takes the kanji past U+FFFF, and their variation selectors, for symbols.
        return noun if Py_UNICODE_ISALNUM(last) or last in "%％‰°℃" or last >= 0xE0100 else symbol
    if has_at(&whole, end, "... ．．．"):
        return symbol
    cdef Text body = part(&whole, 0, end)
    length += FOR_LONG_AUXILIARY * ends_with(&body, LONG_AUXILIARIES)
    # The space keeps MeCab from joining the mark to a word, as in モーニング娘。
    return copy(&whole, max(end - length, 0), end).replace("\n", " ") + (" ？" if asks else " 。")


def kinds_by_line(str output not None, bytearray kinds not None, kind_of_id):
    """A string of letters for each line of context ids, each of which a comma follows.

    `kinds` holds the letter of each id, or 0 until `kind_of_id` has been asked for it.
    """
    cdef bytearray letters = bytearray()
    cdef Py_ssize_t id = 0
    cdef Py_UCS4 c
    for c in output:
        if "0" <= c <= "9":
            id = 10 * id + <int>c - ord("0")
        elif c == "\n":
            letters.append(ord("\n"))
        elif c == ",":
            if not 0 <= id < len(kinds):
                raise IndexError(f"the dictionary has no context {id}")
            if not kinds[id]:
                kinds[id] = ord(kind_of_id(id))
            letters.append(kinds[id])
            id = 0
    return letters.decode("ascii").split("\n")
