"""Where sentences end within a line. In each case, | stands between two sentences."""

import gzip
import itertools
import json
import re
from pathlib import Path

import pytest

from bassui.text.document import split

BRACKETS = [
    "市長は「橋は直す。費用は国が持つ」と答えた。|工期は未定だ。",
    "彼女は「もう帰る。」と言った。|誰も止めなかった。",
    "彼女は「もう帰る。」、そう言った。",
    "「また来ます。」|店は静かになった。",
    "「また来ます。」|ところが、二度と来なかった。",
    "「また来ます。」|とても静かな声だった。",
    "「また来ます。」――と客は言った。",
    "「行くのか？」|「行く。」|二人は黙った。",
    "「はい。」「いいえ。」と答えが割れた。|議長は困った。",
    "「本当か？」|彼は立ち上がった。",
    "「助かりました。」（住民）と声が上がった。",
    "彼は言った「行こう。」|外は雨だった。",
    "「がんばれ！」キャンペーンが始まった。",
    "「けいおん！」第２期が始まる。|「けいおん！」では主役を演じた。",
    "『走れ！』最終巻が出た。",
    "父は「母に『待て。』と言われた。だから待つ。」と笑った。|夜になった。",
    "料金（税込み。送料は別）は千円だ。|前払いに限る。",
    "料金(税込み。送料は別）は千円だ。",
    "料金（税込み。）一覧を載せた。",
    "会場は変わる。|（詳細は後日伝える。）|日程は同じだ。",
    "【速報。続報あり】橋が落ちた。",
    "“もう無理だ。やめよう”と思った。",
    '彼は"無理だ。やめる"と書いた。|返事はない。',
    '27"の画面を買った。|前のは24"だった。',
    "｢急ぐ｡待てない｣と言う｡|返事はない｡",
    "部長は「値上げすると言った。|客は「困る。高い」と言う。|結論はまだだ。",
    "値上げ（来月からだ。|客は減る。|店は困る。",
    "値上げする」と言った。|客は減る。",
    "値上げする。」と言った。|客は減る。",
    "これで終わりだ。」|客は帰った。",
    "彼は「値上げ（一部だ。全部ではない」と言った。|客は減る。",
]
MARKS = [
    "勝った！|信じられない！！|本当か？！|夢ではない。",
    "勝った!|信じられない!?|夢ではない。",
    "まだ続くのか？　|誰にも分からない。",
    "まだ続くのか？　と誰もが思った。",
    "安い！と思って買った。|すごい！って言われた。",
    "なぜ今なのか？が問われている。",
    "何を残すか？を考える。|どこへ行くか？など話は尽きない。",
    "完成した！|とても軽い。",
    "完成した！|ところで、値段は？|もちろん安い。",
    "完成した！|やさしい味だ！|なめらかで軽い。",
    "行きますか？|はい、行きます。",
    "行きたい！|でも時間がない。",
    "彼女はハロー！プロジェクトに入った。",
    "専門局、スーパー！ドラマTVで放送する。|新店がオープン！|ランチもある。",
    "Yahoo!知恵袋で尋ねた。|Yahoo! JAPANが答えた。|Yahoo！ニュースにも出た。",
    "ハロー!プロジェクトの公演だ。",
    "一台でOK！|掃除が楽になる。",
    "モーニング娘。の新曲が出た。|売れている。",
    "寺の名は不明。|のちに再建された。",
    "終わった。。。|次がある。",
    "それは……。|いや、何でもない。",
    "それは……違うと思う。",
    "彼は語り始めた。――",
    "楽しかった！😀|また行く。(^^)|次は海だ。（笑）|晴れるといい。",
    "人口は減った。[1][2]|町は合併した。",
]
PERIODS = [
    "手法を提案する．|精度は９８．５％だった．|図１．２に示す．",
    "手法を提案する.|精度は98.5%だった. |3章で述べる.",
    "手法を提案する．|2章で述べる．|なお，例は省く．",
    "結果は表２．|次に考察する．",
    "用いたのはＳＶＭ．|他は試していない．",
    "Ｊ．Ｓ．バッハはＮｏ．１だ．|異論はない．",
    "１．準備をする。|２．実行する。",
    "Q．いつ届くのか？",
    "設定.txtとNode.jsを使う。|Ver.2.0で直った。",
    "Acme Inc. は増益だった。|Acme Co., Ltd.も続いた。",
    "宛先はinfo@example.co.jpだ。|https://example.com/?q=a!b#c.dも見よ。",
]
OTHER_LANGUAGES = [
    "It rained. |Did it stop? |No! |It went on.",
    "Mr. and Mrs. Ito met Prof. J. R. Hill at 3 p.m. on Friday. |They talked.",
    "Sales in the U.S. rose 2.5%. |Costs fell.",
    "She moved to the U.S. |He stayed.",
    "The U.S. Senate met. |See Fig. 3 and No. 5, e.g. Tokyo.",
    "He said no. |Nobody argued.",
    "We sell pens, ink, etc. and paper. |Acme Inc. |The end.",
    'He said, "Stop. Go home." |Nobody moved.',
    '"Why?" she asked. |"Why not?" Tom replied.',
    "“It is late.” |They left.",
    "He said 'go.' |They went.",
    "It failed (see above. It was late). |We left. |(It rained.) |We ran.",
    "Well... maybe not. |Wait... |Yes.",
    "Visit example.com today. |It's free.",
    "thanks for coming. |see you soon",
    "It was 2020. |30 people came.",
    "هل وصل القطار؟ |نعم وصل. |كان متأخرا 2.5 ساعة.",
    "وصل القطار.|كان متأخرا.",
    "قال د. سمير إن القطار وصل. |انتهى.",
    "Поезд пришёл. |Он опоздал.",
    "비가 온다. |우산을 챙겨라.",
    "今天下雨。|明天呢？|不知道。",
]


@pytest.mark.parametrize("case", BRACKETS + MARKS + PERIODS + OTHER_LANGUAGES)
def test_cuts(case):
    assert split(case.replace("|", "")).texts == [piece.strip() for piece in case.split("|")]


def test_a_quotation_of_many_hundred_characters_is_cut_into_its_sentences():
    sentence = "その年は雨が多くて田植えが遅れた。"
    texts = split("「" + sentence * 40 + "」と祖母は語った。私は聞いた。").texts
    assert texts == [
        "「" + sentence,
        *[sentence] * 38,
        sentence + "」と祖母は語った。",
        "私は聞いた。",
    ]


def test_reference_cases():
    lines = Path(__file__).with_name("splitting.jsonl").read_text(encoding="utf-8").splitlines()
    for case in map(json.loads, lines):
        document = split(case["text"])
        assert (document.title, document.texts) == (case.get("title"), case["sentences"])


def test_boundaries_of_the_wikipedia_annotated_corpus(shared):
    n_agreed = n_either = 0
    with gzip.open(shared / "data" / "boundaries.jsonl.gz") as lines:
        for line in lines:
            sentences = json.loads(line)["sentences"]
            expected = set(itertools.accumulate(map(len, sentences[:-1])))
            found = {sentence.end for sentence in split("".join(sentences)).sentences[:-1]}
            n_agreed += len(expected & found)
            n_either += len(expected) + len(found)
    assert 2 * n_agreed / n_either >= 0.9995


def test_boundaries_of_speeches_stripped_of_their_marks(shared):
    """The rules were chosen on the other half. Brackets would be marks, so their sentences go."""
    n_agreed = n_expected = n_found = 0
    with gzip.open(shared / "data" / "assembly.jsonl.gz") as lines:
        for line in itertools.islice(lines, 1, None, 2):
            texts = split(json.loads(line)["text"]).texts
            bare = [
                re.sub(r"[、。，？！\s]", "", t) for t in texts if re.fullmatch("[^「（(]*。", t)
            ]
            expected = set(itertools.accumulate(map(len, bare[:-1])))
            found = {sentence.start for sentence in split("".join(bare)).sentences[1:]}
            n_agreed += len(expected & found)
            n_expected, n_found = n_expected + len(expected), n_found + len(found)
    assert n_agreed / n_expected >= 0.92
    assert n_agreed / n_found >= 0.965
