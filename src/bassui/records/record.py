"""One input document with what came with it: an id, a title, judgments."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec

from bassui.errors import BassuiError, InputError

Id = str | int | float | None
Kind = Literal["prose", "heading", "item", "quote", "signature", "other"]
"""A signature may as well be a footer. Links, captions and credits are "other"."""


class Block(msgspec.Struct, frozen=True, gc=False):
    """What markup says of one paragraph: `text[start:end]`, with a blank line on either side."""

    start: int
    end: int
    kind: Kind = "prose"
    """With "prose" the markup says nothing, and the splitter judges as in plain text."""
    speaker: str | None = None
    """Who says it. The name is not part of the text."""


class Row(msgspec.Struct, frozen=True, gc=False):
    """All that the input holds of one record. Names may be blank, and may repeat."""

    names: tuple[str, ...]
    values: Sequence[Any]
    types: Sequence[Any] = ()
    """Arrow's type for each of the first values, if they come from Parquet."""


class Record(msgspec.Struct, frozen=True, gc=False):
    """A document as read from a file. It has `text` or `paragraphs`, which win if both are set."""

    id: Id = None
    text: str | None = None
    paragraphs: list[list[str]] | None = None
    title: str | None = None
    genre: str | None = None
    judges: list[list[int]] | None = None
    votes: list[int] | None = None
    n_judges: int | None = None
    summary: str | None = None
    place: str = ""
    """Where it was read, for messages: "news.jsonl line 2"."""
    id_is_place: bool = False
    """It had no id, and the reader made one of its place: "news.jsonl:2"."""
    blocks: list[Block] | None = None
    """The paragraphs of a text that was taken out of markup, which the caller does not have."""
    query: str | None = None
    """What its own summary should be about."""
    group: Id = None
    """Records with equal values belong together."""
    row: Row | None = None
    """Only if it was read with `keep_columns`."""

    @property
    def length(self) -> int:
        if self.text is not None:
            return len(self.text)
        # An empty sentence costs memory too.
        return sum(sum(map(len, group)) + group.count("") for group in self.paragraphs or ())


class Failure(msgspec.Struct, frozen=True, gc=False):
    """A record that could not be read or processed. `error` gives its place and the cause."""

    id: Id
    error: str
    kind: type[BassuiError] = InputError
    row: Row | None = None

    def exception(self) -> BassuiError:
        return self.kind(self.error)


def record_of(item: object) -> Record | None:
    """`item` if it is a record, or else the one that it was made from."""
    return item if isinstance(item, Record) else getattr(item, "record", None)


def name_of(item: object, position: int) -> str:
    """Where `item` was read, or else its position, and then its id if it has one of its own."""
    record = record_of(item) or Record()
    place = record.place or f"text {position}"
    return place if record.id is None or record.id_is_place else f"{place}: id {record.id!r}"


def failure_of(item: object, position: int, error: BassuiError) -> Failure:
    record = record_of(item) or Record()
    return Failure(record.id, f"{name_of(item, position)}: {error}", type(error), record.row)
