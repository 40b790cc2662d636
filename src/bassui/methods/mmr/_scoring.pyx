"""Scores from signals: each genre's weights, mixed by how much the text is like that genre."""

cimport cython
cimport numpy as cnp
from cpython.mem cimport PyMem_RawFree
from libc.math cimport exp, sqrtf
from libc.stdint cimport int8_t, int32_t, uint8_t, uint16_t, uint32_t

from bassui._buffers cimport float32s, float64s, resize
from bassui.methods.mmr._signals cimport Measurements, Signals, Standing, Traits

cnp.import_array()

cdef enum:
    LANES = 8
    N_SLOTS = 1 << 16
    # The weights that follow those of the signals.
    ENDS = 0
    WORDS = 1
    EARLIER = 2
    N_EXTRAS = 3
    MOST_WEIGHTS = 128
    PRIOR_HASHES = 20

WORDING_SLOTS = N_SLOTS
WORDING_PRIOR = PRIOR_HASHES
cdef float UNIT = 1.0 / 128
WORDING_UNIT = UNIT

cdef Py_ssize_t N_SIGNALS = sizeof(Signals) // sizeof(float)
cdef Py_ssize_t N_TRAITS = sizeof(Traits) // sizeof(float)

# A text's distance from a genre is the mean square of its traits' deviations. This far from every
# genre, the general weights count as much as the nearest genre's.
cdef double UNFAMILIAR = 1.7
cdef double SHARPNESS = 4.0
cdef double LOWEST = -60  # of a score's logarithm, below the text's best

cdef enum:  # the roles, in the order of `scorer.Role`
    GENRE
    GENERAL
    WORKPLACE


@cython.final
cdef class Mixture:
    """The experts of one stage for one language, a row each, and its table of wording."""

    cdef const float[:, ::1] weights, centres, spreads
    cdef const float[::1] summary_sizes
    cdef const uint8_t[::1] roles
    cdef const uint16_t[::1] wording

    def __cinit__(self, roles, weights, centres, spreads, summary_sizes, wording):
        self.roles, self.weights, self.summary_sizes = roles, weights, summary_sizes
        self.centres, self.spreads, self.wording = centres, spreads, wording
        n = len(roles)
        if not (
            weights.shape == (n, N_SIGNALS + N_EXTRAS) and len(summary_sizes) == n
            and centres.shape == spreads.shape == (n, N_TRAITS) and len(wording) == N_SLOTS
            and <int>GENERAL in roles
        ):
            raise ValueError("the arrays are not those of one mixture")

    cdef double likeness(self, Py_ssize_t expert, Measurements measured) noexcept nogil:
        cdef const float* traits = <const float*>&measured.traits
        cdef double deviation, distance = 0
        cdef Py_ssize_t i
        if self.roles[expert] != GENRE:
            return self.roles[expert] == GENERAL
        for i in range(N_TRAITS):
            deviation = (traits[i] - self.centres[expert, i]) / self.spreads[expert, i]
            distance += deviation * deviation / N_TRAITS
        return exp(SHARPNESS * (UNFAMILIAR - distance))

    cdef void find_shares(self, Measurements measured, double* shares) noexcept nogil:
        """Each expert's part in the text's weights."""
        cdef Py_ssize_t i, n_experts = self.roles.shape[0]
        cdef double total = 0, workplace = 0
        for i in range(n_experts):
            shares[i] = self.likeness(i, measured)
            total += shares[i]
            if self.roles[i] == WORKPLACE:
                workplace = measured.workplace
        for i in range(n_experts):
            shares[i] = (
                workplace if self.roles[i] == WORKPLACE else (1 - workplace) * shares[i] / total
            )

    def rescore(self, Measurements measured not None, cnp.ndarray logs not None):
        """Replace the logarithms of the earlier stage's scores with this one's.

        Returns the words that a person's summary would have, or 0 if the scores do not say.
        """
        cdef double* log_of = one_each(logs, measured)
        cdef double* shares = <double*>resize(NULL, self.roles.shape[0] * sizeof(double))
        cdef float[MOST_WEIGHTS] weights
        cdef Py_ssize_t i, j
        cdef double summary_size = 0, share_without = 0
        with nogil:
            self.find_shares(measured, shares)
            for j in range(N_SIGNALS + N_EXTRAS):
                weights[j] = 0
            for i in range(self.roles.shape[0]):
                summary_size += shares[i] * self.summary_sizes[i]
                share_without += shares[i] * (self.summary_sizes[i] == 0)
                for j in range(N_SIGNALS + N_EXTRAS):
                    weights[j] += <float>shares[i] * self.weights[i, j]
            for i in range(measured.n_sentences):
                log_of[i] = (
                    dot(<const float*>&measured.signals[i], weights)
                    + self.worded(measured.hashes, &measured.standings[i], weights + N_SIGNALS)
                    + weights[N_SIGNALS + EARLIER] * log_of[i]
                )
        PyMem_RawFree(shares)
        if share_without >= 0.5:
            return 0.0
        return summary_size / (1 - share_without) * sqrtf(measured.n_words)

    cdef inline float worded(
        self, const uint32_t* hashes, const Standing* at, const float* extras
    ) noexcept nogil:
        cdef int32_t ends = look_up(&self.wording[0], hashes, at.ends_from, at.words_from)
        cdef int32_t words = look_up(&self.wording[0], hashes, at.words_from, at.words_to)
        cdef float each = sqrtf(<float>PRIOR_HASHES / (at.words_to - at.words_from + PRIOR_HASHES))
        return UNIT * (extras[ENDS] * ends + extras[WORDS] * words * each)


cdef inline int32_t look_up(
    const uint16_t* table, const uint32_t* hashes, Py_ssize_t first, Py_ssize_t last
) noexcept nogil:
    """A hash's top 16 bits name a slot, whose high byte has its next 8 and low byte its weight."""
    cdef Py_ssize_t i
    cdef int32_t total = 0
    cdef uint16_t entry
    for i in range(first, last):
        entry = table[hashes[i] >> 16]
        total += <int8_t>entry & -<int32_t>(<uint16_t>(entry ^ hashes[i]) < 256)
    return total


cdef inline float dot(const float* signals, const float* weights) noexcept nogil:
    """Summed in lanes, in one order on every machine."""
    cdef float[LANES] sums
    cdef Py_ssize_t i, lane, n = sizeof(Signals) // sizeof(float)
    cdef float total = 0
    for lane in range(LANES):
        sums[lane] = 0
    for i in range(n // LANES):
        for lane in range(LANES):
            sums[lane] += signals[i * LANES + lane] * weights[i * LANES + lane]
    for i in range(n - n % LANES, n):
        total += signals[i] * weights[i]
    for lane in range(LANES):
        total += sums[lane]
    return total


cdef double* one_each(cnp.ndarray values, Measurements measured) except NULL:
    if cnp.PyArray_SIZE(values) != measured.n_sentences:
        raise ValueError("there must be one value for each sentence")
    return float64s(values)


def finish(Measurements measured not None, cnp.ndarray logs not None, cnp.ndarray weights not None):
    """Add `weights` times the signals to `logs`, and turn them into scores, the best being 1."""
    cdef double* values = one_each(logs, measured)
    cdef const float* weight_of = float32s(weights)
    cdef Py_ssize_t i
    cdef double best = -1e300
    if cnp.PyArray_SIZE(weights) != N_SIGNALS:
        raise ValueError("there must be one weight for each signal")
    with nogil:
        for i in range(measured.n_sentences):
            values[i] += dot(<const float*>&measured.signals[i], weight_of)
            best = max(best, values[i])
        for i in range(measured.n_sentences):
            values[i] = exp(max(values[i] - best, LOWEST))
