"""Text to lines, and what each shows by itself."""

from libc.stdint cimport uint16_t
from libc.string cimport memset

from bassui.text.splitter._buffer cimport Buffer, extend
from bassui.text._characters cimport (
    BREAK,
    CLOSER,
    SPACE,
    Text,
    at,
    between,
    bullet_end,
    closing_mark,
    find,
    is_a,
    is_digit,
    part,
    skip,
    skip_back,
)
from bassui.text._layout cimport QUOTE
from bassui.text.splitter._labels cimport (
    BARE,
    LIKELY,
    NO_LABEL,
    TIMED,
    is_time,
    likeness,
    next_label,
    read_label,
)
from bassui.text.splitter._phrases cimport ends_in_mood


cdef enum:
    BLOCK = 32  # characters
    LONGEST_HOUR = 5  # as a timetable gives it; a recording has seconds

cdef str SHAPES = "■□◆◇●○◯◎▼▽▲△▶▷►★☆"


cdef Py_ssize_t find_break(const Text *text, Py_ssize_t i) noexcept:
    cdef const uint16_t *block
    cdef uint16_t c, suspect
    cdef int j
    # Japanese is held in two bytes a character. This test of a whole block is vectorized.
    while text.kind == 2 and i + BLOCK <= text.last:
        block, suspect = <const uint16_t *>text.data + i, 0
        for j in range(BLOCK):
            c = block[j]
            suspect |= (c <= 0x0D) | (c == 0x85) | (<uint16_t>(c | 1) == 0x2029)
        if suspect:
            break
        i += BLOCK
    return find(text, i, BREAK)


cdef bint is_rule(const Text *words) noexcept:
    """Whether `words` is a line drawn across the page."""
    cdef Py_ssize_t i
    for i in range(words.first, words.last):
        if at(words, i) not in "-=_*~+─━―—－＝＊＿ー〜═…・/◆◇■□☆★ \u3000":
            return False
    return words.last - words.first >= 2


cdef Mark number_mark(const Text *words) noexcept:
    cdef Py_ssize_t i = words.first, n_parts = 0
    while is_digit(at(words, i)):
        i += 1 + is_digit(at(words, i + 1))
        n_parts += 1
        if at(words, i) not in ".．-":
            break
        i += 1
    if not is_a(at(words, i), SPACE) or between(at(words, i + 1), "a", "z"):  # 3 people came
        return NO_MARK
    return NUMBER if n_parts == 1 else SUBNUMBER


cdef Mark read_mark(const Text *words, bint is_item) noexcept:
    cdef Py_UCS4 c = at(words, words.first), last = at(words, words.last - 1)
    cdef Py_ssize_t i = words.first + 1
    if is_item:
        if is_digit(c):
            return BRACKETED_NUMBER if at(words, bullet_end(words) - 1) in ")）" else NUMBER
        if c in "(（":
            return BRACKETED_NUMBER
        if between(c, "①", "⒛") or between(c, "❶", "➓") or at(words, i) == "、":
            return OTHER_NUMBER
        for i in range(len(SHAPES)):
            if SHAPES[i] == c:
                return <Mark>(SHAPE + i)
        return HASH if c == "#" else DASH
    if is_digit(c):
        return number_mark(words)
    if c == "第":
        while is_digit(at(words, i)) or at(words, i) in "一二三四五六七八九十百":
            i += 1
        i += at(words, i) in "章節部編項"
        if i > words.first + 1 and (i == words.last or at(words, i) in " \u3000:：.．"):
            return CHAPTER
    elif c in "【［[＜<《〈〔":
        if is_digit(at(words, i)) and is_a(at(words, i + 1 + is_digit(at(words, i + 1))), CLOSER):
            return BOXED_NUMBER
        if last in "＞>" or (is_a(last, CLOSER) and find(words, i, CLOSER) == words.last - 1):
            return ENCLOSED
    elif between(c, "Ⅰ", "Ⅻ"):
        return OTHER_NUMBER
    return ENCLOSED if last in ":：" and not ends_in_mood(words) else NO_MARK


cdef int read_quoting(const Text *text, Line *line) noexcept:
    """Move the marks of a quoted reply into the lead of `line`, and return its depth."""
    cdef Text words = content(text, line)
    cdef Py_ssize_t i = words.first
    cdef int depth = 0
    while at(&words, i) in ">＞":
        i, depth = skip(&words, i + 1, SPACE), depth + 1
    if depth == 0 or (depth == 2 and i == words.first + 2 and is_digit(at(&words, i))):
        return 0  # >>1 answers a post
    line.kind = QUOTE
    if i == words.last:
        return -1  # it stands for a blank line
    line.start, line.lead = i, i - words.first
    return depth


cdef void join_name_and_time(const Text *text, Line *line) noexcept:
    """Where they are `line` and the one above, in either order, make them the label of `line`."""
    cdef Line *name = line if line.label.form else line - 1
    cdef Line *time = line - 1 if line.label.form else line
    cdef Text words = content(text, time)
    if name.label.form == BARE and name.label.end == name.end and not time.label.form:
        if not is_time(&words):
            return
        if time.end - time.start > LONGEST_HOUR or likeness(&name.label.name) >= LIKELY:
            line.label = name.label
            line.label.form, line.label.end, (line - 1).label.form = TIMED, line.end, NO_LABEL
            line.label.has_time = line.label.takes_two_lines = True


cdef int read_lines(const Text *text, Buffer *lines) except -1:
    """Add each line that is not blank to `lines`, as a paragraph of its own.

    One that holds several labelled turns, as in a cell of a table, is added as a line for each.
    """
    cdef Py_ssize_t i = text.first, indent = 0, n_breaks = 0, end = i
    cdef int depth = 0, depth_above
    cdef Line *line
    cdef Text words
    cdef Py_UCS4 c
    while i < text.last:
        c = at(text, i)
        if is_a(c, BREAK):
            n_breaks += c != "\n" or at(text, i - 1) != "\r"
            indent = 0
            i += 1
        elif is_a(c, SPACE):
            indent += c != "\ufeff"
            i += 1
        else:
            if end <= i:
                end = skip_back(text, find_break(text, i), SPACE)
            line = <Line *>extend(lines, 1, sizeof(Line))
            memset(line, 0, sizeof(Line))
            line.start, line.end, line.indent = i, end, indent
            line.speaker, line.ends_block = -1, True
            depth_above, depth = depth, read_quoting(text, line)
            if lines.count > 1:
                (line - 1).ends_block = n_breaks > 1 or depth != depth_above or depth < 0
            words = part(text, line.start, line.end)
            if not depth:
                line.label = read_label(&words)
            i = next_label(&words, &line.label) if line.label.form else words.last
            line.end = words.last = skip_back(text, i, SPACE)
            if lines.count > 1:
                join_name_and_time(text, line)
            line.is_closed = closing_mark(&words) >= 0
            line.is_item = bullet_end(&words) > words.first
            line.is_alone = words.last - words.first > 2 and is_rule(&words)
            line.mark = NO_MARK if line.is_alone else read_mark(&words, line.is_item)
            indent = n_breaks = 0
    return 0
