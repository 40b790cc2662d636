import gzip
import unicodedata
from itertools import groupby

import fugashi
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bassui import InputError, OptionError, keywords
from support import EXAMPLES, json_lines

BUS = (EXAMPLES / "articles/bus.txt").read_text(encoding="utf-8")


def fold(word):
    return unicodedata.normalize("NFKC", word).casefold()


def unseen(shared, name):
    """The half that tools/fit_keywords.py does not fit to."""
    content = gzip.decompress((shared / f"data/keywords-{name}.jsonl.gz").read_bytes())
    return json_lines(content)[1::2]


@pytest.mark.parametrize(("name", "least"), [("papers", 0.25), ("blog", 0.26)])
def test_they_agree_with_the_authors(shared, name, least):
    scores = []
    for record in unseen(shared, name):
        found, wanted = set(map(fold, keywords(record))), set(map(fold, record["keywords"]))
        scores.append(2 * len(found & wanted) / (len(found) + len(wanted)))
    assert np.mean(scores) >= least


def test_they_are_nearly_always_whole_runs_of_nouns_to_mecab(shared):
    tagger, is_whole = fugashi.Tagger(), []
    nominal = {"名詞", "接頭辞", "接尾辞", "形状詞", "記号"}
    for record in unseen(shared, "papers"):
        words = tagger(f"{record['title']}。{record['text']}")
        runs = groupby(words, lambda word: word.feature.pos1 in nominal)
        nouns = {"".join(word.surface for word in run) for is_noun, run in runs if is_noun}
        is_whole += [keyword in nouns for keyword in keywords(record) if not keyword.isascii()]
    assert np.mean(is_whole) > 0.9


def test_the_subject_comes_first_and_its_parts_do_not_follow():
    first, *others = keywords(BUS, 10)
    assert first == "自動運転バス"
    assert not any(other in first or first in other for other in others)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("係り受け解析を行います。", {"係り受け解析"}),
        ("領収書の読み取りが遅く、何度も読み取ります。", {"領収書", "読み取り"}),
        ("今回新製品を各店舗に3個ずつ置く。", {"新製品", "店舗"}),
        ("台風19号で3次元モデルが壊れた。", {"台風19号", "3次元モデル"}),
        ("バラク・オバマ氏らが食事・睡眠を語った。", {"バラク・オバマ", "食事", "睡眠"}),
        ("Vue.jsとC++をhttps://example.com/docsで学ぶ。", {"Vue.js", "C++"}),
        ("ＡＩとAIとﾃﾞｰﾀﾍﾞｰｽ。", {"ＡＩ", "ﾃﾞｰﾀﾍﾞｰｽ"}),
        ("AIとTailwindを使う。", {"AI", "Tailwind"}),
        ("お世話になっております。請求書が届きません。", {"請求書"}),
        ("Battery? It was the battery, and the batteries' chargers.", {"battery", "chargers"}),
        ("それはそうだ。", set()),
        ("", set()),
    ],
)
def test_compounds_are_whole_and_spelled_as_in_the_text(text, expected):
    assert set(keywords(text, 10)) == expected


def test_near_duplicates_are_left_out():
    assert len(keywords("多義解消と多義性解消。ユーザとユーザー。", 10)) == 2


def test_english_phrases_are_found():
    text = (
        "The city is testing solar panels on its schools. Solar panels cut the bill by half. "
        "Officials said that more solar panels would follow."
    )
    assert keywords(text, 1) == ["solar panels"]


def test_the_title_is_favoured():
    text = "風力発電と地熱発電を比べた。"
    for name in ("風力発電", "地熱発電"):
        assert keywords(text, 1, f"{name}の今") == [name]


def test_a_speaker_is_not_a_keyword():
    turns = ["山田委員：予算案に賛成します。", "佐藤委員：予算案に反対します。"] * 3
    assert keywords("\n".join(turns), 1) == ["予算案"]
    assert not any("委員" in keyword for keyword in keywords("\n".join(turns)))


def test_those_of_a_group_ignore_its_order_and_its_boilerplate():
    texts = ["トイレが汚い。", "トイレの鍵が壊れている。", "トイレが暗い。", "砂場に猫がいる。"]
    texts = [f"{text}この投稿は市民意見フォームから自動で送信されたものです。" for text in texts]
    found = keywords(texts)
    assert found[0] == "トイレ"
    assert "市民意見フォーム" not in found
    assert keywords(pd.Series([None, *texts[::-1]])) == found


@given(st.text("自動運転の読み取りバス・ｶﾞーAb 19号.+@:/'s、\n\0\ud800\u3099𠮷😀", max_size=60))
def test_any_keyword_is_in_the_text(text):
    found = keywords(text.replace("\n", "。\n\n"), 20)
    assert all(keyword and keyword in text for keyword in found)
    assert len(set(found)) == len(found)


def test_mistakes_are_named():
    with pytest.raises(OptionError, match="n must"):
        keywords(BUS, 0)
    with pytest.raises(InputError, match="decode"):
        keywords(BUS.encode())


def test_words_of_manner_and_of_letters_are_no_keywords():
    texts = ["弊社の加湿器は静かです。", "静かな加湿器を至急交換したい。", "弊社では静かに動く。"]
    assert set(keywords(texts)) <= {"加湿器", "交換"}
    assert keywords(texts)[0] == "加湿器"
    assert keywords("料金が高すぎる") == ["料金"]
