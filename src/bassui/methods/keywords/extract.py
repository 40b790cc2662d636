"""`keywords`: the compound nouns that say most about a text, or about many."""

import functools
import re
from collections.abc import Iterable, Mapping
from itertools import compress
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from bassui.errors import check_integer
from bassui.methods.keywords._compounds import SIGNALS, Compounds
from bassui.methods.keywords._tokens import Tokens
from bassui.methods.together._content import find_content
from bassui.methods.together.bundle import Bundle, bundle_of
from bassui.text._language import is_japanese_text
from bassui.text.document import KIND, KINDS, LEAD, MAX_CHARS, Document, TextLike, plain, split
from bassui.weights.frequencies import DocumentFrequencies
from bassui.words._letters import fold

Form = tuple[str, set[str]]
"""The units of a keyword, between spaces and as a set."""

# Written by tools/fit_keywords.py.
WEIGHTS_PATH = Path(__file__).with_name("weights.json")
MAX_KEYWORDS = 1000

# Many texts have no one opening, and what several of them name matters more than how it is named.
_OF_MANY = {
    "lateness": 0.0,
    "count": 2.5,
    "count inside others": 1.5,
    "one word": -1.0,
    "predicate": -4.0,
}
# English marks no word as a noun, and its phrases would lose to their own words.
_OF_ENGLISH = {"two words": 0.3}
_SIGNATURE = KINDS.index("signature")
# The stem of a Latin word, which has six letters at most; or another Latin word, or one letter.
_UNIT = re.compile(
    r"([a-z]{3,6}?)(?:ies|y|e?s|e|(?<=[a-z]{6})[a-z]+)?(?![a-z0-9+#])|([a-z0-9+#]+|[^\W_ー])"
)


def keywords(
    text: TextLike | Iterable[TextLike],
    n: int = 5,
    title: str | None = None,
    *,
    max_chars: int = MAX_CHARS,
) -> list[str]:
    """Whole compound nouns as the text spells them, best first, with no near-duplicates.

    Args:
        text: A string, a record or a `Document`; or a list or a column of them, for the keywords
            of the group.
        n: The most keywords to return.
        title: The headline, which replaces any other. Its nouns are favoured.
        max_chars: The longest text accepted.
    """
    n = check_integer("n", n, 1, MAX_KEYWORDS)
    if isinstance(text, Iterable) and not isinstance(text, str | bytes | Mapping):
        text = bundle_of(text, "keywords", max_chars)
    return keywords_of(split(text, title, max_chars=max_chars), n)


def keywords_of(document: Document, n: int) -> list[str]:
    """The keywords of a summary's document, which may be a bundle."""
    weights = _weights(isinstance(document, Bundle), is_japanese_text(document.texts))
    return CompoundNouns(document).best(weights, n)


class CompoundNouns:
    """The compound nouns of a document, with a row of `signals` for each."""

    def __init__(self, document: Document) -> None:
        self._sentences = [plain(document.title or ""), *_statements(document)]
        tokens = Tokens(self._sentences)
        self._compounds = Compounds(tokens, DocumentFrequencies.bundled().idf(tokens.vocabulary))
        self.signals = self._compounds.signals()

    def spelling(self, id: int) -> str:
        sentence, start, end = self._compounds.place(id)
        return self._sentences[sentence][start:end]

    def best(self, weights: NDArray[np.float64], n: int) -> list[str]:
        chosen: list[str] = []
        forms: list[Form] = []
        for id in np.argsort((self.signals * -weights).sum(1), kind="stable").tolist():
            form = _form_of(spelling := self.spelling(id))
            if not _is_near(form, forms):
                chosen.append(spelling)
                forms.append(form)
                if len(chosen) == n:
                    break
        return chosen


def _statements(document: Document) -> Iterable[str]:
    """The sentences, less signatures and speakers' labels; of a bundle, less boilerplate too."""
    texts, layout = document.texts, document.layout
    if document.speakers:
        texts = [text[lead:] for text, lead in zip(texts, layout[LEAD].tolist(), strict=True)]
    if not isinstance(document, Bundle):
        return compress(texts, (layout[KIND] != _SIGNATURE).tolist())
    titles = {plain(member.title): None for member in document.members if member.title}
    return [*titles, *compress(texts, find_content(document)[0].tolist())]


def _form_of(keyword: str) -> Form:
    units = [stem or other for stem, other in _UNIT.findall(fold(keyword))]
    return f" {' '.join(units)} ", set(units)


def _is_near(form: Form, others: list[Form]) -> bool:
    """Whether it holds or is part of another, or differs by little: 多義解消 and 多義性解消."""
    spaced, units = form
    for other, other_units in others:
        if (shared := len(units & other_units)) and (
            spaced in other or other in spaced or shared >= 0.75 * max(len(units), len(other_units))
        ):
            return True
    return False


@functools.cache
def _weights(of_many: bool, is_japanese: bool) -> NDArray[np.float64]:
    weights = msgspec.json.decode(WEIGHTS_PATH.read_bytes(), type=dict[str, float])
    weights |= (_OF_MANY if of_many else {}) | ({} if is_japanese else _OF_ENGLISH)
    return np.array([weights[name] for name in SIGNALS])
