cimport cython
from libc.stdint cimport int32_t

from bassui.text._layout cimport Layout


@cython.final
cdef class Room:
    cdef Layout layout
    cdef Py_ssize_t left  # characters
    # Fenwick trees of the picks, counted from 1, which give the nearest on either side.
    cdef int32_t *before
    cdef int32_t *after
    cdef readonly list picks

    cdef Py_ssize_t cost(self, Py_ssize_t i) except? -1
    cpdef bint fits(self, Py_ssize_t i) except -1
    cpdef int take(self, Py_ssize_t i) except -1
