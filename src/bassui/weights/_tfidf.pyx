"""tf.idf: the weights of words, and the vectors (eq. 2) and weights (eq. 3) of sentences."""

cimport numpy as cnp
from cpython.mem cimport PyMem_RawFree
from libc.math cimport log, sqrt
from libc.stdint cimport int32_t, int64_t

from bassui._buffers cimport data_of, float32s, float64s, int32s, new_array, zeroed

cnp.import_array()

cdef enum:
    N_TABLED = 256

cdef double[N_TABLED] damped_counts
damped_counts[:] = [1 + log(max(count, 1)) for count in range(N_TABLED)]


cdef struct Occurrence:
    int32_t word
    int32_t sentence


cdef struct Sentence:
    double square      # of its vector's length
    int32_t end        # of its distinct words so far
    int32_t last_word  # plus one


def inverse_frequencies(cnp.ndarray counts, double n_documents):
    """log(N / df) for each count, and after them that of an unseen word, whose df is 1.

    NumPy's own log differs in the last bit from one instruction set to another.
    """
    cdef const int64_t* df = <const int64_t*>data_of(counts, cnp.NPY_INT64)
    cdef Py_ssize_t i, n_words = len(counts)
    result = new_array(n_words + 1, cnp.NPY_FLOAT64)
    cdef double* idf = float64s(result)
    with nogil:
        for i in range(n_words):
            idf[i] = idf[i - 1] if i and df[i] == df[i - 1] else log(n_documents / df[i])
        idf[n_words] = log(n_documents)
    return result


def sentence_frequencies(words):
    """The number of sentences that each word occurs in."""
    cdef const int32_t* ids = int32s(words.ids)
    cdef const int32_t* starts = int32s(words.starts)
    cdef Py_ssize_t sentence, at, n_sentences = len(words.starts) - 1
    cdef cnp.npy_intp n_words = len(words.vocabulary)
    result = cnp.PyArray_ZEROS(1, &n_words, cnp.NPY_INT64, 0)
    cdef int64_t* counts = <int64_t*>data_of(result, cnp.NPY_INT64)
    cdef int32_t* seen_in = <int32_t*>zeroed(n_words, sizeof(int32_t))
    with nogil:
        for sentence in range(n_sentences):
            for at in range(starts[sentence], starts[sentence + 1]):
                counts[ids[at]] += seen_in[ids[at]] != sentence + 1
                seen_in[ids[at]] = sentence + 1
    PyMem_RawFree(seen_in)
    return result


def weigh_words(words, cnp.ndarray idf):
    """The fields of a `Weights`, given the `idf` of each word in `words.vocabulary`."""
    cdef const int32_t* ids = int32s(words.ids)
    cdef const int32_t* starts = int32s(words.starts)
    cdef const double* idf_of = float64s(idf)
    cdef cnp.npy_intp n_sentences = len(words.starts) - 1
    cdef Py_ssize_t n_words = len(idf), n_ids = starts[n_sentences], n_entries

    row_starts = new_array(n_sentences + 1, cnp.NPY_INT32)
    columns = new_array(n_ids, cnp.NPY_INT32)
    values = new_array(n_ids, cnp.NPY_FLOAT32)
    word_weights = new_array(n_words, cnp.NPY_FLOAT64)
    sentence_weights = cnp.PyArray_ZEROS(1, &n_sentences, cnp.NPY_FLOAT64, 0)
    cdef int32_t* row_start_of = int32s(row_starts)
    cdef int32_t* column_at = int32s(columns)
    cdef float* value_at = float32s(values)
    cdef double* weight_of = float64s(word_weights)
    cdef double* total_of = float64s(sentence_weights)

    cdef Sentence* sentences = <Sentence*>zeroed(
        1, n_sentences * sizeof(Sentence) + n_ids * sizeof(Occurrence) + n_words * sizeof(int32_t)
    )
    cdef Occurrence* by_word = <Occurrence*>(sentences + n_sentences)
    cdef int32_t* counts = <int32_t*>(by_word + n_ids)
    with nogil:
        weigh_each_word(ids, n_ids, idf_of, n_words, counts, weight_of)
        sort_by_word(ids, starts, n_sentences, counts, n_words, by_word)
        add_up(by_word, starts, n_sentences, weight_of, sentences, column_at, total_of)
        n_entries = make_unit_rows(
            sentences, starts, n_sentences, weight_of, row_start_of, column_at, value_at
        )
    PyMem_RawFree(sentences)
    return (
        row_starts, columns[:n_entries], values[:n_entries], n_words, word_weights, sentence_weights
    )


cdef inline void weigh_each_word(
    const int32_t* ids, Py_ssize_t n_ids, const double* idf, Py_ssize_t n_words,
    int32_t* counts, double* weights,
) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(n_ids):
        counts[ids[i]] += 1
    for i in range(n_words):
        weights[i] = idf[i] * (
            damped_counts[counts[i]] if counts[i] < N_TABLED else 1 + log(counts[i])
        )


cdef inline void sort_by_word(
    const int32_t* ids, const int32_t* starts, Py_ssize_t n_sentences,
    int32_t* counts, Py_ssize_t n_words, Occurrence* by_word,
) noexcept nogil:
    """A counting sort, which uses up `counts`.

    Summing in this order gives sentences with the same words exactly the same weight.
    """
    cdef Py_ssize_t word, sentence, at
    cdef int32_t total = 0
    for word in range(n_words):
        counts[word], total = total, total + counts[word]
    for sentence in range(n_sentences):
        for at in range(starts[sentence], starts[sentence + 1]):
            by_word[counts[ids[at]]] = Occurrence(ids[at], sentence)
            counts[ids[at]] += 1


cdef inline void add_up(
    const Occurrence* by_word, const int32_t* starts, Py_ssize_t n_sentences,
    const double* weights, Sentence* sentences, int32_t* columns, double* totals,
) noexcept nogil:
    """Sum each sentence's weight, and list its distinct words in `columns`, from its start on."""
    cdef Py_ssize_t i
    cdef Sentence* sentence
    cdef int32_t word
    cdef bint counts
    for i in range(n_sentences):
        sentences[i].end = starts[i]
    for i in range(starts[n_sentences]):
        word, sentence = by_word[i].word, &sentences[by_word[i].sentence]
        totals[by_word[i].sentence] += weights[word]
        counts = (sentence.last_word != word + 1) & (weights[word] > 0)
        columns[sentence.end] = word
        sentence.end += counts
        sentence.square += weights[word] * weights[word] * counts
        sentence.last_word = word + 1


cdef inline Py_ssize_t make_unit_rows(
    const Sentence* sentences, const int32_t* starts, Py_ssize_t n_sentences,
    const double* weights, int32_t* row_starts, int32_t* columns, float* values,
) noexcept nogil:
    """Close the gaps in `columns`, and fill `values`. Returns how many there are."""
    cdef Py_ssize_t i, at, n_entries = 0
    cdef double scale
    for i in range(n_sentences):
        row_starts[i] = n_entries
        scale = 1 / sqrt(sentences[i].square)
        for at in range(starts[i], sentences[i].end):
            columns[n_entries] = columns[at]
            values[n_entries] = <float>(weights[columns[at]] * scale)
            n_entries += 1
    row_starts[n_sentences] = n_entries
    return n_entries
