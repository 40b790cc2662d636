"""The native segmenter: a linear model of where MeCab cuts, pointwise as in KyTea and Vaporetto.

Each character read picks five rows of four weights, which vote on the boundaries before the last
three characters and after the last. A word ends where the votes add up to more than zero.

One row is for the scripts of the last four characters, and one for the last character but one. The
rest are for the last two, three and four characters. Such n-grams are too many for a row each, so
one is hashed to a bucket of two slots. A slot has a byte of the hash, by which the n-gram is known,
and a byte that codes for one of the rows that n-grams of its length share.

The file of weights has the rows, as little-endian int16, and then the slots, as uint16.
"""

from libc.stdint cimport int16_t, int64_t, uint16_t, uint64_t

from bassui.words._letters cimport ALPHABET, FOLDED_CHAR, SCRIPT_SHIFT, traits_of
from bassui.words._vocabulary cimport prefetch

from pathlib import Path

import numpy as np

cdef enum:
    LOOK_AHEAD = 2  # how many characters past the next one have a say in a boundary
    BLOCK = 128  # characters whose buckets are fetched into the cache before any is read
    N_LENGTHS = 3
    SCRIPT_ROWS = 1 << 12
    CHAR_ROWS = 1 << 13
    CODES = 256  # the last has no votes, and stands for any n-gram that has no slot
    N_ROWS = SCRIPT_ROWS + CHAR_ROWS + N_LENGTHS * CODES
    PAIR_BUCKETS = 116000
    TRIPLE_BUCKETS = 116000
    QUAD_BUCKETS = 116000
    N_BUCKETS = PAIR_BUCKETS + TRIPLE_BUCKETS + QUAD_BUCKETS

WEIGHTS_PATH = Path(__file__).with_name("boundaries.bin")
FIRST_CHAR_ROW, FIRST_CODE_ROW, N_CODES = SCRIPT_ROWS, SCRIPT_ROWS + CHAR_ROWS, CODES
FIRST_BUCKETS = 0, PAIR_BUCKETS, PAIR_BUCKETS + TRIPLE_BUCKETS, N_BUCKETS

cdef int64_t[N_ROWS] rows  # the four weights are digits in base 2**16, so one sum adds them all
cdef const uint16_t[::1] loaded_slots = None
cdef const uint16_t* slots = NULL


cdef struct Window:
    uint64_t chars    # the last four, 16 bits each, the newest lowest
    uint32_t scripts  # likewise, 3 bits each


cdef struct Features:
    uint32_t script_row
    uint32_t char_row
    uint32_t[N_LENGTHS] addresses  # a bucket's number, and below it the byte that a slot must have


cdef inline Features advance(Window* window, uint32_t traits) noexcept nogil:
    cdef uint32_t script = traits >> SCRIPT_SHIFT
    # MeCab's dictionary tells hardly one Latin letter from another.
    cdef uint32_t char = 0x61 if script == ALPHABET else traits & FOLDED_CHAR & 0xFFFF
    cdef Features features
    features.char_row = SCRIPT_ROWS + (window.chars & (CHAR_ROWS - 1))
    window.chars = window.chars << 16 | char
    window.scripts = window.scripts << 3 | script
    features.script_row = window.scripts & (SCRIPT_ROWS - 1)
    features.addresses[0] = address_of(window.chars & 0xFFFFFFFFULL, 0, PAIR_BUCKETS)
    features.addresses[1] = address_of(
        window.chars & 0xFFFFFFFFFFFFULL, PAIR_BUCKETS, TRIPLE_BUCKETS
    )
    features.addresses[2] = address_of(
        window.chars ^ window.chars >> 40, PAIR_BUCKETS + TRIPLE_BUCKETS, QUAD_BUCKETS
    )
    return features


cdef inline uint32_t address_of(uint64_t ngram, uint32_t first, uint32_t n_buckets) noexcept nogil:
    return (first << 8) + ((ngram * 0x9E3779B97F4A7C15ULL >> 32) * (n_buckets << 8) >> 32)


cdef inline const uint16_t* bucket_at(uint32_t address) noexcept nogil:
    return slots + <size_t>(address >> 8) * 2


cdef inline int64_t votes_of(const Features* features) noexcept nogil:
    cdef int64_t votes = rows[features.script_row] + rows[features.char_row]
    cdef const uint16_t* bucket
    cdef size_t check, code
    cdef int k
    for k in range(N_LENGTHS):
        bucket = bucket_at(features.addresses[k])
        check = (features.addresses[k] & 0xFF) << 8  # leaves only the code of a slot that has it
        code = min(bucket[0] ^ check, bucket[1] ^ check, <size_t>(CODES - 1))
        votes += rows[SCRIPT_ROWS + CHAR_ROWS + k * CODES + code]
    return votes


cdef Py_ssize_t find_word_ends(
    const uint32_t* traits, Py_ssize_t length, int32_t* ends
) noexcept nogil:
    """Write where each word or symbol ends, and return how many do.

    `traits` come from `read_traits`, `ends` has room for `length`, and `load_weights` has run.
    """
    cdef Window window = Window(0, 0)
    cdef Features[BLOCK] block
    cdef int64_t sums = 0  # of the four open boundaries, the oldest lowest
    cdef Py_ssize_t i, k, size, first = 0, n_ends = 0
    while first <= length + LOOK_AHEAD:
        size = min(BLOCK, length + LOOK_AHEAD + 1 - first)
        for i in range(size):
            block[i] = advance(&window, traits[first + i])
            for k in range(N_LENGTHS):
                prefetch(bucket_at(block[i].addresses[k]))
        for i in range(size):
            sums = ((sums + 0x8000) >> 16) + votes_of(&block[i])
            if first + i > LOOK_AHEAD:
                ends[n_ends] = first + i - LOOK_AHEAD
                n_ends += <int16_t>sums > 0  # a branch here would be guessed wrong too often
        first += size
    return n_ends


cdef int load_weights() except -1:
    global loaded_slots, slots
    cdef const int64_t[::1] packed
    cdef const uint16_t[::1] table
    if slots != NULL:
        return 0
    content = WEIGHTS_PATH.read_bytes()
    if len(content) != 8 * N_ROWS + 4 * N_BUCKETS:
        raise OSError(f"{WEIGHTS_PATH} is damaged; install bassui again")
    packed = np.frombuffer(content, "<i2", 4 * N_ROWS).reshape(-1, 4) @ (1 << np.arange(0, 64, 16))
    table = np.frombuffer(content, "<u2", offset=8 * N_ROWS).astype(np.uint16, copy=False)
    if slots == NULL:  # another thread may have come first, and be reading
        rows[:] = &packed[0]
        loaded_slots, slots = table, &table[0]
    return 0


def features_of(str text not None):
    """For training: the two rows and three addresses of each character, shaped (5, len(text))."""
    result = np.empty((2 + N_LENGTHS, len(text)), np.uint32)
    cdef uint32_t[:, ::1] columns = result
    cdef Window window = Window(0, 0)
    cdef Features features
    cdef Py_ssize_t i, k
    for i in range(len(text)):
        features = advance(&window, traits_of(<Py_UCS4>text[i]))
        columns[0, i], columns[1, i] = features.script_row, features.char_row
        for k in range(N_LENGTHS):
            columns[2 + k, i] = features.addresses[k]
    return result
