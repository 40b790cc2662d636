"""From the characters of a PDF page to its lines, in the order in which they were drawn."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

import msgspec
import numpy as np
from numpy.typing import NDArray

from bassui.readers.documents.paragraphs import gap
from bassui.readers.documents.pdf_rules import Floats, Rule, cells_around, rules_along, struck
from bassui.text.spelling import HIRAGANA, KATAKANA, replace_radicals

Glyphs = NDArray[np.void]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

GOTHIC, BOLD = 1, 2  # the bits of a weight

# The largest ruby and note marks, as shares of the size of their text.
_RUBY = 0.65
_SMALL = 0.75
_LEAST_SPACE = 0.27  # between Japanese letters; a gap beside Latin ones is only typesetting
_LEAST_LATIN_SPACE = 0.15
_SIDE = 0.13  # the share of the page at either side that may be margin
_STRUCK = "\0"  # it keeps its place, or the gap would end the line
_KANA = re.compile(rf"[{HIRAGANA}{KATAKANA}ゝゞヽヾ・ー\s\0]+")
_MARK = re.compile(r"[\d*†※注,)）]{1,3}")
_LIGATURE = re.compile("[\ufb00-\ufb06\ufe10-\ufe19\ufe30-\ufe48]")  # and vertical punctuation
_SYMBOL_BULLET = re.compile("^[\ue000-\uf8ff]\\s*")


class Line(msgspec.Struct, eq=False, gc=False):
    """A line or a cell, on a page that is turned so that it runs from left to right."""

    text: str
    start: float
    end: float
    top: float
    """How far down the page its middle is, in points."""
    size: float
    room: float
    """The distance from its end to the page's edge."""
    depth: float
    """`top` as a share of the page."""
    clearance: float
    """The distance from its middle to the page's top or bottom."""
    weight: int
    last_space: str
    """The space that is drawn at its end, if any."""
    marks: list[str]
    """The raised marks by which it refers to notes."""
    cell: list[float] | None
    """The left, right, top and bottom of the rules around it."""
    is_under_rule: bool
    """Whether a short rule starts just above its start, as over footnotes."""


def lines_of(
    glyphs: Glyphs, boxes: Floats, page: tuple[float, float, float, float], weights: dict[int, int]
) -> list[Line]:
    """`boxes` are those of thin paths, and `weights` those of the fonts."""
    if not len(glyphs):
        return []
    width, height = _turn(glyphs, boxes, page)
    rules, walls = rules_along(boxes.tolist()), rules_along(boxes[:, ::-1].tolist())
    glyphs["code"][struck(glyphs["x"], glyphs["y"], glyphs["width"], glyphs["size"], rules)] = 0
    is_ruby = _ruby(glyphs)
    glyphs = glyphs.compress(~is_ruby)
    glyphs = glyphs.compress(~_side_heads(glyphs, width))
    if not len(glyphs):
        return []
    x, y, half = glyphs["x"], glyphs["y"], glyphs["width"] / 2
    spaces = np.diff(x) - half[:-1] - half[1:]
    cells = cells_around(x, y, rules, walls)
    in_cell = cells[:, 3] - cells[:, 2] < height / 2  # or else it is a frame around columns
    # A box around one word has no other beside it.
    is_walled = in_cell[:-1] & in_cell[1:] & (cells[:-1, 1] <= cells[1:, 0])
    bounds = _run_bounds(glyphs, spaces, is_walled)
    first, last = bounds[:-1], bounds[1:] - 1
    # In a short line, the figures of a note's mark could outnumber the letters.
    is_figure = (glyphs["code"] >= ord("0")) & (glyphs["code"] <= ord("9"))
    sizes = np.where(is_figure, np.repeat(glyphs["size"][first], np.diff(bounds)), glyphs["size"])
    sizes, tops = _medians(sizes, bounds), _medians(y, bounds)
    starts, ends = (x - half)[first], (x + half)[last]
    lines: list[Line] = []
    for (text, space, marks), start, end, top, size, weight, cell, is_cell, is_under_rule in zip(
        _texts(glyphs, spaces, bounds, sizes, has_ruby=bool(is_ruby.any())),
        starts.tolist(),
        ends.tolist(),
        tops.tolist(),
        sizes.tolist(),
        _weights(glyphs, first, weights).tolist(),
        cells[first].tolist(),
        (in_cell[first] & (cells[first, 1] == cells[last, 1])).tolist(),
        _under_rules(starts, tops, sizes, rules, width).tolist(),
        strict=True,
    ):
        place = start, end, top, size, width - end, top / (height or 1), min(top, height - top)
        line = Line(text, *place, weight, space, marks, cell if is_cell else None, is_under_rule)
        if lines and _is_wrapped_mark(lines[-1], line):
            lines[-1].marks.append(text)
        elif text:
            lines.append(line)
    return lines


def _is_wrapped_mark(above: Line, line: Line) -> bool:
    return (
        line.size < _RUBY * above.size
        and bool(_MARK.fullmatch(line.text))
        and 0 < line.top - above.top < 2 * above.size
        and abs(line.start - above.start) < 1.5 * above.size
        and line.cell == above.cell
    )


def _turn(
    glyphs: Glyphs, boxes: Floats, page: tuple[float, float, float, float]
) -> tuple[float, float]:
    """Make x run along the lines and y across them, and give the page's size in those terms."""
    across, up = np.diff(glyphs["x"]), np.diff(glyphs["y"])
    steps = np.where(abs(across) > abs(up), across < 0, 2 + (up > 0))
    dx, dy = ((1, 0), (-1, 0), (0, -1), (0, 1))[np.bincount(steps, minlength=1).argmax()]
    left, bottom, right, top = page
    width, height = (right - left, top - bottom) if dx else (top - bottom, right - left)
    for xs, ys in ((glyphs["x"], glyphs["y"]), (boxes[:, ::2], boxes[:, 1::2])):
        x, y = xs - (left + right) / 2, ys - (bottom + top) / 2
        xs[:], ys[:] = width / 2 + x * dx + y * dy, height / 2 + x * dy - y * dx
    if dy:
        glyphs["width"] = glyphs["height"]
    return width, height


def _characters(glyphs: Glyphs) -> str:
    return glyphs["code"].astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


def _ruby(glyphs: Glyphs) -> Flags:
    """Ruby is small and all kana, where small print has kanji too."""
    found: Flags = glyphs["size"] < _RUBY * np.median(glyphs["size"])
    for start, end in np.flatnonzero(np.diff(found, prepend=False, append=False)).reshape(-1, 2):
        found[start:end] = bool(_KANA.fullmatch(_characters(glyphs[start:end])))
    return found


def _steps(glyphs: Glyphs) -> tuple[Floats, Floats, Flags]:
    """From each glyph to the next: how far along and down in ems, and whether it is level."""
    size = np.maximum(glyphs["size"][:-1], glyphs["size"][1:])
    along, down = np.diff(glyphs["x"]) / size, np.diff(glyphs["y"]) / size
    return along, down, (abs(down) < 0.7) & (along > -1)


def _side_heads(glyphs: Glyphs, width: float) -> Flags:
    """Heads and page numbers that run across the lines in a margin, as above vertical text."""
    if len(glyphs) < 2:
        return np.zeros(len(glyphs), bool)
    along, down, is_level = _steps(glyphs)
    is_across = (abs(along) < 0.2) & (down < -0.2) & (down > -2)
    is_next = is_level & (along < 2)
    in_line = (np.append(is_next, False) | np.append(False, is_next)) & ~(
        np.append(is_across, False) | np.append(False, is_across)
    )
    x, size = glyphs["x"], glyphs["size"]
    first = np.min(x - size / 2, where=in_line, initial=_SIDE * width)
    last = np.max(x + size / 2, where=in_line, initial=(1 - _SIDE) * width)
    found: Flags = ((x < first) | (last < x)) & in_line.any()
    return found


def _run_bounds(glyphs: Glyphs, spaces: Floats, is_walled: Flags) -> Indices:
    """Where each line or cell starts, and the last one ends."""
    sizes = np.maximum(glyphs["size"][:-1], glyphs["size"][1:])
    is_cut = is_walled | ~_steps(glyphs)[2]
    bounds = [0]
    for i in np.flatnonzero(is_cut | (spaces > 1.01 * sizes)).tolist():
        length, size = i + 1 - bounds[-1], sizes[i]
        if not is_cut[i]:
            stretch = spaces[i - 1] if length > 1 else size
            # A full-width space grows with the rest of a justified line.
            widest_space = 1.01 * size + min(3 * max(stretch, 0), size / 4)
            # A bullet, or a letter of a spaced-out word, is too short to be a cell.
            if stretch >= size / 2 or spaces[i] <= (widest_space if length > 3 else 2 * size):
                continue
        bounds.append(i + 1)
    return np.array([*bounds, len(glyphs)])


def _medians(values: Floats, bounds: Indices) -> Floats:
    ordered = values.take(np.lexsort((values, np.repeat(bounds[:-1], np.diff(bounds)))))
    middles = bounds[:-1] + bounds[1:]
    return (ordered.take((middles - 1) // 2) + ordered.take(middles // 2)) / 2


def _weights(glyphs: Glyphs, first: Indices, of_fonts: dict[int, int]) -> Indices:
    """The weight that all of a run has. Latin letters keep their own face beside gothic type."""
    fonts = np.array(sorted(of_fonts), np.uint64)
    each = np.array([of_fonts[font] for font in fonts.tolist()])[fonts.searchsorted(glyphs["font"])]
    each |= BOLD * glyphs["is_stroked"]
    is_latin = glyphs["code"] < ord("\u3000")
    all_latin = np.logical_and.reduceat(is_latin, first)
    shared: Indices = np.bitwise_and.reduceat(each | GOTHIC * is_latin, first)
    return np.where(all_latin, shared & BOLD, shared)


def _under_rules(
    starts: Floats, tops: Floats, sizes: Floats, rules: list[Rule], width: float
) -> Flags:
    found = np.zeros(len(starts), bool)
    for level, start, end in rules:
        if end - start < width / 2:
            found |= (abs(starts - start) < 2 * sizes) & (level < tops) & (tops < level + 2 * sizes)
    return found


def _texts(
    glyphs: Glyphs, spaces: Floats, bounds: Indices, sizes: Floats, *, has_ruby: bool
) -> Iterator[tuple[str, str, list[str]]]:
    """The text of each run, the space at its end, and its marks."""
    characters, lengths = _characters(glyphs), np.diff(bounds)
    size = np.repeat(sizes, lengths)
    is_raised = (glyphs["size"] < _SMALL * size) & (
        glyphs["y"] < np.repeat(glyphs["y"][bounds[:-1]], lengths) - size / 8
    )
    # From here on, what stands before each glyph.
    ems, is_spaced = np.append(0, spaces) / size, np.append(False, glyphs["is_spaced"][:-1])
    is_wide = glyphs["code"] > 0x7F
    tells_stretch = is_wide & np.append(False, is_wide[:-1])
    places = np.flatnonzero(is_raised | is_spaced | (ems > _LEAST_LATIN_SPACE)).tolist()
    touches_space = glyphs["touches_space"]
    for start, end in pairwise(bounds.tolist()):
        pieces, marks, done, mark_end = [], [], start, 0
        joints = places[bisect_left(places, start + 1) : bisect_left(places, end)]
        gaps = (
            sorted(ems[start + 1 : end][tells_stretch[start + 1 : end]].tolist()) if joints else []
        )
        stretch = max(gaps[(len(gaps) - 1) // 2], 0) if len(gaps) > 2 else 0
        for i in joints:
            before, character = characters[i - 1], characters[i]
            pieces.append(characters[done:i])
            done = i
            if is_raised[i] and _MARK.match(character):
                if mark_end != i:
                    marks.append("")
                    is_power = before.isascii() and before != _STRUCK  # as in m²
                marks[-1] += character
                mark_end = i + 1
                if not is_power:
                    done += 1
                    continue
            # Ruby pushes the letters under it apart, so beside it a narrow gap is no space.
            slack = np.inf if has_ruby else stretch
            pieces.append(_space(before, character, ems.item(i), slack, is_spaced.item(i)))
        text = _plain("".join(pieces) + characters[done:end])
        kept = text.rstrip()
        yield kept.lstrip(" "), text[len(kept) :][:1] or " " * touches_space.item(end - 1), marks


def _space(before: str, after: str, ems: float, stretch: float, is_drawn: bool) -> str:
    pair = before + after
    if _STRUCK in pair:
        return " " * (is_drawn and after != _STRUCK)
    if ems > 0.9:
        return gap(before, after) or "\u3000"
    if is_drawn:
        return " "
    if ems - stretch > _LEAST_SPACE and pair.isalnum() and not min(pair).isascii():
        return " "
    return gap(before, after) if ems > _LEAST_LATIN_SPACE else ""  # TeX draws no spaces


def _plain(text: str) -> str:
    # A character past U+FFFF may come as two halves.
    text = text.replace(_STRUCK, "").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _SYMBOL_BULLET.sub("・", replace_radicals(text))
