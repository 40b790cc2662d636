from bassui.text._characters cimport Text
from bassui.text.splitter._lines cimport Line


cdef int mark_wraps(const Text *text, Line *lines, Py_ssize_t n_lines) except -1
