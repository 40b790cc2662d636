"""`evaluate`: methods against votes or reference summaries."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any, Unpack

from bassui.errors import InputError, OptionError, check_integer
from bassui.evaluation.bootstrap import MIN_FOR_INTERVAL, percentiles, resampled_means
from bassui.evaluation.cases import Records, overall_and_by_genre
from bassui.evaluation.compared import LEAD, Methods, labelled
from bassui.evaluation.comparison import Comparison, Scoring
from bassui.evaluation.results import Evaluation
from bassui.evaluation.scores import Score
from bassui.methods.base import ChoiceOptions
from bassui.methods.learned.trained import LearnerOptions
from bassui.methods.length import UNLIMITED, Length
from bassui.methods.registry import DEFAULT_METHOD
from bassui.text.document import MAX_CHARS
from bassui.weights.frequencies import Frequencies

DEFAULT_METHODS = (DEFAULT_METHOD, "dbs")
DEFAULT_RATIO = 0.2
DEFAULT_FOLDS = 10


class ComparedOptions(LearnerOptions, ChoiceOptions): ...


def evaluate(
    records: Records,
    methods: Methods = DEFAULT_METHODS,
    *,
    threshold: int | Iterable[int] = 1,
    sentences: int | Iterable[int] | None = None,
    ratio: float | Iterable[float] | None = None,
    chars: int | Iterable[int] | None = None,
    frequencies: Frequencies = None,
    folds: int = DEFAULT_FOLDS,
    seed: int = 0,
    workers: int | None = None,
    max_chars: int = MAX_CHARS,
    **options: Unpack[ComparedOptions],
) -> Evaluation:
    """Score methods, LEAD and a random baseline against votes or reference summaries.

    Args:
        records: A path, or records or dicts that have `judges`, `votes` or a `summary`.
        methods: One or several, or a dict that labels them. Each is a name ("all" for every one),
            a summarizer, a saved model's path, or a function like `DT.fit`. Those that need
            training are cross-validated by document.
        threshold: The votes that make a sentence important. It and each length may be a list.
        sentences: A length, by default 3 against summaries.
        ratio: A length, by default 0.2 against votes.
        chars: A length.
        frequencies: "input" (the default, given 10 documents), "bundled", a table or its path.
        folds: For cross-validation.
        seed: For the folds, the random baseline, the intervals and the methods' own draws.
        workers: The number of processes that read and tokenize.
        max_chars: The longest text accepted.
        options: Those of the methods that are given by name.
    """
    thresholds = as_thresholds(threshold)
    lengths = as_lengths(sentences=sentences, ratio=ratio, chars=chars)
    comparison = Comparison(
        records, labelled(methods), frequencies, folds, seed, workers, max_chars, options
    )
    scorings = []
    if any(case.votes for case in comparison.cases):
        scorings += score_votes(comparison, thresholds, lengths or [Length.of(ratio=DEFAULT_RATIO)])
    if any(case.reference is not None for case in comparison.cases):
        scorings.append(comparison.against_summaries(lengths or [Length.of()]))
    if not scorings:
        raise InputError(comparison.notes[-1])
    scores = [score for scoring in scorings for score in scores_of(scoring, comparison.seed)]
    return Evaluation(comparison.setup(), comparison.notes, scores)


def as_thresholds(given: int | Iterable[int]) -> list[int]:
    if thresholds := {check_integer("threshold", one, 1) for one in _several(given)}:
        return sorted(thresholds)
    raise OptionError("give at least one threshold")


def as_lengths(**given: Any) -> list[Length]:
    """The distinct lengths in keywords of `Length.of`, each one value, several or None."""
    lengths = [
        Length.of(**{unit: one})
        for unit, values in given.items()
        if values is not None
        for one in _several(values)
    ]
    return list(dict.fromkeys(lengths))


def _several(given: object) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def score_votes(
    comparison: Comparison, thresholds: list[int], lengths: Sequence[Length]
) -> list[Scoring]:
    """A scoring for each threshold that some sentence reaches."""
    most = max(int(case.votes.counts.max()) for case in comparison.cases if case.votes)
    scorings = []
    for threshold in thresholds:
        if positives := comparison.at_threshold(threshold):
            scorings.append(comparison.against_votes(positives, threshold, lengths))
        else:
            advice = "lower the threshold" if most else "check the judges or votes"
            comparison.notes.append(
                f"no sentence reaches K = {threshold} (the highest total is {most}); {advice}"
            )
    return scorings


def scores_of(scoring: Scoring, seed: int) -> Iterator[Score]:
    """The means of every method, overall and by genre, each compared with LEAD's."""
    gains = scoring.values - scoring.values[:, [scoring.methods.index(LEAD)]]
    cells = list(product(scoring.methods, scoring.lengths, scoring.metrics))
    for genre, rows in overall_and_by_genre(scoring.cases).items():
        means = scoring.values[rows].mean(axis=0).ravel().tolist()
        differences = gains[rows].mean(axis=0).ravel().tolist()
        intervals: list[Any] = [None] * len(cells)
        if len(rows) >= MIN_FOR_INTERVAL:
            ends = percentiles(resampled_means(gains[rows], seed))
            intervals = list(map(tuple, ends.reshape(-1, 2).tolist()))
        for cell, (method, length, metric) in enumerate(cells):
            yield Score(
                method=method,
                genre=genre,
                metric=metric,
                threshold=scoring.threshold,
                ratio=length.ratio,
                sentences=None if length.sentences == UNLIMITED else length.sentences,
                chars=None if length.chars == UNLIMITED else length.chars,
                documents=len(rows),
                mean=means[cell],
                difference=differences[cell],
                interval=intervals[cell],
            )
