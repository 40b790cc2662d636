import numpy as np
import pytest
from sklearn.cluster import SpectralClustering
from sklearn.metrics import adjusted_rand_score

import bassui
from bassui.kernels import spectral_clusters
from bassui.kernels.clustering._spectral import normalized_affinity
from bassui.kernels.clustering.unit_rows import UnitRows
from reference import unit_rows


def planted(sizes, seed, noise):
    """Sentences that draw eight words from their own topic's fifteen, and some from anywhere."""
    rng = np.random.default_rng(seed)
    topics = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    X = np.zeros((len(topics), 15 * len(sizes)))
    for row, topic in zip(X, topics, strict=True):
        row[15 * topic + rng.integers(15, size=8)] = 1
        row[rng.integers(len(row), size=noise)] = 1
    return unit_rows(X), topics


def test_the_affinity_is_normalized_as_in_the_paper():
    X, _ = planted([5, 6], 0, 3)
    A = ((X @ X.T) ** 2 + 1e-4) * (1 - np.eye(len(X)))
    expected = A / np.sqrt(np.outer(A.sum(axis=0), A.sum(axis=0)))
    found = normalized_affinity(UnitRows.from_matrix(X), np.arange(len(X), dtype=np.int32))
    np.testing.assert_allclose(found, expected, atol=1e-6)


@pytest.mark.parametrize("noise", [1, 6])
@pytest.mark.parametrize("sizes", [[6, 6], [10] * 3, [8] * 7, [4, 10, 25], [40] * 4], ids=str)
def test_recovers_planted_topics_as_scikit_learn_does(sizes, noise):
    ours, theirs = [], []
    for seed in range(8):
        X, topics = planted(sizes, seed, noise)
        peer = SpectralClustering(len(sizes), random_state=0)
        ours.append(adjusted_rand_score(topics, spectral_clusters(X, len(sizes))))
        theirs.append(adjusted_rand_score(topics, peer.fit_predict(X)))
    assert np.mean(ours) >= np.mean(theirs) - 0.03
    assert noise > 1 or np.mean(ours) > 0.95


@pytest.mark.parametrize("X", [np.ones((9, 3)), np.zeros((9, 3)), np.eye(9)])
@pytest.mark.parametrize("k", [1, 4, 9, 20])
def test_rows_with_no_structure_get_valid_labels(X, k):
    labels = spectral_clusters(X, k).tolist()
    assert list(dict.fromkeys(labels)) == list(range(max(labels) + 1))
    assert max(labels) < k


def test_a_long_document_is_refused():
    with pytest.raises(bassui.LimitError, match="2,000 sentences"):
        bassui.summarize("文である。" * 2001, "spectral")
