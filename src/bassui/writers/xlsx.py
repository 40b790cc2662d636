"""Results as a workbook of one sheet, in which text stays text and dates stay dates."""

import math
import shutil
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from bassui.errors import LimitError
from bassui.writers import table
from bassui.writers.views import TableRow

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL = 32_767  # UTF-16 units
_MAX_INTEGER = 10**15  # Excel keeps fifteen digits
_FIRST_DATE = date(1900, 3, 1)  # spreadsheets count the days before it differently

_TIME_FORMATS = {
    datetime: "yyyy-mm-dd hh:mm:ss",
    date: "yyyy-mm-dd",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


class Writer(table.Writer):
    def write(self, chunks: Iterable[list[TableRow]], file: BinaryIO) -> None:
        table.refuse_terminal(file)
        # A zip archive is written by going back, which a pipe cannot.
        with self.gathered(_within_limits(chunks)) as rows, TemporaryDirectory() as folder:
            path = Path(folder, "book.xlsx")
            options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
            try:
                with Workbook(path, options) as book:
                    _fill(book, rows)
            except FileCreateError as error:
                raise error.args[0] from None
            with path.open("rb") as written:
                shutil.copyfileobj(written, file)


def _within_limits(chunks: Iterable[list[TableRow]]) -> Iterator[list[TableRow]]:
    """Stop the run at once, and not when all its work is done."""
    number = 1
    for lines in chunks:
        for row, ours in lines:
            if (number := number + 1) > MAX_ROWS:
                raise _past_limit("the table", f"{MAX_ROWS:,} rows")
            for value in chain(row.values, ours):
                if isinstance(value, str):
                    _check_length(value, number)
        yield lines


def _check_length(text: str, number: int) -> None:
    if 2 * len(text) > MAX_CELL and len(text.encode("utf-16-le", "surrogatepass")) > 2 * MAX_CELL:
        raise _past_limit(f"the cell {text[:20]!r}… in row {number:,}", f"{MAX_CELL:,} characters")


def _past_limit(what: str, limit: str) -> LimitError:
    return LimitError(f"{what} is past Excel's limit of {limit}; write .parquet, .jsonl or .csv")


def _fill(book: Workbook, rows: table.GatheredRows) -> None:
    if len(rows.names) > MAX_COLUMNS:
        raise _past_limit("the table", f"{MAX_COLUMNS:,} columns")
    sheet = book.add_worksheet()
    formats = {kind: book.add_format({"num_format": code}) for kind, code in _TIME_FORMATS.items()}
    as_typed = book.add_format({"num_format": "@"})  # 00123 then outlives an edit of its cell, too
    sheet.freeze_panes(1, 0)
    sheet.set_column(0, len(rows.names) - 1, 20)  # a date that does not fit shows as ####
    lines: Iterable[Sequence[Any]] = chain([rows.names], chain.from_iterable(rows))
    for row, values in enumerate(lines):
        for column, value in enumerate(map(_cell, values)):
            if isinstance(value, str):
                _check_length(value, row + 1)
                if value.startswith("<r>"):  # XlsxWriter would take it for its own XML
                    sheet.write_rich_string(row, column, *value.partition("r"))
                else:
                    sheet.write_string(row, column, value, as_typed if value.isdigit() else None)
            elif isinstance(value, bool):
                sheet.write_boolean(row, column, value)
            elif isinstance(value, int | float):
                sheet.write_number(row, column, value)
            elif value is not None:
                format = next(f for kind, f in formats.items() if isinstance(value, kind))
                sheet.write_datetime(row, column, value, format)


def _cell(value: Any) -> Any:
    """`value` if a cell can hold it as it is, and otherwise its text."""
    if value is None or value == "" or value != value:  # NaN is pandas' missing value
        return None
    if isinstance(value, Decimal) and Decimal(repr(float(value))) == value:
        value = float(value)
    if isinstance(value, float) and math.isfinite(value):
        return _Exact(value)
    if isinstance(value, int):
        fits = abs(value) < _MAX_INTEGER
    elif isinstance(value, date):
        fits = value.toordinal() >= _FIRST_DATE.toordinal()
    else:
        fits = isinstance(value, time) or (isinstance(value, timedelta) and value.days >= 0)
    return value if fits and getattr(value, "tzinfo", None) is None else table.as_text(value)


class _Exact(float):
    """XlsxWriter formats a number with 16 digits, where it may take 17."""

    def __format__(self, _: str) -> str:
        return repr(self).removesuffix(".0")
