"""Laying many texts end to end."""

cimport numpy as cnp
from libc.stdint cimport int32_t
from libc.string cimport memset

from bassui._buffers cimport int32s, new_array
from bassui.text._layout cimport (
    END,
    N_ROWS,
    PARAGRAPH,
    SECTION,
    SPEAKER,
    START,
    Layout,
    cells_of,
    new_layout,
)

cnp.import_array()

GAP = "\n\n"


def join_documents(list documents not None):
    """Of the texts joined by GAP: `texts`, the layout, `headings`, `speakers` and `firsts`."""
    cdef list texts = [], headings = [], speakers = []
    cdef Py_ssize_t i, row, number, first
    firsts = new_array(len(documents) + 1, cnp.NPY_INT32)
    cdef int32_t* first_of = int32s(firsts)
    first_of[0] = 0
    for number, document in enumerate(documents):
        texts += <list?>document.texts
        first_of[number + 1] = len(texts)

    cdef bytes layout = new_layout(len(texts))
    cdef int32_t* cells = cells_of(layout)
    cdef int32_t[<int>N_ROWS] shifts
    cdef int32_t cell
    cdef Layout own
    memset(shifts, 0, sizeof(shifts))
    for number, document in enumerate(documents):
        own, first = Layout(document), first_of[number]
        shifts[<int>SECTION], shifts[<int>SPEAKER] = len(headings), len(speakers)
        for row in range(<int>N_ROWS):
            for i in range(own.n_sentences):
                cell = own.cell(row, i)
                cells[row * len(texts) + first + i] = cell if cell < 0 else cell + shifts[row]
        shifts[<int>START] += len(document.text) + len(GAP)
        shifts[<int>END] = shifts[<int>START]
        if own.n_sentences:
            shifts[<int>PARAGRAPH] += own.cell(PARAGRAPH, own.n_sentences - 1) + 1
        headings += document.headings
        speakers += document.speakers
    return texts, layout, tuple(headings), tuple(speakers), firsts
