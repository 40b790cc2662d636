"""Results as CSV that Japanese Excel opens by a double click."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bassui.writers import base, table

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_NUMBER = re.compile(r"[-+][\d,]*\.?\d+([eE][-+]?\d+)?%?")


class Writer(table.Writer):
    def encode(self, results: Sequence[Any]) -> Any:
        lines = super().encode(results)
        return lines if self.view.keeps_columns else _encode(cells for _, cells in lines)

    def frame(self, chunks: Iterable[Any]) -> Iterator[bytes]:
        bom = "\ufeff".encode()  # without it, Excel takes the file for Shift_JIS
        if self.view.keeps_columns:
            with self.gathered(chunks) as rows:
                yield bom + _encode([rows.names])
                yield from map(_encode, rows)
        else:
            yield bom + f"{','.join(self.view.columns)}\r\n".encode()
            yield from chunks


def _encode(rows: Iterable[Sequence[object]]) -> bytes:
    buffer = io.StringIO()
    # All text is quoted, so that no program's choice of separator starts a cell inside it.
    csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return base.to_utf8(buffer.getvalue())


def _cell(value: object) -> object:
    """Put an apostrophe before what a spreadsheet would run as a formula."""
    if value is None or type(value) in (int, float):
        return value
    text = value if isinstance(value, str) else table.as_text(value)
    is_formula = text.lstrip().lstrip("\0").startswith(_FORMULA_STARTS)
    return f"'{text}" if is_formula and not _NUMBER.fullmatch(text) else text
