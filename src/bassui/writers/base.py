"""What every writer has. Workers encode a batch at a time, and the parent only writes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO, ClassVar

from bassui.errors import OptionError
from bassui.formats import FORMATS, module_for
from bassui.writers.views import View


@dataclass(frozen=True)
class Writer(ABC):
    view: View[Any]
    is_single_document: bool = False
    has_columns: ClassVar[bool] = True

    @abstractmethod
    def encode(self, results: Sequence[Any]) -> Any:
        """One batch of results and failures, as a chunk for `write`."""

    def frame(self, chunks: Iterable[bytes]) -> Iterable[bytes]:
        """The chunks, with whatever comes before, between and after them."""
        return chunks

    def write(self, chunks: Iterable[Any], file: BinaryIO) -> None:
        for chunk in self.frame(chunks):
            file.write(chunk)
            file.flush()  # the input may be a live feed


def writer_for(name: str, view: View[Any], is_single_document: bool = False) -> Writer:
    format = FORMATS[name]
    writer: Writer = module_for(format, f"writers.{format.writer}").Writer(view, is_single_document)
    if view.keeps_columns and not writer.has_columns:
        raise OptionError(f"{name} has no columns to keep; write .csv, .xlsx, .parquet or .jsonl")
    return writer


def to_utf8(text: str) -> bytes:
    """Encode `text`, spelling a lone surrogate as \\udXXX since UTF-8 cannot hold one."""
    return text.encode("utf-8", "backslashreplace")
