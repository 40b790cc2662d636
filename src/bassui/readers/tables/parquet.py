"""Parquet files, of which only the columns in use or kept are read."""

from collections.abc import Iterator
from typing import Any, BinaryIO

import pyarrow
import pyarrow.parquet

from bassui.errors import InputError
from bassui.readers.stream import CHUNK_BYTES, Stream
from bassui.readers.tables.header import find_header, no_header
from bassui.readers.tables.rows import to_record
from bassui.records.batch import Batch, in_batches
from bassui.records.record import Failure, Record, Row

_ROWS_AT_ONCE = 256


def batches(stream: Stream) -> Iterator[Batch]:
    with stream.seekable() as file:
        try:
            yield from in_batches(_records(file, stream))
        except (pyarrow.ArrowException, OSError, UnicodeDecodeError) as error:
            raise InputError(f"{stream.name}: cannot be read as Parquet ({error})") from None


def _records(file: BinaryIO, stream: Stream) -> Iterator[Record | Failure]:
    name, options = stream.name, stream.options
    # Unbuffered or pre-buffered, a whole row group would be held at once.
    table = pyarrow.parquet.ParquetFile(file, buffer_size=CHUNK_BYTES, pre_buffer=False)
    names = table.schema_arrow.names
    header = find_header([names], options)
    if header is None:
        top = next(table.iter_batches(1), None)
        cells = [_values(column)[0] for column in top.columns] if top else []
        raise no_header(name, [names, [c if isinstance(c, str) else "" for c in cells]], options)
    header.check(name)
    stream.header = Row(tuple(names), (), table.schema_arrow.types)
    wanted = None if options.keep_columns else sorted(header.known)
    number = 0
    for rows in table.iter_batches(_ROWS_AT_ONCE, columns=wanted, use_threads=False):
        names, types = tuple(rows.schema.names), rows.schema.types
        for values in zip(*map(_values, rows.columns), strict=True):
            number += 1
            fields, row = dict(zip(names, values, strict=True)), Row(names, values, types)
            yield to_record(fields, f"{name}:{number}", f"{name} row {number}", options, row)


def _values(column: pyarrow.Array) -> list[Any]:
    """A time that Python cannot hold, as one past the year 9999, is given as text."""
    if column.type == pyarrow.float32():  # 0.1 would become 0.10000000149011612
        column = column.cast(pyarrow.string()).cast(pyarrow.float64())
    try:
        return list(column.to_pylist())
    except OverflowError, ValueError:
        if len(column) == 1:
            return list(column.cast(pyarrow.string()).to_pylist())
        return [_values(column.slice(index, 1))[0] for index in range(len(column))]
