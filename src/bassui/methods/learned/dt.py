"""DT, the probabilistic decision tree (section 3)."""

from dataclasses import dataclass

from bassui.kernels.trees.decision import DecisionTree
from bassui.methods.analysis import Analysis
from bassui.methods.base import Scores
from bassui.methods.learned.trained import PRINTED_NAMES, TreeSummarizer


@dataclass(frozen=True)
class DT(TreeSummarizer):
    """Takes the sentences of highest P(Select) under a C4.5 tree (eq. 1).

    `fit` takes `pruning` ("mdl", "c45" or "none") and, for "c45", `confidence`.
    """

    name = "dt"
    learner = DecisionTree
    learner_options = ("pruning", "confidence")

    def score(self, analysis: Analysis) -> Scores:
        tree: DecisionTree = self.tree
        return tree.predict_proba(analysis.features)[:, 1].copy()

    def describe_tree(self) -> str:
        tree: DecisionTree = self.tree
        pruning = f"c45 at {tree.confidence:.0%}" if tree.pruning == "c45" else tree.pruning
        lines = [f"Tree: {tree.n_nodes:,} nodes, {tree.n_leaves:,} leaves; pruning: {pruning}", ""]
        for text, leaf in tree.outline(PRINTED_NAMES):
            if leaf is not None:
                passed, chosen = tree.counts[leaf].tolist()
                text = f"{text or 'every sentence'}: P(Select) = {tree.probabilities[leaf, 1]:.3f} "
                text += f"({chosen:,} of {passed + chosen:,})" if passed + chosen else "(no cases)"
            lines.append(text)
        return "\n".join(lines)
