"""What `summarize_together` returns."""

from typing import cast

from bassui.methods.summary import ScoredSentence, Summary
from bassui.methods.together.bundle import Bundle
from bassui.records.record import Id
from bassui.text._layout import describe


class SourcedSentence(ScoredSentence, frozen=True, gc=False):
    """A sentence of one of many texts. `index`, `start` and `end` refer to that text."""

    source: int
    """The position of its text in the input, from 0."""
    source_id: Id
    support: int | None
    """How many texts say the like, its own included. It is counted for chosen sentences only."""


class JointSummary(Summary, frozen=True, gc=False, eq=False, kw_only=True):
    """The sentences chosen from many texts. `document` is all of them, laid end to end."""

    supports: dict[int, int]
    """The support of each pick, in the order shown."""

    @property
    def sentences(self) -> list[SourcedSentence]:  # type: ignore[override]
        """The chosen sentences, best first, but with those of one text together and in order."""
        return self._describe(self.shown_order())

    def shown_order(self) -> list[int]:
        return list(self.supports)

    def _describe(self, indices: list[int]) -> list[SourcedSentence]:  # type: ignore[override]
        bundle, sentences = cast(Bundle, self.document), []
        for index in indices:
            number = bundle.member_of(index)
            member, source = bundle.members[number], bundle.positions[number]
            details = self.scores.item(index), None, source, member.id, self.supports.get(index)
            own_index = index - bundle.firsts.item(number)
            sentences += describe(SourcedSentence, member, [own_index], [details])
        return sentences
