"""Spans at exact character offsets, wherever spaCy's tokens happen to end."""

from collections import defaultdict
from itertools import chain, pairwise
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup


def exact_spans(doc: Doc, bounds: list[tuple[int, int]]) -> list[Span]:
    """A span for each (start, end). A token that straddles one of these is cut in two.

    To a tokenizer made for spaced languages, a whole Japanese paragraph is one token.
    """
    cuts: defaultdict[int, set[int]] = defaultdict(set)
    for start, end in bounds:
        if doc.char_span(start, end) is None:
            covering = covering_span(doc, start, end)
            for token, offset in ((covering[0], start), (covering[-1], end)):
                if 0 < offset - token.idx < len(token):
                    cuts[token.i].add(offset - token.idx)
    if cuts:
        _cut_tokens(doc, cuts)
        _renumber_spans(doc)
    return [covering_span(doc, start, end) for start, end in bounds]


def covering_span(doc: Doc, start: int, end: int, **labels: Any) -> Span:
    span = doc.char_span(start, end, alignment_mode="expand", **labels)
    return Span(doc, 0, 0, **labels) if span is None else span


def _cut_tokens(doc: Doc, cuts: dict[int, set[int]]) -> None:
    is_parsed, sentence_starts = doc.has_annotation("DEP"), doc.to_array("SENT_START")
    has_sentences = int(sentence_starts[1:].any())
    # spaCy would add a row too many at each cut, and blank the pieces.
    tensor, doc.tensor = doc.tensor, np.zeros(0, np.float32)
    n_pieces = [1 + len(cuts.get(index, ())) for index in range(len(doc))]
    with doc.retokenize() as retokenizer:
        for index, offsets in cuts.items():
            token, text, n_new = doc[index], doc[index].text, len(offsets)
            pieces = [text[a:b] for a, b in pairwise(chain([0], sorted(offsets), [len(text)]))]
            heads: list[Any] = [(token, 0 if is_parsed else i) for i in range(len(pieces))]
            if token.head.i != index:
                heads[0] = token.head
            # Whatever is not given here, a new token takes from the one that had its place.
            attrs: dict[str | int, Any] = {
                name.upper(): [getattr(token, name)] * len(pieces)
                for name in ("tag", "pos", "ent_type", "ent_kb_id", "ent_id")
            }
            attrs["MORPH"] = [str(token.morph)] * len(pieces)
            attrs["LEMMA"] = pieces if token.lemma else [0] * len(pieces)
            attrs["DEP"] = [token.dep] + ["dep" if is_parsed else 0] * n_new
            attrs["SENT_START"] = [int(sentence_starts[index])] + [has_sentences] * n_new
            retokenizer.split(token, pieces, heads, attrs)
    doc.tensor = tensor[np.arange(len(n_pieces)).repeat(n_pieces)] if tensor.size else tensor


def _renumber_spans(doc: Doc) -> None:
    """spaCy leaves the spans of other components pointing at the old tokens."""
    for key, group in list(doc.spans.items()):
        spans = [
            covering_span(doc, s.start_char, s.end_char, label=s.label, kb_id=s.kb_id, span_id=s.id)
            for s in group
        ]
        doc.spans[key] = SpanGroup(doc, name=group.name, attrs=group.attrs, spans=spans)
