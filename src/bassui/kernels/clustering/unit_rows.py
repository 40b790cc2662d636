"""The sparse matrix that clustering works on."""

from typing import Any, Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from bassui.errors import LimitError, OptionError
from bassui.kernels.arrays import as_matrix
from bassui.kernels.clustering._unit_rows import from_compressed, from_dense

MAX_INDEX = 2**31 - 1


class UnitRows(msgspec.Struct, frozen=True, gc=False, eq=False):
    """Compressed sparse rows, each of length 1 or empty, with ascending columns."""

    row_starts: NDArray[np.int32]
    columns: NDArray[np.int32]
    values: NDArray[np.float32]
    n_columns: int

    @property
    def n_rows(self) -> int:
        return len(self.row_starts) - 1

    @classmethod
    def from_matrix(cls, matrix: Any) -> Self:
        """Check a NumPy array or a SciPy sparse matrix, and scale its rows to unit length."""
        if not hasattr(matrix, "tocsr"):
            dense = as_matrix(matrix)
            n_nonzero = int(np.count_nonzero(dense != 0))
            _check_size(*dense.shape, n_nonzero)
            return cls(*from_dense(dense, n_nonzero), dense.shape[1])

        if len(matrix.shape) != 2 or matrix.dtype.kind == "c":
            raise OptionError(
                "X must have two dimensions, a row a sentence, and hold real numbers; "
                f"got shape {matrix.shape} of {matrix.dtype}"
            )
        arrays = _scaled(matrix.tocsr()) or _scaled(_tidied(matrix))
        if arrays is None:
            raise OptionError("X must hold finite numbers; it has NaN or infinite ones")
        return cls(*arrays, matrix.shape[1])


def _check_size(*sizes: int) -> None:
    if max(sizes) >= MAX_INDEX:
        raise LimitError(f"X must have fewer than {MAX_INDEX:,} rows, columns and values")


def _scaled(csr: Any) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.float32]] | None:
    _check_size(*csr.shape, len(csr.data))
    return from_compressed(
        np.ascontiguousarray(csr.indptr, np.int32),
        np.ascontiguousarray(csr.indices, np.int32),
        np.ascontiguousarray(csr.data, np.float64),
        csr.shape[1],
    )


def _tidied(matrix: Any) -> Any:
    """A copy with each row's columns in order, and repeated ones added up."""
    csr = matrix.tocsr(copy=True)
    try:
        csr.check_format(full_check=True)
    except ValueError as error:
        raise OptionError(f"X is not a valid sparse matrix: {error}") from error
    csr.has_sorted_indices = csr.has_canonical_format = False
    csr.sum_duplicates()
    return csr
