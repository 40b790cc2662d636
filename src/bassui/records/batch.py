"""The unit of work that passes from the reading process to a worker."""

from collections.abc import Iterable, Iterator, Sized
from typing import Any

import msgspec

from bassui.records.record import Record, Row

BATCH_BYTES = 256 * 1024
# Every record costs something, however short its text.
RECORD_OVERHEAD = 100

# Among records, says that the next may be long in coming.
PAUSE: Any = object()


class Batch(msgspec.Struct, kw_only=True):
    """About `BATCH_BYTES` of input, cheap to pickle."""

    size: int = 0
    """The bytes of input, as stored, that it accounts for."""
    work: int = BATCH_BYTES
    """About how many bytes of text it holds."""
    first: int = 0
    """The position of its first record among those of a caller, who gave no file."""
    is_single_document: bool = False
    """Whether the inputs as a whole are this one document."""
    is_awaited: bool = False
    """No more input may come until all so far has been answered."""
    header: Row | None = None
    """The columns of a table, where no record may show them."""

    def records(self) -> list[Any]:
        """Parse the batch into records and failures; a caller's own texts stay as they are.

        Raises `InputError` for a named file that is unusable as a whole.
        """
        raise NotImplementedError


class RecordBatch(Batch):
    """Records that are already parsed."""

    items: list[Any]

    def records(self) -> list[Any]:
        return self.items


def in_batches(records: Iterable[Any], singly_until: float = 0) -> Iterator[Batch]:
    """Each record is a batch, and awaited, until they hold `singly_until` bytes in all."""
    items: list[Any] = []
    first = work = 0
    try:
        for record in records:
            if record is not PAUSE:
                items.append(record)
                work += RECORD_OVERHEAD + 3 * _length_of(record)  # three bytes a kanji
            is_awaited = record is PAUSE or singly_until > 0
            if is_awaited or work >= BATCH_BYTES:
                yield RecordBatch(items, work=work, first=first, is_awaited=is_awaited)
                items, first, work, singly_until = [], first + len(items), 0, singly_until - work
    except Exception:
        yield RecordBatch(items, work=work, first=first)  # the records before the damage are good
        raise
    if items:
        yield RecordBatch(items, work=work, first=first)


def _length_of(item: object) -> int:
    if isinstance(item, Record):
        kept = item.row.values if item.row else ()
        return max(item.length, sum(len(v) if isinstance(v, Sized) else 1 for v in kept))
    return len(item if isinstance(item, str) else getattr(item, "text", ""))
