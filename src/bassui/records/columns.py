"""Collections of texts. pandas and Polars columns are told apart without importing either."""

import sys
from collections.abc import Iterable, Mapping
from numbers import Number
from typing import Any

from bassui.errors import InputError
from bassui.records.fields import as_id


def many_texts(texts: Any, caller: str) -> Iterable[Any]:
    """Refuse what would iterate as something other than texts. Missing cells become empty texts."""
    refuse_table(texts)
    if is_column(texts):
        return filled_cells(texts, missing_cells(texts))
    if isinstance(texts, Mapping):
        raise InputError(
            f"{caller} takes many texts, and was given one dict; "
            "pass its values(), or put a record in a list"
        )
    if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
        raise InputError(
            f"{caller} takes many texts, and was given one {type(texts).__name__}; put it in a "
            "list, or give a path to bassui.read"
        )
    return texts


def refuse_table(texts: object) -> None:
    """Iterating over a data frame gives the names of its columns, which would pass for texts."""
    if hasattr(type(texts), "columns") and getattr(texts, "ndim", 2) != 1:
        raise InputError(
            f"the texts are a whole {type(texts).__name__}; pass its column of texts, such as "
            'df["text"]'
        )


def is_column(value: object) -> bool:
    return _is_series(value, "pandas") or _is_series(value, "polars")


def missing_cells(column: Any) -> list[bool]:
    missing: list[bool] = (
        column.isna() if _is_series(column, "pandas") else column.is_null()
    ).to_list()
    return missing


def filled_cells(column: Any, missing: list[bool]) -> Iterable[Any]:
    """The cells in order, with an empty text for each that is missing."""
    return ("" if gap else _as_text(cell) for cell, gap in zip(column, missing, strict=True))


def present_cells(column: Any) -> Iterable[Any]:
    pairs = zip(column, missing_cells(column), strict=True)
    return (_as_text(cell) for cell, gap in pairs if not gap)


def _as_text(cell: object) -> object:
    """An answer such as 100 is a text, although the table's reader made a number of it."""
    return str(as_id(cell)) if isinstance(cell, Number) else cell


def column_like(column: Any, cells: list[str | None]) -> Any:
    """A column of strings with the name and the index of `column`."""
    if _is_series(column, "polars"):
        polars = sys.modules["polars"]
        return polars.Series(column.name, cells, dtype=polars.String)
    pandas = sys.modules["pandas"]
    dtype = column.dtype if pandas.api.types.is_string_dtype(column.dtype) else "string"
    return pandas.Series(cells, index=column.index, dtype=dtype, name=column.name)


def _is_series(value: object, library: str) -> bool:
    """Whoever holds a Series has imported its library."""
    return isinstance(value, getattr(sys.modules.get(library), "Series", ()))
