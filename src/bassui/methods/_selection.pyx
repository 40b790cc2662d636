"""Choosing sentences by score. Ties always go to the earlier sentence."""

cimport numpy as cnp
from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport int32_t

from bassui._buffers cimport float64s, int32s, new_array, zeroed
from bassui.text._joining cimport Room
from bassui.text._layout cimport IS_PROSE, Layout

cnp.import_array()


cdef enum Standing:
    OTHER, CANDIDATE, REPEAT, PICKED


cdef const double* one_score_each(cnp.ndarray scores, object texts) except NULL:
    if cnp.PyArray_SIZE(scores) != len(texts):
        raise ValueError(f"there are {scores.size} scores for {len(texts)} sentences")
    return float64s(scores)


cdef Py_ssize_t within(Py_ssize_t index, list texts) except -1:
    if not 0 <= index < len(texts):
        raise IndexError(f"there is no sentence {index}")
    return index


def prose_rows(document, bint take_all):
    """The indices of the prose sentences; of all, if asked or if there is no prose."""
    cdef Layout layout = Layout(document)
    cdef Py_ssize_t i, n_prose = 0, n_sentences = layout.n_sentences
    cdef const int32_t* is_prose = layout.row(IS_PROSE)
    for i in range(n_sentences):
        n_prose += is_prose[i] != 0
    take_all = take_all or not n_prose
    result = new_array(n_sentences if take_all else n_prose, cnp.NPY_INT32)
    cdef int32_t* row = int32s(result)
    for i in range(n_sentences):
        if take_all or is_prose[i]:
            row[0] = i
            row += 1
    return result


def scores_by_place(Py_ssize_t n_sentences):
    """1, 1/2, 1/3 and so on. NumPy would take as long over them as `lead` over all the rest."""
    result = new_array(n_sentences, cnp.NPY_FLOAT64)
    cdef double* scores = float64s(result)
    cdef Py_ssize_t i
    for i in range(n_sentences):
        scores[i] = 1.0 / (i + 1)
    return result


cdef cnp.ndarray best_first(const double* scores, Py_ssize_t n_sentences):
    cdef cnp.ndarray negated = new_array(n_sentences, cnp.NPY_FLOAT64)
    cdef double* values = float64s(negated)
    cdef Py_ssize_t i
    for i in range(n_sentences):
        values[i] = -scores[i]
    return cnp.PyArray_ArgSort(negated, 0, cnp.NPY_MERGESORT)


def best_of_clusters(cnp.ndarray labels not None, list texts not None, cnp.ndarray scores not None):
    """The best sentence of each cluster, best first, without any that repeats a better one."""
    cdef const double* score_of = one_score_each(scores, texts)
    cdef const int32_t* label_of = int32s(labels)
    cdef cnp.ndarray order = best_first(score_of, len(texts))
    cdef Py_ssize_t rank, i
    cdef list picks = []
    cdef set seen = set()
    if len(labels) != len(texts):
        raise ValueError(f"there are {len(labels)} labels for {len(texts)} sentences")
    cdef char* is_done = <char*>zeroed(len(texts), 1)
    try:
        for rank in range(len(texts)):
            i = (<cnp.npy_intp*>cnp.PyArray_DATA(order))[rank]
            if label_of[i] >= 0 and not is_done[within(label_of[i], texts)]:
                is_done[label_of[i]] = True
                if texts[i] not in seen:
                    seen.add(texts[i])
                    picks.append(i)
    finally:
        PyMem_RawFree(is_done)
    return picks


def fill_by_score(
    list picks not None, document, cnp.ndarray scores not None, cnp.ndarray candidates not None,
    Py_ssize_t count, Py_ssize_t chars,
):
    """Add to `picks` the best sentences that fit, up to `count` sentences and `chars` characters.

    The `candidates` come first, then the other sentences, then repeats of chosen ones. A later
    group is reached only when the earlier ones are used up, not when they no longer fit.
    """
    if len(picks) >= count:
        return picks
    cdef list texts = document.texts
    cdef cnp.ndarray order = best_first(one_score_each(scores, texts), len(texts))
    cdef const int32_t* candidate_at = int32s(candidates)
    cdef Py_ssize_t rank, i, group
    cdef bint passed_over = False
    cdef set seen = set()
    cdef Room room = Room(document, chars)
    cdef char* standing = <char*>zeroed(len(texts), 1)
    try:
        for i in range(len(candidates)):
            standing[within(candidate_at[i], texts)] = CANDIDATE
        for i in picks:
            standing[within(i, texts)] = PICKED
            seen.add(texts[i])
            room.take(i)

        for group in (CANDIDATE, OTHER, REPEAT):
            for rank in range(len(texts)):
                i = (<cnp.npy_intp*>cnp.PyArray_DATA(order))[rank]
                if standing[i] == PICKED:
                    continue
                if group != REPEAT and (standing[i] != group or texts[i] in seen):
                    continue
                if not room.fits(i):
                    passed_over = True
                    continue
                standing[i] = PICKED
                seen.add(texts[i])
                room.take(i)
                if len(room.picks) == count:
                    return room.picks
            if passed_over:
                break
    finally:
        PyMem_RawFree(standing)
    return room.picks


def scores_and_clusters(summary, list indices not None):
    """The score and the cluster, or None, of each of these sentences of a summary."""
    cdef list texts = summary.document.texts
    cdef cnp.ndarray clusters = summary.clusters
    if clusters is not None and len(clusters) != len(texts):
        raise ValueError("the summary's arrays do not match its sentences")
    cdef const double* scores = one_score_each(summary.scores, texts)
    cdef const int32_t* labels = NULL if clusters is None else int32s(clusters)
    cdef Py_ssize_t i
    return [
        (scores[within(i, texts)], labels[i] if labels and labels[i] >= 0 else None)
        for i in indices
    ]
