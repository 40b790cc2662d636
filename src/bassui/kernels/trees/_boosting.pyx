"""The inner loops of the alternating decision tree (Freund and Mason 1999)."""

from libc.math cimport INFINITY, sqrt
from libc.stdint cimport int32_t
from libc.string cimport memset

import numpy as np

# Added to every class weight, as in the paper, so that a pure side has a finite prediction.
cdef double SMOOTHING = 1


# Rule i hangs from a prediction node, and adds nodes 2i + 1 (its test holds) and 2i + 2.
cdef struct Rule:
    double value
    double if_true
    double if_false
    int32_t parent  # a prediction node that an earlier rule added, or 0 for the root
    int32_t column  # tested for `== value` if nominal, for `< value` if not


RULE = np.dtype(
    [("value", "f8"), ("if_true", "f8"), ("if_false", "f8"), ("parent", "i4"), ("column", "i4")]
)


cdef struct Choice:
    double change  # in Z, the total weight that would be left after the round
    Py_ssize_t column
    Py_ssize_t level  # the nominal value, or the highest level under the cut
    Py_ssize_t next_level  # the lowest level over the cut


def best_test(
    const int32_t[:, ::1] levels,
    const Py_ssize_t[::1] first_levels,
    const int32_t[::1] n_values,
    const int32_t[::1] labels,
    const double[::1] weights,
    const Py_ssize_t[::1] rows,
):
    """Return (change in Z, column, level, next level) of the best test of `rows`.

    levels is (rows, columns): each cell's place in one list of all columns' distinct values,
    where column j takes up first_levels[j] to first_levels[j + 1]. Labels are 0 or 1, and
    weights are over 0. The change is infinite where no test parts the rows.
    """
    cdef Py_ssize_t n_columns = levels.shape[1], i, row, column
    cdef double[:, ::1] histogram = np.empty((first_levels[n_columns], 2))
    cdef double[2] totals = [0, 0]
    cdef Choice best = Choice(INFINITY, 0, 0, 0)
    with nogil:
        memset(&histogram[0, 0], 0, histogram.shape[0] * 2 * sizeof(double))
        for i in range(rows.shape[0]):
            row = rows[i]
            totals[labels[row]] += weights[row]
            for column in range(n_columns):
                histogram[levels[row, column], labels[row]] += weights[row]
        for column in range(n_columns):
            scan_column(
                &histogram[0, 0], first_levels[column], first_levels[column + 1], totals,
                column, n_values[column] > 0, &best,
            )
    return best.change, best.column, best.level, best.next_level


cdef void scan_column(
    const double* histogram,
    Py_ssize_t start,
    Py_ssize_t end,
    const double* totals,
    Py_ssize_t column,
    bint is_nominal,
    Choice* best,
) noexcept nogil:
    """Try each pair of neighbouring levels that occur, and update `best`."""
    cdef double negative = 0, positive = 0
    cdef Py_ssize_t level, previous = -1, first = -1
    for level in range(start, end):
        if histogram[2 * level] + histogram[2 * level + 1] == 0:
            continue
        if previous < 0:
            first = level
        else:
            offer(best, Choice(change_in_z(negative, positive, totals), column, previous, level))
        if is_nominal:
            negative = positive = 0
        negative += histogram[2 * level]
        positive += histogram[2 * level + 1]
        previous = level
    if is_nominal and previous != first:
        offer(best, Choice(change_in_z(negative, positive, totals), column, previous, previous))


cdef inline void offer(Choice* best, Choice choice) noexcept nogil:
    if choice.change < best.change:
        best[0] = choice


cdef inline double change_in_z(
    double negative, double positive, const double* totals
) noexcept nogil:
    cdef double inside = (negative + SMOOTHING) * (positive + SMOOTHING)
    cdef double outside = (totals[0] - negative + SMOOTHING) * (totals[1] - positive + SMOOTHING)
    return 2 * (sqrt(inside) + sqrt(outside)) - totals[0] - totals[1]


def sum_predictions(
    double root, const Rule[::1] rules, const int32_t[::1] n_values, const double[:, ::1] X
):
    """Each row's margin: the sum over every prediction node that it reaches."""
    result = np.full(X.shape[0], root)
    cdef double[::1] margins = result
    cdef unsigned char[::1] is_reached = np.ones(2 * rules.shape[0] + 1, np.uint8)
    cdef Py_ssize_t row, i
    cdef const Rule* rule
    cdef double value
    cdef bint holds
    with nogil:
        for row in range(X.shape[0]):
            for i in range(rules.shape[0]):
                rule = &rules[i]
                value = X[row, rule.column]
                holds = value == rule.value if n_values[rule.column] else value < rule.value
                is_reached[2 * i + 1] = is_reached[rule.parent] and holds
                is_reached[2 * i + 2] = is_reached[rule.parent] and not holds
                if is_reached[rule.parent]:
                    margins[row] += rule.if_true if holds else rule.if_false
    return result
