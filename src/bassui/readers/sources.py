"""From the inputs that a caller names to the files behind them."""

import inspect
import os
import re
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote

import msgspec

from bassui.atomic import PARTIAL_SUFFIX
from bassui.errors import InputError

STDIN = "-"

Paths = Sequence[str | os.PathLike[str] | BinaryIO]

# What Spark and Hadoop leave beside their data.
_JOB_FILES = r"_(SUCCESS|temporary|(common_|spark_)?metadata|(started|committed)_\w+)$"
_HIDDEN = re.compile(rf"\.|~\$|(Thumbs\.db|desktop\.ini)$|{_JOB_FILES}")


class Source(msgspec.Struct, frozen=True, gc=False):
    """One file, or standard input."""

    name: str
    """The path as the caller would write it."""
    path: str | None = None
    """An absolute path, since a worker may run elsewhere. None for standard input."""
    size: int | None = None
    """None for a pipe or a device."""
    in_folder: bool = False
    error: str | None = None
    """Why an entry of a folder cannot be read."""
    file: BinaryIO | None = None
    """One that the caller has open, in place of a path."""
    partition: tuple[tuple[str, str | None], ...] = ()
    """The columns that Hive keeps in the names of the folders above it: year=2024."""


def find_sources(inputs: Paths, passed_over: list[str]) -> Iterator[Source]:
    """Yield each file in turn, adding the hidden entries of folders to `passed_over`."""
    for given in inputs:
        if not isinstance(given, str | os.PathLike):
            yield _open_source(given)
            continue
        if given == STDIN:
            yield Source("stdin")
            continue
        name = os.fspath(given)
        try:
            status = os.stat(name)  # noqa: PTH116 - Path("") would be the current folder
        except (OSError, ValueError) as error:
            raise InputError(f"{name:.200}: {cause_of(error)}") from None
        path = str(Path(name).absolute())
        if not stat.S_ISDIR(status.st_mode):
            yield Source(name, path, status.st_size if stat.S_ISREG(status.st_mode) else None)
            continue
        sources = _walk(str(Path(name)), path, (os.path.realpath(path),), passed_over)
        first = next(sources, None)
        if first is None or (first.error and first.path == path):
            raise InputError(f"{name}: {first.error if first else 'the folder has no files'}")
        yield first
        yield from sources


def cause_of(error: Exception) -> str:
    """The words of an error, without its number and file name."""
    return getattr(error, "strerror", None) or str(error)


def _open_source(file: BinaryIO) -> Source:
    """Web frameworks keep an upload's name in `filename`, and may wrap a plain `file`."""
    names = (getattr(file, attribute, None) for attribute in ("filename", "name"))
    name = next((name for name in names if name and isinstance(name, str)), "file")
    if inspect.iscoroutinefunction(getattr(file, "read", None)):
        file = getattr(file, "file", None) or file
    if getattr(file, "closed", False):
        raise InputError(f"{name}: the file has been closed; keep it open until all is read")
    if not callable(read := getattr(file, "read", None)) or not isinstance(read(0), bytes):
        raise InputError(f'an input is a path, or a file opened with "rb"; got {file!r:.80}')
    return Source(name, file=file)


def _walk(
    name: str, path: str, ancestors: tuple[str, ...], passed_over: list[str]
) -> Iterator[Source]:
    try:
        entries = sorted(os.scandir(path), key=lambda entry: entry.name)
    except OSError as error:
        yield Source(name, path, 0, True, cause_of(error))
        return
    prefix = "" if name == "." else name.rstrip(os.sep) + os.sep
    for entry in entries:
        child = prefix + entry.name
        if _HIDDEN.match(entry.name):
            if not entry.name.endswith(PARTIAL_SUFFIX):
                passed_over.append(child)
            continue
        try:
            status = entry.stat()
        except OSError as error:
            yield Source(child, entry.path, 0, True, cause_of(error))
            continue
        if stat.S_ISREG(status.st_mode):
            yield Source(child, entry.path, status.st_size, True)
        elif not stat.S_ISDIR(status.st_mode):
            yield Source(child, entry.path, 0, True, "not a regular file")
        # By path, since Windows may give every folder on a network drive the same number.
        elif (real_path := os.path.realpath(entry.path)) in ancestors:
            yield Source(child, entry.path, 0, True, "a link to a folder that contains it")
        else:
            sources = _walk(child, entry.path, (*ancestors, real_path), passed_over)
            yield from _in_partition(entry.name, sources) if "=" in entry.name[1:] else sources


def _in_partition(folder: str, sources: Iterator[Source]) -> Iterator[Source]:
    name, value = map(unquote, folder.split("=", 1))
    column = name, None if value == "__HIVE_DEFAULT_PARTITION__" else value
    for source in sources:
        yield msgspec.structs.replace(source, partition=(column, *source.partition))
