from bassui.text._characters cimport Text
from bassui.text.splitter._lines cimport Line


cdef struct Turn:
    int speaker  # -1 between turns
    const Line *opening  # the line with the label
    const Line *last_opening  # that of the text's last turn
    const Line *end  # of the lines
    Py_UCS4 mark  # the bullet, bracket or colon of its label, or 0
    bint is_spoken  # in words addressed to someone, not noted down
    bint is_quoted  # in 「」, so that what stands outside them is not the speaker's
    bint is_spaced  # blank lines part the turns, so that one may lie within a turn too
    bint has_spanned  # an earlier turn had several paragraphs


cdef int speaker_number(dict speakers, str name, str label) except -1
cdef int mark_turns(const Text *text, Line *lines, Py_ssize_t n_lines, dict speakers) except -1
cdef int mark_credits(const Text *text, Line *lines, Py_ssize_t n_lines, dict speakers) except -1
cdef Turn before_turns(const Line *lines, Py_ssize_t n_lines) noexcept
cdef int speaker_of(const Text *paragraph, const Line *line, Turn *turn) noexcept
