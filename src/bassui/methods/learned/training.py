"""From labelled records to the examples that a method learns from."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple, Self

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from bassui.bulk.run import Run
from bassui.errors import InputError, check_integer
from bassui.methods.analysis import Analysis
from bassui.methods.learned.labels import Merit, label_sentences
from bassui.methods.learned.trainable import Training
from bassui.records.columns import many_texts
from bassui.records.record import Record
from bassui.text.document import Document


class Example(NamedTuple):
    """One document, ready to learn from. Make it once to train many times."""

    features: NDArray[np.float64]
    """`Analysis.features`."""
    labels: NDArray[np.bool_]
    """Whether each sentence is important."""
    document: Document | None = None
    merit: Merit | None = None
    """These two are for MMR, which works out its own signals and learns from degrees."""

    @classmethod
    def of(cls, record: Record, analysis: Analysis, threshold: int = 1) -> Self:
        """Label the sentences of `analysis`, which is of the text of `record`."""
        labels = label_sentences(record, analysis, threshold)
        return cls(analysis.features, labels, analysis.document, Merit.of(record, analysis, labels))


Data = Iterable[Record | Mapping[str, Any]] | Iterable[Example] | Run


def useful_examples(
    data: Data, threshold: int, workers: int | None, max_chars: int, for_trees: bool = False
) -> tuple[list[Example], Training]:
    """Those of the documents that have an important sentence."""
    threshold = check_integer("threshold", threshold, 1)
    examples = as_examples(data, threshold, workers, max_chars, for_trees)
    if not examples:
        raise InputError("there is no usable record to learn from")
    kept = [example for example in examples if example.labels.any()]
    if not kept:
        advice = "lower the threshold" if threshold > 1 else "check their judges or votes"
        raise InputError(
            f"no positive example: no sentence of the {len(examples):,} documents reaches the "
            f"vote threshold of {threshold}; {advice}"
        )
    labels = np.concatenate([example.labels for example in kept])
    if labels.all():
        raise InputError(
            "no negative example: every sentence counts as important; raise the threshold, "
            "or add documents with sentences that were not chosen"
        )
    return kept, Training(len(kept), len(labels), int(labels.sum()), threshold)


def as_examples(
    data: Data,
    threshold: int,
    workers: int | None,
    max_chars: int,
    for_trees: bool = False,
    by_summary: bool = False,
) -> list[Example]:
    """With `for_trees`, no document is kept in memory. `by_summary` passes over any votes."""
    if not isinstance(data, Run):
        items = iter(many_texts(data, "fit"))
        first = list(islice(items, 1))
        data = chain(first, items)
        if first and isinstance(first[0], Example):
            return list(map(_checked, data))
    run = Run.over(data, "fit", workers, max_chars, annotations=True)
    return list(run.each("Labelling", partial(_example_of, threshold, for_trees, by_summary)))


def _example_of(threshold: int, for_trees: bool, by_summary: bool, document: Document) -> Example:
    if by_summary and document.record:
        unjudged = replace(document.record, judges=None, votes=None, n_judges=None)
        document = replace(document, record=unjudged)
    record, analysis = document.record or Record(), Analysis(document)
    if for_trees:
        return Example(analysis.features, label_sentences(record, analysis, threshold))
    return Example.of(record, analysis, threshold)


def _checked(item: object) -> Example:
    if not isinstance(item, Example) or np.shape(item.labels) != (len(item.features),):
        raise InputError("give only Examples, each with one label for each row of its features")
    return item._replace(labels=np.asarray(item.labels, bool))
