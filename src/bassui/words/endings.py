"""EndCue: the form in which a sentence ends (Table 1 of the paper).

Only the last few characters go to MeCab, many endings to a call. MeCab prints each token's context
id, which stands for its part of speech and inflection and costs far less than the features do.
Each id becomes a letter for its kind of word, and patterns over those letters give the code.
"""

import functools
import re
from enum import IntEnum
from typing import Any

from bassui.text.spelling import compose_kana
from bassui.words._scanner import is_safe_for_mecab
from bassui.words._tails import kinds_by_line, tail_of
from bassui.words.mecab import MAX_PIECE, dictionary_folder, parser, safe_pieces


class Ending(IntEnum):
    OTHER = 0
    NON_PAST = 1
    PAST = 2
    COPULA = 3
    NOUN = 4
    SYMBOL = 5
    PARTICLE = 6


TAIL_LENGTH = 6

_PLAIN_CODES = Ending.OTHER.value, Ending.NOUN.value, Ending.SYMBOL.value
_KIND_OF_CONTEXT = bytearray(1 << 16)  # MeCab's ids have 16 bits
# %pS is the white space before a token, which includes the line break before each ending.
_OUTPUT_FORMAT = ("-O", "", "-F", "%pS%phl,", "-E", "")

# The first match with "part of speech (4 fields),inflection,form,spelling,dictionary form" gives a
# token's letter. The letter of a word that inflects is lower case unless its form ends a sentence.
_KINDS = {
    "J": r"名詞,(普通名詞,(サ変)?形状詞可能|助動詞語幹)",  # a noun that is an adjective before だ
    "N": r"名詞|代名詞|接尾辞,名詞的|記号",  # 記号 are letters, as in プランＡ
    "A": r"形状詞|接尾辞,形状詞的",  # a な-adjective
    "S": r"補助記号",
    "P": r"助詞,終助詞",
    "w": r"助詞,係助詞,.*,[はも]$",
    "k": r"助詞,格助詞,.*,で$",  # MeCab often takes the copula's で for this
    "D": r"助動詞,.*,助動詞-ダ,連用形-(一般|融合),",  # で and じゃ
    "T": r"助動詞,.*-(タ|ナンダ|キ|ケリ|完了),",  # past
    "C": r"助動詞,.*-(ダ|デス|ジャ|ヤ|ドス|断定),",  # copula
    "X": r"助動詞",
    "E": r"(動詞|形容詞),非自立可能,.*,([あ有在][るり]|[な無]い|(ござ|御座)る)$",
    "V": r"動詞|形容詞|接尾辞",
}
_FINAL_FORMS = ("終止形", "連体形", "命令形", "意志推量形", "*")

# The first match with a sentence's last letters gives its code. である, ではない and でございます
# count as one copula.
_LONG_COPULA = re.compile("[dk]w?([Ee])")
_ENDINGS = {
    "[NJ]$": Ending.NOUN,
    "S$": Ending.SYMBOL,
    "P$": Ending.PARTICLE,
    "(^|[a-z])$": Ending.OTHER,
    "[Tt][XxCcd]*$": Ending.PAST,
    "[VvEeAJ][XxCcd]*$": Ending.NON_PAST,
    "[Ccd][Xx]*$": Ending.COPULA,
    "": Ending.NON_PAST,
}


def find_endings(sentences: list[str], tail_length: int = TAIL_LENGTH) -> list[int]:
    """The `Ending` of each sentence, judged from its last `tail_length` characters or so."""
    other, noun, symbol = _PLAIN_CODES
    codes: list[Any] = [tail_of(text, tail_length, other, noun, symbol) for text in sentences]
    indices = [index for index, tail in enumerate(codes) if type(tail) is str]
    step = max(1, MAX_PIECE // (tail_length + 7) - 1)
    for first in range(0, len(indices), step):
        some = indices[first : first + step]
        for index, kinds in zip(some, _analyse([codes[index] for index in some]), strict=True):
            codes[index] = ending_of(kinds[:-1])
    return codes


@functools.lru_cache(maxsize=1 << 14)
def ending_of(kinds: str) -> int:
    """The code of a sentence whose tokens, up to its final punctuation, are of these kinds."""
    kinds = _LONG_COPULA.sub(lambda found: "C" if found[1] == "E" else "c", kinds)
    return next(code.value for pattern, code in _ENDINGS.items() if re.search(pattern, kinds))


def kind_of(features: list[str]) -> str:
    """The letter of a token with these eight features."""
    text = ",".join(features)
    letter = next((letter for letter, pattern in _KINDS.items() if re.match(pattern, text)), "o")
    return letter if features[5].startswith(_FINAL_FORMS) else letter.lower()


def _analyse(tails: list[str]) -> list[str]:
    """The kinds of each tail's tokens."""
    text = "\n".join(["。", *tails])  # so that the first, like the rest, follows a full stop
    if not is_safe_for_mecab(text):
        text = "".join(safe_pieces(compose_kana(text)))
    return kinds_by_line(parser(*_OUTPUT_FORMAT)(text), _KIND_OF_CONTEXT, _kind_of_context)[1:]


def _kind_of_context(id: int) -> str:
    return kind_of(_context_lines()[id].partition(" ")[2].split(",")[:8])


@functools.cache
def _context_lines() -> list[str]:
    return (dictionary_folder() / "left-id.def").read_text(encoding="utf-8").split("\n")
