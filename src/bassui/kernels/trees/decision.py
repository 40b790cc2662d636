"""C4.5 release 8 as a probabilistic classifier."""

import math
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bassui.errors import OptionError, check_choice
from bassui.kernels.arrays import as_matrix
from bassui.kernels.trees._growth import grow
from bassui.kernels.trees._nodes import breadth_first, find_nodes
from bassui.kernels.trees._pruning import collapse, prune_by_errors, prune_by_mdl
from bassui.kernels.trees.learner import Learner, Names, Nominal, encode_labels

PRUNINGS = ("mdl", "c45", "none")


class DecisionTree(Learner):
    """A C4.5 decision tree whose leaves give Laplace-smoothed class probabilities.

    `pruning` is "mdl" (least description length), "c45" (estimated errors, at the `confidence`
    factor: lower prunes more) or "none". `nominal` lists the columns whose values are the codes
    0, 1, 2, …; a dict also gives each one's number of values.
    """

    nodes: NDArray[np.void]
    """Level by level, with the fields threshold, column, first_child and n_children."""
    counts: NDArray[np.int32]
    """Shape (nodes, classes): the training rows that reach each node."""
    probabilities: NDArray[np.float64]
    """Of the same shape."""

    def __init__(
        self, pruning: str = "mdl", nominal: Nominal | None = None, confidence: float = 0.25
    ) -> None:
        super().__init__(nominal)
        check_choice("pruning", pruning, PRUNINGS)
        if not isinstance(confidence, Real) or not 0 < float(confidence) <= 1:
            raise OptionError(f"confidence must be over 0 and at most 1 (100%); got {confidence!r}")
        self.pruning: str = pruning
        self.confidence: float = float(confidence)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from the rows of `X` and their class labels `y`."""
        matrix = as_matrix(X)
        n_values = self._count_values(matrix)
        classes, labels = encode_labels(y, len(matrix))
        nodes, counts = grow(matrix, labels, len(classes), n_values)
        if self.pruning == "mdl":
            prune_by_mdl(nodes, counts, len(n_values))
        else:
            collapse(nodes, counts)
        if self.pruning == "c45":
            from statistics import NormalDist

            # An upper limit cannot lie under the observed rate, so the deviate stops at 0.
            deviate = -NormalDist().inv_cdf(min(self.confidence, 0.5))
            prune_by_errors(nodes, counts, matrix, labels, self.confidence, deviate)
        kept = breadth_first(nodes)
        return self.restore(nodes[kept], counts[kept], n_values, classes)

    def restore(
        self,
        nodes: NDArray[np.void],
        counts: NDArray[np.int32],
        n_values: NDArray[np.int32],
        classes: NDArray[Any],
    ) -> Self:
        """Adopt a tree given level by level. Links are made anew, and all else is checked."""
        nodes = _link(nodes, n_values)
        if counts.shape != (len(nodes), len(classes)) or (counts < 0).any():
            raise OptionError("each node needs a count, 0 or more, of each class")
        parents = np.repeat(np.arange(len(nodes)), nodes["n_children"])
        totals = np.where(nodes["n_children"][:, None] > 0, 0, counts).astype(np.int64)
        np.add.at(totals, parents, counts[1:])
        if (totals != counts).any():
            raise OptionError("the counts of a node are not the sum of its children's")
        # An empty branch takes its parent's counts.
        evidence = counts + 1.0
        is_empty = ~counts[1:].any(axis=1)
        evidence[1:][is_empty] = evidence[parents[is_empty]]
        self.probabilities = evidence / evidence.sum(axis=1, keepdims=True)
        self.nodes, self.counts, self.n_values, self.classes = nodes, counts, n_values, classes
        return self

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self.is_fitted:
            self.restore(self.nodes, self.counts, self.n_values, self.classes)

    @property
    def n_nodes(self) -> int:
        self._check_fitted()
        return len(self.nodes)

    @property
    def n_leaves(self) -> int:
        return self.n_nodes - int(np.count_nonzero(self.nodes["n_children"]))

    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:
        """Shape (rows, classes): (count + 1) / (total + classes) at the node each row reaches."""
        matrix = self._check_rows(X)
        return self.probabilities.take(find_nodes(self.nodes, matrix), axis=0)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The likeliest class of each row; the first of those tied."""
        likeliest: NDArray[np.intp] = self.predict_proba(X).argmax(axis=1)
        predicted: NDArray[Any] = self.classes[likeliest]
        return predicted

    def outline(self, names: Names) -> list[tuple[str, int | None]]:
        """The tree as indented tests, each with the leaf that it ends in, if any."""
        nodes = self.nodes.tolist()
        lines: list[tuple[str, int | None]] = []
        stack = [(0, 0, "")]
        while stack:
            node, depth, text = stack.pop()
            threshold, column, first_child, n_children = nodes[node]
            if n_children == 0:
                lines.append((text, node))
                continue
            if node:
                lines.append((text, None))
            if math.isnan(threshold):
                tests = [f"= {value}" for value in names.values[column]]
            else:
                tests = [f"<= {names.number(threshold)}", f"> {names.number(threshold)}"]
            opening = "|   " * depth + names.columns[column]
            for branch in reversed(range(n_children)):
                stack.append((first_child + branch, depth + 1, f"{opening} {tests[branch]}"))
        return lines

    def describe(self, names: Names | None = None) -> str:
        """The tree in C4.5's layout. A leaf shows its class and (cases/errors)."""
        names = names or self._plain_names()
        lines = []
        for text, leaf in self.outline(names):
            if leaf is not None:
                size, right = self.counts[leaf].sum(), self.counts[leaf].max()
                cases = f"{size:.1f}" if right == size else f"{size:.1f}/{size - right:.1f}"
                text += f": {names.classes[self.probabilities[leaf].argmax()]} ({cases})"
            lines.append(text)
        return "\n".join(lines)


def _link(nodes: NDArray[np.void], n_values: NDArray[np.int32]) -> NDArray[np.void]:
    """Return a copy of `nodes` that native code can walk without leaving it, `X`, or the tree."""
    nodes = nodes.copy()
    is_inner = nodes["n_children"] != 0
    nodes[~is_inner] = (0, 0, 0, 0)
    inner = nodes[is_inner]
    if ((inner["column"] < 0) | (inner["column"] >= len(n_values))).any():
        raise OptionError("a node tests a column that does not exist")
    sizes = n_values[inner["column"]]
    if (np.isnan(inner["threshold"]) != (sizes > 0)).any():
        raise OptionError("a test needs a threshold on a numeric column, and none on a nominal one")
    if (inner["n_children"] != np.where(sizes > 0, sizes, 2)).any():
        raise OptionError("a node has the wrong number of branches for its column")
    first_children = 1 + np.cumsum(inner["n_children"]) - inner["n_children"]
    is_tree = 1 + inner["n_children"].sum() == len(nodes)
    if not is_tree or (first_children <= np.flatnonzero(is_inner)).any():
        raise OptionError("the nodes do not form one tree")
    nodes["first_child"][is_inner] = first_children
    nodes.flags.writeable = False
    return nodes
