"""spaCy's entry point: `nlp.add_pipe("bassui")`.

spaCy imports this module whenever it makes any pipeline, so the rest of bassui waits until the
component is asked for.
"""

from typing import Any

from spacy.language import Language


@Language.factory("bassui", assigns=["doc.spans"], retokenizes=True)
def make_component(
    nlp: Language,
    name: str,
    method: str | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    chars: int | None = None,
    truncate: bool = False,
    by_section: bool = False,
    options: dict[str, Any] | None = None,
    spans_key: str = "summary",
) -> Any:
    """`options` are the method's. The summary goes to `doc.spans[spans_key]` and `doc._`."""
    from bassui.integrations.spacy_component import Component
    from bassui.methods.length import Length
    from bassui.methods.registry import DEFAULT_METHOD, as_summarizer

    summarizer = as_summarizer(DEFAULT_METHOD if method is None else method, **options or {})
    return Component(
        summarizer, Length.of(sentences, ratio, chars, truncate, by_section), spans_key
    )
