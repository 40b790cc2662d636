"""Messages on standard error, whose loss must never cost a result."""

import io
import os
import sys
from contextlib import suppress
from typing import Any

from bassui.terminal import printable


def say(message: str) -> None:
    shown = "\n".join(map(printable, message.split("\n")))
    print(f"bassui: {shown}", file=sys.stderr)


class _Forgiving(io.FileIO):
    def write(self, content: Any) -> int:
        with suppress(OSError):
            return super().write(content) or len(content)
        return len(content)


def secure_standard_streams() -> None:
    """Let the run go on where standard error is closed or full."""
    # A file opened later would take the number of a closed stream, and get what is meant for it.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    if not os.isatty(2):
        encoding = sys.stderr.encoding if sys.stderr else "utf-8"
        file = io.BufferedWriter(_Forgiving(2, "w", closefd=False))
        sys.stderr = io.TextIOWrapper(file, encoding, "backslashreplace", line_buffering=True)
