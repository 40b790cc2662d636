"""The methods by name, and `summarize`."""

import functools
import importlib
import os
from typing import Any, Unpack

from bassui.errors import OptionError, check_choice
from bassui.methods.base import MethodOptions, Summarizer
from bassui.methods.summary import Summary
from bassui.saved import load_once
from bassui.text.document import MAX_CHARS, TextLike

# Each method's module in this package, imported when it is used, and its class.
METHODS = {
    "mmr": ("mmr.summarizer", "MMR"),
    "dbs": ("dbs", "DBS"),
    "lead": ("lead", "Lead"),
    "spectral": ("spectral", "Spectral"),
    "dt": ("learned.dt", "DT"),
    "dbs-dt": ("learned.dbs_dt", "DBSDT"),
    "adtree": ("learned.adtree", "ADTree"),
}
DEFAULT_METHOD = "mmr"

Method = str | os.PathLike[str] | Summarizer
"""A name, the path of a saved model, or a summarizer."""


def method_class(name: str) -> type[Summarizer]:
    check_choice("method", name, METHODS)
    module, class_name = METHODS[name]
    found: type[Summarizer] = getattr(
        importlib.import_module(f".{module}", __package__), class_name
    )
    return found


@functools.cache
def _named(name: str) -> Summarizer:
    return method_class(name)()


def as_summarizer(method: Method, **options: Any) -> Summarizer:
    """The summarizer that a caller means by `method`, with these options changed."""
    if isinstance(method, str) and (method in METHODS or not is_model_path(method)):
        method = _named(method)
    elif isinstance(method, str | os.PathLike):
        model = importlib.import_module(".learned.trained", __package__)
        method = load_once(model.load, method)
    elif not isinstance(method, Summarizer):
        raise OptionError(
            f"method must be a name ({', '.join(METHODS)}), a model's path or a summarizer, such "
            f"as bassui.DBS(); got {method!r}"
        )
    return method.with_options(**options) if options else method


def is_model_path(method: str) -> bool:
    """Whether a string that names no method is meant as a file, and is not a slip."""
    return "." in method or os.sep in method or os.path.isfile(method)  # noqa: PTH113


def summarize(
    text: TextLike,
    method: Method = DEFAULT_METHOD,
    *,
    sentences: int | None = None,
    ratio: float | None = None,
    chars: int | None = None,
    truncate: bool = False,
    by_section: bool = False,
    title: str | None = None,
    max_chars: int = MAX_CHARS,
    **options: Unpack[MethodOptions],
) -> Summary:
    """Choose the sentences that best stand for a text.

    Args:
        text: A string, a `Document`, a record, or a dict with a record's fields.
        method: A name, a summarizer, or the path of a saved model.
        sentences: How many to choose; three if no length is given.
        ratio: Or the share of them to choose, such as 0.2.
        chars: The most characters that the summary may have, alone or with either of those.
        truncate: Cut a best sentence that does not fit in `chars`, and do not pass over it.
        by_section: Summarize each section under its heading, with the length for each.
        title: The headline, if the text does not open with it.
        max_chars: The longest text accepted.
        options: Those of the method, such as `query` or `frequencies`.
    """
    return as_summarizer(method, **options).summarize(
        text,
        sentences=sentences,
        ratio=ratio,
        chars=chars,
        truncate=truncate,
        by_section=by_section,
        title=title,
        max_chars=max_chars,
    )
