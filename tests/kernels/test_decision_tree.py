import itertools
import math
import pickle
import subprocess
import sys

import numpy as np
import pytest

from bassui.errors import OptionError
from bassui.kernels import DecisionTree
from bassui.kernels.trees._growth import grow
from kernels import weka


def generate(seed, n_rows, n_classes=2, noise=1.0):
    """Numbers with few, many and no ties, and three nominal columns, one with an unused value."""
    random = np.random.default_rng(seed)
    numbers = [random.normal(size=n_rows).round(digits) for digits in (0, 1, 4)]
    X = np.column_stack([*numbers, *(random.integers(size, size=n_rows) for size in (2, 3, 7))])
    signal = X[:, :3] @ random.normal(size=3) + random.normal(size=7)[X[:, 5].astype(int)]
    signal += X[:, 3] * X[:, 4] + noise * random.normal(size=n_rows)
    y = np.argsort(np.argsort(signal)) * n_classes // n_rows
    return X, y, {3: 2, 4: 4, 5: 7}


def printed(data, pruning):
    tree = DecisionTree(pruning, data.nominal).fit(data.X, data.y)
    classes = [data.names.classes[label] for label in tree.classes]
    return tree.describe(data.names._replace(classes=classes))


@pytest.mark.parametrize("name", ["credit-g", "diabetes", "iris", "weather.numeric"])
@pytest.mark.parametrize(("pruning", "kind"), [("c45", "pruned"), ("none", "unpruned")])
def test_trees_equal_those_that_j48_printed(shared, name, pruning, kind):
    folder = shared / "data" / "trees"
    expected = (folder / f"{name}.{kind}.txt").read_text(encoding="utf-8")
    weka.assert_equals_j48(printed(weka.read_arff(folder / f"{name}.arff"), pruning), expected)


@weka.needs_weka
@pytest.mark.parametrize(
    "name",
    [
        "contact-lenses",
        "glass",
        "ionosphere",
        "iris.2D",
        "segment-challenge",
        "segment-test",
        "unbalanced",
        "weather.nominal",
    ],
)
def test_trees_equal_j48_on_the_other_examples_of_weka(name):
    path = weka.EXAMPLES / f"{name}.arff"
    data = weka.read_arff(path)
    weka.assert_equals_j48(printed(data, "c45"), weka.run("J48", path))
    weka.assert_equals_j48(printed(data, "none"), weka.run("J48", path, "-U"))


@weka.needs_weka
@pytest.mark.parametrize(
    ("n_rows", "n_classes", "confidence"), [(20, 2, 0.25), (600, 5, 0.05), (3000, 2, 0.4)]
)
def test_trees_equal_j48_on_generated_data(tmp_path, n_rows, n_classes, confidence):
    X, y, nominal = generate(n_rows, n_rows, n_classes)
    weka.write_arff(tmp_path / "data.arff", X, y, nominal)
    expected = weka.run("J48", tmp_path / "data.arff", "-C", str(confidence))
    weka.assert_equals_j48(str(DecisionTree("c45", nominal, confidence).fit(X, y)), expected)


def test_mdl_pruning_is_the_shortest_of_all_prunings():
    n_partly_pruned = 0
    for seed in range(60):
        X, y, nominal = generate(seed, 90, n_classes=2 + seed % 2, noise=0.4)
        tree = DecisionTree("mdl", nominal).fit(X, y)
        grown, grown_counts = grow(X, y.astype(np.int32), len(tree.classes), tree.n_values)
        leaf_share = np.mean(grown["n_children"] == 0)

        def lengths(nodes, counts, node=0, leaf_share=leaf_share):
            """The length of every pruning of the subtree, the unpruned one last."""
            tally = counts[node].tolist()
            data = -sum(n * math.log(n / sum(tally)) for n in tally if n)
            found = [data + (len(tally) - 1) / 2 * math.log(90) - math.log(leaf_share)]
            first, n_children = nodes[node][["first_child", "n_children"]]
            if n_children:
                below = [lengths(nodes, counts, first + i) for i in range(n_children)]
                test = math.log(6) - math.log(1 - leaf_share)
                found += [test + sum(choice) for choice in itertools.product(*below)]
            return found

        shortest = min(lengths(grown, grown_counts))
        assert lengths(tree.nodes, tree.counts)[-1] == pytest.approx(shortest)
        n_partly_pruned += 1 < tree.n_nodes < len(grown)
    assert n_partly_pruned > 40


def test_mdl_keeps_a_split_that_ranks_but_does_not_reclassify():
    X = np.repeat([[0], [1]], 200, axis=0)
    y = np.arange(400) < 80
    assert DecisionTree("none").fit(X, y).n_nodes == 1
    positive = DecisionTree("mdl").fit(X, y).predict_proba([[0], [1]])[:, 1]
    assert positive == pytest.approx([81 / 202, 1 / 202])


def test_higher_confidence_prunes_less():
    X, y, nominal = generate(0, 3000, noise=2)
    sizes = [DecisionTree("c45", nominal, cf).fit(X, y).n_nodes for cf in (0.01, 0.25, 0.5, 1)]
    assert sizes == sorted(set(sizes))
    assert sizes[-1] <= DecisionTree("none", nominal).fit(X, y).n_nodes


def test_an_empty_branch_and_an_unseen_value_take_the_counts_of_the_parent():
    tree = DecisionTree("none", {0: 3}).fit([[0]] * 3 + [[1]] * 5, list("aaabbbbb"))
    assert str(tree) == "x0 = 0: a (3.0)\nx0 = 1: b (5.0)\nx0 = 2: b (0.0)"
    assert (tree.n_nodes, tree.n_leaves) == (4, 3)
    rows = [[0], [2], [3], [-1], [0.5], [1e300]]
    assert tree.predict_proba(rows)[:, 0] == pytest.approx([4 / 5] + [4 / 10] * 5)
    assert tree.predict(rows).tolist() == list("abbbbb")


@pytest.mark.parametrize("scale", [1e-300, 1e-9, 1e-3, 1, 1e300])
def test_the_scale_of_a_column_does_not_hide_its_cut(scale):
    X = np.linspace(-1, 1, 1000)[:, None] * scale
    y = X[:, 0] > 0.3 * scale
    assert (DecisionTree().fit(X, y).predict(X) == y).all()


@pytest.mark.parametrize("pruning", ["mdl", "c45", "none"])
def test_a_tree_deeper_than_the_recursion_limit(pruning):
    X = np.arange(44_000)[:, None]
    y = X[:, 0] // 40 % 2
    tree = pickle.loads(pickle.dumps(DecisionTree(pruning).fit(X, y)))
    assert (tree.predict(X) == y).all()
    assert max(line.count("|") for line in str(tree).splitlines()) > sys.getrecursionlimit()


@pytest.mark.parametrize("pruning", ["mdl", "c45", "none"])
@pytest.mark.parametrize(
    ("X", "y"), [([[1]], [7]), (np.eye(9), [7] * 9), ([[1]] * 9, [7, 8, 7] * 3)]
)
def test_data_with_nothing_to_learn_give_one_leaf(pruning, X, y):
    tree = DecisionTree(pruning).fit(X, y)
    assert tree.n_nodes == tree.n_leaves == 1
    assert set(tree.predict(X)) == {7}
    assert tree.predict(np.empty((0, len(X[0])))).shape == (0,)


@pytest.mark.parametrize(
    ("options", "X", "y", "message"),
    [
        ({"pruning": "cart"}, [[0]], [0], "pruning must be one of"),
        ({"confidence": 25}, [[0]], [0], "at most 1"),
        ({"confidence": math.nan}, [[0]], [0], "at most 1"),
        ({"nominal": 5}, [[0]], [0], "must list columns"),
        ({"nominal": [-1]}, [[0]], [0], "a nominal column"),
        ({"nominal": [1]}, [[0]], [0], "has 1 columns"),
        ({"nominal": [0]}, [[0], [1.5]], [0, 1], r"X\[1, 0\] is 1.5"),
        ({"nominal": [0]}, [[1e12]], [0], "from 0 to 9,999"),
        ({"nominal": {0: 2}}, [[2]], [0], "from 0 to 1"),
        ({}, [[math.nan]], [0], "missing"),
        ({}, np.empty((0, 2)), [], "at least one row"),
        ({}, [[0], [1]], [0], "one label for each"),
        ({}, [[0], [1]], [0, math.nan], "missing"),
        ({}, [[0], [1]], ["a", None], "missing"),
        ({}, [[0], [1]], [0.2, 0.7], "class labels"),
    ],
)
def test_bad_arguments_are_refused(options, X, y, message):
    with pytest.raises(OptionError, match=message):
        DecisionTree(**options).fit(X, y)


def test_prediction_needs_a_trained_tree_and_its_columns():
    with pytest.raises(OptionError, match="not trained"):
        DecisionTree().predict([[0]])
    with pytest.raises(OptionError, match="trained on 2"):
        DecisionTree().fit([[0, 1]], [0]).predict([[0]])


def test_trees_load_no_tokenizer():
    code = "import sys; from bassui.kernels import DecisionTree; print('fugashi' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
