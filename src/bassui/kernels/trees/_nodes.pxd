# A decision tree is a flat array of nodes, the root first. A node's children lie side by side,
# after it. Class counts are kept apart, in an array of shape (nodes, classes).

from libc.math cimport isnan
from libc.stdint cimport int32_t


cdef struct Node:
    double threshold  # values up to it take the first child; NaN: one child per nominal value
    int32_t column  # the column tested
    int32_t first_child
    int32_t n_children  # 0 in a leaf, whose other fields mean nothing


cdef inline int32_t child_for(const Node* node, const double* row) noexcept nogil:
    """The child of an inner node that `row` goes to, or -1 for an unknown nominal value."""
    cdef double value = row[node.column]
    if not isnan(node.threshold):
        return node.first_child + (value > node.threshold)
    if 0 <= value < node.n_children and value == <int32_t>value:
        return node.first_child + <int32_t>value
    return -1


cdef inline int32_t descend(const Node* nodes, int32_t node, const double* row) noexcept nogil:
    """The last node that `row` reaches from `node`."""
    cdef int32_t child
    while nodes[node].n_children:
        child = child_for(&nodes[node], row)
        if child < 0:
            break
        node = child
    return node


cdef inline (int32_t, int32_t) size_and_errors(
    const int32_t* counts, Py_ssize_t n_classes
) noexcept nogil:
    """The cases at a node, and how many of them are not of its commonest class."""
    cdef int32_t size = 0, most = 0
    cdef Py_ssize_t label
    for label in range(n_classes):
        size += counts[label]
        most = max(most, counts[label])
    return size, size - most
