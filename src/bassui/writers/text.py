"""Results as text for people to read."""

from collections.abc import Sequence
from typing import Any

from bassui.records.record import Failure
from bassui.writers import base


class Writer(base.Writer):
    has_columns = False

    def encode(self, results: Sequence[Any]) -> bytes:
        return base.to_utf8("".join(map(self._block, results)))

    def _block(self, result: Any) -> str:
        body = f"error: {result.error}" if isinstance(result, Failure) else self.view.text(result)
        if self.is_single_document:
            return body and f"{body}\n"
        return f"==> {result.id} <==\n{body}\n\n"
