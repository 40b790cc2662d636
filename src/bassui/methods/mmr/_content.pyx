"""The signals that compare a sentence's words with those of the others and of the title."""

cimport numpy as cnp
from cpython.mem cimport PyMem_Free, PyMem_RawFree
from cpython.unicode cimport PyUnicode_AsUCS4Copy
from libc.math cimport log, sqrtf
from libc.stdint cimport int32_t, uint32_t, uint64_t

from bassui._buffers cimport float32s, float64s, int32s, zeroed
from bassui.methods.mmr._cues cimport mix
from bassui.methods.mmr._phrases cimport Phrase, Phrases, PhraseList
from bassui.methods.mmr._signals cimport Measurements, Signals, Standing
from bassui.words._letters cimport fold
from bassui.words._vocabulary cimport (
    BITS_PER_CHAR,
    PACKED_LENGTH,
    Slot,
    Vocabulary,
    find_slot,
    key_of,
)

cnp.import_array()

cdef enum:
    MOST_COUNTED = 64  # a commoner word or phrase gains no more
    LONG_TEXT = 40  # sentences
    LONGEST_WORD = 12  # characters, of those sought in a Japanese title
    # As if each sentence had this many more phrases of its own, so that a short one needs more
    # than one shared phrase to stand out.
    PRIOR_PHRASES = 20
    PRIOR_FOR_SHARES = 6

cdef double MOST_PHRASES = 0.4  # keeps the lines of a form, which share nearly all, in bounds
cdef double MOST_BREADTH = 2

cdef float[MOST_COUNTED + 1] logs
logs[:] = [log(max(count, 1)) for count in range(MOST_COUNTED + 1)]


cdef struct Word:
    uint32_t hash
    int32_t is_term      # and not grammar
    int32_t n_sentences  # of those that count
    int32_t next_in_title  # an id plus one
    float total          # of its values in the vectors of those sentences
    float in_opening     # its value in the vector of the first
    float is_in_title
    float is_introduced


cdef struct TfidfRows:
    const int32_t* starts
    const int32_t* columns
    const float* values
    const double* word_weights


cdef int measure_content(Measurements measured, words, weights, title) except -1:
    """Set those signals, and the hashes of each sentence's words and phrases."""
    cdef Vocabulary vocabulary = words.vocabulary
    cdef cnp.ndarray word_weights = weights.of_words, row_starts = weights.row_starts
    cdef Py_ssize_t i, n_words = vocabulary.n_words
    if len(row_starts) != measured.n_sentences + 1 or len(word_weights) != n_words:
        raise ValueError("the words and the weights are not of one document")
    cdef TfidfRows vectors = TfidfRows(
        int32s(row_starts), int32s(weights.columns), float32s(weights.values),
        float64s(word_weights),
    )
    # The entry before the first word stands for the start of a sentence.
    cdef Word* about = <Word*>zeroed(n_words + 1, sizeof(Word)) + 1
    try:
        if title:
            mark_title(str(title), words, about)
        with nogil:
            for i in range(n_words):
                about[i].hash = vocabulary.words[i].key * 0x9E3779B97F4A7C15ULL >> 32
                about[i].is_term = is_term(vocabulary.words[i].key, measured.is_japanese)
            for i in range(measured.n_sentences):
                measure_phrases(measured, measured.phrases, i, about)
            relate(measured, &vectors, about)
    finally:
        PyMem_RawFree(about - 1)
    return 0


cdef inline bint is_term(uint64_t key, bint is_japanese) noexcept nogil:
    """Grammar is short, and in Japanese it is in hiragana. No df table can change that."""
    cdef uint64_t last = (key - 1) % (1ULL << BITS_PER_CHAR)
    cdef uint64_t others = key >> BITS_PER_CHAR
    cdef uint64_t before = (others - 1) % (1ULL << BITS_PER_CHAR)
    cdef bint is_kana = (last - 0x3041 < 0x56) & ((others == 0) | (before - 0x3041 < 0x56))
    return (key >> (BITS_PER_CHAR * PACKED_LENGTH) != 0) | (is_japanese & (not is_kana))


cdef int mark_title(str title, words, Word* about) except -1:
    """Find the text's words in its title, and their order.

    In Japanese, take the longest at each place, which suits any segmenter and the caller's words.
    """
    cdef Vocabulary vocabulary = words.vocabulary
    cdef Py_ssize_t id, before = -1, length = 1, start = 0
    if not words.is_japanese:
        own = words.of_sentences([title])
        for id in vocabulary.find_all(own.vocabulary)[own.ids].tolist():
            before = mark(about, before, id)
        return 0

    title = fold(title)
    cdef Py_UCS4* chars = PyUnicode_AsUCS4Copy(title)
    cdef Slot* slot = NULL
    while start < len(title):
        for length in range(min(LONGEST_WORD, len(title) - start), 0, -1):
            slot = find_slot(vocabulary, key_of(chars + start, length), chars + start, length)
            if slot.key:
                break
        before = mark(about, before, slot.id if slot.key else -1)
        start += length
    PyMem_Free(chars)
    return 0


cdef inline Py_ssize_t mark(Word* about, Py_ssize_t before, Py_ssize_t id) noexcept:
    if id >= 0:
        about[id].is_in_title = True
        if before >= 0:
            about[before].next_in_title = id + 1
    return id


cdef inline void measure_phrases(
    Measurements measured, Phrases phrases, Py_ssize_t i, const Word* about
) noexcept nogil:
    cdef const PhraseList* own = &phrases.lists[i]
    cdef Signals* signals = &measured.signals[i]
    cdef uint32_t* hashes = measured.hashes + measured.standings[i].words_from
    cdef const Phrase* phrase
    cdef const Word* first
    cdef const Word* second
    cdef int32_t at, n_terms, n_far = 0, n_in_title = 0, half = measured.n_sentences // 2
    cdef int32_t[3] numbers = [0, 0, 0]  # by the number of terms in the phrase, as is the next
    cdef float[3] recurrences = [0, 0, 0]
    for at in range(own.start, own.end):
        phrase = &phrases.phrases[phrases.ids[at]]
        first, second = about - 1 + (phrase.key >> 32), about - 1 + <uint32_t>phrase.key
        n_terms = first.is_term + second.is_term
        numbers[n_terms] += 1
        recurrences[n_terms] += logs[min(phrase.count, MOST_COUNTED)]
        n_far += phrase.last_sentence - phrase.first_sentence > half
        n_in_title += first.next_in_title == <int32_t>phrase.key
        hashes[0], hashes[1] = second.hash, mix(first.hash >> 1, second.hash)
        hashes += 2

    cdef int32_t n_phrases = own.end - own.start
    cdef float share = 1.0 / (n_phrases + PRIOR_FOR_SHARES)
    signals.phrases = min(
        log((PRIOR_PHRASES + own.weight) / (PRIOR_PHRASES + n_phrases)), MOST_PHRASES
    )
    signals.fresh, signals.far = own.n_new / (n_phrases + 1.0), n_far * share
    signals.grammar, signals.mixed = numbers[0] * share, numbers[1] * share
    signals.grammar_recurs, signals.mixed_recurs = recurrences[0] * share, recurrences[1] * share
    signals.terms_recur, signals.title_phrases = recurrences[2] * share, n_in_title * share


cdef void relate(Measurements measured, const TfidfRows* vectors, Word* about) noexcept nogil:
    """Set the signals that come from the sentences' tf.idf vectors."""
    cdef const Standing* standings = measured.standings
    cdef Signals* signals = measured.signals
    cdef Py_ssize_t i, at
    cdef float most_introduced = 0, most_central = 0, most_covered = 0
    for i in range(measured.n_sentences):
        if standings[i].counts:
            for at in range(vectors.starts[i], vectors.starts[i + 1]):
                about[vectors.columns[at]].n_sentences += 1
                about[vectors.columns[at]].total += vectors.values[at]

    for i in range(measured.n_sentences):
        relate_one(vectors, i, standings[i].counts, about, &signals[i])
        if standings[i].counts and not standings[i].place:
            for at in range(vectors.starts[i], vectors.starts[i + 1]):
                about[vectors.columns[at]].in_opening = vectors.values[at]
        most_introduced = max(most_introduced, signals[i].introduces)
        most_central = max(most_central, signals[i].centrality)
        most_covered = max(most_covered, signals[i].title_cover)

    # In a long text most sentences reach MOST_PHRASES, so centrality has to tell them apart.
    cdef double size = max(measured.n_counted, LONG_TEXT) / <double>LONG_TEXT
    cdef float breadth = min(log(size), MOST_BREADTH)
    for i in range(measured.n_sentences):
        signals[i].introduces /= most_introduced or 1
        signals[i].centrality /= most_central or 1
        signals[i].title_cover /= most_covered or 1
        signals[i].theme = signals[i].centrality * breadth


cdef inline void relate_one(
    const TfidfRows* vectors, Py_ssize_t i, float counts, Word* about, Signals* signals
) noexcept nogil:
    cdef float value, weight, is_new, introduces = 0, new_words = 0, centrality = 0, topic = 0
    cdef float title = 0, title_cover = 0
    cdef Py_ssize_t at
    cdef Word* word
    for at in range(vectors.starts[i], vectors.starts[i + 1]):
        word, value = &about[vectors.columns[at]], vectors.values[at]
        weight, is_new = vectors.word_weights[vectors.columns[at]], <float>1 - word.is_introduced
        centrality += value * (word.total - value)
        topic += value * word.in_opening
        title += value * value * word.is_in_title
        title_cover += weight * word.is_in_title
        new_words += value * value * is_new
        introduces += weight * logs[min(word.n_sentences, MOST_COUNTED)] * is_new
        word.is_introduced += counts * is_new
    signals.introduces, signals.new_words = introduces * counts, new_words * counts
    signals.centrality, signals.topic = centrality * counts, topic * counts
    signals.title, signals.title_cover = sqrtf(title), title_cover
