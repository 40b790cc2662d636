from collections import Counter

import pytest

import bassui
import reference
from bassui import DBS, Document, DocumentFrequencies
from bassui.words.words import Words
from support import generate_articles

TEXTS = generate_articles(30)
TABLE = DocumentFrequencies.count(TEXTS)


@pytest.mark.parametrize("stop", ["length", "mdl"])
@pytest.mark.parametrize("distortion", ["pooled", "paper"])
@pytest.mark.parametrize("text", TEXTS[:5], ids=range(5))
def test_equals_the_reference(text, distortion, stop):
    sentences = Words.of_document(bassui.split(text)).to_lists()
    X, weights = reference.weigh(sentences, dict(TABLE.most_common()), len(TEXTS))
    clusters = reference.xm_means(X, int(0.3 * len(X) + 0.5), stop, distortion=distortion)

    summary = DBS(TABLE, distortion=distortion, stop=stop).summarize(text, ratio=0.3)
    assert reference.clusters_of(summary.clusters) == clusters
    expected = sorted(max(cluster, key=lambda i: weights[i]) for cluster in clusters)
    assert [sentence.index for sentence in summary.sentences] == expected
    assert [sentence.score for sentence in summary.sentences] == pytest.approx(weights[expected])


@pytest.mark.parametrize("budget", [60, 150, 300, 500, 900])
@pytest.mark.parametrize("text", TEXTS[:4], ids=range(4))
def test_chars_takes_the_largest_k_that_fits_then_fills(text, budget):
    by_k = [DBS().summarize(text, sentences=k) for k in range(1, len(bassui.split(text).texts) + 1)]
    expected = [[], *(s.picks for s in by_k if len(str(s)) <= budget)][-1]
    texts = bassui.split(text).texts
    for sentence in sorted(by_k[0].ranking, key=lambda sentence: -sentence.score):
        used = sum(len(texts[i]) for i in expected)
        if sentence.index not in expected and used + len(sentence.text) <= budget:
            expected = [*expected, sentence.index]
    assert DBS().summarize(text, chars=budget).picks == expected


def test_one_sentence_comes_from_each_topic():
    text = (
        "台風が九州に上陸し、大雨が続いた。台風の大雨で九州の川があふれた。"
        "日銀は政策金利を引き上げた。政策金利の引き上げで日銀は物価を抑える。"
        "投手が完封して球団は優勝した。優勝した球団の投手が表彰された。"
    )
    summary = bassui.summarize(text, "dbs")
    assert summary.clusters.tolist() == [0, 0, 1, 1, 2, 2]
    assert Counter(sentence.cluster for sentence in summary.sentences) == {0: 1, 1: 1, 2: 1}


def test_headings_are_clustered_only_on_request():
    text = "町は計画を見直した。\n■関連リンク\n・量子暗号通信衛星打上計画一覧\n工事は来年に始まる。"
    assert DBS().summarize(text, sentences=2).clusters.tolist() == [0, -1, -1, 1]
    assert 2 in DBS(candidates="all").summarize(text, sentences=2).picks
    assert 2 in DBS().summarize(Document.from_paragraphs([text.split()]), sentences=2).picks


def test_mdl_alone_may_return_fewer():
    assert len(DBS(stop="mdl").summarize(TEXTS[0], ratio=0.9).sentences) < 5
