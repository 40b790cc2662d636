import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st

import reference
from bassui import BassuiError, LimitError
from bassui.kernels import xm_means
from bassui.kernels.clustering import simd
from bassui.kernels.clustering._two_means import supported_instruction_sets
from bassui.kernels.clustering._xmeans import description_length
from reference import clusters_of

# Around 4, 8 and 16 lanes of rows and of starts, the last exhaustive size, and the Gram limit.
SIZES = [2, 3, 4, 5, 6, 7, 8, 9, 15, 16, 17, 20, 21, 31, 32, 33, 96, 97]


@pytest.fixture
def force(monkeypatch):
    def force(name):
        monkeypatch.setenv("BASSUI_SIMD", name)
        simd.instruction_set.cache_clear()

    yield force
    simd.instruction_set.cache_clear()


def sparse_rows(n, seed, density=0.25):
    rng = np.random.default_rng(seed)
    X = rng.random((n, 40)) * (rng.random((n, 40)) < density)
    X[:, 0] = rng.random(n) + 0.1  # a word in every sentence, so that nothing is tied
    return X


@pytest.mark.parametrize("distortion", ["pooled", "paper"])
@pytest.mark.parametrize("n", SIZES)
def test_equals_the_reference(n, distortion):
    X, k = sparse_rows(n, seed=n), min(n, 6)
    expected = reference.xm_means(reference.unit_rows(X), k, distortion=distortion)
    assert clusters_of(xm_means(X, k, distortion=distortion)) == expected


@pytest.mark.parametrize("restarts", [1, 3, 4, 5, 8, 9, 15, 16, 17, 33])
def test_draws_the_same_starts_as_the_reference(restarts):
    X = np.random.default_rng(restarts).normal(size=(40, 6))
    expected = reference.xm_means(reference.unit_rows(X), 8, restarts=restarts, seed=2**63 + 5)
    assert clusters_of(xm_means(X, 8, restarts=restarts, seed=2**63 + 5)) == expected


@pytest.mark.parametrize("n", [21, 22, 100])
def test_starts_are_distinct_pairs(n):
    pairs = {frozenset(pair) for pair in reference.starts(n, 200, seed=0)}
    assert len(pairs) == 200
    assert {len(pair) for pair in pairs} == {2}


@pytest.mark.parametrize("seed", range(4))
def test_mdl_stops_at_the_planted_topics(seed):
    rng = np.random.default_rng(seed)
    X = np.repeat(np.eye(4, 12), 8, axis=0) + rng.normal(scale=0.05, size=(32, 12))
    found = clusters_of(xm_means(X, 20, stop="mdl"))
    assert found == reference.xm_means(reference.unit_rows(X), 20, stop="mdl")
    assert found == [list(range(start, start + 8)) for start in range(0, 32, 8)]


@st.composite
def awkward_rows(draw):
    """Sentences over a few words, among them repeated, wordless and unrelated ones."""
    n = draw(st.sampled_from(SIZES[:-4]))
    sentences = draw(st.lists(st.sets(st.integers(0, 23), max_size=6), min_size=1, max_size=n))
    sentences += draw(st.lists(st.sampled_from(sentences), min_size=n, max_size=n))
    weights = np.random.default_rng(draw(st.integers(0, 99))).uniform(0.5, 5, 24)
    return np.array([[w * (i in s) for i, w in enumerate(weights)] for s in sentences[:n]])


@settings(max_examples=60)
@given(awkward_rows(), st.sampled_from(["pooled", "paper"]))
def test_each_step_is_the_best_up_to_rounding(X, distortion):
    unit = reference.unit_rows(X)
    n_distinct = len(np.unique(unit.round(9), axis=0))
    steps = [clusters_of(xm_means(X, k, distortion=distortion)) for k in range(1, len(X) + 1)]
    assert len(steps[-1]) >= n_distinct

    halves_of = {}
    steps = steps[: len(steps[-1])]
    for before, after in pairwise(steps):
        (parent,) = [c for c in before if c not in after]
        halves_of[tuple(parent)] = a, b = [c for c in after if c not in before]
        least, _, fragile = reference.best_split(unit[parent], distortion)
        excess = reference.distortion_of(unit[a], unit[b], distortion) - least
        # Where a row lay exactly between two centres, rounding may lead on to a better split.
        assert excess < 1e-4
        assert excess > -1e-4 or fragile

    for before, after in pairwise(steps):
        splittable = [c for c in before if tuple(c) in halves_of]
        others = [[o for o in before if o != c] + list(halves_of[tuple(c)]) for c in splittable]
        least = min(reference.description_length(unit, other, 9) for other in others)
        assert reference.description_length(unit, after, 9) == pytest.approx(least, abs=1e-3)


def test_description_length_worked_by_hand():
    # Rows (1,0), (1,0), (0,1), (0.6,0.8) in clusters of two: the errors are 0 and 0.2, σ² = 0.1.
    data = 4 * math.log(2) + 2 * math.log(2 * math.pi) + 4 * math.log(0.1) + 1
    parameters = 3.5 * math.log(4)
    assert data + parameters + math.log(3) == pytest.approx(4.18864, abs=1e-5)
    assert description_length([2, 2], 0.2, 2, 3) == pytest.approx(4.18864, abs=1e-5)
    X = np.array([[1, 0], [1, 0], [0, 1], [0.6, 0.8]])
    assert reference.description_length(X, [[0, 1], [2, 3]], 3) == pytest.approx(4.18864, abs=1e-5)


def test_description_length_is_defined_at_the_edges():
    assert -math.inf < description_length([2, 2], 0, 2, 3) < description_length([2, 2], 1e-6, 2, 3)
    assert description_length([1, 1], 0, 2, 3) == math.inf


def test_instruction_sets_agree(force):
    rng = np.random.default_rng(0)
    cases = [sparse_rows(n, n, density) for n in [*SIZES, 300] for density in (0.05, 0.5)]
    cases += [rng.random((n, 30)) < 0.1 for n in SIZES]  # full of exact and near ties
    results = []
    for name in supported_instruction_sets():
        force(name)
        results.append(
            [xm_means(X, 12, distortion=d).tolist() for X in cases for d in ("pooled", "paper")]
        )
    assert all(result == results[0] for result in results)


def test_an_unknown_instruction_set_is_refused(force):
    force("mmx")
    with pytest.raises(BassuiError, match=r"BASSUI_SIMD must be one of .*baseline"):
        xm_means(np.eye(3), 2)


def test_rows_that_share_nothing_are_halved():
    assert np.bincount(xm_means(scipy.sparse.eye(1000, format="csr"), 2)).tolist() == [500, 500]


def test_a_large_cluster_is_not_shaved_for_ever():
    # Every row has one common word and one of its own, in proportions that all differ.
    own = np.random.default_rng(0).uniform(1, 3, 1000)
    X = scipy.sparse.hstack([np.ones((1000, 1)), scipy.sparse.diags(own)])
    assert np.bincount(xm_means(X, 9)).max() > 900
    assert np.bincount(xm_means(X, 10)).max() <= 875
    assert np.bincount(xm_means(X, 10, distortion="paper")).max() > 900


@pytest.mark.parametrize("X", [np.ones((30, 4)), np.zeros((30, 4)), np.zeros((30, 0))])
def test_identical_rows_stay_together(X):
    assert xm_means(X, 5).tolist() == [0] * 30


def test_the_smallest_inputs():
    assert xm_means(np.zeros((0, 3)), 2).tolist() == []
    assert xm_means([[1, 2]], 2).tolist() == [0]
    assert xm_means(np.eye(3), 10**30).tolist() == [0, 1, 2]


def test_storage_and_scale_do_not_matter():
    X = sparse_rows(50, 1)
    halves = scipy.sparse.coo_array(X / 2)
    repeated = scipy.sparse.coo_array((np.tile(halves.data, 2), np.tile(halves.coords, 2)), X.shape)
    forms = [
        scipy.sparse.csr_matrix(X),
        repeated,
        np.asfortranarray(X),
        X * 2.0**900,
        X * 2.0**-900,
    ]
    unsorted = scipy.sparse.csr_matrix(X[:, ::-1])
    unsorted.indices = X.shape[1] - 1 - unsorted.indices
    for form in [*forms, unsorted]:
        assert xm_means(form, 9).tolist() == xm_means(X, 9).tolist()


def test_threads_agree():
    X = sparse_rows(200, 2)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: xm_means(X, 20).tolist(), range(8)))
    assert results == [xm_means(X, 20).tolist()] * 8


def damaged_matrix():
    X = scipy.sparse.csr_matrix(np.eye(3))
    X.indices[1] = 99
    return X


@pytest.mark.parametrize(
    ("X", "options", "message"),
    [
        ([[1, np.nan]], {}, "NaN"),
        (scipy.sparse.csr_matrix([[1, np.inf]]), {}, "finite"),
        (damaged_matrix(), {}, "not a valid sparse matrix"),
        ([1, 2], {}, "two dimensions"),
        (np.eye(3), {"k": 0}, "k must be"),
        (np.eye(3), {"k": 1.5}, "k must be"),
        (np.eye(3), {"restarts": 0}, "restarts"),
        (np.eye(3), {"seed": -1}, "seed"),
        (np.eye(3), {"stop": "never"}, "length, mdl"),
    ],
)
def test_nonsense_is_refused(X, options, message):
    with pytest.raises(BassuiError, match=message):
        xm_means(X, **{"k": 2, **options})


def test_the_quadratic_distortion_has_a_limit():
    with pytest.raises(LimitError, match="2,000 sentences"):
        xm_means(scipy.sparse.eye(2001), 5, distortion="paper")


def test_no_tokenizer_is_loaded():
    code = "import sys, bassui.kernels as k; k.xm_means([[1]], 1); print('fugashi' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize("seed", range(3))
def test_heats_cost_a_large_cluster_little_of_its_best_split(seed):
    rng = np.random.default_rng(seed)
    topics = rng.random((6, 40)) ** 6
    X = reference.unit_rows(topics[rng.integers(6, size=600)] + rng.random((600, 40)) ** 8)
    side = xm_means(X, 2) == 0
    least, *_ = reference.best_split(X)
    assert reference.distortion_of(X[side], X[~side], "pooled") == pytest.approx(least, rel=0.01)
