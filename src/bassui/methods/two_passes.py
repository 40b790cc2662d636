"""Counting df over a run's own texts, whose words wait on disk until they are summarized."""

import pickle
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import Any

from msgspec.structs import astuple

from bassui.bulk.run import Run, Step
from bassui.errors import BassuiError
from bassui.methods.analysis import Analysis
from bassui.methods.base import Summarizer
from bassui.methods.length import Length
from bassui.methods.summary import Summary
from bassui.records.batch import Batch
from bassui.records.record import Failure, Record
from bassui.text.document import Document, split
from bassui.weights.frequencies import DocumentFrequencies, add_up, check_enough_documents, table_of
from bassui.words.words import Segmenter, Words


class _Tokenized(Document, frozen=True, gc=False, eq=False, kw_only=True):
    found_words: Words


class _SpilledBatch(Batch):
    path: Path
    max_chars: int

    def records(self) -> list[Any]:
        items = pickle.loads(self.path.read_bytes())
        self.path.unlink()
        return [item if isinstance(item, Failure) else self._document(*item) for item in items]

    def _document(self, record: Record, words: Words) -> Document:
        # Splitting costs less than pickling the sentences would.
        return _Tokenized(*astuple(split(record, max_chars=self.max_chars)), found_words=words)


@contextmanager
def counted(run: Run, summarizer: Summarizer, length: Length) -> Iterator[Step[Summary]]:
    """Make the first pass, leave `run` ready for the second, and give that one's step."""
    spilled, failures = list[Batch](), list[Failure]()

    def tables(folder: Path) -> Iterator[DocumentFrequencies]:
        step, pack = partial(_tokenize, summarizer.segmenter), partial(_spill, folder)
        for outcome in run.outcomes("Counting", step, pack):
            table, path = outcome.packed
            spilled.append(_SpilledBatch(path, run.max_chars, size=1, work=0))
            failures.extend(outcome.failures[:1])  # the second pass reports them all
            yield table

    with TemporaryDirectory(prefix="bassui-") as folder, closing(run.pool):
        total = add_up(tables(Path(folder)))
        unread = f". Some could not be read: {failures[0].error}" if failures else ""
        check_enough_documents(total.n_documents, unread)
        run.batches, run.total_bytes = spilled, len(spilled)
        yield partial(_summarize, summarizer.with_options(frequencies=total), length)


def _summarize(summarizer: Summarizer, length: Length, document: Any) -> Summary:
    analysis = Analysis(document, document.found_words, summarizer.segmenter)
    return summarizer.apply(analysis, length)


def _tokenize(segmenter: Segmenter, document: Document) -> tuple[Record | None, Words]:
    return document.record, Words.of_document(document, segmenter)


def _spill(folder: Path, results: list[Any]) -> tuple[DocumentFrequencies, Path]:
    try:
        with NamedTemporaryFile(dir=folder, delete=False) as file:
            pickle.dump(results, file, pickle.HIGHEST_PROTOCOL)
    except OSError as error:
        raise BassuiError(
            f"cannot write temporary files in {folder.parent}: {error.strerror}. "
            "--df input needs about three times the inputs' size there; set TMPDIR to move them"
        ) from error
    return table_of([one[1] for one in results if not isinstance(one, Failure)]), Path(file.name)
