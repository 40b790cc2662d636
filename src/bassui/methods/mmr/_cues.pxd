from libc.stdint cimport uint32_t


# A sentence's cues are these flags. The first ones are in the order of `lexicon.PHRASES`.
cdef enum:
    BINDS = 1 << 0
    LINKS = 1 << 1
    DEMONSTRATIVE = 1 << 2
    POINTS_ON = 1 << 3
    ASIDE = 1 << 4
    CAPTION = 1 << 5
    REMARK = 1 << 6
    POLITE = 1 << 7
    FINDING = 1 << 8
    SUMS_UP = 1 << 9
    COURTESY = 1 << 10
    PREFACE = 1 << 11
    ADDRESSED = 1 << 12
    REQUEST = 1 << 13
    DECISION = 1 << 14
    CHANGE = 1 << 15
    TROUBLE = 1 << 16
    VERDICT = 1 << 17
    DEADLINE = 1 << 18
    TURN = 1 << 19
    MINOR = 1 << 20
    FIELD = 1 << 21
    OUTCOME = 1 << 22
    SUNDRIES = 1 << 23
    FORMULA = 1 << 24
    PLAIN = 1 << 25
    QUOTATION = 1 << 26  # is speech with no word of who spoke, a piece of such, or quoted mail
    UNFINISHED = 1 << 27  # has no closing mark
    PAST = 1 << 28
    QUESTION = 1 << 29
    EMOJI = 1 << 30

cdef enum:
    N_OPENINGS = 5
    N_CLOSINGS = 7


cdef struct Surface:
    # What a sentence's characters show.
    uint32_t cues
    int n_chars, n_kanji, n_hiragana, n_katakana, n_digits, n_latin
    int n_commas, n_quotes
    int n_substantive  # kanji, katakana, digits and letters that are in no set phrase
    int n_formulas     # set phrases and honorifics
    bint ends_in_matter  # a change or a trouble is its predicate: 会議は中止です
    bint ends_in_name  # or in a title: 経理の森です
    uint32_t[N_OPENINGS] openings  # hashes of its first character, its first two, and so on
    uint32_t[N_CLOSINGS] closings


cdef int read_surface(str sentence, Py_ssize_t start, Surface* surface) except -1
cdef bint is_courtesy(str sentence) except -1


cdef inline uint32_t mix(uint32_t hash, uint32_t value) noexcept nogil:
    hash = (hash + value) * 0x9E3779B1U
    return hash ^ hash >> 15
