"""Labelled documents, each checked and tokenized once for all that follows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from typing import Any, Self

from bassui.bulk.run import Run
from bassui.errors import InputError
from bassui.methods.analysis import Analysis
from bassui.methods.learned.labels import Votes, count_votes
from bassui.readers.options import ReadOptions
from bassui.readers.reading import read_batches
from bassui.records.record import Record
from bassui.text.document import MAX_CHARS, Document
from bassui.words.words import DEFAULT_SEGMENTER, ROUGE_SEGMENTER, Segmenter, Words

NO_GENRE = "(no genre)"


@dataclass(frozen=True, eq=False, slots=True)
class Case:
    """A document with its votes, the words of its reference summary, or both."""

    genre: str | None
    analysis: Analysis
    votes: Votes | None
    reference: Words | None

    @classmethod
    def of(cls, document: Document, segmenter: Segmenter = DEFAULT_SEGMENTER) -> Self:
        record = document.record or Record()
        if not document.texts:
            raise InputError("the text has no sentence")
        votes = count_votes(record, len(document.texts))
        reference = (
            Words.of_sentences([record.summary], ROUGE_SEGMENTER) if record.summary else None
        )
        if reference is not None and not len(reference.ids):
            reference = None
        if votes is None and reference is None:
            raise InputError("there is nothing to score by; give it judges, votes or a summary")
        analysis = Analysis(document, Words.of_document(document, segmenter), segmenter)
        if reference is not None:
            _ = analysis.cut_by(ROUGE_SEGMENTER).words  # here, on a worker's core
        return cls((record.genre or "").strip() or None, analysis, votes, reference)

    @property
    def n_sentences(self) -> int:
        return len(self.analysis.document.texts)


Records = str | PathLike[str] | Iterable[Record | Mapping[str, Any]] | Run


def as_cases(
    records: Records,
    workers: int | None = None,
    max_chars: int = MAX_CHARS,
    segmenter: Segmenter = DEFAULT_SEGMENTER,
) -> list[Case]:
    """The cases of a file, a folder or some records."""
    if isinstance(records, str | PathLike):
        batches = read_batches([records], ReadOptions(max_chars=max_chars))
        records = Run(batches, workers, max_chars)
    run = Run.over(records, "evaluation", workers, max_chars, annotations=True)
    if not (cases := list(run.each("Reading", partial(Case.of, segmenter=segmenter)))):
        raise InputError("there is no record to score by")
    return cases


def by_genre(cases: Sequence[Case]) -> dict[str, list[int]]:
    """The indices of each genre's cases, the largest genre first."""
    groups = defaultdict(list)
    for index, case in enumerate(cases):
        groups[case.genre or NO_GENRE].append(index)
    return dict(sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])))


def overall_and_by_genre(cases: Sequence[Case]) -> dict[str | None, list[int]]:
    """As `by_genre`, with all the cases first, under None."""
    groups: dict[str | None, list[int]] = {None: list(range(len(cases)))}
    if any(case.genre for case in cases):
        groups.update(by_genre(cases).items())
    return groups
