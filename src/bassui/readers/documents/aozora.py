"""Aozora Bunko's text files: the work, without ruby, notes, the legend and the colophon."""

import re
from collections.abc import Iterator

from bassui.readers.documents.paragraphs import Paragraph, document_batch
from bassui.readers.stream import Stream
from bassui.records.batch import Batch

_LEGEND = re.compile(r"^-{10,}\n+[【《［]?(?:テキスト中に|表記について).*?^-{10,}$", re.M | re.S)
_COLOPHON = re.compile(r"^(?:底本[：:]|翻訳の底本[：:]|［＃本文終わり］)", re.M)
_NOTE = re.compile(r"(※)?［＃((?:[^［］\n]++|［[^［］\n]*+］)*+)］")
_RUBY = re.compile(r"《[^《》\n]*》|｜")
_HEADING = re.compile(r"(?<!同行)(?<!窓)[大中小]見出し(?:終わり)?］")
_JIS_CODE = re.compile(r"\b(?:第[34]水準)?([12])-(\d\d?)-(\d\d?)\b")
_CODE_POINT = re.compile(r"U\+((?!D[89A-F]..\b)[2-9A-F][0-9A-F]{3}|[23][0-9A-F]{4})\b")
_HEADER = re.compile(r"(?:[^。\n]++\n){1,6}\n(?=\s*+\S)")
_MAX_LEGEND_CHARS = 5000


def batches(stream: Stream) -> Iterator[Batch]:
    source = "\n".join(
        map(str.rstrip, stream.text(stream.options.max_stored // 4).lstrip().splitlines())
    )
    body, *colophon = _COLOPHON.split(source, maxsplit=1)
    # The title and the authors' names stand above the legend, or the first blank line.
    header = ""
    if legend := _LEGEND.search(body, 0, _MAX_LEGEND_CHARS):
        header, body = body[: legend.start()], body[legend.end() :]
    elif colophon and (top := _HEADER.match(body)):
        header, body = top[0], body[top.end() :]
    lines = (
        Paragraph(_plain(line[0]), "heading" if _HEADING.search(line[0]) else "prose")
        for line in re.finditer(".+", body)
    )
    yield document_batch(stream, _plain(header.partition("\n")[0]).strip(), lines)


def described_character(note: str) -> str | None:
    """The character that a note such as 「てへん＋國」、第3水準1-84-89 gives the code of."""
    if code := _CODE_POINT.search(note):
        return chr(int(code[1], 16))
    if (code := _JIS_CODE.search(note)) and max(cell := [int(code[2]), int(code[3])]) <= 94:
        plane = b"\x8f" * (code[1] == "2")
        return (plane + bytes(0xA0 + n for n in cell)).decode("euc_jis_2004", "ignore") or None
    return None


def _plain(line: str) -> str:
    # Ruby goes first, since a note is how a real 《 or ｜ is written.
    return _NOTE.sub(
        lambda note: described_character(note[2]) or "※" if note[1] else "", _RUBY.sub("", line)
    )
