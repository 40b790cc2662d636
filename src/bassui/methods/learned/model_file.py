"""The file format of a trained model: JSON, described in docs/training.md."""

import codecs
import math
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from bassui.errors import LimitError, check_choice
from bassui.kernels.trees._boosting import RULE
from bassui.kernels.trees._nodes import NODE
from bassui.kernels.trees.alternating import AlternatingTree
from bassui.kernels.trees.decision import DecisionTree
from bassui.methods.features import FEATURES, NOMINAL
from bassui.methods.learned.trainable import FORMAT, Training
from bassui.methods.mmr.scorer import Scorer
from bassui.saved import Versioned

MAX_BYTES = 1 << 27  # about a million nodes

Tree = DecisionTree | AlternatingTree
Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]

_NAMES = list(FEATURES)
_N_VALUES = np.array([NOMINAL.get(column, 0) for column in range(len(FEATURES))], np.int32)
_CLASSES = np.array([False, True])


class _Node(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    counts: tuple[Count, Count]
    feature: str | None = None
    threshold: float | None = None


class _Rule(msgspec.Struct, forbid_unknown_fields=True):
    parent: Count
    feature: str
    value: float
    if_true: float
    if_false: float


class _SavedDecisionTree(msgspec.Struct, tag_field="kind", tag="decision"):
    pruning: str
    confidence: float
    nodes: list[_Node]


class _SavedAlternatingTree(msgspec.Struct, tag_field="kind", tag="alternating"):
    rounds: int
    root: float
    rules: list[_Rule]


class ModelFile(Versioned):
    method: str
    options: dict[str, str | int]
    training: Training | None
    tree: _SavedDecisionTree | _SavedAlternatingTree | None = None
    scorer: Scorer | None = None

    def learnt(self) -> dict[str, Any]:
        """The tree, made safe to walk, or the scorer, under the name of its field."""
        found = {"tree": self.tree and _unpack(self.tree), "scorer": self.scorer}
        return {name: value for name, value in found.items() if value is not None}


def read_model(path: Path) -> ModelFile:
    with path.open("rb") as stream:
        content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise LimitError(f"{path} is over {MAX_BYTES:,} bytes: too large for a model")
    return FORMAT.decode(path, content.removeprefix(codecs.BOM_UTF8), ModelFile)


def pack_tree(tree: Tree) -> _SavedDecisionTree | _SavedAlternatingTree:
    if isinstance(tree, AlternatingTree):
        rules = [
            _Rule(parent, _NAMES[column], value, if_true, if_false)
            for value, if_true, if_false, parent, column in tree.rules.tolist()
        ]
        return _SavedAlternatingTree(tree.rounds, tree.root, rules)
    nodes = [_Node(counts) for counts in tree.counts.tolist()]
    for node, (threshold, column, _, n_children) in zip(nodes, tree.nodes.tolist(), strict=True):
        if n_children:
            node.feature = _NAMES[column]
            node.threshold = None if column in NOMINAL else threshold
    return _SavedDecisionTree(tree.pruning, tree.confidence, nodes)


def _unpack(saved: _SavedDecisionTree | _SavedAlternatingTree) -> Tree:
    if isinstance(saved, _SavedAlternatingTree):
        rows = [(r.value, r.if_true, r.if_false, r.parent, _column(r.feature)) for r in saved.rules]
        alternating = AlternatingTree(saved.rounds, NOMINAL)
        return alternating.restore(saved.root, np.array(rows, RULE), _N_VALUES, _CLASSES)
    nodes = np.zeros(len(saved.nodes), NODE)
    for index, node in enumerate(saved.nodes):
        if node.feature is not None:
            column = _column(node.feature)
            threshold = math.nan if node.threshold is None else node.threshold
            nodes[index] = threshold, column, 0, NOMINAL.get(column, 2)
    counts = np.array([node.counts for node in saved.nodes], np.int32)
    tree = DecisionTree(saved.pruning, NOMINAL, saved.confidence)
    return tree.restore(nodes, counts, _N_VALUES, _CLASSES)


def _column(feature: str) -> int:
    check_choice("a feature", feature, FEATURES)
    return _NAMES.index(feature)
