"""Inputs unlike the corpus: very short, very long, repetitive, and not Japanese."""

import os
from functools import partial

import pytest

import bassui
from workloads import (
    Workload,
    Yardstick,
    as_book,
    best_of,
    english_articles,
    repetitive_sentences,
    run,
    unrelated_sentences,
)

BOOK = 20_000  # sentences


@pytest.fixture(scope="module")
def posts(corpus):
    """Seven three-sentence posts for each article of the corpus: 100,000 in the full run."""
    sentences = corpus.prose(21 * len(corpus.texts))
    texts = ["".join(sentences[i : i + 3]) for i in range(0, len(sentences), 3)]
    return Workload(texts, corpus.folder / "posts")


def summarize_file(path, method):
    run("summarize", path, "--method", method, "--ratio", 0.3, "--workers", 1, "-o", os.devnull)


@pytest.mark.parametrize("method", ["mmr", "dbs", "lead"])
def test_posts(timed, posts, method):
    """Three-sentence posts, by the command"""
    timed(lambda: summarize_file(posts.jsonl, method), posts)


def test_posts_in_a_loop(timed, posts):
    """The same in a loop"""
    some = posts.sample(len(posts.texts) // 5)
    timed(lambda: [str(bassui.summarize(text, sentences=1)) for text in some.texts], some)


def test_small_files(timed, posts, tmp_path):
    """A folder of small files, by the command"""
    some = posts.sample(len(posts.texts) // 10)
    for number, text in enumerate(some.texts):
        (tmp_path / f"{number}.txt").write_text(text, encoding="utf-8")
    timed(lambda: summarize_file(tmp_path, "mmr"), some, at_most=1.2)


@pytest.mark.parametrize("method", ["mmr", "dbs"])
def test_english(timed, sample, tmp_path, method):
    """Text in Latin letters, in a loop"""
    english = Workload(english_articles(len(sample.texts)), tmp_path)
    timed(lambda: [bassui.summarize(text, method) for text in english.texts], english, rounds=5)


def book_of(kind, n_sentences, corpus):
    makers = {
        "prose": corpus.prose,
        "unrelated": unrelated_sentences,
        "repetitive": repetitive_sentences,
    }
    return as_book(makers[kind](n_sentences))


@pytest.mark.parametrize("kind", ["prose", "unrelated", "repetitive"])
@pytest.mark.parametrize("method", ["mmr", "dbs"])
def test_book(timed, corpus, tmp_path, method, kind):
    """20,000 sentences at ratio 0.1"""
    book = Workload([book_of(kind, BOOK, corpus)], tmp_path)
    target = 3 if (method, kind) == ("dbs", "prose") else None
    timed(lambda: bassui.summarize(book.texts[0], method, ratio=0.1), book, at_most=target)


@pytest.mark.peer
@pytest.mark.parametrize("kind", ["prose", "unrelated", "repetitive"])
def test_book_growth(timed, corpus, kind):
    """The same with `dbs`, against 2,000 sentences"""
    book, tenth = book_of(kind, BOOK, corpus), book_of(kind, BOOK // 10, corpus)
    retake = partial(bassui.summarize, tenth, "dbs", ratio=0.1)
    short = Yardstick("a tenth", best_of(1, retake), retake)
    timed(lambda: bassui.summarize(book, "dbs", ratio=0.1), short, at_most=20)
