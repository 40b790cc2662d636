import pytest

import bassui
from bassui.errors import InputError


def subrip(*cues):
    return "".join(
        f"{n + 1}\r\n00:00:0{n},000 --> 00:00:0{n + 1},000\r\n{cue}\r\n\r\n"
        for n, cue in enumerate(cues)
    )


@pytest.mark.parametrize("name", ["a.srt", "a.txt"])
@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (["{\\an8}市は<i>来春</i>", "[音楽]", "駅を\r\n開きます。"], ["市は来春駅を開きます。"]),
        (["We open", "in May."], ["We open in May."]),
        (["予算は", "100", "万円です", "以上。"], ["予算は100万円です\n以上。"]),
        (["駅に行った", "駅に行った\r\n雨が降った"], ["駅に行った\n雨が降った"]),
        (
            ["甲: 私は", "甲: 賛成。", "乙: 私は", "乙: 反対。"],
            ["甲: 私は賛成。", "乙: 私は反対。"],
        ),
    ],
)
def test_cues_become_sentences(blocks_in, name, cues, expected):
    assert blocks_in(name, subrip(*cues)) == expected


@pytest.mark.parametrize("name", ["a.vtt", "a"])
@pytest.mark.parametrize("line_end", ["\n", " \r\n"])
def test_webvtt(blocks_in, name, line_end):
    source = """\ufeffWEBVTT - 会議

STYLE
::cue { color: red }

a1/0
00:00.000 --> 00:01.000 align:start
<v.loud 山田 太郎>A&amp;Bは<00:00.500><c.red>来春</c></v>

NOTE 注記です。

a1/1
00:01.000 --> 00:02.000
<v 山田 太郎><ruby>開<rt>ひら</rt></ruby>く。</v><v 佐藤>はい。
"""
    assert blocks_in(name, source.replace("\n", line_end)) == [
        "山田 太郎: A&Bは来春開く。",
        "佐藤: はい。",
    ]


def test_a_file_without_cues_is_not_taken_for_silence(read_file):
    with pytest.raises(InputError, match="no subtitle cues"):
        read_file("a.srt", "会議は中止です。")


def test_what_is_said_again_after_a_pause_is_kept(read_file):
    source = "1\n00:00:01,000 --> 00:00:02,000\nはい。\n\n2\n00:00:05,000 --> 00:00:06,000\nはい。"
    assert read_file("a.srt", source).text == "はい。はい。"


def said(read_file, *cues):
    document = bassui.split(read_file("a.srt", subrip(*cues)))
    return [(sentence.speaker, sentence.text) for sentence in document.sentences]


@pytest.mark.parametrize("label", ["{}：", "[{}] "])
def test_labels_only_where_the_speaker_changes(read_file, label):
    first, second = label.format("山田"), label.format("佐藤")
    found = said(
        read_file, f"{first}料金を", "四月に", "上げます。", f"{second}私は", "強く", "反対です。"
    )
    assert found == [
        ("山田", f"{first}料金を四月に上げます。"),
        ("佐藤", f"{second}私は強く反対です。"),
    ]


@pytest.mark.parametrize("name", ["1課 鈴木", "Hanako Sato (Sales Department, Tokyo)"])
def test_any_name_of_a_voice(read_file, name):
    found = said(
        read_file, "山田: 上げます。", f"{name}: 反対です。", "山田: はい。", "山田: 以上です。"
    )
    assert found[1] == (name, "反対です。")


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (
            ["新料金は四月から\r\n導入します", "以上です"],
            ["新料金は四月から導入します", "以上です"],
        ),
        (["領収書を撮影して", "申請してください"], ["領収書を撮影して申請してください"]),
        (
            ["売上は前年より二割の増加", "利益は横ばい"],
            ["売上は前年より二割の増加", "利益は横ばい"],
        ),
        (["どうしたの", "もう帰るから", "また明日"], ["どうしたの", "もう帰るから", "また明日"]),
        (["配合の比率は", "水と油が3：1です。"], ["配合の比率は水と油が3：1です。"]),
        (["今回の資料は", "[別紙1]です。"], ["今回の資料は[別紙1]です。"]),
        (["こんにちは", "始めます"], ["こんにちは", "始めます"]),
        (["開始は", "10：30です。"], ["開始は10：30です。"]),
        (["We have one", "simple rule: be kind."], ["We have one simple rule: be kind."]),
    ],
)
def test_a_cue_may_end_in_mid_clause(read_file, cues, expected):
    assert [text for _, text in said(read_file, *cues)] == expected
