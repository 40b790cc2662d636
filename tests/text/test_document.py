import os
import pickle

import numpy as np
import pytest

from bassui.errors import InputError, LimitError, OptionError
from bassui.records.record import Record
from bassui.text._joining import show
from bassui.text.document import MAX_CHARS, Document, Sentence, split
from support import bassui_command

PARAGRAPHS = [["雨だ。風だ。", "見出し"], [], ["晴れた。"]]


def test_offsets_count_characters_of_the_callers_string():
    assert split("\ufeff𠮷田だ。 雨（強い\r\n）だ。").sentences == [
        Sentence(0, 1, 5, "𠮷田だ。"),
        Sentence(1, 6, 15, "雨（強い）だ。"),
    ]


@pytest.mark.parametrize("text", ["", " \n\u3000"])
def test_a_blank_text_has_no_sentences(text):
    assert split(text).sentences == []


def test_a_subclass_of_str_is_a_text():
    assert split(np.str_("題\n\n雨だ。")) == split("題\n\n雨だ。")


def test_a_document_is_returned_as_it_is():
    document = split("題\n\n雨だ。")
    assert split(document) is document
    assert split(document, title="別").title == "別"
    assert document.title == "題"


def test_records():
    assert split(Record(text="雨だ。", title="題")) == split("雨だ。", "題")
    assert split(Record(text="雨だ。", title="題"), "別").title == "別"
    assert split(Record(paragraphs=PARAGRAPHS)) == Document.from_paragraphs(PARAGRAPHS)
    with pytest.raises(InputError, match="neither text nor paragraphs"):
        split(Record())


@pytest.mark.parametrize(
    ("text", "message"),
    [(b"a", "bytes; decode"), (None, "NoneType"), (1.5, "float"), (["雨。"], "summarize_many")],
)
def test_wrong_types(text, message):
    with pytest.raises(InputError, match=message):
        split(text)


def test_wrong_options():
    with pytest.raises(InputError, match="title must be a str"):
        split("雨だ。", title=3)
    with pytest.raises(OptionError, match="max_chars"):
        split("雨だ。", max_chars=0)


def test_the_size_limit():
    assert len(split("雨" * MAX_CHARS).texts) == 1
    assert len(split("雨" * (MAX_CHARS + 1), max_chars=MAX_CHARS + 1).texts) == 1
    with pytest.raises(LimitError, match=r"2,000,001 .* max_chars \(--max-chars\)"):
        split("雨" * (MAX_CHARS + 1))
    for record in Record(text="雨だ。"), Record(paragraphs=[["雨だ。"]]):
        with pytest.raises(LimitError):
            split(record, max_chars=2)


def test_paragraphs_are_taken_as_they_are():
    document = Document.from_paragraphs(PARAGRAPHS, title="題")
    assert (document.text, document.title) == ("雨だ。風だ。見出し\n晴れた。", "題")
    assert document.texts == ["雨だ。風だ。", "見出し", "晴れた。"]
    assert document.layout[:4].tolist() == [[0, 6, 10], [6, 9, 14], [0, 0, 1], [1, 1, 1]]
    assert document.layout.dtype == np.int32
    assert Document.from_paragraphs([]) == split("")


def test_words_are_flat_or_nested():
    flat = [["雨", "風"], [], ["晴れ"]]
    assert Document.from_paragraphs(PARAGRAPHS, words=flat).words == flat
    assert Document.from_paragraphs(PARAGRAPHS, words=[flat[:2], [], flat[2:]]).words == flat


@pytest.mark.parametrize(
    ("paragraphs", "words", "message"),
    [
        ("雨だ。", None, "paragraphs must be a list"),
        (["雨だ。"], None, r"paragraphs\[0\] must be a list of sentences; got str"),
        ([["雨だ。", None]], None, r"paragraphs\[0\]\[1\] must be a str"),
        ([["雨だ。"]], ["雨"], r"words\[0\] must be a list"),
        ([["雨だ。"]], [["雨"], ["だ"]], "2 lists for 1 sentences"),
        ([["雨だ。"]], [["雨", 1]], r"words\[0\]\[1\] must be a str"),
        ([["雨だ。"]], [[1]], r"words\[0\]\[0\] must be a str"),
        ([["雨だ。"]], [[["雨"], ["だ"]]], "nested unlike paragraphs"),
    ],
)
def test_bad_paragraphs(paragraphs, words, message):
    with pytest.raises(InputError, match=message):
        Document.from_paragraphs(paragraphs, words=words)


def test_documents_are_values():
    document = split("雨だ。風だ。" * 100)
    copy = pickle.loads(pickle.dumps(document))
    assert copy == document
    assert hash(copy) == hash(document)
    assert document != split(document.text, title="題")
    assert document != document.text
    assert Document.from_paragraphs([["雨"]]) != split("雨")  # only the first is prose
    assert repr(split("雨だ。")) == "<Document '雨だ。': 1 sentence>"
    assert len(repr(document)) < 60


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([], ""),
        (["見出し"], "見出し"),
        (
            ["雨だ。", "「寒い！」", "本当か?", "Macだ．", "終わり"],
            "雨だ。「寒い！」本当か?Macだ．終わり",
        ),
        (["It rained.", '"Why?"', "لماذا؟", "No."], 'It rained. "Why?" لماذا؟ No.'),
        (["見出し", "・水", "Results", "雨だ。"], "見出し\n・水\nResults\n雨だ。"),
        (["It rained. ", "We left."], "It rained. We left."),
    ],
)
def test_joined(texts, expected):
    assert joined(texts) == expected


def joined(texts):
    return show(Document.from_paragraphs([texts]), list(range(len(texts))))


def test_the_layout_of_a_document_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        split("雨だ。雪だ。").layout[0, 0] = 1


def test_splitting_loads_no_numpy():
    result = bassui_command(
        "split", input="雨だ。雪だ。".encode(), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert result.stdout.decode().split() == ["雨だ。", "雪だ。"]
    assert "bassui.text.document" in result.stderr
    assert "numpy" not in result.stderr
