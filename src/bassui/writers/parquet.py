"""Results as Parquet. A column has the type that fits all its values, and otherwise is text."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from typing import Any, BinaryIO

import pyarrow
import pyarrow.parquet

from bassui.writers import table
from bassui.writers.views import TableRow, distinct

_GROUP_BYTES = 16 << 20
_MISFIT = (pyarrow.ArrowException, OverflowError, TypeError, ValueError)


class Writer(table.Writer):
    def write(self, chunks: Iterable[list[TableRow]], file: BinaryIO) -> None:
        table.refuse_terminal(file)
        with self.gathered(chunks) as rows:
            names = distinct(tuple(map(table.as_text, rows.names)))
            types = _types_of(rows)
            stored = [pyarrow.string() if type is None else type for type in types]
            schema = pyarrow.schema(zip(names, stored, strict=True))
            with pyarrow.parquet.ParquetWriter(file, schema) as writer:
                group, size = [], 0
                for columns in _columns_of(rows):
                    arrays = list(map(_array, columns, types, strict=True))
                    group.append(pyarrow.RecordBatch.from_arrays(arrays, schema=schema))
                    if (size := size + group[-1].nbytes) > _GROUP_BYTES:
                        writer.write_table(pyarrow.Table.from_batches(group))
                        group, size = [], 0
                if group:
                    writer.write_table(pyarrow.Table.from_batches(group))


def _columns_of(rows: table.GatheredRows) -> Iterator[list[Sequence[Any]]]:
    return (list(zip(*chunk, strict=True)) for chunk in rows if chunk)


def _types_of(rows: table.GatheredRows) -> list[Any]:
    """For each column, the type that it came with or that its values suggest; None for text."""
    found: list[set[Any]] = [set() for _ in rows.names]
    for columns in _columns_of(rows):
        for index, values in enumerate(columns):
            found[index].update(_types_in(values))
    given = {index: types for index, types in rows.types.items() if None not in types}
    types = [_common(given.get(index, seen)) for index, seen in enumerate(found)]
    for columns in _columns_of(rows):
        for index, values in enumerate(columns):
            if types[index] is not None and not _fits(values, types[index]):
                types[index] = None
    return types


def _types_in(values: Sequence[Any]) -> Iterator[Any]:
    """Each kind of value apart, as Arrow would take a date among times for all of them."""
    for kind in set(map(type, values)) - {type(None)}:
        try:
            yield pyarrow.array([value for value in values if type(value) is kind]).type
        except _MISFIT:
            yield None


def _common(types: set[Any]) -> Any:
    if not types or None in types:
        return None
    if types == {pyarrow.date32(), pyarrow.timestamp("us")}:  # in a workbook, midnight is a date
        return pyarrow.timestamp("us")
    try:
        schemas = [pyarrow.schema([("column", type)]) for type in sorted(types, key=str)]
        schema = pyarrow.unify_schemas(schemas, promote_options="permissive")
        pyarrow.parquet.ParquetWriter(pyarrow.MockOutputStream(), schema).close()  # refuses {}
    except _MISFIT:
        return None
    return schema.types[0]


def _fits(values: Sequence[Any], type: Any) -> bool:
    try:
        _array(values, type)
    except _MISFIT:
        return False
    return True


def _array(values: Sequence[Any], type: Any) -> Any:
    if type is None:
        return pyarrow.array([None if v is None else table.as_text(v) for v in values], "string")
    if pyarrow.types.is_timestamp(type):
        values = [_as_datetime(value) for value in values]
    return pyarrow.array(values, type)


def _as_datetime(value: object) -> object:
    return datetime.combine(value, time()) if type(value) is date else value
