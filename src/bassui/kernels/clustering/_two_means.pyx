"""The best split of one cluster in two. The restarts themselves run in csrc/two_means.c."""

cimport cython
cimport numpy as cnp
from cpython.mem cimport PyMem_RawFree
from libc.string cimport memcpy, memset

from bassui._buffers cimport float32s, int32s, power_of_two, resize, zeroed

cnp.import_array()

# Rows are float32, so a squared error per row below this is rounding: the rows are identical.
cdef double NO_ERROR = 1e-12


def supported_instruction_sets():
    """Map the name of each kernel that this processor can run to its code, fastest first."""
    codes = {"avx512": SIMD_AVX512, "avx2": SIMD_AVX2, "baseline": SIMD_BASELINE}
    return {name: code for name, code in codes.items() if simd_supported(code)}


cdef inline uint64_t splitmix64(uint64_t* state) noexcept nogil:
    """The generator of Steele, Lea and Flood (2014)."""
    state[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t bits = state[0]
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL
    return bits ^ (bits >> 31)


cdef inline bint add_if_new(int64_t* slots, size_t n_slots, int64_t number) noexcept nogil:
    """Add to a set of random numbers, which need no hashing. An empty slot holds -1."""
    cdef size_t slot = number & (n_slots - 1)
    while slots[slot] >= 0:
        if slots[slot] == number:
            return False
        slot = (slot + 1) & (n_slots - 1)
    slots[slot] = number
    return True


@cython.final
cdef class Bisector:
    """Splits sets of rows of one matrix, whose rows have length 1 or are empty.

    It holds scratch memory, so it serves one thread.
    """

    def __cinit__(
        self, matrix, bint per_size, int32_t restarts, uint64_t seed, InstructionSet instruction_set
    ):
        self.matrix = matrix
        self.row_starts = int32s(matrix.row_starts)
        self.columns = int32s(matrix.columns)
        self.values = float32s(matrix.values)
        self.n_rows = len(matrix.row_starts) - 1
        self.n_columns = matrix.n_columns
        self.per_size = per_size
        self.restarts = restarts
        self.seed = seed
        self.instruction_set = instruction_set

        cdef size_t n_rows = self.n_rows, n_entries = self.row_starts[n_rows]
        cdef size_t n_used = min(<size_t>self.n_columns, n_entries)
        cdef size_t n_starts = min(<size_t>restarts, n_rows * n_rows)
        # The loops in `gather` write one item ahead instead of branching.
        self.column_stats = <Column*>zeroed(self.n_columns, sizeof(Column))
        self.used_columns = <int32_t*>resize(NULL, (n_used + 1) * sizeof(int32_t))
        self.entries = <Entry*>resize(NULL, (n_entries + 1) * sizeof(Entry))
        self.rows = <Row*>resize(NULL, n_rows * sizeof(Row))
        self.shared_sums = <double*>resize(NULL, n_used * sizeof(double))
        self.starts = <Start*>resize(NULL, n_starts * sizeof(Start))
        self.drawn = <int64_t*>resize(NULL, power_of_two(4 * n_starts) * sizeof(int64_t))
        self.sides = <uint8_t*>resize(NULL, n_rows)
        self.second_side = <int32_t*>resize(NULL, n_rows * sizeof(int32_t))
        self.lanes = resize(NULL, two_means_scratch_size(n_rows, min(n_used, n_entries // 2)))

    def __dealloc__(self):
        PyMem_RawFree(self.column_stats)
        PyMem_RawFree(self.used_columns)
        PyMem_RawFree(self.entries)
        PyMem_RawFree(self.rows)
        PyMem_RawFree(self.shared_sums)
        PyMem_RawFree(self.starts)
        PyMem_RawFree(self.drawn)
        PyMem_RawFree(self.sides)
        PyMem_RawFree(self.second_side)
        PyMem_RawFree(self.lanes)

    cdef Split split(self, int32_t* members, int32_t n_members, int32_t least_side) noexcept nogil:
        """Find the best split, and reorder `members` stably so that each side is contiguous.

        If no start leaves `least_side` rows on each side, the split is into earlier and later rows.
        """
        cdef Split split = Split(n_first=0, error=0, gain=0)
        cdef Cluster cluster
        cdef int32_t i, n_second = 0
        if n_members < 2:
            return split
        cluster.n_rows, cluster.least_side = n_members, least_side
        split.error = self.gather(members, &cluster)
        if split.error <= NO_ERROR * n_members:
            return split
        if n_members == 2:
            split.n_first, split.gain = 1, split.error
            return split
        if not two_means(
            self.instruction_set, &cluster, self.starts, self.choose_starts(n_members),
            self.per_size, self.lanes, self.sides,
        ):
            for i in range(n_members):
                self.sides[i] = i < n_members // 2

        split.gain = self.gain(&cluster)
        for i in range(n_members):
            members[split.n_first] = self.second_side[n_second] = members[i]
            split.n_first += self.sides[i] == self.sides[0]
            n_second += self.sides[i] != self.sides[0]
        memcpy(members + split.n_first, self.second_side, n_second * sizeof(int32_t))
        return split

    cdef double gather(self, const int32_t* members, Cluster* cluster) noexcept nogil:
        """Copy the members' shared columns into `cluster`, and return its squared error."""
        cdef const int32_t* row_starts = self.row_starts
        cdef const int32_t* columns = self.columns
        cdef const float* values = self.values
        cdef Column* stats = self.column_stats
        cdef int32_t* used = self.used_columns
        cdef Entry* entries = self.entries
        cdef Column* column
        cdef Py_ssize_t i, at, n_used = 0, n_entries = 0
        cdef int32_t n_shared = 0, n_nonzero = 0
        cdef double value, square, private_square, dot_total, squares = 0, total_square = 0
        cdef bint is_shared

        for i in range(cluster.n_rows):
            for at in range(row_starts[members[i]], row_starts[members[i] + 1]):
                column = &stats[columns[at]]
                used[n_used] = columns[at]
                n_used += column.n_uses == 0
                column.n_uses += 1
                column.total += values[at]
        for at in range(n_used):
            column = &stats[used[at]]
            column.shared = n_shared
            n_shared += column.n_uses > 1

        for i in range(cluster.n_rows):
            square = private_square = dot_total = 0
            for at in range(row_starts[members[i]], row_starts[members[i] + 1]):
                column = &stats[columns[at]]
                value = values[at]
                is_shared = column.n_uses > 1
                entries[n_entries] = Entry(column.shared, values[at])
                n_entries += is_shared
                square += value * value
                private_square += value * value * (1 - is_shared)
                dot_total += value * column.total
            self.rows[i] = Row(n_entries, square > 0, private_square, dot_total)
            n_nonzero += square > 0
            squares += square
            total_square += dot_total
        for at in range(n_used):
            stats[used[at]] = Column(0, 0, 0)

        cluster.rows = self.rows
        cluster.entries = entries
        cluster.n_columns = n_shared
        cluster.n_nonzero = n_nonzero
        cluster.total_square = total_square
        return squares - total_square / cluster.n_rows

    cdef int32_t choose_starts(self, int32_t n_members) noexcept nogil:
        """Fill `starts` with every pair, or else with `restarts` distinct ones; count them."""
        cdef int64_t n_pairs = <int64_t>n_members * (n_members - 1) // 2, pair, last
        cdef int32_t first, second, n_starts = 0
        if n_pairs <= self.restarts:
            for first in range(n_members):
                for second in range(first + 1, n_members):
                    self.starts[n_starts] = Start(first, second)
                    n_starts += 1
            return n_starts

        cdef uint64_t state = self.seed
        cdef size_t n_slots = power_of_two(4 * <size_t>self.restarts)
        memset(self.drawn, -1, n_slots * sizeof(int64_t))
        # Floyd's sampling without replacement.
        for last in range(n_pairs - self.restarts, n_pairs):
            pair = splitmix64(&state) % <uint64_t>(last + 1)
            if not add_if_new(self.drawn, n_slots, pair):
                pair = last
                add_if_new(self.drawn, n_slots, pair)
            # Pairs are numbered around a ring: first all neighbours, then all two apart, ...
            first = pair % n_members
            second = first + 1 + pair // n_members
            self.starts[n_starts] = Start(first, second - n_members * (second >= n_members))
            n_starts += 1
        return n_starts

    cdef double gain(self, const Cluster* cluster) noexcept nogil:
        """How much the split in `sides` lowers the squared error: |A||B|/n · |mean A − mean B|².

        As a sum of squares it loses nothing to cancellation, however alike the rows are.
        """
        cdef Py_ssize_t i, at, start = 0, n_a = 0
        cdef double weight, distance = 0
        cdef double[2] weights
        cdef double* difference = self.shared_sums
        for i in range(cluster.n_rows):
            n_a += self.sides[i]
        weights[0], weights[1] = -1.0 / (cluster.n_rows - n_a), 1.0 / n_a

        memset(difference, 0, cluster.n_columns * sizeof(double))
        for i in range(cluster.n_rows):
            weight = weights[self.sides[i]]
            distance += weight * weight * cluster.rows[i].private_square
            for at in range(start, cluster.rows[i].end):
                difference[cluster.entries[at].column] += weight * cluster.entries[at].value
            start = cluster.rows[i].end
        for at in range(cluster.n_columns):
            distance += difference[at] * difference[at]
        return distance * n_a * (cluster.n_rows - n_a) / cluster.n_rows
