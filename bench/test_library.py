"""The Python interface, warm."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor

import pytest

import bassui
from bassui.methods.registry import METHODS


@pytest.mark.parametrize("name", METHODS)
def test_loop(timed, sample, method_named, name):
    """`summarize` in a loop"""
    method = method_named(name)

    def loop():
        for text in sample.texts:
            str(bassui.summarize(text, method))

    timed(loop, sample, at_most=0.3 if name in ("mmr", "dbs") else None)


def test_query(timed, sample):
    """The same with a query"""
    pairs = [(text, text[-20:]) for text in sample.texts]
    timed(
        lambda: [str(bassui.summarize(text, query=query)) for text, query in pairs],
        sample,
        at_most=0.4,
    )


@pytest.mark.parametrize("workers", [1, 2])
def test_many(timed, corpus, workers):
    """`summarize_many`, workers"""
    timed(lambda: deque(map(str, bassui.summarize_many(corpus.texts, workers=workers)), 0), corpus)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("method", ["mmr", "dbs"])
def test_threads(timed, sample, method, threads):
    """A server's threads, each calling `summarize`"""

    def serve(texts):
        for text in texts:
            str(bassui.summarize(text, method))

    shares = [sample.texts[first::threads] for first in range(threads)]
    with ThreadPoolExecutor(threads) as pool:
        timed(lambda: list(pool.map(serve, shares)), sample, rounds=5)


def test_count(timed, sample):
    """`DocumentFrequencies.count`"""
    timed(lambda: bassui.DocumentFrequencies.count(sample.texts, workers=1), sample)
