"""Growing and pruning on 350,000 sentences, beside scikit-learn's entropy tree."""

from functools import cache

import numpy as np
import pytest

from bassui.kernels import AlternatingTree, DecisionTree
from bassui.methods.features import END_CUE, NOMINAL, sentence_features
from bassui.words._rouge import Rouge
from bassui.words.endings import Ending
from bassui.words.words import Words
from workloads import Yardstick, best_of

N_SENTENCES = 350_000


@pytest.fixture(scope="module")
def table(corpus):
    """The corpus's features, repeated if too few, with noisy labels as judges give them."""
    features = np.concatenate(list(map(sentence_features, corpus.documents)))
    X = np.resize(features, (N_SENTENCES, features.shape[1]))
    random = np.random.default_rng(0)
    X[len(features) :, 3:5] += random.integers(10, size=X[len(features) :, 3:5].shape)  # no copies
    place, _, place_in_paragraph, _, length = X[:, :END_CUE].T
    merit = length / 60 - 2 * place - place_in_paragraph / 2 + (X[:, END_CUE] == Ending.PAST) / 2
    return X, merit + random.logistic(size=N_SENTENCES) > 1


@pytest.fixture(scope="module")
def scikit_learn(table):
    @cache
    def measure():
        from sklearn.tree import DecisionTreeClassifier

        tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
        return Yardstick("scikit-learn", best_of(3, lambda: tree.fit(*table)))

    return measure


@pytest.mark.parametrize("pruning", ["mdl", "c45", "none"])
def test_decision_tree(timed, table, scikit_learn, pruning):
    """Growing and pruning on 350,000 sentences"""
    tree = DecisionTree(pruning, NOMINAL)
    timed(lambda: tree.fit(*table), scikit_learn, at_most=1 / 3, rounds=5)
    assert tree.n_leaves > 10


def test_alternating_tree(timed, table, scikit_learn):
    """The alternating tree on the same"""
    timed(lambda: AlternatingTree(nominal=NOMINAL).fit(*table), scikit_learn, rounds=5)


def test_greedy_rouge(timed, sample):
    """Labels from a summary, given the words"""
    openings = [Words.of_sentences([text[:120]]) for text in sample.texts]
    words = sample.words
    timed(
        lambda: [Rouge(*pair).best_extract() for pair in zip(words, openings, strict=True)], sample
    )
