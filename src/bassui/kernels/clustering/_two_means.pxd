cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t


cdef extern from "two_means.h" nogil:
    ctypedef enum InstructionSet:
        SIMD_BASELINE, SIMD_AVX2, SIMD_AVX512

    ctypedef struct Entry:
        int32_t column
        float value

    ctypedef struct Row:
        int32_t end
        float norm
        float private_square
        float dot_total

    ctypedef struct Cluster:
        const Row* rows
        const Entry* entries
        int32_t n_rows
        int32_t n_columns
        float n_nonzero
        float total_square
        float least_side

    ctypedef struct Start:
        int32_t first
        int32_t second

    bint simd_supported(InstructionSet)
    size_t two_means_scratch_size(size_t n_rows, size_t n_columns)
    bint two_means(InstructionSet, const Cluster*, const Start*, int32_t, bint, void*, uint8_t*)


cdef struct Column:
    double total    # the sum of the cluster's values
    int32_t n_uses  # how many of its rows have one
    int32_t shared  # its number among the columns that several rows use


cdef struct Split:
    int32_t n_first  # rows on the side of the cluster's first row; 0 if it cannot be split
    double error     # the squared error of the cluster
    double gain      # how much less that of its two sides is


@cython.final
cdef class Bisector:
    cdef object matrix  # owns what the next three point to
    cdef const int32_t* row_starts
    cdef const int32_t* columns
    cdef const float* values
    cdef readonly int32_t n_rows, n_columns

    cdef InstructionSet instruction_set
    cdef bint per_size
    cdef int32_t restarts
    cdef uint64_t seed

    # Scratch memory, sized for a cluster of all the rows.
    cdef Column* column_stats  # all zero between calls
    cdef int32_t* used_columns
    cdef Row* rows
    cdef Entry* entries
    cdef double* shared_sums
    cdef Start* starts
    cdef int64_t* drawn
    cdef uint8_t* sides
    cdef int32_t* second_side
    cdef void* lanes

    cdef Split split(self, int32_t* members, int32_t n_members, int32_t least_side) noexcept nogil
    cdef double gather(self, const int32_t* members, Cluster* cluster) noexcept nogil
    cdef int32_t choose_starts(self, int32_t n_members) noexcept nogil
    cdef double gain(self, const Cluster* cluster) noexcept nogil
