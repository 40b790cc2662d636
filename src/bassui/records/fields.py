"""The fields of a record: the names that they go by, and the values that they may hold."""

import math
import operator
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

import msgspec

from bassui.errors import InputError
from bassui.records.record import Id, Record

_NAMES = {
    "text": ("text", "本文", "テキスト", "記事本文"),
    "paragraphs": ("paragraphs",),
    "id": ("id", "記事id", "番号"),
    "title": ("title", "タイトル", "題名", "表題", "見出し", "件名"),
    "genre": ("genre", "ジャンル"),
    "judges": ("judges",),
    "votes": ("votes",),
    "n_judges": ("n_judges",),
    "summary": ("summary", "要約"),
    "query": (),
    "group": (),
}

_SHAPES: dict[str, tuple[Any, str]] = {
    "paragraphs": (list[list[str]], "a list of paragraphs, each a list of sentences"),
    "genre": (str, "a string"),
    "judges": (list[list[int]], "a list of sentence indices for each judge"),
    "votes": (list[int], "a list of whole numbers, one for each sentence"),
    "n_judges": (int, "a whole number"),
    "summary": (str, "a string"),
    "query": (str, "a string"),
}

_ANNOTATIONS = ("genre", "judges", "votes", "n_judges", "summary")


class Columns(msgspec.Struct, frozen=True):
    """The key under which a row holds each field of a Record."""

    text: str | None = None
    id: str | None = None
    title: str | None = None
    others: tuple[tuple[str, str], ...] = ()
    """(field, key) for the rest."""
    absent: tuple[tuple[str, str], ...] = ()
    """(field, name) for each that was asked for by name and is not there."""

    @property
    def keys(self) -> list[str]:
        named = (self.text, self.id, self.title, *dict(self.others).values())
        return list(dict.fromkeys(key for key in named if key is not None))

    @property
    def has_text(self) -> bool:
        return self.text is not None or "paragraphs" in dict(self.others)


def plain_name(name: object) -> str:
    """A field's name without regard to case, width and white space."""
    return "".join(unicodedata.normalize("NFKC", str(name)).casefold().split()).strip("\ufeff")


@lru_cache(maxsize=64)
def match_columns(
    keys: tuple[str, ...], annotations: bool, named: tuple[tuple[str, str], ...] = ()
) -> Columns:
    """Find each field among `keys`, as it is `named` or else by its usual names."""
    folded = {plain_name(key): key for key in reversed(keys)}
    given = dict(named)
    found, absent = {}, []
    for field, usual in _NAMES.items():
        if field in _ANNOTATIONS and not annotations:
            continue
        if field == "paragraphs" and given.get("text", "text") != "text":
            continue
        chosen = given.get(field)
        for name in usual if chosen is None else (chosen,):
            key = name if name in keys else folded.get(plain_name(name))
            if key is not None:
                found[field] = key
                break
        if chosen is not None and field not in found and field != "text":
            absent.append((field, chosen))
    text, id_key, title = (found.pop(field, None) for field in ("text", "id", "title"))
    return Columns(text, id_key, title, tuple(found.items()), tuple(absent))


def no_field(field: str, name: str | None, row: Mapping[str, Any]) -> str:
    """Say that `row` lacks the `field` that was looked for under `name`, and what to try."""
    keys = [f"{key!s:.40}" for key in row if key != ""]
    listed = ", ".join(keys[:20]) + (", …" if len(keys) > 20 else "")
    message = f"no field {name or field!r} (it has: {listed or 'none'})"
    lengths = {key: len(value) for key, value in row.items() if isinstance(value, str)}
    if field != "text" or not lengths:
        return f"{message}; name it with --{field}-{'by' if field == 'group' else 'field'}"
    import shlex

    longest = f"{max(lengths, key=lengths.__getitem__)!s:.80}"
    return f"{message}; try --text-field {longest if longest.isalnum() else shlex.quote(longest)}"


def as_record(item: Mapping[str, Any], *, annotations: bool = True) -> Record:
    """A Record made of a dict with the fields of a JSON Lines record.

    Without `annotations`, the genre, judgments and summary are neither read nor checked.
    """
    row: dict[Any, Any] = dict(item)
    columns = match_columns(tuple(row), annotations)
    if not columns.has_text:
        raise InputError(no_field("text", None, row))
    title = as_title(row.get(columns.title))
    return Record(as_id(row.get(columns.id)), title=title, **content_of(row, columns))


def content_of(row: dict[Any, Any], columns: Columns) -> dict[str, Any]:
    """The text or the paragraphs, and the annotations, checked, as keywords for a Record."""
    fields = {
        field: _convert(field, key, row[key])
        for field, key in columns.others
        if not _is_missing(row[key])
    }
    text = row.get(columns.text)
    if isinstance(text, str) and not any(map(any, fields.get("paragraphs", ()))):
        fields.pop("paragraphs", None)
    if "paragraphs" in fields:
        # Both can be there in the output of another tool; votes count the given sentences.
        return fields
    if isinstance(text, str):
        fields["text"] = str(text)
    elif _is_missing(text):
        raise InputError(f"the field {columns.text or 'paragraphs'!r} has no value")
    else:
        raise InputError(f"the field {columns.text!r} must be a string; got {text!r:.40}")
    return fields


def _convert(field: str, key: str, value: Any) -> Any:
    if field == "group":
        return as_id(value)
    shape, description = _SHAPES[field]
    if type(value) is shape:
        return value
    try:
        if field in ("genre", "query") and type(value) is int:
            return str(value)
        if field == "summary" and isinstance(value, list):
            return "\n".join(msgspec.convert(value, list[str]))
        if isinstance(value, str) and shape is not str:  # a table's cell holds lists as JSON
            return msgspec.json.decode(value, type=shape, strict=False)
        return msgspec.convert(_plain(value), shape, strict=False)
    except ValueError, msgspec.MsgspecError, RecursionError:
        raise InputError(f"the field {key!r} must be {description}; got {value!r:.60}") from None


def _plain(value: Any, depth: int = 2) -> Any:
    """Lists and numbers in place of NumPy's arrays and scalars."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if depth and isinstance(value, list | tuple):
        return [item if type(item) in (str, int) else _plain(item, depth - 1) for item in value]
    return value


def _is_missing(value: object) -> bool:
    if isinstance(value, str):
        return not value
    return value is None or (isinstance(value, float) and math.isnan(value))


def as_id(value: Any) -> Id:
    if _is_missing(value):
        return None
    if isinstance(value, float) and math.isfinite(value):
        return int(value) if value.is_integer() else float(value)  # pandas turns 7 into 7.0
    if hasattr(value, "__index__") and not isinstance(value, bool):
        return operator.index(value)
    if isinstance(value, Decimal) and value.is_finite():  # a database's 7 may be 7.0000000000
        return int(value) if value == int(value) else f"{value:f}".rstrip("0")
    if isinstance(value, bytes):
        return spelled(value)
    return str(value)


def spelled(value: bytes) -> str:
    """Bytes as the text that they are, or else in hexadecimal."""
    text = value.decode("utf-8", "surrogateescape")
    return text if "".join(text.split()).isprintable() else value.hex()


def as_title(value: object) -> str | None:
    """A title such as 1984 may have been stored as a number. Other types mean that it has none."""
    if isinstance(value, str):
        return value.strip() or None
    return str(value) if isinstance(value, int | float) and not _is_missing(value) else None


def id_of(row: Mapping[str, Any]) -> Id:
    key = match_columns(tuple(row), False).id
    return None if key is None else as_id(row[key])
