"""What CSV, workbooks and Parquet share: columns that are known only after the last record."""

import pickle
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import lru_cache
from itertools import zip_longest
from typing import Any, BinaryIO

from bassui.errors import OptionError
from bassui.records.fields import spelled
from bassui.records.record import Row
from bassui.writers import base
from bassui.writers.jsonl import encode_json
from bassui.writers.views import TableRow, View, beside


class Writer(base.Writer):
    def encode(self, results: Sequence[Any]) -> Any:
        return [line for result in results for line in self.view.lines(result)]

    @contextmanager
    def gathered(self, chunks: Iterable[list[TableRow]]) -> Iterator[GatheredRows]:
        import tempfile

        with tempfile.TemporaryFile() as file:
            yield GatheredRows(chunks, self.view, file)


class GatheredRows:
    """Rows that wait in a file. The kept columns are those of all, in order of appearance."""

    def __init__(self, chunks: Iterable[list[TableRow]], view: View[Any], file: BinaryIO) -> None:
        self._file = file
        self._n_chunks = 0
        self._columns: dict[tuple[str, int], int] = {}
        self._positions = lru_cache(maxsize=256)(self._find_positions)
        self.types: dict[int, set[Any]] = defaultdict(set)
        """The Arrow types that a column has had in the input; None where it had none."""
        if view.keeps_columns and view.header:
            self._take_columns(view.header)
        for lines in chunks:
            for row in {(row.names, id(row.types)): row for row, _ in lines}.values():
                self._take_columns(row)
            pickle.dump(lines, file)
            self._n_chunks += 1
        kept = tuple(name for name, _ in self._columns)
        self.n_kept = len(kept)
        self.names = kept + beside(kept, view.columns)

    def __iter__(self) -> Iterator[list[list[Any]]]:
        """Each chunk's rows, with None where a record lacks a column."""
        self._file.seek(0)
        for _ in range(self._n_chunks):
            yield list(map(self._aligned, pickle.load(self._file)))

    def _take_columns(self, row: Row) -> None:
        for position, type in zip_longest(self._positions(row.names), row.types):
            self.types[position].add(type)

    def _aligned(self, line: TableRow) -> list[Any]:
        row, ours = line
        cells = [None] * self.n_kept + list(ours)
        for position, value in zip(self._positions(row.names), row.values, strict=True):
            cells[position] = value
        return cells

    def _find_positions(self, names: tuple[str, ...]) -> list[int]:
        """The second "note" of one file goes under the second "note" of another."""
        seen, positions = Counter[str](), []
        for name in names:
            positions.append(self._columns.setdefault((name, seen[name]), len(self._columns)))
            seen[name] += 1
        return positions


def refuse_terminal(file: BinaryIO) -> None:
    if file.isatty():
        raise OptionError("this format cannot be shown on a terminal; name a file with -o")


def as_text(value: object) -> str:
    """A value that its format has no type for, spelled so that nothing of it is lost."""
    if isinstance(value, bytes):
        return spelled(value)
    if isinstance(value, Decimal):
        return f"{value:f}"  # or zero would be 0E-10
    if isinstance(value, bool | list | tuple | dict):
        return encode_json(value).decode()
    return base.to_utf8(str(value)).decode()
