"""Markdown: its prose, without the markup, code blocks and front matter."""

import re
from collections.abc import Iterator

import pyromark

from bassui.readers.documents.markup import TextFlow, line_of, parse, visible_body
from bassui.readers.documents.paragraphs import document_batch
from bassui.readers.documents.stray_tags import stray_tags
from bassui.readers.stream import Stream
from bassui.records.batch import Batch

# Not its strikethrough, which also takes the single tildes of ~副題~.
_render = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_TASKLISTS
).html

_FRONT_MATTER = re.compile(r"\n*(---|\+\+\+) *\n(.*?)^(?:\1|\.\.\.) *$", re.S | re.M)
_FIELD = re.compile(r"^([\w-]+) *[:=](.*)", re.ASCII | re.M)
_MAX_FIELD_CHARS = 20_000  # YAML is slow to parse

# The fences of a boxed note on Qiita, Zenn and Docusaurus.
_NOTE_FENCE = re.compile(r"^:{3,}[ a-z]*+", re.M)
_ALERT = re.compile(r"<blockquote>\n<p>\[![A-Za-z]+\][+-]?")
# CommonMark misses **「これ」**は, since it expects a space outside the punctuation.
_MISSED_EMPHASIS = re.compile(r"\*\*([^\s*](?:[^*<>\n]*[^\s*<>])?)\*\*")
_CODE_OR_STRUCK = re.compile(
    r"<code>[^<]*+|(?<!~)~~(?![\s~、。！？!?])((?:(?!~~|</(?:p|li|t[dh]|h\d)>).)++)(?<!\s)~~", re.S
)
_BREAK_AT_LINE_END = re.compile(r"<br ?/?>\n")


def batches(stream: Stream) -> Iterator[Batch]:
    source = re.sub(r"\r\n?", "\n", stream.text(stream.options.max_chars))
    title = None
    if (top := _FRONT_MATTER.match(source)) and (fields := _fields(top[1], top[2])):
        source = source[top.end() :]
        if isinstance(value := fields.get("title") or fields.get("タイトル"), str):
            title = " ".join(value.split("\n")).strip() or None
    body = visible_body(parse(_to_html(source), stream), stream.name)
    for alert in body.select("blockquote[data-alert]"):
        alert.tag = "div"  # the author's own words, and no quotation
    for footnote in body.select(".footnote-definition"):
        footnote.tag = "figcaption"
    # The splitter tells a wrapped line from an ended one, as in plain text.
    flow = TextFlow(body, keep_lines=True)
    flow.mark_rows()
    paragraphs = flow.paragraphs
    heading = line_of(body.select_one("h1"))
    if paragraphs and paragraphs[0].text == heading and title in (None, heading):
        title, paragraphs = heading, paragraphs[1:]
    yield document_batch(stream, title, paragraphs)


def _fields(fence: str, source: str) -> dict[str, object]:
    """The front matter's fields; none if this is only text between two rules."""
    import tomllib

    import yaml

    try:
        if len(source) <= _MAX_FIELD_CHARS:
            fields = tomllib.loads(source) if fence == "+++" else yaml.load(source, yaml.BaseLoader)
            if isinstance(fields, dict) and not source.startswith("\n"):
                return fields
    except yaml.YAMLError, ValueError, RecursionError:
        pass
    # People write "title: 速報: 台風", which is not YAML.
    lines = _FIELD.findall(source) if _FIELD.match(source) else []
    return {name: value.strip().strip("\"'") for name, value in lines}


def _to_html(source: str) -> str:
    data = bytearray(_NOTE_FENCE.sub("\n", source).replace("\1", "").encode())
    for offset in stray_tags(bytes(data)) if b"<" in data else ():
        data[offset] = 1  # not yet "&lt;", which would show if it turns out to be in code
    html = _render(data.decode()).replace("\1", "&lt;")
    html = _ALERT.sub("<blockquote data-alert><p>", _MISSED_EMPHASIS.sub(r"\1", html))
    html = _CODE_OR_STRUCK.sub(lambda found: f"<s>{found[1]}</s>" if found[1] else found[0], html)
    return _BREAK_AT_LINE_END.sub("\n", html)
