"""How far a mean over documents could move with other documents of the same kind."""

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]
Interval = tuple[float, float]

RESAMPLES = 2000
LEVEL = 0.95
# So few documents say nothing of their own spread: one alone would give an interval of no width.
MIN_FOR_INTERVAL = 5
_DRAWS_AT_ONCE = 1 << 17  # stays in the cache


def resampled_means(values: Values, seed: int) -> Values:
    """Means over the first axis, the documents, drawn with replacement: a row for each resample.

    All columns share the draws, so the differences between them are paired.
    """
    n, draw = len(values), np.random.default_rng(seed)
    columns, step = values.reshape(n, -1), max(_DRAWS_AT_ONCE // n, 1)
    sums = []
    for done in range(0, RESAMPLES, step):
        n_rows = min(step, RESAMPLES - done)
        cells = draw.integers(n, size=(n_rows, n)) + n * np.arange(n_rows)[:, None]
        times_drawn = np.bincount(cells.ravel(), minlength=cells.size).reshape(n_rows, n)
        sums.append(times_drawn.astype(float) @ columns)
    means: Values = np.concatenate(sums) / n
    return means.reshape(RESAMPLES, *values.shape[1:])


def percentiles(resampled: Values, n_comparisons: int = 1) -> Values:
    """The interval's two ends, on a new last axis; widened for the best of several (Bonferroni)."""
    n_outside = int(len(resampled) * (1 - LEVEL) / 2 / n_comparisons)
    ordered = np.sort(np.moveaxis(resampled, 0, -1).copy())
    # Rounded, so that a tie which the sums blurred is not taken for a difference.
    return ordered[..., [n_outside, -1 - n_outside]].round(9) + 0.0


def interval_of(resampled: Values, n_comparisons: int = 1) -> Interval:
    """The `percentiles` of a single figure."""
    low, high = percentiles(resampled, n_comparisons).tolist()
    return low, high


def direction(interval: Interval | None) -> int:
    """1 or -1 for an interval wholly above or below zero, and otherwise 0."""
    return 0 if interval is None else (interval[0] > 0) - (interval[1] < 0)
