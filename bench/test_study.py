"""`evaluate` and `experiment`, as whole processes."""

import pytest

from workloads import run

JUDGED_ARTICLES = 150


@pytest.mark.parametrize("methods", ["mmr,dbs", "all"])
@pytest.mark.parametrize("labels", ["summaries", "votes"])
def test_evaluate(timed, sample, labels, methods):
    """`evaluate`"""
    records = getattr(sample, f"with_{labels}")
    timed(lambda: run("evaluate", records, "--method", methods, "--workers", 1), sample)


def test_experiment(request, timed, corpus, numpy_import, tmp_path):
    """`experiment`, with its report"""
    votes = request.config.getoption("judged") or corpus.sample(JUDGED_ARTICLES).with_votes
    timed(lambda: run("experiment", votes, "-o", tmp_path), numpy_import, at_most=40)
