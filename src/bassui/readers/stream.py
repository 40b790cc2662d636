"""An open input: its bytes with gzip undone, and its text."""

import codecs
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import BinaryIO, cast

from bassui.errors import InputError, LimitError
from bassui.readers.byte_reader import ByteReader
from bassui.readers.encoding import MARK_ERRORS, UNDECODABLE, codec_for, detect_codec, undecodable
from bassui.readers.options import ReadOptions
from bassui.readers.sources import Source, cause_of
from bassui.records.batch import BATCH_BYTES
from bassui.records.record import Row

CHUNK_BYTES = BATCH_BYTES

_MAX_PACKING = 100


class Stream:
    """Can be read once, from the start. `head` shows the first chunk beforehand.

    An empty chunk, of bytes or of text, says that a pipe has gone quiet: the next may be long
    in coming, so whatever has been read should be answered first.
    """

    def __init__(self, source: Source, file: BinaryIO, options: ReadOptions) -> None:
        self.source = source
        self.name = source.name
        self.options = options
        self.encoding = options.encoding and codec_for(options.encoding)
        """None as long as the text has been ASCII."""
        self.header: Row | None = None
        """The columns of a table, once its reader has found them."""
        self._bytes = ByteReader(file, is_pipe=source.size is None)
        self._read = self._bytes.read
        self.is_compressed = False
        self.head = self._next_chunk()
        if self.head.startswith(b"\x1f\x8b"):
            import gzip

            self.is_compressed, self._bytes.is_live = True, False
            self._bytes.give_back(self.head)
            self._read = gzip.GzipFile(fileobj=cast(BinaryIO, self._bytes), mode="rb").read
            self.head = self._next_chunk()

    @property
    def position(self) -> int:
        """How many bytes of the file itself have been read."""
        return self._bytes.count

    @property
    def is_head_partial(self) -> bool:
        return self._bytes.is_live and not self._bytes.has_ended and len(self.head) < CHUNK_BYTES

    def extend_head(self) -> None:
        self.head += self._next_chunk()
        self.encoding = self.options.encoding and self.encoding
        vars(self).pop("opening", None)

    @cached_property
    def opening(self) -> str:
        """The text of `head`, good only for telling the format and the layout."""
        return next(self._in_utf8([self.head])).decode("utf-8", MARK_ERRORS)

    def chunks(self) -> Iterator[bytes]:
        chunk = self.head
        while chunk:
            yield chunk
            if self._bytes.is_quiet:
                yield b""
            chunk = self._next_chunk()

    def utf8_chunks(self) -> Iterator[bytes]:
        """The text without its BOM. Bytes that did not decode are invalid in the result too."""
        return self._in_utf8(self.chunks())

    def text_chunks(self) -> Iterator[str]:
        """The same as strings, with UNDECODABLE in place of bad bytes."""
        rest = b""
        for chunk in self.utf8_chunks():
            text, n_used = codecs.utf_8_decode(rest := rest + chunk, MARK_ERRORS)
            rest = rest[n_used:]
            yield text
        if rest:
            yield UNDECODABLE

    def text(self, limit: int) -> str:
        """The whole text, refused as soon as it passes `limit` characters."""
        pieces, length = [], 0
        for piece in self.text_chunks():
            pieces.append(piece)
            length += len(piece)
            if length > limit:
                raise self.options.too_long(self.name)
        text = "".join(pieces)
        if (index := text.find(UNDECODABLE)) >= 0:
            line = text.count("\n", 0, index) + 1
            raise undecodable(f"{self.name} line {line}", self.encoding)
        return text

    @contextmanager
    def seekable(self) -> Iterator[BinaryIO]:
        """The bytes as a file to move about in, for the formats that keep an index at the end."""
        if self.source.size is not None and not self.is_compressed:
            self._bytes.file.seek(0)
            yield self._bytes.file
            return
        import tempfile

        with tempfile.TemporaryFile() as copy:
            for chunk in self.chunks():
                copy.write(chunk)
                self.check_unpacked_size(copy.tell(), self.position)
            copy.seek(0)
            yield copy

    def check_unpacked_size(self, unpacked: int, packed: int) -> None:
        """Refuse a bomb that would have to be unpacked whole."""
        if unpacked > max(self.options.max_stored, _MAX_PACKING * packed):
            raise LimitError(
                f"{self.name}: unpacks to more than {_MAX_PACKING} times its size, past the "
                "limit; save it in a plainer format, or raise --max-chars"
            )

    def _in_utf8(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        decoder, bom = None, codecs.BOM_UTF8
        try:
            for chunk in chunks:
                if self.encoding is None:
                    is_last = self._bytes.has_ended and len(chunk) < CHUNK_BYTES
                    self.encoding = detect_codec(chunk, is_last, self.name)
                if self.encoding and self.encoding != "utf-8":
                    decoder = decoder or codecs.getincrementaldecoder(self.encoding)(MARK_ERRORS)
                    chunk = decoder.decode(chunk).encode("utf-8", "surrogateescape")
                yield chunk.removeprefix(bom)
                bom = b""
            if decoder and (rest := decoder.decode(b"", True)):
                yield rest.encode("utf-8", "surrogateescape")
        except UnicodeError:  # from a codec that gives up as a whole, as UTF-16 without a BOM
            raise undecodable(self.name, self.encoding) from None

    def _next_chunk(self) -> bytes:
        try:
            return self._read(CHUNK_BYTES)
        except (OSError, EOFError, zlib.error) as error:
            damaged = "damaged or incomplete gzip data: " if self.is_compressed else ""
            raise InputError(f"{self.name}: {damaged}{cause_of(error)}") from None


@contextmanager
def open_stream(source: Source, options: ReadOptions) -> Iterator[Stream]:
    if source.error:
        raise InputError(f"{source.name}: {source.error}")
    try:
        if source.file is not None:
            yield Stream(source, source.file, options)
        elif source.path is not None:
            with open(source.path, "rb") as file:  # noqa: PTH123 - a Path costs as much as a read
                yield Stream(source, file, options)
        elif sys.stdin is None:
            raise InputError("standard input is closed; name a file to read")
        else:
            yield Stream(source, sys.stdin.buffer, options)
    except OSError as error:
        raise InputError(f"{source.name}: {cause_of(error)}") from None
