/* The 2-means inner loop. Included once per instruction set, with NAME, TARGET and LANES defined,
 * and ANY where one instruction tells whether any lane of a mask is set.
 *
 * Each lane is one restart, held as a column of 0/1 memberships of side A. With X the rows and a
 * that column, X Xᵀ a gives every row's dot product with A's sum, and side B is
 * what is left of the total. Lanes never mix, so the results do not depend on how many there are.
 */

#define Floats NAME(Floats)
#define Mask NAME(Mask)
#define Lanes NAME(Lanes)

#if LANES > 1
typedef float Floats __attribute__((vector_size(4 * LANES), may_alias));
typedef int32_t Mask __attribute__((vector_size(4 * LANES), may_alias));
#define WHERE(comparison) (comparison)
#define SELECT(mask, yes, no) ((Floats)(((mask) & (Mask)(yes)) | (~(mask) & (Mask)(no))))
#define ABS(x) ((Floats)((Mask)(x) & INT32_MAX))
#define LANE(vector, lane) ((vector)[lane])
#else
typedef float Floats;
typedef int32_t Mask;
#define WHERE(comparison) (-(comparison))
#define SELECT(mask, yes, no) ((mask) ? (yes) : (no))
#define ABS(x) ((x) < 0 ? -(x) : (x))
#define LANE(vector, lane) ((&(vector))[lane])
#endif

typedef struct {
    const Cluster *cluster;
    Floats *member;  /* per row: 1 on side A, 0 on side B */
    Floats *dot;     /* per row: its dot product with the sum of side A */
    Floats *counted; /* per row: the membership that `dot` stands for */
    Floats *centre;  /* per column: the sum of side A */
    Floats *change;  /* per row that has moved: member - counted */
    int32_t *moved;  /* those rows */
    int32_t n_moved;
    float *gram;     /* X Xᵀ, or NULL to multiply through the sparse rows */
    int32_t gram_stride;
} Lanes;

#ifndef ANY
TARGET static inline int NAME(any)(Mask mask) {
    int32_t found = 0;
    for (int lane = 0; lane < LANES; lane++) found |= LANE(mask, lane);
    return found != 0;
}
#define ANY NAME(any)
#endif

TARGET static void NAME(multiply_sparse)(const Lanes *lanes) {
    const Row *rows = lanes->cluster->rows;
    const Entry *entries = lanes->cluster->entries, *entry;
    const int32_t n_rows = lanes->cluster->n_rows, n_moved = lanes->n_moved, *moved = lanes->moved;
    Floats *member = lanes->member, *dot = lanes->dot, *centre = lanes->centre;

    for (int32_t m = 0; m < n_moved; m++) {
        const Floats change = lanes->change[m];
        const Entry *end = entries + rows[moved[m]].end;
        for (entry = entries + (moved[m] ? rows[moved[m] - 1].end : 0); entry < end; entry++)
            centre[entry->column] += entry->value * change;
    }
    entry = entries;
    for (int32_t i = 0; i < n_rows; i++) {
        Floats sum = rows[i].private_square * member[i];
        for (const Entry *end = entries + rows[i].end; entry < end; entry++)
            sum += entry->value * centre[entry->column];
        dot[i] = sum;
    }
}

TARGET static void NAME(multiply_gram)(const Lanes *lanes, int afresh) {
    const int32_t n_rows = lanes->cluster->n_rows, n_moved = lanes->n_moved, *moved = lanes->moved;
    const ptrdiff_t stride = lanes->gram_stride;
    const Floats *change = lanes->change;
    const float *gram = lanes->gram;
    Floats *dot = lanes->dot;

    for (ptrdiff_t i = 0; i < n_rows; i += GRAM_BLOCK) {
        Floats sums[GRAM_BLOCK] = {0};
        if (!afresh)
            for (int k = 0; k < GRAM_BLOCK; k++) sums[k] = dot[i + k];
        for (int32_t m = 0; m < n_moved; m++) {
            const float *cells = gram + moved[m] * stride + i;
            for (int k = 0; k < GRAM_BLOCK; k++) sums[k] += cells[k] * change[m];
        }
        for (int k = 0; k < GRAM_BLOCK; k++) dot[i + k] = sums[k];
    }
}

/* Bring `dot` up to date, working from the rows that have moved: after the first round, few. A lane
 * in which such a row stayed adds zeros, which changes nothing. */
TARGET static inline void NAME(multiply)(Lanes *lanes, int afresh) {
    const int32_t n_rows = lanes->cluster->n_rows;
    Floats *member = lanes->member, *counted = lanes->counted, *change = lanes->change;
    int32_t *moved = lanes->moved, n_moved = 0;
    for (int32_t i = 0; i < n_rows; i++) {
        Floats difference = member[i];
        if (!afresh) difference -= counted[i];
        counted[i] = member[i];
        change[n_moved] = difference;
        moved[n_moved] = i;
        n_moved += ANY(WHERE(difference != 0));
    }
    lanes->n_moved = n_moved;

    if (lanes->gram) {
        NAME(multiply_gram)(lanes, afresh);
    } else {
        if (afresh) memset(lanes->centre, 0, (size_t)lanes->cluster->n_columns * sizeof(Floats));
        NAME(multiply_sparse)(lanes);
    }
}

/* The Gram matrix is the sparse product applied to the identity, LANES columns at a time. */
TARGET static void NAME(build_gram)(Lanes *lanes, float *gram) {
    const int32_t n_rows = lanes->cluster->n_rows;
    const int32_t stride = (n_rows + GRAM_BLOCK - 1) / GRAM_BLOCK * GRAM_BLOCK;
    const int32_t padded = (stride + LANES - 1) / LANES * LANES;
    const Floats zero = {0}, one = zero + 1;
    Mask column = {0};
    for (int lane = 0; lane < LANES; lane++) LANE(column, lane) = lane;

    for (int32_t first = 0; first < padded; first += LANES, column += LANES) {
        for (int32_t i = 0; i < n_rows; i++)
            lanes->member[i] = SELECT(WHERE(column == i), one, zero);
        NAME(multiply)(lanes, 1);
        for (int32_t i = 0; i < n_rows; i++) *(Floats *)(gram + i * padded + first) = lanes->dot[i];
    }
    lanes->gram = gram;
    lanes->gram_stride = padded;
}

/* Make A the smaller side. B's figures are differences from the total, and keep their precision
 * only while B is most of it. */
TARGET static inline Floats NAME(make_a_smaller)(const Lanes *lanes, Floats size_a) {
    const int32_t n_rows = lanes->cluster->n_rows;
    const Floats size_b = (float)n_rows - size_a;
    const Mask swap = WHERE(size_a > size_b);
    Floats *member = lanes->member;
    for (int32_t i = 0; i < n_rows; i++) member[i] = SELECT(swap, 1 - member[i], member[i]);
    return SELECT(swap, size_b, size_a);
}

/* The first round: each row joins the nearer of two starting rows. Returns A's size. */
TARGET static inline Floats NAME(assign_to_starts)(Lanes *lanes, Mask first, Mask second) {
    const int32_t n_rows = lanes->cluster->n_rows;
    const Floats zero = {0}, one = zero + 1;
    Floats *member = lanes->member, size_a = zero;
    const Floats *margin = lanes->dot;

    for (int32_t i = 0; i < n_rows; i++)
        member[i] = SELECT(WHERE(first == i), one, SELECT(WHERE(second == i), -one, zero));
    NAME(multiply)(lanes, 1);

    /* Tied rows take turns. On one side together, they would be peeled off one per split. */
    Mask turn = WHERE(zero == zero);
    for (int32_t i = 0; i < n_rows; i++) {
        const Floats lean = SELECT(WHERE(member[i] == 0), margin[i], member[i]);
        const Mask tied = WHERE(lean == 0);
        member[i] = SELECT(WHERE(lean > 0) | (tied & turn), one, zero);
        turn ^= tied;
        size_a += member[i];
    }
    return size_a;
}

/* Reassign rows until none moves. Returns each lane's distortion, or FLT_MAX if A is too small. */
TARGET static inline Floats NAME(converge)(Lanes *lanes, Floats size_a, int per_size,
                                           int n_rounds) {
    const Cluster *cluster = lanes->cluster;
    const Row *rows = cluster->rows;
    const int32_t n_rows = cluster->n_rows;
    const Floats zero = {0}, one = zero + 1, *dot = lanes->dot;
    Floats *member = lanes->member;
    Floats square_a, square_b, nonzero_a, nonzero_b;
    const float few = n_rows < HUGE_CLUSTER ? 0 : (float)(n_rows / SETTLED);
    Mask unsettled = WHERE(zero == zero);

    for (int round = 1;; round++) {
        size_a = NAME(make_a_smaller)(lanes, size_a);
        NAME(multiply)(lanes, round == 1);

        Floats a_dot_total = zero;
        square_a = nonzero_a = zero;
        for (int32_t i = 0; i < n_rows; i++) {
            square_a += member[i] * dot[i];
            a_dot_total += member[i] * rows[i].dot_total;
            nonzero_a += member[i] * rows[i].norm;
        }
        square_b = (cluster->total_square - a_dot_total) - (a_dot_total - square_a);
        nonzero_b = cluster->n_nonzero - nonzero_a;
        if (round == n_rounds) break;

        /* A side with no word has no direction, and what stands for it is rounding error. */
        const Floats may_move = SELECT(unsettled & WHERE(nonzero_a * nonzero_b > 0), one, zero);
        const Floats scale_a = may_move * square_b, scale_b = may_move * square_a;
        Floats n_moves = zero;
        size_a = zero;
        for (int32_t i = 0; i < n_rows; i++) {
            /* Cosines compare as their signed squares do, which needs no root or division. */
            const Floats dot_b = rows[i].dot_total - dot[i];
            const Floats to_a = dot[i] * ABS(dot[i]) * scale_a, to_b = dot_b * ABS(dot_b) * scale_b;
            const Floats next =
                SELECT(WHERE(to_a > to_b), one, SELECT(WHERE(to_a < to_b), zero, member[i]));
            n_moves += ABS(next - member[i]);
            member[i] = next;
            size_a += next;
        }
        if (!ANY(WHERE(n_moves > 0))) break;
        unsettled = WHERE(n_moves > few);
    }

    const Floats size_b = (float)n_rows - size_a;
    const Floats mean_a = square_a / size_a, mean_b = square_b / size_b;
    /* The pooled error leaves out the rows' norms: a constant, which would only cost precision. */
    const Floats distortion = per_size
                                  ? (nonzero_a - mean_a) / size_a + (nonzero_b - mean_b) / size_b
                                  : -(mean_a + mean_b);
    return SELECT(WHERE(size_a >= cluster->least_side), distortion, zero + FLT_MAX);
}

/* Run the first LANES of these starts. Spare lanes repeat the last; as its ties, they never win. */
TARGET static Floats NAME(run)(Lanes *lanes, const Start *starts, int32_t n_starts, int per_size,
                               int n_rounds) {
    Mask first = {0}, second = {0};
    for (int lane = 0; lane < LANES; lane++) {
        const Start start = starts[lane < n_starts ? lane : n_starts - 1];
        LANE(first, lane) = start.first;
        LANE(second, lane) = start.second;
    }
    return NAME(converge)(lanes, NAME(assign_to_starts)(lanes, first, second), per_size, n_rounds);
}

/* Put the FINALISTS starts that lead after their heats in `finalists`, best first. */
TARGET static void NAME(run_heats)(Lanes *lanes, const Start *starts, int32_t n_starts,
                                   int per_size, Start *finalists) {
    float standing[FINALISTS];
    for (int32_t done = 0; done < n_starts; done += LANES) {
        const Floats distortion =
            NAME(run)(lanes, starts + done, n_starts - done, per_size, HEAT_ROUNDS);
        for (int lane = 0; lane < LANES && done + lane < n_starts; lane++) {
            int place = done + lane < FINALISTS ? done + lane : FINALISTS;
            for (; place && LANE(distortion, lane) < standing[place - 1]; place--) {
                if (place == FINALISTS) continue;
                standing[place] = standing[place - 1];
                finalists[place] = finalists[place - 1];
            }
            if (place == FINALISTS) continue;
            standing[place] = LANE(distortion, lane);
            finalists[place] = starts[done + lane];
        }
    }
}

TARGET static int NAME(best_split)(const Cluster *cluster, const Start *starts, int32_t n_starts,
                                   int per_size, void *scratch, uint8_t *sides) {
    const int32_t n_rows = cluster->n_rows;
    const int64_t n_entries = cluster->rows[n_rows - 1].end;
    Lanes lanes = {.cluster = cluster, .member = scratch};
    lanes.dot = lanes.member + n_rows;
    lanes.counted = lanes.dot + n_rows + GRAM_BLOCK;
    lanes.change = lanes.counted + n_rows;
    lanes.centre = lanes.change + n_rows;
    lanes.moved = (int32_t *)(lanes.centre + cluster->n_columns);
    if (n_rows <= GRAM_MAX_ROWS && n_rows * n_rows <= GRAM_CELLS_PER_ENTRY * n_entries)
        NAME(build_gram)(&lanes, (float *)(lanes.moved + GRAM_MAX_ROWS));

    Start finalists[FINALISTS];
    if (n_rows >= HEATS_FROM && n_starts > FINALISTS && !per_size) { /* as printed, all run on */
        NAME(run_heats)(&lanes, starts, n_starts, per_size, finalists);
        starts = finalists;
        n_starts = FINALISTS;
    }

    float least = FLT_MAX;
    for (int32_t done = 0; done < n_starts; done += LANES) {
        const Floats distortion =
            NAME(run)(&lanes, starts + done, n_starts - done, per_size, MAX_ROUNDS);
        if (!ANY(WHERE(distortion < least))) continue;
        int winner = 0;
        for (int lane = 0; lane < LANES; lane++) {
            if (LANE(distortion, lane) < least) {
                least = LANE(distortion, lane);
                winner = lane;
            }
        }
        for (int32_t i = 0; i < n_rows; i++) sides[i] = LANE(lanes.member[i], winner) != 0;
    }
    return least < FLT_MAX;
}

#undef Floats
#undef Mask
#undef Lanes
#undef WHERE
#undef SELECT
#undef ABS
#undef LANE
#undef ANY
#undef NAME
#undef TARGET
#undef LANES
