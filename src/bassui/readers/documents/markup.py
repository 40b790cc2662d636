"""The text that a reader sees in parsed HTML, as paragraphs."""

import re
from collections import Counter
from collections.abc import Iterator

import msgspec
import turbohtml
from turbohtml import Document, Element, Node, Text, TokenType

from bassui.errors import LimitError
from bassui.readers.documents.aozora import described_character
from bassui.readers.documents.paragraphs import Paragraph, gap, mark_row
from bassui.readers.options import past_limit
from bassui.readers.stream import Stream
from bassui.records.record import Kind
from bassui.text.spelling import KANJI

_UNSEEN = (
    "script, style, noscript, template, iframe, object, svg, canvas, audio, video, button, select,"
    "textarea, title, dialog, noembed, noframes, rt, rp, rtc, annotation, [hidden], del, s, strike"
)
_UNSEEN_STYLE = re.compile(r"display: *none|visibility: *hidden|line-through", re.I)
_NOTE_MARKS = (
    'sup.reference, sup.footnote-definition-label, [role=doc-noteref], sup > a[href^="#"],'
    'a[href^="#"] > sup'
)

BLOCKS = frozenset(
    "address article aside blockquote caption center dd details div dl dt fieldset figcaption "  # noqa: SIM905
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary "
    "table td th tr ul".split()
)
_KINDS: dict[str, Kind] = {f"h{level}": "heading" for level in range(1, 7)}
_KINDS |= {"li": "item", "blockquote": "quote", "caption": "other", "figcaption": "other"}

# Like browsers, the parser nests no deeper. It puts what a deeper element holds beside it.
_MAX_DEPTH = 512
_MAX_OPEN = 2000
_MAX_REOPENED = 16
_FEW_TAGS = 10_000  # in any arrangement, so many are parsed in a moment
_BYTES_A_TAG = 48
_NEVER_PILED = frozenset(
    "area base br col embed hr img input link meta option p param source tbody td th tr "  # noqa: SIM905
    "track wbr".split()
)
_STYLES = "b big code em font i nobr s small strike strong tt u".split()  # noqa: SIM905
_ONLY_HTML = BLOCKS | {*_STYLES, "ruby", "span", "sub", "sup", "var"}
_ENDED_BY_THE_NEXT = ("a", "dd", "li", "optgroup")

_BREAK = "\0"  # stands for <br> while white space is collapsed; the parser lets no NUL through
_SPACE = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")
_ONE_KANJI = re.compile(f"[{KANJI}][\ufe00-\ufe0f\U000e0100-\U000e01ef]?")


class Box(msgspec.Struct, eq=False):
    """A block element that has text: `paragraphs[start:end]` of its flow."""

    element: Element
    parent: Box | None
    kind: Kind
    start: int
    end: int = 0

    def holds(self, other: Box) -> bool:
        return self.start <= other.start and other.end <= self.end


class TextFlow:
    """The paragraphs under an element. With `keep_lines`, its lines break as inside <pre>."""

    def __init__(self, root: Element, *, keep_lines: bool = False) -> None:
        self.paragraphs: list[Paragraph] = []
        self.linked: list[int] = []
        """How many characters of each paragraph are inside links."""
        self.boxes: list[Box] = []
        """Inner ones come first, and the root last."""
        pieces: list[str] = []
        linked = 0
        box = Box(root, None, "prose", 0)
        stack: list[tuple[Iterator[Node], bool, bool, bool]] = [
            (iter(root), True, False, keep_lines)
        ]
        while stack:
            children, is_block, in_link, in_pre = stack[-1]
            for node in children:
                if type(node) is Text:
                    text = node.data
                    if pieces or not text.isspace():
                        pieces.append(text.replace("\n", _BREAK) if in_pre else text)
                        linked += len("".join(text.split())) if in_link else 0
                elif type(node) is Element:
                    tag = node.tag
                    if tag == "br":
                        pieces.append(_BREAK)
                    elif tag == "img":
                        pieces += _character_in(node, follows_text=bool(pieces))
                    elif tag in BLOCKS:
                        self._add(pieces, linked, box)
                        linked = 0
                        kind = "quote" if box.kind == "quote" else _KINDS.get(tag, box.kind)
                        box = Box(node, box, kind, len(self.paragraphs))
                        stack.append((iter(node), True, in_link, in_pre or tag == "pre"))
                        break
                    else:
                        is_link = in_link or (tag == "a" and "href" in node.attrs)
                        stack.append((iter(node), False, is_link, in_pre))
                        break
            else:
                stack.pop()
                if is_block:
                    self._add(pieces, linked, box)
                    linked, box.end = 0, len(self.paragraphs)
                    if box.end > box.start or not stack:
                        self.boxes.append(box)
                    box = box.parent or box

    def mark_rows(self) -> None:
        rows: dict[Box | None, list[list[Paragraph]]] = {}
        for box in self.boxes:
            if box.element.tag in ("td", "th"):
                first_two = self.paragraphs[box.start : min(box.end, box.start + 2)]
                rows.setdefault(box.parent, []).append(first_two)
        for cells in rows.values():
            mark_row(cells)

    def _add(self, pieces: list[str], linked: int, box: Box) -> None:
        if pieces and (text := _collapse("".join(pieces))):
            self.paragraphs.append(Paragraph(text, box.kind))
            self.linked.append(linked)
        pieces.clear()


def parse(html: str, stream: Stream) -> Document:
    n_tags, most = html.count("<"), stream.options.max_stored // _BYTES_A_TAG
    if _FEW_TAGS < n_tags <= most:
        n_tags += _count_reopened(html, stream.name, most - n_tags)
    if n_tags > most:
        raise past_limit(stream.name, f"{most:,} tags (an unclosed one counts in each paragraph)")
    return turbohtml.parse(
        html, scripting=True, positions=False, allow_declarative_shadow_roots=False
    )


def visible_body(tree: Document, name: str) -> Element:
    """The body without scripts, ruby readings, code, note marks, and struck or hidden text."""
    body = tree.select_one("body") or Element("body")  # a frameset has none
    if deep := body.select_one(f"{'* > ' * (_MAX_DEPTH - 1)}:is({_UNSEEN}):empty"):
        raise LimitError(
            f"{name}: a <{deep.tag}> is nested past the limit of {_MAX_DEPTH} tags; "
            "close the tags above it, or save the file as text"
        )
    body.remove(f"{_UNSEEN}, {_NOTE_MARKS}, pre:has(code)")
    for node in body.select("[style]"):
        if _UNSEEN_STYLE.search(node.attr("style") or ""):
            node.decompose()
    return body


def line_of(node: Element | None) -> str | None:
    """The text of a heading."""
    paragraphs = TextFlow(node).paragraphs if node else ()
    return " ".join(paragraph.text for paragraph in paragraphs).replace("\n", " ") or None


def _count_reopened(html: str, name: str, most: int) -> int:
    """How many unclosed tags such as <b> the parser may open again, counted to just past `most`.

    Deep nesting is refused: for each further tag, the parser may look through all that are open.
    """
    n_reopened = 0
    opened: list[str] = []
    counts: Counter[str] = Counter()
    is_foreign = False
    for token in turbohtml.tokenize(html, capture_attributes=False):
        tag = "dd" if token.tag == "dt" else token.tag  # either ends the other
        if tag in BLOCKS and token.type == TokenType.START_TAG and opened:
            n_reopened += min(sum(counts[style] for style in _STYLES), _MAX_REOPENED)
            if n_reopened > most:
                break
        if tag is None or tag in _NEVER_PILED:
            is_foreign &= tag is None
            continue
        if token.type == TokenType.START_TAG:
            # Only in SVG and MathML does "/>" close a tag, and an HTML tag ends those.
            is_foreign = tag in ("svg", "math") or (is_foreign and tag not in _ONLY_HTML)
            is_empty = is_foreign and token.self_closing
            if not is_empty and not (tag in _ENDED_BY_THE_NEXT and opened[-1:] == [tag]):
                opened.append(tag)
                counts[tag] += 1
        elif counts[tag] and (tag in BLOCKS or opened[-1] not in BLOCKS):
            inner = None
            while inner != tag:
                counts[inner := opened.pop()] -= 1
            is_foreign &= counts["svg"] + counts["math"] > 0
        if len(opened) > _MAX_OPEN:
            raise LimitError(
                f"{name}: tags are nested past the limit of {_MAX_OPEN:,}; "
                f"close its <{counts.most_common(1)[0][0]}> tags, or save it as text"
            )
    return n_reopened


def _character_in(image: Element, *, follows_text: bool) -> str:
    """The kanji that an image stands for, where fonts lacked it. An icon may be 新 or 済, too."""
    alt = (image.attr("alt") or "").strip()
    if alt.startswith("※"):
        return described_character(alt) or ""
    if _ONE_KANJI.fullmatch(alt) and (
        follows_text or image.has_class("gaiji") or not alt.encode("shift_jis", "ignore")
    ):
        return alt
    return ""


def _collapse(source: str) -> str:
    source = _SPACE.sub(_shown_space, source)
    if _BREAK in source:
        source = "\n".join(line.strip(" ") for line in source.split(_BREAK))
    return source.strip()


def _shown_space(space: re.Match[str]) -> str:
    start, end = space.span()
    source = space.string
    return (
        gap(source[max(start - 1, 0) : start], source[end : end + 1]) if "\n" in space[0] else " "
    )
