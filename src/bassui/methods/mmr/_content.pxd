from bassui.methods.mmr._signals cimport Measurements


cdef int measure_content(Measurements measured, words, weights, title) except -1
