"""The name that opens a line, which may be a speaker's or a field's."""

from cpython.unicode cimport Py_UNICODE_ISUPPER

from bassui.text._characters cimport (
    CLOSER,
    OPENER,
    SPACE,
    STOP,
    Text,
    at,
    count_hiragana,
    ends_with,
    find,
    has_at,
    is_a,
    is_alphanumeric,
    is_common_letter,
    is_digit,
    is_hiragana,
    is_latin,
    is_one_of,
    only_closes,
    only_opens,
    part,
    skip,
    skip_back,
)
from bassui.text.splitter._phrases cimport is_field_name


cdef enum:
    LONGEST_NAME = 28  # characters
    MOST_HIRAGANA = 6
    LONGEST_FULL_NAME = 6
    LONGEST_LABEL = 4 * LONGEST_NAME  # with its marks and times

cdef str ROLES = (
    "委員 議員 職員 社員 店員 役員 議長 会長 員長 部長 課長 係長 室長 局長 所長 社長 市長 町長 村長 区長 座長"
    " 校長 園長 院長 店長 次長 班長 館長 場長 事長 育長 ー長 主任 主査 主幹 参事 理事 監事 幹事 知事 大臣"
    " 長官 議官 事官 判官 接官 専務 常務 代表 代理 補佐 事務局 司会 進行 進行役 講師 先生 教授 教諭 医師 患者"
    " 保護者 相談者 傍聴者 説明員"
    " 弁護士 参考人 証人 記者 話者 発言者 司会者 質問者 回答者 説明者 答弁者 応募者 聞き手 話し手 客 顧客 氏 君"
    " さん くん ちゃん 様 さま オペレーター インタビュアー リーダー マネージャー スピーカー Speaker SPEAKER"
    " Chair Moderator Interviewer"
)
cdef str BODIES = "業部 務部 発部 事部 理部 術部 報部 画部 造部 課 局 係 班 側 組合 チーム"
# Common surnames that the last character alone does not give away.
cdef str SURNAMES = (
    "林 森 原 関 堀 辻 東 南 西 岡 谷 星 阿部 安部 服部 岡部 渡部 清水 井上 村上 川上 山下 木下 松下 宮下"
    " 森下 竹内 山内 山口 田口 野口 川口 谷口 樋口 坂口 関口 田中 山中 山本 松本 橋本 坂本 岡本 宮本 杉本"
    " 森本 大西 中西 小西 菊池 菊地 小池 金子 三浦 杉浦 土屋 久保 大久保 五十嵐 佐々木 長谷川 小笠原 伊東"
)


cdef inline Py_ssize_t time_end(const Text *line, Py_ssize_t start) noexcept:
    """Pass a time of day or of a recording, [00:01:02] or 10:05, if there is one at `start`."""
    cdef bint is_enclosed = is_a(at(line, start), OPENER), has_colon = False, has_date = False
    cdef Py_ssize_t i = start + is_enclosed
    while is_digit(at(line, i)) and i < start + LONGEST_NAME:
        i += 1
        if at(line, i) in ":：./" and is_digit(at(line, i + 1)):
            has_colon = has_colon or at(line, i) in ":："
            has_date = not has_colon
            i += 1
        elif at(line, i) == " " and has_date and is_digit(at(line, i + 1)):
            i += 1
    if not has_colon or is_a(at(line, i), CLOSER) != is_enclosed:
        return start
    return skip(line, i + is_enclosed, SPACE)


cdef bint is_time(const Text *line) noexcept:
    return time_end(line, line.first) == line.last


cdef bint lists_names(const Text *line, Py_ssize_t start, Py_ssize_t comma) noexcept:
    """Whether a comma stands between people who speak together: 甲委員、乙委員."""
    cdef Text name = part(line, start, comma)
    return at(line, comma - 1) in "員長氏君" and has_role(&name)


cdef inline Py_ssize_t word_end(const Text *line, Py_ssize_t start) noexcept:
    """Pass one word of a name, with what it has in round brackets. A particle stops it."""
    cdef Py_ssize_t i = start, n_hiragana = 0
    cdef bint in_brackets = False
    cdef Py_UCS4 c
    while i < start + LONGEST_NAME:
        c = at(line, i)
        if is_hiragana(c):
            n_hiragana += 1
            if n_hiragana > MOST_HIRAGANA or (
                c in "はがをにのでと" and i > start and not is_hiragana(at(line, i - 1))
            ):
                break
        elif is_common_letter(c) or c == "ー":
            pass
        elif c == "、" and (in_brackets or lists_names(line, start, i)):
            pass
        elif c in "、。「":  # the usual end, which spares asking the Unicode database
            break
        elif c in "(（" and not in_brackets and i > start and time_end(line, i) == i:
            in_brackets = True
        elif c in ")）" and in_brackets:
            in_brackets = False
        elif not (
            is_alphanumeric(c) or (c in "・_" and i > start)
            or (c == "." and is_latin(at(line, i - 1))) or (in_brackets and c in " \u3000:：,，/／")
        ):
            break
        i += 1
    return start if in_brackets else i


cdef inline Label label_of(Form form, const Text *line, Py_ssize_t first, Py_ssize_t last,
                           Py_ssize_t end) noexcept:
    return Label(form, part(line, first, last), skip(line, end, SPACE), False, False)


cdef Label read_name(const Text *line, Py_ssize_t start, Form spaced) noexcept:
    """Read a name of up to three words and what closes it. `spaced` is the form if a space does."""
    cdef bint is_enclosed = at(line, start) in "【［[〔（(＜<《〈"
    cdef Py_ssize_t first = start + is_enclosed, last = first, following = first, end
    cdef Label found = label_of(NO_LABEL, line, first, first, first)
    cdef Text name
    cdef Py_UCS4 c
    for _ in range(3):
        last = word_end(line, following)
        if last == following or last > first + LONGEST_NAME:
            break
        if is_hiragana(at(line, last)) or at(line, last) in "、。":  # ordinary prose leaves here
            break
        following = skip(line, last, SPACE)
        end = time_end(line, following)
        c = at(line, end)
        if is_enclosed:
            if is_a(c, CLOSER) or c in "＞>":
                return label_of(BRACKETS, line, first, last, end + 1 + (at(line, end + 1) in ":："))
        elif c in ":：）＞" or (c in ")>" and end == last):
            if at(line, end + 1) == "/" or (is_digit(at(line, end - 1)) and end > last):
                break
            found = label_of(COLON, line, first, last, end + 1)
            found.has_time = end > following
            break
        elif end > following:
            found = label_of(TIMED, line, first, last, end)
            found.has_time = True
            break
        elif c == "「" and at(line, line.last - 1) == "」":
            if found.form == NO_LABEL and find(line, end, CLOSER) == line.last - 1:
                return label_of(SCRIPT, line, first, last, end)
        if not is_enclosed and (following > last or last == line.last):
            name = part(line, first, last)
            # A role closes the name; without one, a wide space does.
            if has_role(&name):
                found = label_of(spaced, line, first, last, last)
                if at(line, last) != " ":
                    break
            elif found.form == NO_LABEL and (at(line, last) != " " or spaced == MARKED):
                found = label_of(spaced, line, first, last, last)
        if following == last:
            break
    return found


cdef Label read_label(const Text *line) noexcept:
    cdef Py_ssize_t start = time_end(line, line.first), i = start
    cdef Form spaced = BARE
    cdef bint is_reply = at(line, i) in "→⇒"
    if at(line, i) in "○◯〇◎●◆◇■□▲△▼▽・-→⇒" and at(line, i + 1) != at(line, i):
        spaced = NO_LABEL if at(line, i) in "・-" else MARKED
        i = skip(line, i + 1, SPACE)
    cdef Label label = read_name(line, i, spaced)
    label.has_time = label.has_time or start > line.first
    if label.form == NO_LABEL:
        return label
    if is_digit(at(line, label.name.first)) and not has_role(&label.name):
        label.form = NO_LABEL
    elif is_reply and label.form == MARKED:
        if not has_role(&label.name) or ends_with(&label.name, "さん 様 さま"):  # one who is asked
            label.form = NO_LABEL
    elif label.has_time and at(line, label.name.last) == "\t" and label.form == BARE:
        label.form = COLON  # as LINE saves a chat
    elif label.form == BRACKETS and not has_role(&label.name):
        # A tag, a link under a bullet, or the subject of its sentence: 【新機能】を使う。
        if at(line, i) == "<" or spaced == NO_LABEL or is_reply:
            label.form = NO_LABEL
        elif has_at(line, label.end, "は、 を が、 の、"):
            label.form = NO_LABEL
    return label


cdef Py_ssize_t next_label(const Text *line, const Label *opening) noexcept:
    """Where a label like the `opening` one follows a sentence of `line`, or else `line.last`."""
    if opening.form not in (COLON, BRACKETS, MARKED):
        return line.last
    cdef Py_ssize_t i = find(line, opening.end, STOP | OPENER | CLOSER), depth = 0
    cdef Py_UCS4 c
    while i < line.last:
        c, i = at(line, i), skip(line, i + 1, SPACE)
        depth = max(0, depth + only_opens(c) - only_closes(c))
        if c in "。｡．！？!?" and not depth and repeats_label(line, i, opening):
            return i
        i = find(line, i, STOP | OPENER | CLOSER)
    return line.last


cdef bint repeats_label(const Text *line, Py_ssize_t start, const Label *opening) noexcept:
    if opening.form != COLON and at(line, start) != at(line, line.first):
        return False
    cdef Text rest = part(line, start, min(line.last, start + LONGEST_LABEL))
    cdef Label label = read_label(&rest)
    if label.form != opening.form or label.end == rest.last:
        return False
    cdef Likeness found = likeness(&label.name)
    if found == FIELD or likeness(&opening.name) == FIELD:
        return False
    if found == LIKELY:  # but a letter names an option
        return label.name.last - label.name.first > 1
    return found == SURE or at(line, start) == "【"


cdef Label read_credit(const Text *line) noexcept:
    """The name in brackets that follows the last stop, as minutes give it: 反対である。（山田）."""
    cdef Py_ssize_t i = line.last - 1
    cdef Label label = label_of(NO_LABEL, line, i, i, i)
    cdef Text credit
    if at(line, i) in ")）":
        while i > line.last - LONGEST_NAME and at(line, i) not in "(（":
            i -= 1
        credit = part(line, i, line.last)
        if is_a(at(line, skip_back(line, i, SPACE) - 1), STOP) and not is_digit(at(line, i + 1)):
            label = read_name(&credit, i, NO_LABEL)
    if label.form and (label.end < line.last or likeness(&label.name) != SURE):
        label.form = NO_LABEL
    return label


cdef bint has_role(const Text *name) noexcept:
    """Whether `name` is a role or ends in one: 甲委員, 話者2, 座長（山田）."""
    cdef Text word = name[0]
    if is_a(at(name, name.last - 1), CLOSER):
        word.last -= 1
        if ends_with(&word, ROLES):
            return True
        word.last = find(name, name.first, OPENER)
    while is_digit(at(&word, word.last - 1)) or at(&word, word.last - 1) in " _":
        word.last -= 1
    if is_latin(at(&word, word.last - 1)) and not is_latin(at(&word, word.last - 2)):
        word.last = skip_back(&word, word.last - 1, SPACE)
    if word.last < name.last and ends_with(&word, "参加者 出席者 担当者 男性 女性"):
        return True
    if ends_with(&word, "担当"):
        return word.last - word.first > 2
    return ends_with(&word, ROLES) and not ends_with(&word, "仕様 模様 同様 多様 たくさん 集客 接客")


cdef bint is_surname(const Text *word) noexcept:
    return is_one_of(word, SURNAMES) or (
        word.last - word.first == 2
        and at(word, word.first + 1) in "田藤木井野村島原谷崎橋林川山沢澤辺邊岡瀬尾塚森松嶋"
        and not count_hiragana(word)
        and not is_one_of(word, "分野 視野 河川 登山 周辺")
    )


cdef Likeness likeness(const Text *name) noexcept:
    cdef Text whole = part(name, name.first, find(name, name.first, OPENER))  # 山田（営業）
    cdef Text surname = part(name, name.first, min(whole.last, name.first + 2))
    if has_role(name) or is_surname(&whole):
        return SURE
    if is_field_name(&whole):
        return FIELD
    if whole.last - whole.first == 1 and is_latin(at(name, name.first)):
        return LIKELY if Py_UNICODE_ISUPPER(at(name, name.first)) else FIELD  # (a) numbers an item
    if has_at(name, name.first, "Mr. Ms. Mrs. Dr.") or ends_with(&whole, BODIES):
        return LIKELY
    if whole.last - whole.first <= LONGEST_FULL_NAME and is_surname(&surname):
        return LIKELY
    return UNKNOWN
