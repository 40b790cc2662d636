"""Growing a tree as C4.5 release 8 does (Quinlan 1993; 1996 for the cuts on numbers).

Each column is sorted once. A node owns the same range of positions in every column, and a split
partitions that range stably, so nothing is sorted again. Information is in bits, summed over the
node's cases, which lets every entropy come from one table of n log n.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport NAN, log2
from libc.stdint cimport int32_t
from libc.string cimport memcpy, memset

from bassui.kernels.trees._nodes cimport Node, size_and_errors

import numpy as np

from bassui.kernels.trees._nodes import NODE

cdef int32_t MIN_CASES = 2  # in each of at least two branches
cdef double MAX_MIN_SIDE = 25  # the most that a cut must leave on either side
cdef double TIE = 1e-6  # gains per case, and gain ratios, this close are equal: the first wins
cdef double AVERAGE_SLACK = 1e-3  # a gain this far under the average still counts as reaching it
cdef double MANY_VALUES = 0.3  # of the rows: such a nominal column would inflate the average gain
cdef double RESOLUTION = 1e-5  # numbers this close are not cut apart
cdef double MAX_BLUR = 0.01  # of a column's range: the most that RESOLUTION may run together
cdef Py_ssize_t CELLS_PER_TURN = 1 << 20  # read between checks for Ctrl-C


cdef struct Observation:
    double value
    int32_t row
    int32_t label


cdef struct Test:  # the best test of one column at one node
    double gain  # per case
    double ratio  # 0 where the column offers no test
    int32_t n_left  # cases under a numeric cut
    int32_t is_usable


CASE = np.dtype([("value", "f8"), ("row", "i4"), ("label", "i4")])
TEST = np.dtype([("gain", "f8"), ("ratio", "f8"), ("n_left", "i4"), ("is_usable", "i4")])


def grow(X, labels, n_classes, n_values):
    """Return the nodes and class counts of the full tree, with nothing collapsed or pruned.

    X is (rows, columns) float64 and not empty; labels is (rows,) int32, under `n_classes`;
    n_values is (columns,) int32, 0 for a numeric column and above every value of a nominal one.
    """
    cdef Grower grower = Grower(X, labels, n_classes, n_values)
    while grower.n_pending:
        PyErr_CheckSignals()
        if not grower.has_room():
            grower.double_room()
        with nogil:
            grower.grow_for_a_turn()
    return np.asarray(grower.nodes)[: grower.n_nodes], np.asarray(grower.counts)[: grower.n_nodes]


@cython.final
cdef class Grower:
    # The data, which stay as they are.
    cdef Py_ssize_t n_rows, n_columns, n_classes, max_branches
    cdef const int32_t[::1] n_values
    cdef const unsigned char[::1] is_averaged
    cdef double[:, ::1] sorted_values  # (columns, rows)
    cdef double[::1] resolution, n_log_n
    # The tree so far, and a stack of (node, its first position) still to be split.
    cdef Node[::1] nodes
    cdef int32_t[:, ::1] counts, pending
    cdef Py_ssize_t n_nodes, n_pending
    # Scratch.
    cdef Observation[:, ::1] cases  # (columns, rows)
    cdef Observation[::1] spare
    cdef Test[::1] tests
    cdef int32_t[::1] branch_of_row, branch_starts, cursors, tally

    def __init__(self, X, labels, n_classes, n_values):
        self.n_rows, self.n_columns = X.shape
        self.n_classes = n_classes
        self.n_values = n_values
        self.max_branches = max(2, n_values.max())
        has_few = n_values < MANY_VALUES * self.n_rows - TIE
        self.is_averaged = (has_few | ~has_few.any()).view(np.uint8)
        sizes = np.arange(self.n_rows + 1.0)
        self.n_log_n = sizes * np.log2(np.maximum(sizes, 1))

        self.cases = np.empty((self.n_columns, self.n_rows), CASE)
        self.sorted_values = np.empty((self.n_columns, self.n_rows))
        self.resolution = np.empty(self.n_columns)
        for column in range(self.n_columns):
            PyErr_CheckSignals()
            values = np.ascontiguousarray(X[:, column])
            self.load_column(column, values, np.argsort(values), labels)

        self.spare = np.empty(self.n_rows, CASE)
        self.tests = np.empty(self.n_columns, TEST)
        self.branch_of_row = np.empty(self.n_rows, np.int32)
        self.branch_starts = np.empty(self.max_branches, np.int32)
        self.cursors = np.empty(self.max_branches, np.int32)
        self.tally = np.empty(n_classes, np.int32)
        self.nodes = np.zeros(1, NODE)
        self.counts = np.bincount(labels, minlength=n_classes).astype(np.int32)[None]
        self.pending = np.zeros((self.n_rows, 2), np.int32)
        self.n_nodes = self.n_pending = 1

    cdef load_column(
        self,
        Py_ssize_t column,
        const double[::1] values,
        const Py_ssize_t[::1] order,
        const int32_t[::1] labels,
    ):
        cdef double* ordered = &self.sorted_values[column, 0]
        cdef Py_ssize_t i
        with nogil:
            for i in range(self.n_rows):
                ordered[i] = values[order[i]]
                self.cases[column, i] = Observation(ordered[i], <int32_t>order[i], labels[order[i]])
            self.resolution[column] = choose_resolution(ordered, self.n_rows)

    cdef inline bint has_room(self) noexcept nogil:
        return self.n_nodes + self.max_branches <= self.nodes.shape[0]

    cdef double_room(self):
        n_more = self.nodes.shape[0] + self.max_branches
        self.nodes = np.concatenate([self.nodes, np.zeros(n_more, NODE)])
        self.counts = np.concatenate([self.counts, np.zeros((n_more, self.n_classes), np.int32)])

    cdef void grow_for_a_turn(self) noexcept nogil:
        cdef int32_t node, start, size, n_errors
        cdef Py_ssize_t column, n_cells = 0
        while self.n_pending and self.has_room() and n_cells < CELLS_PER_TURN:
            self.n_pending -= 1
            node, start = self.pending[self.n_pending, 0], self.pending[self.n_pending, 1]
            size, n_errors = size_and_errors(&self.counts[node, 0], self.n_classes)
            if n_errors == 0 or size < 2 * MIN_CASES:
                continue
            n_cells += size * self.n_columns
            for column in range(self.n_columns):
                if self.n_values[column]:
                    self.tests[column] = self.test_nominal(
                        &self.cases[column, start], size, &self.counts[node, 0]
                    )
                else:
                    self.tests[column] = self.test_numeric(
                        &self.cases[column, start], size, &self.counts[node, 0],
                        self.resolution[column],
                    )
            column = self.choose_column()
            if column >= 0:
                self.split(node, column, start, size)

    cdef inline double information(self, const int32_t* counts, int32_t size) noexcept nogil:
        cdef double bits = self.n_log_n[size]
        cdef Py_ssize_t label
        for label in range(self.n_classes):
            bits -= self.n_log_n[counts[label]]
        return bits

    cdef Test test_nominal(
        self, const Observation* cases, int32_t size, const int32_t* counts
    ) noexcept nogil:
        cdef int32_t* tally = &self.tally[0]
        cdef double gain = self.information(counts, size), split_bits = self.n_log_n[size]
        cdef int32_t start = 0, end = 0, n_large = 0
        if cases[0].value == cases[size - 1].value:
            return Test(0, 0, 0, False)
        while start < size:
            memset(tally, 0, self.n_classes * sizeof(int32_t))
            while end < size and cases[end].value == cases[start].value:
                tally[cases[end].label] += 1
                end += 1
            gain -= self.information(tally, end - start)
            split_bits -= self.n_log_n[end - start]
            n_large += end - start >= MIN_CASES
            start = end
        if n_large < 2:
            return Test(0, 0, 0, False)
        return Test(gain / size, gain / split_bits, 0, True)

    cdef Test test_numeric(
        self, const Observation* cases, int32_t size, const int32_t* counts, double resolution
    ) noexcept nogil:
        cdef const double* n_log_n = &self.n_log_n[0]
        cdef int32_t* left = &self.tally[0]
        cdef Py_ssize_t n_classes = self.n_classes, label
        cdef double least = min(MAX_MIN_SIDE, max(MIN_CASES, 0.1 * size / n_classes))
        cdef int32_t min_side = <int32_t>(least - TIE) + 1
        cdef int32_t n_left, best_n_left = 0, n_cuts = 0
        cdef double before = self.information(counts, size), best = before, after, gain

        memset(left, 0, n_classes * sizeof(int32_t))
        for n_left in range(1, size - min_side + 1):
            left[cases[n_left - 1].label] += 1
            if cases[n_left - 1].value + resolution < cases[n_left].value and n_left >= min_side:
                n_cuts += 1
                after = n_log_n[n_left] + n_log_n[size - n_left]
                for label in range(n_classes):
                    after -= n_log_n[left[label]] + n_log_n[counts[label] - left[label]]
                if after < best - TIE * size:
                    best, best_n_left = after, n_left
        if best_n_left == 0:
            return Test(0, 0, 0, False)
        gain = before - best - log2(n_cuts)  # release 8 charges for naming the cut
        if gain < TIE * size:
            return Test(0, 0, 0, False)
        after = n_log_n[size] - n_log_n[best_n_left] - n_log_n[size - best_n_left]
        return Test(gain / size, gain / after, best_n_left, True)

    cdef Py_ssize_t choose_column(self) noexcept nogil:
        """The column of the best gain ratio among those of at least average gain, or -1."""
        cdef Py_ssize_t column, best = -1, n_averaged = 0
        cdef double total = 0, best_ratio = 0
        for column in range(self.n_columns):
            if self.tests[column].is_usable and self.is_averaged[column]:
                total += self.tests[column].gain
                n_averaged += 1
        if n_averaged == 0:
            return -1
        for column in range(self.n_columns):
            if (
                self.tests[column].gain >= total / n_averaged - AVERAGE_SLACK
                and self.tests[column].ratio > best_ratio + TIE
            ):
                best, best_ratio = column, self.tests[column].ratio
        return best

    cdef void split(
        self, int32_t node, Py_ssize_t column, int32_t start, int32_t size
    ) noexcept nogil:
        cdef const Observation* cases = &self.cases[column, start]
        cdef bint is_nominal = self.n_values[column] > 0
        cdef int32_t n_left = self.tests[column].n_left
        cdef int32_t n_children = self.n_values[column] if is_nominal else 2
        cdef int32_t first = <int32_t>self.n_nodes, i, branch, previous = -1
        cdef Py_ssize_t other
        cdef double threshold = NAN
        if not is_nominal:
            threshold = self.threshold_between(column, cases[n_left - 1].value, cases[n_left].value)
        self.nodes[node] = Node(threshold, <int32_t>column, first, n_children)
        self.n_nodes += n_children

        # The tested column is already in branch order.
        for i in range(size):
            branch = <int32_t>cases[i].value if is_nominal else i >= n_left
            self.branch_of_row[cases[i].row] = branch
            self.counts[first + branch, cases[i].label] += 1
            if branch != previous:
                self.branch_starts[branch] = i
                self.pending[self.n_pending, 0] = first + branch
                self.pending[self.n_pending, 1] = start + i
                self.n_pending += 1
                previous = branch
        for other in range(self.n_columns):
            if other != column:
                self.partition(&self.cases[other, start], size, n_children)

    cdef void partition(self, Observation* cases, int32_t size, int32_t n_children) noexcept nogil:
        cdef const int32_t* branch_of_row = &self.branch_of_row[0]
        cdef int32_t* cursors = &self.cursors[0]
        cdef Observation* spare = &self.spare[0]
        cdef int32_t i, branch
        memcpy(cursors, &self.branch_starts[0], n_children * sizeof(int32_t))
        for i in range(size):
            branch = branch_of_row[cases[i].row]
            spare[cursors[branch]] = cases[i]
            cursors[branch] += 1
        memcpy(cases, spare, size * sizeof(Observation))

    cdef double threshold_between(
        self, Py_ssize_t column, double lower, double upper
    ) noexcept nogil:
        """The largest value in the whole training set that is not above the midpoint."""
        cdef const double* values = &self.sorted_values[column, 0]
        # The allowance keeps a value that is the midpoint in decimal, but an ulp over in binary.
        cdef double midpoint = lower / 2 + upper / 2 + self.resolution[column] / 10
        cdef Py_ssize_t low = 0, high = self.n_rows, middle
        while high - low > 1:
            middle = (low + high) // 2
            if values[middle] <= midpoint and values[middle] < upper:
                low = middle
            else:
                high = middle
        return max(lower, values[low])


cdef double choose_resolution(const double* ordered, Py_ssize_t n_rows) noexcept nogil:
    """C4.5's resolution, or 0 for a column so fine or dense that it would hide real cuts."""
    cdef double max_run = MAX_BLUR * (ordered[n_rows - 1] - ordered[0]), run_start = ordered[0]
    cdef Py_ssize_t i
    for i in range(1, n_rows):
        if ordered[i - 1] + RESOLUTION < ordered[i]:
            run_start = ordered[i]
        if ordered[i] - run_start > max_run:
            return 0
    return RESOLUTION
