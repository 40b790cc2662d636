"""Results as JSON: an object for one document, and an array for records."""

from collections.abc import Iterable, Iterator

from bassui.writers import jsonl


class Writer(jsonl.Writer):
    def frame(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        if self.is_single_document:
            yield from chunks
            return
        yield b"["
        before = b"\n"
        for lines in filter(None, chunks):
            yield before + lines[:-1].replace(b"\n", b",\n")
            before = b",\n"
        yield b"\n]\n"
