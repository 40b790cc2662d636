"""A tokenizer, a parser and a summarizer that take the place of sumy's own."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, groupby
from operator import itemgetter
from typing import Any, Unpack

import msgspec
import numpy as np
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.parsers import plaintext
from sumy.summarizers._summarizer import AbstractSummarizer, SentenceInfo
from sumy.utils import ItemsCount

from bassui.errors import InputError, OptionError
from bassui.methods import base
from bassui.methods.length import UNLIMITED, Length
from bassui.methods.registry import DEFAULT_METHOD, Method, as_summarizer
from bassui.text._language import needs_no_space
from bassui.text.document import IS_PROSE, MAX_CHARS, PARAGRAPH, START, Document, split
from bassui.text.sections import sections
from bassui.words.words import DEFAULT_SEGMENTER, Segmenter, Words, check_segmenter

HowMany = int | float | str | Callable[[list[SentenceInfo]], Iterable[SentenceInfo]]

_NARROWEST = 15  # characters to a wrapped line


class Tokenizer:
    """bassui's sentences and words. `language` is only kept for programs that read it."""

    def __init__(
        self,
        language: str = "japanese",
        *,
        segmenter: Segmenter = DEFAULT_SEGMENTER,
        max_chars: int = MAX_CHARS,
    ) -> None:
        check_segmenter(segmenter)
        self.language = language
        self.segmenter = segmenter
        self.max_chars = max_chars

    def to_sentences(self, paragraph: str) -> tuple[str, ...]:
        document = split(self._without_wraps(paragraph), max_chars=self.max_chars)
        return (document.title, *document.texts) if document.title else tuple(document.texts)

    def to_words(self, sentence: str) -> tuple[str, ...]:
        return tuple(Words.of_sentences([sentence], self.segmenter).to_lists()[0])

    def _without_wraps(self, paragraph: str) -> str:
        """sumy's parsers join lines with spaces. Drop those that fall at a steady margin."""
        lines = re.sub(" ", lambda gap: " \n"[needs_no_space(paragraph, gap.start())], paragraph)
        *lengths, last = map(len, lines.split("\n"))
        # A writer's own spaces seldom come at one distance time after time.
        margin = max(lengths, default=0)
        n_full = sum(length >= 0.9 * margin for length in lengths)
        if margin < _NARROWEST or last > margin or n_full < max(2, len(lengths) / 2):
            return paragraph
        pieces: list[str] = []
        done = 0
        for sentence in split(lines, max_chars=self.max_chars).sentences:
            pieces += paragraph[done : sentence.start], sentence.text
            done = sentence.end
        return "".join(pieces) + paragraph[done:]


class _SplitModel(ObjectDocumentModel):  # type: ignore[misc]
    """sumy's view of a bassui Document, which it keeps."""

    def __init__(self, source: Document, tokenizer: Any) -> None:
        numbered = zip(source.layout[PARAGRAPH].tolist(), source.texts, strict=True)
        paragraphs = [
            [Sentence(text, tokenizer) for _, text in group]
            for _, group in groupby(numbered, itemgetter(0))
        ]
        if source.title:
            paragraphs.insert(0, [Sentence(source.title, tokenizer, is_heading=True)])
        super().__init__(map(Paragraph, paragraphs))
        self.source = source


class PlaintextParser(plaintext.PlaintextParser):  # type: ignore[misc]
    """Reads the text as `bassui.split` does, line breaks included. A title becomes a heading."""

    def __init__(self, text: str, tokenizer: Any) -> None:
        super().__init__(text, tokenizer)
        if isinstance(text, str):
            self._text = text  # sumy strips it, and an opening indent tells prose from a title

    @cached_property
    def document(self) -> ObjectDocumentModel:
        max_chars = getattr(self._tokenizer, "max_chars", MAX_CHARS)
        return _SplitModel(split(self._text, max_chars=max_chars), self._tokenizer)


class Summarizer(AbstractSummarizer):  # type: ignore[misc]
    """Any of bassui's methods, with its options, behind sumy's call.

    It finds the words itself and weighs them by df, so a stemmer and `stop_words` go unused.
    `chars`, `truncate` and `by_section` are those of `bassui.summarize`.
    """

    def __init__(
        self,
        stemmer: Callable[[str], str] = str.lower,
        *,
        method: Method = DEFAULT_METHOD,
        chars: int | None = None,
        truncate: bool = False,
        by_section: bool = False,
        max_chars: int = MAX_CHARS,
        **options: Unpack[base.MethodOptions],
    ) -> None:
        if not callable(stemmer):
            raise OptionError(
                f"the first argument is a stemmer, as in sumy; got {stemmer!r}. "
                'Name a method with a keyword: Summarizer(method="dbs")'
            )
        super().__init__(stemmer)
        self.summarizer = as_summarizer(method, **options)
        self.length = Length.of(None, None, chars, truncate, by_section)
        self.max_chars = max_chars

    def __call__(
        self, document: ObjectDocumentModel, sentences_count: HowMany
    ) -> tuple[Sentence, ...]:
        if not isinstance(document, ObjectDocumentModel):
            raise InputError(
                f"the summarizer takes a parser's `document`; got {type(document).__name__}"
            )
        sentences = document.sentences
        source = document.source if isinstance(document, _SplitModel) else self._read(document)
        # sumy may count the title as a sentence. It then ranks last.
        n_titles = len(sentences) - len(source.texts)
        if not self.length.by_section:
            return tuple(self._choose(source, sentences, n_titles, sentences_count))
        chosen: list[Sentence] = []
        for section in sections(source):
            first = n_titles + section.first_index
            own = sentences[first : first + len(section.texts)]
            chosen += self._choose(section, own, 0, sentences_count)
        return tuple(chosen)

    def _choose(
        self, source: Document, sentences: Sequence[Sentence], n_titles: int, how_many: HowMany
    ) -> Sequence[Sentence]:
        if callable(how_many) and not isinstance(how_many, ItemsCount):
            if self.length.chars != UNLIMITED:
                raise OptionError("with chars, sentences_count must be a number or a share")
            ranking = self.summarizer.summarize(source).ranking
            ranked = [(s.index - source.first_index + n_titles, s.score) for s in ranking]
            ranked += [(0, 0.0)] * n_titles
            infos = [SentenceInfo(sentences[order], order, rating) for order, rating in ranked]
            return [sentences[order] for order in sorted(info.order for info in how_many(infos))]
        count = _how_many(how_many, sentences)
        if not count or (count == len(sentences) and self.length.chars == UNLIMITED):
            return sentences[:count]
        length = msgspec.structs.replace(self.length, sentences=count, by_section=False)
        summary = self.summarizer.apply_to(length, source)
        if summary.cut_to is not None:
            return [Sentence(str(summary), sentences[0]._tokenizer)]
        return [sentences[pick + n_titles] for pick in sorted(summary.picks)]

    def _read(self, document: ObjectDocumentModel) -> Document:
        """Keep another parser's sentences, and find the title and the prose among them."""
        paragraphs = [list(map(str, paragraph.sentences)) for paragraph in document.paragraphs]
        texts = [text for paragraph in paragraphs for text in paragraph]
        title = next((str(heading) for heading in document.headings), None)
        found = split("\n\n".join(texts), title, max_chars=self.max_chars)
        starts = list(accumulate((len(text) + 2 for text in texts), initial=0))
        prose_starts = found.layout[START][found.layout[IS_PROSE] != 0]
        is_prose = np.diff(prose_starts.searchsorted(starts)) > 0
        if title is None and found.title and paragraphs[0] == [found.title]:
            title, paragraphs, is_prose = found.title, paragraphs[1:], is_prose[1:]
        source = Document.from_paragraphs(paragraphs, title)
        layout = source.layout.copy()
        layout[IS_PROSE] = is_prose
        return msgspec.structs.replace(source, packed_layout=layout.tobytes())


def _how_many(count: Any, sentences: Sequence[Sentence]) -> int:
    if isinstance(count, np.integer):
        count = int(count)
    try:
        return len((count if callable(count) else ItemsCount(count))(sentences))
    except TypeError, ValueError, OverflowError:
        raise OptionError(
            f'sentences_count must be a number, a share such as "20%" or a callable; got {count!r}'
        ) from None
