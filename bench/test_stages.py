"""Each stage of the data's path, alone."""

from collections import deque

import pytest

import bassui
from bassui.formats import OUTPUT_FORMATS
from bassui.methods.analysis import Analysis
from bassui.methods.features import sentence_features
from bassui.methods.length import Length
from bassui.methods.registry import METHODS, as_summarizer
from bassui.weights.frequencies import BUNDLED_PATH, table_of
from bassui.weights.tfidf import weigh
from bassui.words.words import Words
from bassui.writers.base import writer_for
from bassui.writers.views import Summaries
from workloads import Yardstick

LENGTHS = {"sentences": Length.of(3), "ratio": Length.of(ratio=0.3), "chars": Length.of(chars=200)}


def each(function, items):
    return lambda: deque(map(function, items), maxlen=0)


@pytest.fixture(scope="module")
def analyses(sample):
    analyses = list(map(Analysis, sample.documents, sample.words, strict=True))
    for analysis in analyses:
        _ = analysis.weights(None), analysis.features
    return analyses


def test_read(timed, sample):
    """Read JSON Lines"""
    timed(lambda: deque(bassui.read(sample.jsonl), maxlen=0), sample, rounds=15)


def test_split(timed, sample):
    """Split into sentences"""
    timed(each(bassui.split, sample.texts), sample, rounds=25)


def test_words(timed, sample):
    """Sentences to word ids"""
    timed(each(Words.of_document, sample.documents), sample, rounds=5)


def test_count(timed, sample):
    """Count df"""
    timed(lambda: table_of(sample.words), sample, rounds=25)


def test_weigh(timed, sample):
    """tf.idf"""
    timed(each(weigh, sample.words), sample, rounds=25)


def test_features(timed, sample):
    """The trees' features, with MeCab on the endings"""
    timed(each(sentence_features, sample.documents), sample, rounds=7)


@pytest.mark.parametrize("length", LENGTHS)
@pytest.mark.parametrize("method", METHODS)
def test_choose(timed, sample, analyses, method_named, method, length):
    """Score and select"""
    summarizer, length = as_summarizer(method_named(method)), LENGTHS[length]

    def choose():
        fresh = summarizer.with_options()  # an analysis keeps what the last summarizer worked out
        deque((fresh.apply(analysis, length) for analysis in analyses), maxlen=0)

    timed(choose, sample, rounds=9)


@pytest.mark.parametrize("name", OUTPUT_FORMATS)
def test_write(timed, sample, analyses, name):
    """Encode the output"""
    results = [bassui.DBS().apply(analysis, LENGTHS["ratio"]) for analysis in analyses]
    batches = [results[start : start + 80] for start in range(0, len(results), 80)]
    timed(each(writer_for(name, Summaries()).encode, batches), sample, rounds=15)


def test_load_table(timed):
    """Load the bundled table"""
    timed(lambda: bassui.DocumentFrequencies.load(BUNDLED_PATH), Yardstick("1 ms", 1e-3), rounds=15)
