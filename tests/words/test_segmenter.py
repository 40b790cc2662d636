import gzip
import json
import random
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bassui
from bassui.text.spelling import respell
from bassui.words._boundaries import WEIGHTS_PATH
from bassui.words.words import Words
from support import EXAMPLES
from words.transcription import cut_with_numpy

ARTICLES = [path.read_text("utf-8") for path in sorted((EXAMPLES / "articles").iterdir())]
ODDITIES = "𠮷𩸽龘﨑😀\u200d\ufe0f\0\ud800\udfff\U0010ffff ・ー々〇ＡéßΣ９1①㈱ｶﾞ⻄\u0301가\n"
GENRES = ["abstracts", "articles", "assembly", "blog", "encyclopedia", "papers", "questions"]
GENRES += ["keywords-blog", "keywords-papers"]


def check_against_numpy(*sentences):
    expected = Words.from_lists([cut_with_numpy(respell(sentence)) for sentence in sentences])
    assert Words.of_sentences(list(sentences)).to_lists() == expected.to_lists()


@given(st.lists(st.text(st.sampled_from(ODDITIES + ARTICLES[0][:60]), max_size=30), max_size=4))
def test_the_kernel_agrees_with_numpy(sentences):
    check_against_numpy("犬", *sentences)


def test_it_agrees_on_prose_of_each_length_around_its_blocks():
    rng = random.Random(0)
    chars = [rng.choice(ODDITIES) if rng.random() < 0.03 else c for c in "".join(ARTICLES)]
    starts = [rng.randrange(len(chars) - 300) for _ in range(300)]
    check_against_numpy(*("".join(chars[start : start + n]) for n, start in enumerate(starts)))


@pytest.mark.parametrize("run", ["あ", "ア", "漢", "𠮷", "a", "1", "😀", "\0", " ", "字 "])
def test_it_agrees_on_very_long_runs(run):
    check_against_numpy(f"犬が{run * 70_000}走る")


@given(st.lists(st.characters(categories=["Lo"], min_codepoint=0x3041), min_size=2, max_size=2))
def test_symbols_always_cut_and_latin_words_and_numbers_stay_whole(around):
    left, right = around
    (words,) = Words.of_sentences([f"犬{left}・Kubernetes 20240401、{right}"]).to_lists()
    assert words[-3:-1] == ["kubernetes", "20240401"]


def word_f1(sentences):
    """Against MeCab. A word is right if it has the same spelling at the same place."""

    def placed(segmenter):
        rows = Words.of_sentences(sentences, segmenter).to_lists()
        places = [accumulate(sum(map(str.isalnum, word)) for word in row) for row in rows]
        return {
            (i, *word) for i, row in enumerate(rows) for word in zip(places[i], row, strict=True)
        }

    found, right = placed("native"), placed("mecab")
    return 2 * len(found & right) / (len(found) + len(right))


def records_of(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
        return list(map(json.loads, file))


@pytest.mark.parametrize("genre", GENRES)
def test_it_finds_mecabs_words_in_held_out_documents(shared, genre):
    texts = dict.fromkeys(
        record["text"] for record in records_of(shared / f"data/{genre}.jsonl.gz")
    )
    held_out = [text for text in texts if zlib.crc32(text.encode()) % 10 == 0]  # as in training
    assert word_f1([sentence for text in held_out for sentence in bassui.split(text).texts]) >= 0.98


@pytest.mark.parametrize("name", ["data/boundaries.jsonl.gz", "cases/workplace.jsonl"])
def test_it_finds_mecabs_words_in_collections_that_it_never_saw(shared, name):
    texts = [r.get("text") or "".join(r["sentences"]) for r in records_of(shared / name)]
    assert word_f1([sentence for text in texts for sentence in bassui.split(text).texts]) >= 0.98


def test_threads_find_the_same_words():
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(bassui.tokenize, ARTICLES * 20))
    assert found == list(map(bassui.tokenize, ARTICLES)) * 20


def test_mecab_is_not_loaded():
    program = "import sys, bassui; bassui.summarize('雨だ。' * 9, 'dbs'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "bassui.words._boundaries" in modules
    assert not {"fugashi", "unidic_lite"} & set(modules)


def test_the_weights_are_small():
    assert WEIGHTS_PATH.stat().st_size <= 1_500_000
