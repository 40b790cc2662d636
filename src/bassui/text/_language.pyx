"""Whether a text is Japanese."""

from bassui.text._characters cimport Text, at, count_japanese, has_japanese, is_unspaced, view

cdef Py_ssize_t CHARS_PER_JAPANESE_LETTER = 20  # at most, in a Japanese text


def contains_japanese(str text not None):
    """Whether `text` holds any kana or kanji."""
    cdef Text whole = view(text)
    return has_japanese(&whole)


def is_japanese_text(list sentences not None):
    """Whether kana and kanji are more than the odd name quoted in another language."""
    cdef Py_ssize_t n_chars = 0
    cdef Text sentence
    for text in sentences:
        n_chars += len(text)
    cdef Py_ssize_t wanted = n_chars // CHARS_PER_JAPANESE_LETTER + 1
    for text in sentences:
        sentence = view(<str?>text)
        wanted -= count_japanese(&sentence, wanted)
        if wanted <= 0:
            return True
    return False


def needs_no_space(str text not None, Py_ssize_t i):
    """Whether `text[i]` is a space beside a character that is set without spaces."""
    cdef Text whole = view(text)
    return at(&whole, i) == " " and (
        is_unspaced(at(&whole, i - 1)) or is_unspaced(at(&whole, i + 1))
    )
