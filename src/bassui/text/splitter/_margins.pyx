"""The margin that a run of lines was wrapped at, if any.

Each line that stops in mid-sentence votes for the margins that would have broken it there: those
that hold the line, but not the next word as well. The winner stands if few lines run past it and
its voters read as prose, which a list of like items does not.
"""

from cpython.unicode cimport Py_UNICODE_ISLOWER
from libc.string cimport memset

from bassui.text._characters cimport (
    CLOSER,
    COMMA,
    OPENER,
    SPACE,
    STOP,
    Text,
    at,
    count_ambiguous,
    count_spaced_words,
    display_width,
    ends_in_predicate,
    find,
    has_at,
    has_full_stop,
    has_japanese,
    is_a,
    is_hiragana,
    is_unspaced,
    only_closes,
    only_opens,
    opens_address,
    part,
)
from bassui.text.splitter._lines cimport Line, content
from bassui.text.splitter._phrases cimport ends_in_mood, ends_politely
from bassui.text.splitter._stops cimport continues


cdef enum:
    NARROWEST = 16  # margins, in columns
    WIDEST = 200
    WIDEST_USUAL = 100
    LONGEST_WORD = 40
    MANY_VOTES = 4  # enough to trust a margin to the column
    # Addresses, tables and hand edits run past a real margin, but only now and then.
    VOTES_PER_LONG_LINE = 4
    # A program leaves room for the next word only where it judges a character's width otherwise.
    VOTES_PER_INEXACT = 8
    LINES_PER_VOTE = 3  # at most, where the breaks themselves show little
    VOTES_PER_SIGN = 3  # likewise: a sign is a cut word or an unfinished clause
    SIZE_PER_SLACK = 16  # people who wrap by eye stray further from a wider margin
    SLACKS_IF_CUT = 3  # how much shorter a line may be if its break is plainly in mid-sentence
    FEW_LINES = 8  # among more, one vote for a very wide margin is chance
    CLAUSE_WORDS = 7  # in a spaced script; headings and list items are shorter

cdef str AFTER_PREDICATES = "が、 ので のに けど けれど し、 か。 ね。 よう ん ござ ませ"
cdef str SENTENCE_OPENINGS = "あ お こ そ ど ま なお ほか しかし さらに ただ でも ところ"


cdef inline int measure_of(Text words, Measure measure) noexcept:
    cdef Py_ssize_t length = words.last - words.first
    if length > 2 * WIDEST:
        return 2 * WIDEST
    return display_width(&words) if measure == COLUMNS else length


cdef inline int line_size(const Text *text, const Line *line, Measure measure) noexcept:
    return measure_of(part(text, line.start - line.lead - line.indent, line.end), measure)


cdef int next_word_size(const Text *text, const Line *line, Measure measure) noexcept:
    """The room that `line` would have needed for the first word of the line below."""
    cdef Text below = content(text, line + 1)
    cdef Py_ssize_t i = below.first, limit = min(below.last, below.first + LONGEST_WORD)
    while i < limit and not is_unspaced(at(text, i)) and not is_a(at(text, i), SPACE):
        i += 1
    cdef bint spaced = i > below.first or at(text, line.end) in " \u3000"
    i = max(i, below.first + 1)
    while i < limit and is_a(at(text, i), STOP | COMMA | CLOSER):  # these may not open a line
        i += 1
    cdef Text word = part(text, below.first, i), words = content(text, line)
    if measure == CHARACTERS:
        return measure_of(word, measure) + spaced
    cdef Py_ssize_t doubt = count_ambiguous(&words) + count_ambiguous(&word)
    return measure_of(word, measure) + spaced + min(doubt, LONGEST_WORD)


cdef inline int slack(int size, Measure measure) noexcept:
    """How far from the margin a line may end and still be of about that size."""
    # One character at the least, which is two columns, and a third for a hanging half-width mark.
    return (3 if measure == COLUMNS else 1) + size // SIZE_PER_SLACK


cdef inline bint may_vote(const Line *line) noexcept:
    return not (line.ends_block or line.is_closed or line[1].is_item or line[1].opens_turn)


cdef inline bint is_strict(const Margin *margin) noexcept:
    """Whether a program did the wrapping, so that a line with room left ends its paragraph."""
    cdef int n_inexact = margin.votes - margin.exact_votes
    return margin.votes >= MANY_VOTES and VOTES_PER_INEXACT * n_inexact <= margin.votes


cdef bint leaves_bracket_open(const Text *text, const Line *line) noexcept:
    cdef Text words = content(text, line)
    cdef Py_ssize_t i = find(&words, words.first, OPENER | CLOSER), depth = 0
    while i < words.last:
        depth = max(0, depth + only_opens(at(text, i)) - only_closes(at(text, i)))
        i = find(&words, i + 1, OPENER | CLOSER)
    return depth > 0


cdef bint is_cut(const Text *text, const Line *line) noexcept:
    """Whether the characters around the break after `line` suggest the middle of a sentence."""
    cdef Py_UCS4 last = at(text, line.end - 1), first = at(text, line[1].start)
    if is_a(last, COMMA) or last in "をがはのっ" or leaves_bracket_open(text, line):
        return True
    if is_a(last, CLOSER):
        return first in "とっをがはのに" and continues(text, line[1].start)
    if is_hiragana(first):
        return not has_at(text, line[1].start, SENTENCE_OPENINGS)
    return first in "ーッャュョァィゥェォン々" or (
        Py_UNICODE_ISLOWER(first) and not opens_address(text, line[1].start)
    )


cdef bint is_unfinished(const Text *words) noexcept:
    """Whether a line opens a clause and leaves it open, as no heading or list item does."""
    cdef Py_ssize_t i
    cdef bint has_subject = False
    if not has_japanese(words):
        return count_spaced_words(words) >= CLAUSE_WORDS
    for i in range(words.first + 1, words.last):
        if at(words, i) == "\u3000":
            return False
        has_subject = has_subject or at(words, i) in "はが、"
    return has_subject and not (ends_in_predicate(words) or is_a(at(words, i), CLOSER))


cdef Margin elect(
    const Text *text, const Line *lines, Py_ssize_t n_lines, Measure measure
) noexcept:
    """The margin with the most votes. A line that fits it exactly votes twice."""
    cdef int steps[4 * WIDEST]  # the votes for each size, less those for the size before
    cdef Margin margin = Margin(measure, 0, 0, 0)
    cdef int narrowest = NARROWEST if measure == COLUMNS else NARROWEST // 2
    cdef int size, reach, top = 0, votes = 0, most = 0
    cdef Py_ssize_t i
    for i in range(n_lines):
        if not may_vote(&lines[i]):
            continue
        size = line_size(text, &lines[i], measure)
        if not narrowest <= size <= WIDEST:
            continue
        if top == 0:
            memset(steps, 0, sizeof(steps))
        reach = size + next_word_size(text, &lines[i], measure)
        steps[size - slack(size, measure)] += 1
        steps[size] += 1
        steps[reach] -= 1
        steps[reach + slack(size, measure)] -= 1
        top = max(top, size + 1)
    for size in range(top):
        votes += steps[size]
        if votes >= most and votes > 0:
            most, margin.size = votes, size
    return margin


cdef Margin find_margin(
    const Text *text, const Line *lines, Py_ssize_t n_lines, Measure measure
) noexcept:
    cdef Margin margin = elect(text, lines, n_lines, measure)
    cdef Margin none = Margin(measure, 0, 0, 0)
    cdef int leeway = slack(margin.size, measure), size, reach
    cdef Py_ssize_t i, n_open = 0, n_long = 0, n_cut = 0, n_unfinished = 0, n_columns = 0
    cdef bint has_stop = False
    cdef Text words, below
    if margin.size == 0:
        return none
    for i in range(n_lines):
        words = content(text, &lines[i])
        if words.last - words.first > margin.size + leeway:
            n_long += not opens_address(&words, words.first)
        else:
            n_open += may_vote(&lines[i])
    if n_open <= VOTES_PER_LONG_LINE * n_long:  # most unwrapped text leaves here, unread
        return none

    n_long = 0
    for i in range(n_lines):
        words = content(text, &lines[i])
        size = line_size(text, &lines[i], measure)
        if size > margin.size + leeway:
            n_long += not opens_address(&words, words.first)
        elif may_vote(&lines[i]):
            reach = size + next_word_size(text, &lines[i], measure)
            if reach + leeway > margin.size:
                below = content(text, &lines[i + 1])
                margin.votes += 1
                margin.exact_votes += size <= margin.size < reach
                if is_cut(text, &lines[i]) or (
                    has_full_stop(&words) and not is_a(at(text, words.last - 1), CLOSER)
                ):
                    n_cut += 1
                else:
                    n_unfinished += is_unfinished(&words)
                n_columns += display_width(&words)
                has_stop = has_stop or lines[i + 1].is_closed or has_full_stop(&below)
    if not has_stop or margin.votes <= VOTES_PER_LONG_LINE * n_long:
        return none
    if n_columns < NARROWEST * margin.votes:
        return none
    if margin.votes == 1 and n_columns > WIDEST_USUAL and n_lines > FEW_LINES:
        return none  # the longest of many paragraphs, which happens to lack its stop
    # Half of the breaks are in mid-sentence, or enough are and a program did the wrapping.
    if 2 * n_cut >= margin.votes or (n_cut >= MANY_VOTES and is_strict(&margin)):
        return margin
    # With few signs at the breaks themselves, it takes a fair share of the lines.
    if LINES_PER_VOTE * margin.votes < n_lines or n_columns < 2 * NARROWEST:
        return none
    if n_unfinished and VOTES_PER_SIGN * (n_cut + n_unfinished) >= margin.votes:
        return margin
    return none


cdef Margin best_margin(const Text *text, const Line *lines, Py_ssize_t n_lines) noexcept:
    cdef Margin by_width = find_margin(text, lines, n_lines, COLUMNS)
    cdef Margin by_length = find_margin(text, lines, n_lines, CHARACTERS)
    if by_length.votes + by_length.exact_votes > by_width.votes + by_width.exact_votes:
        return by_length
    return by_width


cdef bint reaches(const Text *text, const Line *line, const Margin *margin, bint in_item) noexcept:
    """Whether `line` was broken by the margin. `in_item`: its paragraph is a list item."""
    if margin.size == 0:
        return False
    cdef int size = line_size(text, line, margin.measure)
    cdef int room = margin.size - size - next_word_size(text, line, margin.measure)
    cdef int leeway = slack(margin.size, margin.measure)
    cdef bint strict = is_strict(margin), is_indented = line[1].indent > line.indent and not in_item
    cdef Text words = content(text, line), below = content(text, line + 1)
    if size > margin.size + leeway:
        return False
    if is_indented and strict and line[1].indent == 1 and at(text, below.first - 1) == " ":
        is_indented = not has_japanese(&below)  # a space that fell after the wrap
    if line.is_closed:
        return room < 0 and not line[1].is_item and not is_indented
    if line[1].is_item:
        # A middle dot or a number that opens one line in the midst of a paragraph is no bullet.
        return room < 0 and strict and not in_item and (line[1].ends_block or not line[2].is_item)
    if is_indented:
        return room < 0 and strict and not is_a(at(text, line.end - 1), CLOSER)
    if not strict and at(text, line.end - 1) in "」』" and is_hiragana(at(text, line.end - 2)):
        return room < leeway and is_cut(text, line)  # speech ends paragraphs with no stop
    if not strict and (ends_politely(&words) or ends_in_mood(&words)):
        return room < leeway and (
            continues(text, below.first) or has_at(text, below.first, AFTER_PREDICATES)
        )
    if room < (0 if strict else leeway):
        return True
    if room < (leeway if strict else SLACKS_IF_CUT * leeway):
        return is_cut(text, line)
    return leaves_bracket_open(text, line)


cdef bint fills(const Text *text, const Line *line, const Margin *margin) noexcept:
    """Whether `line` ends at the very column where a program cut every line."""
    return is_strict(margin) and line_size(text, line, margin.measure) == margin.size


cdef bint shares(
    const Text *text, const Line *lines, Py_ssize_t n_lines, const Margin *margin
) noexcept:
    """Whether any line of a block was broken by `margin`."""
    cdef Py_ssize_t i
    for i in range(n_lines - 1):
        if may_vote(&lines[i]) and reaches(text, &lines[i], margin, False):
            return True
    return False
