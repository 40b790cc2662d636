"""Words as integer ids: 0, 1, 2, ... in the order in which they were added."""

cimport cython
cimport numpy as cnp
from cpython.mem cimport PyMem_Free, PyMem_RawFree
from cpython.unicode cimport PyUnicode_4BYTE_KIND, PyUnicode_AsUCS4Copy, PyUnicode_FromKindAndData
from libc.stdint cimport INT32_MAX
from libc.string cimport memcpy, memset

from bassui._buffers cimport int32s, new_array, power_of_two, resize

cnp.import_array()

cdef enum:
    LOOK_AHEAD = 16  # a large table is not in the cache, so its slots are fetched this far ahead


@cython.final
cdef class Vocabulary:
    """A set of words, each with an id. Any number of threads may read one that none changes."""

    def __cinit__(self, size_t expected_size=0):
        self.reserve(min(expected_size, <size_t>INT32_MAX) + 1)
        self.chars_capacity = 256
        self.chars = <Py_UCS4*>resize(NULL, self.chars_capacity * sizeof(Py_UCS4))

    def __dealloc__(self):
        PyMem_RawFree(self.words)
        PyMem_RawFree(self.slots)
        PyMem_RawFree(self.chars)

    def __len__(self):
        return self.n_words

    def __reduce__(self):
        words = (<char*>self.words)[:self.n_words * sizeof(Word)]
        chars = (<char*>self.chars)[:self.n_chars * sizeof(Py_UCS4)]
        return Vocabulary, (self.n_words,), (words, chars)

    def __setstate__(self, tuple state):
        cdef bytes word_bytes, char_bytes
        word_bytes, char_bytes = state
        cdef const Word* words = <const Word*><const char*>word_bytes
        cdef const Py_UCS4* chars = <const Py_UCS4*><const char*>char_bytes
        cdef size_t i, n_chars = len(char_bytes) // sizeof(Py_UCS4)
        cdef Word word
        for i in range(len(word_bytes) // sizeof(Word)):
            word = words[i]
            if (
                not word.key
                or (word.key >> 63 == 0) != (0 < word.length <= PACKED_LENGTH)
                or <size_t>word.start + (word.length if word.key >> 63 else 0) > n_chars
            ):
                raise ValueError("the pickled vocabulary is damaged")
            add(self, word.key, chars + word.start, word.length)

    def to_list(self):
        """The words, by id."""
        return [self.spell(id) for id in range(self.n_words)]

    def add_words(self, list words not None):
        """Add the words that are new, and return the id of each."""
        result = new_array(len(words), cnp.NPY_INT32)
        cdef int32_t* ids = int32s(result)
        cdef Py_ssize_t i
        cdef uint64_t key
        for i in range(len(words)):
            if i + LOOK_AHEAD < len(words):
                prefetch(&self.slots[home_slot(self, packed_key(words[i + LOOK_AHEAD]))])
            key = packed_key(words[i])
            ids[i] = add_packed(self, key, len(words[i])) if key else self.add_str(words[i])
        return result

    def add_all(self, Vocabulary other not None):
        """Add the words of `other` that are new, and return the id here of each of its words."""
        return translate(other, self, True)

    def find_all(self, Vocabulary other not None):
        """The id here of each word of `other`, or -1."""
        return translate(other, self, False)

    cdef int reserve(self, size_t n_words) except -1 nogil:
        cdef size_t i, at, n_old_slots = self.n_slots, n_slots = power_of_two(2 * n_words)
        cdef Slot* old_slots = self.slots
        if n_words > INT32_MAX:
            with gil:
                raise MemoryError("too many distinct words")
        self.words = <Word*>resize(self.words, n_slots // 2 * sizeof(Word))
        # Not calloc, whose new pages fault twice: when a slot is read, and when it is written.
        self.slots = <Slot*>memset(resize(NULL, n_slots * sizeof(Slot)), 0, n_slots * sizeof(Slot))
        self.n_slots = n_slots
        for i in range(n_old_slots):
            if old_slots[i].key:
                at = home_slot(self, old_slots[i].key)
                while self.slots[at].key:
                    at = (at + 1) & (n_slots - 1)
                self.slots[at] = old_slots[i]
        PyMem_RawFree(old_slots)
        return 0

    cdef int32_t insert(
        self, Slot* slot, uint64_t key, const Py_UCS4* chars, size_t length
    ) except -1 nogil:
        """Give the next id to a new word, whose free slot has been found."""
        cdef Word word = Word(key, 0, length)
        if <size_t>self.n_words == self.n_slots // 2:
            self.reserve(self.n_words + 1)
            slot = find_slot(self, key, chars, length)
        if length > PACKED_LENGTH:
            if self.n_chars + length > self.chars_capacity:
                if self.n_chars + length > INT32_MAX:
                    with gil:
                        raise MemoryError("too many distinct words")
                self.chars = <Py_UCS4*>resize(
                    self.chars, 2 * (self.n_chars + length) * sizeof(Py_UCS4)
                )
                self.chars_capacity = 2 * (self.n_chars + length)
            memcpy(self.chars + self.n_chars, chars, length * sizeof(Py_UCS4))
            word.start = self.n_chars
            self.n_chars += length
        self.words[self.n_words] = word
        slot[0] = Slot(key, self.n_words)
        self.n_words += 1
        return slot.id

    cdef int32_t add_str(self, str word) except -1:
        cdef size_t length = len(word)
        cdef Py_UCS4* chars = PyUnicode_AsUCS4Copy(word)
        try:
            return add(self, key_of(chars, length), chars, length)
        finally:
            PyMem_Free(chars)

    cdef str spell(self, Py_ssize_t id):
        cdef Word word = self.words[id]
        cdef Py_UCS4[PACKED_LENGTH] unpacked
        cdef const Py_UCS4* chars = self.chars + word.start
        cdef size_t i
        if word.length <= PACKED_LENGTH:
            for i in range(word.length):
                unpacked[word.length - 1 - i] = (word.key & ((1 << BITS_PER_CHAR) - 1)) - 1
                word.key >>= BITS_PER_CHAR
            chars = unpacked
        return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, chars, word.length)


cdef inline uint64_t packed_key(str word) except? 0:
    """The key of a word that is short enough to be packed, or else 0."""
    cdef Py_UCS4[PACKED_LENGTH] chars
    cdef Py_ssize_t i, length = len(word)
    if not 0 < length <= PACKED_LENGTH:
        return 0
    for i in range(length):
        chars[i] = word[i]
    return key_of(chars, length)


cdef translate(Vocabulary source, Vocabulary target, bint add_new):
    result = new_array(source.n_words, cnp.NPY_INT32)
    cdef int32_t* ids = int32s(result)
    cdef Py_ssize_t i
    cdef Word word
    cdef Slot* slot
    with nogil:
        for i in range(-LOOK_AHEAD, source.n_words):
            if i + LOOK_AHEAD < source.n_words:
                prefetch(&target.slots[home_slot(target, source.words[i + LOOK_AHEAD].key)])
            if i < 0:
                continue
            word = source.words[i]
            slot = find_slot(target, word.key, source.chars + word.start, word.length)
            if slot.key:
                ids[i] = slot.id
            elif add_new:
                ids[i] = target.insert(slot, word.key, source.chars + word.start, word.length)
            else:
                ids[i] = -1
    return result
