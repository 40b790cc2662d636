"""A page's text, from which boxes are dropped. Running sums weigh any box at once."""

import re
from collections.abc import Iterable
from itertools import accumulate, compress
from operator import mul

from turbohtml import Element, Node

from bassui.readers.documents.markup import Box, TextFlow
from bassui.readers.documents.paragraphs import Paragraph
from bassui.text.spelling import HIRAGANA

_SENTENCE_END = re.compile(r"[。．！？]|[.!?](?:[\"'”’“»)]?$|(?<=[a-z]{2}.) [A-Z])")
_HIRAGANA = re.compile(f"[{HIRAGANA}]")  # a date, a tag or a name seldom has any
LABEL_CHARS = 40


class Page(TextFlow):
    def __init__(self, body: Element) -> None:
        super().__init__(body)
        self.root = self.boxes[-1]
        self._box_of = {box.element: box for box in self.boxes}
        texts = [paragraph.text for paragraph in self.paragraphs]
        self._weights = [len(text) - n for text, n in zip(texts, self.linked, strict=True)]
        self._has_end = [_SENTENCE_END.search(text) is not None for text in texts]
        self.is_kept = [
            not is_link for is_link in map(_is_link, texts, self.linked, self._has_end, strict=True)
        ]
        rows = zip(self.linked, self.is_kept, self._has_end, strict=True)
        self._link_sums = [0, *accumulate(0 if kept and end else n for n, kept, end in rows)]
        self.drop([])

    def find(self, selector: str) -> list[Box]:
        """The boxes that match, and still have text."""
        boxes = map(self._box_of.get, self.root.element.select(selector))
        return [box for box in boxes if box and self.weight(box)]

    def holding(self, selector: str) -> set[Element]:
        """The elements that are or hold a match."""
        found: set[Element] = set()
        node: Node | None
        for node in self.root.element.select(selector):
            while isinstance(node, Element) and node not in found:
                found.add(node)
                node = node.parent
        return found

    def weight(self, box: Box) -> int:
        """How much text it has outside links."""
        return self._weight_sums[box.end] - self._weight_sums[box.start]

    def prose(self, box: Box) -> int:
        """How much of that is in paragraphs with sentences."""
        return self._prose_sums[box.end] - self._prose_sums[box.start]

    def link_weight(self, box: Box) -> int:
        """How much text it has in links that are not part of a sentence."""
        return self._link_sums[box.end] - self._link_sums[box.start]

    def has_prose(self, box: Box) -> bool:
        return self.prose(box) > 0 or self.weight(box) >= LABEL_CHARS

    def drop(self, boxes: Iterable[Box], *, only_labels: bool = False) -> None:
        for i in compress(range(len(self.paragraphs)), self._depths(boxes)):
            self.is_kept[i] &= only_labels and not self._is_label(i)
        weights = list(map(mul, self._weights, self.is_kept, strict=True))
        self._weight_sums: list[int] = [0, *accumulate(weights)]
        self._prose_sums: list[int] = [
            0,
            *accumulate(map(mul, weights, self._has_end, strict=True)),
        ]

    def kept_in(self, boxes: Iterable[Box]) -> list[Paragraph]:
        self.mark_rows()  # only now, as an item would count for more in finding the article
        return list(
            compress(self.paragraphs, map(mul, self._depths(boxes), self.is_kept, strict=True))
        )

    def _is_label(self, i: int) -> bool:
        is_item = self.paragraphs[i].kind == "item" and _HIRAGANA.search(self.paragraphs[i].text)
        return not (self._has_end[i] or is_item or self._weights[i] >= LABEL_CHARS)

    def _depths(self, boxes: Iterable[Box]) -> Iterable[int]:
        """For each paragraph, how many of `boxes` hold it."""
        steps = [0] * (len(self.paragraphs) + 1)
        for box in boxes:
            steps[box.start] += 1
            steps[box.end] -= 1
        return accumulate(steps)


def _is_link(text: str, linked: int, has_end: bool) -> bool:
    """Whether it is an entry of a menu or of a list of other pages, and no sentence."""
    length = len("".join(text.split())) if linked else 1
    return linked >= length or (linked > 0.6 * length and not has_end)
