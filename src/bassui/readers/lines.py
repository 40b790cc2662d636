"""Cutting a stream into lines, in bounded memory and with next to no work per byte."""

import io
from collections.abc import Iterator

from bassui.errors import LimitError
from bassui.readers.stream import Stream

# The end of an overlong line is sought for this many times the limit: a gzip bomb has none.
_PATIENCE = 20


def line_blocks(stream: Stream) -> Iterator[bytes | None]:
    """Yield runs of whole lines in UTF-8, and None for a line that was too long to keep.

    An empty run says that a pipe has gone quiet.
    """
    limit = stream.options.max_stored
    unfinished: list[bytes] = []
    length = 0
    for chunk in _uncut_line_ends(stream):
        if not chunk:
            yield chunk
        end = chunk.rfind(b"\n") + 1
        end = max(end, chunk.rfind(b"\r", end) + 1)
        if end:
            start = 0
            if length > limit:
                yield None
                start = len(chunk.splitlines(keepends=True)[0])
            yield b"".join([*unfinished, memoryview(chunk)[start:end]])
            unfinished, length = [], 0
        unfinished.append(chunk[end:])
        length += len(chunk) - end
        if length > limit:
            unfinished.clear()
        if length > _PATIENCE * limit:
            raise LimitError(
                f"{stream.options.too_long(stream.name)} (a line had no end within "
                f"{_PATIENCE * limit:,} bytes, so the rest of the file was not read)"
            )
    if length:
        yield None if length > limit else b"".join(unfinished)


def split_lines(block: bytes) -> list[bytes]:
    """The lines of `block` with their ends, which may be LF, CRLF or CR."""
    if b"\r" in block:
        return block.splitlines(keepends=True)
    return io.BytesIO(block).readlines()  # uses memchr: several times faster


def count_lines(block: bytes) -> int:
    count = block.count(b"\n")
    return count + block.count(b"\r") - block.count(b"\r\n") if b"\r" in block else count


def _uncut_line_ends(stream: Stream) -> Iterator[bytes]:
    """The stream in chunks that never part a CR from its LF."""
    held = b""
    for chunk in stream.utf8_chunks():
        chunk = held + chunk
        held = b"\r" if chunk.endswith(b"\r") else b""
        yield chunk.removesuffix(held)
    if held:
        yield held
