from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bassui
from bassui.methods.analysis import Analysis
from bassui.methods.learned.labels import count_votes, label_sentences
from bassui.words._rouge import Rouge
from bassui.words.words import Words

TEXT = "市は図書館を建てる。天気は晴れだった。開館は来年の春になる。"


def labels_of(threshold=1, **fields):
    record = bassui.Record(text=TEXT, **fields)
    return label_sentences(record, Analysis(bassui.split(record)), threshold).tolist()


def test_judges_and_totals_give_the_same_labels():
    for fields in ({"judges": [[0, 2], [0, 0], []]}, {"votes": [2, 0, 1], "n_judges": 3}):
        assert labels_of(1, **fields) == [True, False, True]
        assert labels_of(2, **fields) == [True, False, False]
        assert count_votes(bassui.Record(**fields), 3).n_judges == 3


def test_a_summary_is_used_only_without_votes():
    summary = "市は図書館を建てる。開館は来年の春。"
    assert labels_of(3, summary=summary) == [True, False, True]
    assert labels_of(summary=summary, judges=[], votes=[]) == [True, False, True]
    assert labels_of(summary=summary, votes=[0, 1, 0]) == [False, True, False]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "nothing to learn from"),
        ({"judges": [[0], [3]]}, r"judges\[1\] chose sentence 3, but the text has 3 .*split"),
        ({"judges": [[-1]]}, "chose sentence -1"),
        ({"judges": [[0]], "votes": [0, 1, 0]}, "not the totals"),
        ({"judges": [[0], [1]], "n_judges": 1}, "judges lists 2"),
        ({"votes": [1, 0]}, "votes has 2 numbers, but the text has 3"),
        ({"votes": [1, -1, 0]}, r"votes\[1\] is -1"),
        ({"votes": [10**30, 0, 0]}, r"votes\[0\]"),
        ({"votes": [4, 0, 0], "n_judges": 3}, r"n_judges \(3\)"),
        ({"votes": [0, 0, 0], "n_judges": 0}, "n_judges must be"),
        ({"summary": "Unrelated."}, "shares no word"),
        ({"summary": "……"}, "shares no word"),
    ],
)
def test_bad_labels_name_their_cause(fields, message):
    with pytest.raises(bassui.InputError, match=message):
        labels_of(**fields)


def textbook_extract(sentences, reference):
    def quality(picks):
        total = 0
        for grams in (list, pairwise):
            wanted = Counter(grams(reference))
            found = Counter(gram for index in picks for gram in grams(sentences[index]))
            total += 2 * (wanted & found).total() / max(wanted.total() + found.total(), 1)
        return total

    picks = []
    while options := [[*picks, i] for i in range(len(sentences)) if i not in picks]:
        if quality(best := max(options, key=quality)) <= quality(picks):
            break
        picks = best
    return picks


@given(
    st.lists(st.lists(st.sampled_from("abcdef"), max_size=6), max_size=7),
    st.lists(st.sampled_from("abcdz"), max_size=14),
)
def test_the_extract_equals_a_plain_greedy_search(sentences, reference):
    found = Rouge(Words.from_lists(sentences), Words.from_lists([reference])).best_extract()
    assert found == textbook_extract(sentences, reference)


def test_a_book_with_a_long_summary():
    """At this size, a pass over all sentences for each pick would be a hang."""
    sentences = [[f"a{number}", f"b{number}", "の"] for number in range(100_000)]
    reference = [word for sentence in sentences[::10] for word in sentence]
    found = Rouge(Words.from_lists(sentences), Words.from_lists([reference])).best_extract()
    assert found == list(range(0, len(sentences), 10))
