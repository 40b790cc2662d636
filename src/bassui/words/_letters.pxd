# What the word scanner needs to know about a character, cached from Python's Unicode tables.

from libc.stdint cimport uint32_t

from bassui.text._characters cimport Text


# A character's traits are its script and these flags, above the 21 bits of its folded form.
cdef enum:
    FOLDED_CHAR = 0x1FFFFF
    LETTER = 0x200000
    DIGIT = 0x400000
    JOINER = 0x800000      # a mark or a format character: it belongs with what it follows
    FOLDS_AS_WORD = 0x1000000  # it has no one-character fold, or that depends on its neighbours
    KNOWN = 0x2000000
    SCRIPT_SHIFT = 29
    PADDING = 3  # the zeros that `read_traits` writes after a text, so that readers may look ahead


cdef enum Script:
    SYMBOL
    HIRAGANA
    KATAKANA
    KANJI
    NUMERAL
    ALPHABET


# These two give the traits XOR the character. Pages of the table that no text reaches cost nothing.
cdef uint32_t[0x110000] cached_traits
cdef uint32_t look_up_traits(Py_UCS4 char) except 0 with gil
cdef int read_traits(const Text* text, uint32_t* traits) except -1 nogil
cpdef str fold(str word)


cdef inline uint32_t traits_of(uint32_t char) except 0 nogil:
    # The common kanji are all alike. Sharing one entry keeps the table in the processor's cache.
    # It is chosen by a mask, since kanji and kana alternate too freely for a branch.
    cdef uint32_t past = char - 0x4E00U
    cdef uint32_t entry = char - (past & -<uint32_t>(past < 0x5200))
    return (cached_traits[entry] or look_up_traits(entry)) ^ char
