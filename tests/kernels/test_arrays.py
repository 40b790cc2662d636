import numpy as np
import pytest
import scipy.sparse

from bassui.errors import OptionError
from bassui.kernels.arrays import as_matrix


@pytest.mark.parametrize(
    "X", [[[1, 0], [0, 1]], np.eye(2, dtype=bool), np.eye(2, order="F"), np.eye(2, dtype=">f4")]
)
def test_any_table_of_numbers_becomes_float64_in_c_order(X):
    matrix = as_matrix(X)
    assert matrix.dtype == np.float64
    assert matrix.flags.c_contiguous
    assert matrix.tolist() == [[1, 0], [0, 1]]


def test_a_ready_matrix_is_not_copied():
    X = np.eye(3)
    assert as_matrix(X) is X


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([1, 2], "two dimensions"),
        (3, "two dimensions"),
        ([[1, 2], [3]], "equal length"),
        ([["a"]], "real numbers"),
        ([[1j]], "real numbers"),
        ([[0, 0], [np.nan, 0]], r"X\[1, 0\] is nan; missing"),
        ([[0, None]], r"X\[0, 1\] is nan; missing"),
        ([[-np.inf]], "infinite"),
        (np.ma.masked_equal([[1, 2]], 2), "missing"),
        (scipy.sparse.eye(2).tocsr(), "toarray"),
    ],
)
def test_anything_else_is_refused(X, message):
    with pytest.raises(OptionError, match=message):
        as_matrix(X)


def test_a_misaligned_matrix_is_copied():
    X = np.frombuffer(b"." + np.eye(2).tobytes(), offset=1).reshape(2, 2)
    assert as_matrix(X).flags.aligned
