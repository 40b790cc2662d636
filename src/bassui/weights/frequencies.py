"""In how many documents each word occurs."""

import functools
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from bassui.atomic import replacing
from bassui.bulk.run import Run
from bassui.errors import InputError, OptionError, check_integer, check_path
from bassui.records import columns
from bassui.records.record import Failure
from bassui.saved import load_once
from bassui.text.document import MAX_CHARS, TextLike
from bassui.weights._tfidf import inverse_frequencies
from bassui.weights.table_file import encode_table, read_table
from bassui.words._vocabulary import Vocabulary
from bassui.words.words import DEFAULT_SEGMENTER, Segmenter, Words, check_segmenter

BUNDLED_PATH = Path(__file__).with_name("bundled.df.gz")
# With fewer documents than this, their own df cannot tell common words from rare ones.
MIN_DOCUMENTS = 10
_WORDS_IN_A_BATCH = 8000  # or so; room for them spares a vocabulary its growing


class DocumentFrequencies:
    """An unchanging table of document frequencies. Make one with `count` or `load`."""

    def __init__(self, vocabulary: Vocabulary, counts: NDArray[np.int64], n_documents: int) -> None:
        self._vocabulary = vocabulary
        self._counts = np.require(counts, np.int64, ["C", "A"])
        self.n_documents = n_documents
        self.is_bundled = False

    @classmethod
    def count(
        cls,
        texts: Iterable[TextLike] | Run,
        *,
        segmenter: Segmenter = DEFAULT_SEGMENTER,
        workers: int | None = None,
        max_chars: int = MAX_CHARS,
    ) -> DocumentFrequencies:
        """Count in how many of the texts each word occurs.

        Args:
            texts: Strings, records or dicts. A column's missing cells are not documents.
            segmenter: What finds the words: "native" or "mecab".
            workers: The number of processes: by default one a core, and none for a small input.
            max_chars: The longest text accepted.
        """
        check_segmenter(segmenter)
        if columns.is_column(texts):
            texts = columns.present_cells(texts)
        run = Run.over(texts, "count", workers, max_chars)
        step = functools.partial(Words.of_document, segmenter=segmenter)
        return add_up(run.packed("Counting", step, table_of))

    @classmethod
    @functools.cache
    def bundled(cls) -> Self:
        """The table that ships with bassui, counted over 14,391 Japanese articles."""
        table = cls.load(BUNDLED_PATH)
        table.is_bundled = True
        return table

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Open a table that `save` or `bassui df` wrote."""
        return cls(*read_table(Path(check_path(path))))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the table, replacing an older file only once the new one is complete."""
        with replacing(path) as file:
            file.write(self.to_bytes())

    def to_bytes(self) -> bytes:
        """The content of the table's file. Equal tables give the same bytes."""
        return encode_table(self.most_common(), self.n_documents)

    def most_common(self, n: int | None = None) -> list[tuple[str, int]]:
        """The `n` words in most documents, or all of them, each with its count."""
        items = zip(self._vocabulary.to_list(), self._counts.tolist(), strict=True)
        return sorted(items, key=lambda item: (-item[1], item[0]))[:n]

    def without_rare(self, min_count: int) -> Self:
        """A smaller table. As an unseen word has df = 1, `min_count=2` changes no weight."""
        kept = np.flatnonzero(self._counts >= check_integer("min_count", min_count, 1))
        words, vocabulary = self._vocabulary.to_list(), Vocabulary(len(kept))
        vocabulary.add_words([words[id] for id in kept.tolist()])
        return type(self)(vocabulary, self._counts[kept], self.n_documents)

    def idf(self, vocabulary: Vocabulary) -> NDArray[np.float64]:
        """log(N / df) for each word of `vocabulary`."""
        return self._idf.take(self._vocabulary.find_all(vocabulary))

    @functools.cached_property
    def _idf(self) -> NDArray[np.float64]:
        """By word id; the last item, which the id -1 reaches, is for unseen words."""
        if not self.n_documents:
            raise InputError("this df table was counted over no documents, so it gives no weights")
        return inverse_frequencies(self._counts, self.n_documents)

    def __getitem__(self, word: str) -> int:
        """The number of documents that hold `word`, in any width or case."""
        if not isinstance(word, str):
            raise InputError(f"a df table is looked up by word; got {word!r:.40}")
        ids = self._vocabulary.find_all(Words.from_lists([[word]]).vocabulary)
        return int(self._counts[ids[ids >= 0]].sum())

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self[word] > 0

    def __iter__(self) -> Iterator[str]:
        """The words, in no fixed order."""
        return iter(self._vocabulary.to_list())

    def __len__(self) -> int:
        return len(self._vocabulary)

    def __add__(self, other: DocumentFrequencies) -> DocumentFrequencies:
        if not isinstance(other, DocumentFrequencies):
            return NotImplemented
        return add_up([self, other])

    def __radd__(self, other: int) -> Self:
        """Lets `sum` add tables up."""
        return self if other == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, DocumentFrequencies):
            return NotImplemented
        if (self.n_documents, len(self)) != (other.n_documents, len(other)):
            return False
        ids = self._vocabulary.find_all(other._vocabulary)
        return bool((ids >= 0).all() and (self._counts[ids] == other._counts).all())

    def __hash__(self) -> int:
        return hash((self.n_documents, len(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        if self.is_bundled:
            return DocumentFrequencies.bundled, ()
        return DocumentFrequencies, (self._vocabulary, self._counts, self.n_documents)

    def __repr__(self) -> str:
        return f"<DocumentFrequencies: {len(self):,} words in {self.n_documents:,} documents>"


Frequencies = DocumentFrequencies | str | PathLike[str] | None
"""A table, the path of one, or None for the bundled one."""


def as_table(table: Frequencies) -> DocumentFrequencies | None:
    if table is None or isinstance(table, DocumentFrequencies):
        return table
    if not isinstance(table, str | PathLike) or table == "input":
        raise OptionError(
            "frequencies must be a table from DocumentFrequencies.count, or the path of one; "
            f"got {table!r:.60}"
        )
    return None if table == "bundled" else load_once(DocumentFrequencies.load, table)


def check_enough_documents(n_documents: int, remark: str = "") -> None:
    if n_documents < MIN_DOCUMENTS:
        raise InputError(
            f"counting df over the input needs at least {MIN_DOCUMENTS} documents to tell common "
            f"words from rare ones, and got {n_documents}; use --df bundled{remark}"
        )


def table_of(documents: Iterable[Words | Failure]) -> DocumentFrequencies:
    vocabulary = Vocabulary(_WORDS_IN_A_BATCH)
    ids = [vocabulary.add_all(one.vocabulary) for one in documents if not isinstance(one, Failure)]
    counts = np.bincount(np.concatenate([np.empty(0, np.intp), *ids]))
    return DocumentFrequencies(vocabulary, counts, len(ids))


def add_up(tables: Iterable[DocumentFrequencies]) -> DocumentFrequencies:
    vocabulary, totals, n_documents = Vocabulary(), np.zeros(0, np.int64), 0
    for table in tables:
        ids = vocabulary.add_all(table._vocabulary)
        if len(vocabulary) > len(totals):
            totals = np.pad(totals, (0, len(vocabulary)))
        np.add.at(totals, ids, table._counts)
        n_documents += table.n_documents
    return DocumentFrequencies(vocabulary, totals[: len(vocabulary)].copy(), n_documents)
