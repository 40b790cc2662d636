"""Cutting a text that is too long to show."""

import re
from unicodedata import category

ELLIPSIS = "…"

# The start of a Latin word or a number would read as another: 1,000 of 1,000,000.
_WORD = re.compile(r"[0-9A-Za-zÀ-ɏ０-９Ａ-Ｚａ-ｚ]+(?:[.,．，][0-9０-９]+)*")
_LOOSE_END = " \u3000、，,…「『（(【\u200d"


def shorten(text: str, chars: int) -> str:
    """The opening of `text` and an ellipsis, in at most `chars` characters."""
    end = chars - len(ELLIPSIS)
    while end and (category(text[end]).startswith("M") or text[end] in "ﾞﾟ\u200d"):
        end -= 1  # these belong to the character before them
    for word in _WORD.finditer(text, 0, 2 * chars):
        if 0 < word.start() < end < word.end():
            end = word.start()
    return text[:end].rstrip(_LOOSE_END) + ELLIPSIS
