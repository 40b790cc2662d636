import gzip
import json
import random
from collections import defaultdict

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

import bassui
from bassui import InputError, LimitError, OptionError, summarize_together
from bassui.methods.together import bundle
from bassui.methods.together._agreement import choose
from bassui.methods.together._terms import TOPICS_PATH, Vectors
from bassui.words._letters import fold
from bassui.words.words import Words
from support import EXAMPLES, bassui_command, generate_articles, json_lines

ANSWERS = json_lines((EXAMPLES / "answers.jsonl").read_bytes())
TEXTS = [answer["text"] for answer in ANSWERS]
MIXED = [
    *TEXTS[:12],
    *generate_articles(2, 12),
    "",
    "■議題\n山田：予算は来週までに決めます。それでよいですか。\n佐藤：承知しました。\n山田：では次へ。",
    "> 納期はいつですか。\n来週の月曜に届きます。",
    "The battery dies quickly. I don't like it",
]


def by_group(answers):
    groups = defaultdict(list)
    for answer in answers:
        groups[answer["group"]].append(answer)
    return groups


def mean_themes(answers, dress=str):
    counts = []
    for group in by_group(answers).values():
        chosen = summarize_together([dress(answer["text"]) for answer in group]).sentences
        assert all(one.text in group[one.source]["text"] for one in chosen)
        counts.append(len({group[one.source]["theme"] for one in chosen} - {"other"}))
    return np.mean(counts)


def test_the_main_themes_are_covered():
    assert mean_themes(ANSWERS) >= 2.5


def test_the_main_themes_of_other_surveys_are_covered(shared):
    assert mean_themes(json_lines((shared / "cases/answers.jsonl").read_bytes())) >= 2.5


def test_english_reviews_agree_with_peoples_summaries(shared):
    scorer, scores = RougeScorer(["rouge2"]), []
    for topic in json_lines(gzip.decompress((shared / "data/opinions.jsonl.gz").read_bytes())):
        summary = str(summarize_together(topic["text"].splitlines(), chars=150))
        each = [scorer.score(one, summary)["rouge2"].fmeasure for one in topic["summaries"]]
        scores.append(np.mean(each))
    assert np.mean(scores) >= 0.08


@pytest.mark.parametrize("share", [0.5, 1])
def test_boilerplate_does_not_win(share):
    rng = random.Random(0)

    def as_ticket(text):
        return "\n".join(
            [
                rng.choice(["いつもお世話になっております。", "お疲れさまです。"]),
                f"営業部の{rng.choice(['山田', '佐藤', '鈴木'])}です。",
                text,
                rng.choice(["お手数ですが、ご対応をお願いします。", "何卒ご確認ください。"]),
                f"受付番号は{rng.randrange(999)}です。" * (rng.random() < share),
                "個人情報の取り扱いに同意します。" * (rng.random() < share),
            ]
        )

    assert mean_themes(ANSWERS, as_ticket) >= 2.5


def test_what_many_say_in_the_same_words_is_not_boilerplate():
    whole = ["駐車場がいつも満車で、停めるまでに三十分もかかりました。"] * 9 + ["特になし"] * 30
    (first,) = summarize_together([*whole, "猫がいた。"], 1).sentences
    assert (first.text, first.support) == (whole[0], 9)
    beside = [f"ログインできません。{text}" for text in TEXTS[:12]] + TEXTS[12:30]
    assert str(summarize_together(beside, 1)) == "ログインできません。"


def test_support_counts_texts_and_not_sentences():
    texts = ["値段が高い。値段が高すぎる。本当に値段が高い。", "料金が高いと思う。", "駅から遠い。"]
    assert [one.support for one in summarize_together(texts, 2).sentences] == [2, 1]


@pytest.mark.parametrize(
    ("praise", "blame"),
    [
        ("画質が良い。", "画質が悪い。"),
        ("画質が良かったです。", "画質が良くなかったです。"),
        ("受付が親切。", "受付が不親切。"),
        ("画質は問題ありません。", "画質に満足できません。"),
    ],
)
def test_the_opposite_opinion_is_no_support(praise, blame):
    for most, fewest in [(praise, blame), (blame, praise)]:
        (first,) = summarize_together([most] * 3 + [fewest] * 2, 1).sentences
        assert (first.text, first.support) == (most, 3)


@pytest.mark.parametrize("footer", ["新しい店舗ができました！", "紙の無駄遣いは地球に悪い。"])
def test_a_short_footer_of_a_few_texts_is_left_out(footer):
    texts = [text + f"\n{footer}" * (n % 4 == 0) for n, text in enumerate(TEXTS[:20])]
    assert footer not in str(summarize_together(texts, 10))


def test_a_sentence_that_stands_alone_is_preferred():
    texts = ["景色は最高。ただ、竿が古いです。", "ただ、竿が古いと思う。", "借りた竿の糸が切れた。"]
    assert str(summarize_together(texts, 1)) == texts[2]


def test_no_sentence_is_shown_twice_and_courtesies_only_if_there_is_nothing_else():
    assert str(summarize_together(["駅から遠い。"] * 50 + ["お世話になります。"])) == "駅から遠い。"
    (only,) = summarize_together(["ありがとうございました。"] * 4).sentences
    assert only.support == 4
    assert str(summarize_together(["★★★"] * 2)) == "★★★"


def test_a_query_comes_first():
    summary = summarize_together(TEXTS, 2, "レジ")
    assert summary.matched
    assert all("レジ" in one.text for one in summary.sentences)
    unmatched = summarize_together(TEXTS, query="宇宙船")
    assert (unmatched.matched, str(unmatched)) == (False, str(summarize_together(TEXTS)))


LENGTHS = st.sampled_from([{}, {"ratio": 0.4}, {"ratio": 1}, {"query": "予約 予算"}]) | st.builds(
    dict, chars=st.integers(1, 200), truncate=st.booleans()
)


@settings(max_examples=60)
@given(st.lists(st.sampled_from(MIXED), max_size=12), LENGTHS, st.randoms())
def test_any_summary_is_traced_fits_and_ignores_order(texts, options, rng):
    records = [{"id": number, "text": text} for number, text in enumerate(texts)]
    summary = summarize_together(records, **options)
    assert len(str(summary)) <= options.get("chars", 10**6)
    assert len({one.text for one in summary.sentences}) == len(summary)
    for one in summary.ranking:
        own = bassui.split(texts[one.source]).sentences[one.index]
        assert all(getattr(one, name) == getattr(own, name) for name in own.__struct_fields__)
        assert one.source_id == one.source
    for one in summary.document.sentences:
        assert summary.document.text[one.start : one.end] == one.text
    assert all(1 <= one.support <= len(texts) for one in summary.sentences)

    rng.shuffle(records)
    again = summarize_together(records, **options)
    assert str(again) == str(summary)
    assert [one.source_id for one in again.sentences] == [one.source for one in summary.sentences]


def test_chars_is_used_to_the_last_character():
    assert str(summarize_together(["駅から遠い"], chars=5)) == "駅から遠い"
    assert not summarize_together(["駅から遠い"], chars=4)
    assert str(summarize_together(["駅から遠い"], chars=4, truncate=True)) == "駅から…"


def test_a_speaker_is_named():
    summary = summarize_together([MIXED[-3], "雨が降った。"], ratio=1)
    assert "山田：予算は来週までに決めます。" in str(summary)


@pytest.mark.parametrize("size", [30, 120])
def test_the_choice_is_that_of_plain_greedy_search(size):
    texts = bundle.bundle_of(TEXTS[:size], "test", 1000)
    words, n = Words.of_document(texts), len(texts.texts)
    idf = bassui.DocumentFrequencies.bundled().idf(words.vocabulary)
    vectors = Vectors(words, idf, texts.firsts, np.ones(n, bool))
    ones = np.ones(n)
    scores, supports = choose(vectors, texts.texts, ones, ones, np.ones(n, np.int32), 12, n)

    rows, tones = vectors.to_lists()
    tones = np.array(tones)
    matrix = np.zeros((n, 1 + max(term for row in rows for term, _ in row)))
    for i, row in enumerate(rows):
        for term, value in row:
            matrix[i, term] = value
    cosines = matrix @ matrix.T
    sources = np.repeat(np.arange(size), np.diff(texts.firsts))
    own = 1 / np.bincount(sources)[sources]
    votes, expected = own.copy(), {}
    merit = scores / (cosines @ votes - 0.8 * own)
    assert np.diag(cosines) == pytest.approx(1, abs=1e-5)
    assert 0 < merit.min() <= merit.max() < 1
    for _ in range(12):
        gains = merit * (cosines @ votes - votes + 0.2 * own)
        gains[list(expected)] = -1
        pick = int(gains.argmax())
        expected[pick] = len(set(sources[(cosines[pick] >= 0.2) & (tones * tones[pick] >= 0)]))
        felt = np.where(cosines[pick] > 0.03, cosines[pick], 0)
        merit *= np.maximum(1 - felt / 0.7, 0.001)
        votes *= 1 - felt / 0.4
        votes[votes <= 0.03 * own] = 0
    assert list(supports.items()) == list(expected.items())


def test_each_topic_word_is_folded_and_stands_once():
    lines = TOPICS_PATH.read_text("utf-8").splitlines()
    words = [word for line in lines if not line.startswith("#") for word in line.split()]
    assert sorted(words) == sorted(set(map(fold, words)))


def test_it_is_an_aggregation_in_pandas_and_polars():
    rows = [*ANSWERS, {"group": "chair", "text": None}]
    expected = {name: str(summarize_together(group)) for name, group in by_group(ANSWERS).items()}
    summaries = pd.DataFrame(rows).groupby("group")["text"].agg(summarize_together)
    assert summaries.map(str).to_dict() == expected
    summary = pl.col("text").map_batches(
        lambda texts: str(summarize_together(texts)), pl.String, returns_scalar=True
    )
    assert dict(pl.DataFrame(rows).group_by("group").agg(summary).rows()) == expected


def test_mistakes_and_limits_are_named(monkeypatch):
    with pytest.raises(InputError, match="put it in a list"):
        summarize_together("一つの文。")
    with pytest.raises(InputError, match="text 1"):
        summarize_together(["文。", b"bytes"])
    with pytest.raises(OptionError, match="query"):
        summarize_together(TEXTS, query=["レジ"])
    with pytest.raises(LimitError, match="1,000,000 texts"):
        summarize_together(["文。"] * 1_000_001)
    monkeypatch.setattr(bundle, "MAX_TOTAL_CHARS", 100)
    with pytest.raises(LimitError, match="100 characters"):
        summarize_together(iter(lambda: "終わらない。", None))


def test_the_command_goes_on_past_a_failed_record(tmp_path):
    lines = [json.dumps(answer) for answer in ANSWERS]
    (tmp_path / "in.jsonl").write_text("\n".join(["{broken", *lines]))
    result = bassui_command("summarize", tmp_path / "in.jsonl", "--group-by", "group")
    assert result.returncode == 1
    assert "line 1" in result.stderr
    groups, summaries = by_group(ANSWERS), json_lines(result.stdout)
    assert [summary["id"] for summary in summaries] == list(groups)
    for summary in summaries:
        assert summary["summary"] == str(summarize_together(groups[summary["id"]]))
        for sentence in summary["sentences"]:
            answer = ANSWERS[sentence["source"] - 1]
            assert sentence["source_id"] == answer["id"]
            assert answer["text"][sentence["start"] : sentence["end"]] == sentence["text"]
