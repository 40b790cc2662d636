"""`summarize_together`: many texts in, one summary out."""

from collections.abc import Iterable, Iterator

import msgspec
import numpy as np
from numpy.typing import NDArray

from bassui.methods.analysis import Analysis
from bassui.methods.base import Scores
from bassui.methods.length import UNLIMITED, Length
from bassui.methods.mmr.query import match
from bassui.methods.mmr.summarizer import MMR
from bassui.methods.together._agreement import choose
from bassui.methods.together._content import find_content
from bassui.methods.together._terms import Vectors
from bassui.methods.together.bundle import Bundle, bundle_of
from bassui.methods.together.summary import JointSummary
from bassui.text._joining import shown_sizes
from bassui.text.document import MAX_CHARS, TextLike
from bassui.weights.frequencies import DocumentFrequencies
from bassui.words.words import DEFAULT_SEGMENTER, Segmenter, Words

# In a text of this many characters, it matters which sentences are its own best.
LONG_TEXT = 250
# A longer sentence agrees with more by chance, so at this size its standing is halved.
_HALVING_SIZE = 300
# The factor on a sentence that does not match the query: even a near repeat that does comes first.
_UNMATCHED = 1e-30
# And on one that reads oddly without the sentence before it.
_LEANING = 0.3
_LONGEST_JOINT = 3


def summarize_together(
    texts: Iterable[TextLike],
    sentences: int | None = None,
    query: str | None = None,
    *,
    ratio: float | None = None,
    chars: int | None = None,
    truncate: bool = False,
    segmenter: Segmenter = DEFAULT_SEGMENTER,
    max_chars: int = MAX_CHARS,
) -> JointSummary:
    """Choose sentences that many of the texts agree on, and that do not repeat one another.

    Args:
        texts: Strings, records or dicts, or a pandas or Polars Series. Their order does not matter.
        sentences: The most sentences to choose; 3 if no length is given.
        query: Sentences about this come first.
        ratio: The share of all the texts' sentences to choose.

    The other arguments are those of `summarize`.
    """
    length = Length.of(sentences, ratio, chars, truncate)
    method = MMR(query=query, segmenter=segmenter)
    return summarize_bundle(method, length, bundle_of(texts, "summarize_together", max_chars))


def summarize_bundle(method: MMR, length: Length, bundle: Bundle) -> JointSummary:
    """`method` gives the query and the segmenter, and scores long texts."""
    words = Words.of_document(bundle, method.segmenter)
    is_content, leans = find_content(bundle)
    if not is_content.any():
        is_content[:] = True
    idf = DocumentFrequencies.bundled().idf(words.vocabulary) if words.is_japanese else None
    vectors = Vectors(words, idf, bundle.firsts, is_content)
    sizes = shown_sizes(bundle, length.chars)
    standing, factors, matched = np.ones(len(sizes)), np.where(leans, _LEANING, 1.0), None
    for own, scores in _score_long_texts(method, bundle, is_content, sizes):
        standing[own], factors[own] = scores, 1  # mmr has weighed what leans
    if method.query:
        rows = np.flatnonzero(is_content)
        matches = match(method.query, [bundle.texts[row] for row in rows.tolist()])
        if matched := matches is not None:
            factors[rows] *= np.square(np.square(matches)) + _UNMATCHED

    def within(count: int, chars: int) -> JointSummary:
        scores, supports = choose(vectors, bundle.texts, standing, factors, sizes, count, chars)
        shown = {pick: supports[pick] for pick in _by_source(bundle, supports)}
        return JointSummary(bundle, scores, list(supports), matched=matched, supports=shown)

    count = length.count(len(sizes))
    if length.chars == UNLIMITED:
        return within(count, length.chars)
    if length.truncates and len(str(best := within(1, UNLIMITED))) > length.chars:
        return msgspec.structs.replace(best, cut_to=length.chars)
    # Sizes count what may follow a sentence, though nothing follows the last.
    for slack in range(_LONGEST_JOINT, 0, -1):
        if len(str(summary := within(count, length.chars + slack))) <= length.chars:
            return summary
    return within(count, length.chars)


def _score_long_texts(
    method: MMR, bundle: Bundle, is_content: NDArray[np.bool_], sizes: NDArray[np.int32]
) -> Iterator[tuple[slice, Scores]]:
    """The sentences of each long text, and how much each counts within it, from 0 to 1."""
    scorer = method.with_options(query=None) if method.query else method
    for number, member in enumerate(bundle.members):
        if len(member.text) >= LONG_TEXT and len(member.texts) > 1:
            own = slice(*bundle.firsts[number : number + 2])
            scores = scorer.score(Analysis(member, segmenter=method.segmenter)) * is_content[own]
            scores /= sizes[own] + _HALVING_SIZE
            scores /= np.sqrt(is_content[own].cumsum().clip(1))  # texts agree most as they open
            yield own, scores / (scores.max() or 1)


def _by_source(bundle: Bundle, picks: Iterable[int]) -> list[int]:
    """The picks of each text in their own order, and the texts in that of their first pick."""
    of_members: dict[int, list[int]] = {}
    for pick in picks:
        of_members.setdefault(bundle.member_of(pick), []).append(pick)
    return [pick for own in of_members.values() for pick in sorted(own)]
