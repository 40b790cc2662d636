"""Running every method on every document, and scoring what each one picks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bassui.errors import InputError, check_integer
from bassui.evaluation.bootstrap import LEVEL, RESAMPLES, Values
from bassui.evaluation.cases import Case, Records, as_cases
from bassui.evaluation.compared import RANDOM, Compared, MethodOrFit, resolve_all
from bassui.evaluation.folds import assign_folds, held_out_models
from bassui.evaluation.metrics import chance_f1, corrected_f1
from bassui.evaluation.scores import Setup
from bassui.kernels.clustering.xmeans import MAX_SEED
from bassui.methods.base import Scores, Summarizer
from bassui.methods.learned.labels import Merit, in_best_extract
from bassui.methods.learned.trainable import Trainable
from bassui.methods.learned.training import Example
from bassui.methods.length import UNLIMITED, Length
from bassui.records.record import failure_of
from bassui.weights.frequencies import (
    MIN_DOCUMENTS,
    DocumentFrequencies,
    Frequencies,
    as_table,
    check_enough_documents,
    table_of,
)
from bassui.words._rouge import Rouge
from bassui.words.words import DEFAULT_SEGMENTER, ROUGE_SEGMENTER, Segmenter

Labels = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Extracts:
    """What one method made of one document."""

    summarizer: Summarizer
    scores: Scores
    picks: dict[Length, list[int]]


@dataclass(frozen=True)
class Scoring:
    """The methods that could run, measured against one kind of label."""

    cases: list[Case]
    labels: list[Labels]
    """Empty for reference summaries."""
    threshold: int | None
    lengths: Sequence[Length]
    metrics: Sequence[str]
    extracts: dict[str, list[Extracts]]
    values: Values
    """Shape (cases, methods, lengths, metrics)."""

    @property
    def methods(self) -> list[str]:
        return list(self.extracts)

    def averaged(self) -> Scoring:
        """With the mean over the lengths in their place."""
        return replace(self, lengths=[Length()], values=self.values.mean(axis=2, keepdims=True))

    def by_method(self) -> dict[str, Values]:
        """Each document's first metric, averaged over the lengths."""
        return dict(zip(self.methods, self.values[..., 0].mean(axis=2).T, strict=True))

    @cached_property
    def above_chance(self) -> dict[str, Values]:
        """`by_method`, less the mean F1 of as many sentences drawn at random. Not for `chars`."""
        sizes = [(int(labels.sum()), len(labels)) for labels in self.labels]
        margins = self.by_method()
        for method, extracts in self.extracts.items():
            chance = [
                [chance_f1(len(made.picks[one]), m, n, one.count(n)) for one in self.lengths]
                for made, (m, n) in zip(extracts, sizes, strict=True)
            ]
            margins[method] -= np.mean(chance, axis=1)
        del margins[RANDOM]
        return margins


class Comparison:
    """Methods and documents. A method that needs no training summarizes each document once."""

    def __init__(
        self,
        records: Records,
        methods: list[tuple[str, MethodOrFit]],
        frequencies: Frequencies,
        folds: int,
        seed: int,
        workers: int | None,
        max_chars: int,
        options: Mapping[str, Any],
    ) -> None:
        self.n_folds = check_integer("folds", folds, 2)
        self.seed = check_integer("seed", seed, 0, MAX_SEED)
        self.compared = resolve_all(methods, self.seed, options)
        self.cases = as_cases(
            records, workers, max_chars, options.get("segmenter", DEFAULT_SEGMENTER)
        )
        self.table, self.table_source = _table(frequencies, self.cases)
        self.notes = [
            f"{label} was trained beforehand; if on these documents, it scores too high"
            for label, resolved in self.compared.items()
            if isinstance(resolved, Trainable) and resolved.is_trained
        ]
        self._counted: dict[Segmenter, DocumentFrequencies] = {}
        self._kept: dict[str, dict[Case, Extracts]] = {}

    def setup(self) -> Setup:
        trained = [name for name, one in self.compared.items() if not isinstance(one, Summarizer)]
        return Setup(
            documents=len(self.cases),
            methods=list(self.compared),
            cross_validated=trained,
            frequencies=self.table_source,
            folds=self.n_folds,
            seed=self.seed,
            resamples=RESAMPLES,
            level=LEVEL,
        )

    def at_threshold(self, threshold: int) -> dict[Case, Labels]:
        """Which sentences have that many votes, in the documents that have any such."""
        voted = [(case, case.votes.counts >= threshold) for case in self.cases if case.votes]
        return {case: labels for case, labels in voted if labels.any()}

    def against_votes(
        self, positives: Mapping[Case, Labels], threshold: int, lengths: Sequence[Length]
    ) -> Scoring:
        cases, labels = list(positives), list(positives.values())
        extracts = self.run(self.compared, cases, positives.__getitem__, threshold, lengths)
        values = np.empty((len(cases), len(extracts), len(lengths), 1))
        for row, case in enumerate(cases):
            wanted = set(np.flatnonzero(labels[row]).tolist())
            asked = [
                (length, length.count(case.n_sentences) if length.chars == UNLIMITED else None)
                for length in lengths
            ]
            values[row, :, :, 0] = [
                [corrected_f1(made[row].picks[length], wanted, count) for length, count in asked]
                for made in extracts.values()
            ]
        return Scoring(cases, labels, threshold, lengths, ["f1"], extracts, values)

    def against_summaries(self, lengths: Sequence[Length]) -> Scoring:
        references = {case: case.reference for case in self.cases if case.reference is not None}

        @cache
        def labels_of(case: Case) -> Labels:
            return in_best_extract(case.analysis, references[case])

        cases = list(references)
        extracts = self.run(self.compared, cases, labels_of, None, lengths)
        values = np.empty((len(cases), len(extracts), len(lengths), 3))
        for row, (case, reference) in enumerate(references.items()):
            rouge = Rouge(case.analysis.cut_by(ROUGE_SEGMENTER).words, reference)
            values[row] = [
                [rouge.f1(made[row].picks[length]) for length in lengths]
                for made in extracts.values()
            ]
        return Scoring(cases, [], None, lengths, ["rouge1", "rouge2", "rougeL"], extracts, values)

    def run(
        self,
        compared: Mapping[str, Compared],
        cases: list[Case],
        labels_of: Callable[[Case], Labels],
        threshold: int | None,
        lengths: Sequence[Length],
    ) -> dict[str, list[Extracts]]:
        """A method that fails on any document is left out, as its mean would not compare."""
        extracts = {}
        for label, resolved in compared.items():
            try:
                if isinstance(resolved, Summarizer):
                    models = [self._with_table(resolved)] * len(cases)
                    kept = self._kept.setdefault(label, {})
                else:
                    examples = [_example(case, labels_of(case), threshold) for case in cases]
                    folds = assign_folds(cases, self.n_folds, self.seed)
                    fitted = held_out_models(resolved, examples, threshold or 1, folds)
                    by_fold = list(map(self._with_table, fitted))
                    models, kept = [by_fold[fold] for fold in folds], {}
                for case, model in zip(cases, models, strict=True):
                    kept[case] = self._extract(model, case, lengths, kept.get(case))
                extracts[label] = [kept[case] for case in cases]
            except InputError as error:
                where = "against the summaries" if threshold is None else f"at K = {threshold}"
                if (note := f"{label} is left out {where}: {error}") not in self.notes:
                    self.notes.append(note)
        return extracts

    def _with_table(self, summarizer: Summarizer) -> Summarizer:
        """Give the run's df table to a method that takes one and has none of its own."""
        if self.table_source == "bundled" or getattr(summarizer, "frequencies", True) is not None:
            return summarizer
        segmenter = getattr(summarizer, "segmenter", DEFAULT_SEGMENTER)
        if self.table is None and segmenter not in self._counted:
            words = (case.analysis.cut_by(segmenter).words for case in self.cases)
            self._counted[segmenter] = table_of(words)
        return summarizer.with_options(frequencies=self._counted.get(segmenter, self.table))

    def _extract(
        self, summarizer: Summarizer, case: Case, lengths: Sequence[Length], made: Extracts | None
    ) -> Extracts:
        """Add the picks that `made` lacks."""
        try:
            for length in lengths:
                if made is None or length not in made.picks:
                    summary = summarizer.apply(case.analysis, length)
                    made = made or Extracts(summarizer, summary.scores, {})
                    made.picks[length] = summary.picks
        except InputError as error:
            position = self.cases.index(case)
            raise failure_of(case.analysis.document, position, error).exception() from None
        assert made is not None
        return made


def _example(case: Case, labels: Labels, threshold: int | None) -> Example:
    if threshold is not None and case.votes:
        merit = Merit.by_votes(case.votes, labels)
    else:
        assert case.reference is not None
        merit = Merit.by_summary(case.analysis, case.reference)
    return Example(case.analysis.features, labels, case.analysis.document, merit)


def _table(choice: Frequencies, cases: list[Case]) -> tuple[DocumentFrequencies | None, str]:
    """The df table, if one was given, and a word for where the table comes from."""
    if choice == "input" or (choice is None and len(cases) >= MIN_DOCUMENTS):
        check_enough_documents(len(cases))
        return None, "input"
    table = as_table(choice)
    return table, "bundled" if table is None else "given"
