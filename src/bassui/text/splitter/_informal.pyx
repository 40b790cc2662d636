"""Whether a space, an emoji, a face or a polite ending ends its sentence, as in speech and posts.

A `text` starts where its sentence does, and ends with the paragraph.
"""

from bassui.text._characters cimport (
    COMMA,
    OPENER,
    SPACE,
    Text,
    at,
    between,
    contains,
    count_hiragana,
    ends_with,
    find,
    has_at,
    is_a,
    is_digit,
    is_emoji,
    is_hiragana,
    is_japanese,
    is_katakana,
    is_latin,
    is_one_of,
    is_spaced,
    opens_address,
    part,
    skip,
)
from bassui.text.splitter._phrases cimport ends_plainly, ends_politely, quotes
from bassui.text.splitter._stops cimport continues


cdef enum:
    SHORTEST_CLAUSE = 5  # characters
    NEARBY = 12  # how far back anything is looked for, which keeps time linear

# Words that finish the sentence before them when they stand between spaces.
cdef str LEANING_WORDS = "か ね よ よね が し の と ので から けど けれど けれども とか など です ですね"
# What a plain form qualifies, so that the sentence goes on.
cdef str FORMAL_NOUNS = "こと もの とき ところ ため よう わけ はず つもり 時 場合 方 人 際 感じ ん"
cdef str FILLERS = "あ え ま で ただ そ なの"
# Before ですね these make a pause of it, not an end.
cdef str PAUSES = "はですね がですね をですね にですね でですね てですね もですね ーとですね っとですね ただですね"
# How spoken sentences open, where they do so in hiragana.
cdef str SPOKEN_OPENINGS = (
    "これ それ この その ここ そこ こちら そちら こう そう こんな そんな そして では でも じゃあ まず また あと"
    " えー えっと ええと あの はい いいえ よろしく ありがとう すみません なので なぜ ただ しかし さらに"
    " ちなみに つまり もし もちろん どう いかが ぜひ やはり やっぱり だから ですから とても ところで さて"
    " なお しかも ところが そもそも いずれ あわせて とりわけ とにかく とはいえ すると はじめに ことし あなた"
)
# Polite forms qualify nouns too, in formal speech: お送りしました資料.
cdef str QUALIFYING_ENDINGS = "ます ました ません ほしい 欲しい ありがとう なさい"
cdef str QUALIFIED_NOUNS = "件 方 際 場合 時 点 通り 次第 旨 為 様 等 上 限り 内容 資料"


cdef Py_ssize_t mood_end(const Text *text, Py_ssize_t i) noexcept:
    """Pass the run of emoji, of ^_^ or of www that opens at `i`."""
    i += 1
    while (is_emoji(at(text, i)) or at(text, i) in "☆★^＾_;；wｗ") and not is_noun(text, i):
        i += 1
    return i


cdef Py_ssize_t face_end(const Text *text, Py_ssize_t i) noexcept:
    """Pass the arm and the emoji after a face: (^^)/♪."""
    if at(text, i) in "/／ゞ" or (at(text, i) in "mｍvノﾉ" and not (
        is_latin(at(text, i + 1)) or is_katakana(at(text, i + 1))
    )):
        i += 1
    return mood_end(text, i) if is_emoji(at(text, i)) and not is_noun(text, i) else i


cdef inline bint shows_feeling(Py_UCS4 c) noexcept:
    """Whether `c` opens a face, a heart or the like, as against the picture of a thing."""
    return (
        between(c, 0x1F600, 0x1F64F) or between(c, 0x1F910, 0x1F92F) or between(c, 0x1F970, 0x1F97A)
        or between(c, 0x1F493, 0x1F4AA) or c in "(（^＾♪♫♬♡♥❤☺✨👍👏🎉🎵🎶"
    )


cdef bint is_noun(const Text *text, Py_ssize_t i) noexcept:
    """Whether the character at `i` is by itself the picture of a thing, with a particle: 🍝が."""
    cdef Py_UCS4 c = at(text, i)
    return (
        at(text, i + 1) in "がをはの" and between(c, 0x1F300, 0x1FAFF) and not shows_feeling(c)
        and not between(c, 0x1F3FB, 0x1F3FF) and at(text, i - 1) != "\u200d"  # a skin tone, a ZWJ
        and continues(text, i + 1)
    )


cdef bint leans(const Text *text, Py_ssize_t i) noexcept:
    """Whether what stands at `i`, after a space, belongs to the sentence before it."""
    cdef Text word = part(text, i, min(text.last, i + NEARBY))
    word.last = find(&word, i, SPACE | COMMA)
    if not (is_japanese(at(text, i)) or is_spaced(at(text, i)) or is_latin(at(text, i))):
        return at(text, i) not in "「『※０１２３４５６７８９" and not is_noun(text, i)
    return (
        quotes(text, i) or opens_address(text, i) or at(text, i) == "を"
        or (is_one_of(&word, LEANING_WORDS) and not has_at(text, i, "が、"))
    )


cdef bint opens_topic(const Text *text, Py_ssize_t i) noexcept:
    cdef Text word = part(text, i, min(text.last, i + SHORTEST_CLAUSE))
    return contains(&word, "は")


cdef bint ends_at_mood(const Text *text, Py_ssize_t mood, Py_ssize_t end) noexcept:
    """Whether a sentence ends with the emoji, face or laugh from `mood` to `end`."""
    cdef Py_UCS4 c = at(text, mood)
    if c in "wｗ" and not (is_japanese(at(text, mood - 1)) and not is_spaced(at(text, end))):
        return False
    cdef Text said = part(text, max(text.first, mood - NEARBY), mood)
    while at(&said, said.last - 1) in " \u3000…・mｍヽ＼\\":  # a gap, or the arm of a face
        said.last -= 1
    cdef Py_ssize_t following = skip(text, end, SPACE)
    cdef Py_UCS4 last = at(&said, said.last - 1), after = at(text, following)
    cdef bint has_space = following > end
    if last == 0 or is_a(last, COMMA | OPENER):
        return False
    if not (is_emoji(c) or is_japanese(last) or last in "ー〜～" or at(text, mood + 1) == "笑"):
        return False
    if leans(text, following) or (not has_space and continues(text, following)):
        return False
    if ends_politely(&said):
        return True
    if c in "wｗ^＾☆★" and end == mood + 1 and not has_space:  # つのだ☆ひろ, 2^3
        return False
    cdef bint is_clear = has_space or shows_feeling(c) or c in "wｗ"
    if ends_plainly(&said):  # but おいしい🍰ケーキ goes on
        return is_clear or is_hiragana(after) or (last != "い" and not is_katakana(after))
    if is_hiragana(last):
        if last in "はがをにのともへやく":
            return shows_feeling(c) and ends_with(&said, "のに よろしく ますが ですが")
        return is_clear and (has_space or last not in "でて" or ends_with(&said, "ので まして"))
    if not count_hiragana(&said) and not is_hiragana(after):
        return has_space and shows_feeling(c)
    if not is_katakana(after) and opens_topic(text, following) and contains(&said, "は"):
        return True
    return has_space or (is_clear and (c in "(（" or not is_katakana(after)))


cdef bint ends_at_space(
    const Text *text, Py_ssize_t gap, Py_ssize_t following, bint omits_stops
) noexcept:
    """Whether a sentence ends at the spaces from `gap` to `following`."""
    cdef Text said = part(text, max(text.first, gap - NEARBY), gap)
    while at(&said, said.last - 1) in "笑…":
        said.last -= 1
    cdef Py_UCS4 last = at(&said, said.last - 1)
    cdef bint has_mood = said.last < gap and at(text, said.last) == "笑" or last in "〜～"
    if not (is_hiragana(last) or last in "ー〜～"):
        return False
    if ends_politely(&said):
        return not ends_with(&said, PAUSES) and not leans(text, following)
    if not (omits_stops or has_mood) or not is_japanese(at(text, following)):
        return False
    cdef Text clause = part(text, gap - SHORTEST_CLAUSE, gap)
    return (
        clause.first >= text.first
        and find(&clause, clause.first, SPACE) == gap
        and (ends_plainly(&said) or (ends_with(&said, "たと") and has_at(text, following, FILLERS)))
        and not has_at(text, following, FORMAL_NOUNS)
        and not leans(text, following)
    )


cdef bint ends_unmarked(const Text *text, Py_ssize_t end, bint is_run_on) noexcept:
    """Whether a sentence ends at `end`, where nothing parts it from the next.

    In what `is_run_on`, a noun after ます more often opens a sentence than is qualified by it.
    """
    cdef Text said = part(text, max(text.first, end - NEARBY), end)
    cdef Py_UCS4 after = at(text, end)
    if not is_hiragana(at(text, end - 1)) or not ends_politely(&said) or ends_with(&said, PAUSES):
        return False
    if has_at(text, end, SPOKEN_OPENINGS):
        return True
    if after in "おご":  # an honorific, if a kanji follows
        after = at(text, end + 1)
    if is_hiragana(after) or not (is_japanese(after) or is_digit(after) or is_latin(after)):
        return False
    return not ends_with(&said, QUALIFYING_ENDINGS) or (
        is_run_on and not has_at(text, end, QUALIFIED_NOUNS)
        and not ends_with(&said, "励ます 済ます 覚ます 冷ます 悩ます ほしい 欲しい")
    )
