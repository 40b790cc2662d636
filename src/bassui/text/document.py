"""A text cut into sentences."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain
from typing import TYPE_CHECKING, Any, Self

import msgspec

from bassui.errors import InputError, LimitError, check_integer
from bassui.records.fields import as_record
from bassui.records.record import Id, Kind, Record
from bassui.text._layout import KINDS as KINDS
from bassui.text._layout import describe
from bassui.text.splitter._splitter import split_text

if TYPE_CHECKING:  # splitting needs no NumPy, which takes as long to load as all the rest
    import numpy as np
    from numpy.typing import NDArray

MAX_CHARS = 2_000_000

# The rows of `Document.layout`. KIND indexes KINDS. SECTION and SPEAKER index the document's
# `headings` and `speakers`, or are -1. LEAD counts the characters of a speaker's label, or of
# quoting marks, that open the sentence.
N_ROWS = 8
START, END, PARAGRAPH, IS_PROSE, KIND, SECTION, SPEAKER, LEAD = range(N_ROWS)

# The same text as an exact `str`: native code takes no subclass, such as NumPy's.
plain = str.__str__


class Speaker(msgspec.Struct, frozen=True, gc=False):
    name: str
    label: str
    """What a summary shows before the speaker's words: "○委員長　"."""


class _Structure(msgspec.Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True):
    kind: Kind = "prose"
    section: str | None = None
    """The heading above it, as written. A heading is in the section that it opens."""
    speaker: str | None = None
    """The name of who says it, without its marks."""


class Sentence(_Structure, frozen=True, gc=False):
    """`text` is `document.text[start:end]` with its line wraps undone."""

    index: int
    start: int
    end: int
    text: str


class Document(msgspec.Struct, frozen=True, gc=False, eq=False):
    """The sentences of one text. Make one with `split` or `Document.from_paragraphs`."""

    text: str
    title: str | None
    texts: list[str]
    """The text of each sentence."""
    packed_layout: bytes
    """The cells of `layout`, row after row."""
    words: list[list[str]] | None = None
    """The caller's own words for each sentence, where given."""
    record: Record | None = None
    """The record that it was made from, if any."""
    headings: tuple[str, ...] = ()
    speakers: tuple[Speaker, ...] = ()
    first_index: int = 0
    """The index of its first sentence in the whole, if it is one section of a document."""

    @property
    def id(self) -> Id:
        return None if self.record is None else self.record.id

    @property
    def layout(self) -> NDArray[np.int32]:
        """A read-only table of N_ROWS rows, with a column for each sentence."""
        import numpy as np

        return np.frombuffer(self.packed_layout, np.int32).reshape(N_ROWS, -1)

    @property
    def sentences(self) -> list[Sentence]:
        return describe(Sentence, self, range(len(self.texts)))

    @classmethod
    def from_paragraphs(
        cls,
        paragraphs: Sequence[Sequence[str]],
        title: str | None = None,
        words: Sequence[Sequence[str]] | Sequence[Sequence[Sequence[str]]] | None = None,
    ) -> Self:
        """Take sentences as they are, with a list of `words` for each sentence if you have them.

        `words` is flat, or nested by paragraph as the sentences are. The document's text is the
        sentences joined, with a newline between paragraphs.
        """
        import numpy as np

        _check_title(title)
        groups = [
            _strings(paragraph, f"paragraphs[{number}]", "sentences")
            for number, paragraph in enumerate(_items(paragraphs, "paragraphs", "paragraphs"))
        ]
        filled = [group for group in groups if group]
        texts = list(chain.from_iterable(filled))
        lengths = np.fromiter(map(len, texts), np.int32, len(texts))
        layout = np.zeros((N_ROWS, len(texts)), np.int32)
        layout[IS_PROSE], layout[SECTION], layout[SPEAKER] = 1, -1, -1
        layout[PARAGRAPH] = [number for number, group in enumerate(filled) for _ in group]
        layout[END] = lengths.cumsum() + layout[PARAGRAPH]
        layout[START] = layout[END] - lengths
        own_words = None if words is None else _words_by_sentence(words, groups)
        return cls("\n".join(map("".join, filled)), title, texts, layout.tobytes(), own_words)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Document):
            return NotImplemented
        return (
            self.text == other.text
            and self.title == other.title
            and self.texts == other.texts
            and self.words == other.words
            and self.speakers == other.speakers
            and self.packed_layout == other.packed_layout
        )

    def __hash__(self) -> int:
        return hash((self.text, self.title))

    def __repr__(self) -> str:
        opening = self.title or self.text
        shown = opening if len(opening) <= 20 else opening[:20] + "…"
        count = len(self.texts)
        return f"<Document {shown!r}: {count:,} sentence{'' if count == 1 else 's'}>"


TextLike = str | Document | Record | Mapping[str, Any]
"""A dict is read as a record."""


def split(text: TextLike, title: str | None = None, *, max_chars: int = MAX_CHARS) -> Document:
    """Cut a text into sentences.

    Args:
        text: A string, a record, or a dict with a record's fields. A `Document` is kept as it is.
        title: The headline, which replaces any other.
        max_chars: The longest text accepted.
    """
    if max_chars is not MAX_CHARS:
        max_chars = check_integer("max_chars", max_chars, 1)
    if title is not None:
        _check_title(title)
    if isinstance(text, str):
        return _split_text(text, title, max_chars, None)
    if isinstance(text, Record):
        return _split_record(text, title or text.title, max_chars)
    if isinstance(text, Document):
        return msgspec.structs.replace(text, title=title) if title else text
    if isinstance(text, Mapping):
        return split(as_record(text, annotations=False), title, max_chars=max_chars)
    raise not_a_text(text)


def not_a_text(value: object) -> InputError:
    hint = "; decode it first" if isinstance(value, bytes | bytearray) else ""
    if isinstance(value, list | tuple):
        hint = "; use summarize_many for many texts, or Document.from_paragraphs for sentences"
    return InputError(
        f"a text must be a str, a Document or a record; got {type(value).__name__}{hint}"
    )


def _split_text(text: str, title: str | None, max_chars: int, record: Record | None) -> Document:
    if len(text) > max_chars:
        raise _too_long(len(text), max_chars)
    blocks = None
    if record is not None and record.blocks:
        blocks = [(b.start, b.end, KINDS.index(b.kind), b.speaker) for b in record.blocks]
    found, texts, layout, headings, names = split_text(text, not title, blocks)
    speakers = tuple(Speaker(name, label) for name, (_, label) in names.items()) if names else ()
    return Document(text, title or found, texts, layout, None, record, tuple(headings), speakers)


def _split_record(record: Record, title: str | None, max_chars: int) -> Document:
    if record.paragraphs is None:
        if not isinstance(record.text, str):
            raise InputError("the record has neither text nor paragraphs")
        _check_title(title)
        return _split_text(record.text, title, max_chars, record)
    document = Document.from_paragraphs(record.paragraphs, title)
    if len(document.text) > max_chars:
        raise _too_long(len(document.text), max_chars)
    return msgspec.structs.replace(document, record=record)


def _too_long(length: int, max_chars: int) -> LimitError:
    return LimitError(
        f"the text has {length:,} characters and the limit is {max_chars:,};"
        " cut it into parts, or raise max_chars (--max-chars)"
    )


def _check_title(title: object) -> None:
    if title is not None and not isinstance(title, str):
        raise InputError(f"title must be a str or None; got {type(title).__name__}")


def _items(value: object, name: str, what: str) -> list[Any]:
    if type(value) is not list and (
        isinstance(value, str | bytes | Mapping | Set) or not isinstance(value, Iterable)
    ):
        raise InputError(f"{name} must be a list of {what}; got {type(value).__name__}")
    return list(value)


def _strings(value: object, name: str, what: str) -> list[str]:
    items = _items(value, name, what)
    for index, item in enumerate(items):
        if not isinstance(item, str):
            raise InputError(f"{name}[{index}] must be a str; got {type(item).__name__}")
    return list(map(plain, items))


def _words_by_sentence(words: object, paragraphs: list[list[str]]) -> list[list[str]]:
    rows = [
        _items(row, f"words[{index}]", "words")
        for index, row in enumerate(_items(words, "words", "lists of words"))
    ]
    sizes = list(map(len, paragraphs))
    first = next(chain.from_iterable(rows), "")
    if isinstance(first, str) or not isinstance(first, Iterable):
        if len(rows) != sum(sizes):
            raise InputError(
                f"words has {len(rows)} lists for {sum(sizes)} sentences; give one for each"
            )
        return [_strings(row, f"words[{index}]", "words") for index, row in enumerate(rows)]
    if list(map(len, rows)) != sizes:
        raise InputError("words is nested unlike paragraphs; give one list for each sentence")
    return [
        _strings(sentence, f"words[{number}][{index}]", "words")
        for number, row in enumerate(rows)
        for index, sentence in enumerate(row)
    ]
