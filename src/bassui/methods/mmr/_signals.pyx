"""The signals of each sentence and the traits of its text. `signals.py` says what they measure."""

cimport cython
cimport numpy as cnp
from cpython.mem cimport PyMem_RawFree
from libc.math cimport exp, log, logf, sqrtf
from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy

from bassui._buffers cimport float64s, new_array, resize, zeroed
from bassui.methods.mmr cimport _cues as cue
from bassui.methods.mmr._content cimport measure_content
from bassui.methods.mmr._cues cimport N_CLOSINGS, N_OPENINGS, Surface, mix, read_surface
from bassui.methods.mmr._phrases cimport Phrases, PhraseList
from bassui.text._layout cimport (
    HEADING,
    ITEM,
    KIND,
    LEAD,
    PARAGRAPH,
    QUOTE,
    SECTION,
    SIGNATURE,
    SPEAKER,
    Layout,
)

import numpy as np

cnp.import_array()

cdef enum:
    MOST_WORDS = 64  # a longer sentence gains no more
    SHORT = 16  # words
    NOTE = 40  # sentences; a shorter text of short sentences needs few other signs of work
    PLAIN_SENTENCE = 21  # words
    AMPLE = 12  # substantive characters
    NAMED = 6  # as many more, where a sentence comes straight to its matter
    SCRAP = 12  # characters
    TERSE = 20  # characters; news seldom tells of a change so briefly and politely
    OPENERS = 3  # the sentences at the start of a text in which courtesies gather
    CLOSERS = 2
    MATTER = cue.CHANGE | cue.TROUBLE
    BUSINESS = MATTER | cue.REQUEST | cue.DECISION | cue.VERDICT | cue.DEADLINE
    N_TABLED = 256
    N_HEADING_HASHES = 2
    N_END_HASHES = N_OPENINGS + N_CLOSINGS + N_HEADING_HASHES

cdef float FRAME = 0.25  # the share of a text, at either end, in which courtesies gather
cdef float LINKED = 0.3  # the dependence of a sentence that only adds to the one before

cdef float[N_TABLED] logs
logs[:] = [log(max(count, 1)) for count in range(N_TABLED)]


cdef struct LayoutRows:
    # Rows of `Document.layout`.
    const int32_t* paragraphs
    const int32_t* kinds
    const int32_t* sections
    const int32_t* speakers
    const int32_t* leads


@cython.final
cdef class Measurements:
    """All that the scorer and the selector know of a document, whose candidates are `rows`."""

    def __cinit__(self, document, words, weights, cnp.ndarray rows not None):
        cdef list texts = document.texts
        cdef Py_ssize_t n = len(texts)
        cdef Layout table = Layout(document)
        self.phrases, self.is_japanese = Phrases(words, rows), words.is_japanese
        if not n or self.phrases.n_sentences != n:
            raise ValueError("the sentences and the words are not of one document")
        cdef LayoutRows layout = LayoutRows(
            table.row(PARAGRAPH), table.row(KIND), table.row(SECTION), table.row(SPEAKER),
            table.row(LEAD),
        )
        self.n_sentences, self.n_words = n, len(words.ids)
        self.signals = <Signals*>zeroed(n, sizeof(Signals))
        self.standings = <Standing*>resize(NULL, n * sizeof(Standing))
        self.hashes = <uint32_t*>resize(
            NULL, (n * N_END_HASHES + 2 * self.n_words) * sizeof(uint32_t)
        )
        read_sentences(self, texts, &layout)
        with nogil:
            measure_places(self, &layout)
            find_traits(self, &layout)
            judge_standing(self)
        measure_content(self, words, weights, document.title)

    def __dealloc__(self):
        PyMem_RawFree(self.signals)
        PyMem_RawFree(self.standings)
        PyMem_RawFree(self.hashes)

    def boosts(self, double penalty):
        """What undoes `penalty` for each sentence's dependence."""
        result = new_array(self.n_sentences, cnp.NPY_FLOAT64)
        cdef double* boosts = float64s(result)
        cdef Py_ssize_t i
        for i in range(self.n_sentences):
            boosts[i] = exp(penalty * self.signals[i].dependent) if self.signals[i].dependent else 1
        return result

    def fillers(self):
        """Whether each sentence is a scrap, an aside, a courtesy or a bare quotation."""
        return np.array([self.standings[i].is_filler for i in range(self.n_sentences)], bool)

    def signal_table(self):
        """A copy of the signals, with a row for each sentence."""
        return copied(self.signals, self.n_sentences * sizeof(Signals), np.float32).reshape(
            self.n_sentences, -1
        )

    def trait_values(self):
        return copied(&self.traits, sizeof(Traits), np.float32)

    def wording(self):
        """The hashes of each sentence's ends and then of its words, and the number of each."""
        cdef Standing* at = self.standings
        sizes = [(N_END_HASHES, at[i].words_to - at[i].words_from) for i in range(self.n_sentences)]
        n_bytes = at[self.n_sentences - 1].words_to * sizeof(uint32_t)
        return copied(self.hashes, n_bytes, np.uint32), np.array(sizes, np.int32)


cdef copied(const void* data, Py_ssize_t n_bytes, dtype):
    return np.frombuffer((<const char*>data)[:n_bytes], dtype)


def field_names():
    """Those of a sentence's signals, and of a text's traits."""
    cdef Signals[1] signals
    cdef Traits[1] traits
    cdef size_t i
    for i in range(sizeof(Signals) // sizeof(float)):
        (<float*>signals)[i] = i
    for i in range(sizeof(Traits) // sizeof(float)):
        (<float*>traits)[i] = i
    return [sorted(fields, key=fields.get) for fields in (<dict>signals[0], <dict>traits[0])]


cdef inline float log_of(Py_ssize_t count) noexcept nogil:
    return logs[count] if count < N_TABLED else log(count)


cdef inline float has(uint32_t cues, uint32_t wanted) noexcept nogil:
    return cues & wanted != 0


cdef int read_sentences(Measurements self, list texts, const LayoutRows* layout) except -1:
    """Set what comes from each sentence's own characters, and from those of its heading."""
    cdef Py_ssize_t i
    cdef Surface surface
    cdef Standing* standing
    cdef const PhraseList* own
    cdef uint32_t* hashes
    cdef uint32_t heading_cues = 0
    cdef uint32_t[N_HEADING_HASHES] heading = [1, 2]
    cdef int32_t kind, n_hashes = 0
    for i in range(self.n_sentences):
        read_surface(<str?>texts[i], layout.leads[i], &surface)
        standing, own, kind = &self.standings[i], &self.phrases.lists[i], layout.kinds[i]
        if kind == HEADING:
            heading_cues = surface.cues & (cue.OUTCOME | cue.SUNDRIES)
            heading[0], heading[1] = mix(surface.closings[1], 1), mix(surface.closings[3], 2)
        elif i and layout.kinds[i - 1] == ITEM != kind:  # what follows a list is not part of it
            heading_cues = 0
        standing.cues = (
            surface.cues & ~(cue.OUTCOME | cue.SUNDRIES) | heading_cues
            | cue.QUOTATION * (kind == QUOTE) | cue.FIELD * (kind == SIGNATURE)
        )
        standing.counts = own.n_new and not standing.cues & (cue.ASIDE | cue.FIELD)
        standing.place, standing.n_chars = self.n_counted, surface.n_chars
        self.n_counted += standing.counts

        hashes = self.hashes + n_hashes
        memcpy(hashes, surface.openings, sizeof(surface.openings))
        memcpy(hashes + N_OPENINGS, surface.closings, sizeof(surface.closings))
        memcpy(hashes + N_OPENINGS + N_CLOSINGS, heading, sizeof(heading))
        standing.ends_from, standing.words_from = n_hashes, n_hashes + N_END_HASHES
        n_hashes = standing.words_to = standing.words_from + 2 * (own.end - own.start)

        standing.ceremony = ceremony_of(&surface, standing.place, layout.speakers[i] >= 0)
        # 返金してください and 領収書をいただけますか are short, and say all.
        if surface.ends_in_matter or (surface.cues & cue.REQUEST and surface.cues & cue.QUESTION):
            surface.n_substantive += NAMED
        measure_surface(&surface, own.n_words, &self.signals[i])
        measure_cues(standing.cues, &self.signals[i])
        self.signals[i].item = kind == ITEM
        # What is asked for in a meeting, or in set phrases alone, is mostly a formality.
        self.signals[i].request *= (
            ramp(surface.n_substantive, 0, 6) * (0.4 if layout.speakers[i] >= 0 else 1)
        )
    return 0


cdef inline float ceremony_of(const Surface* surface, int32_t place, bint has_speaker) noexcept:
    """Set phrases against the rest, so that a courtesy need not be listed whole to be known."""
    cdef uint32_t cues = surface.cues
    if surface.ends_in_name and place < OPENERS and not cues & (MATTER | cue.VERDICT):
        return 1
    if not surface.n_formulas:
        return 0
    # A mere form asks for no answer, unless from the chair, and needs no leading up to.
    if (cues & cue.QUESTION and not has_speaker) or (cues & (cue.TURN | cue.PREFACE) and place):
        return 0
    cdef float formulas = 3 * surface.n_formulas
    cdef float concrete = surface.n_substantive + NAMED * (
        has(cues, MATTER) + has(cues, cue.DEADLINE) + has(cues, cue.VERDICT)
        + (surface.n_digits > 0)
    )
    return ramp(formulas / (formulas + concrete + 1), 0.25, 0.65)


cdef inline void measure_surface(const Surface* surface, int n_words, Signals* signals) noexcept:
    cdef float share = 1.0 / (surface.n_chars + 1)
    signals.length = logs[min(1 + n_words, MOST_WORDS)]
    signals.brevity = logs[SHORT] - logs[min(1 + n_words, SHORT)]
    signals.kanji, signals.katakana = surface.n_kanji * share, surface.n_katakana * share
    signals.digits, signals.latin = surface.n_digits * share, surface.n_latin * share
    signals.symbols = share * (
        surface.n_chars - surface.n_kanji - surface.n_hiragana - surface.n_katakana
        - surface.n_digits - surface.n_latin
    )
    signals.substance = logs[1 + min(surface.n_substantive, AMPLE)]
    signals.commas, signals.quotes = logs[1 + min(surface.n_commas, 8)], surface.n_quotes > 0


cdef inline void measure_cues(uint32_t cues, Signals* signals) noexcept:
    signals.past, signals.polite = has(cues, cue.PAST), has(cues, cue.POLITE)
    signals.finding, signals.sums_up = has(cues, cue.FINDING), has(cues, cue.SUMS_UP)
    signals.remark, signals.question = has(cues, cue.REMARK), has(cues, cue.QUESTION)
    signals.unfinished, signals.quotation = has(cues, cue.UNFINISHED), has(cues, cue.QUOTATION)
    signals.request, signals.decision = has(cues, cue.REQUEST), has(cues, cue.DECISION)
    signals.change, signals.trouble = has(cues, cue.CHANGE), has(cues, cue.TROUBLE)
    signals.verdict, signals.deadline = has(cues, cue.VERDICT), has(cues, cue.DEADLINE)
    signals.turn, signals.minor = has(cues, cue.TURN), has(cues, cue.MINOR)
    signals.outcome, signals.sundries = has(cues, cue.OUTCOME), has(cues, cue.SUNDRIES)
    signals.aside, signals.courtesy = has(cues, cue.ASIDE | cue.FIELD), has(cues, cue.COURTESY)
    signals.points_on = has(cues, cue.POINTS_ON)


cdef inline float nearness(Py_ssize_t distance) noexcept nogil:
    cdef float steps = 1 + max(distance, 0)
    return <float>1 / (steps * steps)


cdef void measure_places(Measurements self, const LayoutRows* layout) noexcept nogil:
    cdef Py_ssize_t i, place, n_left, n_counted = max(self.n_counted, 1)
    cdef Py_ssize_t first = 0, last = self.n_sentences - 1, paragraph = 0, section = 0
    cdef const Standing* standings = self.standings
    cdef Signals* signals
    while first < last and not standings[first].counts:
        first += 1
    while first < last and not standings[last].counts:
        last -= 1

    for i in range(self.n_sentences):
        signals, place = &self.signals[i], standings[i].place + 1
        n_left = max(n_counted - standings[i].place, 1)
        signals.opening = log_of(place + 3) - log_of(place)
        signals.earliness = log_of(place + 30) - log_of(place)
        signals.event = signals.past / place
        signals.progress = <float>standings[i].place / n_counted
        signals.middle = signals.progress * (<float>1 - signals.progress)
        signals.lateness, signals.closing = log_of(n_left + 15) - log_of(n_left), <float>1 / n_left

        if signals.progress < FRAME and i + 1 < self.n_sentences:
            signals.framed = self.signals[i + 1].courtesy
        elif signals.progress > 1 - FRAME and i:
            signals.framed = self.signals[i - 1].courtesy

        if layout.paragraphs[i] != layout.paragraphs[paragraph]:
            paragraph = i
        if layout.sections[i] != layout.sections[section]:
            section = i
        signals.first_paragraph = nearness(layout.paragraphs[i] - layout.paragraphs[first])
        signals.last_paragraph = nearness(layout.paragraphs[last] - layout.paragraphs[i])
        signals.opens_paragraph = nearness(i - paragraph)
        signals.closes_paragraph = i >= last or layout.paragraphs[i + 1] != layout.paragraphs[i]
        signals.first_section = nearness(layout.sections[i] - layout.sections[first])
        signals.last_section = nearness(layout.sections[last] - layout.sections[i])
        signals.opens_section = nearness(standings[i].place - standings[section].place)


cdef void find_traits(Measurements self, const LayoutRows* layout) noexcept nogil:
    """Shares that are mostly near 0 are taken by their roots, to even out their spread."""
    cdef Py_ssize_t i
    cdef Traits* traits = &self.traits
    cdef const Signals* signals
    cdef float n_words = 0, signs = 0
    for i in range(self.n_sentences):
        signals = &self.signals[i]
        traits.headings += layout.kinds[i] == HEADING
        signs += sign_of_work(&self.standings[i], layout.kinds[i], layout.speakers[i] >= 0)
        if self.standings[i].counts:
            n_words += self.phrases.lists[i].n_words
            traits.kanji += signals.kanji
            traits.katakana += signals.katakana
            traits.digits += signals.digits
            traits.latin += signals.latin
            traits.quotes += signals.quotes
            traits.past += signals.past
            traits.polite += signals.polite
            traits.finding += signals.finding
            traits.remark += signals.remark

    cdef float n = max(self.n_counted, 1)
    traits.sentences, traits.length = logf(n), logf(1 + n_words / n)
    traits.headings = sqrtf(traits.headings / self.n_sentences)
    traits.kanji, traits.katakana = traits.kanji / n, sqrtf(traits.katakana / n)
    traits.digits, traits.latin = sqrtf(traits.digits / n), sqrtf(traits.latin / n)
    traits.quotes, traits.remark = sqrtf(traits.quotes / n), sqrtf(traits.remark / n)
    traits.past, traits.polite = traits.past / n, traits.polite / n
    traits.finding /= n
    self.workplace = workplace_of(self, signs, n_words / n)


cdef inline float workplace_of(Measurements self, float signs, float mean_words) noexcept nogil:
    """A speech or a column may be as courteous as a letter, but its sentences are longer."""
    cdef float brevity = 0.01 * (PLAIN_SENTENCE - mean_words)
    if self.is_japanese:
        brevity = min(brevity, 0.07 * (self.n_sentences < NOTE))
    else:  # fewer of its signs are known, and a byline alone is not enough
        brevity, signs = min(brevity, 0), 1.7 * (signs - 1)
    return ramp(signs / self.n_sentences + brevity, 0.08, 0.18)


cdef inline float sign_of_work(const Standing* at, int32_t kind, bint has_speaker) noexcept nogil:
    """How far a sentence shows that its text is addressed to someone, or records a meeting."""
    cdef uint32_t cues = at.cues
    if cues & (cue.COURTESY | cue.PREFACE | cue.FIELD | cue.EMOJI):
        return 1
    if cues & MATTER and cues & cue.POLITE and at.n_chars <= TERSE:  # 会議は中止です
        return 0.8
    if cues & (cue.ADDRESSED | cue.REQUEST) or kind == QUOTE:
        return 0.5
    if cues & (cue.TROUBLE | cue.VERDICT | cue.DECISION):
        return 0.2 if cues & (cue.POLITE | cue.UNFINISHED) else 0.1
    return 0.15 * has_speaker


cdef inline float ramp(float value, float at_0, float at_1) noexcept nogil:
    return min(max((value - at_0) / (at_1 - at_0), 0), 1)


cdef void judge_standing(Measurements self) noexcept nogil:
    """Set how far each sentence leans on the one before, and whether it is mere filler."""
    cdef Py_ssize_t i
    cdef Standing* standing
    cdef float dependence, n_chars = 0
    cdef bint is_outer, is_scrap
    cdef uint32_t cues = 0
    for i in range(self.n_sentences):
        if not self.standings[i].cues & cue.COURTESY:
            cues |= self.standings[i].cues
        n_chars += self.standings[i].n_chars * self.standings[i].counts
    # Where all sentences are short, none is a scrap.
    cdef bint has_scraps = n_chars > 2 * SCRAP * self.n_counted
    for i in range(self.n_sentences):
        standing = &self.standings[i]
        dependence = max(has(standing.cues, cue.BINDS), LINKED * has(standing.cues, cue.LINKS))
        if standing.cues & cue.SUMS_UP:  # そこで本稿では goes on to say what it is about
            dependence = min(dependence, LINKED)
        # At work the point often follows its reason, and opens with ですので or しかしながら.
        self.signals[i].dependent = dependence * (standing.place > 0) * (1 - 0.8 * self.workplace)
        if cues & cue.REQUEST and cues & cue.TROUBLE:  # in a complaint, praise is a compliment
            self.signals[i].verdict *= 0.5
        if self.is_japanese and not standing.cues & (cue.POLITE | cue.UNFINISHED | cue.REMARK):
            self.signals[i].courtesy *= self.workplace  # elsewhere it only tells of one
        if self.is_japanese and self.workplace:
            is_outer = not OPENERS <= standing.place < self.n_counted - CLOSERS
            self.signals[i].courtesy = max(
                self.signals[i].courtesy,
                self.workplace * standing.ceremony * (0.4 if is_outer else 0.1),
            )
        is_scrap = has_scraps and standing.n_chars <= SCRAP and not (
            standing.cues & BUSINESS and (standing.cues & cue.POLITE or self.workplace > 0.5)
        )
        standing.is_filler = (
            standing.cues & (cue.ASIDE | cue.FIELD | cue.QUOTATION) != 0
            or self.signals[i].courtesy > 0.5 or is_scrap
        )
