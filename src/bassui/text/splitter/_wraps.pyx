"""Which line breaks are only wraps, and which of those stand for a space."""

from cpython.unicode cimport Py_UNICODE_ISLOWER, Py_UNICODE_ISUPPER

from bassui.text._characters cimport (
    COMMA,
    OPENER,
    SPACE,
    STOP,
    Text,
    at,
    contains,
    copy,
    ends_in_address,
    ends_with,
    find,
    has_at,
    has_full_stop,
    has_japanese,
    is_a,
    is_digit,
    is_hiragana,
    is_japanese,
    is_unspaced,
    is_spaced,
    only_closes,
    only_opens,
    opens_address,
)
from bassui.text.splitter._lines cimport DASH, PARAGRAPH_END, SPACED_WRAP, WRAP, Line, content
from bassui.text.splitter._margins cimport Margin, best_margin, fills, reaches, shares
from bassui.text.splitter._phrases cimport ends_in_mood, ends_plainly, is_courtesy, quotes
from bassui.text.splitter._stops cimport awaits_name


cdef enum:
    LONGEST_ITEM = 32  # characters
    LONGEST_BROKEN = 50  # a line of more characters was not broken by hand
    LONGEST_FRAGMENT = 16

# No heading or list item ends with one of these.
cdef frozenset LEADING_WORDS = frozenset(
    "a an and as at by for from in into is of on or than that the to was were with".split()
)


# What only the middle of a sentence opens with.
cdef str BOUND_WORDS = (
    "を ください 下さい いただ 頂け 頂き いたし 致し おります おりま ございま ます。 ません です。 でしょう"
    " 存じ 申し上げ くださ ほしい しました します して され させて ことに ことが ことを ことと"
    " ので、 ように ような"
)
cdef str CLAUSE_ENDINGS = (
    "ので から けど けれど けれども ですが ますが したが んが だが たく たら なら れば ながら ものの つつ"
    " まして うえ ため ますよう より いただいた 頂いた くださった における に関する に対する による"
    " ような といった"
)
cdef str SHORT_CLAUSE_ENDINGS = "ので けど くて たら れば ながら"
cdef str HEADING_ENDINGS = (
    "について ついては に関して にあたって に当たって に向けて を目指して とは はじめに 初めに 始めに"
    " おわりに 終わりに 最後に さいごに むすびに ちは んは こと もの ども がとう でとう かも まで"
)


cdef bint breaks_clause(const Text *text, const Line *line, bint has_stops) noexcept:
    """Whether a short Japanese line stops where no sentence or heading would."""
    cdef Text words = content(text, line), below = content(text, line + 1)
    cdef Py_UCS4 last = at(text, words.last - 1)
    if max(words.last - words.first, below.last - below.first) > LONGEST_BROKEN:
        return False
    if not is_japanese(last) or line[1].mark or line.mark > DASH or line[1].has_label:
        return False
    if line.mark and line[1].indent <= line.indent:
        return False
    if has_at(&below, below.first, BOUND_WORDS) and not has_at(&below, below.first, "いただいた"):
        return not ends_in_mood(&words) and not ends_with(&words, "です ます ました")
    if not is_hiragana(last) or ends_with(&words, HEADING_ENDINGS):
        return False
    # The line below must carry the sentence on, as the next of a list of names does not.
    if not (
        line[1].is_closed or has_full_stop(&below) or ends_in_mood(&below)
        or is_hiragana(at(text, below.last - 1)) or is_a(at(text, below.last - 1), COMMA)
    ):
        return False
    if last in "をがはのにもと" and not is_hiragana(at(text, words.last - 2)):
        return True
    if not has_stops:  # a break is this writer's stop, even after most clauses
        return last == "を" or (
            words.last - words.first <= LONGEST_FRAGMENT and ends_with(&words, SHORT_CLAUSE_ENDINGS)
            and not contains(&words, "です ます ません")
        )
    if ends_with(&words, CLAUSE_ENDINGS) or (last in "をがはてで" and words.last - words.first > 4):
        return True
    # A clause that has begun, and has no stop, is not over.
    return last in "のにもとしりく" and line[1].is_closed and contains(&words, "、 。")


cdef bint runs_on(const Text *text, const Line *line, bint has_stops) except -1:
    """Whether the sentence plainly goes on after `line`, whatever its width."""
    cdef Text words = content(text, line), below = content(text, line + 1)
    cdef Py_UCS4 last = at(text, line.end - 1), first = at(text, below.first)
    if only_closes(first) or is_a(first, COMMA) or first in "。｡":
        return True
    if line[1].is_item or opens_address(&below, below.first):
        return False
    if first in "とっ" and (line.is_closed or last in "」』"):
        return quotes(&below, below.first)
    if line.is_closed:
        return Py_UNICODE_ISUPPER(first) and awaits_name(&words)
    if is_unspaced(last):
        if is_a(last, COMMA):  # but speech and indented quotations are set on their own lines
            return not is_a(first, OPENER) and line[1].indent <= line.indent
        return only_opens(last) or breaks_clause(text, line, has_stops)
    if not (is_spaced(last) or last in ",;-") or not is_spaced(first):
        return False
    cdef Py_ssize_t space = find(&words, words.first, SPACE)
    if space == words.last or has_japanese(&words) or has_japanese(&below):
        return False
    if Py_UNICODE_ISLOWER(first):
        # Lists have lowercase items too, but those are short and end in no stop.
        return last == "," or line[1].is_closed or has_full_stop(&below) or (
            words.last - words.first >= LONGEST_ITEM
        )
    cdef Py_ssize_t start = words.last
    while is_spaced(at(&words, start - 1)):
        start -= 1
    return copy(text, start, words.last) in LEADING_WORDS


cdef int joint_after(const Text *text, const Line *line, const Margin *margin) noexcept:
    """Whether the wrap after `line` took the place of a space."""
    cdef Text words = content(text, line), below = content(text, line + 1)
    cdef Py_UCS4 last = at(text, line.end - 1), first = at(text, below.first)
    if is_unspaced(last) or is_unspaced(first):
        return WRAP
    if only_closes(first) or is_a(first, COMMA | STOP):
        return WRAP
    if only_opens(last) or last in "…―‥" or first in "…―‥":
        return WRAP
    if at(text, line.end) == " " or line[1].indent > line.indent:
        return SPACED_WRAP
    if last in "-/—" and not is_a(at(text, line.end - 2), SPACE):
        return WRAP
    if not has_japanese(&words) and not has_japanese(&below):
        return SPACED_WRAP
    # Japanese is wrapped at any character, be it inside a number, an address or a Latin word.
    if not is_spaced(last) or not is_spaced(first) or (is_digit(last) and is_digit(first)):
        return SPACED_WRAP if last in ",." and Py_UNICODE_ISUPPER(first) else WRAP
    if ends_in_address(&words):
        return WRAP
    if not fills(text, line, margin):
        return SPACED_WRAP
    if Py_UNICODE_ISUPPER(first) and (
        Py_UNICODE_ISLOWER(last) or Py_UNICODE_ISLOWER(at(&below, below.first + 1))
    ):
        return SPACED_WRAP
    return WRAP


cdef bint stops_before_courtesy(const Text *words, const Text *below) noexcept:
    return is_courtesy(below) and ends_plainly(words) and not ends_with(words, "よう")


cdef int mark_block(const Text *text, Line *lines, Py_ssize_t n_lines, Margin margin) except -1:
    cdef Py_ssize_t i
    cdef Text words, below
    cdef bint in_item = False, has_stops = False
    for i in range(n_lines):
        has_stops = has_stops or at(text, lines[i].end - 1) in "。｡．"
    for i in range(n_lines - 1):
        if i == 0 or lines[i - 1].joint == PARAGRAPH_END:
            in_item = lines[i].is_item
        if lines[i + 1].opens_turn or lines[i].is_alone or lines[i + 1].is_alone:
            continue
        if lines[i].has_label and lines[i + 1].has_label:
            continue
        words, below = content(text, &lines[i]), content(text, &lines[i + 1])
        if not lines[i].is_closed and stops_before_courtesy(&words, &below):
            continue
        if reaches(text, &lines[i], &margin, in_item) or runs_on(text, &lines[i], has_stops):
            lines[i].joint = joint_after(text, &lines[i], &margin)
    return 0


cdef int mark_wraps(const Text *text, Line *lines, Py_ssize_t n_lines) except -1:
    """Set the `joint` of each line that its paragraph goes on after."""
    if n_lines < 2:
        return 0
    cdef Margin common = best_margin(text, lines, n_lines), margin
    cdef Py_ssize_t first = 0, i, n_block
    for i in range(n_lines):
        if not lines[i].ends_block:
            continue
        n_block = i + 1 - first
        margin = common
        if 1 < n_block < n_lines:
            # A block may have a margin of its own, as a passage pasted into a mail has.
            margin = best_margin(text, lines + first, n_block)
            if common.size and (margin.votes < 2 or shares(text, lines + first, n_block, &common)):
                margin = common
        mark_block(text, lines + first, n_block, margin)
        first = i + 1
    return 0
