"""Line breaks: wraps, paragraphs and titles."""

import gzip
import itertools
import json
import textwrap
import unicodedata

import pytest

from bassui.text.document import PARAGRAPH, split

JAPANESE = [
    [
        "青葉町は十日、老朽化した町民体育館を来年度から三年かけて建て替えると発表した。",
        "町長は「災害時の避難所にもなる。一日も早く完成させたい。」と話している。",
        "総事業費は約２４億円（うち半分は国の補助）を見込む。",
    ],
    [
        "新しい体育館には、バスケットボールのコート二面と温水プールを設ける。",
        "利用料は据え置くのか？という質問には、検討中だと答えるにとどめた。",
        "工事の間は、隣の中学校の体育館を夜間に開放する。",
    ],
]
ENGLISH = [
    [
        "The council voted on Tuesday to rebuild the old gym, which Mayor Ito called unsafe.",
        "Work starts in April and should take three years.",
    ],
    [
        "Dr. Hill of North Valley University said the cost, some 2.4 billion yen, was fair.",
        "Residents can use the school gym until then.",
    ],
]


def by_length(text, columns):
    return [text[start : start + columns // 2] for start in range(0, len(text), columns // 2)]


def by_width(text, columns, hanging=""):
    lines, used = [""], 0
    for character in text:
        width = 2 if unicodedata.east_asian_width(character) in "WFA" else 1
        if used + width > columns and character not in hanging:
            lines.append("")
            used = 0
        lines[-1] += character
        used += width
    return lines


def with_hanging_marks(text, columns):
    return by_width(text, columns, hanging="。、」）")


WRAPPERS = [by_length, by_width, with_hanging_marks]


@pytest.mark.parametrize("wrap", WRAPPERS)
@pytest.mark.parametrize(("indent", "gap"), [("", "\n\n"), ("　", "\n")])
def test_wrapped_japanese_at_every_width(wrap, indent, gap):
    for columns in range(20, 122, 2):
        text = gap.join("\n".join(wrap(indent + "".join(group), columns)) for group in JAPANESE)
        document = split(text)
        assert document.texts == JAPANESE[0] + JAPANESE[1], columns
        assert document.layout[PARAGRAPH].tolist() == [0, 0, 0, 1, 1, 1], columns


@pytest.mark.parametrize("indent", ["", "    "])
def test_wrapped_english_at_every_width(indent):
    for columns in range(24, 121):
        blocks = [textwrap.indent(textwrap.fill(" ".join(g), columns), indent) for g in ENGLISH]
        assert split("\n\n".join(blocks)).texts == ENGLISH[0] + ENGLISH[1], columns


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "市は古くなった水道管の取り替えを今\n年中に終える。",
            ["市は古くなった水道管の取り替えを今年中に終える。"],
        ),
        ("会場は公民館（二階\n）です。", ["会場は公民館（二階）です。"]),
        ("彼は「行く\n」と言った\n。", ["彼は「行く」と言った。"]),
        (
            "雨が降ったので、\n試合は来週の日曜日に延期された。",
            ["雨が降ったので、試合は来週の日曜日に延期された。"],
        ),
        (
            "同社が来月に売り出すのは新型の Aqua\nPhone で、価格は五万円になる見込み\nだという。",
            ["同社が来月に売り出すのは新型の Aqua Phone で、価格は五万円になる見込みだという。"],
        ),
        (
            "町が調べたところ、昨年の来場者は12\n3人で、前の年より少なかった。",
            ["町が調べたところ、昨年の来場者は123人で、前の年より少なかった。"],
        ),
        (
            "いつもお世話になっております。先日お送りした\n見積書の件で、ご確認をお願いしたく\n"
            "ご連絡いたしました。お手数をおかけしますが\n金曜日までにお返事ください。",
            [
                "いつもお世話になっております。",
                "先日お送りした見積書の件で、ご確認をお願いしたくご連絡いたしました。",
                "お手数をおかけしますが金曜日までにお返事ください。",
            ],
        ),
        (
            "・申し込みは窓口のほか郵送でも受\n　け付ける。\n"
            "・締め切りは三月の末日とし、当日\n　の消印を有効とする。",
            [
                "・申し込みは窓口のほか郵送でも受け付ける。",
                "・締め切りは三月の末日とし、当日の消印を有効とする。",
            ],
        ),
        ("We met the\nPrime Minister on the day.", ["We met the Prime Minister on the day."]),
        ("The firm met Mr.\nSato today.", ["The firm met Mr. Sato today."]),
        (
            "The company announced on Monday that Prime\nMinister Sato would visit.",
            ["The company announced on Monday that Prime Minister Sato would visit."],
        ),
        ("It was late\nand we all went home.", ["It was late and we all went home."]),
        ("It is a well-\nknown story.", ["It is a well-known story."]),
    ],
)
def test_wraps_are_undone(text, expected):
    assert split(text).texts == expected


@pytest.mark.parametrize(
    "lines",
    [
        ["今後の予定", "工事は四月に始まる。"],
        ["町民体育館の建て替え計画", "工事は四月に始まる。"],
        ["青葉町立第一中学校", "青葉町立第二中学校", "青葉町立第三中学校", "以上。"],
        ["日時：四月十日午前十時", "場所：町民体育館の二階", "費用：一人あたり五百円", "以上。"],
        ["・飲み水を三日分は用意する", "・懐中電灯を枕元に置いておく", "備えは大切だ。"],
        ["1. 電源を入れて少し待つ", "2. 暗証番号を入力する", "(3) 画面の指示に従う", "④ 終了"],
        ["今日は朝から雨だった", "でも散歩には行ったよ", "ねこにも会えてよかった"],
        ["「明日は晴れるだろうか」", "「たぶん晴れるでしょう」", "二人は空を見上げた。"],
        ["母は顔を上げずに、", "「おかえり」"],
        ["新しい体育館の建設に向けた町の取り組み", "その計画は遅れている。"],
        ["政府、経済対策を閣議決定へ　財源は国債で賄う方針", "政府は十日に決める。"],
        ["本日、弊社は新しいサービスを開始しましたのでお知らせします", "詳細は後日。"],
        ["飲み水と三日分の食料品", "懐中電灯と予備の乾電池", "常備薬とお薬手帳の写し", "以上だ。"],
        ["あおば　たろう（司会）", "わかまつ　さくら（歌）", "もり　はじめ（ピアノ）", "以上だ。"],
        ["古池や", "蛙飛び込む", "水の音"],
        ["Results", "Sales rose in every region."],
        ["We need:", "apples", "brown rice", "green tea"],
        ["- Buy the tickets", "- Book a room for the", "- Pack"],
        ["Read more here", "https://example.com/news"],
    ],
)
def test_other_breaks_end_a_sentence_and_a_paragraph(lines):
    document = split("\n".join(lines))
    assert document.texts == lines
    assert document.layout[PARAGRAPH].tolist() == list(range(len(lines)))


def test_a_heading_stays_apart_from_the_wrapped_text_around_it():
    first, second = ("\n".join(by_width("".join(group), 40)) for group in JAPANESE)
    texts = split(f"{first}\n新しい設備\n{second}").texts
    assert texts == [*JAPANESE[0], "新しい設備", *JAPANESE[1]]


def test_each_block_may_have_its_own_margin():
    blocks = [by_width("".join(JAPANESE[0]), 30), by_width("".join(JAPANESE[1]), 70)]
    assert split("\n\n".join(map("\n".join, blocks))).texts == JAPANESE[0] + JAPANESE[1]


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\u2028"])
def test_every_line_end_gives_the_same_sentences(line_end):
    blocks = ["体育館を建て替え", *("\n".join(by_width("".join(g), 40)) for g in JAPANESE)]
    document = split("\ufeff" + "\n\n".join(blocks).replace("\n", line_end) + line_end)
    assert (document.title, document.texts) == (blocks[0], JAPANESE[0] + JAPANESE[1])


@pytest.mark.parametrize(
    "title", ["体育館を建て替え", "町長「早く完成させたい」", "【速報】橋が開通", "Dr. Hill wins"]
)
def test_title(title):
    document = split(f"\n　{title} \n　\n本文だ。")
    assert (document.title, document.texts) == (title, ["本文だ。"])


@pytest.mark.parametrize(
    "text",
    [
        "体育館を建て替え\n本文だ。",
        "体育館を建て替え\n\n",
        "建て替える。\n\n本文だ。",
        "建て替えるのか？\n\n本文だ。",
        "「建て替える。」\n\n本文だ。",
        "建て替える。(共同)\n\n本文だ。",
        "長い" * 40 + "\n\n本文だ。",
        "-----\n\n本文だ。",
        "Dear Ann,\n\nIt rained.",
    ],
)
def test_no_title(text):
    assert split(text).title is None


def test_the_first_line_is_a_sentence_when_a_title_is_given():
    document = split("見出し\n\n本文だ。", title="題")
    assert (document.title, document.texts) == ("題", ["見出し", "本文だ。"])


@pytest.mark.parametrize("wrap", WRAPPERS)
@pytest.mark.parametrize("columns", [40, 60, 80])
def test_wrapped_articles_keep_their_sentences(shared, wrap, columns):
    def sentences(text):  # a space at a wrap cannot be told from none
        return ["".join(sentence.split()) for sentence in split(text, title="題").texts]

    n_kept = n_sentences = 0
    with gzip.open(shared / "data" / "articles.jsonl.gz") as records:
        for record in itertools.islice(records, 0, 3000, 20):
            lines = json.loads(record)["text"].split("\n")
            found = set(sentences("\n\n".join("\n".join(wrap(line, columns)) for line in lines)))
            expected = sentences("\n\n".join(lines))
            n_kept += sum(sentence in found for sentence in expected)
            n_sentences += len(expected)
    assert n_kept / n_sentences >= 0.99
