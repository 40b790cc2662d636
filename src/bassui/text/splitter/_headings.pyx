"""The title, and which lines are headings."""

from bassui.text._characters cimport (
    BULLET,
    CLOSER,
    COMMA,
    OPENER,
    SPACE,
    Text,
    at,
    contains,
    count_hiragana,
    count_spaced_words,
    display_width,
    ends_in_address,
    ends_in_predicate,
    ends_with,
    find,
    has_at,
    has_full_stop,
    has_word,
    is_a,
    is_digit,
    is_japanese,
    is_one_of,
    opens_address,
    part,
    skip,
    skip_back,
)
from bassui.text._layout cimport HEADING, PROSE, QUOTE
from bassui.text.splitter._labels cimport LIKELY, likeness
from bassui.text.splitter._lines cimport (
    CHAPTER,
    DASH,
    ENCLOSED,
    HASH,
    NO_MARK,
    PARAGRAPH_END,
    Line,
    content,
)
from bassui.text.splitter._phrases cimport ends_in_mood, ends_politely, is_farewell, is_field_name
from bassui.text.splitter._prose cimport LONGEST_HEADING, MOST_HEADING_WORDS, is_field, is_note


cdef enum:
    WIDEST_TITLE = 120  # columns
    LONGEST_FIELD_NAME = 6  # characters
    MANY_NAMES = 2  # in a row, they are a list

# Plain endings that a headline does without.
cdef str STATEMENT_ENDINGS = (
    "ている ていた ていない てる てた てない でいる だった かった しまった きない らない かない えない たい"
    " である と思う だよ だね よね かな"
)
cdef str FIRSTS = "1. 1． １． １. 1) １） (1) （１）"
cdef str CAPTIONS = (  # in brackets; stage directions too
    "写真 画像 ＝ 提供） 撮影） （左 （右 （中央 イメージ） より） 抜粋） 引用） 登壇 者あり 声あり 拍手"
)
cdef str CAPTION_OPENINGS = "▲ ↑ 左から 右から 左が 右が 写真は 画像は 写真左 写真右 写真上 写真下"
cdef str FIGURES = "図 表 写真 画像 図表 グラフ Fig Fig. Figure Table"
cdef str GREETINGS = "お世話 お疲れ おつかれ いつも 平素 日頃 拝啓 はじめまして こんにちは 初めて ご連絡 先日"


cdef bint reads_as_statement(const Text *words) noexcept:
    """Whether a first line with no closing mark is a sentence all the same."""
    return ends_politely(words) or ends_with(words, STATEMENT_ENDINGS) or (
        ends_in_mood(words) and count_hiragana(words) > 0
    )


cdef bint is_addressee(const Text *text, const Line *line) noexcept:
    """Whether `line`, which is not the last, names whom a letter is for."""
    cdef Text words = content(text, line)
    if at(text, words.last - 1) not in "位中様まへん殿長生":
        return False
    cdef Text name = part(text, words.first, skip_back(&words, words.last - 1, SPACE))
    if at(text, words.last - 1) in "様殿" and likeness(&name) >= LIKELY:
        if not count_hiragana(&name) and not ends_with(&words, "仕様 模様 本殿 拝殿 社殿 宮殿 御殿 神殿"):
            return True
    return ends_with(&words, "各位 御中 者様 員様 長様 皆様 皆さま 様へ さまへ さんへ") or (
        ends_with(&words, "様 さま さん 殿 長 先生") and has_at(text, line[1].start, GREETINGS)
    )


cdef bint is_terse_message(const Text *text, const Line *line) noexcept:
    """Whether an unstopped line is between a sentence and a farewell, and so heads nothing."""
    cdef Text words = content(text, line), below = content(text, line + 1)
    return (
        (line - 1).is_closed and line.joint == PARAGRAPH_END and is_farewell(&below)
        and has_word(&words) and not (line.mark or line.has_label or ends_in_address(&words))
    )


cdef bint opens_with_title(const Text *text, const Line *lines, Py_ssize_t n_lines) noexcept:
    if n_lines < 2 or not lines.ends_block or lines.is_closed or lines.speaker >= 0:
        return False
    if lines.kind != HEADING and lines[1].kind == QUOTE:  # the answer to it
        return False
    cdef Text words = content(text, lines)
    cdef Py_ssize_t i
    if lines.kind != HEADING and (
        lines.kind != PROSE or reads_as_statement(&words) or is_addressee(text, lines)
    ):
        return False
    for i in range(1, n_lines if lines.mark not in (NO_MARK, HASH, ENCLOSED) else 0):
        if lines[i].mark == lines.mark:  # the first of several headings or items
            return False
    return (
        display_width(&words) <= WIDEST_TITLE
        and has_word(&words)
        and not is_a(at(text, words.last - 1), COMMA)
        and not opens_address(&words, words.first)
        and not (count_hiragana(&words) and has_full_stop(&words))  # Latin has abbreviations
    )


cdef bint has_value(const Text *words) noexcept:
    """Whether `words` is a field with its value: 場所：本社 or 場所　本社."""
    cdef Text name = part(words, words.first, min(words.last, words.first + LONGEST_FIELD_NAME))
    name.last = find(&name, name.first, SPACE)
    if is_a(at(words, name.last), SPACE) and (is_field_name(&name) or ends_with(&name, "者")):
        return True
    return at(words, words.last - 1) not in ":：" and is_field(words)


cdef bint is_agenda_item(const Text *words) noexcept:
    """Whether `words` opens as 議題2 does, which a field of the header does not."""
    cdef Py_ssize_t i = skip(words, words.first, BULLET | OPENER | SPACE)
    if at(words, i) != "議" or at(words, i + 1) not in "題案事":
        return False
    return is_digit(at(words, skip(words, i + 2, OPENER | SPACE))) or at(words, i + 2) in "第①②③④⑤"


cdef bint numbers_a_figure(const Text *words) noexcept:
    cdef Text name = part(words, words.first, words.first)
    while name.last < words.first + LONGEST_FIELD_NAME and not (
        is_digit(at(words, name.last)) or is_a(at(words, name.last), SPACE)
    ):
        name.last += 1
    return is_digit(at(words, skip(words, name.last, SPACE))) and is_one_of(&name, FIGURES)


cdef bint is_caption(const Text *words) noexcept:
    if has_at(words, words.first, CAPTION_OPENINGS) or numbers_a_figure(words):
        return True
    if is_a(at(words, words.last - 1), CLOSER):
        return contains(words, CAPTIONS)
    return contains(words, "＝") and contains(words, "日、 日午 月、 撮影 提供 写真")


cdef bint restarts(const Text *words, const Text *below) noexcept:
    """Whether the line below is number 1, and this one is not."""
    return has_at(below, below.first, FIRSTS) and not has_at(words, words.first, FIRSTS)


cdef bint heads_its_list(const Text *words, const Line *line, const Outline *outline) noexcept:
    """Tell a heading from a list item, when either may have the mark of `line`."""
    cdef Text below = content(words, line + 1)
    cdef const Line *above = line - 1 if line > outline.first else NULL
    cdef bint is_known = outline.marks >> line.mark & 1, is_clause = ends_in_predicate(words)
    if line[1].mark == line.mark and is_known and restarts(words, &below):
        return True
    if at(words, words.first) == "□" and at(&below, below.first) in "☑☒✅✔✓":  # a checklist
        return False
    if line[1].mark == line.mark or (ends_politely(words) and not is_known):
        return False
    if above and above.mark == line.mark:
        return (is_known and above.ends_block) or (
            line[1].is_item and not line.ends_block and not is_clause
        )
    if is_known:
        return True
    if outline.marks >> line[1].mark & 1:  # a heading follows, so this one would head nothing
        return False
    if above and above.kind == HEADING:  # its only item, or else a lower heading
        return not is_clause and line.ends_block <= above.ends_block
    return True


cdef bint heads_body(const Text *text, const Line *line) noexcept:
    cdef const Line *below = line + 1
    cdef Text words = content(text, below)
    if below.is_item and (below.mark == DASH or not line.ends_block):
        return True
    return (
        below.is_closed or below.opens_turn or below.joint != PARAGRAPH_END
        or has_full_stop(&words) or ends_politely(&words)
    )


cdef bint judge(const Text *text, const Line *line, bint is_body, const Outline *outline) noexcept:
    if line + 1 == outline.end or line.joint != PARAGRAPH_END or line.mark == DASH:
        return False
    cdef Text words = content(text, line), below = content(text, line + 1)
    if at(text, words.last - 1) in "。｡．":
        return False
    if words.last - words.first > LONGEST_HEADING:
        if not 0 < count_spaced_words(&words) <= MOST_HEADING_WORDS:
            return False
    if line.mark == NO_MARK and is_body and not is_agenda_item(&words):
        # Where stops are left out, only a list below tells a heading from a sentence.
        if line[1].mark != DASH or not is_japanese(at(text, words.last - 1)):
            return False
        if ends_in_predicate(&words) or words.last - words.first > LONGEST_HEADING // 2:
            return False
    if not has_word(&words) or ends_in_address(&words) or is_a(at(text, words.last - 1), COMMA):
        return False
    if line.mark in (HASH, CHAPTER):
        return True
    words.first += 3 * line.is_item  # past the period of a number
    if has_full_stop(&words):
        return False
    words.first = line.start
    if is_caption(&words):
        return False
    if line.mark == ENCLOSED:
        return not ends_politely(&words)
    if is_agenda_item(&words):
        return not is_agenda_item(&below)
    if has_value(&words):
        return False
    if line.mark != NO_MARK:
        return heads_its_list(&words, line, outline)
    return (
        outline.n_names < MANY_NAMES
        and heads_body(text, line)
        and not (is_note(&words) or line.has_label or is_addressee(text, line))
        and not is_one_of(&words, "以上 敬具 草々 謹白 拝啓 前略 謹啓")
        and not has_at(&below, below.first, "追伸 P.S. PS")  # it is the writer's name
    )


cdef bint is_heading(const Text *text, const Line *line, bint is_body, Outline *outline) noexcept:
    """Judge the next paragraph, which opens with `line`, and move `outline` past it."""
    cdef bint found = judge(text, line, is_body, outline)
    if found and line.mark != NO_MARK:
        outline.marks |= 1u << line.mark
    if found or is_body or line.mark != NO_MARK or line.has_label or line + 1 == outline.end:
        outline.n_names = 0
    elif is_addressee(text, line):  # the sender's name comes next
        outline.n_names = MANY_NAMES
    else:
        outline.n_names = 0 if line.ends_block else outline.n_names + 1
    return found
