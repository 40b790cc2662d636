"""The alternating decision tree as a summarizer (section 7)."""

from dataclasses import dataclass

from bassui.kernels.trees.alternating import AlternatingTree
from bassui.methods.analysis import Analysis
from bassui.methods.base import Scores
from bassui.methods.learned.trained import PRINTED_NAMES, TreeSummarizer


@dataclass(frozen=True)
class ADTree(TreeSummarizer):
    """Takes the sentences of highest margin. `fit` takes `rounds`, the number of tests."""

    name = "adtree"
    learner = AlternatingTree
    learner_options = ("rounds",)

    def score(self, analysis: Analysis) -> Scores:
        tree: AlternatingTree = self.tree
        return tree.decision_function(analysis.features)

    def describe_tree(self) -> str:
        return (
            f"Tree: {len(self.tree.rules):,} tests; a sentence scores the sum of the lines that "
            f"it reaches\n\nevery sentence{self.tree.describe(PRINTED_NAMES)}"
        )
