"""What is fuzzed: for each target, a check of any bytes, the first inputs, and how to vary them."""

import functools
import gzip
import pickle
import tempfile
from pathlib import Path

import msgspec
import numpy as np
from json_mutation import mutate_json

import bassui
from bassui import BassuiError, DocumentFrequencies
from bassui.methods.learned import model_file
from bassui.methods.registry import METHODS, method_class
from bassui.text.spelling import respell
from bassui.words._scanner import is_safe_for_mecab
from bassui.words.mecab import parser, safe_pieces
from bassui.words.words import Words
from invariants import check_split, check_summary
from support import EXAMPLES
from words.transcription import cut_with_numpy

ARTICLES = [path.read_text("utf-8") for path in sorted((EXAMPLES / "articles").iterdir())]
DOCUMENT = bassui.split(ARTICLES[0])
ODD_TEXTS = [
    "題\n\n「雨だ。」と言った（笑）。本当？！\n次の行に\n続く．ｶﾞｽは３．５％，ＡＩ。\r\n・項目\n■関連記事",
    'Dr. Who said "it\'s 3.14, e.g. pi." See http://a.example/b?c. Caf\xe9 [1]\nwraps here.',
    "𠮷野家😀。か\u3099\0\ud800。ǅ ﬁ ㍿ 한국어 e\u0301\u200d。⻄部の住⺠ 補 助 金 の 申 請",
]
METHOD_LIST = [
    kind.fit(bassui.read(EXAMPLES / "votes.jsonl")) if hasattr(kind, "fit") else kind()
    for kind in map(method_class, METHODS)
]
SUMMARIZERS = [*METHOD_LIST, bassui.DBS(distortion="paper", candidates="all", restarts=5)]

model_file.MAX_BYTES = 1 << 20  # under ASan, a buffer of the real size takes most of the time


def as_text(data):
    """In UTF-16, a constant that the native code compares a character with is that character."""
    return data[: len(data) // 2 * 2].decode("utf-16-le", "surrogatepass")


def text_seeds():
    texts = [*ODD_TEXTS, *(article[:250] for article in ARTICLES), ARTICLES[0][:50] * 30]
    return [text.encode("utf-16-le", "surrogatepass") for text in texts]


@functools.cache
def scratch_folder():
    return tempfile.TemporaryDirectory()


def as_file(data):
    path = Path(scratch_folder().name, "input")
    path.write_bytes(data)
    return path


def splitter(data):
    check_split(as_text(data))


def words(data):
    sentences = as_text(data).split("\n")
    for sentence in filter(None, sentences):
        assert not is_safe_for_mecab(sentence) or safe_pieces(sentence) == [sentence]
    for segmenter, cut in [("native", cut_with_numpy), ("mecab", cut_with_mecab)]:
        found = Words.of_sentences(sentences, segmenter)
        spellings = found.vocabulary.to_list()
        assert len(set(spellings)) == len(spellings)
        assert list(dict.fromkeys(found.ids.tolist())) == list(range(len(spellings)))
        assert pickle.loads(pickle.dumps(found)).to_lists() == found.to_lists()
        if found.is_japanese:
            tokens = [cut(respell(sentence)) for sentence in sentences]
            assert found.to_lists() == Words.from_lists(tokens).to_lists()


def cut_with_mecab(text):
    return " ".join(map(parser("-Owakati"), safe_pieces(text))).split(" ")


def summarizers(data):
    """The last two bytes choose the method and the length."""
    if len(data) < 2:
        return
    text, (choice, size) = as_text(data[:-2]), data[-2:]
    lengths = [{"sentences": 1 + size % 12}, {"ratio": (1 + size) / 256}, {"chars": 1 + size}]
    methods = [*SUMMARIZERS, bassui.MMR(query=text[-6:])]
    method, length = methods[choice // 3 % len(methods)], lengths[choice % 3]
    document = bassui.split(text)
    assert check_summary(method, document, **length) == method.summarize(text, **length)


def together(data):
    """Each line is a text. The last two bytes choose the query and the length."""
    if len(data) < 2:
        return
    text, (choice, size) = as_text(data[:-2]), data[-2:]
    texts, options = (
        text.split("\n"),
        {"query": text[-6:] if choice % 2 else None, "chars": 1 + size},
    )
    summary = bassui.summarize_together(texts, **options)
    assert len(str(summary)) <= 1 + size
    assert str(summary) == str(bassui.summarize_together(texts[::-1], **options))
    assert all(0 <= sentence.source < len(texts) for sentence in summary.sentences)
    for subject in (text, texts):
        keywords = bassui.keywords(subject, n=5)
        assert len(set(keywords)) == len(keywords) <= 5


def summarizer_seeds():
    choices = range(3 * (len(SUMMARIZERS) + 1))
    return [seed + bytes([choice, 98]) for seed in text_seeds()[:4] for choice in choices]


def model(data):
    try:
        loaded = bassui.load(as_file(data))
    except BassuiError:
        return
    assert str(loaded)
    summary = loaded.summarize(DOCUMENT)
    assert np.isfinite(summary.scores).all()
    saved = loaded.to_bytes()
    again = bassui.load(as_file(saved))
    assert (again.to_bytes(), again.summarize(DOCUMENT)) == (saved, summary)


def model_seeds():
    unpruned = bassui.DT.fit(bassui.read(EXAMPLES / "votes.jsonl"), pruning="none")
    trained = [method for method in (*METHOD_LIST, unpruned) if hasattr(method, "to_bytes")]
    return [msgspec.json.format(method.to_bytes(), indent=-1) for method in trained]


def table(data):
    """Changes to packed bytes seldom pass the checksum, so what looks like JSON is packed first."""
    try:
        loaded = DocumentFrequencies.load(
            as_file(gzip.compress(data) if b"{" in data[:2] else data)
        )
    except BassuiError:
        return
    assert all(1 <= count <= loaded.n_documents for _, count in loaded.most_common())
    assert DocumentFrequencies.load(as_file(loaded.to_bytes())) == loaded
    assert pickle.loads(pickle.dumps(loaded)) == loaded
    assert (loaded + loaded).most_common() == [(word, 2 * n) for word, n in loaded.most_common()]
    if loaded.n_documents:
        check_summary(bassui.MMR(loaded), DOCUMENT, sentences=3)


def table_seeds():
    packed = DocumentFrequencies.count([*ODD_TEXTS, DOCUMENT.texts[0]]).to_bytes()
    return [packed, gzip.decompress(packed)]


TARGETS = {
    "splitter": (splitter, text_seeds, None),
    "words": (words, text_seeds, None),
    "summarizers": (summarizers, summarizer_seeds, None),
    "together": (together, summarizer_seeds, None),
    "model": (model, model_seeds, mutate_json),
    "table": (table, table_seeds, mutate_json),
}
