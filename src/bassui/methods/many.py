"""`summarize_many`: a stream of texts in, a stream of summaries out."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Literal, Unpack

from bassui.bulk.run import Forgiving, Run
from bassui.errors import InputError, check_choice
from bassui.methods.base import MethodOptions
from bassui.methods.length import Length
from bassui.methods.registry import DEFAULT_METHOD, Method, as_summarizer
from bassui.methods.summary import Summary
from bassui.records import columns
from bassui.records.record import Failure
from bassui.text.document import MAX_CHARS, TextLike


def summarize_many(
    texts: Iterable[TextLike],
    method: Method = DEFAULT_METHOD,
    *,
    sentences: int | None = None,
    ratio: float | None = None,
    chars: int | None = None,
    truncate: bool = False,
    by_section: bool = False,
    workers: int | None = None,
    max_chars: int = MAX_CHARS,
    **options: Unpack[MethodOptions],
) -> Iterator[Summary]:
    """Summarize each text, lazily and in order. A text that fails raises in its turn.

    Args:
        texts: Strings, records or dicts. A missing cell of a column gives an empty summary.
        workers: The number of processes: by default one a core, and none for a small input.

    The other arguments are those of `summarize`.
    """
    run = Run.over(texts, "summarize_many", workers, max_chars, is_eager=True)
    length = Length.of(sentences, ratio, chars, truncate, by_section)
    return run.each("Summarizing", partial(as_summarizer(method, **options).apply_to, length))


def summarize_column[Column](
    column: Column,
    method: Method = DEFAULT_METHOD,
    *,
    sentences: int | None = None,
    ratio: float | None = None,
    chars: int | None = None,
    truncate: bool = False,
    by_section: bool = False,
    workers: int | None = None,
    max_chars: int = MAX_CHARS,
    errors: Literal["raise", "coerce"] = "raise",
    return_dtype: object = None,
    **options: Unpack[MethodOptions],
) -> Column:
    """The summaries of a pandas or Polars Series, as a Series of strings with its name and index.

    Args:
        column: The texts. Missing cells stay missing, and a number is read as text.
        errors: With "coerce", a cell that cannot be summarized becomes a missing one.
        return_dtype: Not used; `map_batches` in Polars passes it.

    The other arguments are those of `summarize_many`.
    """
    columns.refuse_table(column)
    if not columns.is_column(column):
        raise InputError(
            f"summarize_column takes a pandas or Polars Series; got {type(column).__name__}. "
            "Use summarize_many for other texts, and map_batches in a Polars expression"
        )
    check_choice("errors", errors, ("raise", "coerce"))
    length = Length.of(sentences, ratio, chars, truncate, by_section)
    step = partial(as_summarizer(method, **options).apply_to, length)
    missing = columns.missing_cells(column)
    run = Run.over(columns.filled_cells(column, missing), "summarize_column", workers, max_chars)
    if errors == "coerce":
        run.observer = Forgiving()
    cells = chain.from_iterable(run.packed("Summarizing", step, _as_cells))
    pairs = zip(cells, missing, strict=True)
    result: Column = columns.column_like(column, [None if gap else cell for cell, gap in pairs])
    return result


def _as_cells(results: list[Summary | Failure]) -> list[str | None]:
    return [None if isinstance(result, Failure) else str(result) for result in results]
