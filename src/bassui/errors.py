"""The errors that a user can cause. Each says what was wrong and what to do."""

import operator
import os
from collections.abc import Collection


class BassuiError(Exception):
    """The base of every error that a caller's input or options can cause."""


class OptionError(BassuiError, ValueError):
    """An option or argument makes no sense."""


class InputError(BassuiError, ValueError):
    """A text, record or file cannot be used."""


class LimitError(InputError):
    """An input is past a stated limit of size."""


class DependencyError(BassuiError):
    """A feature needs a library that is not installed, or that cannot be loaded."""


class WorkerError(BassuiError):
    """A worker process was killed."""


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    """Refuse a `value` that is not among `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise OptionError(f"{name} must be one of {', '.join(choices)}; got {value!r}")


def check_integer(name: str, value: object, least: int, most: int | None = None) -> int:
    """Return `value` as an int, or refuse it unless it is a whole number in the range."""
    try:
        number = operator.index(value)  # type: ignore[arg-type]
    except TypeError:  # an array has `__index__` too, so only trying tells
        pass
    else:
        is_bool = type(value).__name__ == "bool"  # NumPy's too, which in 2.0 has an index
        if not is_bool and number >= least and (most is None or number <= most):
            return number
    bounds = f"of at least {least}" if most is None else f"from {least} to {most:,}"
    raise OptionError(f"{name} must be a whole number {bounds}; got {value!r}")


def check_path(value: object) -> str:
    """Return `value` as a str, or refuse it unless it can name a file."""
    path = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(path, str) or not path or "\0" in path:
        raise OptionError(f"a path must be a str or a Path that names a file; got {value!r:.60}")
    return path
