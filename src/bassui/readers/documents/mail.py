"""A mail message: its own text under its subject, without attachments."""

import re
from collections.abc import Iterator
from email import message_from_bytes
from email.errors import CloseBoundaryNotFoundDefect, InvalidBase64LengthDefect, MessageError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32

from turbohtml import Element, Text

from bassui.errors import InputError, LimitError
from bassui.readers.documents.html import declared_charset
from bassui.readers.documents.markup import parse, visible_body
from bassui.readers.documents.page import Page
from bassui.readers.documents.paragraphs import Paragraph, document_batch, whole_bytes
from bassui.readers.encoding import decode_declared
from bassui.readers.stream import Stream
from bassui.records.batch import Batch

_MAX_PARTS = 10_000
_BYTES_A_LINE = 24
_MAX_HEADER_CHARS = 4000
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_NEXT_MAIL = re.compile(rb"\nFrom \S++ .*+\n[\w-]++:")
_SIGNATURES = "[class*=signature i], [id*=signature i]"
_LINES = (
    f":is(div, p[class^=Mso]):not({_SIGNATURES}, :has(> :is(div, p, blockquote, table, ul, ol)))"
)


class _RawHeaders(Compat32):
    """The newer policies decode headers with Python's codecs, which lack ① and 髙."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return re.sub(r"\r?\n", "", value[:_MAX_HEADER_CHARS])  # their parsers are not linear


def batches(stream: Stream) -> Iterator[Batch]:
    data = whole_bytes(stream, 2 * stream.options.max_stored).removeprefix(b"\xef\xbb\xbf").lstrip()
    _check_size(data, stream)
    try:
        message = message_from_bytes(data, policy=_RawHeaders())
        if not message.keys():
            raise InputError(f"{stream.name}: has no mail headers; try --input-format text")
        if not (parts := list(_shown_parts(message, stream))):
            raise InputError(f"{stream.name}: the mail has no text, and attachments are not read")
        if message.get_unixfrom() and _NEXT_MAIL.search(data):
            raise InputError(f"{stream.name}: is a mailbox; save each mail as a file of its own")
        is_cut = any(type(defect) is CloseBoundaryNotFoundDefect for defect in message.defects)
        if is_cut and list(message.walk())[-1] is parts[-1]:
            raise InputError(f"{stream.name}: is a damaged mail (it ends within its text)")
        paragraphs = [paragraph for part in parts for paragraph in _paragraphs(part, stream)]
        title = _subject(message, stream)
    except InputError:
        raise
    except (MessageError, RecursionError, TypeError, ValueError) as error:
        raise InputError(f"{stream.name}: is a damaged mail ({error})") from None
    yield document_batch(stream, title, paragraphs)


def _check_size(data: bytes, stream: Stream) -> None:
    """The parser makes an object of each part, and tries each line against each open boundary."""
    n_lines = max(data.count(b"\n"), data.count(b"\r"))
    most = stream.options.max_stored
    if (
        data.count(b"\n--") > _MAX_PARTS
        or n_lines > most // _BYTES_A_LINE
        or n_lines * data.lower().count(b"multipart/") > most
    ):
        raise LimitError(f"{stream.name}: has too many lines or parts; remove its attachments")


def _subject(message: Message, stream: Stream) -> str:
    raw = message.get("Subject", "").encode("ascii", "surrogateescape")
    is_encoded = b"=?" in raw and raw.isascii()
    pieces = decode_header(raw.decode()) if is_encoded else [(raw, message.get_content_charset())]
    return "".join(
        decode_declared(piece, charset, stream.options.encoding, stream.name)
        if isinstance(piece, bytes)
        else piece
        for piece, charset in pieces
    ).strip()


def _shown_parts(part: Message, stream: Stream) -> Iterator[Message]:
    kind = part.get_content_type()
    if kind in _ENCRYPTED:
        raise InputError(f"{stream.name}: is encrypted or sealed; save it as text from your mailer")
    if part.get_content_disposition() == "attachment" or part.get_filename():
        return
    if part.is_multipart():
        inner = [
            list(_shown_parts(p, stream)) for p in part.get_payload() if isinstance(p, Message)
        ]
        if kind == "multipart/alternative":
            inner = [parts for parts in inner if any(_body(p).strip() for p in parts)][:1] or inner
        yield from (shown for parts in inner for shown in parts)
    elif kind.startswith("multipart/"):
        raise InputError(f"{stream.name}: is a damaged mail (its parts cannot be found)")
    elif kind in ("text/plain", "text/html"):
        yield part


def _body(part: Message) -> bytes:
    body = part.get_payload(decode=True)
    return body if isinstance(body, bytes) else b""


def _paragraphs(part: Message, stream: Stream) -> list[Paragraph]:
    data, is_html = _body(part), part.get_content_subtype() == "html"
    if any(type(defect) is InvalidBase64LengthDefect for defect in part.defects):
        raise ValueError("its text is cut short")  # and has been left undecoded
    charset = part.get_content_charset() or (declared_charset(data) if is_html else None)
    text = decode_declared(data, charset, stream.options.encoding, stream.name)
    if is_html:
        return _from_html(text, stream)
    text = re.sub(r"\r\n?", "\n", text)
    if str(part.get_param("format")).lower() == "flowed":
        text = _unflow(text, deletes_space=str(part.get_param("delsp")).lower() == "yes")
    return [Paragraph(text)]


def _unflow(text: str, *, deletes_space: bool) -> str:
    """By RFC 3676, a line that ends in a space runs on into the next of the same quote depth."""
    pieces: list[str] = []
    open_depth = None
    for line in text.split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        pieces.append(line[depth:].removeprefix(" ") if depth == open_depth else "\n" + line)
        runs_on = line.endswith(" ") and line[depth:].strip() not in ("", "--")
        open_depth = depth if runs_on else None
        if runs_on and deletes_space:
            pieces[-1] = pieces[-1][:-1]
    return "".join(pieces)


def _from_html(source: str, stream: Stream) -> list[Paragraph]:
    body = visible_body(parse(source, stream), stream.name)
    # Mailers make a <div> of each line, or Outlook a <p>, and a sentence may take several.
    for line in body.select(_LINES):
        if isinstance(before := line.previous_sibling, Text) and before.data.strip():
            line.insert_before(Element("br"))
        if line.select_one("br:last-child") is None or line.text.strip():
            line.append(Element("br"))
        line.tag = "span"
    page = Page(body)
    for signature in page.find(_SIGNATURES):
        for paragraph in page.paragraphs[signature.start : signature.end]:
            paragraph.kind = "signature"
    return page.kept_in([page.root])
