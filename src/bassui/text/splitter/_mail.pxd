from bassui.text._characters cimport Text
from bassui.text.splitter._lines cimport Line


cdef void mark_replies(const Text *text, Line *lines, Py_ssize_t n_lines) noexcept
cdef void mark_signature(const Text *text, Line *lines, Py_ssize_t n_lines) noexcept
