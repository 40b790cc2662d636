/* Compiles two_means_lanes.h once per instruction set, and chooses among them at run time. */
#include "two_means.h"

#include <float.h>
#include <string.h>

#define MAX_ROUNDS 30
/* In a huge cluster a few rows keep drifting for many rounds, and hardly change the distortion.
 * There a restart ends once no more than one row in SETTLED has moved. */
#define HUGE_CLUSTER 2048
#define SETTLED 100
/* In a large cluster every start runs a short heat, and only the best few run to the end. */
#define HEATS_FROM 500
#define HEAT_ROUNDS 2
#define FINALISTS 16
#define MAX_LANES 16
#define VECTOR_BYTES (MAX_LANES * sizeof(float))

/* A Gram matrix is used while it fits the first-level cache and has at most this many cells per
 * sparse entry. A cell is that much cheaper: it is read once, in order, with no branch. */
#define GRAM_MAX_ROWS 96 /* a multiple of MAX_LANES */
#define GRAM_CELLS_PER_ENTRY 6
#define GRAM_BLOCK 4 /* rows multiplied together, to hide the latency of addition */

/* The vector must be as wide as the registers: a wider one is compiled to slow piecewise code. */
#define NAME(name) name##_baseline
#define TARGET
#ifdef __GNUC__
#define LANES 4 /* SSE2 or NEON */
#else
#define LANES 1 /* MSVC has no vector types */
#endif
#include "two_means_lanes.h"

#if defined(__GNUC__) && defined(__x86_64__)
#define HAVE_X86_KERNELS
#include <immintrin.h>

#define NAME(name) name##_avx2
#define TARGET __attribute__((target("avx2")))
#define LANES 8
#define ANY(mask) (_mm256_movemask_ps((__m256)(mask)) != 0)
#include "two_means_lanes.h"

#define NAME(name) name##_avx512
#define TARGET __attribute__((target("avx512f,avx512dq")))
#define LANES 16
#define ANY(mask) (_mm512_movepi32_mask((__m512i)(mask)) != 0)
#include "two_means_lanes.h"
#endif

int simd_supported(InstructionSet set) {
#ifdef HAVE_X86_KERNELS
    if (set == SIMD_AVX512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
    if (set == SIMD_AVX2) return __builtin_cpu_supports("avx2") != 0;
#endif
    return set == SIMD_BASELINE;
}

size_t two_means_scratch_size(size_t n_rows, size_t n_columns) {
    size_t gram_side = (n_rows < GRAM_MAX_ROWS ? n_rows : GRAM_MAX_ROWS) + MAX_LANES;
    size_t n_vectors = 4 * n_rows + GRAM_BLOCK + n_columns + 1; /* one is lost to alignment */
    size_t n_cells = gram_side * gram_side + n_rows + GRAM_MAX_ROWS;
    return n_vectors * VECTOR_BYTES + n_cells * sizeof(float);
}

int two_means(InstructionSet set, const Cluster *cluster, const Start *starts, int32_t n_starts,
              int per_size, void *scratch, uint8_t *sides) {
    void *aligned = (char *)scratch + (VECTOR_BYTES - (uintptr_t)scratch % VECTOR_BYTES);
#ifdef HAVE_X86_KERNELS
    if (set == SIMD_AVX512)
        return best_split_avx512(cluster, starts, n_starts, per_size, aligned, sides);
    if (set == SIMD_AVX2)
        return best_split_avx2(cluster, starts, n_starts, per_size, aligned, sides);
#endif
    return best_split_baseline(cluster, starts, n_starts, per_size, aligned, sides);
}
