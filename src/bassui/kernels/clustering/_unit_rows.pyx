"""A caller's matrix, checked and scaled in one pass: NumPy would take longer than clustering it."""

cimport numpy as cnp
from libc.float cimport DBL_MAX
from libc.math cimport fabs, sqrt
from libc.stdint cimport int32_t

from bassui._buffers cimport float32s, float64s, int32s, new_array

cnp.import_array()


cdef class Builder:
    """Room for `n_entries` values in `n_rows` rows, which are added in order."""

    cdef tuple arrays
    cdef int32_t* row_starts
    cdef int32_t* columns
    cdef float* values

    def __cinit__(self, Py_ssize_t n_rows, Py_ssize_t n_entries):
        self.arrays = (
            new_array(n_rows + 1, cnp.NPY_INT32),
            new_array(n_entries + 1, cnp.NPY_INT32),  # + 1: `add` writes ahead instead of branching
            new_array(n_entries + 1, cnp.NPY_FLOAT32),
        )
        self.row_starts = int32s(self.arrays[0])
        self.columns = int32s(self.arrays[1])
        self.values = float32s(self.arrays[2])
        self.row_starts[0] = 0

    cdef bint add(
        self, Py_ssize_t row, const double* values, const int32_t* columns, Py_ssize_t size
    ) noexcept nogil:
        """Add a row at unit length, without its zeros. False if a value is not finite."""
        cdef Py_ssize_t i, end = self.row_starts[row]
        cdef double largest = 0, square = 0, scale
        for i in range(size):
            if not fabs(values[i]) <= DBL_MAX:
                return False
            largest = max(largest, fabs(values[i]))
        if largest:
            # Dividing by the largest value first keeps the squares from overflowing or vanishing.
            for i in range(size):
                square += (values[i] / largest) * (values[i] / largest)
            scale = 1 / sqrt(square)
            for i in range(size):
                self.columns[end] = columns[i]
                self.values[end] = <float>(values[i] / largest * scale)
                end += values[i] != 0
        self.row_starts[row + 1] = end
        return True

    cdef tuple finish(self):
        row_starts, columns, values = self.arrays
        cdef Py_ssize_t n_entries = self.row_starts[len(row_starts) - 1]
        return row_starts, columns[:n_entries], values[:n_entries]


def from_dense(cnp.ndarray matrix not None, Py_ssize_t n_nonzero):
    """The arrays of `UnitRows` for a finite float64 matrix with so many non-zero cells."""
    cdef const double* cell = float64s(matrix)
    cdef Py_ssize_t row, column, size, n_rows = matrix.shape[0], n_columns = matrix.shape[1]
    cdef Builder builder = Builder(n_rows, n_nonzero)
    row_values = new_array(n_columns, cnp.NPY_FLOAT64)
    row_columns = new_array(n_columns, cnp.NPY_INT32)
    cdef double* values = float64s(row_values)
    cdef int32_t* columns = int32s(row_columns)
    with nogil:
        for row in range(n_rows):
            size = 0
            for column in range(n_columns):
                values[size], columns[size] = cell[column], column
                size += cell[column] != 0
            cell += n_columns
            n_nonzero -= size
            if n_nonzero < 0 or not builder.add(row, values, columns, size):
                with gil:
                    raise ValueError("the matrix changed while it was being read")
    return builder.finish()


def from_compressed(cnp.ndarray indptr, cnp.ndarray indices, cnp.ndarray data, int n_columns):
    """The same for the arrays of a CSR matrix.

    None unless the values are finite, and each row's columns are ascending and in range.
    """
    cdef const int32_t* starts = int32s(indptr)
    cdef const int32_t* columns = int32s(indices)
    cdef const double* values = float64s(data)
    cdef Py_ssize_t row, at, n_rows = len(indptr) - 1, n_entries = min(len(indices), len(data))
    cdef int32_t previous
    cdef bint is_sound = n_rows >= 0 and starts[0] == 0
    cdef Builder builder = Builder(max(n_rows, 0), n_entries)
    with nogil:
        for row in range(n_rows):
            is_sound = is_sound and starts[row] <= starts[row + 1] <= n_entries
            if not is_sound:
                break
            previous = -1
            for at in range(starts[row], starts[row + 1]):
                is_sound &= (previous < columns[at]) & (columns[at] < n_columns)
                previous = columns[at]
            at = starts[row]
            is_sound &= builder.add(row, values + at, columns + at, starts[row + 1] - at)
    return builder.finish() if is_sound else None
