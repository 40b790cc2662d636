"""From a row of named values, in whatever format, to a Record."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import msgspec

from bassui.errors import InputError, LimitError
from bassui.readers.options import ReadOptions
from bassui.records.batch import Batch, RecordBatch
from bassui.records.fields import Columns, as_id, as_title, content_of, match_columns, no_field
from bassui.records.record import Failure, Record, Row

TITLES_WATCHED = 1000


@lru_cache(maxsize=64)
def find_columns(keys: tuple[str, ...], options: ReadOptions) -> Columns:
    keys += tuple(name for name, _ in options.partition)
    return match_columns(keys, options.annotations, options.named_fields)


def to_record(
    fields: Any, default_id: str | None, place: str, options: ReadOptions, row: Row | None = None
) -> Record | Failure:
    """Make a Record of parsed `fields`, or say why not. `row` is for what a dict cannot hold."""
    if isinstance(fields, str):
        fields = {options.text_field or "text": fields}
    if type(fields) is dict:
        record = _to_record(fields, default_id, place, options)
    else:
        cause = f'expected an object such as {{"text": "…"}}, got {fields!r:.40}'
        record = Failure(default_id, f"{place}: {cause}")
        fields = {options.text_field or "text": fields}
    if not options.keep_columns:
        return record
    return keeping(record, row or Row(tuple(fields), list(fields.values())), options)


def keeping(record: Record | Failure, row: Row, options: ReadOptions) -> Record | Failure:
    """`record` with its `row`, if rows are kept."""
    if not options.keep_columns:
        return record
    if more := {name: value for name, value in options.partition if name not in row.names}:
        row = Row((*row.names, *more), [*row.values, *more.values()], row.types)
    return msgspec.structs.replace(record, row=row)


def _to_record(
    row: dict[Any, Any], default_id: str | None, place: str, options: ReadOptions
) -> Record | Failure:
    columns = find_columns(tuple(row), options)
    if options.partition:
        row = dict(options.partition) | row
    record_id = row.get(columns.id)
    if type(record_id) is not int and not (type(record_id) is str and record_id):
        record_id = as_id(record_id)
    if id_is_place := record_id is None:
        record_id = default_id
    text, title = row.get(columns.text), row.get(columns.title)
    if title is not None:
        title = as_title(title)
    if type(text) is str and not columns.others and not columns.absent:
        record = Record(record_id, text, None, title, place=place, id_is_place=id_is_place)
        length = len(text)
    else:
        try:
            _check_present(row, columns, options)
            fields = content_of(row, columns)
        except InputError as error:
            return Failure(record_id, f"{place}: {error}")
        record = Record(record_id, title=title, place=place, id_is_place=id_is_place, **fields)
        length = record.length
    if length > options.max_chars:
        return Failure(record_id, str(options.too_long(place)), LimitError)
    return record


def watch_titles(
    batches: Iterator[Batch], title_field: str, warn: Callable[[str], None]
) -> Iterator[Batch]:
    """Pass the batches on, and `warn` if `title_field` gives none of the first records a title.

    JSON has no header to check the name against, and any one record may well have no title.
    """
    n_read, is_suspect = 0, False
    for batch in batches:
        items = batch.records()
        yield RecordBatch(items, **{name: getattr(batch, name) for name in Batch.__struct_fields__})
        # A file that is one document has no fields, and its id is its place.
        rows = [item for item in items if isinstance(item, Record) and item.id != item.place]
        if any(row.title for row in rows):
            is_suspect = False
            break
        is_suspect |= bool(rows)
        if (n_read := n_read + len(items)) >= TITLES_WATCHED:
            break
    if is_suspect:
        warn(f"no record so far has a title in a field {title_field!r}; check --title-field")
    yield from batches


def _check_present(row: dict[Any, Any], columns: Columns, options: ReadOptions) -> None:
    if not columns.has_text:
        raise InputError(no_field("text", options.text_field, row))
    for field, name in columns.absent:
        if field != "title":  # see watch_titles
            raise InputError(no_field(field, name, row))
