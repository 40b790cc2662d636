"""Kinds and sections. Each line of a case opens with the letter of its kind.

A capital letter is a sentence that a summary may take first, and a small one is not.
"""

import pytest

import bassui
from bassui.records.record import Block, Record
from bassui.text.document import IS_PROSE, split
from bassui.text.sections import sections

MEMO = """
o 日時：4月2日 10:00
o 出席　部長、課長

h ■決定事項
I ・会費の値上げ
I ・来月から窓口を午前だけにする

h ■持ち物
i ・名札
i ・筆記用具

h 【議題】
I ○ 予算は前年並みに抑える
I ○ 研修を年二回に増やす

s この議事録は社内限りです。
"""
REPORT = """
h 第1章　調査の概要
h 1.1 目的
P 利用の実態を調べた。
h 1.2 手順
I 1. 調査票を全戸に配る
I 2. 回答を郵送で集める
P 回収率は六割だった。
h 今後の課題
P 若い世帯の回答が少ない。
"""
NUMBERED = """
h 1. 開会
P 会長が挨拶した。

h 2. 決定事項
I 1. 会費を千円に上げる
I 2. 総会は五月に開く

h 3. その他
P 特になかった。
"""
FIELDS = """
o 場所：本社の二階
P 決定事項：六月から値上げ
P 対応：担当者が明日電話する
o 作成：総務課
"""
LINKS = f"""
P {"町は来年度から体育館を建て替えると発表し、" * 8}費用も示した。
i ・駅前の再開発が二年遅れで始まる
i ・新しい図書館に行ってみた
h 【関連記事】
o ・町長が来年の選挙に出ると表明
"""
ANNOUNCED = f"""
P {"町は来年度から体育館を建て替えると発表し、" * 8}次の点を示した。
I ・工事は四月に始める
I ・費用の半分は国が持つ
"""
AGENDA = """
h ■議題1 予算について
P 来月までに見直す。
h 議題2：人員をどうするか
P 二人増やす。
"""
MENU = """
i ・ホーム
i ・会社概要
i ・パスワードを忘れた方はこちら
P 当社は来月移転します。
"""
REPLY = """
o 山田様

P お世話になっております。
P 火曜日でお願いします。

s 青葉商事 佐藤
s TEL 03-0000-0000

q 2024年5月1日(水) 10:00 山田 <yamada@example.com>:
q > ご都合はいかがですか。
"""
ORIGINAL = """
P 承知しました。
s --
s 佐藤
s 毎週水曜は休みです。

q -----Original Message-----
q From: 山田
q 納期を延ばしてください。
"""
OUTLOOK = """
P 在庫はあります。

q 差出人: 山田
q 送信日時: 2024年5月1日
q 在庫はありますか。
"""
ENGLISH = """
P The parts ship on Monday.

s Ann Hill
s ann@example.com
s This message is confidential.

q On 1 May, Tom Lee <
q tom@example.com> wrote:
q > When do they ship?
"""
NO_FOOTER = """
P 先ほど手違いがありました。
P 社外秘の資料を誤って転送しました。
P 配信停止をお願いします。
o --
P 原因は調べています。
P 明日また連絡します。
"""


def text_of(case):
    return "\n".join(line[2:] for line in case.strip().split("\n"))


@pytest.mark.parametrize(
    "case",
    [
        MEMO,
        REPORT,
        NUMBERED,
        AGENDA,
        FIELDS,
        LINKS,
        ANNOUNCED,
        MENU,
        REPLY,
        ORIGINAL,
        OUTLOOK,
        ENGLISH,
        NO_FOOTER,
    ],
    ids=lambda case: case[3:13],
)
def test_kinds(case):
    document = split(text_of(case))
    found = [
        f"{sentence.kind[0].upper() if is_prose else sentence.kind[0]} {sentence.text}"
        for sentence, is_prose in zip(document.sentences, document.layout[IS_PROSE], strict=True)
    ]
    assert found == [line for line in case.split("\n") if line]
    assert not document.speakers


def test_a_sentence_knows_the_heading_above_it():
    assert [sentence.section for sentence in split(text_of(MEMO)).sentences] == [
        *[None] * 2,
        *["■決定事項"] * 3,
        *["■持ち物"] * 3,
        *["【議題】"] * 3,
        None,
    ]


def test_the_first_of_several_headings_is_no_title():
    document = split("1. はじめに\n\n目的を述べる。\n\n2. 方法\n\n手順を述べる。")
    assert (document.title, document.headings) == (None, ("1. はじめに", "2. 方法"))


@pytest.mark.parametrize(
    "line",
    [
        "完成した新庁舎（県提供）",
        "あいさつする知事＝3日、県庁",
        "▲式典の会場",
        "図1 庁舎の配置",
        "表２．工事の費用",
        "Figure 3: The new hall",
        "左から知事、市長、議長",
        "テープを切る知事（中央）",
        "（「異議なし」の声あり）",
        "□ 鍵の返却\n☑ 報告書の提出",
    ],
)
def test_captions_and_checklists_are_no_headings(line):
    assert split(f"庁舎が完成した。\n\n{line}\n\n式典には百人が来た。").headings == ()


def test_a_line_that_ends_with_a_face_is_not_wrapped():
    lines = [
        "配送が早くて助かりました、また利用しますm(_ _)m",
        "サイズは小さめなので上がいいかも。",
    ]
    assert split("\n".join(lines)).texts == lines


def test_markup_says_what_plain_text_cannot():
    parts = [
        ("今後どうする？　三つの案", "heading", None),
        ("会費を来月から上げる", "item", None),
        ("反対です。高すぎます。", "prose", "山田"),
        ("以上を持ち帰ります。", "prose", None),
        ("前の便の文です。", "quote", None),
    ]
    text = "\n\n".join(part for part, _, _ in parts)
    blocks = [Block(text.index(part), text.index(part) + len(part), *rest) for part, *rest in parts]
    document = split(Record(text=text, title="題", blocks=blocks))
    assert [(one.kind, one.speaker) for one in document.sentences] == [
        ("heading", None),
        ("item", None),
        *[("prose", "山田")] * 2,
        ("prose", None),
        ("quote", None),
    ]
    assert document.layout[IS_PROSE].tolist() == [0, 1, 1, 1, 1, 0]
    assert document.sentences[-1].section == parts[0][0]
    assert ">山田：反対です。<" in bassui.summarize(document)._repr_html_()


def test_sections_keep_the_offsets_and_indices_of_the_whole():
    document = split("題\n\n前書きだ。\n" + text_of(REPORT))
    parts = sections(document)
    assert [part.title for part in parts] == ["題", "1.1 目的", "1.2 手順", "今後の課題"]
    whole = [sentence for sentence in document.sentences if sentence.kind != "heading"]
    assert [sentence for part in parts for sentence in part.sentences] == whole
    (chosen,) = bassui.summarize(parts[-1], sentences=1).sentences
    assert document.texts[chosen.index] == document.text[chosen.start : chosen.end] == chosen.text


def test_a_header_with_no_prose_is_no_section():
    assert sections(split(text_of(MEMO)))[0].title == "■決定事項"


@pytest.mark.parametrize("text", ["", "雨だ。風だ。", "見出し"])
def test_a_text_with_no_headings_is_one_section(text):
    assert sections(split(text)) == [split(text)]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "opening", ["お世話になっております。", "佐藤様\nお疲れ様です。営業の田中です。"]
)
@pytest.mark.parametrize("point", ["明日の会議は中止", "ログイン不可", "プリンタが印刷できない"])
def test_a_line_between_courtesies_is_the_message(point, opening, gap):
    text = gap.join([opening, point, "よろしくお願いいたします。"])
    assert str(bassui.summarize(text, sentences=1)) == point


def test_the_names_around_a_letter_head_nothing():
    text = "佐藤様\n\n納期は四月です。\n\n田中\n\n追伸：会議は中止です。"
    assert not split(text).headings
    assert split(text).title is None
    assert split("由緒は古い。\n\n白山神社本殿\n\n江戸期に建った。").headings == ("白山神社本殿",)


def test_a_name_below_the_text_is_shown_on_its_own_line():
    text = "承知しました。納期は変更します。\n\n田中"
    assert str(bassui.summarize(text)) == "承知しました。納期は変更します。\n田中"


@pytest.mark.parametrize("spare", range(4))
def test_a_best_sentence_that_just_fits_is_chosen(spare):
    best = "・四月から半年間、金曜日に限って八時まで開館する"
    text = f"■決定事項\n{best}\n・次回は三月十日"
    assert str(bassui.summarize(text, chars=len(best) + spare)) == best


@pytest.mark.parametrize(
    "clause", ["今週中にご返信いただけますよう", "日程の変更をご検討いただきたく"]
)
def test_a_request_runs_on_into_its_courtesy(clause):
    closing = "何卒よろしくお願い申し上げます。"
    assert split(f"資料を送ります。\n{clause}\n{closing}").texts[-1] == clause + closing
