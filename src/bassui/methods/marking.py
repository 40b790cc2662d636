"""A document as HTML, with its chosen sentences marked and its clusters coloured."""

from functools import lru_cache
from html import escape

import numpy as np
from numpy.typing import NDArray

from bassui.text._joining import show
from bassui.text.document import PARAGRAPH, SPEAKER, Document

# Steps of this many degrees keep the hues of any number of clusters far apart.
_GOLDEN_ANGLE = 137.5


def marked_paragraphs(
    document: Document,
    picks: list[int],
    all_scores: NDArray[np.float64],
    labels: NDArray[np.int32] | None,
) -> str:
    chosen = set(picks)
    starts, ends, numbers = document.layout[: PARAGRAPH + 1].tolist()
    voices = document.layout[SPEAKER].tolist()
    scores = all_scores.tolist()
    clusters = [-1] * len(scores) if labels is None else labels.tolist()
    paragraphs: list[list[str]] = []
    for index, text in enumerate(document.texts):
        if index == 0 or numbers[index] != numbers[index - 1]:
            paragraphs.append([])
        elif ends[index - 1] < starts[index] or text[:1].isascii():
            paragraphs[-1].append(" ")
        # Markup may have kept the speaker's name out of the text.
        opens_turn = voices[index] >= 0 and (index == 0 or voices[index] != voices[index - 1])
        shown = show(document, [index]) if opens_turn else text
        paragraphs[-1].append(_sentence(shown, index in chosen, scores[index], clusters[index]))
    return "".join(f'<p dir="auto">{"".join(parts)}</p>\n' for parts in paragraphs)


def _sentence(text: str, is_chosen: bool, score: float, cluster: int) -> str:
    tag = "mark" if is_chosen else "span"
    return f'<{tag} title="score {score:.4g}{_cluster_note(cluster)}>{escape(text, False)}</{tag}>'


@lru_cache(maxsize=256)
def _cluster_note(cluster: int) -> str:
    """The end of a sentence's title attribute, and its colour."""
    if cluster < 0:
        return '"'
    return f', cluster {cluster}" style="--hue:{(55 + cluster * _GOLDEN_ANGLE) % 360:.0f}"'
