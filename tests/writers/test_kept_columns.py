"""The input's table comes back with ours after it, as independent readers see it."""

import csv
import io
import json
import zipfile
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

import bassui
from bassui.bulk.run import Run
from bassui.errors import LimitError, OptionError
from bassui.readers.reading import ReadOptions, read_batches
from bassui.writers import xlsx
from bassui.writers.base import writer_for
from bassui.writers.views import Summaries


def lead(document):
    return bassui.summarize(document, "lead", sentences=1)


def written(format, *paths, keeps=True):
    batches = list(read_batches(paths, ReadOptions(keep_columns=keeps, annotations=False)))
    writer = writer_for(format, Summaries(keeps_columns=keeps, header=batches[0].header))
    run = Run(iter(batches), workers=1)
    chunks = (outcome.packed for outcome in run.outcomes("", lead, writer.encode))
    writer.write(chunks, file := io.BytesIO())
    return io.BytesIO(file.getvalue())


def rows_of(format, *paths, **options):
    file = written(format, *paths, **options)
    if format == "csv":
        return list(csv.reader(io.TextIOWrapper(file, "utf-8-sig", newline="")))
    if format == "xlsx":
        return list(map(list, openpyxl.load_workbook(file).active.values))
    table = pyarrow.parquet.read_table(file)
    return [table.column_names, *(list(row.values()) for row in table.to_pylist())]


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        if not isinstance(content, str):
            content = "\n".join(map(json.dumps, content))
        (tmp_path / name).write_bytes(content.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize("format", ["csv", "xlsx", "parquet"])
def test_every_row_keeps_its_place_and_its_cells(save, format):
    lines = ["no,本文,Summary,n", "00123,一。二。,私,-5", "2,,,", ",,,", "4,三。,,,余り", "5"]
    names, *rows = rows_of(format, save("a.csv", "\n".join(lines)))
    assert [name or "" for name in names] == [*lines[0].split(","), "", "bassui_summary", "error"]
    assert [[cell or "" for cell in row[:-1]] for row in rows] == [
        ["00123", "一。二。", "私", "-5", "", "一。"],
        ["2", "", "", "", "", ""],
        ["", "", "", "", "", ""],
        ["4", "三。", "", "", "余り", ""],
        ["5", "", "", "", "", ""],
    ]
    assert [bool(row[-1]) for row in rows] == [False, False, False, True, True]


def test_columns_that_differ_repeat_or_have_no_name(save):
    paths = [
        save("a.csv", ",text,note,note\n0,一。,a,b"),
        save("b.csv", "note,new,note_2,text\nc,d,e,二。"),
    ]
    assert rows_of("csv", *paths) == [
        ["", "text", "note", "note", "new", "note_2", "summary", "error"],
        ["0", "一。", "a", "b", "", "", "一。", ""],
        ["", "二。", "c", "", "d", "e", "二。", ""],
    ]
    assert rows_of("parquet", *paths)[0][2:6] == ["note", "note_3", "new", "note_2"]
    first = json.loads(written("jsonl", paths[0]).read())
    assert list(first) == ["", "text", "note", "note_2", "summary", "sentences"]


def test_json_keeps_each_object(save):
    good, bad = {"n": [1, {"a": None}], "text": "一。", "summary": 2**70}, {"error": 1, "text": 5}
    first, second = json.load(written("json", save("a.jsonl", [good, bad])))
    assert list(first.items())[:4] == [*good.items(), ("bassui_summary", "一。")]
    assert list(second.items())[:2] == list(bad.items())
    assert "must be a string" in second["bassui_error"]


def test_a_record_that_fails_in_the_run_keeps_its_row(save):
    path = save("a.csv", "no,text\n7,長い文。")
    run = Run(read_batches([path], ReadOptions(keep_columns=True)), workers=1, max_chars=1)
    (outcome,) = run.outcomes("", lead, list)
    assert outcome.failures[0].row.values == ["7", "長い文。"]


def test_a_document_has_an_id_and_a_title(save):
    path = save("a.md", "# 題\n\n一。")
    assert rows_of("csv", path) == rows_of("csv", path, keeps=False)
    with pytest.raises(OptionError, match="no columns"):
        written("html", path)


def test_a_workbook_keeps_its_types(tmp_path):
    texts = ["00123", "=1+1", "#N/A", "http://example.com", "<r>a</r>", " a\nb "]
    times = [datetime(2024, 1, 5, 9, 30), datetime(2024, 1, 6), time(9, 30), timedelta(hours=30)]
    values = ["一。", *texts, *times, 7, 0.5, True]
    book = openpyxl.Workbook()
    for row in (["text", *map(str, range(len(values) - 1))], values, [], values):
        book.active.append(row)
    for cell in book.active[2] + book.active[4]:
        cell.data_type = "s" if isinstance(cell.value, str) else cell.data_type
    book.save(path := tmp_path / "a.xlsx")
    kept = [*values, "一。", None]
    assert rows_of("xlsx", path)[1:] == [kept, [None] * len(kept), kept]
    assert b"<f>" not in zipfile.ZipFile(written("xlsx", path)).read("xl/worksheets/sheet1.xml")


def test_what_a_cell_cannot_hold_is_text(tmp_path):
    cells = {
        10**18: "1000000000000000000",
        Decimal("0.12345678901234567890"): "0.12345678901234567890",
        date(1850, 1, 2): "1850-01-02",
        datetime(2024, 1, 5, tzinfo=UTC): "2024-01-05 00:00:00+00:00",
        (1, 2): "[1,2]",
        0.1 + 0.2: 0.1 + 0.2,
    }
    table = pyarrow.table({"text": ["一。"], **{str(i): [value] for i, value in enumerate(cells)}})
    pyarrow.parquet.write_table(table, path := tmp_path / "a.parquet")
    assert rows_of("xlsx", path)[1][1:-2] == list(cells.values())


def test_past_the_limits_of_excel(save, monkeypatch):
    assert rows_of("xlsx", save("a.jsonl", [{"text": "", "a": "あ" * 32_767}]))[1][1][32_766:]
    for value in ("あ" * 32_768, "😀" * 16_384, ["あ" * 20_000] * 2):
        with pytest.raises(LimitError, match=r"row 2 .*32,767 characters"):
            written("xlsx", save("a.jsonl", [{"text": "一。", "a": value}]))
    monkeypatch.setattr(xlsx, "MAX_ROWS", 3)
    assert len(rows_of("xlsx", save("a.jsonl", ["一。"] * 2))) == 3
    with pytest.raises(LimitError, match="3 rows"):
        written("xlsx", save("a.jsonl", ["一。"] * 3))


def test_parquet_keeps_its_schema(tmp_path):
    columns = {
        "text": pyarrow.array(["一。", None], pyarrow.large_string()),
        "small": pyarrow.array([None, 1], pyarrow.int8()),
        "price": pyarrow.array([Decimal("1.50"), None], pyarrow.decimal128(9, 2)),
        "when": pyarrow.array([1, 2], pyarrow.timestamp("ns", "Asia/Tokyo")),
        "kind": pyarrow.array(["a", "a"]).dictionary_encode(),
        "tags": pyarrow.array([[("a", 1)], []], pyarrow.map_(pyarrow.string(), pyarrow.int32())),
        "photo": pyarrow.array([b"\xff", b""]),
        "none": pyarrow.array([None, None], pyarrow.float32()),
    }
    pyarrow.parquet.write_table(pyarrow.table(columns), path := tmp_path / "a.parquet")
    result = pyarrow.parquet.read_table(written("parquet", path))
    assert result.select(list(columns)).equals(pyarrow.parquet.read_table(path))
    assert json.loads(written("jsonl", path).readline())["price"] == 1.5


@pytest.mark.parametrize("n_between", [0, 3000])
@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([None, 1], [None, 1]),
        ([1, 1.5], [1.0, 1.5]),
        ([1, "a"], ["1", "a"]),
        ([True, 2], ["true", "2"]),
        ([2**60 + 1, 0.5], [str(2**60 + 1), "0.5"]),
        ([1, 2**70], ["1", str(2**70)]),
        ([[], ["a"]], [[], ["a"]]),
        ([{}, {}], ["{}", "{}"]),
        (["a", "\ud800"], ["a", "\\ud800"]),
    ],
    ids=ascii,
)
def test_parquet_finds_a_type_for_all_batches(save, values, expected, n_between):
    first, last = ({"x": value, "text": ""} for value in values)
    rows = rows_of("parquet", save("a.jsonl", [first, *[{"text": ""}] * n_between, last]))
    assert repr([rows[1][0], rows[-1][0]]) == repr(expected)


@pytest.mark.parametrize("format", ["xlsx", "parquet"])
def test_without_kept_columns(save, format):
    names = ["id", "title", "summary", "error"]
    path = save("a.jsonl", [{"id": "007", "text": "一。二。"}])
    assert rows_of(format, path, keeps=False) == [names, ["007", None, "一。", None]]
    assert rows_of(format, save("empty.jsonl", ""), keeps=False) == [names]


@pytest.mark.parametrize("format", ["csv", "xlsx", "parquet"])
def test_a_table_without_rows_keeps_its_columns(save, tmp_path, format):
    expected = [["id", "text", "note", "summary", "error"]]
    assert rows_of(format, save("a.csv", "id,text,note\n")) == expected
    empty = pyarrow.table({"id": [1], "text": ["a"], "note": [1.5]})[:0]
    pyarrow.parquet.write_table(empty, tmp_path / "a.parquet")
    assert rows_of(format, tmp_path / "a.parquet") == expected


def test_numbers_from_parquet_are_spelled_as_they_were_given(tmp_path):
    zero = pyarrow.array([Decimal(0)], pyarrow.decimal128(12, 8))
    table = pyarrow.table({"text": ["一。"], "a": pyarrow.array([0.1], "float32"), "b": zero})
    pyarrow.parquet.write_table(table, path := tmp_path / "a.parquet")
    assert rows_of("csv", path)[1][1:3] == ["0.1", "0.00000000"]


@pytest.mark.parametrize("text", ["<r>a & b</r>", "<r><t>a</t></r>"])
def test_text_that_looks_like_a_workbooks_xml_stays_text(save, text):
    assert rows_of("xlsx", save("a.jsonl", [{"text": text}]))[1][0] == text
