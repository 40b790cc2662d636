from bassui.text._characters cimport Text


cdef bint ends_politely(const Text *text) noexcept
cdef bint ends_plainly(const Text *text) noexcept
cdef bint ends_in_mood(const Text *text) noexcept
cdef bint is_face(const Text *text, Py_ssize_t opener, Py_ssize_t end) noexcept
cdef bint is_farewell(const Text *line) noexcept
cdef bint is_courtesy(const Text *line) noexcept
cdef bint is_quotation(const Text *text) noexcept
cdef bint is_spoken(const Text *text) noexcept
cdef bint quotes(const Text *text, Py_ssize_t i) noexcept
cdef bint is_field_name(const Text *name) noexcept
