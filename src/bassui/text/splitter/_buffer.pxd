# An array that grows. It starts zeroed, and its owner calls PyMem_Free on `items`.

from cpython.mem cimport PyMem_Realloc


cdef struct Buffer:
    void *items
    Py_ssize_t count
    Py_ssize_t capacity


cdef inline void *extend(Buffer *buffer, Py_ssize_t n_items, size_t item_size) except NULL:
    """Add `n_items` unset items, at least one, and return the first. Older pointers go stale."""
    cdef void *items
    cdef Py_ssize_t capacity
    if buffer.count + n_items > buffer.capacity:
        capacity = 2 * buffer.capacity + n_items + 32
        items = PyMem_Realloc(buffer.items, capacity * item_size)
        if items == NULL:
            raise MemoryError
        buffer.items, buffer.capacity = items, capacity
    buffer.count += n_items
    return <char *>buffer.items + (buffer.count - n_items) * item_size
