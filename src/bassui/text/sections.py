"""A document cut at its headings."""

from itertools import pairwise

import msgspec
import numpy as np

from bassui.text.document import IS_PROSE, KIND, KINDS, PARAGRAPH, SECTION, Document


def sections(document: Document) -> list[Document]:
    """The sentences under each heading, as a document that has the heading for its title.

    Offsets and `Sentence.index` still refer to the whole. What stands above the first heading keeps
    the document's title, and is left out if none of it is prose. There is always at least one.
    """
    layout = document.layout
    headings = np.flatnonzero(layout[KIND] == KINDS.index("heading")).tolist()
    parts = [
        _part(document, heading + 1, end)
        for heading, end in pairwise([-1, *headings, len(document.texts)])
        if heading + 1 < end and (heading >= 0 or layout[IS_PROSE, :end].any())
    ]
    return parts or [document]


def _part(document: Document, start: int, end: int) -> Document:
    layout = document.layout[:, start:end].copy()
    layout[PARAGRAPH] -= layout[PARAGRAPH, 0]
    title = document.headings[document.layout[SECTION, start - 1]] if start else document.title
    return msgspec.structs.replace(
        document,
        title=title,
        texts=document.texts[start:end],
        packed_layout=layout.tobytes(),
        first_index=document.first_index + start,
    )
