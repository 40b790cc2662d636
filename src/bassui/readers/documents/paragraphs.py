"""From the paragraphs that a reader finds to the record of a document."""

import re
from collections.abc import Iterable, Sequence
from unicodedata import east_asian_width

import msgspec

from bassui.readers.options import past_limit
from bassui.readers.stream import Stream
from bassui.records.batch import Batch, RecordBatch
from bassui.records.record import Block, Kind, Record
from bassui.text.spelling import HIRAGANA

FINAL_STOP = re.compile(r"[。．！？.!?][」』）)\"”]?$")
MID_CLAUSE = re.compile(
    rf"(?:[^{HIRAGANA}](?:[がはのにでともへ]|から|より)|[を、]|ので|たら|れば|(?<!どう)して)\Z"
)
_FEWEST_DATA_CELLS = 3  # a row of two is a name and its content, and the name may head a section
_LONGEST_VALUE = 200  # characters; a cell with more only lays out a page
_BLANK_LINES = re.compile(r"\n\s*\n")


class Paragraph(msgspec.Struct, gc=False):
    text: str
    kind: Kind = "prose"
    speaker: str | None = None


def document_batch(stream: Stream, title: str | None, paragraphs: Iterable[Paragraph]) -> Batch:
    """One record, refused as soon as its text passes the limit."""
    texts, blocks, start = [], [], 0
    for paragraph in paragraphs:
        for text in filter(None, map(str.strip, _BLANK_LINES.split(paragraph.text))):
            if (end := start + len(text)) > stream.options.max_chars:
                raise stream.options.too_long(stream.name)
            texts.append(text)
            blocks.append(Block(start, end, paragraph.kind, paragraph.speaker))
            start = end + 2
    name, text = stream.name, "\n\n".join(texts)
    record = Record(name, text, title=title or None, place=name, id_is_place=True, blocks=blocks)
    return RecordBatch([record], is_single_document=True)


def mark_row(cells: Sequence[Sequence[Paragraph]]) -> None:
    """Make items of the values in a table's row, so that none is taken for a heading."""
    for cell in cells if len(cells) >= _FEWEST_DATA_CELLS else ():
        if len(cell) == 1 and cell[0].kind == "prose" and len(cell[0].text) <= _LONGEST_VALUE:
            cell[0].kind = "item"


def whole_bytes(stream: Stream, limit: int) -> bytes:
    data = bytearray()
    for chunk in stream.chunks():
        data += chunk
        if len(data) > limit:
            raise past_limit(stream.name, f"{limit:,} bytes for its format")
    return bytes(data)


def join_lines(lines: Iterable[str]) -> str:
    pieces: list[str] = []
    for line in filter(None, lines):
        pieces += (gap(pieces[-1], line), line) if pieces else (line,)
    return "".join(pieces)


def gap(before: str, after: str) -> str:
    """What stands for a mere wrap between two lines: a space, but nothing in Japanese."""
    around = before[-1:] + after[:1]
    is_wide = any(east_asian_width(c) in "WFH" and not "가" <= c <= "힣" for c in around)
    return "" if is_wide else " "
