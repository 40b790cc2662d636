"""Checks on the arrays that callers hand to the kernels."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bassui.errors import OptionError


def as_matrix(X: ArrayLike) -> NDArray[np.float64]:
    """Return `X` as a finite, two-dimensional float64 array in C order, copied only if need be."""
    if hasattr(X, "toarray"):
        raise OptionError("X must be a dense array here; pass X.toarray()")
    if type(X) is not np.ndarray and np.ma.is_masked(X):
        raise OptionError("X has masked cells; missing values are not supported, so fill them in")
    try:
        given = np.asarray(X)
        if given.dtype.kind not in "biufO":
            raise TypeError(f"its cells are of type {given.dtype}")
        matrix = np.asarray(given, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise OptionError(f"X must hold real numbers, in rows of equal length: {error}") from None
    if matrix.ndim != 2:
        raise OptionError(f"X must have two dimensions, a row an item; got shape {matrix.shape}")
    if not matrix.flags.aligned:
        matrix = matrix.copy()
    finite = np.isfinite(matrix)
    if not finite.all():
        row, column = np.argwhere(~finite)[0]
        raise OptionError(
            f"X[{row}, {column}] is {matrix[row, column]}; missing (NaN) and infinite values "
            "are not supported, so fill them in or drop those rows"
        )
    return matrix
