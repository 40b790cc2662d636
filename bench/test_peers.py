"""F, bassui and its peers on the same texts, warm, on one core, choosing three sentences.

The peers get fugashi's fastest mode or litsea, and sentences cut by a regular expression.
"""

import re
from collections import defaultdict
from functools import partial
from itertools import chain, count
from pathlib import Path

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

import bassui
from workloads import Workload, as_book, tagger

pytestmark = pytest.mark.peer

SENTENCE = re.compile(r"[^。！？\n]+[。！？]*")
SIZES = {"5 sentences": 5, "25 sentences": 25, "200 sentences": 200, "articles": None}


@pytest.fixture(scope="module", params=SIZES)
def texts(request, corpus):
    size = SIZES[request.param]
    if size is None:
        return corpus.sample(400)
    sentences = corpus.prose(4000)
    books = [as_book(sentences[i : i + size]) for i in range(0, len(sentences), size)]
    return Workload(books, corpus.folder / f"size-{size}")


@pytest.fixture(scope="module")
def litsea_segmenter(corpus):
    """litsea ships no model. This one is small, which costs it accuracy but no speed."""
    import litsea

    cut, features, model = (str(corpus.folder / name) for name in ("cut", "features", "litsea"))
    Path(cut).write_text("\n".join(map(tagger().parse, corpus.prose(1000))), "utf-8")
    litsea.Extractor("ja").extract(cut, features)
    litsea.Trainer(0.0001, 300, features).train(model)
    return litsea.Segmenter.open("ja", model)


def scikit_learn(texts):
    """tf.idf and a centrality sum, a document at a time, as a user would write it."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    summaries = []
    for sentences in map(SENTENCE.findall, texts):
        X = TfidfVectorizer(analyzer=str.split).fit_transform(map(tagger().parse, sentences))
        centrality = X @ X.sum(axis=0).A1
        summaries.append("".join(sentences[i] for i in sorted(np.argsort(-centrality)[:3])))
    return summaries


def scikit_learn_at_once(texts):
    """The same at its fastest: all the texts in one matrix, with no call of SciPy for each."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    documents, parse = list(map(SENTENCE.findall, texts)), tagger().parse
    vectorizer = TfidfVectorizer(analyzer=str.split, dtype=np.float32)
    X = vectorizer.fit_transform([parse(s) for sentences in documents for s in sentences])
    return most_central(documents, X)


def litsea_at_once(segmenter, texts):
    """The same on litsea's words, which are numbered and counted with no loop in Python."""
    from scipy.sparse import csr_matrix
    from sklearn.feature_extraction.text import TfidfTransformer

    documents = list(map(SENTENCE.findall, texts))
    rows = segmenter.segment_batch(list(chain.from_iterable(documents)))
    number = defaultdict(count().__next__).__getitem__
    ids = np.fromiter(map(number, chain.from_iterable(rows)), np.int32)
    X = csr_matrix((np.ones(len(ids), np.float32), ids, np.cumsum([0, *map(len, rows)])))
    X.sum_duplicates()
    return most_central(documents, TfidfTransformer().fit(X).transform(X, copy=False))


def most_central(documents, X):
    sizes = list(map(len, documents))
    owner = np.repeat(np.repeat(np.arange(len(sizes)), sizes), np.diff(X.indptr))
    _, cell = np.unique(owner * X.shape[1] + X.indices, return_inverse=True)
    X.data *= np.bincount(cell, X.data)[cell]
    centrality = np.split(X.sum(axis=1).A1, np.cumsum(sizes)[:-1])
    return [
        "".join(sentences[i] for i in sorted(np.argsort(-scores)[:3]))
        for sentences, scores in zip(documents, centrality, strict=True)
    ]


class FugashiTokenizer:
    language = "japanese"

    def to_sentences(self, paragraph):
        return tuple(SENTENCE.findall(paragraph))

    def to_words(self, sentence):
        return tuple(filter(str.isalnum, tagger().parse(sentence).split()))


def sumy(summarizer_name):
    def summarize(texts):
        from sumy.parsers.plaintext import PlaintextParser
        from sumy.summarizers.lex_rank import LexRankSummarizer
        from sumy.summarizers.luhn import LuhnSummarizer

        summarizer = {"LexRank": LexRankSummarizer, "Luhn": LuhnSummarizer}[summarizer_name]()
        tokenizer = FugashiTokenizer()
        documents = (PlaintextParser.from_string(text, tokenizer).document for text in texts)
        return ["".join(map(str, summarizer(document, 3))) for document in documents]

    return summarize


TOOLS = {
    "MeCab alone": lambda texts: list(map(tagger().parse, texts)),
    "bassui mmr": lambda texts: [str(bassui.summarize(text)) for text in texts],
    "bassui dbs": lambda texts: [str(bassui.summarize(text, "dbs")) for text in texts],
    "scikit-learn, by document": scikit_learn,
    "scikit-learn, one matrix": scikit_learn_at_once,
    "litsea, one matrix": litsea_at_once,
    "sumy Luhn": sumy("Luhn"),
    "sumy LexRank": sumy("LexRank"),
}


@pytest.mark.parametrize("tool", TOOLS)
def test_summarize(timed, texts, request, tool):
    """Three sentences, warm"""
    summarize = TOOLS[tool]
    if summarize is litsea_at_once:
        summarize = partial(summarize, request.getfixturevalue("litsea_segmenter"))
    summarize(texts.texts[:1])
    with threadpool_limits(1):
        size = request.node.callspec.params["texts"]
        timed(
            lambda: summarize(texts.texts),
            texts,
            rounds=3 if "sumy" in tool else 7,
            tool=tool,
            size=size,
        )
