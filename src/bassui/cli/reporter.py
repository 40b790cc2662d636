"""What a run says on standard error: progress, failed records and notes."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from bassui.bulk.run import Observer
from bassui.cli.messages import say
from bassui.errors import InputError
from bassui.records.record import Failure

if TYPE_CHECKING:
    from rich.progress import Progress

SOME_FAILED = 1
MOST_MESSAGES = 10
SECONDS_BEFORE_BAR = 0.5  # a shorter run shows no bar, and never imports rich


class Reporter(Observer, AbstractContextManager["Reporter"]):
    """Watches a run. Leaving it exits with status 1 if any record failed."""

    def __init__(self, is_single_document: bool, prints_results: bool, lists_errors: bool) -> None:
        self.is_single_document = is_single_document
        self.lists_errors = lists_errors
        self.unlisted: list[str] = []
        # A bar would be torn apart by results on the same screen.
        self.may_show_bar = os.isatty(2) and not (prints_results and os.isatty(1))
        self.started = time.monotonic()
        self.bar: Progress | None = None
        self.n_errors = self.n_notes = 0
        self.begin("", None)

    def __exit__(self, error_type: type | None, *_: object) -> None:
        if self.bar is not None:
            self.bar.stop()
        if error_type is InputError and len(self.unlisted) == self.n_records > 0:
            others = f" (all {self.n_records:,} records failed)" if self.n_records > 1 else ""
            raise InputError(self.unlisted[0] + others)
        for error in self.unlisted:
            say(error)
        if error_type is not None:
            return
        if self.n_notes > MOST_MESSAGES:
            say(f"and {self.n_notes - MOST_MESSAGES:,} more summaries are empty or match no query")
        if self.n_errors:
            say(f"{self.n_errors:,} of {self.n_records:,} records failed")
            sys.exit(SOME_FAILED)

    def begin(self, stage: str, total_bytes: int | None) -> None:
        self.stage, self.total_bytes, self.done_bytes = stage, total_bytes, 0
        self.n_records = 0
        if self.bar is not None:
            self.bar.reset(self.bar.task_ids[0], description=stage, total=total_bytes)

    def advance(self, n_bytes: int, n_records: int) -> None:
        self.n_records += n_records
        self.done_bytes += n_bytes
        if (
            self.bar is None
            and self.may_show_bar
            and time.monotonic() - self.started > SECONDS_BEFORE_BAR
        ):
            self.bar = self._start_bar()
        if self.bar is not None:
            self.bar.update(self.bar.task_ids[0], completed=self.done_bytes)

    def fail(self, failure: Failure) -> None:
        if self.is_single_document:
            raise failure.exception()
        if not self.lists_errors:
            self.unlisted.append(failure.error)
        elif self.n_errors < MOST_MESSAGES:
            say(failure.error)
        self.n_errors += 1

    def noting(self, chunks: Iterable[tuple[Any, list[str]]]) -> Iterator[Any]:
        """Pass on each chunk of output, and say the first few of the notes that came with them."""
        for chunk, notes in chunks:
            for note in notes[: max(MOST_MESSAGES - self.n_notes, 0)]:
                say(note)
            self.n_notes += len(notes)
            yield chunk

    def _start_bar(self) -> Progress:
        from rich.console import Console
        from rich.progress import Progress

        bar = Progress(
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        )
        bar.add_task(self.stage, total=self.total_bytes, completed=self.done_bytes)
        bar.start()
        return bar
