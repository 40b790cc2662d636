"""A bound on a PDF's packed streams, which PDFium would unpack whole and with no limit."""

import re
import zlib
from base64 import a85decode
from contextlib import suppress

from bassui.readers.stream import Stream

_START = re.compile(rb"(?<!end)stream\r?\n")
_DEFLATED = re.compile(rb"[\x08\x18\x28\x38\x48\x58\x68\x78]")
_IMAGE = re.compile(rb"/Subtype\s*/Image")
_STEP_BYTES = 4096


def check_unpacked_size(data: bytes, stream: Stream) -> None:
    position = total = 0

    def inflate(packed: bytes, start: int, n_stored: int | None) -> tuple[bytes, int]:
        """What is deflated at `start`, and where it ends. An inner layer has its outer's size."""
        nonlocal total
        inflater, content, end = zlib.decompressobj(), bytearray(), start
        with suppress(zlib.error):  # encrypted, or for PDFium to judge
            while not inflater.eof and (piece := packed[end : end + _STEP_BYTES]):
                content += (more := inflater.decompress(piece))
                end += len(piece) - len(inflater.unused_data)
                total += len(more)
                stream.check_unpacked_size(total, len(data))
                # Each character of a page will take 100 bytes, so one stream has a tenth.
                stream.check_unpacked_size(10 * len(content), 10 * (n_stored or end - start))
        return bytes(content), end

    while found := _START.search(data, position):
        start = found.end()
        settings = data[max(position, start - 500) : start].rpartition(b" obj")[2]
        content, position = b"", start
        if _IMAGE.search(settings):
            continue  # PDFium leaves the images alone
        if b"/ASCII" in settings:
            position = end if (end := data.find(b"endstream", start)) >= 0 else len(data)
            with suppress(ValueError):
                content = _from_ascii(data[start:position], settings)
        elif _DEFLATED.match(data, start):
            content, position = inflate(data, start, None)
        while _DEFLATED.match(content):
            content, _ = inflate(content, 0, position - start)


def _from_ascii(text: bytes, settings: bytes) -> bytes:
    if b"/ASCII85" in settings:
        return a85decode(text.partition(b"~")[0])
    return bytes.fromhex(text.partition(b">")[0].decode())
