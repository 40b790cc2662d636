"""What is not the writer's message: quoted replies, signatures and footers."""

from bassui.text._characters cimport (
    CLOSER,
    OPENER,
    SPACE,
    STOP,
    Text,
    at,
    contains,
    ends_in_predicate,
    ends_with,
    find,
    has_at,
    has_full_stop,
    is_digit,
    is_one_of,
    part,
    skip,
    skip_back,
)
from bassui.text._layout cimport OTHER, PROSE, QUOTE, SIGNATURE
from bassui.text.splitter._lines cimport DASH, PARAGRAPH_END, Line, content, is_rule
from bassui.text.splitter._phrases cimport ends_in_mood


cdef enum:
    LONGEST_HEADER = 160  # characters
    LONGEST_NAME_LINE = 60
    LONGEST_NOTICE = 400
    MOST_LINES = 16  # of a signature

cdef str DIVIDERS = "Original original 元のメッセージ オリジナルメッセージ 元のメール 返信元"
cdef str ATTRIBUTIONS = "wrote writes 書きました のメール のメッセージ"
cdef str CLOSINGS = (
    "お願いします お願いいたします お願い致します 申し上げます 敬具 草々 謹白 以上 失礼します 失礼いたします"
    " ご検討ください ご了承ください 存じます 幸いです regards Regards Sincerely Thanks Best Cheers"
)
cdef str CONTACTS = "@ ＠ TEL Tel tel ＴＥＬ FAX Fax 電話 内線 〒 Phone 文責"
# A notice speaks of the text itself, and says what may not be done with it.
cdef str SELF_REFERENCES = (
    "本メ このメ この電子メ 本電子メ 当メ 本資料 この資料 本書 本文書 この文書 本議事録 この議事録 この用紙"
    " 本記録 この記録 取扱注意 This"
)
cdef str RESTRICTIONS = (
    "機密 秘密 社外秘 部外 社内限 関係者限 無断 転送 転載 持ち出 送信専用 配信専用 自動送信 自動的に 自動配信"
    " 配信して お送りしています confidential privileged intended"
)
cdef str NOTICES = (
    "誤って受信 誤って届 心当たりのない 心当たりがない 無断転載 無断複製 無断で転載 配信停止は 配信の停止は"
    " 配信停止をご希望 配信解除は © Copyright Reserved reserved unsubscribe"
)


cdef bint is_attribution(const Text *words) noexcept:
    """Whether `words` introduces a quoted mail: On Monday, Ann wrote:."""
    if at(words, words.last - 1) not in ":：" or words.last - words.first > LONGEST_HEADER:
        return False
    cdef Text head = part(words, words.first, skip_back(words, words.last - 1, SPACE))
    return ends_with(&head, ATTRIBUTIONS) or (
        at(words, head.last - 1) == ">" and contains(&head, "@")
    )


cdef bint opens_attribution(const Text *text, const Line *line) noexcept:
    """Whether `line` is the first half of a wrapped one."""
    return at(text, line.end - 1) == "<" or (
        has_at(text, line.start, "On") and at(text, line.start + 2) == " " and not line.is_closed
    )


cdef bint opens_original(const Text *text, const Line *line, const Line *end) noexcept:
    """Whether all from `line` on is an earlier mail, quoted with no marks."""
    cdef Text words = content(text, line), below
    cdef Py_UCS4 first = at(text, words.first)
    if first in "-－―─_=" and words.last - words.first <= LONGEST_HEADER:
        return at(text, words.last - 1) == first and contains(&words, DIVIDERS)
    if line + 1 == end:
        return False
    below = content(text, line + 1)
    if first in "F差送" and has_at(&words, words.first, "From: 差出人: 差出人： 送信者: 送信者："):
        return has_at(&below, below.first, "Sent: 送信日時")
    return line[1].kind != QUOTE and is_attribution(&words) and (
        is_digit(first) or contains(&words, "@") or has_at(&words, words.first, "On")
    )


cdef void mark_replies(const Text *text, Line *lines, Py_ssize_t n_lines) noexcept:
    cdef Py_ssize_t i, j
    cdef Text words
    for i in range(n_lines):
        if lines[i].kind == QUOTE:
            continue
        if i > 0 and opens_original(text, &lines[i], lines + n_lines):
            lines[i - 1].ends_block = lines[i].is_alone = True
            for j in range(i, n_lines):
                lines[j].kind = QUOTE
            return
        words = content(text, &lines[i])
        if i + 1 < n_lines and lines[i + 1].kind == QUOTE and is_attribution(&words):
            lines[i].kind, lines[i].is_alone = QUOTE, True
            if i > 0 and not lines[i - 1].ends_block and opens_attribution(text, &lines[i - 1]):
                lines[i - 1].kind = QUOTE


cdef bint is_notice(const Text *words) noexcept:
    """Whether a paragraph is a disclaimer or the like, going by its first sentence."""
    cdef bint is_note = at(words, words.first) in "※＊*"
    cdef Py_ssize_t first = skip(words, words.first + is_note, SPACE | OPENER)
    cdef Text opening = part(words, first, min(words.last, first + LONGEST_HEADER))
    if words.last - words.first > LONGEST_NOTICE:
        return False
    if at(words, first) in "本こ当取T" and has_at(words, first, SELF_REFERENCES):
        return contains(&opening, RESTRICTIONS) or contains(&opening, NOTICES)
    if words.last - first <= LONGEST_NAME_LINE and (
        ends_with(words, "から送信") or has_at(words, first, "Sent")
    ):
        return True
    opening.last = find(&opening, first, STOP)
    cdef Py_ssize_t i
    for i in range(first, opening.last):
        if at(words, i) in "誤心無配©CRru" and has_at(words, i, NOTICES):
            return is_note or contains(words, "場合 方は 禁 停止は 解除は © ights")
    return False


cdef bint is_name_line(const Text *words, const Line *line) noexcept:
    """Whether a line may be a name, an address or a rule, as against a sentence or an item."""
    if is_rule(words):
        return True
    if line.kind not in (PROSE, OTHER) or line.speaker >= 0 or line.mark >= DASH and line.is_item:
        return False
    if words.last - words.first > LONGEST_NAME_LINE:
        return False
    if line.is_closed or has_full_stop(words):
        return ends_with(words, "Inc. Ltd. Co. Corp.")
    return not (ends_in_predicate(words) or ends_in_mood(words))


cdef bint is_closing(const Text *words) noexcept:
    cdef Text said = part(words, words.first, skip_back(words, words.last, STOP | CLOSER))
    said.last -= at(words, said.last - 1) == ","
    return ends_with(&said, CLOSINGS)


cdef Py_ssize_t find_dashes(const Text *text, const Line *lines, Py_ssize_t end) noexcept:
    """The line of two hyphens that opens a signature before `end`, or else `end`."""
    cdef Py_ssize_t i, j, n_sentences = 0
    cdef Text words
    for i in range(end - 1, max(0, end - MOST_LINES), -1):
        words = content(text, &lines[i])
        if words.last - words.first == 2 and is_one_of(&words, "--"):
            for j in range(i + 1, end):
                words = content(text, &lines[j])
                n_sentences += lines[j].is_closed and not is_notice(&words)
            return i if n_sentences <= 1 else end  # with more, they only part the text
    return end


cdef Py_ssize_t signature_start(const Text *text, const Line *lines, Py_ssize_t end) noexcept:
    """The first of the lines before `end` that are a signature or a footer, or else `end`."""
    cdef Py_ssize_t start = find_dashes(text, lines, end), last = start, first
    cdef bint has_contact = False
    cdef Text words
    while last > 0 and end - last < 2 * MOST_LINES:
        first = last - 1
        while first > 0 and lines[first - 1].joint != PARAGRAPH_END:
            first -= 1
        if first == 0 or lines[first].kind == QUOTE:
            break
        words = part(text, lines[first].start, lines[last - 1].end)
        if lines[first].speaker < 0 and is_notice(&words):
            start = first
        elif first == last - 1 and is_name_line(&words, &lines[first]) and not (
            is_one_of(&words, "記")
        ):
            has_contact = has_contact or contains(&words, CONTACTS)
            if has_contact and (lines[first - 1].ends_block or is_rule(&words)):
                start, has_contact = first, False
        else:
            if last < start and (is_closing(&words) or (has_contact and start - last <= 3)):
                start = last
            break
        last = first
    return start


cdef void mark_signature(const Text *text, Line *lines, Py_ssize_t n_lines) noexcept:
    """Mark what closes the writer's own text, be it above a quoted mail or below one."""
    cdef Py_ssize_t end, i
    for end in range(2, n_lines + 1):
        if lines[end - 1].kind != QUOTE and (end == n_lines or lines[end].kind == QUOTE):
            for i in range(signature_start(text, lines, end), end):
                if lines[i].kind != QUOTE:
                    lines[i].kind = SIGNATURE
