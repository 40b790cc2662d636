"""Which sentences count as important: by judges' votes, or by a reference summary."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from bassui.errors import InputError
from bassui.methods.analysis import Analysis
from bassui.records.record import Record
from bassui.words._rouge import Rouge
from bassui.words.words import ROUGE_SEGMENTER, Words

MAX_JUDGES = 1_000_000
LONG_SUMMARY = 60  # words; beside a longer one, merit would go to the longest sentences


class Votes(NamedTuple):
    counts: NDArray[np.int64]
    """How many judges chose each sentence."""
    n_judges: int | None
    """None where the record gives only totals."""


class Merit(NamedTuple):
    """How good each sentence is, on any scale. The best count most, as only they are chosen."""

    of_sentences: NDArray[np.float64]
    summary_words: int = 0
    """The length of the reference summary that it comes from, if it does."""

    @classmethod
    def by_votes(cls, votes: Votes, labels: NDArray[np.bool_]) -> Self:
        return cls(labels * votes.counts.astype(float) ** 2)

    @classmethod
    def by_summary(cls, analysis: Analysis, reference: Words) -> Self:
        """The summary's bigrams that a sentence has, times a rough F-measure of its own."""
        words = analysis.cut_by(ROUGE_SEGMENTER).words
        n_words, base = np.diff(words.starts), len(reference.vocabulary) + 1
        wanted = reference.ids.astype(np.int64)
        ids = reference.vocabulary.find_all(words.vocabulary)[words.ids].astype(np.int64)
        bigrams, sentence = ids[:-1] * base + ids[1:], np.arange(len(n_words)).repeat(n_words)
        is_hit = np.isin(bigrams, wanted[:-1] * base + wanted[1:]) & (np.diff(sentence) == 0)
        distinct = np.unique(sentence[1:][is_hit] * base**2 + bigrams[is_hit])
        hits = np.bincount(distinct // base**2, minlength=len(n_words))
        return cls(hits**2 / (n_words + min(len(wanted), LONG_SUMMARY)), len(wanted))

    @classmethod
    def of(cls, record: Record, analysis: Analysis, labels: NDArray[np.bool_]) -> Self:
        """From whichever gave `labels`, the votes or the summary."""
        if (votes := count_votes(record, len(labels))) is not None:
            return cls.by_votes(votes, labels)
        return cls.by_summary(analysis, Words.of_sentences([record.summary or ""], ROUGE_SEGMENTER))


def label_sentences(record: Record, analysis: Analysis, threshold: int = 1) -> NDArray[np.bool_]:
    """Whether each sentence has `threshold` votes or, with no votes, is in the best extract."""
    n_sentences = len(analysis.document.texts)
    if (votes := count_votes(record, n_sentences)) is not None:
        return votes.counts >= threshold
    if record.summary is None:
        raise InputError("there is nothing to learn from; give it judges, votes or a summary")
    labels = in_best_extract(analysis, Words.of_sentences([record.summary], ROUGE_SEGMENTER))
    if not labels.any():
        raise InputError("its summary shares no word with its text")
    return labels


def in_best_extract(analysis: Analysis, reference: Words) -> NDArray[np.bool_]:
    words = analysis.cut_by(ROUGE_SEGMENTER).words
    labels = np.zeros(len(words.starts) - 1, bool)
    labels[Rouge(words, reference).best_extract()] = True
    return labels


def count_votes(record: Record, n_sentences: int) -> Votes | None:
    """The record's votes, checked against its sentences; None if it has none."""
    counts, n_judges = record.votes, record.n_judges
    if record.judges:
        counts = [0] * n_sentences
        for judge, picks in enumerate(record.judges):
            for index in sorted(set(picks)):
                if not 0 <= index < n_sentences:
                    raise _mismatch(f"judges[{judge}] chose sentence {index}", record, n_sentences)
                counts[index] += 1
        if record.votes and list(record.votes) != counts:
            raise InputError("its votes are not the totals of its judges; give only one of them")
        if n_judges is not None and n_judges < len(record.judges):
            raise InputError(f"n_judges is {n_judges}, but judges lists {len(record.judges)}")
        n_judges = n_judges or len(record.judges)
    elif counts is None or (len(counts) == 0 and record.summary):
        return None
    if len(counts) != n_sentences:
        raise _mismatch(f"votes has {len(counts):,} numbers", record, n_sentences)
    if n_judges is not None and not 1 <= n_judges <= MAX_JUDGES:
        raise InputError(f"n_judges must be from 1 to {MAX_JUDGES:,}; got {n_judges}")
    for index, count in enumerate(counts):
        if not 0 <= count <= (n_judges or MAX_JUDGES):
            bounds = f"from 0 to n_judges ({n_judges})" if n_judges else "a count of judges"
            raise InputError(f"votes[{index}] is {count}, and must be {bounds}")
    return Votes(np.array(counts, np.int64), n_judges)


def _mismatch(fact: str, record: Record, n_sentences: int) -> InputError:
    message = f"{fact}, but the text has {n_sentences:,} sentences, numbered from 0"
    if record.paragraphs is None:
        message += "; see them with `bassui split`, or give your own as `paragraphs`"
    return InputError(message)
