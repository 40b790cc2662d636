"""Excel workbooks: every visible sheet that has a column of text."""

import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain, islice
from typing import Any, BinaryIO
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile, is_zipfile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from bassui.errors import BassuiError, InputError, LimitError
from bassui.readers.stream import Stream
from bassui.readers.tables.header import HEADER_ROWS, Table, find_header, no_header
from bassui.readers.tables.sheet_facts import (
    Position,
    SheetFacts,
    ods_facts,
    padded,
    xls_facts,
    xlsx_facts,
)
from bassui.records.batch import Batch, in_batches
from bassui.records.record import Failure, Record, Row
from bassui.terminal import warn

# RuntimeError is zipfile's word for an encrypted part or an unknown compression.
_DAMAGE = (CalamineError, BadZipFile, zlib.error, ExpatError, EOFError, LookupError, RuntimeError)

RowValues = list[Any]


class _Unknown(str):
    """What stands in a cell that has an error, or a formula that was never calculated."""


_NO_RESULT = _Unknown("#UNCALCULATED")
_NOT_CALCULATED = "a formula without a result; open the workbook in a spreadsheet, and save it"


def batches(stream: Stream) -> Iterator[Batch]:
    with stream.seekable() as file:
        try:
            yield from in_batches(_records(file, stream))
        except BassuiError:
            raise
        except (*_DAMAGE, ValueError) as error:
            raise InputError(
                f"{stream.name}: cannot be read as a workbook ({error}); "
                "save it again as .xlsx or CSV, without a password"
            ) from None


def _records(file: BinaryIO, stream: Stream) -> Iterator[Record | Failure]:
    options = stream.options
    hidden: list[InputError] = []
    headless = []
    has_records = False
    for name, rows in _sheets(file, stream, hidden):
        top = list(islice(rows, HEADER_ROWS))
        shown = [_shown(values) for _, values in top]
        if header := find_header(shown, options):
            has_records = True
            table, last = Table(header, name, options), top[header.index][0]
            stream.header = Row(header.names, ())
            for number, values in chain(top[header.index + 1 :], rows):
                for blank in range(last + 1, number) if options.keep_columns else ():
                    yield from _record(table, [None], name, blank)
                yield from _record(table, values, name, number)
                last = number
        elif top:
            headless.append(no_header(name, shown, options))
    for error in headless + hidden:
        if not has_records:
            raise error
        warn(f"a sheet was not read: {error}")


def _record(table: Table, values: RowValues, name: str, number: int) -> Iterator[Record | Failure]:
    default_id, place = f"{name}:{number}", f"{name} row {number}"
    cells = _shown(values)
    if (record := table.record(cells, default_id, place, values)) is None:
        return
    for column, value in zip(table.header.names, values, strict=False):
        if type(value) is _Unknown and column in table.header.known:
            cause = _NOT_CALCULATED if value is _NO_RESULT else f"the error {value}"
            record_id = default_id if column == table.header.columns.id else record.id
            record = table.failure(values, record_id, f"{place}: the field {column!r} has {cause}")
    yield record


def _sheets(
    file: BinaryIO, stream: Stream, hidden: list[InputError]
) -> Iterator[tuple[str, Iterator[tuple[int, RowValues]]]]:
    """The name and the rows of each visible sheet."""
    with ExitStack() as stack:
        archive = stack.enter_context(ZipFile(file)) if is_zipfile(file) else None
        if archive:
            parts = archive.infolist()
            unpacked = sum(part.file_size for part in parts)
            stream.check_unpacked_size(unpacked, sum(part.compress_size for part in parts))
        file.seek(0)
        known = ods_facts(archive) if archive else xls_facts(file.read())
        for title in known:
            _check_area(known[title], f"{stream.name}[{title}]")
        file.seek(0)
        book = stack.enter_context(CalamineWorkbook.from_filelike(file))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        for sheet in sheets:
            name = f"{stream.name}[{sheet.name}]" if len(sheets) > 1 else stream.name
            if sheet.visible != SheetVisibleEnum.Visible:
                hidden.append(InputError(f"{name}: it is hidden"))
                continue
            facts = known.get(sheet.name)
            facts = facts or (xlsx_facts(archive, sheet.name) if archive else SheetFacts())
            _check_area(facts, name)
            yield name, _rows(book.get_sheet_by_name(sheet.name, load_merged_cells=False), facts)


def _check_area(facts: SheetFacts, name: str) -> None:
    if cells := facts.stray_cells:
        raise LimitError(
            f"{name}: reaches {' and '.join(cells)}, and is so empty that it "
            "would take too much memory; delete the stray cell, or save the sheet as CSV"
        )


def _rows(sheet: CalamineSheet, facts: SheetFacts) -> Iterator[tuple[int, RowValues]]:
    """The rows that hold something, numbered as Excel shows them."""
    if sheet.start is None or sheet.end is None:
        return
    first_column = sheet.start[1] + 1
    # calamine leaves out a last row or column that has only formulas without results.
    formulas: dict[int, list[int]] = {}
    for row, column in facts.formulas:
        if column >= first_column:
            formulas.setdefault(row, []).append(column - first_column)
    rows = sheet.iter_rows(preserve_errors=True, empty_as_none=True)
    beyond = [(row, RowValues()) for row in sorted(formulas) if row > sheet.end[0] + 1]
    for number, cells in chain(enumerate(rows, 1), beyond):
        if cells.count(None) == len(cells) and number not in formulas:
            continue
        values = [cell if type(cell) is str else _value(cell) for cell in cells]
        if facts.errors or facts.formats:
            values = [_corrected(v, (number, c), facts) for c, v in enumerate(values, first_column)]
        for index in formulas.get(number, ()):
            values += [None] * (index + 1 - len(values))
            if values[index] is None or (facts.zero_is_no_result and values[index] == 0):
                values[index] = _NO_RESULT
        if values.count(None) + values.count("") < len(values):
            yield number, values


def _value(cell: Any) -> Any:
    if type(cell) is float and cell.is_integer() and abs(cell) < 2**63:  # 7 is stored as 7.0
        return int(cell)
    return _Unknown(cell.value) if type(cell) is CellError else cell


def _corrected(value: Any, position: Position, facts: SheetFacts) -> Any:
    if position in facts.errors:
        return _Unknown(facts.errors[position])
    if type(value) is int and value >= 0 and (format := facts.formats.get(position)):
        return padded(value, format)
    return value


def _shown(values: RowValues) -> list[str]:
    return ["" if value is None else str(value) for value in values]
