"""Three ways to cut a grown tree back. Each works in place, and leaves unreachable nodes behind."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport log, pow, sqrt
from libc.stdint cimport int32_t

from bassui.kernels.trees._nodes cimport Node, child_for, descend, size_and_errors

import numpy as np

cdef double SIMPLER_WINS = 0.1  # the estimated errors by which a smaller tree may be worse
cdef Py_ssize_t DESCENTS_PER_TURN = 1 << 14  # between checks for Ctrl-C


cdef void keep_cheapest(Node[::1] nodes, double[::1] costs, double test_cost) noexcept nogil:
    """Prune to the least total cost. `costs` comes in as each node's cost as a leaf."""
    cdef Py_ssize_t node, branch
    cdef double as_subtree
    for node in range(nodes.shape[0] - 1, -1, -1):
        if nodes[node].n_children == 0:
            continue
        as_subtree = test_cost
        for branch in range(nodes[node].n_children):
            as_subtree += costs[nodes[node].first_child + branch]
        if costs[node] <= as_subtree:
            nodes[node].n_children = 0
        else:
            costs[node] = as_subtree


def collapse(Node[::1] nodes, counts):
    """Remove every subtree that does not lower the training errors."""
    cdef double[::1] errors = (counts.sum(axis=1) - counts.max(axis=1)).astype(np.float64)
    with nogil:
        keep_cheapest(nodes, errors, 0)


def prune_by_mdl(Node[::1] nodes, counts, n_columns):
    """Keep the pruning of least description length (Nomoto and Matsumoto 2004, Table 11)."""
    if nodes.shape[0] == 1:
        return
    sizes = counts.sum(axis=1, keepdims=True)
    data = -(counts * np.log(np.maximum(counts, 1) / np.maximum(sizes, 1))).sum(axis=1)
    parameters = (counts.shape[1] - 1) / 2 * log(sizes[0, 0])
    leaf_share = np.mean(np.asarray(nodes)["n_children"] == 0)
    cdef double[::1] lengths = data + parameters - log(leaf_share)
    cdef double test_length = log(n_columns) - log(1 - leaf_share)
    with nogil:
        keep_cheapest(nodes, lengths, test_length)


def prune_by_errors(nodes, counts, X, labels, confidence, deviate):
    """C4.5's error-based pruning with subtree raising (Quinlan 1993, chapter 4).

    X and labels are those that the tree was grown on, and `deviate` is the standard normal
    deviate whose upper tail is `confidence`. Raising a subtree changes `counts`.
    """
    cdef ErrorPruner pruner = ErrorPruner(nodes, counts, X, labels, confidence, deviate)
    with nogil:
        pruner.prune()


@cython.final
cdef class ErrorPruner:
    """Raising a branch moves only its siblings' rows, so each leaf keeps a ring of its own rows.

    Only the nodes that moved rows pass through are judged again; the rest would not change.
    """

    cdef Node[::1] nodes
    cdef int32_t[:, ::1] counts
    cdef const double[:, ::1] X
    cdef const int32_t[::1] labels
    cdef double confidence, deviate
    cdef int32_t[::1] ring  # per leaf: any one of its rows, or -1
    cdef int32_t[::1] next_row
    cdef double[::1] estimates  # per settled node: the errors predicted for its subtree
    cdef unsigned char[::1] is_settled, has_guests
    cdef int32_t[::1] stack, subtree, moved, landings
    cdef Py_ssize_t n_descents

    def __init__(self, nodes, counts, X, labels, confidence, deviate):
        self.nodes, self.counts, self.X, self.labels = nodes, counts, X, labels
        self.confidence, self.deviate = confidence, deviate
        self.ring = np.full(len(nodes), -1, np.int32)
        self.estimates = np.empty(len(nodes))
        self.is_settled, self.has_guests = np.zeros((2, len(nodes)), np.uint8)
        self.stack, self.subtree = np.empty((2, len(nodes)), np.int32)
        self.next_row, self.moved, self.landings = np.empty((3, len(X)), np.int32)

    cdef inline int allow_interrupt(self) except -1 nogil:
        if self.n_descents >= DESCENTS_PER_TURN:
            self.n_descents = 0
            with gil:
                PyErr_CheckSignals()
        return 0

    cdef int prune(self) except -1 nogil:
        cdef int32_t row, node, child, first
        cdef Py_ssize_t height = 1, before
        for row in range(self.X.shape[0]):
            self.add_row(descend(&self.nodes[0], 0, &self.X[row, 0]), row)
            self.n_descents += 1
            self.allow_interrupt()
        self.stack[0] = 0
        while height:
            self.allow_interrupt()
            node, before = self.stack[height - 1], height
            first = self.nodes[node].first_child
            for child in range(first, first + self.nodes[node].n_children):
                if not self.is_settled[child]:
                    self.stack[height] = child
                    height += 1
            if height == before and self.settle(node):
                self.is_settled[node] = True
                height -= 1
        return 0

    cdef bint settle(self, int32_t node) noexcept nogil:
        """Judge a node whose children are settled. False: a branch was raised, so judge again."""
        cdef double as_leaf = self.estimate(node), as_subtree = 0, as_branch = as_leaf
        cdef int32_t first = self.nodes[node].first_child, child, size, largest = 0, most = 0
        cdef Py_ssize_t n_moved = 0
        self.estimates[node] = as_leaf
        if self.nodes[node].n_children == 0:
            return True
        for child in range(first, first + self.nodes[node].n_children):
            as_subtree += self.estimates[child]
            size = size_and_errors(&self.counts[child, 0], self.counts.shape[1])[0]
            if size >= most:
                largest, most = child, size
        if self.nodes[largest].n_children:
            n_moved = self.gather_rows(node, largest)
            self.n_descents += n_moved
            as_branch = self.estimate_with_guests(largest, n_moved)

        if as_leaf <= min(as_subtree, as_branch) + SIMPLER_WINS:
            self.make_leaf(node)
        elif as_branch <= as_subtree + SIMPLER_WINS:
            self.raise_branch(node, largest, n_moved)
            return False
        else:
            self.estimates[node] = as_subtree
        return True

    cdef double estimate(self, int32_t node) noexcept nogil:
        """The upper confidence limit on the errors of `node` as a leaf."""
        cdef int32_t size, n_errors
        size, n_errors = size_and_errors(&self.counts[node, 0], self.counts.shape[1])
        if size == 0:
            return 0
        if n_errors == 0:
            return size * (1 - pow(self.confidence, 1.0 / size))
        # Wilson's score interval, with a continuity correction.
        cdef double errors = n_errors + 0.5, square = self.deviate * self.deviate
        cdef double spread = self.deviate * sqrt(errors * (1 - errors / size) + square / 4)
        return size * (errors + square / 2 + spread) / (size + square)

    cdef double estimate_with_guests(self, int32_t branch, Py_ssize_t n_moved) noexcept nogil:
        """The errors predicted for `branch` if it took the rows in `moved` as well."""
        cdef double total = self.estimates[branch]
        cdef Py_ssize_t i
        cdef int32_t leaf
        for i in range(n_moved):
            leaf = descend(&self.nodes[0], branch, &self.X[self.moved[i], 0])
            self.landings[i] = leaf
            self.counts[leaf, self.labels[self.moved[i]]] += 1
            self.has_guests[leaf] = True
        for i in range(n_moved):
            leaf = self.landings[i]
            if self.has_guests[leaf]:
                total += self.estimate(leaf) - self.estimates[leaf]
                self.has_guests[leaf] = False
            self.counts[leaf, self.labels[self.moved[i]]] -= 1
        return total

    cdef void raise_branch(self, int32_t node, int32_t branch, Py_ssize_t n_moved) noexcept nogil:
        cdef Py_ssize_t i
        cdef int32_t row, reached
        self.nodes[node] = self.nodes[branch]
        for i in range(n_moved):
            row, reached = self.moved[i], node
            while self.nodes[reached].n_children:
                reached = child_for(&self.nodes[reached], &self.X[row, 0])
                self.counts[reached, self.labels[row]] += 1
                self.is_settled[reached] = False
            self.add_row(reached, row)

    cdef void make_leaf(self, int32_t node) noexcept nogil:
        cdef Py_ssize_t i
        for i in range(self.list_leaves(node, -1)):
            self.join_ring(node, self.ring[self.subtree[i]])
        self.nodes[node].n_children = 0

    cdef Py_ssize_t gather_rows(self, int32_t node, int32_t skipped) noexcept nogil:
        """Fill `moved` with the rows under `node` but not under `skipped`; return how many."""
        cdef Py_ssize_t i, n_moved = 0
        cdef int32_t row
        for i in range(self.list_leaves(node, skipped)):
            row = self.ring[self.subtree[i]]
            while True:
                self.moved[n_moved] = row
                n_moved += 1
                row = self.next_row[row]
                if row == self.ring[self.subtree[i]]:
                    break
        return n_moved

    cdef Py_ssize_t list_leaves(self, int32_t top, int32_t skipped) noexcept nogil:
        """Fill `subtree` with the leaves under `top` that have rows; return how many."""
        cdef Py_ssize_t n_done = 0, n_queued = 1, n_leaves = 0
        cdef int32_t node, child, first
        self.subtree[0] = top
        while n_done < n_queued:
            node = self.subtree[n_done]
            n_done += 1
            first = self.nodes[node].first_child
            for child in range(first, first + self.nodes[node].n_children):
                if child != skipped:
                    self.subtree[n_queued] = child
                    n_queued += 1
            if self.nodes[node].n_children == 0 and self.ring[node] >= 0:
                self.subtree[n_leaves] = node  # over a part of the queue that is done with
                n_leaves += 1
        return n_leaves

    cdef inline void add_row(self, int32_t leaf, int32_t row) noexcept nogil:
        self.next_row[row] = row
        self.join_ring(leaf, row)

    cdef inline void join_ring(self, int32_t leaf, int32_t row) noexcept nogil:
        """Give `leaf` the whole ring that `row` is on: swapping two links makes two rings one."""
        cdef int32_t own = self.ring[leaf]
        if own < 0:
            self.ring[leaf] = row
        else:
            self.next_row[own], self.next_row[row] = self.next_row[row], self.next_row[own]
