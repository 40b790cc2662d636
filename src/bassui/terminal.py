"""Showing text that came from a file, so that it cannot steer a terminal."""

import re
from typing import BinaryIO

# In UTF-8: the C0 and C1 controls, but for tabs and line ends.
_CONTROL = re.compile(rb"[\0-\x08\x0b\x0c\x0e-\x1f\x7f]|\r(?!\n)|\xc2[\x80-\x9f]")


def printable(text: str) -> str:
    """`text` on one line, with all that cannot be seen escaped."""
    return "".join(c if c.isprintable() or c == "\u3000" else ascii(c)[1:-1] for c in text)


def warn(message: str) -> None:
    """Log what was passed over. Unless the caller has set logging up, it goes to standard error."""
    import logging

    logging.getLogger("bassui").warning("bassui: %s", printable(message))


class GuardedTerminal:
    """Takes whole lines of UTF-8 for a terminal, and escapes their control characters."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.flush = file.flush

    def write(self, content: bytes) -> None:
        self._file.write(_CONTROL.sub(lambda c: printable(c[0].decode()).encode(), content))

    def isatty(self) -> bool:
        return True
