from bassui.text._characters cimport Text
from bassui.text.splitter._lines cimport Line


cdef enum Measure:  # editors wrap by display width, scripts often by length
    COLUMNS
    CHARACTERS


cdef struct Margin:
    Measure measure
    int size  # 0 where the lines are not wrapped
    int votes  # lines that end near it
    int exact_votes  # those with no room for the next word


cdef Margin best_margin(const Text *text, const Line *lines, Py_ssize_t n_lines) noexcept
cdef bint reaches(const Text *text, const Line *line, const Margin *margin, bint in_item) noexcept
cdef bint fills(const Text *text, const Line *line, const Margin *margin) noexcept
cdef bint shares(
    const Text *text, const Line *lines, Py_ssize_t n_lines, const Margin *margin
) noexcept
