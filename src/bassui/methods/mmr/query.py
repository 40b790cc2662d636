"""Steering a summary toward a query."""

import functools
import re

import numpy as np
from numpy.typing import NDArray

from bassui.methods.mmr._query import Query, terms_of
from bassui.text.document import plain
from bassui.text.spelling import HIRAGANA, KANJI, KATAKANA
from bassui.weights.frequencies import DocumentFrequencies
from bassui.words._letters import fold
from bassui.words.words import Words

# A word in hiragana that this share of all articles have is grammar, as in 猫について.
_GRAMMAR_SHARE = 0.03
_GRAMMAR_WEIGHT = 0.3  # of a pair of characters that is not part of a keyword
# Only the commonest, since IT, US and Monday may well be what is sought.
_ENGLISH_GRAMMAR = frozenset(
    "a about an and are as at be by did do does for from how in is of on or the to was were "  # noqa: SIM905
    "what when where which why with".split()
)
_RUNS = re.compile(
    f"([々-〇{KANJI}]+)|([{KATAKANA}][{KATAKANA}ー]*)|((?:(?![ぁ-ヿ々-〇{KANJI}])[^\\W_])+)"
)
_HIRAGANA = re.compile(f"[{HIRAGANA}]{{2,}}")
# サーバ is part of サーバー, so the shorter spelling finds both.
_LAST_LONG_VOWEL = re.compile(f"(?<=[{KATAKANA}ー]{{3}})ー(?![{KATAKANA}])")
_QUESTION_WORDS = re.compile("何(?:[年月日人個回歳時度番]|という|です|でし)?|誰|教えて|について")
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in _TO_KATAKANA.items()}
# The last kana of a verb or an adjective, each followed by those that may take its place.
_ROWS = "うわいっ くかきい ぐがぎい すさし つたちっ ぶばびん むまみん るらりってたなま いくか"
_INFLECTIONS = {row[0]: row[1:] for row in _ROWS.split()}
_KATAKANA_WINDOW = 4  # characters; so many of a longer run are a word of their own


def match(query: str, texts: list[str]) -> NDArray[np.float64] | None:
    """How well each sentence matches, the best being 1; None if none has a keyword of `query`."""
    return _compiled(plain(query)).match(texts)


@functools.lru_cache(maxsize=32)
def _compiled(query: str) -> Query:
    text = _QUESTION_WORDS.sub(" ", _LAST_LONG_VOWEL.sub("", fold(query)))
    keywords = [terms for keyword in _keywords(text) if (terms := terms_of(keyword))]
    weights = dict.fromkeys(terms_of(text), _GRAMMAR_WEIGHT)
    weights |= {term: 1.0 for terms in keywords for term in terms}
    return Query(weights, keywords)


def _keywords(text: str) -> list[str]:
    """The pieces of a query of which any one, found in a sentence, makes a match."""
    keywords = []
    for kanji, katakana, word in _RUNS.findall(text):
        if kanji:
            keywords += _windows(kanji, 2)
        elif katakana:
            keywords += _windows(katakana, _KATAKANA_WINDOW)
            if 0 < _share(hiragana := katakana.translate(_TO_HIRAGANA)) <= _GRAMMAR_SHARE:
                keywords.append(hiragana)
        elif word not in _ENGLISH_GRAMMAR:
            keywords.append(word)
    if _HIRAGANA.search(text):
        for word in Words.of_sentences([text]).vocabulary.to_list():
            if _HIRAGANA.fullmatch(word) and _share(word) <= _GRAMMAR_SHARE:
                keywords += [word, word.translate(_TO_KATAKANA)]
                if len(word) > 2:
                    keywords += [word[:-1] + kana for kana in _INFLECTIONS.get(word[-1], "")]
    return keywords


def _windows(run: str, size: int) -> list[str]:
    return [run[start : start + size] for start in range(max(len(run) - size, 0) + 1)]


@functools.lru_cache(maxsize=4096)
def _share(word: str) -> float:
    table = DocumentFrequencies.bundled()
    return table[word] / table.n_documents
