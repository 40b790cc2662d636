from bassui.text._characters cimport Text


cdef Py_ssize_t mood_end(const Text *text, Py_ssize_t i) noexcept
cdef Py_ssize_t face_end(const Text *text, Py_ssize_t i) noexcept
cdef bint ends_at_mood(const Text *text, Py_ssize_t mood, Py_ssize_t end) noexcept
cdef bint ends_unmarked(const Text *text, Py_ssize_t end, bint is_run_on) noexcept
cdef bint ends_at_space(
    const Text *text, Py_ssize_t gap, Py_ssize_t following, bint omits_stops
) noexcept
