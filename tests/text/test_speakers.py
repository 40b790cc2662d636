"""Who says each sentence, and how a summary shows it."""

import itertools
import random

import pytest

import bassui
from bassui.text._joining import Room, show, shown_sizes
from bassui.text.document import split


def speakers(text):
    return [sentence.speaker for sentence in split(text).sentences]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    ("label", "first", "second"),
    [
        ("○{}　", "委員長", "山田委員"),
        ("○{} ", "議長（青葉太郎君）", "３番（若松花子君）"),
        ("◆{}　", "山田　太郎委員", "総務課長"),
        ("〇{}　", "山田", "佐藤"),
        ("【{}】", "事務局", "会長"),
        ("（{}）", "事務局", "A委員"),
        ("{}：", "話者1", "話者2"),
        ("{}：", "山田", "佐藤"),
        ("{}: ", "山田 太郎", "鈴木 花子"),
        ("{}: ", "Speaker 1", "Speaker 2"),
        ("{}：", "お客様", "オペレーター"),
        ("{}：", "営業部", "総務課"),
        ("・{}：", "田中", "高橋"),
        ("{}）", "司会", "組合代表"),
        ("{}　", "発言者A", "発言者B"),
        ("[00:01:05] {}: ", "山田", "佐藤"),
        ("{}（10:05）：", "山田", "佐藤"),
    ],
)
def test_labels(label, first, second, gap):
    text = f"{label.format(first)}提案です。一割上げます。{gap}{label.format(second)}反対です。"
    document = split(text)
    assert [sentence.speaker for sentence in document.sentences] == [first, first, second]
    assert first in show(document, [1])


@pytest.mark.parametrize("label", ["【{}】", "○{}", "{}：", "{} 10:05", "{}  0:03"])
def test_a_label_on_a_line_of_its_own(label):
    text = f"{label.format('山田')}\n値上げします。\n\n{label.format('佐藤')}\n反対です。"
    assert speakers(text) == ["山田", "山田", "佐藤", "佐藤"]
    assert show(split(text), [1, 3]) == "山田：値上げします。\n佐藤：反対です。"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("話者 1 00:00:03\n始めます\n話者 2 00:00:10\nどうぞ", ["話者 1"] * 2 + ["話者 2"] * 2),
        ("9:02\tみき\t何時？\n9:03\tけん\t十時だよ\n9:05\tみき\t了解", ["みき", "けん", "みき"]),
        ("山田 10:02\n賛成です :+1:\n\n佐藤 10:04\n私もです", ["山田"] * 2 + ["佐藤"] * 2),
        ("委員：費用はいくらか。\n→事務局：五万円である。", ["委員", "事務局"]),
    ],
)
def test_labels_of_transcripts_chats_and_replies(text, expected):
    assert speakers(text) == expected


@pytest.mark.parametrize(
    ("first", "second"), [("ケン", "みき"), ("薬剤科", "医局"), ("Ann", "Tom")]
)
def test_any_names_that_take_turns_are_speakers(first, second):
    text = f"{first}：行きますか。\n{second}：行きます。\n{first}：了解"
    assert speakers(text) == [first, second, first]


@pytest.mark.parametrize(
    "text",
    [
        "日時：四月十日に開きます。\n場所：本社で行います。",
        "症状：電源が入りません。\n希望：交換してください。\n症状：音も出ません。",
        "【議題】予算を見直します。\n【結論】来月に決めます。",
        "○予算は据え置きます。\n○研修を増やします。",
        "○予算　前年並みとします。\n○研修　二回に増やします。",
        "委員長：山田太郎\n事務局：佐藤花子\n会議は十時に始まった。",
        "【ソウル共同】政府は十日に発表しました。",
        "山田　太郎市長は再選されました。",
        "山田さん　お疲れさまです。\n佐藤さん　資料を送ります。",
        "りんご：赤い果物である。\nみかん：黄色い果物である。",
        "<table> 要素を使います。\n<th> 要素も使います。\n<table> 要素は一つです。",
        "10:30に始めます。\n11:00に終わります。",
    ],
)
def test_no_speakers(text):
    assert not split(text).speakers


OPENING = "○委員長　ご意見はありますか。\n○甲委員　反対です。\n"


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("費用が高すぎます。", ["甲委員"]),
        ("　これは無理な計画だ。", ["甲委員"]),
        ("（拍手）\n続けます。", [None, "甲委員"]),
        ("採決の結果、原案が可決された。\n次回は五月です。", [None, None]),
        ("協議の結果、見送ることにしました。", [None]),
        ("原案は全員の賛成で承認されました。", [None]),
        ("続いて、事務局が予算案を配りました。", [None]),
        ("会場からは賛成の意見もありました。\n○乙委員　賛成です。", [None, "乙委員"]),
        ("先日、私の地区でも同じ要望がありました。", ["甲委員"]),
        ("その後、町も調べました。\n結果を教えてください。", ["甲委員", "甲委員"]),
        ("最後に、丁寧なご説明をありがとうございました。", ["甲委員"]),
        ("\n次回は五月に開きます。", [None]),
        ("■決定事項\n来月から始めます。", [None, None]),
        ("次回：五月に開きます。", [None]),
        ("※発言は要約しています。", [None]),
        ("――理由は何ですか。", [None]),
        ("――――――\n傍聴は三名でした。", [None, None]),
    ],
)
def test_where_a_turn_ends(rest, expected):
    assert speakers(OPENING + rest) == ["委員長", "甲委員", *expected]


def test_a_turn_spans_blank_lines_where_they_part_the_turns_too():
    text = "山田：提案します。\n\n幅は一割です。\n\n佐藤：反対です。\n\n会議は三時に終わった。"
    assert speakers(text) == ["山田", "山田", "佐藤", None]


def test_notes_of_what_was_said_run_on_under_a_label_of_their_own():
    text = "○事務局\n資料を説明した。\n○山田委員\n予算が多い。\n人員も見直すべきだ。"
    assert speakers(text) == ["事務局"] * 2 + ["山田委員"] * 3


def test_a_saved_chat():
    text = "山田 太郎 10:05\n今日は中止です\n佐藤 花子 10:06\n了解\nken 10:07\nOK"
    assert speakers(text) == ["山田 太郎"] * 2 + ["佐藤 花子"] * 2 + ["ken"] * 2


def test_a_quoted_turn_ends_with_its_quotation():
    assert speakers("青葉市長：「橋は直します」\n工事は四月に始まります。") == ["青葉市長", None]


@pytest.mark.parametrize("length", range(14, 40))
def test_wrapped_turns(length):
    turns = [
        "○委員長　来月から窓口の受付を午前だけにしたいと考えているのですが、ご意見を伺います。",
        "○甲委員　働いている人は平日の午前に来られませんので、夕方の受付は残してください。",
        "○委員長　それでは利用の多い時間帯を事務局で調べて、次回の会議であらためてお諮りします。",
    ]
    lines = [turn[i : i + length] for turn in turns for i in range(0, len(turn), length)]
    assert split("\n".join(lines)).texts == turns
    assert speakers("\n".join(lines)) == ["委員長", "甲委員", "委員長"]


MINUTES = split(
    "会議は十時に始まった。\n○委員長　始めます。議題は値上げです。\n"
    "○甲委員　反対です。高すぎます。\n○甲委員　延期すべきです。\n\n"
    "採決は見送られた。\n■宿題\n・費用を試算する\n> 前の便です。届きましたか。"
)


@pytest.mark.parametrize(
    ("indices", "expected"),
    [
        ([1, 2], "○委員長　始めます。議題は値上げです。"),
        ([0, 2], "会議は十時に始まった。\n○委員長　議題は値上げです。"),
        ([1, 4], "○委員長　始めます。\n○甲委員　高すぎます。"),
        ([4, 5], "○甲委員　高すぎます。\n○甲委員　延期すべきです。"),
        ([3, 6], "○甲委員　反対です。\n\n採決は見送られた。"),
        ([6, 8], "採決は見送られた。\n・費用を試算する"),
        ([6, 10], "採決は見送られた。\n> 届きましたか。"),
    ],
)
def test_a_summary_shows_each_change_of_speaker(indices, expected):
    assert show(MINUTES, indices) == expected


def test_room_and_sizes_agree_with_what_is_shown():
    rng, sizes = random.Random(0), shown_sizes(MINUTES, 1000)
    for size in range(1, 5):
        for indices in map(list, itertools.combinations(range(len(MINUTES.texts)), size)):
            length = len(show(MINUTES, indices))
            assert length <= sizes[indices].sum()
            rng.shuffle(indices)
            for chars in (length - 1, length):
                room = Room(MINUTES, chars)
                for index in indices[1:]:
                    room.take(index)
                assert room.fits(indices[0]) == (chars == length)


@pytest.mark.parametrize("method", ["lead", "mmr", "dbs"])
@pytest.mark.parametrize("truncate", [False, True])
def test_labels_count_toward_chars(method, truncate):
    for chars in range(5, 90):
        summary = bassui.summarize(MINUTES, method, chars=chars, truncate=truncate)
        assert len(str(summary)) <= chars


def test_plain_data_has_the_structure_where_there_is_any():
    first, second = bassui.summarize(MINUTES, "lead", sentences=2).to_dict()["sentences"]
    assert second["speaker"] == "委員長"
    assert first.keys().isdisjoint({"kind", "section", "speaker"})


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        ("○山田委員　", "○鈴木委員（代理：高橋）　", "鈴木委員（代理：高橋）"),
        ("○山田委員　", "○事務局（高橋、伊藤）　", "事務局（高橋、伊藤）"),
        ("○山田委員　", "→事務局　", "事務局"),
        ("山田委員：", "佐藤委員、鈴木委員：", "佐藤委員、鈴木委員"),
        ("山田（以下、山）：", "佐藤（以下、佐）：", "佐藤（以下、佐）"),
        ("○山田委員　", "○傍聴席のある方　", None),
        ("○山田委員　", "⇒", None),
        ("【山田委員】", "【会場の一同から】", None),
        ("山田：", "4人：", None),
        ("山田：", "謎の評論家：", None),
    ],
)
def test_an_odd_label_never_leaves_the_words_with_the_speaker_before(first, second, name):
    text = f"{first}賛成です。\n{second}反対です。客が減ります。\n{first}では見送ります。"
    assert speakers(text)[1:3] == [name, name]
    assert "山田" not in show(split(text), [2])


@pytest.mark.parametrize("space", ["", "　"])
@pytest.mark.parametrize("label", ["【{}】", "○{}　", "{}：", "（{}）"])
def test_turns_that_have_lost_their_line_breaks(label, space):
    turns = [
        ("事務局", "値上げします。幅は一割です。"),
        ("山田委員", "反対です。"),
        ("事務局", "はい。"),
    ]
    lines = [label.format(name) + words for name, words in turns]
    document = split(space.join(lines))
    assert document.texts == split("\n".join(lines)).texts
    assert speakers(document.text) == ["事務局", "事務局", "山田委員", "事務局"]


def test_a_label_within_a_quotation_opens_no_turn():
    text = "山田：台本は「始めます。佐藤：はい。」の順です。\n佐藤：承知しました。"
    assert speakers(text) == ["山田", "佐藤"]


@pytest.mark.parametrize("label", ["{name}\n{time}\n", "{time}\n{name}\n"])
def test_a_name_and_a_time_on_a_line_each(label):
    text = "\n\n".join(
        label.format(name=name, time=time) + words
        for name, time, words in [
            ("山田 太郎", "00:05", "値上げします。"),
            ("佐藤 花子", "00:15", "反対です。"),
        ]
    )
    assert (
        str(bassui.summarize(text, sentences=2))
        == "山田 太郎：値上げします。\n佐藤 花子：反対です。"
    )


def test_names_that_follow_the_remarks():
    text = "四月から値上げしたい。（田中）\n解約が増えるので反対。（佐藤）"
    expected = "（田中）四月から値上げしたい。\n（佐藤）解約が増えるので反対。"
    assert str(bassui.summarize(text, sentences=2)) == expected
    assert set(speakers("市は値上げを決めた。\n実施は四月になる。（田中）")) == {None}
    assert set(speakers("村が置かれた。（4村）\n二つが合併した。（3村）")) == {None}


@pytest.mark.parametrize(
    "turn",
    [
        "（山田）二点伺います。\n（1）人件費はなぜ増えますか。\n（2）旅費は削れませんか。\n（佐藤）",
        "山田：伺います。\n内訳（単位：千円）では旅費が増えています。\nなぜですか。\n佐藤：",
        "山田：二案あります。A：値上げします。B：据え置きます。前者を推します。\n佐藤：",
        "○山田　報告します。\n資料は次回配ります。（鈴木）\n以上です。\n○佐藤　",
        "○山田　報告します。○予算　不足しています。\n○佐藤　",
    ],
)
def test_items_within_a_turn_do_not_end_it(turn):
    *within, last = speakers(turn + "お答えします。")
    assert (set(within), last) == ({"山田"}, "佐藤")


def test_a_timetable_has_no_speakers():
    day = "開会\n10:00\n受付で名札を渡します。\n休憩\n12:00\n昼食は各自でお願いします。\n"
    assert set(speakers(day * 2)) == {None}
