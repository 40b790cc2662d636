"""Reading one sentence's characters: its scripts, its two ends, and the phrases of the lexicon."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t

from bassui.text._characters cimport (
    CLOSER,
    SPACE,
    STOP,
    Text,
    at,
    closing_mark,
    ends_in_address,
    ends_in_predicate,
    find,
    is_emoji,
    part,
    skip,
    skip_back,
    view,
)

from bassui.methods.mmr.lexicon import PHRASES

ctypedef fused Unit:
    uint8_t
    uint16_t
    uint32_t

cdef enum:
    MOST_READ = 1024  # characters; of a longer sentence, half at each end
    EDGE_BITS = 15
    # In substantive characters. A courtesy with business in it and this many is none.
    BUSINESS = 8
    LONGEST_COURTESY = 24
    SAYING = 12  # characters
    ENDING = 7  # characters, as in させてください
    EARLY = 14  # characters; what a demonstrative among them points at is in another sentence
    N_EDGES = 1 << EDGE_BITS
    FILTER_BITS = 18
    # Noncharacters, which stand for what ^, $ and # do in the lexicon.
    OPENING = 0xFDD0
    CLOSING = 0xFDD1
    DIGIT = 0xFDD2
    OPENING_QUOTE = 0x300C
    CLOSING_QUOTE = 0x300D
    # No other phrase is sought inside one of these: お願い is no request in ご理解をお願い.
    COVERING = COURTESY | PREFACE | PLAIN
    # A longer phrase keeps these, unless it is plain: そこで turns to the matter, and still binds.
    LEANING = BINDS | LINKS | DEMONSTRATIVE

cdef uint32_t GOLDEN = 0x9E3779B1, SILVER = 0x6A09E667


cdef struct Edge:
    # Of the trie, in an open table. The node that it leads to is named by its slot, plus one.
    uint32_t key  # its node and its character; 0 if the slot is free
    uint32_t cues  # of the phrase that ends here


cdef Edge[N_EDGES] edges
# A bit for the first three characters of each phrase, or for both of a shorter one. One place in
# twenty passes this filter, so the trie is seldom entered.
cdef uint8_t[1 << FILTER_BITS >> 3] openings


cdef inline uint32_t slot_of(uint32_t key) noexcept nogil:
    cdef uint32_t slot = key * GOLDEN >> (32 - EDGE_BITS)
    while edges[slot].key and edges[slot].key != key:
        slot = (slot + 1) % N_EDGES
    return slot


cdef inline uint32_t bit_of(uint32_t first, uint32_t second, uint32_t third) noexcept nogil:
    return ((second << 16 | first) * GOLDEN + third * SILVER) >> (32 - FILTER_BITS)


cdef inline bint may_open(const uint16_t* chars) noexcept nogil:
    cdef uint32_t pair = bit_of(chars[0], chars[1], 0)
    cdef uint32_t triple = bit_of(chars[0], chars[1], chars[2])
    return (openings[pair >> 3] >> (pair & 7) | openings[triple >> 3] >> (triple & 7)) & 1


cdef list spell_out(str pattern):
    """The phrases that a pattern stands for."""
    cdef str before, choices, after, choice
    if "}" not in pattern:
        return [pattern]
    before, _, after = pattern.partition("}")
    before, _, choices = before.rpartition("{")
    return [one for choice in choices.split("|") for one in spell_out(before + choice + after)]


cdef int add_phrases(str patterns, uint32_t cue, int n_edges) except -1:
    """Returns the number of edges, of which there were `n_edges`."""
    cdef str phrase
    cdef uint32_t node, key, bit
    cdef Py_UCS4 c
    for pattern in patterns.replace("^", chr(OPENING)).replace("$", chr(CLOSING)).split():
        for phrase in spell_out(pattern.replace("#", chr(DIGIT)).replace("_", " ")):
            if len(phrase) < 2 or 2 * n_edges > N_EDGES:
                raise ValueError(f"the lexicon has no room for {phrase!r}")
            node = 0
            for c in phrase:
                key = node << 16 | <uint32_t>c
                node = slot_of(key) + 1
                n_edges += not edges[node - 1].key
                edges[node - 1].key = key
            edges[node - 1].cues |= cue
            bit = bit_of(ord(phrase[0]), ord(phrase[1]), ord(phrase[2]) if len(phrase) > 2 else 0)
            openings[bit >> 3] |= 1 << (bit & 7)
    return n_edges


cdef int add_lexicon() except -1:
    cdef int n_edges = 0
    for bit, patterns in enumerate(PHRASES.values()):
        n_edges = add_phrases(patterns, 1 << bit, n_edges)
    return n_edges


add_lexicon()


cdef int read_surface(str sentence, Py_ssize_t start, Surface* surface) except -1:
    """Read `sentence[start:]`."""
    cdef Text whole = view(sentence)
    whole.first = skip(&whole, min(max(start, 0), whole.last), SPACE)
    whole.last = skip_back(&whole, whole.last, SPACE)
    cdef Text body = part(&whole, whole.first, skip_back(&whole, whole.last, STOP))
    cdef Py_ssize_t i, n = min(body.last - body.first, MOST_READ)
    cdef uint16_t[MOST_READ + 3] scratch
    transcribe(&body, body.first, n, scratch + 1)
    if body.first + n < body.last:
        transcribe(&body, body.last - n // 2, n // 2, scratch + 1 + n // 2)
    scratch[0], scratch[n + 1], scratch[n + 2] = OPENING, CLOSING, 0

    cdef bint is_cut_off = tally(scratch + 1, n, surface)
    cdef uint32_t opening = 1, closing = 2
    for i in range(N_OPENINGS):
        opening = surface.openings[i] = mix(opening, scratch[min(1 + i, n + 1)])
    for i in range(N_CLOSINGS):
        closing = surface.closings[i] = mix(closing, scratch[max(n - i, 0)])

    cdef uint32_t cues = find_phrases(scratch, n + 2, not is_cut_off, surface)
    surface.ends_in_name = ends_in_name(scratch + 1, n)
    cdef Py_ssize_t mark = closing_mark(&whole)
    cdef Py_UCS4 first = at(&body, body.first), last = at(&body, body.last - 1)
    if (
        (cues & CAPTION and not ends_in_predicate(&body)) or ends_in_address(&body)
        or (first in "（(" and find(&body, body.first, CLOSER) == body.last - 1)
    ):
        cues |= ASIDE
    if is_cut_off or first in ">＞" or (first in '「『“"' and last in '」』”"'):
        cues |= QUOTATION
    if surface.n_quotes and not surface.n_hiragana:  # whose "I" is not the writer
        cues &= ~ADDRESSED
    if first == "「" and ends_speech(scratch + 1, n):  # and the speaker goes unnamed
        cues |= LINKS
    if cues & (REQUEST | CHANGE | TROUBLE | DEADLINE) and surface.n_substantive >= BUSINESS:
        cues &= ~COURTESY
    if surface.n_substantive > LONGEST_COURTESY and surface.n_hiragana:
        cues &= ~COURTESY
    cues |= UNFINISHED * (mark < 0) | PAST * (last == "た") | EMOJI * (is_emoji(last) != 0)
    cues |= REMARK * (at(&whole, mark) in "?？!！")
    surface.cues = cues | QUESTION * (at(&whole, mark) in "?？؟" or last == "か")
    return 0


cdef inline bint ends_speech(const uint16_t* chars, Py_ssize_t n) noexcept:
    """Whether no more than a verb of saying follows the last 」."""
    cdef Py_ssize_t i
    for i in range(max(n - SAYING, 0), n - 1):
        if chars[i] == CLOSING_QUOTE and chars[i + 1] == ord("と"):
            return True
    return False


cdef inline bint ends_in_name(const uint16_t* chars, Py_ssize_t n) noexcept:
    """Whether it ends in の, two or three kanji and です, and has no topic."""
    cdef Py_ssize_t i = n - 3
    if n < 6 or chars[n - 2] != ord("で") or chars[n - 1] != ord("す"):
        return False
    while i > n - 6 and within(chars[i], 0x4E00, 0x9FFF):
        i -= 1
    if i >= n - 4 or chars[i] != ord("の"):
        return False
    while i >= 0 and chars[i] != ord("は"):
        i -= 1
    return i < 0


cdef bint is_courtesy(str sentence) except -1:
    """Whether it only greets, thanks, introduces the writer or signs off."""
    cdef Surface surface
    read_surface(sentence, 0, &surface)
    return surface.cues & COURTESY != 0


cdef void transcribe(const Text* text, Py_ssize_t first, Py_ssize_t n, uint16_t* chars) noexcept:
    """Copy `n` characters, with one form for every digit, comma and space."""
    if text.kind == 1:
        transcribe_units(<const uint8_t*>text.data + first, n, chars)
    elif text.kind == 2:
        transcribe_units(<const uint16_t*>text.data + first, n, chars)
    else:
        transcribe_units(<const uint32_t*>text.data + first, n, chars)


cdef inline void transcribe_units(const Unit* units, Py_ssize_t n, uint16_t* chars) noexcept:
    cdef Py_ssize_t i
    cdef uint16_t c
    for i in range(n):
        c = units[i] if units[i] <= 0xFFFF else 0xFFFD
        c = DIGIT if within(c, 0x30, 0x39) | within(c, 0xFF10, 0xFF19) else c
        c = 0x3001 if c == 0xFF0C else c
        chars[i] = 0x20 if c == 0x3000 else c


cdef inline bint within(uint16_t c, uint16_t low, uint16_t high) noexcept nogil:
    return <uint16_t>(c - low) <= <uint16_t>(high - low)


cdef inline bint tally(const uint16_t* chars, Py_ssize_t n, Surface* surface) noexcept nogil:
    """Count each kind of character, and say whether a 「 or 」 is unmatched.

    With no branch and narrow counts, this compiles to vector code.
    """
    cdef uint16_t c, kanji = 0, hiragana = 0, katakana = 0, digits = 0, latin = 0
    cdef uint16_t commas = 0, honoured = 0, quotes = 0, opened = 0, closed = 0
    cdef Py_ssize_t i
    surface.n_chars = n
    for i in range(n):
        c = chars[i]
        kanji += within(c, 0x4E00, 0x9FFF)
        hiragana += within(c, 0x3041, 0x309F)
        katakana += within(c, 0x30A1, 0x30FC)
        digits += c == DIGIT
        honoured += within(c, 0x4E00, 0x9FFF) & (
            (chars[i - 1] == ord("ご")) | (chars[i - 1] == ord("お"))
        )
        latin += within(c | 0x20, 0x61, 0x7A) | within(c, 0xFF21, 0xFF5A)
        commas += (c == 0x3001) | (c == 0x2C) | (c == 0x60C)
        quotes += (c == 0x22) | (c == 0x201C) | (c == 0xAB)
        opened += c == OPENING_QUOTE
        closed += c == CLOSING_QUOTE
    surface.n_kanji, surface.n_hiragana, surface.n_katakana = kanji, hiragana, katakana
    surface.n_digits, surface.n_latin = digits, latin
    surface.n_commas, surface.n_quotes = commas, quotes + opened
    surface.n_substantive = kanji + katakana + digits + latin - honoured
    surface.n_formulas = honoured  # ご理解, お声
    return opened != closed


cdef inline uint32_t find_phrases(
    const uint16_t* chars, Py_ssize_t n, bint skips_quotes, Surface* surface
) noexcept nogil:
    """The cues of the longest phrase at each place. `chars[n]` is 0.

    Set phrases are counted, and their kanji are taken from `n_substantive`.
    """
    cdef uint32_t node, longest, cues = 0
    cdef Py_ssize_t i, j, k, n_places = 0, end = 0, discounted = 0, resumes = 0
    cdef uint16_t[MOST_READ + 2] places
    for i in range(n - 1):  # listed first, since a branch on each would often be guessed wrong
        places[n_places] = i
        n_places += may_open(chars + i) | (chars[i] == OPENING_QUOTE)
    surface.ends_in_matter = False
    for k in range(n_places):
        i = places[k]
        if i < resumes:
            continue
        if chars[i] == OPENING_QUOTE and skips_quotes:
            resumes = i + 1
            while resumes < n - 1 and chars[resumes] != CLOSING_QUOTE:
                resumes += 1
            continue
        node = longest = 0
        for j in range(i, n):
            node = slot_of(node << 16 | chars[j]) + 1
            if not edges[node - 1].key:
                break
            if edges[node - 1].cues:
                longest &= 0 if edges[node - 1].cues & PLAIN else LEANING
                longest, end = longest | edges[node - 1].cues, j
        cues |= longest | BINDS * (longest & DEMONSTRATIVE != 0 and i < EARLY)
        if longest & (CHANGE | TROUBLE):
            surface.ends_in_matter = n - 2 - end <= ENDING
        if longest & (COURTESY | PREFACE | FORMULA):
            surface.n_formulas += i >= discounted
            for j in range(max(i, discounted), end + 1):
                surface.n_substantive -= within(chars[j], 0x4E00, 0x9FFF)
            discounted = max(discounted, end + 1)
        if longest & COVERING:
            resumes = end + 1
    # An honoured kanji in a set phrase has been taken twice.
    surface.n_substantive = max(surface.n_substantive, 0)
    return cues
