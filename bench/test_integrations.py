"""The default method through pandas, Polars, spaCy, sumy and Dask."""

from importlib import import_module

import pytest

import bassui


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_column(timed, sample, library):
    """`summarize_column`"""
    column = import_module(library).Series(sample.texts)
    timed(lambda: bassui.summarize_column(column, workers=1), sample)


@pytest.mark.parametrize("language", ["xx", "ja"])
def test_spacy(timed, sample, language):
    """The spaCy component, without spaCy's tokenizer"""
    nlp = import_module("spacy").blank(language)
    few = sample.sample(min(len(sample.texts), 720))  # the `ja` tokenizer is slow
    component, rounds = nlp.add_pipe("bassui"), 3
    # The component may cut tokens, so no round can reuse another's docs.
    batches = [list(map(nlp.make_doc, few.texts)) for _ in range(rounds)]
    unused = iter(batches)
    timed(lambda: list(map(component, next(unused))), few, rounds=rounds)


@pytest.mark.parametrize("parser", ["bassui.integrations.sumy", "sumy.parsers.plaintext"])
def test_sumy(timed, sample, parser):
    """The sumy summarizer, parsing included"""
    from bassui.integrations.sumy import Summarizer, Tokenizer

    parse, summarizer = import_module(parser).PlaintextParser, Summarizer()
    timed(lambda: [summarizer(parse(t, Tokenizer()).document, 3) for t in sample.texts], sample)


@pytest.mark.parametrize("function", ["count_frequencies", "summarize"])
def test_dask(timed, sample, function):
    """A Dask bag, on the synchronous scheduler"""
    bag = import_module("dask.bag").from_sequence(sample.texts, npartitions=4)
    job = getattr(import_module("bassui.integrations.dask"), function)(bag)
    timed(lambda: job.compute(scheduler="sync"), sample)


@pytest.mark.peer  # a cluster's timings are too uneven for the comparison of revisions
def test_dask_cluster(timed, corpus):
    """A Dask bag of files on a LocalCluster of two workers, wall clock"""
    from dask.distributed import Client

    from bassui.integrations.dask import summarize

    paths = [corpus.save(f"part-{n}.jsonl", corpus.records[n::8]) for n in range(8)]
    records = import_module("dask.bag").from_sequence(paths, 1).map(bassui.read).flatten()
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1"):
        timed(summarize(records).map(str).compute, corpus)
