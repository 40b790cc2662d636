"""What a caller can say about inputs that their files do not."""

import io

import msgspec

from bassui.errors import LimitError, OptionError, check_choice, check_integer
from bassui.formats import INPUT_FORMATS
from bassui.text.document import MAX_CHARS


class ReadOptions(msgspec.Struct, frozen=True):
    """How to read. Whatever is None is told from the file."""

    text_field: str | None = None
    id_field: str | None = None
    title_field: str | None = None
    encoding: str | None = None
    input_format: str | None = None
    max_chars: int = MAX_CHARS
    annotations: bool = True
    """Read and check genre, judges, votes, n_judges and summary. Turn it off where they are not
    needed (summarize, split, df), so that a malformed one does not cost the record."""
    summary_field: str | None = None
    query_field: str | None = None
    group_field: str | None = None
    keep_columns: bool = False
    """Give each record, and each failure, its whole `row`. Blank rows become records too."""
    partition: tuple[tuple[str, str | None], ...] = ()
    """Fields that all of a file's records have, from the names of its folders."""

    def __post_init__(self) -> None:
        check_integer("max_chars", self.max_chars, 1)
        if self.input_format is not None:
            check_choice("input_format", self.input_format, INPUT_FORMATS)
        for field, name in self.named_fields:
            if not isinstance(name, str):
                raise OptionError(f"{field}_field must be the name of a field; got {name!r}")
        if self.encoding is not None:
            try:
                io.TextIOWrapper(io.BytesIO(), self.encoding)  # refuses codecs such as "zip", too
            except LookupError, TypeError, ValueError:
                raise OptionError(
                    f"unknown encoding {self.encoding!r}; try utf-8, cp932, euc-jp or utf-16"
                ) from None

    @property
    def named_fields(self) -> tuple[tuple[str, str], ...]:
        """(field, name) for each field of a Record whose name was given."""
        fields = ("text", "id", "title", "summary", "query", "group")
        names = ((field, getattr(self, f"{field}_field")) for field in fields)
        return tuple((field, name) for field, name in names if name is not None)

    @property
    def max_stored(self) -> int:
        """The most that one record may take up with its markup and its other fields.

        This only guards memory. JSON spends up to 12 bytes on a character.
        """
        return 12 * max(self.max_chars, MAX_CHARS)

    def too_long(self, place: str) -> LimitError:
        return past_limit(place, f"{self.max_chars:,} characters a document")


def past_limit(place: str, limit: str) -> LimitError:
    """For a limit that grows with `max_chars`."""
    return LimitError(f"{place}: past the limit of {limit}; divide it, or raise --max-chars")
