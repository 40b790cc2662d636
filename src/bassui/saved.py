"""What the files that bassui saves have in common: JSON that names its format and version."""

import functools
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from bassui.errors import InputError, OptionError, check_path


class Versioned(msgspec.Struct):
    format: str
    version: int


class SavedFormat(msgspec.Struct, frozen=True):
    name: str
    version: int
    noun: str
    """What users call such a file."""
    command: str
    """The command that makes one."""

    def decode[Content: Versioned](
        self, path: Path, content: bytes, type: type[Content]
    ) -> Content:
        """The header is read on its own first, since a later version may differ in all else."""
        header = msgspec.json.decode(content, type=Versioned)
        if header.format != self.name or header.version < 1:
            raise self.unusable(path, f"its format is {header.format!r}, version {header.version}")
        if header.version > self.version:
            raise InputError(
                f"{path} is a {self.noun} of format version {header.version}, and this bassui "
                f"reads up to version {self.version}; upgrade bassui"
            )
        return msgspec.json.decode(content, type=type)

    @contextmanager
    def reading(self, path: Path, *signs_of_damage: type[Exception]) -> Iterator[None]:
        """Explain whatever goes wrong while `path` is read and checked."""
        damage: tuple[type[Exception], ...] = (msgspec.DecodeError, UnicodeError, OptionError)
        damage += signs_of_damage
        try:
            yield
        except damage as error:
            raise self.unusable(path, str(error)) from error
        except RecursionError as error:
            raise self.unusable(path, "it is nested too deeply") from error
        except OSError as error:
            raise InputError(f"cannot read the {self.noun} {path}: {error.strerror}") from error

    def unusable(self, path: Path, reason: str) -> InputError:
        return InputError(
            f"{path} is not a {self.noun}, or is damaged ({reason}); `{self.command}` makes one"
        )


def load_once[Loaded](load: Callable[[str], Loaded], path: str | os.PathLike[str]) -> Loaded:
    """`load(path)`, which a loop that gives the same path each time pays for once."""
    name = check_path(path)
    try:
        status = Path(name).stat()
    except OSError:
        return load(name)  # for its message
    stamp = status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size
    loaded: Loaded = _load_unchanged(load, name, stamp)
    return loaded


@functools.lru_cache(maxsize=4)
def _load_unchanged(load: Callable[[str], Any], name: str, _stamp: object) -> Any:
    return load(name)
