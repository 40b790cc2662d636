"""What a summarizer returns."""

from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from bassui.methods._selection import scores_and_clusters
from bassui.records.record import Id, Record
from bassui.text._joining import show
from bassui.text._layout import describe
from bassui.text.document import Document, Sentence
from bassui.text.shortening import shorten


class ScoredSentence(Sentence, frozen=True, gc=False):
    """A sentence with the method's score, and its cluster if it was clustered."""

    score: float
    cluster: int | None


class Summary(msgspec.Struct, frozen=True, gc=False, eq=False):
    """The sentences chosen from one document. `str(summary)` is ready to show."""

    document: Document
    scores: NDArray[np.float64]
    picks: list[int]
    """The indices of the chosen sentences, best first."""
    candidates: NDArray[np.int32] | None = None
    """The indices of the sentences that rank ahead of the rest, whatever their scores."""
    clusters: NDArray[np.int32] | None = None
    """Each sentence's cluster; -1 for one that was not clustered."""
    matched: bool | None = None
    """With a query, whether any sentence matched it."""
    cut_to: int | None = None
    """The characters to which its one sentence is cut when it is shown, if it is."""

    @property
    def record(self) -> Record | None:
        """The record that was summarized, if it was one."""
        return self.document.record

    @property
    def id(self) -> Id:
        return self.document.id

    @property
    def sentences(self) -> list[ScoredSentence]:
        """The chosen sentences, in document order."""
        return self._describe(self.shown_order())

    @property
    def ranking(self) -> list[ScoredSentence]:
        """Every sentence, best first, the chosen ones leading."""
        group = np.ones(len(self.scores))
        if self.candidates is not None:
            group[self.candidates] = 0
        group[self.picks] = -1
        others = np.lexsort((-self.scores, group))[len(self.picks) :].tolist()
        return self._describe(self.picks + others)

    def shown_order(self) -> list[int]:
        """The indices of the chosen sentences, as `str` and `sentences` give them."""
        return sorted(self.picks)

    def _describe(self, indices: list[int]) -> list[ScoredSentence]:
        return describe(ScoredSentence, self.document, indices, scores_and_clusters(self, indices))

    def fields(self) -> dict[str, Any]:
        """As `to_dict`, but with the sentences as they are, which encodes faster."""
        fields = {
            "id": self.id,
            "title": self.document.title,
            "summary": str(self),
            "sentences": self.sentences,
        }
        if self.matched is not None:
            fields["matched"] = self.matched
        return fields

    def to_dict(self) -> dict[str, Any]:
        """Plain data: what a line of JSON Lines output holds."""
        data: dict[str, Any] = msgspec.to_builtins(self.fields())
        return data

    def __str__(self) -> str:
        text = show(self.document, self.shown_order())
        return text if self.cut_to is None else shorten(text, self.cut_to)

    def __len__(self) -> int:
        """The number of sentences chosen."""
        return len(self.picks)

    def _repr_html_(self) -> str:
        """For notebooks: the text, with the chosen sentences marked."""
        from bassui.methods.marking import marked_paragraphs

        return marked_paragraphs(self.document, self.picks, self.scores, self.clusters)

    def __repr__(self) -> str:
        return f"<Summary of {len(self.picks)} in {len(self.scores)} sentences: {str(self)!r}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Summary):
            return NotImplemented
        mine = self.document, self.picks, self.ranking, self.cut_to
        return mine == (other.document, other.picks, other.ranking, other.cut_to)

    def __hash__(self) -> int:
        return hash((self.document, *self.picks))
