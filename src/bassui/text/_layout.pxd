cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int32_t


cdef enum:  # the rows of `Document.layout`, as document.py names them
    START, END, PARAGRAPH, IS_PROSE, KIND, SECTION, SPEAKER, LEAD, N_ROWS


cdef enum:  # the codes of the KIND row
    PROSE, HEADING, ITEM, QUOTE, SIGNATURE, OTHER


cdef inline Py_ssize_t packed_size(Py_ssize_t n_sentences) noexcept:
    return N_ROWS * n_sentences * sizeof(int32_t)


cdef inline bytes new_layout(Py_ssize_t n_sentences):
    """A `Document.packed_layout`, whose maker fills in all of its `cells_of`."""
    return PyBytes_FromStringAndSize(NULL, packed_size(n_sentences))


cdef inline int32_t *cells_of(bytes packed) noexcept:
    return <int32_t *>PyBytes_AS_STRING(packed)


@cython.final
cdef class Layout:
    cdef object document
    cdef list texts
    cdef bytes packed
    cdef const int32_t *cells
    cdef Py_ssize_t n_sentences

    cdef str text(self, Py_ssize_t i)
    cdef object speaker(self, Py_ssize_t i)

    cdef inline const int32_t *row(self, int row) noexcept:
        return self.cells + row * self.n_sentences

    cdef inline int32_t cell(self, int row, Py_ssize_t i) noexcept:
        """Unchecked: `text` checks `i`."""
        return self.row(row)[i]
