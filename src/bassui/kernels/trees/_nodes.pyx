"""Walking and tidying the node array that `_nodes.pxd` describes."""

import numpy as np

NODE = np.dtype(
    [("threshold", "f8"), ("column", "i4"), ("first_child", "i4"), ("n_children", "i4")],
    align=True,
)


def find_nodes(const Node[::1] nodes, const double[:, ::1] X):
    """The last node that each row of `X` reaches. `X` must have every column tested."""
    result = np.empty(X.shape[0], np.intp)
    cdef Py_ssize_t[::1] reached = result
    cdef Py_ssize_t row
    with nogil:
        for row in range(X.shape[0]):
            reached[row] = descend(&nodes[0], 0, &X[row, 0])
    return result


def breadth_first(const Node[::1] nodes):
    """The indices of the nodes that can be reached from the root, level by level."""
    result = np.zeros(nodes.shape[0], np.int32)
    cdef int32_t[::1] queue = result
    cdef Py_ssize_t n_done = 0, n_queued = 1
    cdef int32_t branch
    with nogil:
        while n_done < n_queued:
            for branch in range(nodes[queue[n_done]].n_children):
                queue[n_queued] = nodes[queue[n_done]].first_child + branch
                n_queued += 1
            n_done += 1
    return result[:n_queued]
