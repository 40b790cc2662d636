"""Telling prose from headings, links, captions and list items."""

from cpython.unicode cimport Py_UNICODE_ISALPHA

from bassui.text._characters cimport (
    CLOSER,
    COMMA,
    OPENER,
    SPACE,
    STOP,
    Text,
    at,
    bullet_end,
    closing_mark,
    contains,
    count_hiragana,
    count_spaced_words,
    ends_in_address,
    ends_in_predicate,
    ends_with,
    find,
    has_at,
    has_full_stop,
    has_word,
    is_a,
    is_common_letter,
    is_digit,
    is_hiragana,
    part,
    skip,
    skip_back,
)
from bassui.text._layout cimport HEADING, ITEM
from bassui.text.splitter._labels cimport Label, read_label
from bassui.text.splitter._lines cimport DASH, NUMBER, OTHER_NUMBER, PARAGRAPH_END, Line, content
from bassui.text.splitter._phrases cimport ends_in_mood, ends_plainly, ends_politely, is_courtesy


cdef enum:
    SHORTEST_POINT = 7  # characters; the entries of a menu are shorter
    SHORTEST_CLAUSE = 5
    LONG_PROSE = 160  # characters
    FEWEST_POINT_WORDS = 4  # in a spaced script
    LONGEST_NAME = 16  # of a field, or of a list of links

cdef str LINKS_HEADINGS = (
    "関連記事 関連リンク 関連情報 関連サイト 関連ニュース 関連項目 関連エントリ 外部リンク 参考リンク"
    " あわせて読みたい おすすめ記事 新着記事 参考文献 参考資料 目次 Related"
)
cdef str MORE_TO_READ = "の記事 新記事 め記事 気記事 ニュース もっと見る もっとみる 記事はこちら"
cdef str OUTCOME_HEADINGS = (
    "決定事項 決定内容 決議 決まった 決めた 結論 合意事項 合意内容 対応方針 今後の方針 宿題 ToDo TODO"
    " アクションアイテム ネクストアクション Decisions"
)
cdef str ANNOUNCEMENTS = (
    "以下 下記 次の 通り とおり 点 意見 決定 決ま 決め 合意 確認 事項 まとめ 整理 共有 条件 理由 お願い"
)
cdef str LINK_ENDINGS = "こちら について ページ サイト 一覧 へ 見る 読む 戻る とは 方法 ガイド ブログ"
# Endings that headings do not have.
cdef str SPOKEN_ENDINGS = (
    "である だった だよ だね よね かな … ‥ ・・ ― 笑"
)


cdef Context read_context(const Text *text, const Line *lines, Py_ssize_t n_lines) noexcept:
    cdef Py_ssize_t i, n_stopped = 0, n_unstopped = 0
    cdef Text words
    for i in range(n_lines):
        if lines[i].joint != PARAGRAPH_END or lines[i].is_item:
            continue
        words = content(text, &lines[i])
        if lines[i].is_closed:
            n_stopped += at(text, words.last - 1) in "。｡．." and not is_courtesy(&words)
        else:
            n_unstopped += ends_in_predicate(&words) or count_spaced_words(&words) > 4
    return Context(n_unstopped >= n_stopped, False, False, True, 0, part(text, 0, 0))


cdef bint is_links_heading(const Text *words) noexcept:
    cdef Py_ssize_t i
    cdef Text name = part(words, words.first, skip_back(words, words.last, CLOSER | SPACE))
    if at(words, name.last - 1) in "事スるら" and ends_with(&name, MORE_TO_READ):
        return name.last - name.first <= LONGEST_HEADING
    if words.last - words.first <= LONGEST_NAME:
        for i in range(words.first, words.last):
            if at(words, i) in "関外参あお新目R" and has_at(words, i, LINKS_HEADINGS):
                return not ends_in_predicate(words) or has_at(words, i, "あわせて")
    return False


cdef bint is_note(const Text *words) noexcept:
    """Whether `words` is all in brackets other than those of speech, as a credit is."""
    return (
        at(words, words.first) in "（(【〔［[〈《＜<"
        and at(words, words.last - 1) in "）)】〕］]〉》＞>"
        and find(words, words.first, CLOSER) >= words.last - 1
    )


cdef bint is_field(const Text *words) noexcept:
    """Whether `words` is a short name, a colon and a value, as in 撮影：編集部."""
    cdef Py_ssize_t i
    for i in range(words.first + 1, min(words.last, words.first + LONGEST_NAME)):
        if at(words, i) in ":：" and not is_digit(at(words, i - 1)):
            return not (ends_in_predicate(words) or count_spaced_words(words) > MOST_HEADING_WORDS)
    return False


cdef bint is_speech(const Text *words) noexcept:
    """Whether `words` ends with a quotation that reads as spoken, not as the name of a work."""
    cdef Text said = part(words, words.first, words.last - 1)
    cdef Py_UCS4 last = at(&said, said.last - 1), closer = at(words, said.last)
    if closer not in '」｣”"':
        return closer == "』" and at(words, words.first) == "『" and ends_in_predicate(&said)
    if is_a(at(words, words.first), OPENER) and find(words, words.first, CLOSER) == said.last:
        return count_hiragana(&said) > 0 or last in "…―ッー" or count_spaced_words(&said) > 2
    return is_hiragana(last) or last in "…―"


cdef bint ends_as_spoken(const Text *words) noexcept:
    return ends_politely(words) or ends_with(words, SPOKEN_ENDINGS)


cdef bint makes_a_point(const Text *item, const Context *context) noexcept:
    """Whether a list item with no full stop says something, as a link or a name does not."""
    cdef Text words = part(item, skip(item, item.first, SPACE), item.last)
    cdef Py_ssize_t i, length = words.last - words.first
    if not has_word(&words) or ends_in_address(&words):
        return False
    if context.in_outcome or ends_politely(&words):
        return length > 3 and not ends_with(&words, "なし")
    if length < SHORTEST_CLAUSE or ends_with(&words, LINK_ENDINGS) or contains(&words, "| ｜"):
        return False
    i = find(&words, words.first, STOP | OPENER)
    while i < words.last:
        if at(&words, i) in "！!【『" or (at(&words, i) in "？?" and i + 1 < words.last):
            return False  # a headline
        i = find(&words, i + 1, STOP | OPENER)
    if not count_hiragana(&words):
        return count_spaced_words(&words) >= FEWEST_POINT_WORDS
    for i in range(words.first + 1, words.last - 1):
        if at(&words, i) in "はがをにでも" and not is_hiragana(at(&words, i - 1)):
            return length >= SHORTEST_POINT or at(&words, i) in "はがを"
    return length >= SHORTEST_POINT and (
        ends_in_predicate(&words) or contains(&words, "を は から まで")
    )


cdef bint is_expected(const Line *item, const Context *context) noexcept:
    """Whether a list belongs to the text. Bullets that follow long prose unannounced are links."""
    return (
        context.n_chars < LONG_PROSE or context.in_outcome or context.omits_stops
        or NUMBER <= item.mark <= OTHER_NUMBER
        or ends_with(&context.lead_in, "、 ， ： :") or contains(&context.lead_in, ANNOUNCEMENTS)
    )


cdef bint states_a_value(const Text *field, const Context *context) noexcept:
    """Whether a field says something: 決定事項：六月から値上げ, but not 場所：本社の二階."""
    cdef Label label = read_label(field)
    cdef Text value = part(field, label.end, field.last)
    cdef Context within = context[0]
    within.in_outcome = contains(&label.name, OUTCOME_HEADINGS)
    if not (within.in_outcome or ends_plainly(&value)):
        return False
    return not has_full_stop(&value) and makes_a_point(&value, &within)


cdef bint reads_as_sentence(const Text *words, const Context *context, bint is_last) noexcept:
    """Judge a line that has no closing mark."""
    cdef Py_ssize_t length = words.last - words.first, n_words = count_spaced_words(words)
    cdef Py_UCS4 last = at(words, words.last - 1)
    if ends_in_mood(words) and not is_note(words):
        return True
    if is_note(words) or ends_in_address(words) or at(words, words.first) in "©ⓒ":
        return False
    if is_speech(words) or ends_as_spoken(words):
        return True
    if is_field(words):
        return False
    if n_words > MOST_HEADING_WORDS:
        return True
    if context.omits_stops:
        return n_words > 1 or count_hiragana(words) > 0
    if is_last and context.in_body and (ends_in_predicate(words) or n_words > 3):
        return True
    if is_a(last, COMMA):
        return count_hiragana(words) > 1
    return length > LONGEST_HEADING and (is_hiragana(last) or 3 * count_hiragana(words) > length)


cdef Role judge(const Text *paragraph, const Line *line, Context *context, bint is_last) noexcept:
    if at(paragraph, paragraph.last - 1) in "。｡．":
        context.in_links = False
        return BODY
    cdef Py_ssize_t start = bullet_end(paragraph)
    cdef Text words = part(paragraph, start, paragraph.last)
    if has_full_stop(&words):
        if context.in_links and start > paragraph.first:
            return LABEL
        context.in_links = False
        return BODY
    if is_links_heading(paragraph):
        context.in_links = True
    if line.speaker >= 0:
        return BODY
    if context.in_links:
        return ENTRY
    if line.has_label and line.mark != DASH and line.kind != ITEM:
        if states_a_value(paragraph, context):
            return POINT if closing_mark(paragraph) < 0 else BODY
        if start > paragraph.first:
            return ENTRY
    if start > paragraph.first or line.kind == ITEM:
        return POINT if makes_a_point(&words, context) and is_expected(line, context) else ENTRY
    if context.in_outcome and not (line.mark or line.has_label) and (line - 1).kind == HEADING:
        return BODY
    if closing_mark(paragraph) >= 0 and not is_note(paragraph):
        return BODY
    return BODY if reads_as_sentence(paragraph, context, is_last) else LABEL


cdef void enter_section(const Text *heading, bint is_peer, Context *context) noexcept:
    """Move `context` under a heading. `is_peer`: it is plainly one, so links end here."""
    context.in_links = is_links_heading(heading) or (context.in_links and not is_peer)
    context.in_outcome = heading.last - heading.first <= LONGEST_NAME and (
        contains(heading, OUTCOME_HEADINGS)
    )
    context.in_body, context.n_chars = False, 0


cdef Role paragraph_role(
    const Text *paragraph, const Line *line, Context *context, bint is_last
) noexcept:
    """Judge the next paragraph of a text, and move `context` past it."""
    cdef Role role = judge(paragraph, line, context, is_last)
    context.in_body = role == BODY
    if role == BODY and not line.is_item:
        context.n_chars += paragraph.last - paragraph.first
    if role in (BODY, LABEL) and not line.is_item:
        while line.joint != PARAGRAPH_END:
            line += 1
        context.lead_in.first = max(line.start, line.end - LONGEST_HEADING)
        context.lead_in.last = line.end
    return role


cdef bint has_letter(const Text *words) noexcept:
    cdef Py_ssize_t i
    for i in range(words.first, words.last):
        if is_common_letter(at(words, i)) or Py_UNICODE_ISALPHA(at(words, i)):
            return True
    return False


cdef bint is_prose(const Text *sentence) noexcept:
    """Judge a sentence of a BODY paragraph, whose last may be a credit, link or page number."""
    if not has_word(sentence):
        return False
    if closing_mark(sentence) >= 0:
        return True
    if is_field(sentence):
        return is_speech(sentence) or ends_as_spoken(sentence)
    return has_letter(sentence) and not (is_note(sentence) or ends_in_address(sentence))
