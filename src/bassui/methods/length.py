"""How long a summary is to be."""

import sys
from numbers import Real

import msgspec

from bassui.errors import OptionError, check_integer

UNLIMITED = sys.maxsize


class Length(msgspec.Struct, frozen=True, gc=False):
    """Limits on a summary, which all hold. Make one with `Length.of`."""

    sentences: int = UNLIMITED
    ratio: float | None = None
    chars: int = UNLIMITED
    truncates: bool = False
    """A best sentence that is longer than `chars` is shown cut, and not passed over."""
    by_section: bool = False
    """The limits hold for each section."""

    @staticmethod
    def of(
        sentences: int | None = None,
        ratio: float | None = None,
        chars: int | None = None,
        truncate: bool = False,
        by_section: bool = False,
    ) -> Length:
        """Check a caller's limits."""
        if sentences is ratio is chars is None and not (truncate or by_section):
            return _DEFAULT
        if truncate and chars is None:
            raise OptionError("truncate cuts a sentence to fit in chars; give chars too")
        most_chars = _limit("chars", chars)
        if ratio is not None:
            if sentences is not None:
                raise OptionError("give only one length of these two: sentences or ratio")
            if not isinstance(ratio, float | Real) or ratio is True or not 0 < ratio <= 1:
                raise OptionError(
                    f"ratio must be above 0 and at most 1, such as 0.2; got {ratio!r}"
                )
            return Length(UNLIMITED, float(ratio), most_chars, truncate, by_section)
        if sentences is chars is None:
            sentences = _DEFAULT.sentences
        return Length(_limit("sentences", sentences), None, most_chars, truncate, by_section)

    def count(self, n_sentences: int) -> int:
        """The most sentences to choose from a document of `n_sentences`."""
        if self.ratio is None:
            return min(self.sentences, n_sentences)
        return int(self.ratio * n_sentences + 0.5) or min(1, n_sentences)


_DEFAULT = Length(3)


def _limit(name: str, value: int | None) -> int:
    return UNLIMITED if value is None else min(check_integer(name, value, 1), UNLIMITED)
