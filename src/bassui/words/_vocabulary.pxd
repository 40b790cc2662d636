cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t


cdef extern from *:
    """
    #ifdef __GNUC__
    #define prefetch(address) __builtin_prefetch(address)
    #else
    #define prefetch(address) ((void)0)
    #endif
    """
    void prefetch(const void* address) noexcept nogil


# Nine words in ten have at most three characters. Those are packed whole into their key, so they
# compare as one integer and need no storage. A longer word's key is a hash with the top bit set,
# and its spelling decides.
cdef enum:
    PACKED_LENGTH = 3
    BITS_PER_CHAR = 21


cdef struct Word:
    uint64_t key
    uint32_t start   # where a long word is spelled in `chars`
    uint32_t length


cdef struct Slot:
    uint64_t key  # 0 if the slot is free
    int32_t id


@cython.final
cdef class Vocabulary:
    cdef Word* words  # by id, with room for half as many as there are slots
    cdef Py_ssize_t n_words
    cdef Slot* slots  # open addressing with linear probing
    cdef size_t n_slots
    cdef Py_UCS4* chars
    cdef size_t n_chars, chars_capacity

    cdef int reserve(self, size_t n_words) except -1 nogil
    cdef int32_t insert(
        self, Slot* slot, uint64_t key, const Py_UCS4* chars, size_t length
    ) except -1 nogil
    cdef int32_t add_str(self, str word) except -1
    cdef str spell(self, Py_ssize_t id)


cdef inline uint64_t key_of(const Py_UCS4* chars, size_t length) noexcept nogil:
    cdef uint64_t key = 0
    cdef size_t i
    if 0 < length <= PACKED_LENGTH:
        for i in range(length):
            key = key << BITS_PER_CHAR | (<uint64_t>chars[i] + 1)  # + 1: NUL is a character too
        return key
    for i in range(length):
        key = (key ^ <uint64_t>chars[i]) * 0x9E3779B97F4A7C15ULL
        key ^= key >> 29
    return key | 1ULL << 63


cdef inline size_t home_slot(Vocabulary vocabulary, uint64_t key) noexcept nogil:
    return ((key ^ key >> 31) * 0x9E3779B97F4A7C15ULL >> 32) & (vocabulary.n_slots - 1)


cdef inline bint is_spelled(
    Vocabulary vocabulary, int32_t id, const Py_UCS4* chars, size_t length
) noexcept nogil:
    cdef size_t i
    if vocabulary.words[id].length != length:
        return False
    for i in range(length):
        if vocabulary.chars[vocabulary.words[id].start + i] != chars[i]:
            return False
    return True


cdef inline Slot* find_slot(
    Vocabulary vocabulary, uint64_t key, const Py_UCS4* chars, size_t length
) noexcept nogil:
    """The word's slot, or the free one where it belongs. `chars` is read for long words only."""
    cdef size_t at = home_slot(vocabulary, key)
    cdef Slot* slot = &vocabulary.slots[at]
    while slot.key and not (
        slot.key == key and (key >> 63 == 0 or is_spelled(vocabulary, slot.id, chars, length))
    ):
        at = (at + 1) & (vocabulary.n_slots - 1)
        slot = &vocabulary.slots[at]
    return slot


cdef inline int32_t add(
    Vocabulary vocabulary, uint64_t key, const Py_UCS4* chars, size_t length
) except -1 nogil:
    """The id of a word, which is added if it is new."""
    cdef Slot* slot = find_slot(vocabulary, key, chars, length)
    return slot.id if slot.key else vocabulary.insert(slot, key, chars, length)


cdef inline int32_t add_packed(Vocabulary vocabulary, uint64_t key, size_t length) except -1 nogil:
    """`add` for a short word, with no branch on whether it is new: nothing predicts that."""
    cdef int32_t next_id = vocabulary.n_words
    if <size_t>next_id == vocabulary.n_slots // 2:
        vocabulary.reserve(next_id + 1)
    cdef size_t at = home_slot(vocabulary, key)
    cdef Slot* slots = vocabulary.slots
    while min(slots[at].key, slots[at].key ^ key):  # neither free nor this word's
        at = (at + 1) & (vocabulary.n_slots - 1)
    cdef int32_t is_new = slots[at].key == 0
    cdef int32_t id = slots[at].id | (next_id & -is_new)  # a free slot's id is 0
    slots[at] = Slot(key, id)
    vocabulary.words[next_id] = Word(key, 0, length)
    vocabulary.n_words += is_new
    return id
