cimport cython
from libc.stdint cimport int32_t, uint32_t

from bassui.methods.mmr._phrases cimport Phrases


cdef struct Signals:
    # Of one sentence. `signals.SIGNALS` says what each measures, in this order.
    float opening, earliness, event, progress, middle, lateness, closing
    float first_paragraph, last_paragraph, opens_paragraph, closes_paragraph
    float first_section, last_section, opens_section
    float length, brevity, kanji, katakana, digits, latin, symbols, commas, quotes
    float phrases, fresh, far, grammar, mixed, grammar_recurs, mixed_recurs, terms_recur
    float centrality, theme, topic, introduces, new_words
    float title, title_cover, title_phrases
    float past, polite, finding, sums_up, remark, question, unfinished, item
    float substance, framed
    float request, decision, change, trouble, verdict, deadline, turn, minor, outcome, sundries
    float dependent, points_on, quotation, aside, courtesy


cdef struct Traits:
    # Of a whole text, in the order of `signals.TRAITS`. They tell its genre.
    float sentences, length, headings
    float kanji, katakana, digits, latin, quotes, past, polite, finding, remark


cdef struct Standing:
    # Where a sentence stands in its text.
    uint32_t cues
    int32_t place  # the sentences before it that count
    bint counts    # as part of the text's argument: it is a candidate, no repeat and no aside
    bint is_filler  # is no use as a mere means to fill a length
    float ceremony  # how nearly it is all set phrases; 0 to 1
    int32_t n_chars
    int32_t ends_from, words_from, words_to  # its wording, in `Measurements.hashes`


@cython.final
cdef class Measurements:
    cdef readonly Py_ssize_t n_sentences, n_words
    cdef readonly bint is_japanese
    cdef readonly float workplace  # how surely it is mail, a ticket, minutes or the like; 0 to 1
    cdef readonly Phrases phrases
    cdef Py_ssize_t n_counted
    cdef Signals* signals
    cdef Standing* standings
    cdef uint32_t* hashes
    cdef Traits traits
