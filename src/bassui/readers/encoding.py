"""Which codec a file needs. turbohtml guesses, and Python's codecs decode, being incremental."""

import codecs
import re
from contextlib import suppress
from functools import cache

from bassui.errors import InputError

# Stands where bytes did not decode, so that only the record around it is refused. Decoding
# never yields a lone surrogate otherwise.
UNDECODABLE = "\udcff"
MARK_ERRORS = "bassui.mark"

# What can be detected, and the codec that covers what Windows saves under each name.
_CODECS = {
    "shift_jis": "cp932",
    "euc-jp": "euc_jp",
    "iso-2022-jp": "iso2022_jp_ext",
    "gbk": "gb18030",
    "big5": "cp950",
    "euc-kr": "cp949",
    **{f"windows-{page}": f"cp{page}" for page in (1250, 1252, 1254, 1257)},
    "iso-8859-2": "iso8859_2",
    "utf-16le": "utf-16-le",
    "utf-16be": "utf-16-be",
}

_NOT_ASCII_TEXT = re.compile(rb"\x1b\$|\0.?\0")
# A Latin code page is also the detector's answer when nothing fits, as for a damaged file.
_LATIN = ("windows-", "iso-8859-")
_NOT_LATIN = re.compile(rb"[\0-\x08]|\x1b\$|(?:([\x80-\xff])(?!\1)){5}")
# Too few to tell languages apart. Sentences, with their stops, and spaced words are not.
_FEW_WORDS = re.compile(
    rb"[\0-\x7f]*+(?:[\x80-\xff](?![.!?]| [\x80-\xff]|\xa1\xa3)[\0-\x7f]*+){1,24}+"
)
_LONGEST_CHARACTER = 4
_FEW_CUTS = 8


@cache
def codec_for(name: str) -> str:
    codec = codecs.lookup(name).name
    return next((wide for own, wide in _CODECS.items() if codecs.lookup(own).name == codec), codec)


def detect_codec(sample: bytes, is_last: bool, place: str) -> str | None:
    """The codec of a text that has been ASCII up to `sample`, or None if it still is."""
    if _is_utf8(sample, is_last):
        return "utf-8"
    has_controls = b"\x1b" in sample or b"\0" in sample  # far faster than the pattern
    if sample.isascii() and not (has_controls and _NOT_ASCII_TEXT.search(sample)):
        return None
    from turbohtml.detect import Detection, detect

    sample = re.sub(rb"(?i)<meta", b"", sample)  # a page in a cell does not speak for the file
    language = "Japanese" if _FEW_WORDS.fullmatch(sample) else None
    options = Detection(allowed=frozenset(_CODECS), language=language)
    for cut in range(_LONGEST_CHARACTER):  # the sample may end within a character
        found = detect(sample[: len(sample) - cut], options).encoding
        if found and not (found.lower().startswith(_LATIN) and _NOT_LATIN.search(sample)):
            return _CODECS[found.lower()]
    raise InputError(
        f"{place}: is not text, or is damaged or in a rare encoding; name the encoding with "
        "--encoding (such as cp932, euc-jp or utf-16-le), and only damaged records will fail"
    )


def decode_declared(data: bytes, charset: str | None, encoding: str | None, place: str) -> str:
    """A page or a mail. As in a browser, a cut character becomes U+FFFD.

    Its own `charset` holds, unless the user gave an `encoding` or the bytes refute it.
    """
    # To a browser, ASCII means windows-1252, but mailers write it above any charset.
    if charset and "ascii" not in charset and not encoding and not _is_utf8(data, True):
        import turbohtml.detect  # noqa: F401 - registers the browsers' codecs

        with suppress(LookupError, ValueError):
            # Mailers join pieces of ISO-2022-JP with two escapes in a row, which is an error.
            text = data.replace(b"\x1b(B\x1b$", b"\x1b$").decode(f"whatwg-{charset}")
            if not _is_garbled(text, _FEW_CUTS):
                return text.removeprefix("\ufeff")
    codec = codec_for(encoding) if encoding else detect_codec(data, True, place)
    with suppress(UnicodeError):
        text = data.decode(codec or "ascii", MARK_ERRORS).replace(UNDECODABLE, "\ufffd")
        if not encoding or not _is_garbled(text, _FEW_CUTS):
            return text.removeprefix("\ufeff")
    raise undecodable(place, codec)


def undecodable(place: str, codec: str | None) -> InputError:
    return InputError(
        f"{place}: has bytes that are not valid {codec}; if it is in another encoding, "
        "name that with --encoding (such as cp932, euc-jp or utf-16-le)"
    )


def _is_utf8(data: bytes, is_last: bool) -> bool:
    """The detector would rule UTF-8 out for one bad byte, and garble all the rest."""
    text, _ = codecs.utf_8_decode(data, "replace", is_last)
    n_written = data.count(b"\xef\xbf\xbd") if "\ufffd" in text else 0
    return not data.isascii() and not _is_garbled(text, n_written)


def _is_garbled(text: str, n_excused: int) -> bool:
    """Whether over a quarter of what is not ASCII failed to decode."""
    n_bad = text.count("\ufffd") - n_excused if "\ufffd" in text else 0
    return n_bad > 0 and 4 * n_bad > len(text) - len(text.encode("ascii", "ignore"))


def _mark(error: UnicodeError) -> tuple[str, int]:
    """Python's EUC-JP and ISO-2022-JP lack the rows of NEC and IBM (①, 髙), which browsers have."""
    assert isinstance(error, UnicodeDecodeError)
    pair = error.object[error.start : error.start + 2]
    if error.encoding == "iso2022_jp_ext":
        pair = bytes(byte ^ 0x80 for byte in pair)
    if error.encoding in ("euc_jp", "iso2022_jp_ext") and min(pair) > 0xA0:
        import turbohtml.detect  # noqa: F401 - registers the codec

        if "\ufffd" not in (character := pair.decode("whatwg-euc-jp")):
            return character, error.start + 2
    return UNDECODABLE, error.end


codecs.register_error(MARK_ERRORS, _mark)
