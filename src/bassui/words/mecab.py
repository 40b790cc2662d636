"""MeCab, through fugashi, and what has to be kept from it."""

import functools
import importlib
import re
import shlex
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from bassui.errors import DependencyError

# MeCab is quadratic in a run of one script, corrupts its result after 65,535 bytes of spaces, and
# crashes the process when a path's cost overflows. None of that is felt at this length.
MAX_PIECE = 1000

_ADDRESS_SPACE_MESSAGE = "MeCab needs about 300 MB of address space to load (see ulimit -v)"

# A NUL silently ends the input, and a lone surrogate cannot be encoded.
_UNREADABLE = re.compile("[\0\ud800-\udfff]")
_PIECE = re.compile(rf".{{1,{MAX_PIECE}}}(?:\Z|(?<=[\s、。，,]))|.{{{MAX_PIECE}}}", re.DOTALL)


def dictionary_folder() -> Path:
    """Return the directory of the unidic-lite dictionary."""
    return Path(_import_dependency("unidic_lite").DICDIR)


@functools.cache
def parser(*options: str) -> Callable[[str], str]:
    """Return the `parse` method of a tagger with `options`, cached as fugashi never frees one.

    It is safe only on the output of `safe_pieces`.
    """
    fugashi = _import_dependency("fugashi")
    # Passed explicitly, since fugashi would prefer the full `unidic`, even one never downloaded.
    dictionary = dictionary_folder()
    arguments = ["-r", str(dictionary / "mecabrc"), "-d", str(dictionary), *options]
    try:
        parse: Callable[[str], str] = fugashi.GenericTagger(shlex.join(arguments)).parse
    except RuntimeError as error:
        if not (dictionary / "sys.dic").is_file():
            raise _build_dependency_error(f"{dictionary} has no sys.dic") from error
        # MeCab reports a failed mmap as "no such file".
        raise MemoryError(_ADDRESS_SPACE_MESSAGE) from error
    return parse


def _import_dependency(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ImportError as error:
        if "failed to map segment" in str(error):  # glibc's dlopen, when mmap fails
            raise MemoryError(_ADDRESS_SPACE_MESSAGE) from error
        raise _build_dependency_error(str(error).partition("\n")[0]) from error


def _build_dependency_error(cause: str) -> DependencyError:
    return DependencyError(
        f"this feature needs MeCab ({cause}); install its library (apt install libmecab-dev, or "
        "brew install mecab), and in a clone of bassui run: pip install '.[mecab]'"
    )


def safe_pieces(text: str) -> list[str]:
    """`text` as MeCab can take it, cut after a space or comma where it is too long."""
    return _PIECE.findall(_UNREADABLE.sub(" ", text))
