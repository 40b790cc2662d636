"""What CSV files and spreadsheets share: finding the header, and reading the rows under it."""

from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import Any

import msgspec

from bassui.errors import InputError
from bassui.readers.options import ReadOptions
from bassui.readers.tables.rows import find_columns, keeping, to_record
from bassui.records.fields import Columns, no_field, plain_name
from bassui.records.record import Failure, Record, Row

# How far down the header may stand, below titles and notes.
HEADER_ROWS = 30

_LONGEST_NAME = 40

Cells = Sequence[str]


class Header(msgspec.Struct, frozen=True):
    index: int
    """Its position among the rows that were searched."""
    names: tuple[str, ...]
    columns: Columns

    @property
    def known(self) -> set[str]:
        """The names that stand for fields of a record."""
        return set(self.columns.keys).intersection(self.names)

    def check(self, place: str) -> None:
        """Refuse a header that would have every row fail, or be read from the wrong column."""
        for field, name in self.columns.absent:
            raise InputError(f"{place}: {no_field(field, name, dict.fromkeys(self.names))}")
        for key in self.columns.keys:
            if self.names.count(key) > 1:
                raise InputError(f"{place}: two columns are named {key!r}; rename one")


class Table:
    """Reads rows under a header, and then under any later one, as where files were joined."""

    def __init__(self, header: Header, place: str, options: ReadOptions) -> None:
        self._options = options
        self._take(header, place)

    def record(
        self, cells: Cells, default_id: str, place: str, values: Sequence[Any] | None = None
    ) -> Record | Failure | None:
        """None for a row that is no record. `values` are the cells with their types, if any."""
        if not any(map(str.strip, cells)):
            if not self._options.keep_columns or not (cells or len(self.header.names) == 1):
                return None
            blank = Record(default_id, "", place=place, id_is_place=True)
            return keeping(blank, self._row(values or cells), self._options)
        if header := self._header_in(cells):
            self._take(header, place)
            return None
        fields = dict(zip_longest(self.header.names, cells[: len(self.header.names)]))
        row = self._row(values or cells) if self._options.keep_columns else None
        return to_record(fields, default_id, place, self._options, row)

    def failure(self, values: Sequence[Any], record_id: Any, error: str) -> Record | Failure:
        return keeping(Failure(record_id, error), self._row(values), self._options)

    def _take(self, header: Header, place: str) -> None:
        header.check(place)
        self.header = header
        self._plain_names = set(map(plain_name, header.names)) - {""}
        self._positions = [i for i, name in enumerate(header.names) if name in header.known]

    def _row(self, values: Sequence[Any]) -> Row:
        """A row is as wide as the header, and wider only for cells that hold something."""
        names, values = self.header.names, list(values)
        while len(values) > len(names) and values[-1] in ("", None):
            values.pop()
        n_more = len(values) - len(names)
        return Row(names + ("",) * n_more if n_more else names, values + [None] * -n_more)

    def _header_in(self, cells: Cells) -> Header | None:
        names = self.header.names
        # The fields of a record tell most rows from a header at once.
        if _has_values([c for i in self._positions for c in cells[i : i + 1] if c not in names]):
            return None
        # The BOM at a seam keeps the csv module from taking the quotes off.
        first = cells[0][1:].strip('"') if cells[0].startswith("\ufeff") else cells[0]
        header = _as_header(0, [first, *cells[1:]], self._options)
        shared = self._plain_names.intersection(map(plain_name, header.names))
        if header.known and shared == self._plain_names:
            return header
        pairs = zip(names, header.names, strict=False)
        has_id_again = any(old == new == header.columns.id for old, new in pairs)
        if not (has_id_again or len(header.known) > 1 or (header.known and len(shared) > 1)):
            return None
        return None if _has_values([cell for cell in header.names if cell not in names]) else header


def find_header(rows: Sequence[Cells], options: ReadOptions) -> Header | None:
    """The first row that names the text, unless it is only a title above a fuller one."""
    best = None
    for index, cells in enumerate(rows):
        header = _as_header(index, cells, options)
        if not header.columns.has_text or _is_data(cells, rows[:index]):
            continue
        if best is None or (len(header.known) > len(best.known) and _is_title(best, header, rows)):
            best = header
    return None if best and _has_table(rows[: best.index], options) else best


def _as_header(index: int, cells: Cells, options: ReadOptions) -> Header:
    return Header(index, tuple(cells), find_columns(tuple(cell[:200] for cell in cells), options))


def _is_title(row: Header, header: Header, rows: Sequence[Cells]) -> bool:
    """Whether no records stand between `row` and the `header` below it."""
    between = [cell for cells in rows[row.index + 1 : header.index] for cell in cells if cell]
    is_named = len(row.known) > 1 or set(row.names) <= {"", *header.names}
    return not between or not (is_named or any(map(_is_prose, between)))


def _has_table(rows: Sequence[Cells], options: ReadOptions) -> bool:
    """Whether what should be titles and notes is a table whose text has another name."""
    return any(
        (header := _as_header(0, cells, options)).columns.id in header.known
        and _filled(cells) > 1
        and not _has_values(cells)
        and any(map(_is_prose, below))
        for cells, below in pairwise(rows)
    )


def _is_data(cells: Cells, above: Sequence[Cells]) -> bool:
    """Whether a row only happens to say "text", as under a column named "type"."""
    return _has_values(cells) and any(_filled(other) >= _filled(cells) for other in above)


def _has_values(cells: Cells) -> bool:
    return any(cell[:1].isdigit() or _is_prose(cell) for cell in cells)


def _is_prose(cell: str) -> bool:
    return len(cell) > _LONGEST_NAME or "。" in cell


def _filled(cells: Cells) -> int:
    return sum(map(bool, cells))


def no_header(place: str, rows: Sequence[Cells], options: ReadOptions) -> InputError:
    """Describe the likeliest header, the first of the fullest rows, and suggest a column."""
    index = max(range(len(rows)), key=lambda index: _filled(rows[index]))
    longest = [max(cells, key=len) for cells in zip_longest(*rows[index + 1 :], fillvalue="")]
    row = dict(zip_longest(rows[index], longest[: len(rows[index])], fillvalue=""))
    cause = no_field("text", options.text_field, row)
    return InputError(f"{place}: {cause}, or add a header row if there is none")
