"""The native segmenter, written again in NumPy."""

import functools
import unicodedata
from itertools import pairwise

import numpy as np

from bassui.words._boundaries import WEIGHTS_PATH

N_ROWS, N_BUCKETS = 4096 + 8192 + 3 * 256, 116_000
ROWS = np.fromfile(WEIGHTS_PATH, "<i2", 4 * N_ROWS).reshape(N_ROWS, 4).astype(int)
SLOTS = np.fromfile(WEIGHTS_PATH, "<u2", offset=8 * N_ROWS).reshape(3, N_BUCKETS, 2)
SCRIPTS = [("ぁ", "ゟ", 1), ("ァ", "ヿ", 2), ("々", "〇", 3), ("\u3400", "\u9fff", 3)]
SCRIPTS += [("\uf900", "\ufaff", 3), ("\U00020000", "\U0010ffff", 3)]


@functools.cache
def describe(char):
    """A character's script, and the 16 bits that stand for it."""
    folded = "\ufffd" if "\ud800" <= char <= "\udfff" else unicodedata.normalize("NFKC", char)
    folded = folded.casefold()[0]
    script = next((n for low, high, n in SCRIPTS if low <= folded <= high), 4 + char.isalpha())
    script *= char.isalnum()
    return script, ord("a" if script == 5 else folded) & 0xFFFF


def cut_with_numpy(text):
    """The model that words/_boundaries.pyx describes, with all positions at once."""
    scripts, chars = np.array([describe(char) for char in text + "\0" * 3], np.uint64).T

    def window(values, length, bits):
        return sum(np.roll(values, back) << bits * back for back in range(length))

    votes = ROWS[window(scripts, 4, 3)] + ROWS[4096 + np.roll(chars, 1) % 8192]
    for k, length in enumerate([2, 3, 4]):
        ngrams = window(chars, length, 16)
        if length == 4:
            ngrams ^= ngrams >> 40
        addresses = (ngrams * 0x9E3779B97F4A7C15 >> 32) * (N_BUCKETS * 256) >> 32
        slots = SLOTS[k, addresses // 256]
        codes = np.where(slots // 256 == addresses[:, None] % 256, slots % 256, 255).min(axis=1)
        votes += ROWS[4096 + 8192 + 256 * k + codes]
    inner = np.arange(1, len(text))
    sums = sum(votes[inner + 2 - k, k] for k in range(4))
    return [text[start:end] for start, end in pairwise([0, *inner[sums > 0], len(text)])]
