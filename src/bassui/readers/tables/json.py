"""A JSON array of records, or records laid out over several lines, read a value at a time.

ijson would refuse the NaN that Python writes, and turn a lone surrogate into a question mark.
"""

import json
import re
from collections.abc import Generator, Iterator
from typing import Any

from bassui.errors import InputError
from bassui.readers.encoding import UNDECODABLE, undecodable
from bassui.readers.options import ReadOptions
from bassui.readers.stream import Stream
from bassui.readers.tables.jsonl import not_json
from bassui.readers.tables.rows import find_columns, to_record
from bassui.records.batch import PAUSE, Batch, in_batches
from bassui.records.record import Failure, Record

_MARK = re.compile(r"[^\s,]")
# Where parsing stops if more text could mend it: at an open string, or in a last short token.
_CUT = re.compile(r'(?:"(?:[^"\\]|\\.)*+\\?|\S{0,12})\Z', re.S)

_decode = json.JSONDecoder(strict=False).raw_decode


def batches(stream: Stream) -> Iterator[Batch]:
    return in_batches(_records(stream))


def _records(stream: Stream) -> Iterator[Record | Failure]:
    window, options = _Window(stream), stream.options
    in_array, number = False, 0
    while mark := (yield from window.next_mark()):
        if mark == ("]" if in_array else "["):
            in_array = not in_array
            window.position += 1
            continue
        value, is_intact = yield from window.next_value()
        doubt = None if number or in_array else _ambiguity(value, options)
        if doubt and not (yield from window.next_mark()):
            raise InputError(f"{stream.name}: {doubt}")
        for row in [value] if in_array else _unwrap(value, options):
            number += 1
            default_id, place = f"{stream.name}:{number}", f"{stream.name} item {number}"
            record = to_record(row, default_id, place, options)
            if not is_intact:
                record = Failure(
                    default_id, str(undecodable(place, stream.encoding)), row=record.row
                )
            yield record
    if in_array:
        raise InputError(f"{stream.name}: ends before its closing ], so it seems to be cut short")


def _unwrap(value: Any, options: ReadOptions) -> list[Any]:
    """The records of a reply such as {"total": 2, "articles": [{…}, {…}]}."""
    if _text_key(value, options):
        return [value]
    arrays = _record_arrays(value, options)
    return arrays.popitem()[1] if len(arrays) == 1 else [value]


def _ambiguity(value: Any, options: ReadOptions) -> str | None:
    """A file's only value could be one record, or a wrapper with a description of its records."""
    if not (key := _text_key(value, options)):
        return None
    own = str(value[key])
    for name, rows in _record_arrays(value, options).items():
        first = next(row[field] for row in rows if (field := _text_key(row, options)))
        if name != key and str(first) not in own:  # or else they are the text's own sentences
            return (
                f"is ambiguous, with both its own {key!r} and records under {name!r:.40}; "
                "keep only that array, or put the whole in [ ] to make it one record"
            )
    return None


def _text_key(row: Any, options: ReadOptions) -> str | None:
    """The key of the text, if `row` is a record."""
    if not isinstance(row, dict):
        return None
    columns = find_columns(tuple(row), options)
    return columns.text or dict(columns.others).get("paragraphs")


def _record_arrays(value: Any, options: ReadOptions) -> dict[str, list[Any]]:
    return {
        name: rows
        for name, rows in (value.items() if isinstance(value, dict) else ())
        if isinstance(rows, list) and any(_text_key(row, options) for row in rows)
    }


class _Window:
    """The part of the text that has been read and not yet parsed.

    The methods that read on return their results, and yield PAUSE before a wait.
    """

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self._chunks = stream.text_chunks()
        self._text = ""
        self._first_line = 1
        self._is_quiet = False
        self.position = 0

    def next_mark(self) -> Generator[Any, None, str]:
        """Move to the next value or bracket and give its first character; "" at the end."""
        while not (mark := _MARK.search(self._text, self.position)):
            self.position = len(self._text)
            if not (yield from self._extend()):
                return ""
        self.position = mark.start()
        return mark[0]

    def next_value(self) -> Generator[Any, None, tuple[Any, bool]]:
        """Parse a value, and tell whether all of its bytes decoded."""
        while True:
            try:
                value, end = _decode(self._text, self.position)
            except (ValueError, RecursionError) as error:
                stop = getattr(error, "pos", self.position)
                if _CUT.match(self._text, stop) and (yield from self._extend()):
                    continue
                raise not_json(self._place(stop), error) from None
            may_go_on = end == len(self._text) and isinstance(value, int | float)
            if not (may_go_on and (yield from self._extend())):
                start, self.position = self.position, end
                return value, self._text.find(UNDECODABLE, start, end) < 0

    def _place(self, position: int) -> str:
        line = self._first_line + self._text.count("\n", 0, position)
        return f"{self._stream.name} line {line}"

    def _extend(self) -> Generator[Any, None, bool]:
        """Read on, at least doubling what is unparsed, so that retries take linear time."""
        pieces = [self._text[self.position :]]
        wanted = min(len(pieces[0]), self._stream.options.max_stored - len(pieces[0]))
        if wanted < 0:
            raise self._stream.options.too_long(self._place(self.position))
        if self._is_quiet:
            yield PAUSE
        for chunk in self._chunks:
            pieces.append(chunk)
            wanted -= len(chunk)
            self._is_quiet = not chunk
            if wanted < 0 or self._is_quiet:
                break
        if len(pieces) == 1:
            return False
        self._first_line += self._text.count("\n", 0, self.position)
        self._text, self.position = "".join(pieces), 0
        return True
