from bassui.text._characters cimport Text


cdef bint continues(const Text *text, Py_ssize_t i) noexcept
cdef bint has_spaced_dots(const Text *text, Py_ssize_t i) noexcept
cdef bint awaits_name(const Text *text) except -1
cdef bint ends_sentence(const Text *text, Py_ssize_t mark, Py_ssize_t end) except -1
cdef bint ends_after_quotation(const Text *text, Py_ssize_t opener, Py_ssize_t end) except -1
