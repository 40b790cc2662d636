"""Where a paragraph is cut into sentences.

One pass notes every cut, and a closing bracket takes back those made since its opener. So a
bracket that never closes hides nothing, and needs no looking ahead.
"""

from libc.stdint cimport int32_t
from libc.string cimport memmove

from bassui.text.splitter._buffer cimport Buffer, extend
from bassui.text._characters cimport (
    CLOSER,
    COMMA,
    MOOD,
    OPENER,
    SPACE,
    STOP,
    Text,
    at,
    find,
    has_at,
    has_full_stop,
    has_japanese,
    has_word,
    is_a,
    is_common_letter,
    is_digit,
    is_emoji,
    is_spaced,
    only_closes,
    only_opens,
    part,
    skip,
)
from bassui.text.splitter._informal cimport (
    ends_at_mood,
    ends_at_space,
    ends_unmarked,
    face_end,
    mood_end,
)
from bassui.text.splitter._phrases cimport is_face
from bassui.text.splitter._stops cimport (
    continues,
    ends_after_quotation,
    ends_sentence,
    has_spaced_dots,
)


cdef enum:
    DEEPEST = 16  # open brackets remembered
    LONGEST_QUOTATION = 400  # characters; a longer one is a passage, with sentences of its own
    LONGEST_ASIDE = 12
    # Stretches with no mark or space are searched for endings from these lengths on: the first
    # where the paragraph has no stops, and the second, without a comma either, in any.
    SHORTEST_UNMARKED = 16
    SHORTEST_RUN_ON = 100


cdef struct Place:
    Py_ssize_t position
    Py_ssize_t n_cuts  # made before it


cdef struct Opener:
    Py_UCS4 family
    Place place
    Place row  # of the first in a row of brackets: 「…」「…」


cdef struct Scan:
    const Text *paragraph
    Text rest  # from the start of the current sentence on
    Buffer *cuts  # int32: where each sentence after the first starts
    Opener openers[DEEPEST]
    int depth
    Place row  # of the brackets closed last
    Py_ssize_t row_end
    bint is_informal  # a space, an emoji or a face may end a sentence


cdef inline Py_UCS4 family(Py_UCS4 bracket) noexcept:
    """One character for all brackets that pair up, since people mix their widths."""
    if bracket in "「」｢｣":
        return "「"
    if bracket in "（）()":
        return "("
    if bracket in "［］[]":
        return "["
    if bracket in "｛｝{}":
        return "{"
    if bracket in '“”"＂〝〟〞':
        return '"'
    if bracket == "»":
        return "«"
    return <int>bracket & ~1  # the other pairs are neighbours, the opener even


cdef inline int cut(Scan *scan, Py_ssize_t end) except -1:
    scan.rest.first = skip(scan.paragraph, end, SPACE)
    (<int32_t *>extend(scan.cuts, 1, sizeof(int32_t)))[0] = scan.rest.first
    return 0


cdef inline void keep_cuts(Scan *scan, Py_ssize_t n_cuts) noexcept:
    """Take back all cuts but the first `n_cuts`."""
    if n_cuts < scan.cuts.count:
        scan.cuts.count = n_cuts
        scan.rest.first = (
            (<int32_t *>scan.cuts.items)[n_cuts - 1] if n_cuts else scan.paragraph.first
        )


cdef inline int find_opener(const Scan *scan, Py_UCS4 closer) noexcept:
    """The depth of the bracket that `closer` would close, or -1."""
    cdef int depth = scan.depth - 1
    cdef Py_UCS4 wanted = family(closer)
    while depth >= 0 and scan.openers[depth].family != wanted:
        depth -= 1
    return depth


cdef void open_bracket(Scan *scan, Py_ssize_t i) noexcept:
    if scan.depth == DEEPEST:
        scan.depth -= 1
        memmove(scan.openers, &scan.openers[1], scan.depth * sizeof(Opener))
    cdef Opener *opener = &scan.openers[scan.depth]
    opener.family = family(at(scan.paragraph, i))
    opener.place = opener.row = Place(i, scan.cuts.count)
    if i == scan.row_end:
        opener.row = scan.row
    scan.depth += 1


cdef bint is_aside(const Text *text, Py_ssize_t opener, Py_ssize_t end) noexcept:
    """Whether the brackets comment on the sentence before them: (笑), (^^) or a note's [1]."""
    cdef Text inside = part(text, opener + 1, end - 1)
    if is_face(text, opener, end):
        return True
    if end - opener > LONGEST_ASIDE or is_a(at(text, opener - 1), SPACE):
        return False
    if at(text, opener) == "[":
        return is_digit(at(text, inside.first)) or has_at(text, inside.first, "注 要出典")
    return at(text, opener) in "(（" and not has_word(&inside)


cdef int close_bracket(Scan *scan, int depth, Py_ssize_t end) except -1:
    cdef const Text *text = scan.paragraph
    cdef Opener opener = scan.openers[depth]
    cdef Py_ssize_t start = opener.place.position
    cdef bint joins_last_sentence
    scan.depth = depth
    if end - start > LONGEST_QUOTATION:
        joins_last_sentence = scan.rest.first == end - 1
    else:
        keep_cuts(scan, opener.place.n_cuts)
        scan.row, scan.row_end = opener.row, end
        joins_last_sentence = (
            scan.rest.first == start and scan.cuts.count and is_aside(text, start, end)
        )
    if joins_last_sentence:
        keep_cuts(scan, scan.cuts.count - 1)
        if not continues(text, end):
            cut(scan, face_end(text, end))
    elif scan.is_informal and is_face(text, start, end):
        if ends_at_mood(&scan.rest, start, face_end(text, end)):
            cut(scan, face_end(text, end))
    elif opener.row.n_cuts < opener.place.n_cuts and continues(text, end):
        if end - opener.row.position <= LONGEST_QUOTATION:  # 「はい。」「いいえ。」と答えた。
            keep_cuts(scan, opener.row.n_cuts)
    elif end - start <= LONGEST_QUOTATION and not is_common_letter(at(text, end - 2)):
        if ends_after_quotation(&scan.rest, start, end):
            cut(scan, end)
    return 0


cdef Py_ssize_t tail_end(const Scan *scan, Py_ssize_t i) noexcept:
    """Pass what trails a mark: more marks, emoji, and brackets that close nothing."""
    cdef Py_UCS4 c
    while True:
        c = at(scan.paragraph, i)
        if only_closes(c) or (c in "'\"”" and is_a(at(scan.paragraph, i + 1), SPACE)):
            if find_opener(scan, c) >= 0:
                return i
        elif c == " " and (
            has_spaced_dots(scan.paragraph, i - 1) or has_spaced_dots(scan.paragraph, i - 3)
        ):
            pass
        elif not (is_a(c, STOP) or is_emoji(c) or c == "’"):
            return i
        i += 1


cdef int read_bracket(Scan *scan, Py_ssize_t i) except -1:
    cdef Py_UCS4 c = at(scan.paragraph, i), before = at(scan.paragraph, i - 1)
    cdef bint may_open = is_a(c, OPENER), may_close = not only_opens(c)
    if may_open and may_close:  # a straight quotation mark faces its words, or means inches: 27"
        may_open = not is_spaced(before)
        may_close = not (is_a(before, SPACE) and is_spaced(at(scan.paragraph, i + 1)))
    cdef int depth = find_opener(scan, c) if may_close else -1
    if depth >= 0:
        close_bracket(scan, depth, i + 1)
    elif may_open:
        open_bracket(scan, i)
    return 0


cdef Py_ssize_t pass_words(Scan *scan, Py_ssize_t start, int marks, bint has_stops) except -1:
    """Find the next of `marks`, cutting any speech on the way that has none of its own."""
    cdef Py_ssize_t i, mark = find(scan.paragraph, start, marks)
    if mark - start < (SHORTEST_RUN_ON if has_stops else SHORTEST_UNMARKED) or not scan.is_informal:
        return mark
    cdef Text stretch = part(scan.paragraph, start, mark)
    cdef bint is_run_on = mark - start >= SHORTEST_RUN_ON and find(&stretch, start, COMMA) == mark
    if is_run_on or not has_stops:
        for i in range(start + 1, mark):
            if ends_unmarked(&scan.rest, i, is_run_on):
                cut(scan, i)
    return mark


cdef int find_starts(const Text *paragraph, bint is_body, Buffer *starts) except -1:
    """Fill `starts` with the start of each sentence after the first, as int32."""
    cdef Scan scan
    scan.paragraph, scan.rest, scan.cuts = paragraph, paragraph[0], starts
    scan.depth, scan.row_end, starts.count = 0, -1, 0
    scan.is_informal = is_body and has_japanese(paragraph)
    cdef int marks = STOP | OPENER | CLOSER | (SPACE | MOOD if scan.is_informal else 0)
    cdef bint has_stops = at(paragraph, paragraph.last - 1) == "。" or has_full_stop(paragraph)
    cdef Py_ssize_t i = pass_words(&scan, paragraph.first, marks, has_stops), end
    cdef Py_UCS4 c
    while i < paragraph.last:
        c, end = at(paragraph, i), i + 1
        if is_a(c, STOP):
            end = tail_end(&scan, end)
            if end < paragraph.last and ends_sentence(&scan.rest, i, end):
                cut(&scan, end)
        elif is_a(c, OPENER | CLOSER):
            read_bracket(&scan, i)
        elif is_a(c, SPACE):
            end = skip(paragraph, end, SPACE)
            if ends_at_space(&scan.rest, i, end, not has_stops):
                cut(&scan, end)
        else:
            end = mood_end(paragraph, i)
            if ends_at_mood(&scan.rest, i, end):
                cut(&scan, end)
        i = pass_words(&scan, max(end, scan.rest.first), marks, has_stops)
    if starts.count and not has_word(&scan.rest):  # a closing dash, say, or nothing at all
        starts.count -= 1
    return 0
