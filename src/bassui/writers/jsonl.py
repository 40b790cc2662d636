"""Results as JSON Lines: one line for each input record."""

from collections.abc import Sequence
from typing import Any

import msgspec

from bassui.writers import base

# What JSON has no type for, as a cell of a workbook or of Parquet may be, is written as text.
_ENCODER = msgspec.json.Encoder(enc_hook=str, decimal_format="number")


class Writer(base.Writer):
    def encode(self, results: Sequence[Any]) -> bytes:
        lines = list(map(self.view.json, results))
        try:
            return _ENCODER.encode_lines(lines)
        except UnicodeEncodeError:
            # Line by line, so that a line's bytes do not depend on which others share its batch.
            return b"".join(encode_json(line) + b"\n" for line in lines)


def encode_json(value: object) -> bytes:
    try:
        return _ENCODER.encode(value)
    except UnicodeEncodeError:  # a lone surrogate, which JSON can hold only as an escape
        import json

        plain = msgspec.to_builtins(value, enc_hook=str)
        return base.to_utf8(json.dumps(plain, ensure_ascii=False, separators=(",", ":")))
