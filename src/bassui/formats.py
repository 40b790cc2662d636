"""The table of file formats. A new reader or writer is a module, and a line here."""

from functools import cache
from importlib import import_module
from types import ModuleType

import msgspec

from bassui.errors import InputError


class Format(msgspec.Struct, frozen=True):
    name: str
    suffixes: str
    reader: str | None = None
    """The module under `readers` whose `batches(stream)` reads it."""
    writer: str | None = None
    """The module under `writers` that has its `Writer`."""
    extra: str | None = None
    """The extra that installs what those modules need."""
    is_packed: bool = False
    """Its files hold much more than their size suggests."""

    @property
    def is_document(self) -> bool:
        return (self.reader or "").startswith("documents.")


_TABLE = (
    Format("text", "txt", "documents.text", "text"),
    Format("markdown", "md markdown", "documents.markdown"),
    Format("html", "html htm xhtml", "documents.html", "html"),
    Format("docx", "docx docm", "documents.docx", is_packed=True),
    Format("pdf", "pdf", "documents.pdf", extra="documents"),
    Format("mail", "eml", "documents.mail"),
    Format("subtitles", "srt vtt", "documents.subtitles"),
    Format("aozora", "", "documents.aozora"),
    Format("jsonl", "jsonl ndjson", "tables.jsonl", "jsonl"),
    Format("json", "json", "tables.json", "json"),
    Format("csv", "csv", "tables.csv", "csv"),
    Format("tsv", "tsv", "tables.csv"),
    Format("xlsx", "xlsx xlsm xls ods", "tables.xlsx", "xlsx", extra="xlsx", is_packed=True),
    Format("parquet", "parquet", "tables.parquet", "parquet", extra="parquet", is_packed=True),
)

FORMATS = {format.name: format for format in _TABLE}
INPUT_FORMATS = [format.name for format in _TABLE if format.reader]
OUTPUT_FORMATS = [format.name for format in _TABLE if format.writer]

_BY_SUFFIX = {suffix: format for format in _TABLE for suffix in format.suffixes.split()}


def format_of(path: str) -> Format | None:
    """The format that a file's suffix stands for, before any .gz."""
    _, dot, suffix = path.lower().removesuffix(".gz").rpartition(".")
    return _BY_SUFFIX.get(suffix) if dot else None


@cache
def module_for(format: Format, module: str) -> ModuleType:
    """Import a reader or writer only now: some stand on libraries that are slow, or optional."""
    try:
        return import_module(f"bassui.{module}")
    except ImportError as error:
        if format.extra is None:
            raise
        raise InputError(
            f"{format.name} files need the '{format.extra}' extra ({error.name} is missing); "
            f"in a clone of bassui, run: pip install '.[{format.extra}]'"
        ) from None
