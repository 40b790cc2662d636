"""What every summarizer promises."""

import json
import math
import pickle
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bassui
from bassui import Document, InputError, LimitError, OptionError
from bassui.methods.registry import METHODS, method_class
from bassui.text.document import IS_PROSE
from support import EXAMPLES, bassui_command, generate_articles

ARTICLE = (EXAMPLES / "articles/bus.txt").read_text(encoding="utf-8")
LINES = [
    "犬が走る。",
    "猫が魚を食べた。",
    "犬と猫が庭で遊ぶ。",
    "■見出し",
    "……",
    "It rains.",
    "あ。",
]
texts = st.lists(st.sampled_from(LINES), max_size=25).map("\n\n".join)


@pytest.fixture(scope="module", params=list(METHODS))
def method(request):
    kind = method_class(request.param)
    return kind.fit(bassui.read(EXAMPLES / "votes.jsonl")) if hasattr(kind, "fit") else kind()


@settings(max_examples=40)
@given(text=texts, sentences=st.integers(1, 30), ratio=st.floats(0.01, 1))
def test_exactly_k_sentences_come_back(method, text, sentences, ratio):
    n = len(bassui.split(text).sentences)
    assert len(method.summarize(text, sentences=sentences).sentences) == min(sentences, n)
    k = min(max(1, math.floor(ratio * n + 0.5)), n)
    summary = method.summarize(text, ratio=ratio)
    indices = [sentence.index for sentence in summary.sentences]
    assert (len(set(indices)), indices) == (k, sorted(indices))
    assert sorted(sentence.index for sentence in summary.ranking) == list(range(n))
    assert set(summary.ranking[:k]) == set(summary.sentences)
    assert all(math.isfinite(sentence.score) for sentence in summary.ranking)
    if method.name != "lead":
        distinct = len(set(summary.document.texts))
        assert len({sentence.text for sentence in summary.sentences}) == min(k, distinct)


@settings(max_examples=40)
@given(text=texts, chars=st.integers(1, 60))
def test_chars_is_a_budget(method, text, chars):
    summary = method.summarize(text, chars=chars)
    assert len(str(summary)) <= chars
    texts = summary.document.texts
    candidates = texts if method.name == "lead" else [t for t in texts if t[-1] in "。."] or texts
    assert bool(summary.sentences) == any(len(text) <= chars for text in candidates)


@settings(max_examples=40)
@given(text=texts, sentences=st.integers(1, 4), chars=st.integers(1, 30), truncate=st.booleans())
def test_both_limits_hold(method, text, sentences, chars, truncate):
    summary = method.summarize(text, sentences=sentences, chars=chars, truncate=truncate)
    assert len(summary) <= sentences
    assert len(str(summary)) <= chars


def test_truncate_cuts_only_a_best_sentence_that_does_not_fit(method):
    best = str(method.summarize(ARTICLE, sentences=1))
    shown = str(method.summarize(ARTICLE, chars=len(best) - 1, truncate=True))
    assert shown.endswith("…")
    assert best.startswith(shown[:-1])
    assert len(best) - 6 < len(shown) < len(best)
    assert method.summarize(ARTICLE, chars=300, truncate=True) == method.summarize(
        ARTICLE, chars=300
    )


@pytest.mark.parametrize(
    ("text", "chars", "shown"),
    [
        ("費用は1,000,000円になる。", 9, "費用は…"),
        ("The committee postponed it.", 18, "The committee…"),
        ("雨が降り、風が吹く。", 6, "雨が降り…"),
        ("山のか\u3099けが崩れた。", 4, "山の…"),
        ("Antidisestablishment.", 5, "Anti…"),
        ("雨が降る。", 1, "…"),
    ],
)
def test_a_cut_leaves_no_half_word(text, chars, shown):
    assert str(bassui.summarize(text, "lead", chars=chars, truncate=True)) == shown


def test_spaces_between_sentences_count():
    text = "It rains. It pours. Go."
    assert str(bassui.summarize(text, "lead", chars=19)) == "It rains. It pours."
    assert str(bassui.summarize(text, "lead", chars=18)) == "It rains. Go."


def test_a_summary_has_a_length_a_dict_and_a_notebook_view():
    summary = bassui.summarize({"id": 7, "text": "<b>雨だ。風だ。"}, "lead", sentences=1)
    assert (len(summary), bool(summary), bool(bassui.summarize(""))) == (1, True, False)
    line = bassui_command(
        "summarize",
        "--method=lead",
        "--sentences=1",
        input='{"id": 7, "text": "<b>雨だ。風だ。"}'.encode(),
    ).stdout
    assert summary.to_dict() == json.loads(line)
    assert re.findall("<mark.*?>(.*?)</mark>", summary._repr_html_()) == ["&lt;b&gt;雨だ。"]
    assert "風だ。" in summary._repr_html_()


def test_offsets_point_into_the_callers_text(method):
    summary = bassui.summarize(ARTICLE, method)
    assert len(summary.sentences) == 3
    assert str(summary) == "".join(ARTICLE[s.start : s.end] for s in summary.sentences)


def test_headings_wait_until_prose_runs_out(method):
    text = "雨だ。\n■関連リンク\n・量子暗号通信衛星打上計画一覧\n風だ。"
    expected = [0, 1] if method.name == "lead" else [0, 3]
    assert sorted(method.summarize(text, sentences=2).picks) == expected
    assert len(method.summarize(text, sentences=3).picks) == 3


def test_sentences_with_no_words(method):
    document = Document.from_paragraphs([["", " ", "。", "！？"], [""]])
    assert len(method.summarize(document, sentences=4).sentences) == 4


def test_pickling_and_threads_change_nothing(method):
    articles = generate_articles(12)
    expected = [method.summarize(text) for text in articles]
    assert pickle.loads(pickle.dumps(expected)) == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pickle.loads(pickle.dumps(method)).summarize, articles)) == expected


def test_lead_is_the_plain_baseline():
    assert str(bassui.summarize("同じ。同じ。違う。", "lead", sentences=2)) == "同じ。同じ。"
    assert str(bassui.summarize("一つ。とても長い文だ。二つ。", "lead", chars=7)) == "一つ。二つ。"


def test_ties_go_to_the_earlier_sentence():
    assert bassui.summarize("猫と犬。犬と猫。", "dbs", sentences=1).picks == [0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ratio": 0}, "ratio must be"),
        ({"ratio": 7}, "ratio must be"),
        ({"ratio": math.nan}, "ratio must be"),
        ({"ratio": "0.2"}, "ratio must be"),
        ({"sentences": 0}, "sentences must be"),
        ({"sentences": 2.5}, "sentences must be"),
        ({"chars": -1}, "chars must be"),
        ({"ratio": 0.2, "sentences": 1}, "only one length"),
        ({"truncate": True}, "give chars too"),
        ({"method": "textrank"}, "method must be one of"),
        ({"method": bassui.DBS}, r"such as bassui.DBS\(\)"),
        ({"method": "lead", "seed": 1}, "no option 'seed'"),
        ({"method": "dbs", "distortion": "x"}, "pooled, paper"),
        ({"method": "dbs", "candidates": "x"}, "prose, all"),
        ({"method": "dbs", "frequencies": 3}, "DocumentFrequencies"),
    ],
)
def test_nonsense_options_are_refused(options, message):
    with pytest.raises(OptionError, match=message):
        bassui.summarize(ARTICLE, **options)


def test_unusable_texts_are_refused():
    with pytest.raises(InputError, match="decode it first"):
        bassui.summarize(b"bytes")
    with pytest.raises(LimitError, match="max_chars"):
        bassui.summarize("あ" * 2_000_001)


def test_numpy_strings_are_strings(method):
    def summarize(kind):
        sentences, words = list(map(kind, LINES)), [[kind(line[0])] for line in LINES]
        options = {"query": kind("猫")} if method.name == "mmr" else {}
        return [
            bassui.summarize(text, method, title=kind("庭の犬"), **options)
            for text in (
                kind(ARTICLE),
                Document.from_paragraphs([sentences]),
                Document.from_paragraphs([sentences], words=words),
            )
        ]

    assert summarize(np.str_) == summarize(str)


def test_a_document_whose_parts_disagree_never_reaches_past_an_array(method):
    whole = bassui.split("犬が走る。猫が魚を食べた。" * 50_000 + ARTICLE)
    for texts, layout in [(whole.texts[:5], whole.layout), (whole.texts[:9], whole.layout[:, :5])]:
        layout = layout.copy()
        layout[IS_PROSE, 5:-9] = False
        with pytest.raises((IndexError, ValueError)):
            _ = method.summarize(Document(whole.text, None, texts, layout.tobytes())).sentences


@pytest.mark.parametrize("sentences", [np.array([1, 2]), np.array(1.5), np.True_, True])
def test_what_only_resembles_a_whole_number_is_refused(sentences):
    with pytest.raises(bassui.OptionError, match="whole number"):
        bassui.summarize("雨だ。", sentences=sentences)
