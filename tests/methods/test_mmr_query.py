"""Queries of the default method."""

import pytest
from click.testing import CliRunner

import bassui
from bassui import MMR, Document, OptionError
from bassui.cli.commands.summarize import summarize as summarize_command
from support import EXAMPLES

BUS_PATH = EXAMPLES / "articles/bus.txt"
BUS = BUS_PATH.read_text(encoding="utf-8")
ENGLISH = (
    "The council approved a new bus line on Monday. The line will link the station to the hills. "
    "Residents of the hills have waited three years for it. Fares are set at two dollars. "
    "Snow stopped the trial for five days. The mayor wants advertising to cover the deficit."
)


@pytest.mark.parametrize(
    ("text", "query", "expected"),
    [
        (BUS, "雪", "雪の日"),
        (BUS, "赤字について教えて", "赤字"),
        (BUS, "ｾﾝｻｰ", "センサー"),
        (BUS, "雪　磁気", "磁気"),
        (BUS + "市長はiPhone 4Sで予約した。", "IPHONE", "iPhone"),
        (BUS + "市長はiPhone 4Sで予約した。", "4s", "4S"),
        (ENGLISH, "What about the SNOW?", "Snow"),
        (ENGLISH, "deficitについて", "deficit"),
    ],
    ids=range(8),
)
def test_a_query_brings_its_sentence_first(text, query, expected):
    assert expected not in str(bassui.summarize(text, sentences=1))
    assert expected in str(bassui.summarize(text, query=query, sentences=1))


@pytest.mark.parametrize("text", [BUS, ENGLISH, "……。", ""], ids=range(4))
@pytest.mark.parametrize(
    "query",
    [
        "",
        " \n",
        "？！",
        "恐竜",
        "恐竜の化石について",
        "the age of dinosaurs",
        "ديناصور",
        "\0\ud800",
    ],
    ids=range(8),
)
def test_a_query_that_names_nothing_in_the_text_changes_nothing(text, query):
    summary = bassui.summarize(text, query=query)
    assert summary.ranking == bassui.summarize(text).ranking
    assert not summary.matched


def test_a_query_finds_the_callers_own_words():
    words = [["市", "が", "発表"], ["自動運転", "を", "始める"], ["運賃", "は", "半額"]]
    document = Document.from_paragraphs([["".join(own) for own in words]], words=words)
    assert bassui.summarize(document, query="自動運転", sentences=1).picks == [1]


def test_a_query_must_be_a_string_and_needs_mmr():
    with pytest.raises(OptionError, match="query must be a str"):
        MMR(query=["雪", "赤字"])
    with pytest.raises(OptionError, match="no option 'query'"):
        bassui.summarize(BUS, "lead", query="雪")


def test_query_on_the_command_line():
    result = CliRunner().invoke(summarize_command, [str(BUS_PATH), "--query", "赤字"])
    assert result.exit_code == 0
    assert result.stdout.strip() == str(bassui.summarize(BUS, query="赤字"))
    assert "赤字" in result.stdout


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ("支払", "お支払いは月末です。"),
        ("お支払い", "支払期限は月末です。"),
        ("壊れる", "画面が壊れてしまった。"),
        ("サーバ", "サーバーが止まった。"),
        ("サーバー", "ｻｰﾊﾞが止まった。"),
        ("申込", "申し込みは窓口で受ける。"),
        ("問い合わせ", "問合せは窓口で受ける。"),
        ("ゴミ", "ごみは朝に出す。"),
        ("引越", "引っ越しは春に多い。"),
        ("ウイルス", "ウィルスが広がった。"),
        ("ゆるむ", "ねじがゆるんでいた。"),
        ("りんご", "リンゴが届いた。"),
        ("インタフェース", "インターフェースを改めた。"),
        ("stopping", "Trains stopped at noon."),
        ("policies", "The policy changed."),
    ],
)
def test_a_query_matches_across_inflection_and_spelling(query, sentence):
    summary = bassui.summarize(BUS + sentence, query=query, sentences=1)
    assert (str(summary), summary.matched) == (sentence, True)


@pytest.mark.parametrize(("query", "matched"), [(None, None), ("センター", False), ("運命", False)])
def test_a_shared_character_or_two_is_no_match(query, matched):
    assert bassui.summarize(BUS, query=query).matched is matched


def test_a_records_own_query_takes_the_place_of_the_methods():
    summary = bassui.summarize(bassui.Record(text=BUS, query="赤字"), query="雪", sentences=1)
    assert "赤字" in str(summary)
