"""MMR, maximal marginal relevance: the default method. docs/mmr.md describes it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self, Unpack

import msgspec
import numpy as np

from bassui.errors import OptionError
from bassui.methods._selection import fill_by_score
from bassui.methods.analysis import Analysis
from bassui.methods.base import MethodOptions, Rows, Scores, WeightedSummarizer
from bassui.methods.learned.trainable import Trainable
from bassui.methods.length import UNLIMITED, Length
from bassui.methods.mmr._marginal import choose_marginal
from bassui.methods.mmr._scoring import finish
from bassui.methods.mmr._signals import Measurements
from bassui.methods.mmr.scorer import Scorer, in_order
from bassui.methods.mmr.signals import WEIGHT_NAMES
from bassui.methods.summary import Summary
from bassui.text._joining import show, shown_sizes
from bassui.text.document import MAX_CHARS, Document

if TYPE_CHECKING:
    from bassui.methods.learned.training import Data

# What trips a reader and costs a summary no overlap, so that no fit can learn it.
READER = {"dependent": -1.0, "points_on": -1.8, "quotation": -1.6, "aside": -2.0, "courtesy": -1.0}
_READER = in_order(READER)

# A limit in characters already keeps a summary short, so within it a word costs this much less.
ROOMY = 3
_NEVER_FITS = 2**31 - 1

# The best match has its score multiplied by e to this power, and half as good a one by its root.
QUERY_STRENGTH = 24.0


class Rating(msgspec.Struct, frozen=True, gc=False, eq=False):
    """What both `score` and `select` need of a document."""

    rows: Rows
    measured: Measurements
    scores: Scores
    summary_words: float
    """Those of a person's summary, if the scores are shares of one; or else 0."""
    matched: bool | None


@dataclass(frozen=True)
class MMR(WeightedSummarizer, Trainable):
    """Takes relevant sentences that stand on their own and do not repeat one another.

    With a `query`, or a record that has one, those that match it come first.
    """

    name = "mmr"
    learnt = "scorer"
    file_version = 2

    query: str | None = field(default=None, kw_only=True)
    scorer: Scorer | None = field(default=None, kw_only=True, repr=False)
    """What `fit` learnt. None stands for the bundled one."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.query, str | None):
            raise OptionError(
                "query must be a str, with spaces between keywords; "
                f"got {type(self.query).__name__}"
            )
        if not isinstance(self.scorer, Scorer | None):
            raise OptionError("make a scorer with MMR.fit, or open one with bassui.load")

    @classmethod
    def fit(
        cls,
        records: Data,
        threshold: int = 1,
        *,
        workers: int | None = None,
        max_chars: int = MAX_CHARS,
        **options: Unpack[MethodOptions],
    ) -> Self:
        """Learn how your documents differ from what the bundled model expects.

        Args:
            records: Records or dicts that have `judges`, `votes` or a `summary`; or `Example`s.
            threshold: The votes that make a sentence important.
            workers: The number of processes: by default one a core, and none for a small input.
            max_chars: The longest text accepted.
            options: Those of the summarizer.
        """
        from bassui.methods.learned.training import useful_examples
        from bassui.methods.mmr.fitting import fit_stage, lessons_of

        own: dict[str, Any] = dict(options)
        cls.check_names(own)
        method, bundled = cls(**own), Scorer.bundled()
        examples, training = useful_examples(records, threshold, workers, max_chars)
        stages = *bundled.stages, fit_stage(lessons_of(examples, method, bundled))
        return method.with_options(scorer=Scorer(WEIGHT_NAMES, stages), training=training)

    def measure(self, analysis: Analysis) -> tuple[Rows, Measurements]:
        """The candidates, and the signals of every sentence."""
        document, rows = analysis.document, self.candidate_rows(analysis.document)
        weights = analysis.weights(self.frequencies)
        return rows, Measurements(document, analysis.words, weights, rows)

    def score(self, analysis: Analysis) -> Scores:
        return analysis.once(_rate, self).scores

    def select(self, analysis: Analysis, scores: Scores, length: Length) -> Summary:
        document, rating = analysis.document, analysis.once(_rate, self)
        measured, rows, count = rating.measured, rating.rows, length.count(len(scores))
        is_own = scores is rating.scores
        # Another's scores have no penalty to lift, and are not shares of a summary.
        gains = scores if is_own or scores.min() > 0 else _ranks(scores)
        boosts = measured.boosts(-READER["dependent"] if is_own else 0)
        summary_words = rating.summary_words if is_own else 0

        if length.chars == UNLIMITED or _fits_whole(document, length.chars):
            picks = choose_marginal(measured.phrases, None, gains, boosts, count, 0, summary_words)
            picks = fill_by_score(picks, document, scores, rows, count, length.chars)
        else:
            sizes, is_filler = shown_sizes(document, length.chars), measured.fillers()
            is_filler[rows[scores[rows].argmax()]] = False
            sizes[is_filler] = _NEVER_FITS
            picks = choose_marginal(
                measured.phrases, sizes, gains, boosts, count, length.chars, summary_words * ROOMY
            )
            # A sentence with nothing to gain is never picked, though it may be all that fits.
            usable = rows[~is_filler[rows]]
            picks = picks or fill_by_score([], document, scores, usable, 1, length.chars)
        return Summary(document, scores, picks, rows, None, rating.matched)

    def describe(self) -> str:
        return f"\n{self.packed()}"

    def packed(self) -> Scorer:
        return self.scorer or Scorer.bundled()


def _ranks(scores: Scores) -> Scores:
    """Positive numbers in the same order."""
    _, ranks = np.unique(np.nan_to_num(scores, nan=-np.inf), return_inverse=True)
    return (ranks + 1).astype(np.float64)


def _fits_whole(document: Document, chars: int) -> bool:
    texts = document.texts
    return sum(map(len, texts)) <= chars and len(show(document, [*range(len(texts))])) <= chars


def _rate(analysis: Analysis, method: MMR) -> Rating:
    rows, measured = method.measure(analysis)
    logs, summary_words = method.packed().judge(measured)
    document, matched = analysis.document, None
    if query := (document.record and document.record.query) or method.query:
        from bassui.methods.mmr.query import match

        matches = match(query, document.texts)
        if matched := matches is not None:
            logs += QUERY_STRENGTH * matches
            summary_words = 0
    finish(measured, logs, _READER)
    return Rating(rows, measured, logs, summary_words, matched)
