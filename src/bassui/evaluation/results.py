"""What `evaluate` returns."""

import html
import json
from typing import Any, TypedDict, Unpack

import msgspec

from bassui.errors import OptionError
from bassui.evaluation.scores import Score, Setup
from bassui.evaluation.table import as_text


class ScoreFields(TypedDict, total=False):
    """What tells a method's scores apart, beside the genre."""

    metric: str
    threshold: int | None
    ratio: float | None
    sentences: int | None
    chars: int | None


class Evaluation(msgspec.Struct, frozen=True, tag_field="format", tag="bassui-evaluation"):
    """Scores of methods. `str(evaluation)` is a table."""

    setup: Setup
    notes: list[str]
    """What was left out, and what to keep in mind."""
    scores: list[Score]

    def score(self, method: str, genre: str | None = None, **fields: Unpack[ScoreFields]) -> Score:
        """The one score with these fields, such as `metric="rouge2"` or `threshold=2`."""
        if unknown := fields.keys() - set(Score.__struct_fields__):
            raise OptionError(f"a score has no field {min(unknown)!r}")
        wanted = {"method": method, "genre": genre, **fields}
        found = [
            score
            for score in self.scores
            if all(getattr(score, name) == value for name, value in wanted.items())
        ]
        if len(found) != 1:
            advice = "add a metric, threshold or length" if found else "see .scores and .notes"
            raise OptionError(f"{len(found)} scores match {wanted}; {advice}")
        return found[0]

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as in the JSON; `pandas.DataFrame` takes its "scores"."""
        data: dict[str, Any] = msgspec.to_builtins(self)
        return data

    def to_json(self) -> bytes:
        """UTF-8, with each row of a table on a line of its own."""
        encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
        parts = []
        for name, value in self.to_dict().items():
            if value and isinstance(value, list):
                parts.append(f'"{name}": [\n  ' + ",\n  ".join(map(encode, value)) + "\n ]")
            else:
                parts.append(f'"{name}": {encode(value)}')
        # A lone surrogate in an id or a genre becomes the escape that JSON has for it.
        return ("{\n " + ",\n ".join(parts) + "\n}\n").encode(errors="backslashreplace")

    def __str__(self) -> str:
        return as_text(self.setup, self.notes, self.scores)

    def _repr_html_(self) -> str:
        """For notebooks: the table."""
        return f"<pre>{html.escape(str(self))}</pre>"

    def __repr__(self) -> str:
        methods, documents = ", ".join(self.setup.methods), self.setup.documents
        return f"<{type(self).__name__} of {methods} on {documents:,} documents>"
