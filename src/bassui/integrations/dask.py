"""df tables and summaries of a Dask bag or column, on whatever scheduler is in use."""

from collections.abc import Iterable
from typing import Any, Literal, Unpack

import dask
from dask.bag import Bag
from dask.delayed import Delayed

from bassui.errors import InputError, OptionError, check_integer
from bassui.methods.base import MethodOptions, Summarizer
from bassui.methods.length import Length
from bassui.methods.many import summarize_column, summarize_many
from bassui.methods.mmr.summarizer import MMR
from bassui.methods.registry import DEFAULT_METHOD, Method, as_summarizer
from bassui.methods.summary import Summary
from bassui.methods.together.bundle import bundle_of
from bassui.methods.together.summarize import summarize_bundle
from bassui.records.columns import refuse_table
from bassui.text.document import MAX_CHARS
from bassui.weights.frequencies import DocumentFrequencies, add_up
from bassui.words.words import DEFAULT_SEGMENTER, Segmenter


def count_frequencies(
    texts: Any,
    *,
    segmenter: Segmenter = DEFAULT_SEGMENTER,
    split_every: int = 8,
    max_chars: int = MAX_CHARS,
) -> Delayed:
    """Count df in each partition, and add the tables up, `split_every` at a time.

    Computing the result gives a `DocumentFrequencies`. A column's missing cells are not counted.
    """
    _check(texts)
    bag = texts if isinstance(texts, Bag) else texts.dropna().to_bag()

    def count(partition: Iterable[Any]) -> DocumentFrequencies:
        return DocumentFrequencies.count(
            partition, segmenter=segmenter, workers=1, max_chars=max_chars
        )

    return bag.reduction(count, add_up, split_every=split_every).to_delayed()


def summarize(
    texts: Any,
    method: Method = DEFAULT_METHOD,
    *,
    sentences: int | None = None,
    ratio: float | None = None,
    chars: int | None = None,
    truncate: bool = False,
    by_section: bool = False,
    max_chars: int = MAX_CHARS,
    errors: Literal["raise", "coerce"] = "raise",
    **options: Unpack[MethodOptions],
) -> Any:
    """A bag of `Summary` objects for a bag, or what `summarize_column` gives for a column.

    The options are those of `bassui.summarize`. `frequencies` may also be the uncomputed result of
    `count_frequencies`. `errors` is for a column.
    """
    _check(texts)
    if isinstance(texts, Bag) and errors != "raise":
        raise OptionError("errors is for a column, as a bag has no missing cells")
    call: dict[str, Any] = {
        "sentences": sentences,
        "ratio": ratio,
        "chars": chars,
        "truncate": truncate,
        "by_section": by_section,
        "max_chars": max_chars,
        "workers": 1,
    }
    table = options.get("frequencies")
    if isinstance(table, Delayed):
        options["frequencies"] = None
    summarizer = as_summarizer(method, **options)
    summarize_many([], summarizer, **call)  # a bad length fails here, and not on the cluster

    # As one node of the graph, the summarizer and its table travel once to each worker.
    shared = dask.delayed(summarizer, traverse=False)
    if isinstance(table, Delayed):
        shared = dask.delayed(as_summarizer)(shared, frequencies=table)
    if isinstance(texts, Bag):
        return texts.map_partitions(_summarize_partition, shared, **call)
    call["errors"] = errors
    meta = summarize_column(texts._meta, summarizer, **call)
    return texts.map_partitions(summarize_column, shared, meta=meta, **call)


def _summarize_partition(
    texts: Iterable[Any], summarizer: Summarizer, **call: Any
) -> list[Summary]:
    return list(summarize_many(texts, summarizer, **call))


def summarize_together(
    groups: Any,
    *,
    sentences: int | None = None,
    query: str | None = None,
    ratio: float | None = None,
    chars: int | None = None,
    truncate: bool = False,
    segmenter: Segmenter = DEFAULT_SEGMENTER,
    max_chars: int = MAX_CHARS,
) -> Any:
    """A column with one summary, as a string, for each group of `df.groupby(key)[column]`.

    The options are those of `bassui.summarize_together`. Dask brings each group to one worker.
    """
    from dask.dataframe.api import SeriesGroupBy  # a bag needs no pandas

    if not isinstance(groups, SeriesGroupBy):
        raise InputError(
            "the groups must be one column of a grouped Dask DataFrame, such as "
            f'df.groupby("product")["text"]; got {type(groups).__name__}'
        )
    length = Length.of(sentences, ratio, chars, truncate)
    method = MMR(query=query, segmenter=segmenter)
    check_integer("max_chars", max_chars, 1)  # here, and not on the cluster

    def summarize_group(texts: Any) -> str:
        bundle = bundle_of(texts, "summarize_together", max_chars)
        return str(summarize_bundle(method, length, bundle))

    return groups.apply(summarize_group, meta=("summary", object))


def _check(texts: object) -> None:
    refuse_table(texts)
    if not (
        isinstance(texts, Bag) or (dask.is_dask_collection(texts) and hasattr(texts, "to_bag"))
    ):
        raise InputError(
            f"the texts must be a Dask bag or a column of a Dask DataFrame; got "
            f"{type(texts).__name__}. Use bassui.summarize_many on one machine"
        )
