"""Text to sentences: the entry point of the native splitter."""

from cpython.mem cimport PyMem_Free
from libc.stdint cimport INT32_MAX, int32_t
from libc.string cimport memset

from bassui.text.splitter._buffer cimport Buffer, extend
from bassui.text._characters cimport SPACE, Text, at, copy, part, skip_back, view
from bassui.text._layout cimport (
    END,
    HEADING,
    IS_PROSE,
    ITEM,
    KIND,
    LEAD,
    N_ROWS,
    OTHER,
    PARAGRAPH,
    PROSE,
    SECTION,
    SIGNATURE,
    SPEAKER,
    START,
    cells_of,
    new_layout,
)
from bassui.text.splitter._headings cimport (
    Outline,
    is_addressee,
    is_heading,
    is_terse_message,
    opens_with_title,
    reads_as_statement,
)
from bassui.text.splitter._lines cimport PARAGRAPH_END, SPACED_WRAP, Line, read_lines
from bassui.text.splitter._mail cimport mark_replies, mark_signature
from bassui.text.splitter._prose cimport (
    BODY,
    ENTRY,
    LABEL,
    POINT,
    Context,
    Role,
    enter_section,
    is_prose,
    paragraph_role,
    read_context,
)
from bassui.text.splitter._sentences cimport find_starts
from bassui.text.splitter._speakers cimport (
    Turn,
    before_turns,
    mark_credits,
    mark_turns,
    speaker_number,
    speaker_of,
)
from bassui.text.splitter._wraps cimport mark_wraps

from bassui.errors import LimitError


cdef struct Work:
    Buffer lines  # Line
    Buffer unwrapped  # Py_UCS4: the current paragraph, if it has several lines
    Buffer origins  # int32: where each character of `unwrapped` stands in the text
    Buffer starts  # int32: of the current paragraph's sentences, after the first
    Buffer columns  # int32[N_ROWS]: one a sentence


cdef struct Paragraph:
    Text words  # after the lead, which stands right before them
    const int32_t *origins  # NULL where the positions of `words` are those of the text itself
    const Line *line  # its first
    Role role
    int number
    int section
    int speaker


cdef int apply_blocks(list blocks, Line *lines, Py_ssize_t n_lines, dict speakers) except -1:
    """Give the lines what markup says of them."""
    cdef Py_ssize_t i = 0, start, end
    cdef int kind
    for start, end, kind, name in blocks:
        while i < n_lines and lines[i].start < end:
            if lines[i].start >= start:
                lines[i].kind = kind or lines[i].kind
                if name:
                    lines[i].speaker = speaker_number(speakers, name, None)
            i += 1
    return 0


cdef int unwrap(const Text *text, const Line *line, Work *work, Text *paragraph) except -1:
    """Point `paragraph` at a copy, without the wraps, of the paragraph that opens with `line`."""
    cdef Py_ssize_t i, length, start = line.start - line.lead
    cdef Py_UCS4 *characters
    cdef int32_t *origins
    work.unwrapped.count = work.origins.count = 0
    while True:
        length = line.end - start + (line.joint == SPACED_WRAP)
        characters = <Py_UCS4 *>extend(&work.unwrapped, length, sizeof(Py_UCS4))
        origins = <int32_t *>extend(&work.origins, length, sizeof(int32_t))
        for i in range(length):
            characters[i], origins[i] = at(text, start + i), start + i
        if line.joint == SPACED_WRAP:
            characters[length - 1] = " "
        elif line.joint == PARAGRAPH_END:
            paragraph[0] = Text(work.unwrapped.items, sizeof(Py_UCS4), 0, work.unwrapped.count)
            return 0
        line += 1
        start = line.start


cdef Role classify(
    const Text *text, const Text *words, Line *line, Context *context, Outline *outline,
    bint is_last,
) noexcept:
    """Settle the kind of the paragraph that opens with `line`, and return its role."""
    if line.kind == HEADING:
        enter_section(words, True, context)
        return ENTRY
    if line.kind not in (PROSE, ITEM):
        return ENTRY if line.kind == OTHER and (line.opens_turn or not line.is_closed) else BODY
    cdef bint is_peer = outline.marks >> line.mark & 1, in_links = context.in_links
    cdef Role role = paragraph_role(words, line, context, is_last)
    if line.kind == ITEM or line.speaker >= 0:
        return role
    if line > outline.first:
        if (line - 1).opens_turn and (line - 1).is_alone and not line.mark:
            return BODY
        if role == LABEL and not is_last and is_terse_message(text, line):
            return BODY
    elif line + 1 < outline.end and is_addressee(text, line):
        role = LABEL
    elif role == LABEL and line.ends_block and reads_as_statement(words):
        role = BODY
    if (is_peer or role != ENTRY or not in_links) and is_heading(text, line, role == BODY, outline):
        line.kind = HEADING
        enter_section(words, is_peer, context)
        return ENTRY
    if line.is_item and not context.in_links:
        line.kind = ITEM
    elif role not in (BODY, POINT):
        line.kind = OTHER
    return role


cdef int add_sentences(const Paragraph *paragraph, Work *work, list texts) except -1:
    cdef const Text *words = &paragraph.words
    cdef Py_ssize_t i, start = words.first, lead = paragraph.line.lead, end, following
    cdef int kind = paragraph.line.kind
    cdef bint may_be_prose = kind in (PROSE, ITEM) and paragraph.role in (BODY, POINT)
    cdef bint is_label = paragraph.line.opens_turn and paragraph.line.is_alone
    cdef int32_t *column
    cdef Text sentence
    work.starts.count = 0
    if paragraph.role in (BODY, LABEL):
        find_starts(words, paragraph.role == BODY, &work.starts)
    for i in range(work.starts.count + 1):
        following = (<int32_t *>work.starts.items)[i] if i < work.starts.count else words.last
        end = skip_back(words, following, SPACE)
        sentence = part(words, start, end)
        start -= lead
        texts.append(copy(words, start, end))
        column = <int32_t *>extend(&work.columns, 1, N_ROWS * sizeof(int32_t))
        column[START] = paragraph.origins[start] if paragraph.origins else start
        column[END] = paragraph.origins[end - 1] + 1 if paragraph.origins else end
        column[PARAGRAPH] = paragraph.number
        column[IS_PROSE] = may_be_prose and (paragraph.role == POINT or is_prose(&sentence))
        column[KIND] = OTHER if kind == PROSE and not column[IS_PROSE] else kind
        column[SECTION] = -1 if kind == SIGNATURE else paragraph.section
        column[SPEAKER] = paragraph.speaker
        column[LEAD] = end - start if is_label else lead
        start, lead = following, 0
    return 0


cdef list cut_lines(const Text *text, Line *lines, Py_ssize_t n_lines, Work *work, list headings):
    cdef list texts = []
    cdef Py_ssize_t i
    cdef Line *line = lines
    cdef Paragraph paragraph
    mark_wraps(text, lines, n_lines)
    mark_signature(text, lines, n_lines)
    cdef Context context = read_context(text, lines, n_lines)
    cdef Outline outline = Outline(lines, lines + n_lines, 0, 0)
    cdef Turn turn = before_turns(lines, n_lines)
    paragraph.number, paragraph.section = 0, -1
    for i in range(n_lines):
        if lines[i].joint != PARAGRAPH_END:
            continue
        if line == &lines[i]:
            paragraph.words, paragraph.origins = part(text, line.start, line.end), NULL
        else:
            unwrap(text, line, work, &paragraph.words)
            paragraph.words.first, paragraph.origins = line.lead, <int32_t *>work.origins.items
        paragraph.line = line
        paragraph.role = classify(
            text, &paragraph.words, line, &context, &outline, i + 1 == n_lines
        )
        paragraph.section += line.kind == HEADING
        paragraph.speaker = speaker_of(&paragraph.words, line, &turn)
        add_sentences(&paragraph, work, texts)
        if line.kind == HEADING:
            headings.append(texts[len(texts) - 1])
        line = &lines[i + 1]
        paragraph.number += 1
    return texts


cdef bytes make_layout(const Buffer *columns):
    cdef bytes layout = new_layout(columns.count)
    cdef int32_t *cells = cells_of(layout)
    cdef Py_ssize_t row, i
    for i in range(columns.count):
        for row in range(N_ROWS):
            cells[row * columns.count + i] = (<int32_t *>columns.items)[i * N_ROWS + row]
    return layout


def split_text(text not None, bint find_title, list blocks):
    """Return the title or None, the text of each sentence, the layout, the headings, the speakers.

    A block is a start, an end, the code of a kind and a speaker or None. The speakers map each name
    to its number and its label.
    """
    if not isinstance(text, str):  # a typed argument would refuse subclasses, such as NumPy's
        raise TypeError(f"text must be a str; got {type(text).__name__}")
    cdef Text whole = view(<str>text)
    cdef Work work
    cdef Line *lines
    cdef Py_ssize_t n_lines
    cdef list headings = []
    cdef dict speakers = {}
    if whole.last > INT32_MAX:
        raise LimitError(f"a text can have {INT32_MAX:,} characters at most; cut it into parts")
    memset(&work, 0, sizeof(work))
    try:
        read_lines(&whole, &work.lines)
        lines, n_lines, title = <Line *>work.lines.items, work.lines.count, None
        if n_lines == 0:
            return None, [], make_layout(&work.columns), headings, speakers
        if blocks:
            apply_blocks(blocks, lines, n_lines, speakers)
        mark_replies(&whole, lines, n_lines)
        mark_turns(&whole, lines, n_lines, speakers)
        mark_credits(&whole, lines, n_lines, speakers)
        if find_title and opens_with_title(&whole, lines, n_lines):
            title = (<str>text)[lines.start - lines.lead:lines.end]
            lines, n_lines = lines + 1, n_lines - 1
        texts = cut_lines(&whole, lines, n_lines, &work, headings)
        return title, texts, make_layout(&work.columns), headings, speakers
    finally:
        PyMem_Free(work.lines.items)
        PyMem_Free(work.unwrapped.items)
        PyMem_Free(work.origins.items)
        PyMem_Free(work.starts.items)
        PyMem_Free(work.columns.items)
