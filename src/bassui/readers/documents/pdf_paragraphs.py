"""From the lines of PDF pages to paragraphs. Distances are in ems, the size of a line's type."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import accumulate, chain, groupby, pairwise
from operator import itemgetter

from bassui.readers.documents.paragraphs import FINAL_STOP, Paragraph, gap, join_lines, mark_row
from bassui.readers.documents.pdf_lines import Line

_MARGIN = 0.13  # the share of a page's height, at either end, in which running heads stand
_LONE_MARGIN = 0.085  # the same for one that no other page repeats
_HEADING_SIZE = 1.12
_NOTE_SIZE = 0.97
_MAX_PITCH = 3.6
_MIN_COLUMN = 8
_MAX_EDGES = 8
_APART = 1.9  # lines that are closer belong together

_PAGE_NUMBER = re.compile(
    r"\W*(?:page|p\.)?\s*(?:\d{1,4}|[ivx]{1,5})\s*(?:(?:/|／|of)\s*\d{1,4})?\s*(?:ページ|頁)?\W*",
    re.I,
)
_NOTE_MARK = re.compile(r"^(?:[*†※注(（]*\d{1,3}[.)）]?|[*†※])\s*")
_PLAIN_NOTE_MARK = re.compile(r"[*†※]|[注(（]*\d{1,3}(?:[)）]|\.?\s)|注\d")
_PERIOD = re.compile(r"[。．.][」』）)\"”]?$")  # a heading may ask or exclaim
_INNER_STOP = re.compile(r"[。．].|[a-z]\. ")
_OPENER = re.compile(
    r"[\u3000・•●○〇◯■□◆◇▪※①-⑳【]|[-–*] |[(（]?\d{1,2}(?:[)）]|[.．](?!\d))|第\d+[章節条]\s"
)
_CUT_BRACKET = re.compile(r"[(（][^()（）]*\n\d+[)）]")  # as in （図 and 1）
_LABEL = re.compile(r"[^。、]{1,15}[:：]|[^\x00-\x7f。、]{1,10}\s")  # perhaps of the next speaker
_LATIN_WORD = re.compile(r"[A-Za-z][!-~]++")
_HYPHEN = "\x02"  # how PDFium gives one that ends a line after a letter
_WORD_BREAK = re.compile(f"(?<=[A-Za-zà-ÿ]){_HYPHEN}(?=[a-zà-ÿ])")
_CONTROL = re.compile("[\0-\x08]")


def paragraphs_of(pages: list[list[Line]]) -> tuple[str | None, list[Paragraph]]:
    """The title, and the rest with any footnotes last."""
    sizes: Counter[float] = Counter()
    weights: Counter[int] = Counter()
    for line in chain.from_iterable(pages):
        sizes[round(line.size, 1)] += len(line.text)
        weights[line.weight] += len(line.text)
    usual = max(sizes, key=sizes.__getitem__, default=0)
    usual_weight = max(weights, key=weights.__getitem__, default=0)
    furniture = _running_heads(pages)
    body: list[Line] = []
    notes: list[list[Line]] = []
    lone_heads: list[Line] = []
    is_note_cut = False
    for page in pages:
        page = _in_reading_order([line for line in page if line not in furniture])
        heads = _lone_heads(page, body[-50:], usual)
        page = [line for line in page if line not in heads]
        footnotes = _footnotes(page, usual, is_note_cut=is_note_cut)
        body += (line for line in page if line not in footnotes)
        _add_notes(notes, page, footnotes)
        is_note_cut = bool(footnotes) and _runs_on(notes[-1][-1], _full_lines(page))
        lone_heads += heads
    groups = [
        (text, end, is_heavy or (end.size > _HEADING_SIZE * usual and not _PERIOD.search(text)))
        for text, end, is_heavy in _groups(body, usual_weight)
    ]
    paragraphs = [Paragraph(text, "heading" if is_head else "prose") for text, _, is_head in groups]
    _mark_rows(paragraphs, [end.cell for _, end, _ in groups])
    title = None
    if (
        len(groups) > 1
        and paragraphs[0].kind == "heading"
        and all(end.size < groups[0][1].size for _, end, _ in groups[1:])
    ):
        title = join_lines(paragraphs.pop(0).text.split("\n"))
    for note in notes:
        paragraphs += (Paragraph(text, "other") for text, _, _ in _groups(note, usual_weight))
    return title, paragraphs + [Paragraph(line.text, "other") for line in lone_heads]


def _mark_rows(paragraphs: list[Paragraph], cells: list[list[float] | None]) -> None:
    """The cells of a row follow one another, and share their top and bottom."""
    pairs = zip(paragraphs, cells, strict=True)
    for edges, row in groupby(pairs, lambda pair: pair[1] and pair[1][2:]):
        if edges:
            mark_row([[one for one, _ in cell] for _, cell in groupby(row, itemgetter(1))])


def _running_heads(pages: list[list[Line]]) -> set[Line]:
    """Page numbers and repeated lines, at heights in the margins where little else stands."""
    rows = defaultdict(list)
    for line in chain.from_iterable(pages):
        if not _MARGIN < line.depth < 1 - _MARGIN:
            rows[round(100 * line.depth)].append(line)
    found: set[Line] = set()
    for row in rows.values():
        # A line of the text may differ from another only in its figures, too.
        keys = [line.text if "。" in line.text else re.sub(r"\d+", "0", line.text) for line in row]
        repeats = Counter(keys)
        heads = [
            line
            for key, line in zip(keys, row, strict=True)
            if _PAGE_NUMBER.fullmatch(line.text) or (repeats[key] > 1 and not _reaches_margin(line))
        ]
        if 2 * len(heads) >= len(row):
            found.update(heads)
    texts = Counter(line.text for line in found)
    for page in pages:
        if any(line.cell and line not in found for line in page):
            found.difference_update(line for line in page if line.cell)  # the table goes on
        if found.isdisjoint(page):
            continue
        # A line that adjoins the text is part of it, unless it repeats exactly. Two
        # full lines may do so by chance.
        lines, full = sorted(page, key=lambda line: line.top), cache(partial(_full_lines, page))
        for inner, outer in chain(pairwise(lines), pairwise(reversed(lines))):
            if (
                outer in found
                and inner not in found
                and abs(outer.top - inner.top) < _APART * outer.size
                and not _PAGE_NUMBER.fullmatch(outer.text)
                and texts[outer.text] <= (2 if outer in full() else 1)
            ):
                found.discard(outer)
    return found


def _lone_heads(page: list[Line], earlier: list[Line], usual: float) -> list[Line]:
    """Short lines that stand apart at the top or foot, though no other page repeats them.

    They are nearer to the edge than the text is to the side, or else they cut a sentence.
    """
    found: list[Line] = []
    downwards = sorted(page, key=lambda line: line.top)
    for lines in (downwards, downwards[::-1]):
        row = [line for line in lines if abs(line.top - lines[0].top) < line.size]
        if len(row) == len(lines) or _LONE_MARGIN < row[0].depth < 1 - _LONE_MARGIN:
            continue
        outer, rest = row[-1], lines[len(row) :]
        is_text = any(
            _reaches_margin(line)
            or FINAL_STOP.search(line.text)
            or line.size > _HEADING_SIZE * usual
            or line.cell
            for line in row
        )
        ems_apart = abs(rest[0].top - outer.top) / outer.size
        if is_text or ems_apart < 2.5:
            continue
        side = min(min(line.start, line.room) for line in rest)
        if ems_apart > 2 * _MAX_PITCH:  # so far from the text, it may be just within its frame
            side += outer.size
        if outer.clearance < side or (
            outer.depth < _MARGIN / 2 and earlier and _runs_on(earlier[-1], _full_lines(earlier))
        ):
            found += row
    return found


def _in_reading_order(page: list[Line]) -> list[Line]:
    """The order of drawing, but for lines drawn upwards, and columns drawn across the page."""
    stacks: list[list[Line]] = []
    for line in page:
        if stacks and _is_below(line, stacks[-1][-1]):
            stacks[-1].append(line)
        else:
            stacks.append([line])
    page = [line for stack in stacks for line in (stack[::-1] if len(stack) > 2 else stack)]
    edges = Counter(round(line.end) for line in _full_lines(page))
    for edge in sorted(edge for edge, _ in edges.most_common(_MAX_EDGES)):
        page = list(_parted_at(edge, page))
    return page


def _parted_at(edge: float, page: list[Line]) -> Iterator[Line]:
    """Where running text ends at `edge` and alternates with what is beyond, it comes first."""
    for _, group in groupby(page, lambda line: line.start < edge < line.end - 2 * line.size):
        lines = list(group)
        left = [a for a, b in pairwise(lines) if a.start < edge <= b.start]
        full = [line for line in left if line.end > edge - 2 * line.size]
        # The cells of a table alternate too, but no sentence goes on from one row to the next.
        is_prose = any(_INNER_STOP.search(a.text) and not FINAL_STOP.search(a.text) for a in full)
        if is_prose and len(full) > max(2, len(left) / 2):
            lines.sort(key=lambda line: line.start >= edge)
        yield from lines


def _footnotes(page: list[Line], usual: float, *, is_note_cut: bool) -> set[Line]:
    """Lines that start with a mark at the foot of a column, and are set apart as notes.

    They are small, or cut a sentence, or stand under a rule and answer a raised mark. There, too,
    a note goes on that the last page cut.
    """
    found: set[Line] = set()
    full = cache(partial(_full_lines, page))
    notes: list[Line] = []
    marks = tuple({mark for line in page for mark in line.marks})
    for i, line in enumerate(page):
        is_small = line.size < _NOTE_SIZE * usual
        is_expected = line.text.startswith(marks) or (is_note_cut and line.depth > 0.5)
        if line.is_under_rule and not line.cell and is_expected:
            notes = [line]
        elif notes and (is_small or line.size < notes[0].size / _NOTE_SIZE):
            notes.append(line)
        elif line.depth > 0.5 and is_small and _NOTE_MARK.match(line.text):
            notes = [line]
        elif line.depth > 0.5 and i > 1 and (is_small or _PLAIN_NOTE_MARK.match(line.text)):
            pitch = page[i - 1].top - page[i - 2].top
            is_apart = line.top - page[i - 1].top > 1.25 * pitch > 0
            notes = [line] if is_apart and _runs_on(page[i - 1], full()) else []
        else:
            notes = []
        if i + 1 == len(page) or page[i + 1].top < line.top - 2 * line.size:
            found.update(notes)
            notes = []
    return found


def _add_notes(notes: list[list[Line]], page: list[Line], footnotes: set[Line]) -> None:
    """Add the lines of each footnote, whose mark is taken off."""
    marks = [mark for line in page if line not in footnotes for mark in line.marks]
    lines = [line for line in page if line in footnotes]
    full = _full_lines(lines)
    for line in lines:
        # Only the mark in the text tells where 1 ends and 2020年 starts.
        mark = next((mark for mark in marks if line.text.startswith(mark)), None)
        is_open = bool(notes) and _runs_on(notes[-1][-1], full)
        if mark:
            marks.remove(mark)
            line.text = line.text.removeprefix(mark).lstrip(".)） ") or line.text
        elif not is_open and _NOTE_MARK.match(line.text):
            line.text = _NOTE_MARK.sub("", line.text) or line.text
        elif notes and (line is not lines[0] or line.is_under_rule):
            notes[-1].append(line)
            continue
        notes.append([line])


def _runs_on(line: Line, full: set[Line]) -> bool:
    return line in full and not FINAL_STOP.search(line.text)


def _groups(lines: list[Line], usual_weight: int) -> Iterator[tuple[str, Line, bool]]:
    """Each paragraph's text and last line, and whether its weight makes it a heading."""
    full = _full_lines(lines)
    headings = _heavy_headings(lines, full, usual_weight)
    # Some programs end every line with a space.
    are_spaces_real = sum(bool(line.last_space) for line in full) <= max(2, len(full) / 2)
    pieces: list[str] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        pieces.append(line.text)
        joint = None
        if following and (line in headings) == (following in headings):
            joint = _joint(line, following, is_full=line in full)
        if joint is None:
            text = _WORD_BREAK.sub("", "".join(pieces)).replace(_HYPHEN, "-")
            yield _CONTROL.sub("", text), line, line in headings
            pieces = []
        else:
            pieces.append(joint or line.last_space * are_spaces_real)


def _heavy_headings(lines: list[Line], full: set[Line], usual_weight: int) -> set[Line]:
    """One or two lines of bold or gothic type that stand between sentences."""
    found: set[Line] = set()
    if all(line.weight <= usual_weight for line in lines):
        return found
    repeats = Counter(line.text for line in lines)  # as a speaker's name does
    n_stops = accumulate((bool(FINAL_STOP.search(line.text)) for line in lines), initial=0)
    stretches = [
        list(group)
        for _, group in groupby(lines, lambda a: (a.weight, round(a.size), next(n_stops)))
    ]
    for before, stretch in zip([None, *stretches], stretches[:-1], strict=False):
        if (
            stretch[0].weight > usual_weight
            and len(stretch) <= 2
            and not (before and _runs_on(before[-1], full))
            and not (stretch[-1] in full or _PERIOD.search(stretch[-1].text))
            and not any(a.cell or "。" in a.text or repeats[a.text] > 1 for a in stretch)
        ):
            found.update(stretch)
    return found


def _joint(line: Line, following: Line, *, is_full: bool) -> str | None:
    """What stands between two lines of one paragraph. With a line break, the splitter judges."""
    is_below = _is_below(line, following)
    is_next_column = following.top < line.top - line.size or following.depth < line.depth - 0.3
    # The rest of a footnote may stand at the same place on the next page.
    is_next_column |= following.top < line.top + 1 and abs(following.start - line.start) < line.size
    is_item = _OPENER.match(following.text) and not (
        is_full and _CUT_BRACKET.search(f"{line.text}\n{following.text}")
    )
    if abs(line.size - following.size) > 0.05 * line.size or is_item:
        return None
    if line.cell != following.cell and not (is_next_column and _reaches_margin(line)):
        return None
    if line.text.endswith(_HYPHEN):
        return ""
    if FINAL_STOP.search(line.text):
        is_wrapped = is_full and is_below and following.start < line.start + line.size / 2
        is_joined = is_wrapped and not _LABEL.match(following.text)
        return gap(line.text, following.text) if is_joined else None
    if is_below or is_next_column:
        if (
            is_full
            or _lacked_room(line, following)
            or (line.text[-1].isascii() and re.match("[a-z]", following.text))
        ):
            return gap(line.text, following.text)
        if is_below:
            return "\n"
    return None


def _lacked_room(line: Line, following: Line) -> bool:
    """Whether a line was cut short by a Latin word, which moves down whole."""
    word = _LATIN_WORD.match(following.text)
    return (
        word is not None
        and line.end - line.start > _MIN_COLUMN * line.size
        and 0 < following.end - line.end < (0.6 * word.end() + 1) * line.size
        and not FINAL_STOP.search(following.text)
    )


def _full_lines(lines: list[Line]) -> set[Line]:
    """Those that end at the edge of their column: a margin, a rule, or where many lines end."""
    wide = [line for line in lines if line.end - line.start > _MIN_COLUMN * line.size]
    ends = Counter(round(line.end / line.size) for line in wide if not FINAL_STOP.search(line.text))
    full = {
        line
        for line in wide
        if _reaches_margin(line)
        or sum(ends[round(line.end / line.size) + step] for step in (-1, 0, 1)) > 2
    }
    for upper, lower in pairwise(lines):
        if _is_below(upper, lower) and upper.size < _HEADING_SIZE * lower.size:
            shorter, longer = sorted((upper, lower), key=lambda line: line.end)
            if longer.end - shorter.end > 3 * shorter.size and not _reaches_margin(shorter):
                full.discard(shorter)
    return full | {line for line in lines if line.cell and line.cell[1] - line.end < 2 * line.size}


def _reaches_margin(line: Line) -> bool:
    """Whether it is about as far from the right edge as from the left, and is not centred."""
    return line.room < line.start + 2 * line.size and line.end - line.start > 2 * line.room


def _is_below(line: Line, following: Line) -> bool:
    is_near = line.size / 2 < following.top - line.top < _MAX_PITCH * line.size
    return is_near and following.start < line.end and line.start < following.end + 2 * line.size
