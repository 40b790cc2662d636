from libc.stdint cimport int32_t, uint32_t


cdef int load_weights() except -1
cdef Py_ssize_t find_word_ends(
    const uint32_t* traits, Py_ssize_t length, int32_t* ends
) noexcept nogil
