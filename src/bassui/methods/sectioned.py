"""One summary made of a summary for each section."""

from typing import Any, Self

import numpy as np

from bassui.methods.summary import Summary
from bassui.text.document import Document


class SectionedSummary(Summary, frozen=True, gc=False, eq=False, kw_only=True):
    """Shown section by section, each under its heading. Scores compare only within a section."""

    parts: list[Summary]

    @classmethod
    def of(cls, document: Document, parts: list[Summary]) -> Self:
        scores, picks = np.zeros(len(document.texts)), []
        for part in parts:
            first = part.document.first_index - document.first_index
            scores[first : first + len(part.scores)] = part.scores
            picks += [first + pick for pick in part.picks]
        matches = [part.matched for part in parts if part.matched is not None]
        matched = any(matches) if matches else None
        return cls(document, scores, picks, matched=matched, parts=[part for part in parts if part])

    def fields(self) -> dict[str, Any]:
        sections = [{"heading": part.document.title, "summary": str(part)} for part in self.parts]
        return super().fields() | {"sections": sections}

    def __str__(self) -> str:
        shown = ("\n".join(filter(None, [part.document.title, str(part)])) for part in self.parts)
        return "\n\n".join(shown)
