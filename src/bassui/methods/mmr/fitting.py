"""Fitting a stage of the scorer to documents whose summaries or votes are known."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bassui.errors import DependencyError, InputError
from bassui.methods.analysis import Analysis
from bassui.methods.learned.training import Example
from bassui.methods.mmr._marginal import PRIOR_WORDS
from bassui.methods.mmr._scoring import WORDING_PRIOR, WORDING_SLOTS, WORDING_UNIT
from bassui.methods.mmr.scorer import MOST, Expert, Role, Scorer, Stage
from bassui.methods.mmr.signals import WEIGHT_NAMES
from bassui.records.record import Record

try:
    from scipy import sparse
    from sklearn.linear_model import PoissonRegressor, Ridge
except ImportError as error:
    raise DependencyError(
        "training mmr needs the 'train' extra: pip install scikit-learn"
    ) from error

if TYPE_CHECKING:
    from bassui.methods.mmr.summarizer import MMR

Floats = NDArray[np.float64]

# Of a long text, the best sentences and a sample of the rest teach nearly as much as all.
N_BEST, N_SAMPLED = 20, 40

WORDING_FOLDS = 3
WORDING_PENALTY = 144
WORDING_STEPS = 12
WORDING_RANGE = 4  # of its target, which makes good use of a byte for each weight
# A hash counts if this share of the documents have it, but within these numbers. Rarer ones
# name a document's subject.
COMMON_SHARE, FEWEST_DOCUMENTS, ENOUGH_DOCUMENTS = 0.04, 2, 8

PENALTY = 30  # an expert stays at its prior unless about this many documents say otherwise
LEAST_SPREAD = 0.04  # of a signal, so that a rare one takes no huge weight
N_ROUNDS = 3
GENRE_DOCUMENTS = 15  # the fewest that get an expert of their own
LEAST_TRAIT_VARIANCE = 0.05  # within a genre, as a share of that over all documents


class Lesson(NamedTuple):
    """What one document teaches. The arrays have a row for each sentence that was kept."""

    genre: str | None
    is_japanese: bool
    summary_size: float
    traits: NDArray[np.float32]
    signals: NDArray[np.float32]
    earlier: Floats
    """The logarithms of the scores that are to be improved on."""
    hashes: NDArray[np.uint32]
    n_hashes: NDArray[np.int32]
    """Those of its ends and those of its words."""
    stands_for: Floats
    """The number of the text's sentences."""
    exposure: Floats
    merit: Floats
    """It is modelled as exposure times score."""


def lessons_of(examples: Sequence[Example], method: MMR, start: Scorer | None) -> list[Lesson]:
    """Those of the examples in which a candidate has merit. `start` is to be improved on."""
    lessons = [lesson for example in examples if (lesson := _lesson(example, method, start))]
    if not lessons:
        raise InputError("no candidate sentence has a vote, or two words in a row of its summary")
    return lessons


def _lesson(example: Example, method: MMR, start: Scorer | None) -> Lesson | None:
    if example.document is None or example.merit is None:
        raise InputError("mmr learns from the text itself, so make each example with Example.of")
    analysis = Analysis(example.document, None, method.segmenter)
    (rows, measured), (merit, summary_words) = method.measure(analysis), example.merit
    if not merit[rows].any():
        return None
    ranked = rows[np.argsort(-merit[rows], kind="stable")]
    rest = np.random.default_rng(len(rows)).permutation(ranked[N_BEST:])
    stands_for = np.zeros(len(merit))
    stands_for[ranked[:N_BEST]] = 1
    stands_for[rest[:N_SAMPLED]] = max(len(rest) / N_SAMPLED, 1)
    kept = stands_for > 0

    n_words = np.diff(analysis.words.starts)[kept]
    hashes, n_hashes = measured.wording()
    return Lesson(
        genre=(example.document.record or Record()).genre,
        is_japanese=measured.is_japanese,
        summary_size=summary_words / math.sqrt(measured.n_words),
        traits=measured.trait_values(),
        signals=measured.signal_table()[kept],
        earlier=start.judge(measured)[0][kept] if start else np.zeros(len(n_words)),
        hashes=hashes[kept.repeat(n_hashes.sum(axis=1))],
        n_hashes=n_hashes[kept],
        stands_for=stands_for[kept],
        exposure=n_words + float(PRIOR_WORDS) if summary_words else np.ones(len(n_words)),
        merit=merit[kept],
    )


class StackedLessons:
    """The sentences of some lessons, end to end."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        sizes = np.array([len(lesson.merit) for lesson in lessons])
        self.starts, self.document = sizes.cumsum() - sizes, np.arange(len(sizes)).repeat(sizes)
        self.stands_for = np.concatenate([lesson.stands_for for lesson in lessons])
        self.exposure = np.concatenate([lesson.exposure for lesson in lessons])
        self.merit = np.concatenate([lesson.merit for lesson in lessons])
        # A genre weighs as the square root of its size, so that a large one does not drown others.
        genres = Counter(lesson.genre for lesson in lessons)
        weights = np.array([genres[lesson.genre] ** -0.5 for lesson in lessons])
        self.weight = (weights / weights.mean())[self.document]

    def total(self, values: Floats) -> Floats:
        """The sum over each sentence's text."""
        totals: Floats = np.add.reduceat(values * self.stands_for, self.starts)[self.document]
        return totals

    def centred(self, values: Floats) -> Floats:
        return values - self.total(values) / self.total(np.ones(len(values)))


def fit_stage(lessons: Sequence[Lesson]) -> Stage:
    """An expert for each language, and one for each genre if there are several."""
    wording, wording_signals = _fit_wording(lessons)
    lessons = [
        lesson._replace(signals=np.column_stack([lesson.signals, own, lesson.earlier]))
        for lesson, own in zip(lessons, wording_signals, strict=True)
    ]
    traits = np.array([lesson.traits for lesson in lessons], float)
    least_variance = LEAST_TRAIT_VARIANCE * traits.var(axis=0) + 1 / MOST
    experts = []
    for is_japanese in sorted({lesson.is_japanese for lesson in lessons}, reverse=True):
        alike = [lesson for lesson in lessons if lesson.is_japanese == is_japanese]
        unchanged = np.array([name == "earlier" for name in WEIGHT_NAMES], float)
        general = _fit_expert("general", "general", alike, unchanged, least_variance)
        experts.append(general)
        for genre, count in Counter(lesson.genre for lesson in alike).items():
            if genre and GENRE_DOCUMENTS <= count < len(alike):
                own = [lesson for lesson in alike if lesson.genre == genre]
                prior = np.array(general.weights)
                experts.append(_fit_expert(genre, "genre", own, prior, least_variance))
    return Stage(tuple(experts), wording)


def _fit_expert(
    name: str, role: Role, lessons: Sequence[Lesson], prior: Floats, least_variance: Floats
) -> Expert:
    """Maximize the likelihood of how each text's merit is shared among its sentences: a softmax.

    That is a Poisson regression with an intercept for each text. Those intercepts are worked out
    between rounds, and enter with the `prior` as part of the exposure.
    """
    stack = StackedLessons(lessons)
    columns = np.concatenate([lesson.signals for lesson in lessons]).T
    signals = np.column_stack([stack.centred(column) for column in columns])
    spread = signals.std(axis=0)
    scale = np.hypot(spread, LEAST_SPREAD)
    shares, weights = stack.merit / stack.total(stack.merit), prior
    at_prior = stack.exposure * np.exp(signals @ prior)
    model = PoissonRegressor(solver="newton-cholesky", fit_intercept=False, warm_start=True)
    for _ in range(N_ROUNDS):
        expected = at_prior / stack.total(stack.exposure * np.exp(signals @ weights))
        importance = expected * stack.stands_for * stack.weight
        model.set_params(alpha=PENALTY / importance.sum())
        model.fit(signals / scale, shares / expected, importance)
        weights = prior + model.coef_ / scale

    traits = np.array([lesson.traits for lesson in lessons], float)
    return Expert(
        name,
        role,
        lessons[0].is_japanese,
        round(min(float(np.median([lesson.summary_size for lesson in lessons])), MOST), 3),
        rounded(weights),
        rounded(traits.mean(axis=0)),
        rounded(np.sqrt(traits.var(axis=0) + least_variance)),
        rounded(weights * spread),
    )


def rounded(values: Floats) -> tuple[float, ...]:
    return tuple(float(f"{value:.4g}") for value in values.round(9).tolist())


def _fit_wording(lessons: Sequence[Lesson]) -> tuple[bytes, list[Floats]]:
    """A table of wording, and each lesson's two signals from tables that were fitted without it."""
    stack = StackedLessons(lessons)
    rate = stack.merit / stack.exposure
    of_best = rate / np.maximum.reduceat(rate, stack.starts)[stack.document]
    target = WORDING_RANGE * stack.centred(np.sqrt(of_best))
    importance = stack.weight * stack.stands_for / np.sqrt(stack.total(np.ones(len(rate))))
    importance /= importance.mean()

    n_hashes = np.concatenate([lesson.n_hashes for lesson in lessons])
    keys = np.concatenate([lesson.hashes for lesson in lessons]) >> 8
    row, part = np.divmod(np.arange(n_hashes.size, dtype=np.int32).repeat(n_hashes.ravel()), 2)
    slots = _common_keys(keys, stack.document[row], len(lessons))
    is_common = slots[keys >> 8] == keys

    fold = stack.document % WORDING_FOLDS
    signals, levels = np.zeros((len(rate), 2)), np.zeros(WORDING_SLOTS)
    word_values = np.sqrt(WORDING_PRIOR / (n_hashes[:, 1] + WORDING_PRIOR))
    for index, values in enumerate([np.ones(len(rate)), word_values]):
        cells = is_common & (part == index)
        design = sparse.csr_array(
            (values[row[cells]], (row[cells], keys[cells] >> 8)), (len(rate), WORDING_SLOTS)
        )
        for held in range(WORDING_FOLDS if len(lessons) >= WORDING_FOLDS else 0):
            model = Ridge(
                WORDING_PENALTY, fit_intercept=False, solver="lsqr", max_iter=WORDING_STEPS
            )
            model.fit(design[fold != held], target[fold != held], importance[fold != held])
            signals[fold == held, index] = design[fold == held] @ model.coef_
            levels += model.coef_ / WORDING_FOLDS

    weights = (levels / WORDING_UNIT).round().clip(-127, 127).astype(int)
    entries = (slots & 0xFF) << 8 | weights & 0xFF
    return entries.astype("<u2").tobytes(), np.split(signals, stack.starts[1:])


def _common_keys(
    keys: NDArray[np.integer], documents: NDArray[np.int64], n: int
) -> NDArray[np.int64]:
    """For each slot, the key that most documents have, if enough do, or else -1."""
    distinct, counts = np.unique(np.unique(documents << 24 | keys) & 0xFFFFFF, return_counts=True)
    least = min(max(COMMON_SHARE * n, FEWEST_DOCUMENTS), ENOUGH_DOCUMENTS)
    common = distinct[counts >= least][np.argsort(-counts[counts >= least], kind="stable")]
    taken, first = np.unique(common >> 8, return_index=True)
    slots = np.full(WORDING_SLOTS, -1)
    slots[taken] = common[first]
    return slots
