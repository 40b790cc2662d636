"""Which labels are speakers', and how far each turn runs.

日時： and 山田： look alike, so the labels of one form are judged together: they are a dialogue if
they name people, or if the same names take turns to speak.
"""

from libc.string cimport memset

from bassui.text._characters cimport (
    CLOSER,
    STOP,
    Text,
    at,
    closing_mark,
    contains,
    copy,
    count_hiragana,
    ends_in_predicate,
    ends_with,
    has_at,
    has_full_stop,
    has_word,
    is_a,
    is_digit,
    is_latin,
    part,
    skip_back,
)
from bassui.text._layout cimport HEADING, ITEM, OTHER, PROSE
from bassui.text.splitter._labels cimport (
    BARE,
    BRACKETS,
    COLON,
    FIELD,
    LIKELY,
    MARKED,
    N_FORMS,
    NO_LABEL,
    SCRIPT,
    SURE,
    TIMED,
    UNKNOWN,
    Label,
    Likeness,
    likeness,
    read_credit,
)
from bassui.text.splitter._lines cimport NO_MARK, PARAGRAPH_END, Line, content
from bassui.text.splitter._phrases cimport ends_in_mood, ends_politely, is_quotation, is_spoken


cdef enum:
    SHORTEST_UNFINISHED = 12  # characters of speech that a wrap has cut short
    MOST_WRAPS = 3
    LONGEST_DIRECTION = 40  # （「なし」と呼ぶ者あり）
    LONGEST_ODD_LABEL = 60

# How minutes report what came of a discussion, even in the polite style.
cdef str OUTCOME_OPENINGS = (
    "以上の議論 以上の意見 以上の協議 以上の審議 以上の質疑 以上を踏まえ 協議の結果 審議の結果 議論の結果"
    " 採決の結果 質疑の後 全会一致 満場一致 賛成多数 異議なく"
)
cdef str OUTCOMES = (
    "承認されました 了承されました 可決されました 否決されました 採択されました 決定されました"
    " 見送られました 説明がありました 意見が出されました"
)
# How they tell what happened next. Speakers may talk so too, but seldom to close a turn.
cdef str SEQUELS = "続いて 続けて 次に 次いで その後 この後 このあと 最後に これに対 これを受け 引き続き 以上で"
cdef str REPORTS = (
    "がありました もありました が出ました も出ました が相次ぎました が行われました が示されました 述べました"
    " 答えました 説明しました 報告しました 回答しました 閉会しました 散会しました 休憩しました 採決しました"
    " こととなりました ことになりました"
)
cdef str FIRST_PERSON = "私 わたし 僕 我々 われわれ 弊社 当社 うち 先ほど 先程 先日 ただいま 昨"


cdef struct Candidate:
    Label label
    Text words  # that follow it
    Likeness likeness
    bint is_alone  # the words are on the line below
    bint says_something
    bint is_spoken


cdef struct Tally:  # of the labels of one form that are followed by a sentence
    int n_labels
    int n_people
    int n_spoken
    bint takes_turns


cdef int speaker_number(dict speakers, str name, str label) except -1:
    """Enter a speaker in `speakers`, which holds each name's number and first label."""
    if name not in speakers:
        if label is None:
            label = name + (": " if name.isascii() else "：")
        speakers[name] = len(speakers), label
    return speakers[name][0]


cdef bint says_something(const Text *words) noexcept:
    cdef Py_ssize_t length = words.last - words.first
    return (
        closing_mark(words) >= 0 or ends_in_predicate(words) or ends_in_mood(words)
        or has_full_stop(words) or ends_with(words, "か 」")
        or (length >= SHORTEST_UNFINISHED and 4 * count_hiragana(words) >= length)
    )


cdef Py_ssize_t wrapped_end(const Text *text, const Line *line, const Line *end) noexcept:
    """Where the words that start on `line` seem to end. Wraps are not known yet."""
    cdef Text words = content(text, line)
    for _ in range(MOST_WRAPS):
        if line + 1 == end or line.ends_block or line.is_closed or ends_politely(&words):
            break
        words = content(text, line + 1)
        if line[1].mark or line[1].label.form in (COLON, BRACKETS, TIMED):
            break
        line += 1
    return line.end


cdef bint is_label_in_bold(const Line *line) noexcept:
    """Whether what markup calls a heading may be a person's label: 【山田委員】."""
    return (
        line.kind == HEADING and line.label.form != BARE and line.label.end == line.end
        and likeness(&line.label.name) == SURE
    )


cdef bint read_candidate(
    const Text *text, const Line *line, const Line *end, Candidate *candidate
) noexcept:
    cdef Text words = content(text, line)
    if line.label.form == NO_LABEL or line.speaker >= 0:
        return False
    cdef bint is_heading = is_label_in_bold(line)
    if line.kind not in (PROSE, ITEM) and not is_heading:
        return False
    candidate.label = line.label
    words.first = candidate.label.end
    candidate.is_alone = words.first == words.last
    if candidate.is_alone and line + 1 < end:
        line += 1
        words = content(text, line)
    if count_hiragana(&words):
        words.last = wrapped_end(text, line, end)
    if is_heading and not is_spoken(&words):
        return False
    candidate.says_something = says_something(&words) or (
        candidate.is_alone and candidate.label.form == TIMED  # as chats are saved
    )
    candidate.words = words
    return True


cdef Likeness weigh(Candidate *candidate) noexcept:
    """Fill in what is slow to find, and is not needed for most labels."""
    candidate.likeness = likeness(&candidate.label.name)
    candidate.is_spoken = candidate.likeness != FIELD and candidate.says_something
    if candidate.is_alone and candidate.likeness == UNKNOWN and candidate.label.form != TIMED:
        candidate.is_spoken = False  # a heading, with a whole paragraph below it
    candidate.is_spoken = candidate.is_spoken and is_spoken(&candidate.words)
    return candidate.likeness


cdef bint is_person(const Candidate *candidate) noexcept:
    if candidate.label.has_time and candidate.is_alone:
        return candidate.likeness >= LIKELY
    if candidate.label.form == BARE:  # 山田　太郎 is one name, and 山田さん is called, not speaking
        return (
            candidate.likeness == SURE and candidate.is_spoken
            and not ends_with(&candidate.label.name, "さん 様 さま くん")
        )
    return candidate.likeness == SURE or (candidate.likeness == LIKELY and candidate.is_spoken)


cdef int count_labels(const Text *text, Line *lines, Py_ssize_t n_lines, Tally *tallies) except -1:
    """Fill a tally for each form, and return whether any label may be a speaker's."""
    cdef Candidate candidate
    cdef Tally *tally
    cdef Py_ssize_t i
    cdef bint has_any = False
    cdef dict last_turns = {}
    for i in range(n_lines):
        if not read_candidate(text, &lines[i], lines + n_lines, &candidate):
            continue
        lines[i].has_label = candidate.label.form in (COLON, BRACKETS)
        tally = &tallies[<int>candidate.label.form]
        if tally.n_spoken > 1:
            key = <int>candidate.label.form, name_of(&candidate)
            tally.takes_turns |= last_turns.get(key, tally.n_spoken) < tally.n_spoken
            has_any = has_any or tally.takes_turns
        if not candidate.says_something or weigh(&candidate) == FIELD:
            continue
        if candidate.is_alone and candidate.label.form != TIMED and not is_person(&candidate):
            continue  # a heading
        tally.n_labels += 1
        tally.n_people += is_person(&candidate)
        if candidate.is_spoken and (
            candidate.label.form != BARE or is_person(&candidate)
            or not count_hiragana(&candidate.label.name)
        ):
            tally.n_spoken += 1
            last_turns[<int>candidate.label.form, name_of(&candidate)] = tally.n_spoken
        has_any = has_any or tally.n_people
    return has_any


cdef inline str name_of(const Candidate *candidate):
    return copy(&candidate.label.name, candidate.label.name.first, candidate.label.name.last)


cdef bint is_dialogue(const Tally *tally) noexcept:
    return tally.takes_turns or (
        tally.n_people >= 2 and 2 * tally.n_people >= tally.n_labels
    ) or (
        tally.n_people >= 1 and 2 <= tally.n_spoken == tally.n_labels <= 3 * tally.n_people
    )


cdef bint speaks(Candidate *candidate, const Tally *tally, dict speakers) except -1:
    cdef bint is_bare = candidate.label.form == BARE
    if weigh(candidate) == FIELD:
        return False
    if not is_dialogue(tally):
        return (
            is_person(candidate) and candidate.is_spoken and not is_bare
            and (candidate.likeness == SURE or candidate.label.form == MARKED)
            and (not candidate.is_alone or len(speakers) > 0 or candidate.label.form == MARKED)
        )
    if name_of(candidate) in speakers:
        return True
    if not candidate.says_something:  # before the first turn, it is a list of who came
        return len(speakers) > 0 and candidate.likeness >= LIKELY and not candidate.is_alone
    if candidate.is_alone:
        return is_person(candidate) or candidate.label.form == TIMED
    return is_person(candidate) or not (is_bare and count_hiragana(&candidate.label.name))


cdef int mark_credits(const Text *text, Line *lines, Py_ssize_t n_lines, dict speakers) except -1:
    """Give a speaker to each line that ends with a name. One such line is only a byline.

    Among labelled turns, the name is of whoever is to act, unless the line is a reply.
    """
    cdef Py_ssize_t i
    cdef Text words
    cdef Label credit
    cdef list credits = []
    for i in range(n_lines):
        if not lines[i].is_closed and lines[i].speaker < 0 and lines[i].kind in (PROSE, ITEM):
            words = content(text, &lines[i])
            credit = read_credit(&words)
            if credit.form and (not speakers or at(text, words.first) in "→⇒"):
                credits.append((i, copy(text, credit.name.first, credit.name.last)))
    if len(credits) > 1 or speakers:
        for i, name in credits:
            lines[i].speaker = speaker_number(speakers, name, f"（{name}）")
    return 0


cdef int mark_turns(const Text *text, Line *lines, Py_ssize_t n_lines, dict speakers) except -1:
    """Give each line that a speaker's label opens its speaker, and make the label its lead."""
    cdef Tally tallies[<int>N_FORMS]
    cdef Candidate candidate
    cdef Line *line
    cdef Py_ssize_t i
    memset(tallies, 0, sizeof(tallies))
    if not count_labels(text, lines, n_lines, tallies):
        return 0
    for i in range(n_lines):
        line = &lines[i]
        if not read_candidate(text, line, lines + n_lines, &candidate):
            continue
        if not speaks(&candidate, &tallies[<int>candidate.label.form], speakers):
            continue
        label = None
        if not (candidate.is_alone or candidate.label.has_time or candidate.label.form == SCRIPT):
            label = copy(text, line.start, candidate.label.end)
        line.speaker = speaker_number(speakers, name_of(&candidate), label)
        line.opens_turn, line.is_item, line.mark = True, False, NO_MARK
        if candidate.is_alone:
            line.kind, line.is_alone = OTHER, True
            if candidate.label.takes_two_lines:
                (line - 1).kind, (line - 1).is_alone = OTHER, True
        else:
            line.start, line.lead = candidate.label.end, candidate.label.end - line.start
    return 0


cdef Turn before_turns(const Line *lines, Py_ssize_t n_lines) noexcept:
    cdef Turn turn = Turn(-1, NULL, NULL, lines + n_lines, 0, False, False, False, False)
    cdef Py_ssize_t i, n_spaced = 0, n_close = 0
    for i in range(n_lines):
        if lines[i].opens_turn:
            if turn.last_opening:
                n_spaced += lines[i - 1].ends_block
                n_close += not lines[i - 1].ends_block
            turn.last_opening = &lines[i]
    turn.is_spaced = n_spaced > n_close
    return turn


cdef bint is_direction(const Text *words) noexcept:
    return (
        at(words, words.first) in "（(〔［[" and words.last - words.first <= LONGEST_DIRECTION
        and is_a(at(words, words.last - 1), CLOSER)
    )


cdef bint reports_outcome(const Text *paragraph) noexcept:
    cdef Text words = part(paragraph, paragraph.first, skip_back(paragraph, paragraph.last, STOP))
    return has_at(&words, words.first, OUTCOME_OPENINGS) or ends_with(&words, OUTCOMES)


cdef bint narrates(const Text *paragraph, const Line *line, const Turn *turn) noexcept:
    """Whether a polite paragraph, the last before another turn or part, tells of the meeting."""
    cdef Text words = part(paragraph, paragraph.first, skip_back(paragraph, paragraph.last, STOP))
    while line.joint != PARAGRAPH_END:
        line += 1
    if turn.has_spanned or not (
        line + 1 == turn.end or line.ends_block or line[1].opens_turn or line[1].mark
    ):
        return False
    if not ends_with(&words, "ました でした") or ends_with(&words, "ございました 思いました 感じました"):
        return False
    return (has_at(&words, words.first, SEQUELS) or ends_with(&words, REPORTS)) and not (
        contains(&words, FIRST_PERSON)
    )


cdef Py_UCS4 mark_of(const Text *paragraph, const Line *line) noexcept:
    """What sets off the label of a turn from other lines."""
    cdef Text whole = part(paragraph, paragraph.first - line.lead, paragraph.last)
    cdef Py_UCS4 first = at(&whole, whole.first)
    if line.label.form == COLON:
        return "："
    return first if line.label.form in (BRACKETS, MARKED) else 0


cdef bint opens_as_turn(const Text *paragraph, const Turn *turn) noexcept:
    """Whether it looks like a reply or another turn, though no name could be read in it."""
    cdef Py_ssize_t i, start = paragraph.first, depth = 0
    cdef Py_UCS4 c = at(paragraph, start), second = at(paragraph, start + 1)
    if c in "→⇒" or (c == turn.mark and second != c and not (is_digit(second) or is_latin(second))):
        return True
    if turn.mark != "：":
        return False
    for i in range(start, min(start + LONGEST_ODD_LABEL, paragraph.last - 1)):
        c = at(paragraph, i)
        depth += (c in "(（") - (c in ")）")
        if c in "。「を":
            break
        if c in ":：" and depth <= 0 and at(paragraph, i + 1) != "/":
            if not (is_digit(at(paragraph, i - 1)) and is_digit(at(paragraph, i + 1))):
                return True
    return False


cdef bint goes_on(const Text *paragraph, const Line *line, const Turn *turn) noexcept:
    """Whether a paragraph with no label belongs to the turn above it."""
    if line.kind not in (PROSE, ITEM) or not has_word(paragraph):
        return False
    if line - 1 == turn.opening and turn.opening.is_alone:
        return True
    if turn.is_quoted:
        return is_quotation(paragraph)
    if line.has_label or has_at(paragraph, paragraph.first, "※ ― — ─ －－ --"):
        return False  # a field, a note, or an interviewer who has no name
    if opens_as_turn(paragraph, turn):
        return False
    cdef bint is_last = turn.opening == turn.last_opening and not turn.has_spanned
    cdef bint is_indented = line.indent > turn.opening.indent
    if is_indented and not is_last:
        return True
    if not is_indented and (reports_outcome(paragraph) or narrates(paragraph, line, turn)):
        return False
    if (line - 1).ends_block:
        return (is_indented or (turn.is_spaced and not is_last)) and (
            turn.is_spoken and (line.kind == ITEM or is_spoken(paragraph))
        )
    if line.kind == ITEM:
        return is_indented or turn.opening != turn.last_opening
    if is_indented or is_spoken(paragraph):
        return True
    # A plain ending after polite ones is the voice of whoever took the minutes.
    if turn.is_spoken and turn.opening == turn.last_opening:
        return False
    if turn.is_spoken:
        return at(paragraph, skip_back(paragraph, paragraph.last, STOP) - 1) not in "たるだ上"
    return not is_last or turn.opening.is_alone


cdef void note_manner(const Text *first_words, Turn *turn) noexcept:
    turn.is_spoken, turn.is_quoted = is_spoken(first_words), is_quotation(first_words)


cdef int speaker_of(const Text *paragraph, const Line *line, Turn *turn) noexcept:
    """Who says the next paragraph, which opens with `line`, or -1. Moves `turn` past it."""
    if line.speaker >= 0:
        turn.speaker = line.speaker if line.opens_turn else -1  # markup names every paragraph's
        turn.opening, turn.mark = line, mark_of(paragraph, line)
        note_manner(paragraph, turn)
        return line.speaker
    if turn.speaker < 0 or is_direction(paragraph):
        return -1
    if not goes_on(paragraph, line, turn):
        turn.speaker = -1
    elif line - 1 == turn.opening and turn.opening.is_alone:
        note_manner(paragraph, turn)
    else:
        turn.has_spanned = True
    return turn.speaker
