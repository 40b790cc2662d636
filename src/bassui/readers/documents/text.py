"""Plain text: the whole file is one document."""

from collections.abc import Iterator

from bassui.readers.stream import Stream
from bassui.records.batch import Batch, RecordBatch
from bassui.records.record import Record


def batches(stream: Stream) -> Iterator[Batch]:
    text = stream.text(stream.options.max_chars)
    record = Record(stream.name, text, place=stream.name, id_is_place=True)
    yield RecordBatch([record], is_single_document=True)
