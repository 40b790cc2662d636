"""The shape of every summarizer: a scorer and a selector."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, Literal, Self, TypedDict, get_args

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from bassui.errors import OptionError, check_choice
from bassui.methods._selection import fill_by_score, prose_rows
from bassui.methods.analysis import Analysis
from bassui.methods.length import Length
from bassui.methods.sectioned import SectionedSummary
from bassui.methods.summary import Summary
from bassui.text.document import MAX_CHARS, Document, TextLike, split
from bassui.text.sections import sections
from bassui.weights.frequencies import Frequencies, as_table
from bassui.words.words import DEFAULT_SEGMENTER, Segmenter, check_segmenter

Scores = NDArray[np.float64]
Rows = NDArray[np.int32]
Candidates = Literal["prose", "all"]


class ChoiceOptions(TypedDict, total=False):
    """The options of the methods that ship with bassui. Each method has only some."""

    query: str | None
    segmenter: Segmenter
    candidates: Candidates
    distortion: Literal["pooled", "paper"]
    stop: Literal["length", "mdl"]
    restarts: int


class MethodOptions(ChoiceOptions, total=False):
    """Those, and the two that an evaluation sets for all of its methods."""

    frequencies: Frequencies
    seed: int


@dataclass(frozen=True)
class Summarizer(ABC):
    """A method with its options. Summarizers never change, so threads can share them."""

    name: ClassVar[str]
    segmenter = DEFAULT_SEGMENTER  # an option of the methods that count words

    @abstractmethod
    def score(self, analysis: Analysis) -> ArrayLike:
        """A number for each sentence, of which there is at least one; higher is better."""

    @abstractmethod
    def select(self, analysis: Analysis, scores: Scores, length: Length) -> Summary:
        """Choose the sentences."""

    def summarize(
        self,
        text: TextLike,
        *,
        sentences: int | None = None,
        ratio: float | None = None,
        chars: int | None = None,
        truncate: bool = False,
        by_section: bool = False,
        title: str | None = None,
        max_chars: int = MAX_CHARS,
    ) -> Summary:
        """Summarize one text; see `bassui.summarize`."""
        length = Length.of(sentences, ratio, chars, truncate, by_section)
        return self.apply_to(length, split(text, title, max_chars=max_chars))

    def apply_to(self, length: Length, document: Document) -> Summary:
        """`apply`, as a step of a run."""
        return self.apply(Analysis(document, None, self.segmenter), length)

    def apply(self, analysis: Analysis, length: Length) -> Summary:
        """Score, then select. Every summary of one text is made here."""
        if not (n_sentences := len(analysis.document.texts)):
            return Summary(analysis.document, np.empty(0), [])
        if length.by_section:
            return self._apply_by_section(analysis.document, length)
        if analysis.segmenter != self.segmenter:
            analysis = analysis.cut_by(self.segmenter)
        scores = _as_scores(self.score(analysis), n_sentences)
        if length.truncates:
            best = self.select(analysis, scores, Length(1))
            if len(str(best)) > length.chars:
                return msgspec.structs.replace(best, cut_to=length.chars)
        return self.select(analysis, scores, length)

    def _apply_by_section(self, document: Document, length: Length) -> Summary:
        of_each = msgspec.structs.replace(length, by_section=False)
        parts = [self.apply_to(of_each, section) for section in sections(document)]
        return SectionedSummary.of(document, parts)

    @classmethod
    def option_names(cls) -> list[str]:
        """Those that the class and `with_options` take."""
        return [option.name for option in fields(cls) if option.init]

    def with_options(self, **options: Any) -> Self:
        """A copy with these options changed."""
        if unknown := options.keys() - self.option_names():
            raise OptionError(f"the method {self.name} has no option {min(unknown)!r}")
        return replace(self, **options)


def _as_scores(given: ArrayLike, n_sentences: int) -> Scores:
    try:
        scores = np.ascontiguousarray(given, np.float64)
    except TypeError, ValueError:
        scores = np.empty(0)
    if scores.ndim != 1 or len(scores) != n_sentences:
        raise OptionError(
            f"score must give a number for each of the {n_sentences:,} sentences; got {given!r:.60}"
        )
    return scores


@dataclass(frozen=True, kw_only=True)
class ProseSummarizer(Summarizer):
    """Takes the best-scoring sentences, leaving headings, links and repeats for last."""

    candidates: Candidates = "prose"

    def __post_init__(self) -> None:
        check_choice("candidates", self.candidates, get_args(Candidates))

    def candidate_rows(self, document: Document) -> Rows:
        """The indices of the sentences to choose among first; of all, if none is prose."""
        return prose_rows(document, self.candidates == "all")

    def select(self, analysis: Analysis, scores: Scores, length: Length) -> Summary:
        document = analysis.document
        rows = self.candidate_rows(document)
        picks = fill_by_score([], document, scores, rows, length.count(len(scores)), length.chars)
        return Summary(document, scores, picks, rows)


@dataclass(frozen=True)
class WeightedSummarizer(ProseSummarizer):
    """Weighs words by tf.idf, and by default scores a sentence with their sum, W(s) of eq. 3."""

    frequencies: Frequencies = None
    """A df table or its path. None stands for the bundled one."""
    segmenter: Segmenter = field(default=DEFAULT_SEGMENTER, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_segmenter(self.segmenter)
        object.__setattr__(self, "frequencies", as_table(self.frequencies))

    def score(self, analysis: Analysis) -> ArrayLike:
        return analysis.weights(self.frequencies).of_sentences
