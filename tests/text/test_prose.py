import itertools

import pytest

from bassui.text.document import IS_PROSE, split

BEFORE, AFTER = "町は体育館を建て替える。\n費用は国が持つ。\n", "\n工事は四月に始まる。"


def prose(text):
    document = split(text)
    return list(itertools.compress(document.texts, document.layout[IS_PROSE]))


@pytest.mark.parametrize(
    "line",
    [
        "今後の予定",
        "避難所を整える",
        "■ついに完成！　新体育館",
        "## Next steps",
        "【お知らせ】",
        "・飲料水",
        "・駅前に新店！　行列の理由は？【話題】",
        "（１）申請書",
        "https://example.com/a.html?p=1",
        "詳細 https://example.com/",
        "写真：青葉町提供",
        "（文・編集部）",
        "完成予想図を手にする町長",
        "＊　＊　＊",
        "……。",
    ],
)
def test_a_line_that_is_not_prose(line):
    assert split(BEFORE + line + AFTER).layout[IS_PROSE].tolist() == [1, 1, 0, 1]


@pytest.mark.parametrize(
    "line",
    [
        "本当に間に合うのか？",
        "・飲料水は各自で用意する。",
        "１．電源を入れる。",
        "「もう帰るよ」",
        "町長「早く完成させたい」",
        "『お前が釣ってごらん』",
        "（詳細は後日伝える。）",
        "皆さんのお越しをお待ちしています",
        "間に合うといいのだが……",
        "完成が楽しみ♪",
        "The council will meet again next week to decide who is going to pay for it",
    ],
)
def test_a_line_that_is_prose(line):
    assert split(BEFORE + line + AFTER).layout[IS_PROSE].tolist() == [1, 1, 1, 1]


@pytest.mark.parametrize(
    "text",
    [
        "雨は夜に強まる。被害は調査中",
        "雨は夜に強まる。\n川も増水する。\n外出は控えてほしい",
        "今日は朝から雨\n散歩はやめた\n明日は晴れるといいな",
        "今日は雨だった。\n散歩はやめた\n家で本を読んだ\nおもしろかったので続きも注文",
        "開演は10:30の予定",
        "went out early today\nit rained\nOh well",
    ],
)
def test_prose_needs_no_full_stop(text):
    assert split(text).layout[IS_PROSE].all()


@pytest.mark.parametrize(
    "tail", ["（青葉通信）", "写真：青葉町", " 1 2", "\n式典の写真\nクチコミを見る"]
)
def test_what_trails_the_last_stop(tail):
    assert prose(BEFORE + "橋が開通した。" + tail)[2:] == ["橋が開通した。"]


def test_a_list_of_links_lasts_until_the_next_full_stop():
    links = "関連記事\n駅前に新店！　行列の理由は？\n桜が咲きました"
    text = f"橋が開通した。\n{links}\n式典もあった。\n盛況だった！"
    assert prose(text) == ["橋が開通した。", "式典もあった。", "盛況だった！"]
