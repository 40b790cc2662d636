from libc.stdint cimport uint32_t

from bassui.text._characters cimport Text
from bassui.text.splitter._lines cimport Line


cdef struct Outline:
    const Line *first  # of the text
    const Line *end
    uint32_t marks  # a bit for each mark that a heading has had
    int n_names  # unmarked lines in a row that are no sentences


cdef bint reads_as_statement(const Text *words) noexcept
cdef bint is_addressee(const Text *text, const Line *line) noexcept
cdef bint is_terse_message(const Text *text, const Line *line) noexcept
cdef bint opens_with_title(const Text *text, const Line *lines, Py_ssize_t n_lines) noexcept
cdef bint is_heading(const Text *text, const Line *line, bint is_body, Outline *outline) noexcept
