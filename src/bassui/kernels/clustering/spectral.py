"""The spectral clustering of Ng, Jordan and Weiss (2002)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bassui.errors import LimitError, check_integer
from bassui.kernels.clustering._spectral import cluster_directions, normalized_affinity
from bassui.kernels.clustering.unit_rows import UnitRows

# The eigenvectors take cubic time, and the affinities quadratic memory.
MAX_ROWS = 2_000


def check_size(n_rows: int) -> None:
    if n_rows > MAX_ROWS:
        raise LimitError(
            f"spectral clustering takes cubic time, and is limited to {MAX_ROWS:,} sentences; "
            f"got {n_rows:,}. Use dbs"
        )


class Spectrum:
    """The eigenvectors for some rows of a matrix, from which any number of clusters follows."""

    def __init__(self, matrix: UnitRows, rows: NDArray[np.int32]) -> None:
        check_size(len(rows))
        if len(rows) and not 0 <= rows.min() <= rows.max() < matrix.n_rows:
            raise IndexError("rows must be within the matrix")
        self.matrix, self.rows = matrix, rows
        self._eigenvectors: NDArray[np.float64] | None = None  # one a row, by rising eigenvalue

    def labels(self, n_clusters: int) -> NDArray[np.int32]:
        """Label each row of the matrix with one of at most `n_clusters` clusters, or with -1."""
        labels = np.full(self.matrix.n_rows, -1, np.int32)
        if n_clusters == 1 or n_clusters >= len(self.rows):
            labels[self.rows] = 0 if n_clusters == 1 else np.arange(len(self.rows))
            return labels
        if self._eigenvectors is None:
            self._eigenvectors = np.linalg.eigh(normalized_affinity(self.matrix, self.rows))[1].T
        labels[self.rows] = cluster_directions(self._eigenvectors[-n_clusters:].copy())
        return labels


def spectral_clusters(X: Any, k: int) -> NDArray[np.int32]:
    """Cluster the rows of `X` by their cosines; arguments and result are as for `xm_means`."""
    matrix = UnitRows.from_matrix(X)
    rows = np.arange(matrix.n_rows, dtype=np.int32)
    return Spectrum(matrix, rows).labels(check_integer("k", k, 1))
