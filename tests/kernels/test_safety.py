"""Long kernels can be interrupted, and trees are checked again when they are unpickled."""

import pickle
import signal

import numpy as np
import pytest

from bassui.errors import OptionError
from bassui.kernels import AlternatingTree, DecisionTree, xm_means
from bassui.kernels.clustering._spectral import cluster_directions, normalized_affinity
from bassui.kernels.clustering.unit_rows import UnitRows
from bassui.kernels.trees._growth import grow
from bassui.kernels.trees._pruning import prune_by_errors
from bassui.words._rouge import Rouge
from bassui.words.words import Words
from support import posix_only

RANDOM = np.random.default_rng(0)
X = RANDOM.random((100_000, 4))
Y = (X.sum(axis=1) + RANDOM.normal(0, 0.1, len(X)) > 2).astype(np.int32)
NUMERIC = np.zeros(4, np.int32)


def growth():
    return grow, X, Y, 2, NUMERIC


def pruning():
    return prune_by_errors, *grow(X, Y, 2, NUMERIC), X, Y, 0.25, 0.67


def affinity():
    matrix = UnitRows.from_matrix(RANDOM.random((600, 600)))
    return normalized_affinity, matrix, np.arange(600, dtype=np.int32)


def directions():
    return cluster_directions, RANDOM.random((400, 800))


def clustering():
    return xm_means, X[:20_000], 2000


def rouge():
    words = Words.from_lists([list("abcde" * 10_000)])
    return Rouge(words, words).f1, [0]


@posix_only
@pytest.mark.parametrize("prepare", [growth, pruning, affinity, directions, clustering, rouge])
def test_signals_are_handled_inside_a_long_call(prepare):
    kernel, *arguments = prepare()
    handled = []
    older = signal.signal(signal.SIGALRM, lambda *_: handled.append(True))
    signal.setitimer(signal.ITIMER_REAL, 0.0005, 0.0005)
    try:
        kernel(*arguments)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, older)
    assert len(handled) > 5  # those that arrive while a kernel is deaf count as one


@pytest.mark.parametrize(("kind", "part"), [(DecisionTree, "nodes"), (AlternatingTree, "rules")])
def test_a_damaged_pickle_of_a_tree_is_refused(kind, part):
    tree = kind().fit(X[:200], Y[:200])
    assert not getattr(pickle.loads(pickle.dumps(tree)), part).flags.writeable
    setattr(tree, part, getattr(tree, part).copy())
    getattr(tree, part)["column"] = 1 << 30
    with pytest.raises(OptionError, match="does not exist"):
        pickle.loads(pickle.dumps(tree))
