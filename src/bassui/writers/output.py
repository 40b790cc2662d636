"""Where results go."""

import errno
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, cast

from bassui.atomic import replacing
from bassui.errors import OptionError
from bassui.terminal import GuardedTerminal

STDOUT = "-"


@contextmanager
def open_output(path: str | None, *, compresses: bool = True) -> Iterator[BinaryIO]:
    """Give standard output for None or "-", or else a file that replaces `path` on success.

    If it `compresses`, a name ending in .gz is gzipped. Failures are `OSError`s.
    """
    with _standard_output() if path is None or path == STDOUT else replacing(path) as file:
        if file.isatty():
            yield cast(BinaryIO, GuardedTerminal(file))
        elif compresses and path and path.lower().endswith(".gz"):
            import gzip

            # Without a name and a time, equal results are equal files. Higher levels would make
            # the one writing process the bottleneck.
            with gzip.GzipFile("", "wb", 3, file, mtime=0) as stream:
                yield cast(BinaryIO, stream)
        else:
            yield file


@contextmanager
def _standard_output() -> Iterator[BinaryIO]:
    if sys.stdout is None:
        raise OptionError("standard output is closed; name a file with -o")
    try:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for a closed pipe
            raise BrokenPipeError from None
        raise
