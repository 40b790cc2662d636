"""Whatever the text, the title and the sentences hold all of it."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bassui.text.document import PARAGRAPH, split
from invariants import check_split, visible

PIECES = [
    *"。．.！？!?、,「」『』（）()[]\"”“'・-1１aZとのだ雨ア…ー😀𠮷é؟",
    *" \u3000\t\n\n\r\0\ufeff\ud800\x1c\x85",
    *["\r\n", "\n\n", "Dr.", "http://", "（笑）", "[1]", "関連記事", "。」", "雨が降る" * 110],
    *["雨が降ったので試合は\n", "it rained all day and the\n"],
    *[
        "> ",
        "\n> ",
        "\n山田：",
        "\n○委員長　",
        "\n【事務局】",
        "10:05",
        "です",
        "\n■",
        "\n--\n",
        "を\n",
    ],
    *["(^^)", "m", "w", ". . .", "と思う", "\n1. ", "本メールは社外秘", "wrote:\n", "@"],
]
TEXTS = st.one_of(
    st.lists(st.sampled_from(PIECES), max_size=60).map("".join),
    st.lists(st.sampled_from([p for p in PIECES if p.isascii()]), max_size=60).map("".join),
    st.text(),
)


@settings(max_examples=1000)
@given(TEXTS)
def test_nothing_is_lost_but_white_space(text):
    check_split(text)


@given(TEXTS)
def test_line_ends_do_not_matter(text):
    text = text.replace("\r", "")
    expected = split(text)
    for line_end in ("\r\n", "\r"):
        document = split(text.replace("\n", line_end))
        assert (document.title, document.texts) == (expected.title, expected.texts)
        assert np.array_equal(document.layout[PARAGRAPH:], expected.layout[PARAGRAPH:])


def test_white_space_is_what_python_calls_so():
    blank = {c for c in map(chr, range(0x10000)) if not split(c).texts}
    assert blank == {c for c in map(chr, range(0x10000)) if c.isspace()} | {"\ufeff"}


# At this size, quadratic time would be a hang.
@pytest.mark.parametrize(
    "unit",
    [
        *'「」（。.！"\n 雨\x00�😀-',
        "a1",
        "「」",
        "（。",
        "、\n",
        "a.",
        "。)",
        "! ",
        "雨の\n",
        "です ",
        "た😊",
        "(^^)",
        "> 雨\n",
        "山田：雨です\n",
        "雨\n> 雨\n",
        "■雨\n雨。\n",
        "1.",
        "1:",
        "w",
    ],
)
def test_a_million_characters_of_one_thing(unit):
    text = unit * (1_000_000 // len(unit)) + "\n\n終わり。"
    document = split(text)
    assert visible("".join(document.texts)) == visible(text)
    assert document.texts[-1] == "終わり。"


def test_brackets_after_a_long_gap_do_not_read_it_again():
    assert len(split("雨だ。" + " " * 500_000 + "（あ。い）と" * 100_000).texts) == 2
