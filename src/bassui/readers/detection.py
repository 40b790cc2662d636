"""Telling an input's format, and finding the module that reads it."""

import re
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from bassui.errors import InputError
from bassui.formats import FORMATS, Format, format_of, module_for
from bassui.readers.options import ReadOptions
from bassui.readers.sources import Source
from bassui.readers.stream import Stream
from bassui.readers.tables.rows import find_columns
from bassui.records.batch import Batch

# Told before decoding: these are binary, or name their own charsets.
_SIGNATURE = re.compile(
    rb"(?P<parquet>PAR1\x15)|(?P<zip>PK\x03\x04)|(?P<office>\{\\rtf1|\xd0\xcf\x11\xe0)"
    rb"|(?:\xef\xbb\xbf)?\s*+(?:(?P<pdf>%PDF-\d)|(?P<markup><)"
    rb"|(?P<headers>(?:From .*+\n)?(?:[A-Za-z][\w-]*+:.*+\n(?:[ \t].*+\n)*+){2,}+\r?\n))"
)
_ZIP_PART = re.compile(rb"(?P<docx>word/)|(?P<xlsx>xl/worksheets/)")
_SENDER = re.compile(rb"^(?:from|received):", re.I | re.M)
_MAILER = re.compile(rb"^(?:mime-version|content-type|message-id|received|date):", re.I | re.M)

_SUBTITLES = re.compile(r"\s*+(?:WEBVTT(?!\S)|\d++\s++\d++:\d\d:\d\d[,.]\d++ *+-->)")
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*"[^"\n]*"\s*,\s*"')
_SPREAD_JSON = re.compile(r'\s*(\[\s*\{|\[\s*\]\s*$|[\[{][ \t]*[\r\n]\s*")')
_OBJECT_LINES = re.compile(r"\s*\{[^\r\n]*\}[ \t]*[\r\n]\s*\S")
_WHOLE_OBJECT = re.compile(r"\s*(\[\s*)?\{.*\}", re.S)
_LONE_WRAPPER = re.compile(r"\s*+(?=[^\r\n]*\[ ?\{)[^\r\n]*+\s*+\Z")
_HTML = re.compile(r"\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)*<(!doctype html|html|head|body)\b", re.I)


def batches_in(stream: Stream) -> Iterator[Batch]:
    # Wait for a pipe to fill the head, unless a first record has come and must be answered.
    while stream.is_head_partial and not _has_whole_record(stream):
        stream.extend_head()
    format = FORMATS[_format_of(stream)]
    try:
        reader = module_for(format, f"readers.{format.reader}")
    except InputError as error:
        raise InputError(f"{stream.name}: {error}") from None
    yield from reader.batches(stream)


def declared_format(source: Source, options: ReadOptions) -> Format | None:
    """The format that a file is known to have, unopened."""
    if options.input_format:
        return FORMATS[options.input_format]
    format = format_of(source.name)
    # People, and Excel, save every kind of text under ".txt".
    return None if format is FORMATS["text"] else format


def _has_whole_record(stream: Stream) -> bool:
    declared = declared_format(stream.source, stream.options)
    if declared and (declared.is_document or declared.is_packed):
        return False
    try:
        opening = stream.opening
    except InputError:  # too little to tell the encoding by, or no text
        return False
    with suppress(msgspec.DecodeError, ValueError, RecursionError):
        first = msgspec.json.decode(opening[: opening.index("\n")])
        if isinstance(first, dict) and find_columns(tuple(first), stream.options).has_text:
            # So far it could as well be a JSON file, in which a bad record would stop the run.
            stream.options = msgspec.structs.replace(stream.options, input_format="jsonl")
            return True
        if declared and declared.name == "jsonl":
            return True
    if _WHOLE_OBJECT.match(opening):
        return True
    header, _, rest = opening.lstrip().partition("\n")
    names = re.split(r"[,\t;|]", header.replace('"', ""))
    return "\n" in rest and find_columns(tuple(names), stream.options).has_text


def _format_of(stream: Stream) -> str:
    declared = declared_format(stream.source, stream.options)
    name = declared.name if declared else _guess(stream)
    if name not in ("json", "jsonl"):
        return name
    # The two names are used for each other's files.
    if _SPREAD_JSON.match(stream.opening):
        return "json"
    if name == "jsonl" or _OBJECT_LINES.match(stream.opening):
        return "jsonl"
    return "json"


def _guess(stream: Stream) -> str:
    if format := _guess_from_bytes(stream):
        return format
    opening = stream.opening
    if match := _JSON.match(opening):
        return "json" if "[" in match[0] or _LONE_WRAPPER.match(opening) else "jsonl"
    if _HTML.match(opening):
        return "html"
    if _SUBTITLES.match(opening):
        return "subtitles"
    if _starts_with_header(stream):
        return "csv"
    return "aozora" if _is_aozora(opening) else "text"


def _guess_from_bytes(stream: Stream) -> str | None:
    found = _SIGNATURE.match(stream.head)
    if found is None:
        return None
    match found.lastgroup:
        case "markup":
            return "html" if _HTML.match(stream.head.decode("utf-8-sig", "replace")) else None
        case "headers":
            return "mail" if _SENDER.search(found[0]) and _MAILER.search(found[0]) else None
        case "zip" if part := _ZIP_PART.search(stream.head):
            return part.lastgroup
        case "zip" | "office":  # RTF is valid text, which would be summarized into nonsense
            raise InputError(
                f"{stream.name}: zip, RTF, .doc and encrypted Office files cannot be read; "
                "unpack it, or save it as .docx, .xlsx or text without a password"
            )
    return found.lastgroup


def _is_aozora(text: str) -> bool:
    """By its legend, its colophon, or ruby and notes together."""
    return (
        "\n【テキスト中に現れる記号について】" in text[:1000]
        or ("\n底本：" in text and "青空文庫" in text)
        or ("［＃" in text and "《" in text)
    )


def _starts_with_header(stream: Stream) -> bool:
    """Whether the first line is a row of names, one of them the text's."""
    line = stream.opening[:2000].lstrip().partition("\n")[0].partition("\r")[0]
    if "。" in line:
        return False
    names = tuple(name.strip('"') for name in re.split(r"\t|[,;](?! )", line))
    if len(names) == 1 and not stream.options.text_field:
        return False
    return find_columns(names, stream.options).has_text
