"""What holds for any input. The tests try it on generated text, and fuzz/ on mutated text."""

import math

import numpy as np

from bassui.text._joining import show
from bassui.text.document import IS_PROSE, N_ROWS, PARAGRAPH, split

BREAKS = set("\n\r\v\f\x85\u2028\u2029")


def visible(text):
    return "".join(text.replace("\ufeff", "").split())


def unquoted(text):
    return visible(text).replace(">", "").replace("＞", "")


def check_split(text):
    """The title and the sentences hold all of `text` but its white space, at the right offsets."""
    document = split(text)
    assert document.layout.dtype == np.int32
    assert document.layout.shape == (N_ROWS, len(document.texts))
    assert document.layout.flags.c_contiguous
    assert set(document.layout[IS_PROSE].tolist()) <= {0, 1}
    paragraphs = document.layout[PARAGRAPH]
    assert paragraphs[:1].tolist() in ([], [0])
    assert set(np.diff(paragraphs).tolist()) <= {0, 1}

    end, gaps = 0, []
    for sentence in document.sentences:
        assert end <= sentence.start < sentence.end <= len(text)
        source = text[sentence.start : sentence.end]
        assert visible(source[0])
        assert visible(source[-1])
        assert BREAKS.isdisjoint(sentence.text)
        if BREAKS.isdisjoint(source):
            assert sentence.text == source
        else:
            assert unquoted(sentence.text) == unquoted(source)
            assert sentence.kind == "quote" or visible(sentence.text) == visible(source)
        gaps.append(text[end : sentence.start])
        end = sentence.end
    assert visible("".join(gaps) + text[end:]) == visible(document.title or "")


def check_summary(method, document, **length):
    """The summary has the `length` asked for, and leads a ranking of every sentence."""
    summary, texts = method.summarize(document, **length), document.texts
    indices = [sentence.index for sentence in summary.sentences]
    assert indices == sorted(set(indices))
    assert [sentence.text for sentence in summary.sentences] == [texts[i] for i in indices]
    ranking = summary.ranking
    assert sorted(sentence.index for sentence in ranking) == list(range(len(texts)))
    assert sorted(sentence.index for sentence in ranking[: len(indices)]) == indices
    assert all(math.isfinite(sentence.score) for sentence in ranking)
    if chars := length.get("chars"):
        assert len(str(summary)) <= chars
        rows = range(len(texts)) if summary.candidates is None else summary.candidates
        fits = [len(show(document, [row])) <= chars for row in rows]
        # mmr would sooner be empty than hold a scrap, but its best sentence is never one.
        is_due = fits and fits[summary.scores[rows].argmax()] if method.name == "mmr" else any(fits)
        assert bool(is_due) <= bool(indices) <= any(fits)
    else:
        count = length.get("sentences") or max(1, math.floor(length["ratio"] * len(texts) + 0.5))
        assert len(indices) == min(count, len(texts))
    return summary
