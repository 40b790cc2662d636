# The heap of a lazy greedy selection. The best offer is at 0, and the caller owns the memory.

cdef struct Offer:
    double gain
    Py_ssize_t sentence


cdef struct Heap:
    Offer* offers
    Py_ssize_t size


cdef inline bint precedes(Offer a, Offer b) noexcept nogil:
    return a.gain > b.gain or (a.gain == b.gain and a.sentence < b.sentence)


cdef inline void push(Heap* heap, Offer offer) noexcept nogil:
    cdef Py_ssize_t at = heap.size
    heap.size += 1
    while at and precedes(offer, heap.offers[(at - 1) // 2]):
        heap.offers[at] = heap.offers[(at - 1) // 2]
        at = (at - 1) // 2
    heap.offers[at] = offer


cdef inline Offer pop(Heap* heap) noexcept nogil:
    cdef Offer* offers = heap.offers
    cdef Py_ssize_t at = 0, child = 1
    heap.size -= 1
    cdef Offer best = offers[0], last = offers[heap.size]
    while child < heap.size:
        child += child + 1 < heap.size and precedes(offers[child + 1], offers[child])
        if not precedes(offers[child], last):
            break
        offers[at] = offers[child]
        at, child = child, 2 * child + 1
    offers[at] = last
    return best
