"""The default method: against a plain transcription, and as a reader meets it."""

import random

import msgspec
import numpy as np
import pytest

import bassui
from bassui import MMR, Document
from bassui.methods.analysis import Analysis
from bassui.methods.length import UNLIMITED, Length
from bassui.methods.mmr._marginal import choose_marginal
from bassui.methods.mmr._phrases import Phrases
from bassui.methods.mmr._signals import field_names
from bassui.methods.mmr.signals import SIGNALS, TRAITS
from bassui.records.record import Block
from bassui.words.words import Words
from methods import mmr_reference as reference
from support import EXAMPLES

BUS_PATH = EXAMPLES / "articles/bus.txt"
BUS = BUS_PATH.read_text(encoding="utf-8")
WORDS = [*"犬猫鳥魚山川海空のはがをにた", "学校", "天気", "電車", "コーヒー"]


def random_words(rng):
    sentences = []
    for _ in range(rng.choice([1, 2, 5, 12, 30, 70])):
        repeats = sentences and rng.random() < 0.15
        fresh = rng.choices(WORDS, k=rng.choice([0, 1, 3, 8, 20, 70]))
        sentences.append(rng.choice(sentences) + fresh[: rng.randrange(2)] if repeats else fresh)
    return sentences


def signal(name, sentence):
    document = Document.from_paragraphs([["市は計画を発表した。", sentence]])
    return MMR().measure(Analysis(document))[1].signal_table()[1, list(SIGNALS).index(name)]


def texts_of(summary):
    return [sentence.text for sentence in summary.sentences]


def test_the_names_are_in_the_order_of_the_native_fields():
    assert field_names() == [list(SIGNALS), list(TRAITS)]


@pytest.mark.parametrize("seed", range(30))
def test_signals_equal_the_transcription(seed):
    rng = random.Random(seed)
    words, title = [["犬"], *random_words(rng)], rng.sample(WORDS, 3)
    texts = [rng.choices(["", "※"], [9, 1])[0] + "".join(own) + "。" for own in words]
    document = Document.from_paragraphs([texts], "".join(title), words)
    layout = document.layout.copy()
    layout[3, 1:] = [rng.random() < 0.9 for _ in texts[1:]]
    document = msgspec.structs.replace(document, packed_layout=layout.tobytes())
    analysis = Analysis(document)
    rows, measured = MMR().measure(analysis)
    found = dict(zip(SIGNALS, measured.signal_table().T, strict=True))
    tfidf = zip(analysis.words.vocabulary.to_list(), analysis.weights(None).of_words, strict=True)
    is_aside = np.array([text.startswith("※") for text in texts])

    expected = reference.signals(words, rows.tolist(), dict(tfidf), title, is_aside)
    for name, values in expected.items():
        np.testing.assert_allclose(found[name], values, atol=1e-5, err_msg=name)


@pytest.mark.parametrize("seed", range(150))
def test_selection_equals_the_transcription(seed):
    rng = random.Random(seed)
    words = random_words(rng)[:30]
    texts = ["".join(own) + "。" for own in words]
    rows = [i for i in range(len(words)) if rng.random() < 0.9]
    scores = np.array([rng.uniform(1, 4) for _ in words])
    boosts = np.array([rng.choice([1.0, 1.0, 1.3, 2.2]) for _ in words])
    count, chars = rng.choice([(1, UNLIMITED), (3, UNLIMITED), (12, UNLIMITED), (99, 30), (99, 90)])
    phrases = Phrases(Words.from_lists(words), np.array(rows, np.int32))
    sizes = np.int32([len(text) for text in texts]) if chars != UNLIMITED else None
    for summary_words in (0, 50):
        rest = scores, boosts, count, chars, summary_words
        expected = reference.choose(words, rows, [0] * 30 if sizes is None else sizes, *rest)
        assert choose_marginal(phrases, sizes, *rest) == expected


def test_ties_go_to_the_earlier_sentence():
    analysis = Analysis(bassui.split("犬だ。猫だ。鳥だ。魚だ。馬だ。"))
    assert MMR().select(analysis, np.ones(5), Length.of(3)).picks == [0, 1, 2]


def test_it_is_the_default():
    assert bassui.summarize(BUS) == MMR().summarize(BUS) == bassui.summarize(BUS, "mmr")


def test_scoring_then_selecting_equals_doing_both():
    analysis, method, length = Analysis(bassui.split(BUS)), MMR(query="雪"), Length.of(chars=120)
    assert method.select(analysis, method.score(analysis), length) == method.apply(analysis, length)


@pytest.mark.parametrize(
    ("name", "having", "lacking"),
    [
        ("dependent", "しかし、計画は遅れた。", "しかけは単純だ。"),
        ("dependent", "　これが問題になった。", "これまでの計画は遅れていた。"),
        ("dependent", "そのため、計画は遅れた。", "このほど計画がまとまった。"),
        ("quotation", "「計画は遅れている」", "「計画は遅れている」と市長は述べた。"),
        ("quotation", "遅れはない」と述べた。", "「青葉号」が走る。"),
        ("quotation", "> When does it start?", "It starts in April."),
        ("aside", "写真は試験中のバス。", "写真は十九世紀に生まれた。"),
        ("aside", "詳しくは市のサイトで。", "詳しい計画は来月に決まる。"),
        ("aside", "（文と写真は編集部。）", "（１）は駅前の計画だ（予定）。"),
        ("aside", "――計画の狙いは何ですか。", "計画の狙いは――。"),
        ("aside", "Q6：今後の予定を教えてください。", "Q3の売上は伸びた。"),
        ("remark", "計画はどうなるのだろうか。", "計画は来月に決まる。"),
        ("remark", "すごい計画だ！", "すごい計画だ。"),
        ("unfinished", "今後の予定", "今後の予定。"),
        ("finding", "計画は遅れるという。", "計画は遅れる。"),
        ("finding", "計画は遅れる見通しだ。", "見通しの悪い交差点に市は新しい信号機を付けた。"),
        ("event", "計画が決まった。", "計画が決まる。"),
        ("dependent", "工事はそれ以降、止まっている。", "工事は来月以降も続く。"),
        ("dependent", "遅れはない、とは市長の弁だが疑わしい。", "市長の弁当が話題だ。"),
        ("dependent", "同社は計画を改めた。", "共同作業で計画を改めた。"),
        ("dependent", "そこで市は計画を改めた。", "ただいま市は計画を改めている。"),
        ("dependent", "市はその計画を改めた。", "市はそれぞれの計画を改めた。"),
        (
            "dependent",
            "今後、この計画は変わる。",
            "市は駅前に広場を造る計画をまとめ、その費用を示した。",
        ),
        ("points_on", "路線は下図のように延びる。", "路線は南へ延びる。"),
        ("points_on", "結果を表２に示す。", "結果の発表２日前に分かった。"),
        ("points_on", "以下の手順で申し込む。", "18歳以下の人は無料だ。"),
        ("courtesy", "いつもお世話になっております。", "「お世話になった」と市長は述べた。"),
        ("courtesy", "ご迷惑をおかけします。", "申し訳ございませんが、会場は別館です。"),
        ("request", "請求書の再発行をお願いします。", "ご理解をお願いします。"),
        ("deadline", "受付は１０月１日から変わる。", "受付は変わる。"),
        ("trouble", "あ" * 3000 + "が届きません。", "あ" * 3000 + "が届きました。"),
        ("kanji", "計画😀。", "けいかく😀。"),
    ],
)
def test_cues(name, having, lacking):
    assert signal(name, having) > 0
    assert signal(name, lacking) == 0


@pytest.mark.parametrize("length", [{"sentences": 2}, {"sentences": 4}, {"chars": 150}])
@pytest.mark.parametrize("opening", ["しかし、", "それ以降、", "そのため", "そこで", "市はその"])
def test_a_dependent_sentence_comes_only_with_the_one_before(opening, length):
    sentences = bassui.split(BUS).texts
    for i in range(1, len(sentences)):
        changed = [*sentences[:i], opening + sentences[i], *sentences[i + 1 :]]
        picks = bassui.summarize(Document.from_paragraphs([changed]), **length).picks
        assert i not in picks or i - 1 in picks


def test_a_chain_of_dependent_sentences_is_not_entered_midway():
    first, *others = bassui.split(BUS).texts
    chain = ["しかし、" + first, "そのため、" + others[0], "その" + others[1]]
    document = Document.from_paragraphs([[others[-1], *chain, *others[2:-1]]], first)
    picks = bassui.summarize(document, sentences=3).picks
    assert all(i - 1 in picks for i in picks if 1 <= i <= len(chain))


def test_a_caption_and_a_credit_yield_to_the_story():
    caption, credit = (
        "写真は青葉市が運行する自動運転バス。",
        "※自動運転バスの運賃は青葉市の発表による。",
    )
    sentences = [caption, *bassui.split(BUS).texts, credit]
    chosen = texts_of(bassui.summarize(Document.from_paragraphs([sentences]), sentences=6))
    assert chosen[0] == sentences[1]
    assert not {caption, credit} & set(chosen)


def test_a_near_repeat_is_passed_over():
    first, *others = bassui.split(BUS).texts
    text = "".join([first, first.replace("発表した", "明らかにした"), *others])
    assert len({0, 1} & set(bassui.summarize(text, sentences=5).picks)) == 1


def test_a_refrain_gains_nothing_by_being_repeated():
    sentences, refrain = bassui.split(BUS).texts, "当店は毎日朝から夜まで営業します。"
    text = "".join(sentences[:3]) + "".join(sentence + refrain for sentence in sentences[3:])
    assert refrain not in str(bassui.summarize(text))


@pytest.mark.parametrize(
    ("title", "word"), [("ＷＩＮＥと保存", "wine"), ("チーズの選び方", "チーズ")]
)
def test_the_title_draws_the_summary(title, word):
    text = (
        "冬が来た。家で過ごす人が多い。"
        "wineは冷暗所で保存するとよい。チーズは熟成の度合いで選ぶとよい。"
    )
    assert word in str(bassui.summarize(text, title=title, sentences=1))


@pytest.mark.parametrize("chars", range(20, 390, 13))
def test_chars_is_a_ceiling_that_no_scrap_or_credit_fills(chars):
    fillers = ["また。", "そうなのだ。", "（取材・文＝編集部）", "※写真はイメージです。"]
    summary = bassui.summarize("".join([*bassui.split(BUS).texts, *fillers]), chars=chars)
    assert min(chars - 60, chars * 2 / 3) <= len(str(summary)) <= chars
    assert not set(fillers) & set(texts_of(summary))


@pytest.mark.parametrize("chars", range(3, 12))
def test_a_speakers_name_counts_toward_chars(chars):
    record = bassui.Record(text="雨だ。", blocks=[Block(0, 3, "prose", "甲")])
    assert str(bassui.summarize(record, chars=chars)) == ("甲：雨だ。" if chars >= 5 else "")


def test_a_text_that_fits_comes_back_whole():
    text = BUS.splitlines()[-1] + "また。"
    assert str(bassui.summarize(text, chars=len(text))) == text


def test_anothers_scores_are_obeyed_whatever_their_sign():
    class Last(MMR):
        def score(self, analysis):
            return [-np.inf, *range(1 - len(analysis.document.texts), 0)]

    n = len(bassui.split(BUS).texts)
    assert Last().summarize(BUS, sentences=1).picks == [n - 1]


def test_a_long_text_gives_its_theme_and_not_just_its_opening():
    rng = random.Random(0)
    words = [[f"語{rng.randrange(10**6)}" for _ in range(16)] for _ in range(600)]
    for own in words[100::10]:
        own[:12:2] = rng.sample(["原発", "事故", "避難", "住民", "補償", "除染"], 6)
    document = Document.from_paragraphs([["".join(own) + "。" for own in words]], words=words)
    assert sum("原発" in text for text in texts_of(bassui.summarize(document, sentences=5))) >= 3


@pytest.mark.parametrize("sentence", ["お世話になります。", "ご協力をお願いします。", "お疲れ様。"])
def test_a_sentence_of_set_phrases_has_no_substance_and_never_less(sentence):
    assert 0 <= signal("substance", sentence) < signal("substance", "倉庫の在庫が尽きた。")


def test_cues_in_speech_are_passed_over_whatever_it_opens_with():
    for code in range(0x4E00, 0x5200):
        assert not signal("points_on", f"市長は「{chr(code)}は下図のように進む」と語った。")
