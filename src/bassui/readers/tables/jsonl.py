"""JSON Lines. The reading process only finds the line ends; workers do the parsing."""

from collections.abc import Iterator

import msgspec

from bassui.errors import InputError
from bassui.readers.encoding import undecodable
from bassui.readers.lines import count_lines, line_blocks, split_lines
from bassui.readers.options import ReadOptions
from bassui.readers.stream import Stream
from bassui.readers.tables.rows import to_record
from bassui.records.batch import Batch, RecordBatch
from bassui.records.record import Failure, Record

_decode = msgspec.json.Decoder().decode


class LineBatch(Batch):
    """Consecutive lines of one file, in UTF-8 whatever the file's `encoding`."""

    name: str
    first_line: int
    lines: list[bytes]
    encoding: str | None
    options: ReadOptions

    def records(self) -> list[Record | Failure]:
        name, options = self.name, self.options
        records = []
        for number, line in enumerate(self.lines, self.first_line):
            default_id, place = f"{name}:{number}", f"{name} line {number}"
            try:
                try:
                    row = _decode(line)
                except ValueError, msgspec.DecodeError, RecursionError:
                    text = self._text_of(line, place)
                    if not text:
                        continue
                    row = _decode_leniently(text, place)
                records.append(to_record(row, default_id, place, options))
            except InputError as error:
                records.append(Failure(default_id, str(error)))
        return records

    def _text_of(self, line: bytes, place: str) -> str:
        try:
            # Files joined end to end have a BOM at each seam, and DOS ends one with Ctrl-Z.
            return line.decode("utf-8-sig").rstrip().removesuffix("\x1a")
        except UnicodeDecodeError:
            raise undecodable(place, self.encoding) from None


def batches(stream: Stream) -> Iterator[Batch]:
    name, options = stream.name, stream.options
    number = 1
    for block in line_blocks(stream):
        if block is None:
            error = options.too_long(f"{name} line {number}")
            yield RecordBatch([Failure(f"{name}:{number}", str(error))])
            number += 1
        elif not block:
            yield RecordBatch([], work=0, is_awaited=True)
        elif block.isspace():
            number += count_lines(block)
        else:
            lines = split_lines(block)
            yield LineBatch(name, number, lines, stream.encoding, options, work=len(block))
            number += len(lines)


def _decode_leniently(line: str, place: str) -> object:
    """Accept what Python programs write and msgspec refuses: NaN, lone surrogates, raw tabs."""
    import json

    try:
        return json.loads(line, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{not_json(place, error)}; each line must hold one record") from None


def not_json(place: str, error: Exception) -> InputError:
    where = f": column {error.colno}" if hasattr(error, "colno") else ""
    cause = getattr(error, "msg", "a number is too long or the nesting too deep")
    return InputError(f"{place}: not valid JSON ({cause}{where})")
