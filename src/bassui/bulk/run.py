"""The one way to work through many records: in batches, in order, on as many cores as pay."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from functools import cache, partial
from typing import Any

import msgspec

from bassui.bulk.pool import Pool
from bassui.errors import BassuiError, DependencyError, InputError, check_integer
from bassui.records import columns
from bassui.records.batch import BATCH_BYTES, Batch, in_batches
from bassui.records.fields import as_record, id_of
from bassui.records.record import Failure, Record, failure_of
from bassui.text.document import MAX_CHARS, Document, not_a_text, split

# Workers take about as long to start as one core takes over this much text.
BYTES_BEFORE_WORKERS = 2_000_000

type Step[Made] = Callable[[Document], Made]
type Pack[Made, Packed] = Callable[[list[Made | Failure]], Packed]


class Outcome[Packed](msgspec.Struct):
    """What came of one batch."""

    n_records: int
    failures: list[Failure]
    packed: Packed


class Observer:
    """Hears how a run goes. This one stops it at the first failure, as Python callers expect."""

    def begin(self, stage: str, total_bytes: int | None) -> None:
        """A pass over the records starts."""

    def advance(self, n_bytes: int, n_records: int) -> None:
        """A batch is done."""

    def fail(self, failure: Failure) -> None:
        raise failure.exception()


class Forgiving(Observer):
    def fail(self, failure: Failure) -> None:
        """The run goes on."""


class Run:
    """Batches of records, which hold `total_bytes` where that is known, and processes for them."""

    def __init__(
        self,
        batches: Iterable[Batch],
        workers: int | None = None,
        max_chars: int = MAX_CHARS,
        observer: Observer | None = None,
        total_bytes: int | None = None,
    ) -> None:
        self.pool = Pool(workers)
        self.max_chars = check_integer("max_chars", max_chars, 1)
        self.observer = observer or Observer()
        self._work = total_bytes if total_bytes and total_bytes > BYTES_BEFORE_WORKERS else 0
        self.batches, self.total_bytes = batches, total_bytes

    @staticmethod
    def over(
        texts: Any,
        caller: str,
        workers: int | None,
        max_chars: int,
        *,
        annotations: bool = False,
        is_eager: bool = False,
    ) -> Run:
        """A run over a caller's own texts, records or dicts; a `Run` stays as it is.

        One that `is_eager` answers each text before it asks for the next, until workers start.
        """
        if isinstance(texts, Run):
            return texts
        items = _portable(columns.many_texts(texts, caller), annotations)
        singly_until = math.inf if workers == 1 else BYTES_BEFORE_WORKERS
        return Run(in_batches(items, singly_until if is_eager else 0), workers, max_chars)

    def each[Made](self, stage: str, step: Step[Made]) -> Iterator[Made]:
        """Yield what `step` makes of each record. The observer hears of a failure in its turn."""
        with closing(self.pool):
            for outcome in self.outcomes(stage, step, list):
                for result in outcome.packed:
                    if isinstance(result, Failure):
                        self.observer.fail(result)
                    else:
                        yield result

    def packed[Made, Packed](
        self, stage: str, step: Step[Made], pack: Pack[Made, Packed]
    ) -> Iterator[Packed]:
        """As `each`, but yield what `pack` makes of a batch's results, where they were made."""
        with closing(self.pool):
            for outcome in self.outcomes(stage, step, pack):
                for failure in outcome.failures:
                    self.observer.fail(failure)
                yield outcome.packed

    def outcomes[Made, Packed](
        self, stage: str, step: Step[Made], pack: Pack[Made, Packed]
    ) -> Iterator[Outcome[Packed]]:
        """One pass, which leaves the failures to the caller and the workers running."""
        self.observer.begin(stage, self.total_bytes)
        function = partial(_process, step, pack, self.max_chars)
        for batch, outcome in self.pool.map(function, self.batches, self._stays_here):
            self.observer.advance(batch.size, outcome.n_records)
            yield outcome

    def _stays_here(self, batch: Batch) -> bool:
        self._work += batch.work
        return batch.is_awaited or self._work <= BYTES_BEFORE_WORKERS


def _process[Made, Packed](
    step: Step[Made], pack: Pack[Made, Packed], max_chars: int, batch: Batch
) -> Outcome[Packed]:
    _keep_heap()
    # One stage at a time, so that the processor's caches and predictors stay with its code.
    documents = _attempt(lambda item: split(item, max_chars=max_chars), batch.records(), batch)
    results = _attempt(step, documents, batch)
    failures = [one for one in results if isinstance(one, Failure)]
    return Outcome(len(results), failures, pack(results))


def _attempt[Made](
    stage: Callable[[Any], Made], items: list[Any], batch: Batch
) -> list[Made | Failure]:
    results: list[Made | Failure] = []
    for item in items:
        try:
            results.append(item if isinstance(item, Failure) else stage(item))
        except DependencyError:  # not specific to this record
            raise
        except BassuiError as error:
            results.append(failure_of(item, batch.first + len(results), error))
    return results


@cache
def _keep_heap() -> None:
    """Stop glibc from giving back a batch's memory, only to fault it in again for the next.

    It keeps up to twice the largest mapped block that has been freed; see mallopt(3).
    """
    bytes(16 * BATCH_BYTES)


def _portable(items: Iterable[Any], annotations: bool) -> Iterator[Any]:
    """Each item as a worker can take it. A dict may have other fields, which need not pickle."""
    for position, item in enumerate(items):
        if isinstance(item, str | Record | Document):
            yield item
        elif not isinstance(item, Mapping):
            yield failure_of(None, position, not_a_text(item))
        else:
            try:
                yield as_record(item, annotations=annotations)
            except InputError as error:
                yield failure_of(Record(id_of(item)), position, error)
