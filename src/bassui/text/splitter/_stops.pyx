"""Whether a mark ends its sentence, judged by the words on either side.

A `text` that comes with a position starts where its sentence does, and ends with the paragraph.
"""

from cpython.unicode cimport Py_UNICODE_ISALPHA, Py_UNICODE_ISLOWER, Py_UNICODE_ISUPPER

from bassui.text._characters cimport (
    CLOSER,
    COMMA,
    OPENER,
    SPACE,
    STOP,
    Text,
    at,
    between,
    bullet_end,
    closing_mark,
    copy,
    ends_with,
    has_at,
    is_a,
    is_digit,
    is_hiragana,
    is_unspaced,
    is_katakana,
    is_latin,
    is_spaced,
    part,
    skip,
)
from bassui.text.splitter._phrases cimport quotes


cdef enum:
    LONGEST_ABBREVIATION = 12

# Particles, and what else cannot open a sentence. Each list is a string for `has_at`.
cdef str PARTICLES = (
    "と っ を が は の に へ で も や な だ から まで より みたい くらい ぐらい ばかり じゃない"
    " ため ことを ことが ことに ような ように"
)
# Words that open sentences although they start like one of those.
cdef str OPENING_WORDS = (
    "ところ とても とっても とにかく ともかく ともあれ ともに とりあえず とりわけ とくに ときに"
    " ときどき とうとう とんでも とはいえ とは言え となると となれば というのも、 というわけで、"
    " ということで、 でも では ですが ですから ですので でき で、 が、 がんば がっかり はじめ はい"
    " はっきり はたして のち のんびり にもかかわらず にわか へえ もう もし もちろん もっと もとも"
    " もはや やはり やっぱ やっと やがて なお なぜ なに なか なるほど なんと なんだ なんで だが"
    " だから だけど だって だったら だれ だんだん からだ ためし ためら"
)
# After a bare mark most other kana words open a sentence too, and only these do not.
cdef str LONG_PARTICLES = (
    "など なんて なのか なのだ だけ だった だと だろ です であ でお には にも にして にな によ につ"
    " にお のよう のか のこと のお のほう はあ はど はな があ もあ"
)

# Abbreviations that lead into a name, and so never end a sentence.
cdef frozenset TITLES = frozenset(
    "mr mrs ms messrs dr prof rev hon gen col maj capt lt sgt gov sen rep pres st mt ft"
    " vs v cf e.g eg i.e ie viz approx feat ph.d sra srta mme mlle bzw".split()
)
# Those that lead into a number.
cdef frozenset COUNTERS = frozenset(
    "no nos vol vols ver fig figs eq p pp ch sec art op ca tel ext ex"
    " jan feb mar apr jun jul aug sep sept oct nov dec".split()
)
# Those that end a sentence when one of FIRST_WORDS follows.
cdef frozenset ABBREVIATIONS = frozenset(
    "etc inc corp co ltd bros jr sr al ave blvd rd dept univ est ed eds".split()
)
cdef frozenset FIRST_WORDS = frozenset(
    "a after all an and as at but for he her his how however i if in it its many most my now on our"
    " she so some that the their then there these they this those we what when you".split()
)


cdef bint continues(const Text *text, Py_ssize_t i) noexcept:
    """Whether what stands at `i` leans on the words before it, as a particle or a comma does."""
    cdef Py_UCS4 c = at(text, i)
    if c in "―—…" and at(text, i + 1) == c:
        return at(text, i + 2) == "と"
    if is_hiragana(c):
        if not has_at(text, i, PARTICLES) or has_at(text, i, OPENING_WORDS):
            return False
        if c in "がはのにへでもやなだ" and not is_a(at(text, i - 1), CLOSER):
            return not is_hiragana(at(text, i + 1)) or has_at(text, i, LONG_PARTICLES)
        return True
    return is_a(c, COMMA | STOP) or c in ";:：" or (c == "等" and is_hiragana(at(text, i + 1)))


cdef bint opens_english_sentence(const Text *text, Py_ssize_t i) except -1:
    cdef Py_ssize_t end = i
    while end < i + LONGEST_ABBREVIATION and is_latin(at(text, end)):
        end += 1
    if not Py_UNICODE_ISUPPER(at(text, i)) or at(text, end) == ".":
        return False
    return copy(text, i, end).lower() in FIRST_WORDS


cdef Py_ssize_t word_start(const Text *text, Py_ssize_t end) noexcept:
    cdef Py_ssize_t start = end
    while start > end - LONGEST_ABBREVIATION and (
        is_spaced(at(text, start - 1)) or at(text, start - 1) in ".'’"
    ):
        start -= 1
    return start


cdef bint awaits_name(const Text *text) except -1:
    """Whether `text` ends with an abbreviation such as Dr."""
    cdef Py_ssize_t mark = text.last - 1
    return at(text, mark) == "." and copy(text, word_start(text, mark), mark).lower() in TITLES


cdef bint spaced_period_ends(const Text *text, Py_ssize_t mark, Py_ssize_t following) except -1:
    """Judge a period between a word of a spaced script and the word at `following`."""
    cdef Py_ssize_t start = word_start(text, mark)
    cdef Py_UCS4 first = at(text, following)
    cdef str word = copy(text, start, mark).lower()
    cdef bint is_initial = Py_UNICODE_ISALPHA(at(text, mark - 1)) and (
        start == mark - 1 or at(text, mark - 2) == "."
    )
    if word in TITLES or (word in COUNTERS and is_digit(first)):
        return False
    if is_initial or word in ABBREVIATIONS:
        return opens_english_sentence(text, following)
    if Py_UNICODE_ISLOWER(first):  # as people type in haste; a short word may be an abbreviation
        return mark - start > 3 or Py_UNICODE_ISUPPER(at(text, following + 1))
    return True


cdef bint has_spaced_dots(const Text *text, Py_ssize_t i) noexcept:
    """Whether an ellipsis written . . . starts at `i`."""
    return (
        at(text, i) == at(text, i + 2) == at(text, i + 4) == "."
        and is_a(at(text, i + 1), SPACE)
        and is_a(at(text, i + 3), SPACE)
    )


cdef bint period_ends(const Text *text, Py_ssize_t mark, Py_ssize_t end) except -1:
    cdef Py_ssize_t following = skip(text, end, SPACE)
    cdef Py_UCS4 before = at(text, mark - 1), after = at(text, following)
    cdef bint is_wide = at(text, mark) == "．", has_space = following > end
    if mark == text.first or (mark < text.first + 4 and bullet_end(text) == end):
        return False
    if at(text, mark + 1) == at(text, mark) or has_spaced_dots(text, mark):  # an ellipsis
        return has_space and Py_UNICODE_ISUPPER(after)
    if (is_latin(before) or is_digit(before)) and continues(text, following):
        return False
    if is_digit(before) and is_digit(after) and (is_wide or not has_space):
        return False
    if is_latin(before) and is_wide:
        if is_latin(after) or is_digit(after):  # Ｎｏ．１
            return has_space and spaced_period_ends(text, mark, following)
        return is_latin(at(text, mark - 2)) or not (mark == text.first + 1 or is_katakana(after))
    if is_wide or is_hiragana(before):
        return is_wide or has_space or not between(after, "a", "z")  # しおり.txt
    if is_unspaced(before):
        return has_space or (is_unspaced(after) and not is_katakana(after))
    if not has_space:
        # Arabic is often typed with no space after the stop.
        return between(after, "ء", "ي") and between(at(text, mark - 2), "ء", "ْ")
    return spaced_period_ends(text, mark, following)


cdef bint ends_in_loan_predicate(const Text *text) noexcept:
    """Whether the closing katakana word says something (店がオープン), or may be half of a name."""
    cdef Py_ssize_t start = text.last
    while is_katakana(at(text, start - 1)):
        start -= 1
    cdef Py_UCS4 before = at(text, start - 1)
    return (before in "はがをもでに" or between(before, 0x4E00, 0x9FFF)) and not (
        has_at(text, start, "ハロー スカパー ストップ")
    )


cdef bint exclamation_ends(const Text *text, Py_ssize_t mark, Py_ssize_t end) except -1:
    """Judge an exclamation or question mark, which names and reported thoughts hold too."""
    cdef Py_ssize_t following = skip(text, end, SPACE)
    cdef Py_UCS4 before = at(text, mark - 1), after = at(text, following)
    cdef bint is_narrow = at(text, mark) in "!?"
    cdef Text head = part(text, text.first, mark)
    if mark == text.first or (before in "oOｏ" and ends_with(&head, "Yahoo YAHOO Ｙａｈｏｏ")):
        return False
    if following > end:
        if after in "とっ":
            return not continues(text, following)
        return not (is_narrow and Py_UNICODE_ISLOWER(after) and end > mark + 1)
    if continues(text, following):
        return False
    if is_narrow and not is_unspaced(before) and between(after, "!", "~"):
        return False  # an address, or code
    if end == mark + 1 and at(text, mark) in "!！":
        if is_latin(before):
            return is_hiragana(after) or not (is_narrow or is_katakana(after))
        if is_katakana(before) and is_katakana(after):
            return not is_narrow and ends_in_loan_predicate(&head)
    return True


cdef bint ends_sentence(const Text *text, Py_ssize_t mark, Py_ssize_t end) except -1:
    """Whether a sentence ends with the run of marks from `mark` to `end`."""
    cdef Py_UCS4 c = at(text, mark)
    if is_a(at(text, end - 1), CLOSER) and continues(text, end):
        return False  # the opening bracket is missing, or in an earlier paragraph
    if at(text, end) in "とっ" and quotes(text, end):
        return False
    if c in "。｡":
        # Only a name, like モーニング娘。, has a noun before the stop and a lone particle after it.
        return not (
            at(text, end) in "のがはをにもとや"
            and not is_hiragana(at(text, mark - 1))
            and not is_a(at(text, mark - 1), CLOSER)
            and not is_hiragana(at(text, end + 1))
            and not is_a(at(text, end + 1), COMMA)
        )
    if at(text, end - 1) in "。｡۔।":
        return True
    if c in ".．":
        return period_ends(text, mark, end)
    return exclamation_ends(text, mark, end)


cdef bint ends_after_quotation(const Text *text, Py_ssize_t opener, Py_ssize_t end) except -1:
    """Whether a sentence ends with the brackets from `opener` to `end`."""
    cdef Text inside = part(text, opener, end)
    cdef Py_ssize_t mark = closing_mark(&inside), following = skip(text, end, SPACE)
    if mark < 0 or continues(text, following):
        return False
    cdef Py_UCS4 after = at(text, following), c = at(text, mark)
    cdef bint stands_alone = opener <= text.first
    if not stands_alone and at(text, opener) not in '「｢『“"«':
        return False
    if c in "。｡．":
        return True
    if not is_unspaced(after) and not is_unspaced(at(text, mark - 1)):
        # "Why?" Tom asked. is one sentence.
        return following > end and not Py_UNICODE_ISLOWER(after) and (
            c == "." or is_a(after, OPENER) or opens_english_sentence(text, following)
        )
    # Titles end in ！ as often as speech does, but the noun that they qualify follows at once.
    if not stands_alone or at(text, opener) not in "「｢（(" or after == "で":
        return False
    if following > end or after in "「｢彼私僕俺" or is_hiragana(after):
        return True
    while is_a(at(text, mark - 1), STOP):
        mark -= 1
    return at(text, mark - 1) in "かだよねぞのいたるすなろてれ" and not is_katakana(after)
