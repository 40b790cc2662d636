import unicodedata

import pytest

from bassui import Document, split, tokenize
from bassui.text.spelling import RADICALS
from bassui.words.words import Words
from support import EXAMPLES

pytestmark = pytest.mark.parametrize("segmenter", ["native", "mecab"])


@pytest.mark.parametrize(
    ("odd", "ordinary"),
    [
        ("⼤⾬で⼭の⼟", "大雨で山の土"),
        ("⻄部の住⺠", "西部の住民"),
        ("神⼾の⿊い⾞と社⻑の⻭", "神戸の黒い車と社長の歯"),
        ("⼤⾬", "大雨"),
        ("ｺｽﾄﾀﾞｳﾝのｶﾞｲﾄﾞ", "コストダウンのガイド"),
        (unicodedata.normalize("NFD", "ガイドです"), "ガイドです"),
        ("補 助 金 の 申 請", "補助金の申請"),
        ("議　事　録", "議事録"),
        ("件名：「お 問 い 合 わ せ」", "件名：「お問い合わせ」"),
        ("本日は 補 助 金 の 申 請 について", "本日は補助金の申請について"),
        ("2 0 2 4 年 に A I を 導 ⼊ す る。", "2024年にAIを導入する。"),
    ],
)
def test_odd_spellings_give_the_ordinary_words(segmenter, odd, ordinary):
    assert tokenize(odd, segmenter) == tokenize(ordinary, segmenter)


def test_letter_spaced_prose_gives_the_ordinary_words(segmenter):
    sentences = split((EXAMPLES / "articles/bus.txt").read_text("utf-8")).texts
    spaced = Words.of_sentences(list(map(" ".join, sentences)), segmenter)
    assert spaced.to_lists() == Words.of_sentences(sentences, segmenter).to_lists()


@pytest.mark.parametrize(
    "text",
    [
        "東京 大阪 京都",
        "犬 猫 鳥",
        "月 火 水 木 金",
        "春　夏　秋　冬",
        "在庫 棚 卸 票 確認",
        "その 時 人 が 来 た",
        "図 1 の 5",
        "x が y の k",
    ],
)
def test_keywords_and_speech_stay_apart(segmenter, text):
    assert tokenize(text, segmenter) == text.split()


def test_a_radical_is_its_kanji_in_the_callers_words_too(segmenter):
    radicals = list(map(chr, RADICALS))
    document = Document.from_paragraphs([["a"]], words=[["住" + char for char in radicals]])
    kanji = [word[1] for word in tokenize(document, segmenter)]
    assert all(unicodedata.name(char).startswith("CJK UNIFIED") for char in kanji)
    assert tokenize("、".join(radicals), segmenter) == kanji
