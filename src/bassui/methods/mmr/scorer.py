"""The learned scorer: stages of experts, each of which weighs the signals for one genre."""

import functools
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Literal, get_args

import msgspec
import numpy as np
from numpy.typing import NDArray

from bassui.methods.mmr._scoring import WORDING_SLOTS, Mixture
from bassui.methods.mmr._signals import Measurements
from bassui.methods.mmr.signals import SIGNALS, STAGE_SIGNALS, TRAITS, WEIGHT_NAMES

# Written by tools/build_scorer.py.
BUNDLED_PATH = Path(__file__).with_name("scorer.json")

# The bounds keep every score of a model from a file finite.
MOST = 1e4
Number = Annotated[float, msgspec.Meta(ge=-MOST, le=MOST)]
Spread = Annotated[float, msgspec.Meta(ge=1 / MOST, le=MOST)]
Role = Literal["genre", "general", "workplace"]

N_SHOWN = 10


class Expert(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The weights for one kind of text."""

    name: str
    role: Role
    """It serves texts near its `centre`, those near no centre, or those of the workplace."""
    is_japanese: bool
    summary_size: Annotated[float, msgspec.Meta(ge=0, le=MOST)]
    """A typical summary's words over the square root of its text's.

    With 0, a score is a sentence's worth and not its worth per word.
    """
    weights: tuple[Number, ...]
    """One for each of `WEIGHT_NAMES`."""
    centre: tuple[Number, ...] = (0.0,) * len(TRAITS)
    spread: tuple[Spread, ...] = (1.0,) * len(TRAITS)
    reliance: tuple[Number, ...] = ()
    """Each weight times its signal's spread within a text, where the weights were fitted."""

    def __post_init__(self) -> None:
        if not (
            len(self.weights) == len(self.reliance or self.weights) == len(WEIGHT_NAMES)
            and len(self.centre) == len(self.spread) == len(TRAITS)
        ):
            raise ValueError("an expert needs a weight for each signal and a place for each trait")

    def __str__(self) -> str:
        meanings = SIGNALS | STAGE_SIGNALS
        pairs = zip(self.reliance or self.weights, WEIGHT_NAMES, strict=True)
        strongest = sorted(pairs, key=lambda pair: -abs(pair[0]))[:N_SHOWN]
        language = "Japanese" if self.is_japanese else "other languages"
        lines = [
            f"  {value:+.2f}  {name:16} {meanings[name]}" for value, name in strongest if value
        ]
        return "\n".join([f"{self.name} ({language}) relies on whether a sentence:", *lines])


class Stage(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """Experts that were fitted together, and the table of wording that they share."""

    experts: Annotated[tuple[Expert, ...], msgspec.Meta(min_length=1)]
    wording: bytes
    """Little-endian 16-bit slots; see `_scoring.look_up`."""

    def __post_init__(self) -> None:
        if len(self.wording) != 2 * WORDING_SLOTS:
            raise ValueError(f"a table of wording has {2 * WORDING_SLOTS:,} bytes")
        for is_japanese in {expert.is_japanese for expert in self.experts}:
            roles = [expert.role for expert in self.experts if expert.is_japanese == is_japanese]
            if roles.count("general") != 1 or roles.count("workplace") > 1:
                raise ValueError("a language has one general expert, and one at most for work")

    @functools.cached_property
    def mixtures(self) -> dict[bool, Mixture]:
        """By whether the text is Japanese."""
        wording = np.frombuffer(self.wording, "<u2").astype(np.uint16, copy=False)
        mixtures = {}
        for is_japanese in {expert.is_japanese for expert in self.experts}:
            experts = [expert for expert in self.experts if expert.is_japanese == is_japanese]
            mixtures[is_japanese] = Mixture(
                np.array([get_args(Role).index(expert.role) for expert in experts], np.uint8),
                np.array([expert.weights for expert in experts], np.float32),
                np.array([expert.centre for expert in experts], np.float32),
                np.array([expert.spread for expert in experts], np.float32),
                np.array([expert.summary_size for expert in experts], np.float32),
                wording,
            )
        return mixtures


class Scorer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The bundled stage, and after it the one that `MMR.fit` adds."""

    signals: tuple[str, ...]
    stages: Annotated[tuple[Stage, ...], msgspec.Meta(min_length=1, max_length=2)]

    def __post_init__(self) -> None:
        if self.signals != WEIGHT_NAMES:
            raise ValueError("its signals are not those of this version of bassui")

    @staticmethod
    @functools.cache
    def bundled() -> Scorer:
        return msgspec.json.decode(BUNDLED_PATH.read_bytes(), type=Scorer)

    def judge(self, measured: Measurements) -> tuple[NDArray[np.float64], float]:
        """The logarithms of the scores, and the words of a summary of this text, or 0."""
        logs, summary_words = np.zeros(measured.n_sentences), 0.0
        for stage in self.stages:
            if mixture := stage.mixtures.get(measured.is_japanese):
                summary_words = mixture.rescore(measured, logs)
        return logs, summary_words

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.stages[-1].experts))


def in_order(weights: Mapping[str, float], names: Iterable[str] = SIGNALS) -> NDArray[np.float32]:
    """The weight of each of `names`, or 0."""
    return np.array(list((dict.fromkeys(names, 0.0) | dict(weights)).values()), np.float32)
