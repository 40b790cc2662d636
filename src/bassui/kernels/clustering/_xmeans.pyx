"""X^M-means (the paper's Table 2): split clusters in the order that description length favours."""

cimport cython
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_RawFree
from libc.math cimport INFINITY, M_PI, log
from libc.stdint cimport int32_t

from bassui._buffers cimport int32s, new_array, power_of_two, resize, zeroed
from bassui.kernels.clustering._two_means cimport Bisector, Split

cnp.import_array()

# Keeps the description length of a perfect fit finite, and below that of any other.
cdef double LEAST_VARIANCE = 1e-12
cdef Py_ssize_t WORK_BETWEEN_CHECKS = 10_000

# Among the lines of a log or a form, the best split is often a few odd ones against the rest, time
# after time, which would take quadratic time. So a large cluster that has been shaved too often
# must split more evenly. An article is never large enough for this to apply.
cdef enum:
    LARGE_CLUSTER = 500
    SHAVING = 50  # a split that takes less than one row in this many
    MOST_SHAVINGS = 8
    EVEN_SPLIT = 8  # after those, each side gets at least one row in this many


cdef inline double entropy_term(double size, double total) noexcept nogil:
    return -size * log(size / total)


cdef inline double length_of(
    double entropy, double error, double n_rows, double n_columns, double n_clusters
) noexcept nogil:
    """The description length of data and parameters; infinite with no degree of freedom left."""
    if n_clusters >= n_rows:
        return INFINITY
    cdef double variance = max(error / (n_rows - n_clusters), LEAST_VARIANCE)
    return (
        entropy
        + n_rows / 2 * log(2 * M_PI)
        + n_rows * n_columns / 2 * log(variance)
        + error / (2 * variance)
        + (n_clusters + 1 + n_clusters * n_columns) / 2 * log(n_rows)
    )


def description_length(sizes, double error, int n_columns, int max_clusters):
    """The description length L of clusters of these `sizes` with this total squared `error`."""
    n_rows = sum(sizes)
    entropy = sum([entropy_term(size, n_rows) for size in sizes])
    return length_of(entropy, error, n_rows, n_columns, len(sizes)) + log(max_clusters)


cdef struct Span:
    int32_t start  # where a cluster lies in `order`
    int32_t size
    int32_t n_first  # the size of its first side, once its best split is known
    int32_t n_shavings  # among the splits that led to it


cdef struct Offer:
    double gain     # by how much a split lowers the squared error; negative for no split
    double entropy  # by how much it lengthens the code for the rows' labels


cdef Offer NO_OFFER = Offer(-1, INFINITY)


@cython.final
cdef class XMeans:
    """The nested clusterings of some rows, split as far as has been asked. It serves one thread.

    `rows` are indices into the bisector's matrix, ascending.
    """

    cdef Bisector bisector
    cdef bint stop_at_minimum
    cdef int32_t n_rows, n_clusters
    cdef double entropy, error
    cdef Py_ssize_t work  # rows examined since the last look for Ctrl-C

    # Every cluster, past or present, is a stretch of `order` that starts with its earliest row.
    # That row is its key in `spans` and in the leaves of `offers`.
    cdef int32_t* order
    cdef int32_t* cut_by  # per place in `order`: the number of the cluster that began there, or 0
    cdef Span* spans
    cdef int32_t[2] unexamined  # the newest clusters, or -1; the last two never need examining

    # A binary tree over the clusters, each node holding the most gain and the least entropy below
    # it. Together they bound the description length, which spares a scan of all clusters per split.
    cdef Offer* offers
    cdef size_t n_leaves

    def __cinit__(self, Bisector bisector not None, cnp.ndarray rows, bint stop_at_minimum):
        cdef const int32_t* row_numbers = int32s(rows)
        cdef size_t i
        self.bisector = bisector
        self.stop_at_minimum = stop_at_minimum
        self.n_rows = len(rows)
        self.n_leaves = power_of_two(bisector.n_rows)
        self.order = <int32_t*>resize(NULL, self.n_rows * sizeof(int32_t))
        self.cut_by = <int32_t*>zeroed(self.n_rows, sizeof(int32_t))
        self.spans = <Span*>resize(NULL, bisector.n_rows * sizeof(Span))
        self.offers = <Offer*>resize(NULL, 2 * self.n_leaves * sizeof(Offer))
        for i in range(2 * self.n_leaves):
            self.offers[i] = NO_OFFER
        for i in range(<size_t>self.n_rows):
            if not (row_numbers[i - 1] if i else -1) < row_numbers[i] < bisector.n_rows:
                raise IndexError("rows must be ascending, and within the matrix")
            self.order[i] = row_numbers[i]
        self.unexamined[:] = [-1, -1]
        if self.n_rows:
            self.n_clusters = 1
            self.unexamined[0] = self.add_cluster(0, self.n_rows, 0)
            self.cut_by[0] = 1

    def __dealloc__(self):
        PyMem_RawFree(self.order)
        PyMem_RawFree(self.cut_by)
        PyMem_RawFree(self.spans)
        PyMem_RawFree(self.offers)

    def labels(self, Py_ssize_t n_clusters):
        """Label each row of the matrix with one of at most `n_clusters` clusters, or with -1.

        Clusters are numbered in the order of their earliest rows.
        """
        result = new_array(self.bisector.n_rows, cnp.NPY_INT32)
        cdef int32_t* labels = int32s(result)
        cdef int32_t i, key = 0, n_labels = 0
        with nogil:
            while self.n_clusters < n_clusters and self.split_best():
                if self.work > WORK_BETWEEN_CHECKS:
                    self.work = 0
                    with gil:
                        PyErr_CheckSignals()
            for i in range(self.bisector.n_rows):
                labels[i] = -1
            for i in range(self.n_rows):
                if 0 < self.cut_by[i] <= n_clusters:
                    key = self.order[i]
                labels[self.order[i]] = key
            for i in range(self.bisector.n_rows):
                if labels[i] == i:
                    labels[i] = n_labels
                    n_labels += 1
                elif labels[i] >= 0:
                    labels[i] = labels[labels[i]]
        return result

    cdef int32_t add_cluster(self, int32_t start, int32_t size, int32_t n_shavings) noexcept nogil:
        self.spans[self.order[start]] = Span(start, size, 0, n_shavings)
        return self.order[start]

    cdef bint split_best(self) noexcept nogil:
        """Make the split that leaves the least description length, if there is one to make."""
        cdef int i
        for i in range(2):
            if self.unexamined[i] >= 0:
                self.examine(self.unexamined[i])
                self.unexamined[i] = -1
        if self.offers[1].gain < 0:
            return False

        cdef int32_t key = self.best_offer()
        cdef Offer offer = self.offers[self.n_leaves + key]
        if self.stop_at_minimum and self.n_clusters > 1:
            if self.length_after(offer, 1) >= self.length_after(Offer(0, 0), 0):
                return False

        cdef Span span = self.spans[key]
        self.entropy += offer.entropy
        self.error -= offer.gain
        self.n_clusters += 1
        self.cut_by[span.start + span.n_first] = self.n_clusters
        cdef int32_t n_first = span.n_first, n_second = span.size - n_first
        cdef int32_t n_shavings = span.n_shavings + (min(n_first, n_second) < span.size // SHAVING)
        self.unexamined[0] = self.add_cluster(span.start, n_first, n_shavings)
        self.unexamined[1] = self.add_cluster(span.start + n_first, n_second, n_shavings)
        return True

    cdef void examine(self, int32_t key) noexcept nogil:
        """Find a cluster's best split, and put it on offer."""
        cdef Span* span = &self.spans[key]
        cdef bint must_be_even = (
            span.size >= LARGE_CLUSTER
            and span.n_shavings >= MOST_SHAVINGS
            and not self.bisector.per_size  # the printed distortion shaves by design
        )
        cdef Split split = self.bisector.split(
            self.order + span.start, span.size, span.size // EVEN_SPLIT if must_be_even else 1
        )
        cdef size_t node = self.n_leaves + key
        cdef Offer* offers = self.offers
        span.n_first = split.n_first
        self.work += span.size
        if self.n_clusters == 1:
            self.error = split.error
        offers[node] = NO_OFFER
        if split.n_first:
            offers[node] = Offer(
                split.gain,
                entropy_term(split.n_first, span.size)
                + entropy_term(span.size - split.n_first, span.size),
            )
        while node > 1:
            node //= 2
            offers[node].gain = max(offers[2 * node].gain, offers[2 * node + 1].gain)
            offers[node].entropy = min(offers[2 * node].entropy, offers[2 * node + 1].entropy)

    cdef double length_after(self, Offer offer, int n_new) noexcept nogil:
        return length_of(
            self.entropy + offer.entropy, max(self.error - offer.gain, 0),
            self.n_rows, self.bisector.n_columns, self.n_clusters + n_new,
        )

    cdef int32_t best_offer(self) noexcept nogil:
        """Search `offers` left to right by branch and bound, so that ties go to the earlier row."""
        cdef size_t node = 1
        cdef int32_t best = -1
        cdef double bound, least = INFINITY
        while node:
            if self.offers[node].gain >= 0:
                bound = self.length_after(self.offers[node], 1)
                if best < 0 or bound < least:
                    if node < self.n_leaves:
                        node *= 2
                        continue
                    best, least = node - self.n_leaves, bound
            while node & 1:
                node //= 2
            node += node != 0
        return best
