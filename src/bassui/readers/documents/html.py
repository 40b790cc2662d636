"""A web page: its title and its article, decoded and parsed as a browser would."""

import re
from collections.abc import Iterator
from html import escape

import turbohtml
from turbohtml import Element

from bassui.readers.documents.article import article_in
from bassui.readers.documents.markup import line_of, parse, visible_body
from bassui.readers.documents.paragraphs import document_batch, whole_bytes
from bassui.readers.encoding import decode_declared
from bassui.readers.stream import Stream
from bassui.records.batch import Batch

_XHTML = re.compile(r"<\?xml|//DTD XHTML|w3\.org/1999/xhtml")
# To an HTML parser, <script/> only opens a script, which then takes the rest of the page.
_SELF_CLOSED = re.compile(r"<(?!br\b)([a-z][a-z\d]*+)(\s[^<>]*(?<=[\s\"'])|)/>")
_CDATA = re.compile(r"<!\[CDATA\[((?:(?!\]\]>|<!\[CDATA\[).)*+)\]\]>", re.S)
_OPENING_BYTES = 8192


def batches(stream: Stream) -> Iterator[Batch]:
    data = whole_bytes(stream, stream.options.max_stored)
    source = decode_declared(data, declared_charset(data), stream.options.encoding, stream.name)
    if stream.name.endswith(".xhtml") or _XHTML.search(source, 0, 1000):
        source = _CDATA.sub(lambda section: escape(section[1]), source)
        source = _SELF_CLOSED.sub(r"<\1\2></\1>", source)
    tree = parse(source, stream)
    page_title = line_of(tree.select_one("title:not(svg *)")) or ""
    body = visible_body(tree, stream.name)
    title = _title(page_title, body)
    paragraphs = [paragraph for paragraph in article_in(body) if paragraph.text != title]
    yield document_batch(stream, title, paragraphs)


def declared_charset(page: bytes) -> str | None:
    """What its BOM or a <meta> says."""
    opening = turbohtml.parse(page[:_OPENING_BYTES], positions=False)
    return opening.encoding if opening.encoding_confidence == "certain" else None


def _title(page_title: str, body: Element) -> str | None:
    """The headline. A site's name may be an h1 too, but <title> starts with the headline."""
    headline = body.select_one("article h1, main h1")
    nodes = body.select(":is(article, main) :is(h1, h2)" if headline else "h1, h2")[:10]
    headings = [line_of(node) for node in nodes if node.select_one('a[href="/"]') is None]
    in_title = sorted((text for text in headings if text and text in page_title), key=len)[::-1]
    for text in in_title:
        if page_title.startswith(text) and not page_title[len(text) :][:1].isalnum():
            return text
    return (
        line_of(headline)
        or next(iter(in_title), None)
        or line_of(body.select_one("h1"))
        or page_title
        or None
    )
