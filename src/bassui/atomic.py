"""Writing a file so that it is either complete or not changed at all."""

import errno
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from bassui.errors import check_path

PARTIAL_SUFFIX = ".bassui-partial"

_STANDARD_STREAMS = {"/dev/stdout": "/dev/fd/1", "/dev/stderr": "/dev/fd/2"}


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Give a stream whose bytes replace the file at `path` if the block ends without an error.

    A link is followed and an older file's permissions are kept. Devices, pipes and open
    descriptors cannot be replaced, and are written directly. Failures are `OSError`s.
    """
    name = check_path(path)
    try:
        older = os.stat(name)  # noqa: PTH116 - Path would drop a trailing slash
    except FileNotFoundError:
        older = None
    if name.endswith(("/", os.sep)):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), name)

    # /dev/stdout may lead to a regular file, which the shell has open, perhaps for appending.
    descriptor = re.fullmatch(r"/(?:dev|proc/self)/fd/(\d+)", _STANDARD_STREAMS.get(name, name))
    if descriptor or (older and not stat.S_ISREG(older.st_mode)):
        file = os.dup(int(descriptor[1])) if descriptor else name
        with open(file, "wb") as stream:  # noqa: PTH123
            yield stream
        return
    if older and not os.access(name, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), name)

    target = Path(os.path.realpath(name))
    partial = target.with_name(f".{os.urandom(6).hex()}{PARTIAL_SUFFIX}")
    mode = stat.S_IMODE(older.st_mode) if older else 0o666
    try:
        # Created with its final mode, so that a private file is never readable on the way.
        with open(partial, "xb", opener=lambda new, flags: os.open(new, flags, mode)) as stream:
            if older:
                _inherit(partial, older)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        _move(partial, target)
    except BaseException as error:
        with suppress(OSError):
            partial.unlink()
        if isinstance(error, OSError) and error.filename in (partial, str(partial)):
            raise OSError(error.errno, error.strerror, name) from None
        raise


def _move(complete: Path, target: Path) -> None:
    try:
        complete.replace(target)
    except PermissionError as error:
        # Windows cannot replace a file that a program has open. The work is too good to lose.
        stem, dot, suffixes = target.name.partition(".")
        kept = complete.rename(target.with_name(f"{stem}-{os.urandom(3).hex()}{dot}{suffixes}"))
        cause = f"{error.strerror}; is it open in another program? The result is in {kept}"
        raise PermissionError(error.errno, cause, str(complete)) from None


def _inherit(path: Path, older: os.stat_result) -> None:
    """Pass on the older file's group, owner and mode, as far as this user and disk allow."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(path, -1, older.st_gid)
            os.chown(path, older.st_uid, -1)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(older.st_mode))
