"""What the tree learners share: the checks on their data, and the names that they print."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bassui.errors import OptionError, check_integer
from bassui.kernels.arrays import as_matrix

MAX_NOMINAL_VALUES = 10_000

Nominal = Iterable[int] | Mapping[int, int]


class Names(NamedTuple):
    """What to call the columns, the values of nominal columns and the classes, in print."""

    columns: Sequence[str]
    values: Mapping[int, Sequence[str]]
    classes: Sequence[str]
    decimals: int | None = None

    def number(self, value: float) -> str:
        return f"{value if self.decimals is None else round(value, self.decimals):.10g}"


class Learner(ABC):
    """A classifier over numeric and nominal columns."""

    classes: NDArray[Any]
    """The labels that `predict` returns, in the order of the columns of `predict_proba`."""
    n_values: NDArray[np.int32]
    """Per column, its number of nominal values; 0 for a numeric column."""

    def __init__(self, nominal: Nominal | None) -> None:
        if not isinstance(nominal, Iterable | None):
            raise OptionError(f"nominal must list columns, as in [5] or {{5: 7}}; got {nominal!r}")
        self.nominal: dict[int, int | None] = {}
        for column in () if nominal is None else nominal:
            size = None
            if isinstance(nominal, Mapping):
                name = f"the number of values of column {column}"
                size = check_integer(name, nominal[column], 1, MAX_NOMINAL_VALUES)
            self.nominal[check_integer("a nominal column", column, 0)] = size

    @property
    def is_fitted(self) -> bool:
        return hasattr(self, "classes")

    @abstractmethod
    def describe(self, names: Names | None = None) -> str:
        """The trained tree as text."""

    def __str__(self) -> str:
        return self.describe() if self.is_fitted else f"{type(self).__name__} (not trained)"

    def _check_fitted(self) -> None:
        if not self.is_fitted:
            raise OptionError(f"this {type(self).__name__} is not trained; call fit(X, y) first")

    def _check_rows(self, X: ArrayLike) -> NDArray[np.float64]:
        self._check_fitted()
        matrix = as_matrix(X)
        if matrix.shape[1] != len(self.n_values):
            raise OptionError(
                f"X has {matrix.shape[1]} columns, but the tree was trained on {len(self.n_values)}"
            )
        return matrix

    def _count_values(self, X: NDArray[np.float64]) -> NDArray[np.int32]:
        if X.size == 0:
            raise OptionError(f"X needs at least one row and one column; got shape {X.shape}")
        n_values = np.zeros(X.shape[1], np.int32)
        for column, size in self.nominal.items():
            if column >= X.shape[1]:
                raise OptionError(f"nominal names column {column}, but X has {X.shape[1]} columns")
            values, limit = X[:, column], size or MAX_NOMINAL_VALUES
            is_wrong = (values < 0) | (values >= limit) | (values != np.floor(values))
            if is_wrong.any():
                row = is_wrong.argmax()
                raise OptionError(
                    f"X[{row}, {column}] is {values[row]:g}, but that column is nominal, "
                    f"so its values must be whole numbers from 0 to {limit - 1:,}"
                )
            n_values[column] = size or int(values.max()) + 1
        return n_values

    def _plain_names(self) -> Names:
        self._check_fitted()
        return Names(
            [f"x{column}" for column in range(len(self.n_values))],
            {column: list(map(str, range(self.n_values[column]))) for column in self.nominal},
            list(map(str, self.classes)),
        )


def encode_labels(y: ArrayLike, n_rows: int) -> tuple[NDArray[Any], NDArray[np.int32]]:
    """Return the distinct labels in order, and the index of each row's label among them."""
    try:
        given = np.asarray(y)
        classes, _ = np.unique(given, return_counts=True)  # the plain call imports numpy.ma
    except TypeError, ValueError:
        raise OptionError("y must be all numbers or all strings, with none missing") from None
    if given.shape != (n_rows,):
        raise OptionError(f"y must have one label for each of {n_rows} rows; got {given.shape}")
    for label in classes.tolist():
        if label is None or (isinstance(label, float) and not label.is_integer()):
            raise OptionError(f"y must hold class labels, with none missing; it has {label}")
    return classes, np.searchsorted(classes, given).astype(np.int32)
