"""Inputs, batches, JSON and the fields of a record."""

import gzip
import io
import json
import os
import pickle
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bassui.errors import InputError, LimitError, OptionError
from bassui.readers.reading import ReadOptions, read, read_batches
from bassui.readers.sources import find_sources
from bassui.records.fields import as_record
from bassui.records.record import Failure, Record
from support import posix_only


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def input_files(inputs):
    return [Path(s.name) for s in find_sources(inputs, []) if s.path and not s.error]


def write(name, content):
    os.makedirs(os.path.dirname(name) or ".", exist_ok=True)  # noqa: PTH103, PTH120
    with open(name, "wb") as file:  # noqa: PTH123
        file.write(content.encode() if isinstance(content, str) else content)
    return name


def records_of(*inputs, **options):
    """Every batch goes through pickle, as on its way to a worker."""
    batches = read_batches(inputs, ReadOptions(**options))
    return [record for batch in batches for record in pickle.loads(pickle.dumps(batch)).records()]


def outcomes(*inputs, **options):
    records = records_of(*inputs, **options)
    return [r.error if isinstance(r, Failure) else r.text for r in records]


def test_every_field():
    fields = {
        **{"id": 7, "paragraphs": [["一。", "二。"]], "title": "題", "genre": "news"},
        **{"judges": [[0], [0, 1]], "votes": [2, 1], "n_judges": 2, "summary": "一。"},
    }
    write("a.jsonl", json.dumps(fields))
    assert list(read("a.jsonl")) == [Record(**fields, place="a.jsonl line 1")]
    assert as_record(fields) == Record(**fields)


def test_ids():
    rows = [{}, {"id": None}, {"id": ""}, {"id": 0}, {"id": 1.5}, {"id": "007"}, {"ID": 2**70}]
    write("a.jsonl", "\n" + "\n".join(json.dumps({"text": "文。", **row}) for row in rows))
    expected = ["a.jsonl:2", "a.jsonl:3", "a.jsonl:4", 0, 1.5, "007", 2**70]
    assert [record.id for record in read("a.jsonl")] == expected


@pytest.mark.parametrize(
    ("row", "options"),
    [
        ({"Text": "文。", " TITLE ": " 題 ", "ＩＤ": 1}, {}),
        ({"本文": "文。", "タイトル": "題", "id": 1}, {}),
        ({"本文": "他。", "text": "文。", "title": "題", "id": 1}, {}),
        (
            {"text": "他。", "paragraphs": [["他。"]], "Body": "文。", "head": "題", "no": 1},
            {"text_field": "body", "title_field": "head", "id_field": "no"},
        ),
    ],
)
def test_field_names(row, options):
    (record,) = read(write("a.jsonl", json.dumps(row)), **options)
    assert (record.id, record.title, record.text) == (1, "題", "文。")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (
            '{"body": "長い本文。", "date": "1/2"}',
            "no field 'text' (it has: body, date); try --text-field body",
        ),
        ('{"text": null}', "'text' has no value"),
        ('{"text": 5}', "must be a string"),
        ('{"text": "切れ', "not valid JSON"),
        ("5", "expected an object"),
        ('{"paragraphs": ["文。"]}', "each a list of sentences"),
        ('{"text": "' + "あ" * 11 + '"}', "limit of 10 characters"),
        ('{"paragraphs": [["あいうえおか"], ["あいうえお"]]}', "--max-chars"),
        pytest.param("[" * 100_000, "too deep", id="deep"),
        pytest.param('{"id": ' + "9" * 9000 + "}", "too long", id="digits"),
    ],
)
def test_a_bad_line_names_its_place_and_the_rest_go_on(line, cause):
    write("a.jsonl", f'{{"text": "前。"}}\n \n{line}\n{{"text": "後。"}}')
    before, error, after = outcomes("a.jsonl", max_chars=10)
    assert (before, after) == ("前。", "後。")
    assert error.startswith("a.jsonl line 3: ")
    assert cause in error
    with pytest.raises(InputError, match="line 3"):
        list(read("a.jsonl", max_chars=10))


@pytest.mark.parametrize(
    "field",
    [{"judges": [0, 1]}, {"votes": [0.5]}, {"summary": 3}, {"genre": {}}, {"n_judges": "x"}],
)
def test_a_malformed_annotation_matters_only_where_it_is_read(field):
    write("a.jsonl", json.dumps({"id": "a", "text": "文。", **field}))
    (bad,) = records_of("a.jsonl")
    assert bad.id == "a"
    assert f"line 1: the field {next(iter(field))!r} must be" in bad.error
    assert outcomes("a.jsonl", annotations=False) == ["文。"]


def test_what_python_programs_write():
    rows = [{"text": "前\ud800後\0。"}, {"text": "文。", "title": float("nan"), "votes": [1.0]}]
    write("a.jsonl", "\n".join(map(json.dumps, rows)) + '\n\ufeff{"text": "タブ\t。"}\n\x1a')
    first, second, third = read("a.jsonl")
    assert (first.text, second.title, second.votes) == ("前\ud800後\0。", None, [1])
    assert third.text == "タブ\t。"


@settings(max_examples=60)
@given(
    st.lists(st.text(st.characters(exclude_categories=["Cs"]), max_size=20), min_size=1),
    st.sampled_from([None, 0, 2]),
)
def test_any_text_survives_json(tmp_path_factory, texts, indent):
    rows = [{"text": text} for text in texts]
    path = tmp_path_factory.getbasetemp() / "any.json"
    for content in (
        json.dumps(rows, indent=indent, ensure_ascii=False),
        json.dumps({"total": 1, "items": rows}, indent=indent),
        "\n".join(json.dumps(row, indent=indent, ensure_ascii=False) for row in rows),
    ):
        path.write_bytes(content.encode())
        assert [record.text for record in read(path, encoding="utf-8")] == texts


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[{"text": "文。"}', "cut short"),
        ('[\n{"text": "文。"},\n{"text" 1}]', "line 3: not valid"),
    ],
)
def test_a_broken_array(content, cause):
    with pytest.raises(InputError, match=cause):
        list(read(write("a.json", content)))


@pytest.mark.parametrize(
    ("content", "expected", "is_single"),
    [
        ('{"text": "一。"}\n{"text": "二。"}', ["一。", "二。"], False),
        ('[{"text": "一。"}, {"text": "二。"}]', ["一。", "二。"], False),
        ('{\n "text": "一。"\n}', ["一。"], False),
        ("id\t本文\n1\t一。\n", ["一。"], False),
        ("<!DOCTYPE html><p>一。</p>", ["一。"], True),
        *[(text, [text], True) for text in ("", "[速報] 一。", "{一}。", "Maps, text, sound.")],
    ],
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input_is_told_by_its_content(monkeypatch, content, expected, is_single, pack):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(pack(content.encode()))))
    batches = list(read_batches(["-"], ReadOptions()))
    assert [record.text for batch in batches for record in batch.records()] == expected
    assert batches[0].is_single_document == is_single


def test_input_format_overrides_the_suffix_and_the_content():
    line = '{"text": "文。"}'
    assert outcomes(write("a.jsonl", line), input_format="text") == [line]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.csv"])
def test_an_empty_file_has_no_records(name):
    assert records_of(write(name, "")) == []


@posix_only
def test_a_folder_is_read_in_order_and_a_bad_file_is_one_bad_record(caplog):
    write("d/b/2.txt.gz", gzip.compress("三。".encode()))
    write("d/a.jsonl", '{"text": "一。"}\n{"text": "二。"}')
    write("d/c.png", b"\x89PNG\r\n\x1a\n" + bytes(50))
    write("d/z.md", "**四**。")
    write("d/.DS_Store", b"\0\0\0\1Bud1")
    os.symlink("nowhere", "d/dangling")  # noqa: PTH211
    os.symlink(".", "d/loop")  # noqa: PTH211
    os.mkfifo("d/pipe")
    records = records_of("d")
    assert [r.text for r in records if isinstance(r, Record)] == ["一。", "二。", "三。", "四。"]
    bad = [r.id for r in records if isinstance(r, Failure)]
    assert bad == ["d/c.png", "d/dangling", "d/loop", "d/pipe"]
    assert "d/.DS_Store" in caplog.text
    assert [path.name for path in input_files(["d", "-"])] == [
        "a.jsonl",
        "2.txt.gz",
        "c.png",
        "z.md",
    ]


def test_small_files_share_batches_and_sizes_add_up():
    for number in range(300):
        write(f"d/{number:03}.txt", "文。" * 300)
    lines = '{"text": "長い文。"}\n' * 40_000
    write("d/150.jsonl", lines)
    write("d/200.jsonl.gz", gzip.compress(lines.encode(), 0))
    batches = list(read_batches(["d"], ReadOptions()))
    assert 8 <= len(batches) <= 16
    assert sum(b.size for b in batches) == sum(p.stat().st_size for p in input_files(["d"]))
    assert sum(len(batch.records()) for batch in batches) == 80_300
    assert not any(batch.is_single_document for batch in batches)


@pytest.mark.parametrize("name", ["missing.txt", "", "empty", "本文。" * 999])
def test_a_missing_input_fails_at_once(tmp_path, name):
    (tmp_path / "empty").mkdir()
    with pytest.raises(InputError):
        input_files([write("a.txt", "文。"), name])


def test_a_cut_gzip_file_is_an_error():
    write("d/a.jsonl.gz", gzip.compress(b'{"text": "a"}\n' * 99)[:-9])
    with pytest.raises(InputError, match="incomplete gzip"):
        list(read("d/a.jsonl.gz"))
    assert "incomplete gzip" in outcomes("d")[-1]


def bomb(start, megabytes, end=b""):
    return gzip.compress(start) + gzip.compress(b"a" * 2**20) * megabytes + gzip.compress(end)


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.txt.gz", b""),
        ("a.md.gz", b""),
        ("a.html.gz", b"<p>"),
        ("a.jsonl.gz", b'{"text": "'),
        ("a.json.gz", b'[{"text": "'),
        ("a.csv.gz", b'text\n"'),
        ("a.xlsx.gz", b"PK"),
    ],
)
def test_a_gzip_bomb_is_refused_in_little_memory(name, start):
    write(name, bomb(start, 4000))
    tracemalloc.start()
    try:
        with pytest.raises(LimitError, match="--max-chars"):
            list(read(name))
        assert tracemalloc.get_traced_memory()[1] < 100e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("name", "start", "end"),
    [("a.jsonl.gz", b'\n{"text": "', b'"}\r\n{"text": "b"}'), ("a.csv.gz", b'text\n"', b'"\nb')],
)
def test_nothing_is_lost_after_a_huge_line(name, start, end):
    bad, good = records_of(write(name, bomb(start, 30, end)))
    assert bad.error.startswith(f"{name} line 2: past the limit of 2,000,000")
    assert (good.text, good.place) == ("b", f"{name} line 3")


def test_the_limit_is_exact_and_adjustable():
    write("a.txt", "あ" * 2_000_001)
    assert len(next(read("a.txt", max_chars=2_000_001)).text) == 2_000_001
    with pytest.raises(LimitError):
        list(read("a.txt"))


def test_as_record_takes_what_data_frames_give():
    row = {"id": np.int64(3), "本文": np.str_("文。"), "title": np.nan, "votes": np.array([1])}
    record = as_record(row)
    assert record == Record(3, "文。", votes=[1])
    assert (type(record.id), type(record.text)) == (int, str)
    with pytest.raises(InputError, match="no field 'text'"):
        as_record({"id": "a", "body": "文。"})


@pytest.mark.parametrize("options", [{"text_field": 1}, {"input_format": "exe"}, {"max_chars": 0}])
def test_nonsense_options(options):
    with pytest.raises(OptionError):
        read("a.txt", **options)


def test_text_field_leaves_plain_text_alone():
    inputs = write("a.txt", "一。"), write("b.txt", "body\n二。"), write("c", '{"body": "三。"}')
    assert outcomes(*inputs, text_field="body") == ["一。", "二。", "三。"]


@pytest.mark.parametrize("name", ["a.json", "unnamed"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_wrapper_with_its_own_text_is_ambiguous(name, indent):
    wrapper = {"title": "題", "text": "説明。", "items": [{"text": "一。"}]}
    content = json.dumps(wrapper, indent=indent)
    with pytest.raises(InputError, match=r"ambiguous.*'items'"):
        outcomes(write(name, content))
    assert outcomes(write(name, f"[{content}]")) == ["説明。"]
    assert outcomes(write(name, f"{content}\n{content}")) == ["説明。"] * 2
    split = {"text": "一。二。", "sentences": [{"text": "一。"}, {"text": "二。"}]}
    assert outcomes(write(name, json.dumps(split, indent=indent))) == ["一。二。"]


@pytest.mark.parametrize(
    ("name", "content"), [("a.json", '["一。", "二。"]'), ("a.jsonl", '"一。"\n"二。"\n')]
)
def test_bare_strings_are_records(name, content):
    assert outcomes(write(name, content)) == ["一。", "二。"]


def test_an_array_is_read_wherever_a_chunk_ends():
    row = r'{"id": -1.5e+3, "title": NaN, "n": [-Infinity, true], "text": "\"\ud83d\ude00\ud800\\"}'
    for cut in range(len(row) + 1):
        (record,) = read(write("a.json", "[".ljust(256 * 1024 - cut) + row + "]"))
        assert (record.id, record.title, record.text) == (-1500, None, '"😀\ud800\\')


@pytest.mark.parametrize(
    ("name", "content", "group"),
    [
        ("a.csv", "text,要旨,問い,製品\n一。,要。,何,7\n二。,,,\n", "7"),
        (
            "a.jsonl",
            '{"text": "一。", "要旨": "要。", "問い": "何", "製品": 7.0}\n'
            '{"text": "二。", "要旨": null, "問い": "", "製品": null}',
            7,
        ),
    ],
)
def test_fields_that_are_read_by_name(name, content, group):
    names = {"summary_field": "要旨", "query_field": "問い", "group_field": "製品"}
    found = [(r.summary, r.query, r.group) for r in read(write(name, content), **names)]
    assert found == [("要。", "何", group), (None, None, None)]
    for option, flag in zip(names, ["--summary-field", "--query-field", "--group-by"], strict=True):
        with pytest.raises(InputError, match=f"no field 'x'.*{flag}"):
            list(read(name, **{option: "x"}))


def test_an_open_file_is_read_and_left_open():
    with Path(write("a.md", "**一**。")).open("rb") as file:
        assert [(record.id, record.text) for record in read(file)] == [("a.md", "一。")]
        assert not file.closed
    with pytest.raises(InputError, match="closed"):
        list(read(file))
    upload = io.BytesIO(gzip.compress("本文\n一つ目の文。\n".encode("cp932")))
    upload.name, upload.filename = "field", "b.csv.gz"
    assert [(record.id, record.text) for record in read(upload)] == [("b.csv.gz:2", "一つ目の文。")]
    with pytest.raises(InputError, match='"rb"'):
        list(read(io.StringIO("一。")))


@pytest.mark.parametrize("paragraphs", [[], [[]], [[""]]])
def test_empty_paragraphs_do_not_hide_the_text(paragraphs):
    assert as_record({"text": "文。", "paragraphs": paragraphs}) == Record(text="文。")


@pytest.mark.parametrize("form", ["{}\n{}", "[{}, {}]"])
def test_a_title_field_that_no_record_has_is_pointed_out(form, caplog):
    write("a.json", form.format('{"text": "雨だ。"}', '{"text": "風だ。", "head": "題"}'))
    assert [record.title for record in read("a.json", title_field="head")] == [None, "題"]
    assert not caplog.text
    assert [record.title for record in read("a.json", title_field="haed")] == [None, None]
    assert "has a title in a field 'haed'" in caplog.text
