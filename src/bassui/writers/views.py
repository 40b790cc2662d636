"""Each kind of result as text, as JSON and as rows, whatever format then holds those."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from bassui.records.fields import plain_name
from bassui.records.record import Failure, Row, record_of
from bassui.text.document import Document

if TYPE_CHECKING:  # `split` writes no summaries, and need not wait for their NumPy to load
    from bassui.methods.summary import Summary

Cells = tuple[object, ...]
TableRow = tuple[Row, Cells]
"""A row of a table: what is kept of the input, and then a cell for each of `View.columns`."""

_NOTHING = Row((), ())


@dataclass(frozen=True, kw_only=True)
class View[Result: Summary | Document](ABC):
    keeps_columns: bool = False
    """The input's own columns come first, in place of the id and the title."""
    header: Row | None = None
    """The columns to keep even if no row has them."""

    @property
    @abstractmethod
    def own_columns(self) -> tuple[str, ...]:
        """Those between the id and the error."""

    @abstractmethod
    def text(self, result: Result) -> str: ...

    @abstractmethod
    def fields(self, result: Result) -> dict[str, Any]: ...

    @abstractmethod
    def cells(self, result: Result) -> list[Cells]:
        """For each of its rows, the cells of `own_columns`."""

    @property
    def columns(self) -> tuple[str, ...]:
        columns = (*self.own_columns, "error")
        return columns if self.keeps_columns else ("id", *columns)

    def json(self, result: Result | Failure) -> dict[str, Any]:
        if isinstance(result, Failure):
            fields: dict[str, Any] = {"id": result.id, "error": result.error}
        else:
            fields = self.fields(result)
        return _after(_kept_row(result), fields) if self.keeps_columns else fields

    def lines(self, result: Result | Failure) -> list[TableRow]:
        """At least one, so that every record has its place."""
        blank: Cells = (None,) * len(self.own_columns)
        if isinstance(result, Failure):
            return [self._line(result, (*blank, result.error))]
        return [self._line(result, (*cells, None)) for cells in self.cells(result) or [blank]]

    def _line(self, result: Summary | Document | Failure, cells: Cells) -> TableRow:
        if self.keeps_columns:
            return _kept_row(result), cells
        return _NOTHING, (result.id, *cells)


def _after(row: Row, fields: dict[str, Any]) -> dict[str, Any]:
    ours = {name: value for name, value in fields.items() if name not in ("id", "title")}
    names = distinct(row.names) + beside(row.names, tuple(ours))
    return dict(zip(names, [*row.values, *ours.values()], strict=True))


def _kept_row(result: Summary | Document | Failure) -> Row:
    if isinstance(result, Failure):
        return result.row or _NOTHING
    record = record_of(result)
    # A file that is one document has no columns but these.
    return (record and record.row) or Row(("id", "title"), (result.id, record and record.title))


@lru_cache(maxsize=64)
def beside(theirs: tuple[str, ...], ours: tuple[str, ...]) -> tuple[str, ...]:
    """`ours`, with "bassui_" before any that is taken, in whatever case or width."""
    taken, names = set(map(plain_name, theirs)), []
    for name in ours:
        while name in taken:
            name = f"bassui_{name}"
        names.append(name)
    return tuple(names)


@lru_cache(maxsize=64)
def distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    """For the formats that need it: a name that repeats is numbered, as note, note_2."""
    given, counts, result = set(names), dict.fromkeys(names, 0), []
    for name in names:
        counts[name] += 1
        while counts[name] > 1 and f"{name}_{counts[name]}" in given:
            counts[name] += 1
        result.append(name if counts[name] == 1 else f"{name}_{counts[name]}")
    return tuple(result)


@dataclass(frozen=True)
class Summaries(View["Summary"]):
    n_keywords: int = 0
    has_query: bool = False

    @property
    def own_columns(self) -> tuple[str, ...]:
        return tuple(self._getters)

    def keywords(self, result: Summary) -> list[str]:
        from bassui.methods.keywords.extract import keywords_of

        return keywords_of(result.document, self.n_keywords)

    def keyword_line(self, result: Summary) -> str:
        return ", ".join(self.keywords(result)) if self.n_keywords else ""

    def text(self, result: Summary) -> str:
        line = self.keyword_line(result)
        return f"{result}\nkeywords: {line}".lstrip("\n") if line else str(result)

    def fields(self, result: Summary) -> dict[str, Any]:
        fields = result.fields()
        if self.n_keywords:
            fields["keywords"] = self.keywords(result)
        return fields

    def cells(self, result: Summary) -> list[Cells]:
        return [tuple(get(result) for get in self._getters.values())]

    @cached_property
    def _getters(self) -> dict[str, Callable[[Summary], object]]:
        """Each column that is in use, and what gives its cell."""
        columns: list[tuple[object, str, Callable[[Summary], object]]] = [
            (not self.keeps_columns, "title", attrgetter("document.title")),
            (True, "summary", str),
            (self.n_keywords, "keywords", self.keyword_line),
            (self.has_query, "matched", attrgetter("matched")),
        ]
        return {name: get for is_used, name, get in columns if is_used}


class Sentences(View[Document]):
    own_columns = ("index", "start", "end", "text")

    def text(self, result: Document) -> str:
        return "\n".join(result.texts)

    def fields(self, result: Document) -> dict[str, Any]:
        fields = {"id": result.id, "title": result.title, "sentences": result.sentences}
        record = result.record
        if record is not None and (record.text is None or record.blocks is not None):
            fields["text"] = result.text  # the offsets refer to it, and the caller lacks it
        return fields

    def cells(self, result: Document) -> list[Cells]:
        return [(one.index, one.start, one.end, one.text) for one in result.sentences]
