"""CSV and TSV, with whichever separator gives a header that names the text."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice

from bassui.errors import InputError, LimitError
from bassui.readers.encoding import UNDECODABLE, undecodable
from bassui.readers.lines import line_blocks, split_lines
from bassui.readers.stream import CHUNK_BYTES, Stream
from bassui.readers.tables.header import HEADER_ROWS, Cells, Header, Table, find_header, no_header
from bassui.records.batch import PAUSE, Batch, in_batches
from bassui.records.record import Failure, Record, Row

_BAD_QUOTE = 'a quoted cell is not closed, or has a " in it that is not doubled as ""'
_LINE_OVERHEAD = 8


def batches(stream: Stream) -> Iterator[Batch]:
    # The module has one limit for the whole process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), min(stream.options.max_stored, 2**31 - 1)))
    return in_batches(_records(stream))


def _records(stream: Stream) -> Iterator[Record | Failure]:
    name, options = stream.name, stream.options
    if not stream.opening.strip() and len(stream.head) < CHUNK_BYTES:
        return
    separator, header = _find_layout(stream)
    table, stream.header = Table(header, name, options), Row(header.names, ())
    # A space after a separator is padding if the header has it too, and otherwise the text's own.
    is_padded = len(header.names) > 1 and all(cell[:1] == " " for cell in header.names[1:])
    lines = _Lines(stream)
    for _ in islice(csv.reader(lines, delimiter=separator), header.index + 1):
        pass
    lines.may_pause = True
    rows = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=is_padded)
    while True:
        number = lines.start_row()
        default_id, place = f"{name}:{number}", f"{name} line {number}"
        try:
            row = next(rows)
        except StopIteration:
            return
        except _Quiet:
            lines.give_back_row()
            yield PAUSE
            continue
        except csv.Error:
            if lines.is_overlong:
                yield Failure(default_id, str(options.too_long(place)))
                continue
            broken = lines.end_broken_row(separator, is_padded)
            if separator != "\t" or len(broken) > 1:
                extent = f" (the row ends at line {number + len(broken) - 1})" * (len(broken) > 1)
                cells = "".join(broken).rstrip("\r\n").split(separator, len(table.header.names) - 1)
                yield table.failure(cells, default_id, f"{place}: {_BAD_QUOTE}{extent}")
                continue
            # Databases write TSV without quoting, so that a quote is part of the text.
            row = broken[0].rstrip("\r\n").split("\t")
        width = len(table.header.names)
        if lines.has_bad_bytes:
            yield table.failure(row, default_id, str(undecodable(place, stream.encoding)))
        elif (record := table.record(row, default_id, place)) is None:
            continue
        elif any(map(str.strip, row[width:])):
            cause = f"has {len(row)} cells under a header of {width}"
            advice = f"put double quotes around a cell that contains {separator!r}"
            yield table.failure(row, default_id, f"{place}: {cause}; {advice}")
        else:
            yield record


def _find_layout(stream: Stream) -> tuple[str, Header]:
    """The separator under which a header names the most fields, and that header."""
    is_tsv = stream.options.input_format == "tsv" or ".tsv" in stream.name[-7:].lower()
    samples: dict[str, list[Cells]] = {
        separator: list(
            islice(csv.reader(io.StringIO(stream.opening, ""), delimiter=separator), HEADER_ROWS)
        )
        for separator in ("\t,;|" if is_tsv else ",\t;|")
    }
    layouts = [
        (separator, header)
        for separator, rows in samples.items()
        if (header := find_header(rows, stream.options))
    ]
    if not layouts:
        if UNDECODABLE in stream.opening.partition("\n")[0]:
            raise undecodable(stream.name, stream.encoding)
        # The right separator is the one that cuts the most rows.
        rows = max(samples.values(), key=lambda rows: sum(len(row) > 1 for row in rows))
        raise no_header(stream.name, rows, stream.options)
    return max(layouts, key=lambda layout: (len(layout[1].columns.keys), len(layout[1].names)))


def _rest_of_cell(
    first: bytes, later: Iterator[bytes | None], n_parsed: int, separator: str, is_padded: bool
) -> int:
    """How many of the lines after `first` belong to its badly quoted cell.

    They run to a quote that ends a cell and has no partner on its line, or is on the line at
    which parsing failed. If another cell opens before that, they are rows of their own.
    """
    gap = re.escape(separator.encode())
    opening = gap + (b' ?"' if is_padded else b'"')
    if first.startswith(b'"'):
        opening += rb'|^"(?![%b\r\n]|$)' % gap
    count = 0
    for number, line in enumerate(later, 1):
        if line is None:
            break
        text, *next_cell = re.split(opening, line, maxsplit=1)
        if re.search(rb'"([%b\r\n]|$)' % gap, text):
            if text.count(b'"') % 2:
                return number
            count = number if number == n_parsed else count
        if next_cell:
            break
    return count


def _lines_of(block: bytes | None) -> Sequence[bytes | None]:
    return [None] if block is None else split_lines(block)


class _Quiet(Exception):
    """Leaves the csv module, which would otherwise wait for the next line of a pipe."""


class _Lines(Iterator[str]):
    """Feeds the csv module, and keeps track of the lines that make up the current row."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._blocks = line_blocks(stream)
        self._waiting: deque[bytes | None] = deque()
        self._row: list[bytes] = []
        self._number = 0
        self._given_back_until = 0
        self.may_pause = False
        self.start_row()

    def start_row(self) -> int:
        """Return the number of the line at which the next row starts."""
        self._row.clear()
        self._row_bytes = 0
        self.has_bad_bytes = self.is_overlong = False
        return self._number + 1

    def give_back_row(self) -> None:
        self._waiting.extendleft(reversed(self._row))
        self._number -= len(self._row)
        self.start_row()

    def end_broken_row(self, separator: str, is_padded: bool) -> list[str]:
        """Give the lines of a row with a bad quote, and go on from the line after them."""
        first, *swallowed = self._row
        start = self._number - len(swallowed)
        if start < self._given_back_until and swallowed:
            # Going over the same lines again and again would take quadratic time.
            raise InputError(f"{self._stream.name} line {start}: {_BAD_QUOTE}")
        self._given_back_until = max(self._given_back_until, self._number)
        self.give_back_row()
        later = islice(self._ahead(), 1, None)
        length = 1 + _rest_of_cell(first, later, len(swallowed), separator, is_padded)
        return list(islice(self, length))

    def _ahead(self) -> Iterator[bytes | None]:
        """The coming lines, as far as the end of the next block, without using them up."""
        yield from self._waiting
        lines = _lines_of(next((block for block in self._blocks if block != b""), b""))
        self._waiting.extend(lines)
        yield from lines

    def __next__(self) -> str:
        while not self._waiting:
            self._waiting.extend(_lines_of(next(self._blocks)))
            if not self._waiting and self.may_pause:
                raise _Quiet
        line = self._waiting.popleft()
        self._number += 1
        if line is None:
            self.is_overlong = True
            raise csv.Error
        self._row.append(line)
        self._row_bytes += len(line) + _LINE_OVERHEAD
        if self._row_bytes > self._stream.options.max_stored and len(self._row) > 1:
            place = f"{self._stream.name} line {self._number - len(self._row) + 1}"
            raise LimitError(f"{self._stream.options.too_long(place)}; or else {_BAD_QUOTE}")
        try:
            return line.decode()
        except UnicodeDecodeError:
            self.has_bad_bytes = True
            return line.decode(errors="surrogateescape")
