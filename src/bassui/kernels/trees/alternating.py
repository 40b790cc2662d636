"""The alternating decision tree of Freund and Mason (1999)."""

import math
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bassui.errors import OptionError, check_integer
from bassui.kernels.arrays import as_matrix
from bassui.kernels.trees._boosting import RULE, best_test, sum_predictions
from bassui.kernels.trees.learner import Learner, Names, Nominal, encode_labels

# Every round tries every prediction node, so the time grows as the square of the rounds.
MAX_ROUNDS = 1_000


class AlternatingTree(Learner):
    """A boosted tree for two classes. A row's margin is the sum along every path it can take.

    Each of the `rounds` adds one test. `nominal` is as for `DecisionTree`.
    """

    root: float
    """The prediction that every row starts from."""
    rules: NDArray[np.void]
    """One per round, with the fields value, if_true, if_false, parent and column."""

    def __init__(self, rounds: int = 10, nominal: Nominal | None = None) -> None:
        super().__init__(nominal)
        self.rounds = check_integer("rounds", rounds, 1, MAX_ROUNDS)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the rows of `X` and their labels `y`, of which the greater is positive."""
        matrix = as_matrix(X)
        n_values = self._count_values(matrix)
        classes, labels = encode_labels(y, len(matrix))
        if len(classes) != 2:
            raise OptionError(f"an alternating tree needs two classes; y has {len(classes)}")
        values, first_levels, levels = _rank(matrix)
        weights = np.ones(len(matrix))
        members = [np.arange(len(matrix))]  # the rows that reach each prediction node
        root = _predict_and_reweight(members[0], labels, weights)
        rules = []
        for _ in range(self.rounds):
            tests = [
                best_test(levels, first_levels, n_values, labels, weights, rows) for rows in members
            ]
            parent = min(range(len(tests)), key=lambda node: tests[node][0])
            change, column, level, next_level = tests[parent]
            if math.isinf(change):
                break
            rows, value = members[parent], values[level]
            if n_values[column]:
                holds = matrix[rows, column] == value
            else:
                # Between neighbouring floats the midpoint may round down onto the lower one.
                value = max(value / 2 + values[next_level] / 2, np.nextafter(value, np.inf))
                holds = matrix[rows, column] < value
            members += [rows[holds], rows[~holds]]
            sides = [_predict_and_reweight(side, labels, weights) for side in members[-2:]]
            rules.append((value, *sides, parent, column))
        return self.restore(root, np.array(rules, RULE), n_values, classes)

    def restore(
        self,
        root: float,
        rules: NDArray[np.void],
        n_values: NDArray[np.int32],
        classes: NDArray[Any],
    ) -> Self:
        """Adopt a finished tree, once every index that native code will follow is checked."""
        if ((rules["column"] < 0) | (rules["column"] >= len(n_values))).any():
            raise OptionError("a rule tests a column that does not exist")
        if ((rules["parent"] < 0) | (rules["parent"] > 2 * np.arange(len(rules)))).any():
            raise OptionError("a rule hangs from a node that no earlier rule made")
        for value, if_true, if_false, _, column in rules.tolist():
            if n_values[column] and value not in range(n_values[column]):
                raise OptionError(f"a rule tests a nominal column for the unknown value {value}")
            if not max(abs(root), abs(if_true), abs(if_false)) < 1e100:
                raise OptionError("a prediction is too large to add up")
        self.rules = rules.copy()
        self.rules.flags.writeable = False
        self.root, self.n_values, self.classes = root, n_values, classes
        return self

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self.is_fitted:
            self.restore(self.root, self.rules, self.n_values, self.classes)

    @property
    def n_nodes(self) -> int:
        """Tests and prediction nodes together."""
        self._check_fitted()
        return 3 * len(self.rules) + 1

    def decision_function(self, X: ArrayLike) -> NDArray[np.float64]:
        """Each row's margin: over 0 for the second class, and the larger the surer."""
        matrix = self._check_rows(X)
        return sum_predictions(self.root, self.rules, self.n_values, matrix)

    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:
        """Shape (rows, 2), reading the margin as half the log odds."""
        positive = (1 + np.tanh(self.decision_function(X))) / 2
        return np.column_stack([1 - positive, positive])

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        is_positive = self.decision_function(X) > 0
        predicted: NDArray[Any] = self.classes[is_positive.astype(np.intp)]
        return predicted

    def describe(self, names: Names | None = None) -> str:
        """Each prediction under its test, which is numbered by the round that added it."""
        names = names or self._plain_names()
        texts = [f": {self.root:+.3f}"]
        children: list[list[int]] = [[] for _ in range(2 * len(self.rules) + 1)]
        for number, (value, if_true, if_false, parent, column) in enumerate(self.rules.tolist(), 1):
            if self.n_values[column]:
                signs, operand = ("=", "!="), names.values[column][int(value)]
            else:
                signs, operand = ("<", ">="), names.number(value)
            for sign, prediction in zip(signs, (if_true, if_false), strict=True):
                children[parent].append(len(texts))
                test = f"{names.columns[column]} {sign} {operand}"
                texts.append(f"({number}) {test}: {prediction:+.3f}")
        lines, stack = [], [(0, 0)]
        while stack:
            node, depth = stack.pop()
            lines.append("|   " * depth + texts[node])
            stack += [(child, depth + 1) for child in reversed(children[node])]
        return "\n".join(lines)


def _rank(
    X: NDArray[np.float64],
) -> tuple[NDArray[np.float64], NDArray[np.intp], NDArray[np.int32]]:
    """All columns' distinct values in one list, where each column starts, and each cell's place."""
    values, first_levels = [], [0]
    levels = np.empty(X.shape, np.int32)
    for column in range(X.shape[1]):
        distinct, ranks = np.unique(X[:, column], return_inverse=True)
        levels[:, column] = first_levels[-1] + ranks
        values.append(distinct)
        first_levels.append(first_levels[-1] + len(distinct))
    return np.concatenate(values), np.array(first_levels, np.intp), levels


def _predict_and_reweight(
    rows: NDArray[np.intp], labels: NDArray[np.int32], weights: NDArray[np.float64]
) -> float:
    """Return the prediction for `rows`, and shift their `weights` toward those it gets wrong."""
    own_labels, own_weights = labels[rows], weights[rows]
    negative, positive = np.bincount(own_labels, own_weights, minlength=2)
    prediction = math.log((positive + 1) / (negative + 1)) / 2
    factors = np.array([math.exp(prediction), math.exp(-prediction)])
    weights[rows] = own_weights * factors[own_labels]
    return prediction
