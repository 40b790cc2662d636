"""Reading records from files, folders and standard input."""

import os
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import msgspec

from bassui.errors import InputError, OptionError
from bassui.readers.detection import batches_in, declared_format
from bassui.readers.options import ReadOptions
from bassui.readers.sources import Paths, Source, find_sources
from bassui.readers.stream import open_stream
from bassui.readers.tables.rows import watch_titles
from bassui.records.batch import BATCH_BYTES, RECORD_OVERHEAD, Batch, RecordBatch
from bassui.records.record import Failure, Record
from bassui.terminal import warn
from bassui.text.document import MAX_CHARS


class FileBatch(Batch):
    """Small files, which the worker opens itself."""

    sources: list[Source]
    options: ReadOptions

    def records(self) -> list[Record | Failure]:
        return [
            record
            for source in self.sources
            for batch in _batches_of(source, self.options)
            for record in batch.records()
        ]


def read(
    *inputs: str | os.PathLike[str] | BinaryIO,
    text_field: str | None = None,
    id_field: str | None = None,
    title_field: str | None = None,
    summary_field: str | None = None,
    query_field: str | None = None,
    group_field: str | None = None,
    encoding: str | None = None,
    input_format: str | None = None,
    max_chars: int = MAX_CHARS,
    annotations: bool = True,
) -> Iterator[Record]:
    """Read the records of files and folders lazily, in order.

    Args:
        inputs: Paths of files or folders, or open binary files; "-" is standard input.
        text_field: The field or column that holds the text, if not a usual one.
        id_field: The one that holds the id.
        title_field: The one that holds the title. If JSON seems to lack it, a warning is logged.
        summary_field: The one that holds a reference summary.
        query_field: The one that holds each record's own query.
        group_field: The one whose value tells which records belong together.
        encoding: Such as "utf-8" or "cp932". By default it is detected.
        input_format: Such as "csv". By default the suffix or the content decides.
        max_chars: The longest text accepted.
        annotations: Whether to read and check genres, judgments and reference summaries.

    Raises:
        InputError: At a record that cannot be read.
    """
    if not inputs:
        raise OptionError("read needs the path of at least one file or folder")
    options = ReadOptions(
        text_field=text_field,
        id_field=id_field,
        title_field=title_field,
        summary_field=summary_field,
        query_field=query_field,
        group_field=group_field,
        encoding=encoding,
        input_format=input_format,
        max_chars=max_chars,
        annotations=annotations,
    )
    batches = read_batches(inputs, options)
    return _good_records(watch_titles(batches, title_field, warn) if title_field else batches)


def read_batches(inputs: Paths, options: ReadOptions) -> Iterator[Batch]:
    """Cut the inputs into batches, lazily and in order. There is always at least one.

    The first batch's `is_single_document` tells one plain document from records. An input that
    is unusable as a whole raises `InputError`, here or from `Batch.records`; such a file inside
    a folder gives a `Failure`.
    """
    passed_over: list[str] = []
    return read_sources(find_sources(inputs, passed_over), passed_over, len(inputs), options)


def read_sources(
    sources: Iterable[Source], passed_over: list[str], n_inputs: int, options: ReadOptions
) -> Iterator[Batch]:
    """As `read_batches`, given what `find_sources` makes of `n_inputs` inputs."""
    waiting: list[Source] = []
    weight = 0
    for source in sources:
        is_alone = n_inputs == 1 and not source.in_folder
        source_weight = None if is_alone else _weight_in_batch(source, options)
        if waiting and (source_weight is None or weight + source_weight > BATCH_BYTES):
            yield _file_batch(waiting, options)
            waiting, weight = [], 0
        if source_weight is not None:
            waiting.append(source)
            weight += source_weight
            continue
        for batch in _batches_of(source, options):
            batch.is_single_document &= is_alone
            yield batch
    if waiting or not n_inputs:
        yield _file_batch(waiting, options)
    if passed_over:
        more = f" and {len(passed_over) - 3:,} more" if len(passed_over) > 3 else ""
        warn(f"hidden and system files were not read: {', '.join(passed_over[:3])}{more}")


def _good_records(batches: Iterator[Batch]) -> Iterator[Record]:
    for batch in batches:
        for record in batch.records():
            if isinstance(record, Failure):
                raise record.exception()
            yield record


def _weight_in_batch(source: Source, options: ReadOptions) -> int | None:
    """What a file adds to a FileBatch, or None if it has to be streamed from this process."""
    if source.size is None or source.name.startswith(("/dev/", "/proc/")):
        return None  # a worker has other descriptors
    format = declared_format(source, options)
    is_packed = source.name.lower().endswith(".gz") or (format and format.is_packed)
    weight = RECORD_OVERHEAD + source.size * (10 if is_packed else 1)
    return weight if weight <= BATCH_BYTES or (format and format.is_document) else None


def _file_batch(sources: list[Source], options: ReadOptions) -> Batch:
    return FileBatch(sources, options, size=sum(source.size or 0 for source in sources))


def _batches_of(source: Source, options: ReadOptions) -> Iterator[Batch]:
    """Yield at least one batch, with sizes that add up to the file's."""
    position, is_empty, header = 0, True, None
    failure: list[Record | Failure] = []
    if source.partition:
        options = msgspec.structs.replace(options, partition=source.partition)
    try:
        with open_stream(source, options) as stream:
            for batch in batches_in(stream):
                batch.size, position = stream.position - position, stream.position
                is_empty = False
                yield batch
            header = stream.header
    except InputError as error:
        if not source.in_folder:
            raise
        failure.append(Failure(source.name, str(error)))
    rest = max((source.size or 0) - position, 0)
    if failure or rest or is_empty:
        yield RecordBatch(failure, size=rest, header=header)
