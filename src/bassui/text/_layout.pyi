from collections.abc import Iterable

from bassui.records.record import Kind
from bassui.text.document import Document, Sentence

KINDS: tuple[Kind, ...]

def describe[Described: Sentence](
    sentence_type: type[Described],
    document: Document,
    indices: Iterable[int],
    details: list[tuple[object, ...]] | None = None,
) -> list[Described]: ...
