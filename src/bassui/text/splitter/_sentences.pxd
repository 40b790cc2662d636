from bassui.text.splitter._buffer cimport Buffer
from bassui.text._characters cimport Text


cdef int find_starts(const Text *paragraph, bint is_body, Buffer *starts) except -1
