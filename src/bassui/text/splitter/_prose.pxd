from bassui.text._characters cimport Text
from bassui.text.splitter._lines cimport Line


cdef enum:
    LONGEST_HEADING = 40  # characters of Japanese
    MOST_HEADING_WORDS = 12  # in a spaced script


cdef enum Role:  # of a paragraph
    BODY  # sentences
    POINT  # an item with no full stop that says something, which is never cut
    LABEL  # a heading, link or caption that is no sentence
    ENTRY  # a label under a bullet or in a list of links, which is never cut


cdef struct Context:
    bint omits_stops  # the writer ends sentences with a line break alone
    bint in_links  # under a heading such as 関連記事
    bint in_outcome  # under one such as 決定事項
    bint in_body  # the last paragraph was BODY
    Py_ssize_t n_chars  # of BODY since the last heading
    Text lead_in  # the line that ends the last of those paragraphs


cdef Context read_context(const Text *text, const Line *lines, Py_ssize_t n_lines) noexcept
cdef void enter_section(const Text *heading, bint is_peer, Context *context) noexcept
cdef Role paragraph_role(
    const Text *paragraph, const Line *line, Context *context, bint is_last
) noexcept
cdef bint is_note(const Text *words) noexcept
cdef bint is_field(const Text *words) noexcept
cdef bint is_prose(const Text *sentence) noexcept
