import gzip
import itertools
import json
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bassui
from bassui.words.endings import Ending, ending_of, find_endings, kind_of
from bassui.words.mecab import parser, safe_pieces

# Model-labelled. A bar parts the sentences.
ENDINGS = {
    Ending.NON_PAST: """
        政府は明日、結果を発表する。|この山は高い。|夜の町は静かだ。|明日は駅へ行きます。|今日は行かない。
        |調査を進めている。|机の上に本がある。|その本はもう読んである。|時間がない。|ここは静かです。
        |この点が重要である。|祖父はとても健康だ。|考え方が合理的だ。|この店は高いです。|水が飲みたい。
        |雨が降るそうだ。|雨が降りそうだ。|雨が降るらしい。|明日は晴れるだろう。|今日は行きません。
        |早く決めるべきだ。|窓を閉めてください。|一緒に帰ろう。|広く知られる。|値段は高くない。
        |本稿では手法を述べる．|ﾃﾞｰﾀをｺﾋﾟｰする｡|最後まで走る|君も行く？""",
    Ending.PAST: """
        政府は結果を発表した。|昨日その本を読んだ。|当時は学生だった。|会場は静かでした。|山は高かった。
        |大きな課題であった。|駅へ行きました。|彼は来なかった。|誰も知りませんでした。|川で泳いだ。
        |学生ではなかった。|値段は高かったです。|彼はもう帰っただろう。|ついに勝った！|その本を読んだ""",
    Ending.COPULA: """
        彼は学生だ。|それが今後の課題である。|これは本です。|彼は学生ではない。|明日は雨だろう。
        |明日は雨でしょう。|だから行くのだ。|そう考えるのである。|これは本ではありません。|彼は教師でもある。
        |私は学生じゃない。|こちらが会場でございます。|それが理由であろう。|定員は三十人だ。
        |雨が降ったからだ。|それが私の夢であります。""",
    Ending.NOUN: """
        発売は来月の予定。|会場は東京。|参加者は三十人。|犯人は彼。|進むのは国際化。|支持率は30％。
        |支持率は30%。|名前は𠮷|新しいｶﾞｲﾄﾞﾌﾞｯｸ。|採用したのはAI。|今月の新刊|休みは明日？""",
    Ending.SYMBOL: """
        「もう帰る」|「もう帰る。」|それは――。|もう少し早ければ……。|それは...|詳細は後で述べる（表1）。
        |彼の口癖は『大丈夫』。|楽しかった♪|ありがとう😀|まさか・・・""",
    Ending.PARTICLE: """
        それは本当か。|この曲はいいね。|もう行くよ。|これでいいですよね。|もう着いたかな。|何を読んだか？
        |明日は晴れるかしら。|さあ行くぞ！|元気ですか？！|うまくいったわよ。""",
    Ending.OTHER: """
        いざ東京へ。|もし雨が降ったら。|もし君が来るなら。|行きたかったけれど。|どうぞゆっくり。
        |駅まで歩き、|ちょっと待って。|It was late.|(See below)|12345。|……。""",
}
CASES = [(text.strip(), code) for code, texts in ENDINGS.items() for text in texts.split("|")]


@pytest.mark.parametrize(("sentence", "code"), CASES, ids=range(len(CASES)))
def test_an_ending(sentence, code):
    assert Ending(*find_endings([sentence])) == code


def test_a_code_does_not_depend_on_the_sentences_around_it():
    pairs = [case for pair in itertools.product(CASES, repeat=2) for case in pair]
    sentences, codes = zip(*pairs, strict=True)
    assert find_endings(list(sentences)) == list(codes)


@pytest.mark.parametrize(
    "sentence",
    [
        "本を\0読んだ。",
        "本を\ud800読んだ。",
        "本を\n読んだ。 \n",
        "a1" * 150_000 + "を読んだ。",
        unicodedata.normalize("NFD", "本を読んだ。"),
    ],
    ids=["nul", "surrogate", "line break", "long", "decomposed"],
)
def test_text_that_would_trip_mecab(sentence):
    expected = [Ending.PAST, Ending.OTHER, Ending.NOUN] * 200
    assert find_endings([sentence, "", "来月の予定。"] * 200) == expected


@given(st.lists(st.text("あた本ーｶﾞ\u3099ゝ々〆・。.？」 \t\n\r\v\0\ud800\ufe0fa1𠮷", max_size=9)))
def test_any_sentence_gets_the_code_that_it_gets_alone(sentences):
    assert find_endings(sentences) == [find_endings([sentence])[0] for sentence in sentences]


def ending_of_whole(sentence):
    """From MeCab's own features, for the sentence alone, with its own punctuation."""
    parse = parser("-O", "", "-F", "%H\\n", "-U", "%H,,,,,\\n", "-E", "")
    tokens = [line.split(",") for line in parse("".join(safe_pieces(sentence))).split("\n")]
    while tokens[-1][1] in ("句点", "読点"):
        tokens.pop()
    return ending_of("".join(kind_of([*token[:6], token[8], token[10]]) for token in tokens))


def test_the_tail_gives_the_code_of_the_whole_sentence(shared):
    with gzip.open(shared / "data" / "articles.jsonl.gz") as lines:
        texts = [json.loads(line)["text"] for line in itertools.islice(lines, 0, None, 25)]
    sentences = [sentence for text in texts for sentence in bassui.split(text).texts]
    found = zip(sentences, find_endings(sentences), find_endings(sentences, 900), strict=True)
    agree = [tail == whole for _, tail, whole in found]
    assert sum(agree) / len(agree) >= 0.995
    ordinary = [text for text in sentences if text.endswith("。") and text[-2:-1].isalpha()]
    found = zip(ordinary, find_endings(ordinary), strict=True)
    assert sum(code == ending_of_whole(text) for text, code in found) / len(ordinary) >= 0.995
