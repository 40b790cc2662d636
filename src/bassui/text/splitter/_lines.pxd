from libc.stdint cimport int32_t, uint8_t

from bassui.text.splitter._buffer cimport Buffer
from bassui.text._characters cimport Text, part
from bassui.text.splitter._labels cimport Label


cdef enum:  # what the break after a line stands for
    PARAGRAPH_END
    WRAP  # nothing
    SPACED_WRAP  # one space


cdef enum Mark:  # how a line is set off; the lines of one list or level share theirs
    NO_MARK
    DASH  # ・ - ※ and others that no heading has
    HASH  # as in Markdown
    CHAPTER  # 第1章
    ENCLOSED  # 【議題】, or a name and a colon with nothing after them
    BOXED_NUMBER  # 【1】
    NUMBER  # 1.
    SUBNUMBER  # 1.2
    BRACKETED_NUMBER  # (1)
    OTHER_NUMBER  # ①, Ⅰ
    SHAPE  # ■, and one more for each further shape


cdef struct Line:
    # A line that is not blank.
    int32_t start  # of its words, without the white space around them
    int32_t end
    int32_t lead  # characters of quoting marks or of a speaker's label before `start`
    int32_t indent  # characters of white space before those
    int32_t speaker  # whom its label or the markup names, or -1
    uint8_t kind  # PROSE until the markup or a stage says otherwise
    uint8_t mark
    uint8_t ends_block  # a blank line, another depth of quoting or the end of the text follows
    uint8_t is_closed  # it ends with a closing mark
    uint8_t is_item  # it opens with a bullet or an item number
    uint8_t is_alone  # no wrap joins it to another
    uint8_t has_label  # it opens with a name and a colon or the like
    uint8_t opens_turn  # and that is a speaker's
    uint8_t joint
    Label label


cdef int read_lines(const Text *text, Buffer *lines) except -1
cdef bint is_rule(const Text *words) noexcept


cdef inline Text content(const Text *text, const Line *line) noexcept:
    return part(text, line.start, line.end)
