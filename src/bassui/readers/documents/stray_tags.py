"""Telling the HTML in Markdown from prose that only looks like it, such as List<String>."""

import re
from collections import Counter
from collections.abc import Iterator

import pyromark

from bassui.readers.documents.markup import BLOCKS

_ELEMENTS = BLOCKS - {"hr"} | frozenset(
    "a abbr annotation audio b bdi bdo big body button canvas cite code colgroup data del dfn "  # noqa: SIM905
    "dialog em font head html i iframe ins kbd label mark math mfrac mi mn mo mrow msqrt msub msup "
    "noscript object option picture q rb rp rt rtc ruby s samp script select semantics small span "
    "strike strong style sub sup svg tbody template textarea tfoot thead time title tt u var "
    "video".split()
)
_CLOSED_BY_PARENT = re.compile(r"dd|dt|li|option|p|r[bpt]|t[dhr]|tbody|thead")
_VOID = re.compile(rb"<(br|hr|wbr)\b|<(area|col|embed|img|input|link|meta|source|track)\s+\w", re.I)
_TAG = re.compile(rb"<(/?)([a-z][a-z\d]*+)(?:\s[^<>]*+|/)?>|<", re.I)
# Left unclosed, each of these would hide the rest of the file from the parser.
_RUNAWAY = re.compile(rb"<(?=[!?][!-~]|(?:pre|script|style|textarea)[\s>])..", re.I)


def stray_tags(source: bytes) -> Iterator[int]:
    """The offset of each < taken for HTML that starts no real, closed element and no comment."""
    opened: list[tuple[str, int, int]] = []
    counts: Counter[str] = Counter()
    position, paragraph, last_comment_end = 0, 0, source.rfind(b"-->")
    for event, span in pyromark.events_with_range(_RUNAWAY.sub(b"<p>", source).decode()):
        is_block = event == {"Start": "HtmlBlock"}
        paragraph += is_block or event == {"Start": "Paragraph"}
        while (is_block or "InlineHtml" in event) and (
            tag := _TAG.search(source, max(position, span["start"]), span["end"])
        ):
            tag = _TAG.match(source, start := tag.start()) or tag  # it may outrun the "<p>"
            position, name = tag.end(), (tag[2] or b"").decode().lower()
            if source.startswith(b"<!--", start) and start < last_comment_end:
                position = source.index(b"-->", start)
            elif name not in _ELEMENTS or (tag[1] and not counts[name]):
                if not _VOID.match(tag[0]):
                    yield start
            elif not tag[1]:
                opened.append((name, start, 0 if is_block else paragraph))
                counts[name] += 1
            else:
                inner = None
                while inner != name:
                    inner, opening, home = opened.pop()
                    counts[inner] -= 1
                    if inner != name and not _CLOSED_BY_PARENT.fullmatch(inner):
                        yield opening
                if home not in (0, paragraph):  # an element that starts in a sentence ends there
                    yield from (opening, start)
    yield from (opening for _, opening, _ in opened)
