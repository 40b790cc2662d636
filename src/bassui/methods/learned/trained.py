"""What the summarizers that learn a tree share, and opening any saved model."""

from abc import abstractmethod
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Literal, Self, TypedDict, Unpack

import msgspec
import numpy as np

from bassui.errors import OptionError, check_path
from bassui.kernels.trees.learner import Names
from bassui.methods.base import MethodOptions
from bassui.methods.features import END_CUE, FEATURES, NOMINAL
from bassui.methods.learned.model_file import Tree, pack_tree, read_model
from bassui.methods.learned.trainable import FORMAT, Trainable
from bassui.methods.learned.training import Data, useful_examples
from bassui.methods.registry import method_class
from bassui.text.document import MAX_CHARS
from bassui.words.endings import Ending

PRINTED_NAMES = Names(
    columns=list(FEATURES),
    values={END_CUE: [ending.name.lower().replace("_", "-") for ending in Ending]},
    classes=["Don't Select", "Select"],
    decimals=4,
)


class LearnerOptions(TypedDict, total=False):
    pruning: Literal["mdl", "c45", "none"]
    confidence: float
    rounds: int


class FitOptions(LearnerOptions, MethodOptions): ...


@dataclass(frozen=True, kw_only=True)
class TreeSummarizer(Trainable):
    """Scores sentences with a tree over their features. Make one with `fit` or `bassui.load`."""

    learnt = "tree"
    learner: ClassVar[type[Tree]]

    tree: Any = field(default=None, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.tree is None:
            raise OptionError(
                f"the method {self.name} needs a trained model. Make one with `bassui train INPUT "
                f"--method {self.name} -o model.json` and use `--model model.json`; in Python, "
                f'pass method=bassui.{type(self).__name__}.fit(bassui.read("votes.jsonl"))'
            )
        if not (
            isinstance(self.tree, self.learner)
            and self.tree.is_fitted
            and self.tree.n_values.tolist() == [NOMINAL.get(i, 0) for i in range(len(FEATURES))]
            and self.tree.classes.tolist() == [False, True]
        ):
            raise OptionError(
                f"the tree of {self.name} must be a {self.learner.__name__} that was trained on "
                "the six sentence features"
            )

    @classmethod
    def fit(
        cls,
        records: Data,
        threshold: int = 1,
        *,
        workers: int | None = None,
        max_chars: int = MAX_CHARS,
        **options: Unpack[FitOptions],
    ) -> Self:
        """Learn which sentences to choose.

        Args:
            records: Records or dicts that have `judges`, `votes` or a `summary`; or `Example`s.
            threshold: The votes that make a sentence important.
            workers: The number of processes: by default one a core, and none for a small input.
            max_chars: The longest text accepted.
            options: Those of the learner, and those of the summarizer.
        """
        own: dict[str, Any] = dict(options)
        settings = {name: own.pop(name) for name in cls.learner_options if name in own}
        tree = cls.learner(nominal=NOMINAL, **settings)
        cls.check_names(own)
        examples, training = useful_examples(records, threshold, workers, max_chars, for_trees=True)
        features = np.concatenate([example.features for example in examples])
        labels = np.concatenate([example.labels for example in examples])
        return cls(tree=tree.fit(features, labels), training=training, **own)

    @abstractmethod
    def describe_tree(self) -> str:
        """The tree as rules."""

    def describe(self) -> str:
        meanings = [f"{name}: {meaning}" for name, meaning in FEATURES.items()]
        return "\n".join([self.describe_tree(), "", *meanings])

    def packed(self) -> msgspec.Struct:
        return pack_tree(self.tree)


def load(path: str | PathLike[str]) -> Trainable:
    """Open a model that `save` or `bassui train` wrote."""
    file = Path(check_path(path))
    with FORMAT.reading(file):
        model = read_model(file)
        kind = method_class(model.method)
        if not issubclass(kind, Trainable):
            raise OptionError(f"the method {model.method} takes no model")
        options: dict[str, Any] = model.options
        kind.check_names(options)
        if kind.learnt not in (learnt := model.learnt()):
            raise OptionError(f"it has no {kind.learnt}")
        return kind(training=model.training, **options, **{kind.learnt: learnt[kind.learnt]})
