"""LEAD, the baseline: the opening sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from bassui.methods._selection import scores_by_place
from bassui.methods.analysis import Analysis
from bassui.methods.base import Scores, Summarizer
from bassui.methods.length import UNLIMITED, Length
from bassui.methods.summary import Summary
from bassui.text._joining import Room
from bassui.text.document import Document


@dataclass(frozen=True)
class Lead(Summarizer):
    """The first sentences, whatever they are. With `chars`, one too long is passed over."""

    name = "lead"

    def score(self, analysis: Analysis) -> Scores:
        return scores_by_place(len(analysis.document.texts))

    def select(self, analysis: Analysis, scores: Scores, length: Length) -> Summary:
        picks = first_that_fit(range(len(scores)), analysis.document, length)
        return Summary(analysis.document, scores, picks)


def first_that_fit(order: Sequence[int], document: Document, length: Length) -> list[int]:
    """Take the sentences in `order` up to `length`, passing over any that is too long."""
    count = length.count(len(document.texts))
    if length.chars == UNLIMITED:
        return list(order[:count])
    room = Room(document, length.chars)
    for index in order:
        if len(room.picks) < count and room.fits(index):
            room.take(index)
    return room.picks
