"""What every summarizer that can be trained has: a record of its training, and a file."""

import operator
from abc import abstractmethod
from dataclasses import dataclass
from os import PathLike
from typing import Any, ClassVar

import msgspec

from bassui.atomic import replacing
from bassui.errors import OptionError
from bassui.methods.base import ProseSummarizer
from bassui.saved import SavedFormat

# Version 2 added the models of mmr, and the option `segmenter`.
FORMAT = SavedFormat("bassui-model", version=2, noun="model", command="bassui train")


class Training(msgspec.Struct, frozen=True):
    """How much a model learnt from."""

    documents: int
    sentences: int
    positives: int
    threshold: int

    def __str__(self) -> str:
        return (
            f"{self.documents:,} documents, {self.sentences:,} sentences, "
            f"{self.positives:,} of them important (vote threshold {self.threshold})"
        )


@dataclass(frozen=True, kw_only=True)
class Trainable(ProseSummarizer):
    """Make one with `fit` or `bassui.load`."""

    learnt: ClassVar[str]
    """The field that holds what was learnt, here and in the file."""
    learner_options: ClassVar[tuple[str, ...]] = ()
    file_version: ClassVar[int] = 1
    """The first that can hold this kind of model, so that older programs read what they can."""

    training: Training | None = None

    @property
    def is_trained(self) -> bool:
        return getattr(self, self.learnt) is not None

    @abstractmethod
    def packed(self) -> msgspec.Struct:
        """What was learnt, as the file holds it."""

    @abstractmethod
    def describe(self) -> str:
        """What was learnt, for people."""

    def __str__(self) -> str:
        trained = [] if self.training is None else [f"Trained on: {self.training}"]
        return "\n".join([f"Method: {self.name}", *trained, self.describe()])

    def to_bytes(self) -> bytes:
        """The content of the model's file. Equal models give identical files."""
        if getattr(self, "frequencies", None) is not None:
            raise OptionError(
                "a model file holds no df table; save with_options(frequencies=None) and the "
                "table apart, and give the table again after loading"
            )
        options = {
            name: value if isinstance(value, str) else operator.index(value)
            for name in sorted(self.own_options())
            if (value := getattr(self, name)) is not None
        }
        content = {
            "format": FORMAT.name,
            "version": self.file_version,
            "method": self.name,
            "options": options,
            "training": self.training,
            self.learnt: self.packed(),
        }
        return msgspec.json.format(msgspec.json.encode(content), indent=1) + b"\n"

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model, replacing an older file only once the new one is complete."""
        content = self.to_bytes()
        with replacing(path) as file:
            file.write(content)

    @classmethod
    def own_options(cls) -> set[str]:
        """The names of those that the caller may set."""
        return set(cls.option_names()) - {cls.learnt, "training"}

    @classmethod
    def check_names(cls, options: dict[str, Any]) -> None:
        if unknown := options.keys() - cls.own_options():
            raise OptionError(f"the method {cls.name} has no option {min(unknown)!r}")
