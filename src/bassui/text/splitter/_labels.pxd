from bassui.text._characters cimport Text


cdef enum Form:
    NO_LABEL
    COLON  # 山田：, 司会）
    BRACKETS  # 【事務局】
    MARKED  # ○委員長 and a space
    TIMED  # 山田 10:05
    BARE  # 発言者A and a space
    SCRIPT  # 山田「…」
    N_FORMS


cdef enum Likeness:  # of a name to a person's
    FIELD
    UNKNOWN
    LIKELY  # a full name or a letter, which open glossaries too
    SURE  # a role or a bare surname


cdef struct Label:
    Form form
    Text name
    Py_ssize_t end  # where the words after it start
    bint has_time
    bint takes_two_lines  # the name and the time have one each, and this is the lower


cdef Label read_label(const Text *line) noexcept
cdef Py_ssize_t next_label(const Text *line, const Label *opening) noexcept
cdef Label read_credit(const Text *line) noexcept
cdef bint is_time(const Text *line) noexcept
cdef Likeness likeness(const Text *name) noexcept
