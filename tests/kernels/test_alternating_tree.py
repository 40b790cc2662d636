import math
import pickle
import re

import numpy as np
import pytest
from sklearn.model_selection import StratifiedKFold

from bassui.errors import OptionError
from bassui.kernels import AlternatingTree
from kernels import weka


def textbook_margins(X, y, nominal, rounds):
    """Figure 3 of Freund and Mason, trying every condition under every precondition."""
    signs = np.where(y, 1, -1)
    margins = np.zeros(len(y))

    def weigh(rows):
        weights = np.exp(-signs * margins)
        return weights[rows & y].sum() + 1, weights[rows & ~y].sum() + 1

    def z(pair):
        sides = sum(2 * math.sqrt(math.prod(weigh(side))) for side in pair)
        return sides + sum(weigh(~(pair[0] | pair[1])))

    conditions = [
        X[:, column] == value if column in nominal else X[:, column] <= value
        for column in range(X.shape[1])
        for value in np.unique(X[:, column])
    ]
    preconditions, added = [], [np.ones(len(y), bool)]
    for _ in range(rounds + 1):
        for rows in added:
            positive, negative = weigh(rows)
            margins[rows] += math.log(positive / negative) / 2
        preconditions += added
        pairs = [(rows & test, rows & ~test) for rows in preconditions for test in conditions]
        added = min((pair for pair in pairs if pair[0].any() and pair[1].any()), key=z)
    return margins


@pytest.mark.parametrize("seed", range(5))
def test_margins_equal_the_textbook_algorithm(seed):
    random = np.random.default_rng(seed)
    X = random.integers([9, 4, 30], size=(200, 3)).astype(float)
    y = (X[:, 0] > 3) * X[:, 2] / 10 + (X[:, 1] == 3) + random.normal(size=200) > 1.5
    tree = pickle.loads(pickle.dumps(AlternatingTree(rounds=6, nominal=[1]).fit(X, y)))
    margins = textbook_margins(X, y, [1], 6)
    assert tree.decision_function(X) == pytest.approx(margins)
    assert tree.predict_proba(X)[:, 1] == pytest.approx(1 / (1 + np.exp(-2 * margins)))
    assert (tree.predict(X) == (margins > 0)).all()
    assert tree.n_nodes == 19


@weka.needs_weka
def test_the_tree_for_diabetes_equals_that_of_weka():
    def parse(text):
        lines = re.findall(r"\((\d+)\) ?(\w+) ([<>=]+) ([\d.]+): ([-+\d.]+)", text)
        return [line[:3] for line in lines], np.array([line[3:] for line in lines], float)

    path = weka.EXAMPLES / "diabetes.arff"
    data = weka.read_arff(path)
    tests, numbers = parse(AlternatingTree().fit(data.X, data.y).describe(data.names))
    expected_tests, expected_numbers = parse(weka.run("ADTree", path))
    assert len(tests) == 20
    assert tests == expected_tests
    assert numbers == pytest.approx(expected_numbers, abs=1e-3)


def test_the_cross_validated_error_on_diabetes_is_near_that_of_weka(shared):
    X, y, *_ = weka.read_arff(shared / "data" / "trees" / "diabetes.arff")
    folds = StratifiedKFold(10, shuffle=True, random_state=0).split(X, y)
    n_errors = sum(
        (AlternatingTree().fit(X[train], y[train]).predict(X[test]) != y[test]).sum()
        for train, test in folds
    )
    assert n_errors / len(y) <= 0.271 + 0.02  # Weka 3.6.14 at its defaults errs on 27.1%


def test_constant_columns_leave_the_root_alone():
    tree = AlternatingTree(nominal=[1]).fit([[1, 0]] * 4, list("nyyy"))
    assert str(tree) == ": +0.347"
    assert tree.predict([[5, 5]]).tolist() == ["y"]


def test_neighbouring_floats_are_told_apart():
    X = [[1.0]] * 5 + [[np.nextafter(1, 2)]] * 5
    y = [0] * 5 + [1] * 5
    assert AlternatingTree().fit(X, y).predict(X).tolist() == y


def test_bad_arguments_are_refused():
    with pytest.raises(OptionError, match="two classes; y has 3"):
        AlternatingTree().fit(np.eye(3), [0, 1, 2])
    with pytest.raises(OptionError, match="rounds"):
        AlternatingTree(rounds=0)
    with pytest.raises(OptionError, match="not trained"):
        AlternatingTree().predict([[0]])
