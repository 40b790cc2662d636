"""Sentences back to text, as a summary shows them."""

cimport cython
cimport numpy as cnp
from cpython.mem cimport PyMem_RawFree
from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.stdint cimport int32_t

from bassui._buffers cimport int32s, new_array, zeroed
from bassui.text._characters cimport (
    SPACE,
    STOP,
    Text,
    at,
    closing_mark,
    is_a,
    is_unspaced,
    skip_back,
    view,
)
from bassui.text._layout cimport KIND, LEAD, PARAGRAPH, PROSE, QUOTE, SPEAKER, Layout

cnp.import_array()


cdef enum:  # voices other than the speakers'
    WRITER = -1
    QUOTED = -2


cdef str separator_after(Text sentence):
    if is_a(at(&sentence, sentence.last - 1), SPACE):  # a caller's own, with its spacing
        return ""
    cdef Py_ssize_t mark = closing_mark(&sentence)
    if mark < 0:
        return "\n"
    if is_unspaced(at(&sentence, mark)) or is_unspaced(at(&sentence, sentence.last - 1)):
        return ""
    if at(&sentence, mark) == ".":
        return " "
    return "" if is_unspaced(at(&sentence, skip_back(&sentence, mark, STOP) - 1)) else " "


cdef inline int voice(Layout layout, Py_ssize_t i) noexcept:
    if layout.cell(SPEAKER, i) < 0 and layout.cell(KIND, i) == QUOTE:
        return QUOTED
    return layout.cell(SPEAKER, i)


cdef inline bint has_own_line(Layout layout, Py_ssize_t i) noexcept:
    return layout.cell(KIND, i) not in (PROSE, QUOTE)


cdef str missing_label(Layout layout, Py_ssize_t i):
    """What tells whose sentence `i` is, unless it opens with that itself."""
    if voice(layout, i) == WRITER or layout.cell(LEAD, i):
        return ""
    if voice(layout, i) == QUOTED:
        return "" if layout.text(i).startswith((">", "＞")) else "> "
    return layout.speaker(i).label


cdef str joint(Layout layout, Py_ssize_t before, Py_ssize_t i):
    """What stands between two sentences of a summary. `before` is -1 if `i` is the first."""
    if before < 0:
        return missing_label(layout, i)
    if voice(layout, i) != voice(layout, before):
        # On the very next line, the writer's words would read as more of the speaker's.
        if voice(layout, i) == WRITER and voice(layout, before) != QUOTED:
            return "\n\n"
        return "\n" + missing_label(layout, i)
    if layout.cell(LEAD, i) or (
        layout.cell(PARAGRAPH, i) != layout.cell(PARAGRAPH, before)
        and (has_own_line(layout, i) or has_own_line(layout, before))
    ):
        return "\n"
    return separator_after(view(layout.text(before)))


def show(document, list indices not None):
    """Join these sentences as a reader expects, with a label wherever the speaker changes."""
    cdef Layout layout = Layout(document)
    cdef list pieces = []
    cdef Py_ssize_t before = -1, i
    for i in indices:
        text = layout.text(i)
        pieces.append(joint(layout, before, i))
        pieces.append(text)
        before = i
    return "".join(pieces)


def shown_sizes(document, Py_ssize_t chars):
    """The most that each sentence can add to what `show` gives; `chars` if it just fits alone."""
    cdef Layout layout = Layout(document)
    result = new_array(layout.n_sentences, cnp.NPY_INT32)
    cdef int32_t* sizes = int32s(result)
    cdef Py_ssize_t i
    for i in range(layout.n_sentences):
        text = layout.text(i)
        if voice(layout, i) != WRITER:
            sizes[i] = len(text) + len(missing_label(layout, i)) + 3  # a break, and two after
        elif has_own_line(layout, i):
            sizes[i] = len(text) + 2
        else:
            sizes[i] = len(text) + len(separator_after(view(text)))
        if sizes[i] > chars and len(text) + len(missing_label(layout, i)) <= chars:
            sizes[i] = chars
    return result


@cython.final
cdef class Room:
    """The `picks` of a summary so far, and whether `show` stays within `chars` with one more."""

    def __cinit__(self, document, Py_ssize_t chars):
        self.layout, self.left, self.picks = Layout(document), chars, []
        self.before = <int32_t*>zeroed(2 * (self.layout.n_sentences + 1), sizeof(int32_t))
        self.after = self.before + self.layout.n_sentences + 1

    def __dealloc__(self):
        PyMem_RawFree(self.before)

    cdef Py_ssize_t cost(self, Py_ssize_t i) except? -1:
        """What sentence `i` adds, given that it changes the joint between its neighbours."""
        cdef Py_ssize_t size = len(self.layout.text(i)), n = self.layout.n_sentences
        cdef Py_ssize_t before = nearest(self.before, i) - 1
        cdef Py_ssize_t after = n - nearest(self.after, n - 1 - i)
        size += len(joint(self.layout, before, i))
        if after < n:
            size += len(joint(self.layout, i, after)) - len(joint(self.layout, before, after))
        return size

    cpdef bint fits(self, Py_ssize_t i) except -1:
        return self.left == PY_SSIZE_T_MAX or self.cost(i) <= self.left

    cpdef int take(self, Py_ssize_t i) except -1:
        cdef Py_ssize_t n = self.layout.n_sentences
        if self.left < PY_SSIZE_T_MAX:  # which is no limit
            self.left -= self.cost(i)
            enter(self.before, n, i + 1)
            enter(self.after, n, n - i)
        self.picks.append(i)
        return 0


cdef void enter(int32_t *tree, Py_ssize_t size, Py_ssize_t position) noexcept:
    cdef Py_ssize_t node = position
    while node <= size:
        tree[node] = max(tree[node], position)
        node += node & -node


cdef Py_ssize_t nearest(const int32_t *tree, Py_ssize_t position) noexcept:
    """The last position entered up to `position`, or 0."""
    while position and not tree[position]:
        position -= position & -position
    return tree[position]
