"""Telling what many texts have to say from what they hold as a matter of form."""

cimport numpy as cnp
from cpython.mem cimport PyMem_RawFree
from libc.stdint cimport INT32_MAX, int32_t, uint8_t, uint32_t

from bassui._buffers cimport data_of, int32s, new_array, zeroed
from bassui.methods.mmr._cues cimport BINDS, COURTESY, PAST, TROUBLE, VERDICT, Surface, read_surface
from bassui.text._layout cimport IS_PROSE, KIND, PARAGRAPH, QUOTE, SIGNATURE, Layout
from bassui.words._letters cimport FOLDED_CHAR, LETTER, traits_of
from bassui.words._vocabulary cimport Vocabulary, add, find_slot, key_of

import re

cnp.import_array()

cdef enum:
    FEWEST_COPIES = 3  # of a template
    COMPARED_LETTERS = 80  # sentences that open alike for so long count as the same
    LONGEST_FORMULA = 50
    LONGEST_COINCIDENCE = 20  # letters
    LONGEST_LAST_LINE = 7  # of one that always has a line to itself, below the rest

cdef Vocabulary NON_ANSWERS = Vocabulary()
NON_ANSWERS.add_words(
    [
        when + opening + ending
        for when in ["", "今は", "今のところ", "今のところは"]
        for opening in ["", "特に", "特には", "とくに", "別に", "意見は", "特に意見は"]
        for ending in "なし 無し ナシ ない 無い ないです 無いです ありません ございません".split()
    ]
    + "同上 以上 未回答 無回答 わかりません 分かりません na none nothing nocomment".split()
)

# A request that does not say what it is about, and a writer who gives only a post and a name.
cdef object is_formula = re.compile(
    "(?=.*[おご御](?:願|対応|確認|検討|回答|返[信事]|連絡|教示|協力|理解|了承|査収))"
    "(?:[ぁ-ゖ、，。．！!\\s]|対応|確認|検討|回答|返[信事]|連絡|教示|協力|理解|了承|査収|手数|[早至]急"
    "|何卒|恐縮|恐れ入|申し上|以上|[御願幸忙宜致下頂待程存])+"
    "|[^ぁ-ゖ]*(?:[部課室係]|会社[^ぁ-ゖ]*|会員|担当)の[一-鿿々]{1,4}(?:です|でございます)[。．]?"
).fullmatch
cdef object ends_in_adjective = re.compile("(?:(?<!ださ)(?<!下さ)い|いです|ません)[。．！!]*$").search


cdef struct Wording:
    int32_t n_letters
    int32_t n_copies  # in how many texts it stands
    int32_t n_beside_rarer  # in how many of them there is a much rarer sentence
    int32_t n_below  # in how many it is in a later paragraph than the rarest
    int32_t last_text
    bint is_empty  # of content: a courtesy, or an answer that says "nothing"
    uint32_t cues


def find_content(bundle):
    """Two flags for each sentence.

    The first is whether it is prose that is no courtesy, non-answer or template, and the second
    whether it leans on the sentence before it, as one that opens with ただ、 does.
    """
    cdef list texts = bundle.texts
    cdef const int32_t* firsts = int32s(bundle.firsts)
    cdef Layout layout = Layout(bundle)
    cdef Py_ssize_t i, number, rarest, n_texts = 0, n_members = len(bundle.firsts) - 1
    cdef int32_t fewest
    cdef bint has_prose
    cdef Wording* wording
    result = new_array(len(texts), cnp.NPY_BOOL), new_array(len(texts), cnp.NPY_BOOL)
    cdef uint8_t* is_content = <uint8_t*>data_of(result[0], cnp.NPY_BOOL)
    cdef uint8_t* leans = <uint8_t*>data_of(result[1], cnp.NPY_BOOL)
    ids = new_array(len(texts), cnp.NPY_INT32)
    cdef int32_t* id_of = int32s(ids)
    cdef Vocabulary spellings = Vocabulary(len(texts))
    cdef Wording* wordings = <Wording*>zeroed(len(texts), sizeof(Wording))
    try:
        for number in range(n_members):
            n_texts += firsts[number] < firsts[number + 1]
            for i in range(firsts[number], firsts[number + 1]):
                id_of[i] = identify(texts[i], spellings, wordings)
                wording = &wordings[id_of[i]]
                wording.n_copies += wording.last_text != number
                wording.last_text = number
                leans[i] = wording.cues & BINDS != 0

        for number in range(n_members):
            fewest, rarest = INT32_MAX, firsts[number]
            for i in range(firsts[number], firsts[number + 1]):
                wording = &wordings[id_of[i]]
                is_content[i] = not (wording.is_empty or layout.cell(KIND, i) in (QUOTE, SIGNATURE))
                if is_content[i] and wording.n_copies < fewest:
                    fewest, rarest = wording.n_copies, i
            for i in range(firsts[number], firsts[number + 1]):
                wording = &wordings[id_of[i]]
                wording.n_beside_rarer += fewest <= wording.n_copies // 2
                wording.n_below += layout.cell(PARAGRAPH, i) > layout.cell(PARAGRAPH, rarest)

        for number in range(n_members):
            has_prose = False
            for i in range(firsts[number], firsts[number + 1]):
                if is_content[i] and is_template(texts[i], &wordings[id_of[i]], n_texts):
                    is_content[i] = False
                has_prose |= is_content[i] and layout.cell(IS_PROSE, i) != 0
            # A text with no prose may be an answer of a few words, which looks like a heading.
            for i in range(firsts[number], firsts[number + 1]):
                is_content[i] &= layout.cell(IS_PROSE, i) != 0 or not has_prose
    finally:
        PyMem_RawFree(wordings)
    return result


cdef int32_t identify(str sentence, Vocabulary spellings, Wording* wordings) except -1:
    """Number a sentence by its letters alone, as a template's dates and amounts vary."""
    cdef Py_UCS4[COMPARED_LETTERS] letters
    cdef Py_ssize_t n_letters = 0, n_known = spellings.n_words
    cdef uint32_t traits
    cdef Py_UCS4 char
    for char in sentence:
        traits = traits_of(char)
        letters[n_letters] = traits & FOLDED_CHAR
        n_letters += (traits & LETTER) != 0
        if n_letters == COMPARED_LETTERS:
            break
    key = key_of(letters, n_letters)
    cdef int32_t id = add(spellings, key, letters, n_letters)
    if id < n_known:
        return id
    cdef Surface surface
    read_surface(sentence, 0, &surface)
    cdef bint is_empty = (
        not n_letters or surface.cues & COURTESY != 0
        or find_slot(NON_ANSWERS, key, letters, n_letters).key != 0
    )
    if not is_empty and len(sentence) <= LONGEST_FORMULA and letters[n_letters - 1] in "すいか":
        is_empty = is_formula(sentence) is not None
    wordings[id] = Wording(n_letters, 0, 0, 0, -1, is_empty, surface.cues)
    return id


cdef bint is_template(str sentence, const Wording* wording, Py_ssize_t n_texts) except -1:
    """Whether texts copy it word for word, beside what they have to say themselves.

    Many people may write a short complaint such as 値段が高い of their own accord, but not all will.
    """
    if wording.n_copies < FEWEST_COPIES or wording.n_beside_rarer < 0.75 * wording.n_copies:
        return False
    if wording.n_letters > LONGEST_COINCIDENCE or wording.n_copies >= 0.8 * n_texts:
        return True
    if wording.n_below >= wording.n_copies and wording.n_letters > LONGEST_LAST_LINE:  # a footer
        return not wording.cues & TROUBLE
    return not (wording.cues & (TROUBLE | VERDICT | PAST) or ends_in_adjective(sentence))
