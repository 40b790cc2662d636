"""Word documents, as they read once every tracked change is accepted.

python-docx leaves inserted text, content controls, ruby bases and text boxes out of a paragraph's
text, so this goes to the XML itself.
"""

import re
import zlib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, groupby, pairwise
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from turbohtml import Element, HTMLParseError, parse_xml

from bassui.errors import InputError
from bassui.readers.documents.paragraphs import MID_CLAUSE, Paragraph, document_batch, mark_row
from bassui.readers.options import past_limit
from bassui.readers.stream import Stream
from bassui.records.batch import Batch
from bassui.records.record import Kind

# A Fallback repeats the text box before it, for older programs. Below a run's properties lie only
# superseded ones, and without those, no nesting can have anything read twice.
_UNSEEN = "del:not(pPr > rPr > *), moveFrom, rt, Fallback, tabs, pPrChange, rPr > * > *, t > *"
_HIDING = ("vanish", "strike", "dstrike")
_MAY_HIDE = f"r > rPr:has(> :is(rStyle, {', '.join(_HIDING)}))"
_RUN_SETTINGS = ("rStyle", *_HIDING)
_PARAGRAPH_SETTINGS = ("pStyle", "outlineLvl", "numId", "del")
_STYLE_SETTINGS = ("name", "basedOn", "outlineLvl", "numId", *_HIDING)
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A built-in style has its English name in every language.
_STYLE_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("title", "subtitle", "heading"), "heading"),
    **dict.fromkeys(("list bullet", "list number"), "item"),
    **dict.fromkeys(("quote", "intense quote", "quotations"), "quote"),
    **dict.fromkeys(("caption", "toc", "contents"), "other"),
}
# zipfile has many ways to say that an archive is broken.
_DAMAGE = (BadZipFile, zlib.error, HTMLParseError, EOFError, LookupError, OSError, RuntimeError)
_BYTES_A_TAG = 48
_MAX_ANCESTRY = 10
_BODY_TEXT_LEVEL = "9"

Settings = dict[str, str]


def batches(stream: Stream) -> Iterator[Batch]:
    if stream.head.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            f"{stream.name}: is encrypted, or in the old .doc format; "
            "save it as .docx, without a password"
        )
    try:
        with stream.seekable() as file, ZipFile(file) as archive:
            reader = _Reader(_part(archive, "styles", stream))
            if (document := _part(archive, "document", stream)) is None:
                raise InputError(f"{stream.name}: is a zip file with no Word document in it")
            paragraphs = list(reader.read(document))
            for name in ("footnotes", "endnotes"):
                if (notes := _part(archive, name, stream)) is not None:
                    paragraphs += (Paragraph(p.text, "other") for p in reader.read(notes))
    except InputError:
        raise
    except (*_DAMAGE, ValueError) as error:
        raise InputError(
            f"{stream.name}: cannot be read as a Word document ({error}); save it again as .docx"
        ) from None
    title = None
    if paragraphs and paragraphs[0].kind == "heading" and reader.opens_with_title:
        title = paragraphs.pop(0).text.replace("\n", " ").strip()
    yield document_batch(stream, title, paragraphs)


def _part(archive: ZipFile, name: str, stream: Stream) -> Element | None:
    """A part's XML without its tags' prefixes, which any program may choose for itself."""
    path = re.compile(rf"word/{name}\d?\.xml")
    entry = next((entry for entry in archive.infolist() if path.fullmatch(entry.filename)), None)
    if entry is None:
        return None
    stream.check_unpacked_size(entry.file_size, entry.compress_size)
    if entry.file_size > (most := 2 * stream.options.max_stored):
        raise past_limit(stream.name, f"{most:,} bytes, once it unpacks")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise ValueError("unknown compression")  # zipfile unpacks the others without a bound
    with archive.open(entry) as file:
        data = file.read(entry.file_size)
    source = data.decode("utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig")
    if "<!DOCTYPE" in source:
        raise ValueError("it defines XML entities")
    if source.count("<") - source.count("</") > most // _BYTES_A_TAG:
        raise past_limit(stream.name, f"{most // _BYTES_A_TAG:,} tags")
    source = source.replace("<w:", "<").replace("</w:", "</")  # the usual one, more quickly
    return parse_xml(re.sub(r"(</?)[\w.-]++:", r"\1", source)).root


class _Reader:
    def __init__(self, styles: Element | None) -> None:
        found = () if styles is None else styles.iter_elements("style")
        self._styles = {_attribute(style, "styleId"): style for style in found}
        self._own_settings = cache(lambda name: _settings(self._styles[name], _STYLE_SETTINGS))
        self._levels: list[str | None] = []
        """Of each paragraph so far: its level in the outline, or else its style."""

    @property
    def opens_with_title(self) -> bool:
        """A first heading is the title if it is styled so, or is the only one of its level."""
        return self._levels[0] == "title" or self._levels.count(self._levels[0]) == 1

    def read(self, root: Element) -> Iterator[Paragraph]:
        root.remove(_UNSEEN)
        for properties in root.select(_MAY_HIDE):
            settings = self._styled(_settings(properties, _RUN_SETTINGS), "rStyle")
            is_hidden = any(
                settings.get(name, "0") not in ("0", "false", "off") for name in _HIDING
            )
            if is_hidden and (run := properties.parent) is not None:
                run.extract()
        return self._paragraphs(root)

    def _paragraphs(self, parent: Element) -> Iterator[Paragraph]:
        for is_row, elements in groupby(_outermost(parent, ("p", "tr")), lambda e: e.tag == "tr"):
            if is_row:
                yield from chain.from_iterable(map(self._row, elements))
            else:
                yield from _unwrapped(self._consecutive(elements))

    def _row(self, row: Element) -> Iterator[Paragraph]:
        cells = [list(self._paragraphs(cell)) for cell in _outermost(row, ("tc",))]
        mark_row(cells)
        return chain.from_iterable(cells)

    def _consecutive(self, paragraphs: Iterable[Element]) -> Iterator[Paragraph]:
        text = ""
        for paragraph in paragraphs:
            boxes = [box.extract() for box in paragraph.select("txbxContent")]
            text += "".join(map(_text_of, paragraph.iter_elements(("t", *_CHARACTERS))))
            settings = _settings(paragraph, _PARAGRAPH_SETTINGS)
            if "del" not in settings:  # a deleted end joins it to the next
                if text.strip():
                    yield Paragraph(text, self._kind(self._styled(settings, "pStyle")))
                text = ""
            for box in boxes:
                yield from self._paragraphs(box)
        if text:
            yield Paragraph(text)

    def _kind(self, settings: Settings) -> Kind:
        full_name, level = settings.get("name", "").lower(), settings.get("outlineLvl")
        kind = _STYLE_KINDS.get(full_name.rstrip(" 0123456789"))
        if kind is None and level not in (None, _BODY_TEXT_LEVEL):
            kind = "heading"
        if kind is None and settings.get("numId", "0") != "0":
            kind = "item"
        self._levels.append(full_name if full_name == "title" else level or full_name)
        return kind or "prose"

    def _styled(self, settings: Settings, key: str) -> Settings:
        """Fill in from the style named under `key`, and from those that it is based on."""
        name = settings.get(key)
        for _ in range(_MAX_ANCESTRY):
            if name not in self._styles:
                break
            style = self._own_settings(name)
            settings, name = style | settings, style.get("basedOn")
        return settings


def _outermost(parent: Element, tags: tuple[str, ...]) -> Iterator[Element]:
    for child in parent.children:
        if isinstance(child, Element):
            yield from (child,) if child.tag in tags else _outermost(child, tags)


def _unwrapped(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """Where Enter was pressed in mid-clause, make it a line break, which the splitter judges."""
    lines: list[str] = []
    for paragraph, following in pairwise([*paragraphs, Paragraph("", "other")]):
        lines.append(paragraph.text)
        # A heading may end in a particle too: 保健室から.
        ending = lines[-1][-5:]
        runs_on = MID_CLAUSE.search(ending) if len(lines) > 1 else ending.endswith(("、", "を"))
        if not (runs_on and paragraph.kind == following.kind == "prose"):
            yield Paragraph("\n".join(lines), paragraph.kind)
            lines = []


def _text_of(element: Element) -> str:
    if element.tag == "t":
        return element.text
    return "" if _attribute(element, "type") in ("page", "column") else _CHARACTERS[element.tag]


def _settings(parent: Element, names: tuple[str, ...]) -> Settings:
    """The value of each of these elements. One that is set twice keeps the first."""
    found = reversed(list(parent.iter_elements(names)))
    return {element.tag: _attribute(element, "val") or "" for element in found}


def _attribute(element: Element, name: str) -> str | None:
    for key in element.attrs:
        if key.endswith(":" + name):
            return element.attr(key)
    return None
