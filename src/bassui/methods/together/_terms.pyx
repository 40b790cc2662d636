"""Sentences as vectors of terms, made so that short answers which say the like have some in common.

A Japanese word brings itself, each of its kanji (行列 meets 列) and its topic (行列 meets 混雑).
In other languages a word brings its stem. There, and in long texts, which agree in their wording
too, it also brings the pair that it makes with the word before it.
"""

cimport cython
cimport numpy as cnp
from cpython.mem cimport PyMem_Free, PyMem_RawFree
from libc.math cimport sqrt
from libc.stdint cimport int8_t, int32_t, uint8_t, uint64_t

from bassui._buffers cimport data_of, float64s, int32s, resize, zeroed
from bassui.text._characters cimport between, is_digit, is_hiragana
from bassui.text.splitter._buffer cimport Buffer, extend
from bassui.words._vocabulary cimport (
    BITS_PER_CHAR,
    PACKED_LENGTH,
    Vocabulary,
    Word,
    add,
    find_slot,
    key_of,
)

from pathlib import Path

from bassui.methods.english import FUNCTION_WORDS

cnp.import_array()

TOPICS_PATH = Path(__file__).with_name("topics.txt")

cdef double FULL_IDF = 5  # a word this rare weighs 1, and a rarer one no more
cdef double GRAMMAR_IDF = 3  # a commoner word in hiragana weighs nothing
cdef double HIRAGANA = 0.7, KANJI = 0.8, TOPIC = 1.5  # factors on a word's weight
cdef double PAIR = 2
cdef double LONE = 0.7  # the factor on a Japanese term that one text alone has
cdef double UNIVERSAL = 0.2  # and on a term that all of many texts have, such as a product's name
cdef double SLIGHT = 0.8  # a vector of about this length has little substance

cdef enum:
    STEM = 5  # letters
    LONGEST_LISTED = 12
    NEGATED_WORDS = 4  # how far back a negation reaches
    MANY_WORDS = 150

cdef enum Kind:
    OF_WORD, OF_KANJI, OF_TOPIC, OF_PAIR, OF_WHOLE

cdef enum Tone:
    NEUTRAL, PRAISE, BLAME, NEGATION, NEGATIVE_PREFIX


cdef struct Term:
    Py_ssize_t entry  # one past its latest entry
    int32_t last_text  # one past the latest that has it
    int32_t n_texts


cdef Vocabulary function_words = FUNCTION_WORDS
cdef Vocabulary topic_words = Vocabulary()
cdef list topic_of_word = []
for _topic, _line in enumerate(TOPICS_PATH.read_text("utf-8").splitlines()):
    if not _line.startswith("#"):
        topic_words.add_words(_line.split())
        topic_of_word += [_topic] * (len(topic_words) - len(topic_of_word))

cdef Vocabulary toned_words = Vocabulary()
cdef bytes tone_of_word = b""
for _tone, _words in {
    PRAISE: "良 よい いい よかっ 満足 最高 快適 便利 丁寧 親切 おいし 美味 楽し 好き 安い 安く 安かっ 広い"
    " 広く 広かっ 静か きれい 綺麗 清潔 助か 安心 安定 迅速 十分 素晴らし 感動 うれし 嬉し おすすめ",
    BLAME: "悪 ひど 酷 不満 不便 不快 不足 不安 最悪 最低 残念 がっかり 問題 困 まずい まずかっ 狭 汚 遅"
    " うるさ 割高 にく づら すぎ 過ぎ ほし 欲し 途切れ 故障 壊",
    NEGATION: "ない なかっ なく 無い ませ ず",
    NEGATIVE_PREFIX: "不",
}.items():
    toned_words.add_words(_words.split())
    tone_of_word = tone_of_word.ljust(len(toned_words), bytes([_tone]))


cdef int32_t find_listed(
    Vocabulary listed, const Py_UCS4* chars, Py_ssize_t length, Py_ssize_t stem
) noexcept:
    """The id of the longest listed word that is this one less some of what follows its stem."""
    cdef Py_ssize_t i
    for i in range(min(length, LONGEST_LISTED), max(stem, 1) - 1, -1):
        slot = find_slot(listed, key_of(chars, i), chars, i)
        if slot.key:
            return slot.id
    return -1


@cython.final
cdef class TermCounter:
    cdef Vocabulary names  # numbers the terms
    cdef Buffer terms  # Term
    cdef Buffer brought  # Entry: word i brings those from brought_from[i], itself first
    cdef Py_ssize_t* brought_from
    cdef uint8_t* tones  # by word

    def __cinit__(self, Vocabulary vocabulary, cnp.ndarray idf):
        cdef Py_ssize_t id, i
        cdef Py_UCS4[PACKED_LENGTH] unpacked
        cdef const Py_UCS4* chars
        cdef Word word
        cdef const double* idf_of = NULL if idf is None else float64s(idf)
        self.names = Vocabulary(2 * vocabulary.n_words)
        self.brought_from = <Py_ssize_t*>zeroed(vocabulary.n_words + 1, sizeof(Py_ssize_t))
        self.tones = <uint8_t*>zeroed(vocabulary.n_words, 1)
        for id in range(vocabulary.n_words):
            word = vocabulary.words[id]
            chars = vocabulary.chars + word.start
            if word.length <= PACKED_LENGTH:
                for i in range(word.length):
                    unpacked[word.length - 1 - i] = (word.key >> i * BITS_PER_CHAR & 0x1FFFFF) - 1
                chars = unpacked
            if is_digit(chars[0]) or find_slot(function_words, word.key, chars, word.length).key:
                self.bring(self.term(OF_WORD, id), 0)
            elif idf_of:
                self.read_japanese(id, chars, word.length, idf_of[id])
            else:
                self.read_spaced(chars, word.length)
            self.brought_from[id + 1] = self.brought.count

    def __dealloc__(self):
        PyMem_Free(self.terms.items)
        PyMem_Free(self.brought.items)
        PyMem_RawFree(self.brought_from)
        PyMem_RawFree(self.tones)

    cdef inline int32_t term(self, Kind kind, uint64_t value) except -1:
        """Keys from 2⁶² up are free, as no word opens with a character of Unicode's last plane."""
        return self.registered(add(self.names, 1ULL << 62 | <uint64_t>kind << 59 | value, NULL, 0))

    cdef inline int32_t registered(self, int32_t id) except -1:
        if id == self.terms.count:
            (<Term*>extend(&self.terms, 1, sizeof(Term)))[0] = Term(0, 0, 0)
        return id

    cdef inline int bring(self, int32_t term, float weight) except -1:
        (<Entry*>extend(&self.brought, 1, sizeof(Entry)))[0] = Entry(term, weight)
        return 0

    cdef int read_spaced(self, const Py_UCS4* chars, Py_ssize_t length) except -1:
        length = min(length - (length > 3 and chars[length - 1] == "s"), STEM)
        return self.bring(self.registered(add(self.names, key_of(chars, length), chars, length)), 1)

    cdef int read_japanese(
        self, Py_ssize_t id, const Py_UCS4* chars, Py_ssize_t length, double idf
    ) except -1:
        cdef Py_ssize_t i, stem = length
        cdef double weight = min(idf / FULL_IDF, 1)
        while stem and is_hiragana(chars[stem - 1]):
            stem -= 1
        if not stem:
            weight *= HIRAGANA * (length > 1 and idf > GRAMMAR_IDF)
        self.bring(self.term(OF_WORD, id), weight)
        for i in range(stem):
            if between(chars[i], 0x4E00, 0x9FFF):
                self.bring(self.term(OF_KANJI, <uint64_t>chars[i]), KANJI * weight)
        i = find_listed(topic_words, chars, length, stem)
        if i >= 0:
            self.bring(self.term(OF_TOPIC, topic_of_word[i]), TOPIC * weight)
        i = find_listed(toned_words, chars, length, stem or min(length, 2))
        self.tones[id] = NEUTRAL if i < 0 else tone_of_word[i]
        return 0

    cdef int8_t tone(self, const int32_t* ids, Py_ssize_t n_words) noexcept:
        """A negation turns round the praise or blame just before it, and else is blame itself."""
        cdef Py_ssize_t i, negated_from = n_words
        cdef bint praises = False, blames = False, is_praise
        for i in range(n_words - 1, -1, -1):
            if self.tones[ids[i]] == NEGATION:
                negated_from = i - NEGATED_WORDS
            elif self.tones[ids[i]] in (PRAISE, BLAME):
                is_praise = (self.tones[ids[i]] == PRAISE) ^ (i >= negated_from)
                is_praise ^= i > 0 and self.tones[ids[i - 1]] == NEGATIVE_PREFIX
                praises, blames = praises or is_praise, blames or not is_praise
                negated_from = n_words
        return praises - (blames or negated_from < n_words)

    cdef int add_sentence(
        self, Buffer* entries, const int32_t* ids, Py_ssize_t n_words, int32_t text, bint has_pairs
    ) except -1:
        cdef Py_ssize_t i, at, first = entries.count
        cdef const Entry* brought = <Entry*>self.brought.items
        cdef Entry word, before
        cdef uint64_t wording = 0
        for i in range(n_words):
            for at in range(self.brought_from[ids[i]], self.brought_from[ids[i] + 1]):
                if brought[at].value:
                    self.add_entry(entries, first, brought[at], text)
            if has_pairs and i:
                before = brought[self.brought_from[ids[i - 1]]]
                word = brought[self.brought_from[ids[i]]]
                if before.value or word.value:
                    word.index = self.term(OF_PAIR, <uint64_t>before.index << 29 | word.index)
                    self.add_entry(entries, first, Entry(word.index, PAIR), text)
        if entries.count == first:  # so that はい at least says the same as はい
            for i in range(n_words):
                wording = (wording + ids[i] + 1) * 0x9E3779B97F4A7C15ULL >> 5
            self.add_entry(entries, first, Entry(self.term(OF_WHOLE, wording), 0.1), text)
        return 0

    cdef inline int add_entry(
        self, Buffer* entries, Py_ssize_t first, Entry entry, int32_t text
    ) except -1:
        cdef Term* term = <Term*>self.terms.items + entry.index
        cdef Entry* earlier
        if term.entry > first:
            earlier = <Entry*>entries.items + term.entry - 1
            earlier.value = max(earlier.value, entry.value)
            return 0
        (<Entry*>extend(entries, 1, sizeof(Entry)))[0] = entry
        term[0] = Term(entries.count, text + 1, term.n_texts + (term.last_text != text + 1))
        return 0


@cython.final
cdef class Vectors:
    """The sentences of a bundle that are `wanted`. `idf` is by word for Japanese, and else None."""

    def __cinit__(self, words, cnp.ndarray idf, cnp.ndarray firsts, cnp.ndarray wanted):
        cdef const int32_t* ids = int32s(words.ids)
        cdef const int32_t* starts = int32s(words.starts)
        cdef const int32_t* first_of = int32s(firsts)
        cdef const uint8_t* is_wanted = <uint8_t*>data_of(wanted, cnp.NPY_BOOL)
        cdef Py_ssize_t i, text, n = len(wanted)
        self.n_sentences, self.n_texts = n, len(firsts) - 1
        if not n == len(words.starts) - 1 == first_of[self.n_texts]:
            raise ValueError("the words are not those of the bundle")
        self.starts = <Py_ssize_t*>zeroed(n + 1, sizeof(Py_ssize_t))
        self.substance = <float*>resize(NULL, n * sizeof(float))
        self.tones = <int8_t*>zeroed(n, 1)
        self.text_of = <int32_t*>resize(NULL, n * sizeof(int32_t))
        cdef TermCounter builder = TermCounter(words.vocabulary, idf)
        cdef bint has_pairs
        for text in range(self.n_texts):
            has_pairs = starts[first_of[text + 1]] - starts[first_of[text]] > MANY_WORDS
            has_pairs |= idf is None
            for i in range(first_of[text], first_of[text + 1]):
                if is_wanted[i]:
                    builder.add_sentence(
                        &self.buffer, ids + starts[i], starts[i + 1] - starts[i], text, has_pairs
                    )
                    if not has_pairs:
                        self.tones[i] = builder.tone(ids + starts[i], starts[i + 1] - starts[i])
                self.starts[i + 1], self.text_of[i] = self.buffer.count, text
        self.entries, self.n_terms = <Entry*>self.buffer.items, builder.terms.count
        normalize(self, <Term*>builder.terms.items, LONE if idf is not None else 1)

    def __dealloc__(self):
        PyMem_Free(self.buffer.items)
        PyMem_RawFree(self.starts)
        PyMem_RawFree(self.substance)
        PyMem_RawFree(self.tones)
        PyMem_RawFree(self.text_of)

    def to_lists(self):
        """Each sentence's terms with their values, and each sentence's tone."""
        cdef Entry entry
        entries = [(entry.index, entry.value) for entry in self.entries[:self.buffer.count]]
        rows = [entries[self.starts[i]:self.starts[i + 1]] for i in range(self.n_sentences)]
        return rows, [self.tones[i] for i in range(self.n_sentences)]


cdef void normalize(Vectors self, const Term* terms, double lone) noexcept nogil:
    """Weigh down the terms that one text alone has, and those that nearly all have."""
    cdef Py_ssize_t i, at, n_texts
    cdef double squares, scale, per_text = (1 - UNIVERSAL) / (self.n_texts + 10)
    for i in range(self.n_sentences):
        squares = 0
        for at in range(self.starts[i], self.starts[i + 1]):
            n_texts = terms[self.entries[at].index].n_texts
            self.entries[at].value *= lone if n_texts == 1 else 1 - n_texts * per_text
            squares += self.entries[at].value * self.entries[at].value
        self.substance[i] = sqrt(squares / (squares + SLIGHT * SLIGHT))
        scale = 1 / sqrt(squares) if squares else 0
        for at in range(self.starts[i], self.starts[i + 1]):
            self.entries[at].value *= scale
