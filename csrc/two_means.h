/* Spherical 2-means with many restarts, run side by side as vector lanes. */
#ifndef BASSUI_TWO_MEANS_H
#define BASSUI_TWO_MEANS_H

#include <stddef.h>
#include <stdint.h>

typedef enum { SIMD_BASELINE, SIMD_AVX2, SIMD_AVX512 } InstructionSet;

typedef struct {
    int32_t column;
    float value;
} Entry;

/* One row of a cluster: a vector of length 1, or of length 0 for a sentence with no word. */
typedef struct {
    int32_t end;          /* its entries stop here, and start where the previous row's stop */
    float norm;           /* exactly 1 or 0 */
    float private_square; /* the squares of the values that are not among its entries */
    float dot_total;      /* its dot product with the sum of all rows */
} Row;

/* A column that only one row uses adds to that row's dot product with itself and to nothing else,
 * so `entries` holds shared columns only, numbered from 0 to n_columns - 1. */
typedef struct {
    const Row *rows;
    const Entry *entries;
    int32_t n_rows; /* at least 2 */
    int32_t n_columns;
    float n_nonzero;    /* the sum of the rows' norms */
    float total_square; /* the squared length of the sum of all rows */
    float least_side;   /* the fewest rows that a split may leave on a side; at least 1 */
} Cluster;

/* The two rows that are one restart's first centres. */
typedef struct {
    int32_t first, second;
} Start;

int simd_supported(InstructionSet set);

/* Bytes of scratch memory that `two_means` needs for any cluster up to this size. */
size_t two_means_scratch_size(size_t n_rows, size_t n_columns);

/* Run every start and write the least distorted split to `sides`: 1 for the rows of the smaller
 * side, else 0. Returns 0, writing nothing, if every start left a side too small. `per_size` divides
 * each side's squared error by its size. All instruction sets agree bit for bit. */
int two_means(InstructionSet set, const Cluster *cluster, const Start *starts, int32_t n_starts,
              int per_size, void *scratch, uint8_t *sides);

#endif
