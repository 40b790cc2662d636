"""The methods that are compared, however the caller names them."""

import functools
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from os import PathLike, fspath
from typing import Any

import numpy as np

from bassui.errors import OptionError, check_choice
from bassui.methods.analysis import Analysis
from bassui.methods.base import Scores, Summarizer
from bassui.methods.lead import Lead, first_that_fit
from bassui.methods.learned.trained import TreeSummarizer, load
from bassui.methods.learned.training import Example
from bassui.methods.length import Length
from bassui.methods.registry import METHODS, Method, is_model_path, method_class
from bassui.methods.summary import Summary

LEAD, RANDOM, DBS_AS_PRINTED, ALL = "lead", "random", "dbs-paper", "all"
NAMES = [*METHODS, DBS_AS_PRINTED, RANDOM, ALL]
AS_PRINTED = {"distortion": "paper", "stop": "mdl", "candidates": "all", "segmenter": "mecab"}

Fit = Callable[[list[Example], int], Summarizer]
"""Trains a summarizer on examples that were labelled at a vote threshold, as `DT.fit` does."""
Compared = Summarizer | Fit
"""A method that is ready to run, or one to train on each fold."""
MethodOrFit = Method | type[Summarizer] | Fit
Methods = MethodOrFit | Iterable[MethodOrFit] | Mapping[str, MethodOrFit]


@dataclass(frozen=True)
class Random(Summarizer):
    """The floor: sentences in an order that depends on the seed and the text alone."""

    name = RANDOM
    seed: int = 0

    def score(self, analysis: Analysis) -> Scores:
        document = analysis.document
        fingerprint = zlib.crc32(document.text.encode(errors="surrogatepass"))
        return np.random.default_rng([self.seed, fingerprint]).random(len(document.texts))

    def select(self, analysis: Analysis, scores: Scores, length: Length) -> Summary:
        picks = first_that_fit(np.argsort(-scores).tolist(), analysis.document, length)
        return Summary(analysis.document, scores, picks)


def labelled(methods: Methods) -> list[tuple[str, MethodOrFit]]:
    """Each method with the label that it has in the results."""
    if isinstance(methods, Mapping):
        return [(str(label), method) for label, method in methods.items()]
    if isinstance(methods, str) or not isinstance(methods, Iterable):
        methods = [methods]
    pairs: list[tuple[str, MethodOrFit]] = []
    for method in methods:
        if isinstance(method, str):
            pairs += [(name, name) for name in (METHODS if method == ALL else [method])]
        elif isinstance(method, PathLike):
            pairs.append((fspath(method), method))
        else:
            pairs.append((getattr(method, "name", "trained"), method))
    return pairs


def resolve_all(
    methods: list[tuple[str, MethodOrFit]], seed: int, options: Mapping[str, Any]
) -> dict[str, Compared]:
    """The two baselines and `methods`, under distinct labels.

    A method given by name or class takes the seed, and those `options` that it has.
    """
    compared: dict[str, Compared] = {RANDOM: Random(seed), LEAD: Lead()}
    unused = options.keys() - {"segmenter"}  # which also serves to count df
    for index, (label, method) in enumerate(methods):
        resolved, taken = _resolve(method, {**options, "seed": seed})
        unused -= taken
        if (label, method) in methods[:index] or compared.get(label) == resolved:
            continue
        distinct, number = label, 1
        while distinct in compared:
            number += 1
            distinct = f"{label}-{number}"
        compared[distinct] = resolved
    if unused:
        raise OptionError(f"none of the methods given by name has the option {min(unused)!r}")
    return compared


def _resolve(method: MethodOrFit, options: dict[str, Any]) -> tuple[Compared, set[str]]:
    """The summarizer or its `fit`, and the names of the options that it took."""
    fixed: dict[str, Any] = {}
    if isinstance(method, str):
        if method not in NAMES and is_model_path(method):
            return load(method), set()
        check_choice("method", method, NAMES[:-1])
        if method == DBS_AS_PRINTED:
            method, fixed = "dbs", AS_PRINTED
        method = Random if method == RANDOM else method_class(method)
    if isinstance(method, type) and issubclass(method, Summarizer):
        known = {*method.option_names(), *getattr(method, "learner_options", ())} - fixed.keys()
        own = {name: value for name, value in options.items() if name in known}
        if issubclass(method, TreeSummarizer):
            return functools.partial(method.fit, **own), set(own)
        return method(**own, **fixed), set(own)
    if isinstance(method, PathLike):
        return load(method), set()
    if isinstance(method, Summarizer) or (callable(method) and not isinstance(method, type)):
        return method, set()
    raise OptionError(
        f"a method must be a name ({', '.join(NAMES)}), a summarizer or a model's path; "
        f"got {method!r}"
    )
