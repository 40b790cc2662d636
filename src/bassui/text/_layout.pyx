"""Reading a document's layout from native code."""

cimport cython
from cpython.object cimport PyObject
from cpython.tuple cimport PyTuple_GET_ITEM

from sys import intern
from typing import get_args

from bassui.records.record import Kind

cdef extern from "Python.h":
    object PyObject_Vectorcall(object function, PyObject** arguments, size_t n, tuple keywords)

cdef enum:
    MOST_FIELDS = 16

cdef tuple KEYWORDS = ("kind", "section", "speaker")

# Interned, since JSON leaves out a kind that is the very object of the default.
KINDS = tuple(map(intern, get_args(Kind)))


@cython.final
cdef class Layout:
    """The sentences of a document whose parts have been checked against one another."""

    def __cinit__(self, document):
        self.document, self.texts = document, document.texts
        self.packed, self.n_sentences = <bytes?>document.packed_layout, len(self.texts)
        self.cells = cells_of(self.packed)
        if len(self.packed) != packed_size(self.n_sentences):
            raise ValueError("the document's layout does not match its sentences")

    cdef str text(self, Py_ssize_t i):
        if not 0 <= i < min(self.n_sentences, len(self.texts)):
            raise IndexError(f"there is no sentence {i}")
        return <str?>self.texts[i]

    cdef object speaker(self, Py_ssize_t i):
        return self.document.speakers[<object>self.cell(SPEAKER, i)]


def describe(sentence_type, document, indices, list details=None):
    """Make a `sentence_type` for each of `indices`, with its tuple of further fields if any."""
    cdef Layout layout = Layout(document)
    cdef Py_ssize_t i, n, number, first = document.first_index
    cdef list sentences = []
    cdef PyObject* fields[MOST_FIELDS]  # `split` makes millions, so no tuple or dict is built
    cdef tuple further = ()
    headings = document.headings
    for i in indices:
        text = layout.text(i)
        start, end = <object>layout.cell(START, i), <object>layout.cell(END, i)
        kind = KINDS[<object>layout.cell(KIND, i)]
        number = layout.cell(SECTION, i)
        section = headings[<object>number] if number >= 0 else None
        speaker = layout.speaker(i).name if layout.cell(SPEAKER, i) >= 0 else None
        index = <object>(first + i)
        if details is not None:
            further = <tuple?>details[len(sentences)]
        n = 4 + len(further)
        if n + len(KEYWORDS) > MOST_FIELDS:
            raise TypeError("a sentence has no such number of fields")
        fields[0], fields[1] = <PyObject*>index, <PyObject*>start
        fields[2], fields[3] = <PyObject*>end, <PyObject*>text
        for number in range(len(further)):
            fields[4 + number] = PyTuple_GET_ITEM(further, number)
        fields[n], fields[n + 1] = <PyObject*>kind, <PyObject*>section
        fields[n + 2] = <PyObject*>speaker
        sentences.append(PyObject_Vectorcall(sentence_type, fields, n, KEYWORDS))
    return sentences
