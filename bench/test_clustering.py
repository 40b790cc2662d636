"""X^M-means with 200 restarts at ratio 0.3, alone, beside scikit-learn's bisecting k-means."""

import warnings
from functools import cache

import numpy as np
import pytest
import scipy.sparse

from bassui.kernels import spectral_clusters, xm_means
from bassui.kernels.clustering import simd
from bassui.kernels.clustering._two_means import supported_instruction_sets
from bassui.kernels.clustering.xmeans import XMeansOptions
from bassui.methods.length import Length
from bassui.weights.tfidf import weigh
from workloads import Yardstick, best_of

TARGETS = {"avx512": 1 / 2000, "avx2": 1 / 1000}


@pytest.fixture(scope="module")
def cases(corpus):
    """Each article's vectors as bassui holds them and as a SciPy matrix, and its k."""
    vectors = list(map(weigh, corpus.sample(100).words))
    matrices = [
        scipy.sparse.csr_matrix((v.values, v.columns, v.row_starts), (v.n_rows, v.n_columns))
        for v in vectors
    ]
    return [
        (v, X, Length.of(ratio=0.3).count(v.n_rows)) for v, X in zip(vectors, matrices, strict=True)
    ]


@pytest.fixture(scope="module")
def scikit_learn(cases):
    def cluster():
        from sklearn.cluster import BisectingKMeans
        from threadpoolctl import threadpool_limits

        with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
            for _, X, k in cases:
                BisectingKMeans(k, n_init=200, random_state=0).fit(X)

    return cache(lambda: Yardstick("scikit-learn", best_of(1, cluster)))


@pytest.mark.parametrize("name", supported_instruction_sets())
def test_xmeans(timed, cases, scikit_learn, monkeypatch, request, name):
    """X^M-means alone"""
    monkeypatch.setenv("BASSUI_SIMD", name)
    simd.instruction_set.cache_clear()
    request.addfinalizer(simd.instruction_set.cache_clear)
    options = XMeansOptions()

    def cluster():
        for vectors, _, k in cases:
            options.hierarchy(vectors, np.arange(vectors.n_rows, dtype=np.int32)).labels(k)

    timed(cluster, scikit_learn, at_most=TARGETS.get(name), rounds=50)


@pytest.mark.parametrize("form", ["csr", "dense"])
def test_xm_means(timed, cases, scikit_learn, form):
    """`xm_means`, with its checks and scaling"""
    matrices = [(X if form == "csr" else X.toarray(), k) for _, X, k in cases]
    target = TARGETS.get(next(iter(supported_instruction_sets()))) if form == "csr" else None
    timed(lambda: [xm_means(X, k) for X, k in matrices], scikit_learn, at_most=target, rounds=50)


def test_spectral_clusters(timed, cases, corpus):
    """`spectral_clusters`"""
    timed(lambda: [spectral_clusters(X, k) for _, X, k in cases], corpus.sample(100), rounds=20)
