"""The steps of spectral clustering before and after the eigenvectors."""

import numpy as np

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, sqrt
from libc.stdint cimport int32_t
from libc.string cimport memcmp, memcpy

cdef int MAX_ROUNDS = 30
# Connects a sentence that shares no word with any other.
cdef double LEAST_AFFINITY = 1e-4
cdef Py_ssize_t CHECK_EVERY = 64  # rows or centres


cdef inline int allow_interrupt(Py_ssize_t step) except -1 nogil:
    if step % CHECK_EVERY == CHECK_EVERY - 1:
        with gil:
            PyErr_CheckSignals()
    return 0


def normalized_affinity(matrix, const int32_t[::1] rows):
    """D^-½ A D^-½ for at least two `rows` of a matrix of unit rows.

    A holds squared cosines, and zeros on its diagonal. The usual Gaussian of the distance gives
    unrelated sentences so much affinity that small topics drown in it.
    """
    cdef const int32_t[::1] row_starts = matrix.row_starts, columns = matrix.columns
    cdef const float[::1] values = matrix.values
    cdef Py_ssize_t i, j, at, n_rows = len(rows)
    result = np.zeros((n_rows, n_rows))
    cdef double[:, ::1] affinity = result
    cdef double[::1] dense_row = np.zeros(matrix.n_columns), degrees = np.zeros(n_rows)
    cdef double cosine
    with nogil:
        for i in range(n_rows):
            allow_interrupt(i)
            for at in range(row_starts[rows[i]], row_starts[rows[i] + 1]):
                dense_row[columns[at]] = values[at]
            for j in range(i):
                cosine = 0
                for at in range(row_starts[rows[j]], row_starts[rows[j] + 1]):
                    cosine += dense_row[columns[at]] * values[at]
                affinity[i, j] = LEAST_AFFINITY + cosine * max(cosine, 0)
                degrees[i] += affinity[i, j]
                degrees[j] += affinity[i, j]
            for at in range(row_starts[rows[i]], row_starts[rows[i] + 1]):
                dense_row[columns[at]] = 0
        for i in range(n_rows):
            for j in range(i):
                affinity[i, j] /= sqrt(degrees[i] * degrees[j])
                affinity[j, i] = affinity[i, j]
    return result


def cluster_directions(double[:, ::1] points):
    """k-means on the directions of the k-dimensional columns of `points`, which it rescales.

    Labels are numbered in order of first appearance.
    """
    cdef Py_ssize_t i, k = points.shape[0], n_points = points.shape[1]
    result = np.full(n_points, -1, np.int32)
    cdef int32_t[::1] labels = result, previous = result.copy(), counts = np.empty(k, np.int32)
    cdef double[:, ::1] centres = np.empty((k, k)), scratch = np.empty((2, n_points))
    cdef int32_t n_labels = 0
    with nogil:
        scale_to_unit_length(points)
        start_far_apart(points, centres, scratch[0], scratch[1])
        for _ in range(MAX_ROUNDS):
            memcpy(&previous[0], &labels[0], n_points * sizeof(int32_t))
            assign(points, centres, labels, scratch[0], scratch[1])
            if memcmp(&previous[0], &labels[0], n_points * sizeof(int32_t)) == 0:
                break
            move_centres(points, labels, centres, counts)
        counts[:] = -1
        for i in range(n_points):
            if counts[labels[i]] < 0:
                counts[labels[i]] = n_labels
                n_labels += 1
            labels[i] = counts[labels[i]]
    return result


cdef void scale_to_unit_length(double[:, ::1] points) noexcept nogil:
    cdef Py_ssize_t i, axis
    cdef double square
    for i in range(points.shape[1]):
        square = 0
        for axis in range(points.shape[0]):
            square += points[axis, i] * points[axis, i]
        for axis in range(points.shape[0]):
            points[axis, i] /= sqrt(square)  # the leading eigenvector has no zero


cdef void dot_each(double[:, ::1] points, double[::1] vector, double[::1] dots) noexcept nogil:
    cdef Py_ssize_t i, axis
    dots[:] = 0
    for axis in range(points.shape[0]):
        for i in range(points.shape[1]):
            dots[i] += vector[axis] * points[axis, i]


cdef int start_far_apart(
    double[:, ::1] points, double[:, ::1] centres, double[::1] dots, double[::1] nearest
) except -1 nogil:
    """Start from the first point, then from the one at the widest angle to all before it."""
    cdef Py_ssize_t centre, axis, i, chosen = 0
    nearest[:] = -1
    for centre in range(centres.shape[0]):
        allow_interrupt(centre)
        for axis in range(points.shape[0]):
            centres[centre, axis] = points[axis, chosen]
        dot_each(points, centres[centre], dots)
        chosen = 0
        for i in range(points.shape[1]):
            nearest[i] = max(nearest[i], dots[i])
            if nearest[i] < nearest[chosen]:
                chosen = i
    return 0


cdef int assign(
    double[:, ::1] points, double[:, ::1] centres, int32_t[::1] labels,
    double[::1] dots, double[::1] least,
) except -1 nogil:
    cdef Py_ssize_t centre, axis, i
    cdef double square
    least[:] = INFINITY
    for centre in range(centres.shape[0]):
        allow_interrupt(centre)
        square = 0
        for axis in range(points.shape[0]):
            square += centres[centre, axis] * centres[centre, axis]
        dot_each(points, centres[centre], dots)
        for i in range(points.shape[1]):
            if square - 2 * dots[i] < least[i]:
                least[i], labels[i] = square - 2 * dots[i], centre
    return 0


cdef void move_centres(
    double[:, ::1] points, int32_t[::1] labels, double[:, ::1] centres, int32_t[::1] counts
) noexcept nogil:
    """Move each centre to the mean of its points. One that has none stays."""
    cdef Py_ssize_t axis, i
    counts[:] = 0
    for i in range(points.shape[1]):
        counts[labels[i]] += 1
        centres[labels[i], :] = 0
    for axis in range(points.shape[0]):
        for i in range(points.shape[1]):
            centres[labels[i], axis] += points[axis, i] / counts[labels[i]]
