"""CSV, TSV, Excel and Parquet."""

import csv
import gzip
import io
import subprocess
import sys
import zipfile
from decimal import Decimal

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
import xlsxwriter
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from bassui.errors import InputError, LimitError
from bassui.readers.reading import ReadOptions, read, read_batches
from bassui.records.record import Failure

EXPECTED = [("1", "題", '一つ目,"引用"。\n続き。'), ("2", None, "二つ目。")]
CELL = '"一つ目,""引用""。\n続き。"'


def fields(path, **options):
    return [(record.id, record.title, record.text) for record in read(path, **options)]


def outcomes(path, **options):
    records = [r for batch in read_batches([path], ReadOptions(**options)) for r in batch.records()]
    return [r.error if isinstance(r, Failure) else r.text for r in records]


def saved(path, content):
    path.write_bytes(content.encode())
    return path


@pytest.mark.parametrize(
    "content",
    [
        f"id,title,text\r\n1,題,{CELL}\r\n2,,二つ目。\r\n",
        f"ID;Title;Text\n1;題;{CELL}\n2;;二つ目。",
        f"sep=|\nid|title|text\n1|題|{CELL}\n2||二つ目。",
        f"番号\tタイトル\t本文\n1\t題\t{CELL}\n2\t\t二つ目。\n",
        f"記事一覧,,\n本文,,\n\nid,title,text\n1,題,{CELL}\n,,\n\n2,,二つ目。\n,,\n",
        f",id,title,text,,\n,1,題,{CELL},,\n,2,,二つ目。\n",
        f"id, title, text\n1, 題, {CELL}\n2, , 二つ目。\n",
        f'\ufeff"id",title,text\n1,題,{CELL}\n\ufeff"id",title,text\n2,,二つ目。,\n',
    ],
)
@pytest.mark.parametrize("suffix", ["csv", "tsv"])
def test_tables_as_people_save_them(tmp_path, content, suffix):
    assert fields(saved(tmp_path / f"a.{suffix}", content)) == EXPECTED


@settings(max_examples=60)
@given(
    st.lists(st.text('あa ,;\t"\n\r\0'), min_size=1),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_text_survives_csv(tmp_path_factory, texts, separator, quoting):
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=separator, quoting=quoting)
    writer.writerows([("id", "text"), *enumerate(texts)])
    path = saved(tmp_path_factory.getbasetemp() / "any.csv", buffer.getvalue())
    assert outcomes(path, encoding="utf-8") == texts


def test_a_very_long_cell(tmp_path):
    text = "長い文。\n" * 200_000
    assert outcomes(saved(tmp_path / "a.csv", f'text\n"{text}"\n後。')) == [text, "後。"]


def test_lists_in_cells(tmp_path):
    (record,) = read(saved(tmp_path / "a.csv", 'text,votes,n_judges\n一。二。,"[2, 0]",3'))
    assert (record.votes, record.n_judges) == ([2, 0], 3)


@pytest.mark.parametrize(
    ("row", "cause"),
    [("2,一,二。", "has 3 cells"), ('2,"閉じない。', "not closed"), ("2", "has no value")],
)
@pytest.mark.parametrize("last", ["五。", '"五。"'])
def test_a_bad_row_costs_no_other(tmp_path, row, cause, last):
    path = saved(tmp_path / "a.csv", f"id,text\n1,一。\n{row}\n3,三。\n4,四。\n5,{last}\n")
    first, error, *rest = outcomes(path)
    assert [first, *rest] == ["一。", "三。", "四。", "五。"]
    assert f"{path} line 3: " in error
    assert cause in error


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("一覧\nno;内容\n1;長い文。", {}, r"it has: no, 内容\); try --text-field 内容"),
        ("no,type,body\n1,text,これは長い文。", {}, "try --text-field body"),
        ("text,text\n一。,二。", {}, "two columns are named 'text'"),
        ("no,text\n1,一。", {"id_field": "key"}, "no field 'key'.*--id-field"),
        ("no,text\n1,一。", {"title_field": "key"}, "no field 'key'.*--title-field"),
    ],
)
def test_an_unusable_header(tmp_path, content, options, message):
    with pytest.raises(InputError, match=message):
        outcomes(saved(tmp_path / "a.csv", content), **options)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_workbook(tmp_path):
    rows = [[None, int(number), title, text] for number, title, text in EXPECTED]
    top = [[], [None, "記事一覧"], [None, "ID", "タイトル", "本文"]]
    path = workbook(tmp_path / "a.xlsx", one=[*top, rows[0], [], rows[1]])
    assert fields(path) == EXPECTED
    assert [record.place for record in read(path)] == [f"{path} row 4", f"{path} row 6"]
    (packed := tmp_path / "unnamed").write_bytes(gzip.compress(path.read_bytes()))
    assert fields(packed) == EXPECTED


def test_every_sheet_is_read_or_reported(tmp_path, caplog):
    sheets = {"a": [["text"], ["一。"]], "memo": [["覚え書き"]], "b": [["本文"], ["二。"]], "c": []}
    path = workbook(tmp_path / "a.xlsx", **sheets)
    assert fields(path) == [(f"{path}[a]:2", None, "一。"), (f"{path}[b]:2", None, "二。")]
    assert "[memo]" in caplog.text
    with pytest.raises(InputError, match="no field 'body'"):
        fields(path, text_field="body")


def test_a_workbook_bomb(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(30_000_000))
    with pytest.raises(LimitError):
        fields(path)


def test_parquet(tmp_path):
    rows = [
        {"ID": 1, "本文": "一。", "judges": [[0]], "photo": b"\xff"},
        {"ID": 2, "本文": None, "judges": None, "photo": None},
    ] * 300
    path = tmp_path / "a.parquet"
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), path, row_group_size=70)
    first = next(read(path))
    assert (first.id, first.text, first.judges) == (1, "一。", [[0]])
    assert outcomes(path)[-2:] == ["一。", f"{path} row 600: the field '本文' has no value"]
    assert outcomes(path.rename(tmp_path / "unnamed"))[::2] == ["一。"] * 300
    with pytest.raises(InputError, match="try --text-field 本文"):
        fields(tmp_path / "unnamed", text_field="body")


@pytest.mark.parametrize("suffix", ["xlsx", "parquet"])
@pytest.mark.parametrize("content", ["", "PK\3\4 cut short"])
def test_a_damaged_file(tmp_path, suffix, content):
    with pytest.raises(InputError, match="cannot be read as"):
        fields(saved(tmp_path / f"a.{suffix}", content))


@pytest.mark.parametrize(
    ("suffix", "module"), [("xlsx", "python_calamine"), ("parquet", "pyarrow")]
)
def test_a_missing_extra_gives_the_fix(tmp_path, suffix, module):
    script = (
        f"import sys; sys.modules[{module!r}] = None\n"
        "from bassui.readers.reading import read; list(read(sys.argv[1]))"
    )
    path = saved(tmp_path / f"a.{suffix}", "")
    run = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert run.stderr.rstrip().endswith(f"pip install '.[{suffix}]'")


@pytest.mark.parametrize(
    "cell",
    [
        '彼は"はい"と言った。\n予算は1,000円。\n終わり。',
        '始め。\n幅は5"だ。\n予算は1,000円。\n終わり。',
        '始め。\n予算は1,000円。\n幅は5"だ。',
        '始め。\n彼は"はい"\n予算は1,000円。\n',
        pytest.param('幅は5"だ。\n' + "予算は1,000円。\n" * 15_000, id="across chunks"),
    ],
)
@pytest.mark.parametrize("layout", ["{id},{text}", "{text},{id}", "{text}", "{id}\t{text}"])
@pytest.mark.parametrize("after", ["後。", '"後。"'])
def test_an_undoubled_quote_costs_one_record_of_many_lines(tmp_path, cell, layout, after):
    rows = [("id", "text"), (1, "前。"), (2, f'"{cell}"'), (3, after), (4, '"末。"')]
    content = "".join(layout.format(id=id_, text=text) + "\n" for id_, text in rows)
    first, error, *rest = outcomes(saved(tmp_path / "a.csv", content))
    assert [first, *rest] == ["前。", "後。", "末。"]
    assert "line 3: " in error
    assert f"ends at line {2 + len(f'{cell}.'.splitlines())}" in error


def test_tsv_without_quoting(tmp_path):
    texts = ['"はい"と彼は言った。', "二。", '"閉じない。', '彼は"はい"と。', '"可"か"否"'] * 3
    content = "id\ttext\r\n" + "".join(f"1\t{text}\r\n" for text in texts)
    assert outcomes(saved(tmp_path / "a.tsv", content)) == texts


def test_xls(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("a")
    for row, value in enumerate(["本文", "一。"]):
        sheet.write(row, 0, value)
    book.save(path := tmp_path / "a.xls")
    assert outcomes(path) == ["一。"]
    sheet.write(65_535, 255, "x")
    book.save(path)
    with pytest.raises(LimitError, match="IV65536"):
        outcomes(path)


@pytest.mark.parametrize(
    "rows",
    [
        [["id", "text"], ["1", "一"], ["id", "title", "text"], ["2", "題", "二"]],
        [["id", "title", "text"], ["1", "題", "一"], ["id", "text", "title"], ["2", "二", "題"]],
        [["id", "text"], ["1", "一"], [], ["本文", "番号"], ["二", "2"]],
        [["text"], ["一"], ["id", "text"], ["2", "二"]],
        [["date", "text"], ["月曜", "一"], ["text", "date"], ["二", "火曜"]],
        [["type", "text"], ["text", "一"], ["本文", "二"]],
    ],
)
def test_rows_are_read_under_the_nearest_header(tmp_path, rows):
    assert outcomes(saved(tmp_path / "a.csv", "\n".join(map(",".join, rows)))) == ["一", "二"]
    assert outcomes(workbook(tmp_path / "a.xlsx", one=rows)) == ["一", "二"]


def test_rows_under_a_header_without_the_text_are_an_error(tmp_path):
    good, bad = "id,text\n1,一。\n", "id,body\n2,二。\n"
    assert "try --text-field body" in outcomes(saved(tmp_path / "a.csv", good + bad))[1]
    with pytest.raises(InputError, match="try --text-field body"):
        outcomes(saved(tmp_path / "a.csv", bad + good))


@pytest.mark.parametrize(
    ("number", "format", "shown"),
    [
        (7, "0000", "0007"),
        (12345, "000", "12345"),
        (600042, r"000\-0000", "060-0042"),
        (7, '"A0-"000', "A0-007"),
        (7, "0.00", "7"),
    ],
)
def test_an_id_keeps_the_zeros_that_a_workbook_shows(tmp_path, number, format, shown):
    book = openpyxl.Workbook()
    book.active["B2"], book.active["C2"] = "id", "text"
    book.active["B3"], book.active["C3"] = number, "一。"
    book.active["B3"].number_format = format
    book.save(path := tmp_path / "a.xlsx")
    assert fields(path) == [(shown, None, "一。")]
    book = xlwt.Workbook()
    sheet = book.add_sheet("a")
    sheet.write(1, 1, "id"), sheet.write(1, 2, "text"), sheet.write(2, 2, "一。")
    sheet.write(2, 1, number, xlwt.easyxf(num_format_str=format))
    book.save(path := tmp_path / "a.xls")
    assert fields(path) == [(shown, None, "一。")]


def test_the_zero_that_stands_for_a_result_is_no_text(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["text", "=B1", 0])
    formula, zero = outcomes(path)
    assert "formula without a result" in formula
    assert zero == "0"


def test_cells_without_a_value_are_errors(tmp_path):
    rows = [["text", "other"], ["#N/A", 1], ["=B3", 2], ["一。", "=1/0"], ["=B5"]]
    error, formula, good, last = outcomes(workbook(tmp_path / "a.xlsx", one=rows))
    assert "row 2: the field 'text' has the error #N/A" in error
    assert "row 3: the field 'text' has a formula without a result" in formula
    assert good == "一。"
    assert "row 5" in last


def test_hidden_sheets_are_passed_over(tmp_path, caplog):
    path = workbook(tmp_path / "a.xlsx", a=[["text"], ["一。"]], b=[["text"], ["秘。"]])
    book = openpyxl.load_workbook(path)
    book["b"].sheet_state = "veryHidden"
    book.save(path)
    assert outcomes(path) == ["一。"]
    assert "[b]: it is hidden" in caplog.text


@pytest.mark.parametrize(("cell", "n_rows"), [("CP1048576", 1), ("XFD1", 3000)])
def test_a_far_cell_is_named_before_the_sheet_is_loaded(tmp_path, cell, n_rows):
    path = workbook(tmp_path / "a.xlsx", a=[["text"]] + [["一。"]] * n_rows)
    book = openpyxl.load_workbook(path)
    book.active[cell] = "x"
    book.save(path)
    with pytest.raises(LimitError, match=cell):
        outcomes(path)


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        (pyarrow.array([Decimal(70), Decimal("1.5")], pyarrow.decimal128(38, 10)), [70, "1.5"]),
        (pyarrow.array([b"a1", b"\xff\0"]), ["a1", "ff00"]),
        (
            pyarrow.array([0, 253_402_300_800_000], pyarrow.timestamp("ms")),
            ["1970-01-01 00:00:00", "10000-01-01 00:00:00.000"],
        ),
    ],
)
def test_parquet_ids(tmp_path, ids, expected):
    table = pyarrow.table({"id": ids, "text": ["一。", "二。"]})
    pyarrow.parquet.write_table(table, path := tmp_path / "a.parquet")
    assert [record.id for record in read(path)] == expected


def test_a_hive_folder(tmp_path):
    table = pyarrow.table({"text": ["一。", "二。"], "製品": ["a/b", None], "id": [1, 2]})
    pyarrow.parquet.write_to_dataset(table, tmp_path, partition_cols=["id", "製品"])
    (tmp_path / "_SUCCESS").touch()
    (tmp_path / "_committed_123").write_text("{}")
    found = [(r.id, r.group, r.text) for r in read(tmp_path, group_field="製品")]
    assert found == [("1", "a/b", "一。"), ("2", None, "二。")]


def test_what_an_ods_file_shows(tmp_path):
    def cell(text, attributes='office:value-type="string"'):
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    def save(*rows):
        content = "".join(f"<table:table-row {row}</table:table-row>" for row in rows)
        with zipfile.ZipFile(path := tmp_path / "a.ods", "w") as archive:
            archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
            archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
            archive.writestr("content.xml", f'<table:table table:name="a">{content}</table:table>')
        return path

    seven = cell("0007", 'office:value-type="float" office:value="7"')
    error = cell("#N/A", 'office:string-value="" calcext:value-type="error"')
    rows = [f">{cell('id')}{cell('text')}", f">{seven}{cell('一。')}", f">{seven}{error}"]
    assert next(read(save(*rows))).id == "0007"
    assert next(read(save(rows[0], rows[1].replace("0007", "A-007")))).id == "A-007"
    assert "has the error #N/A" in outcomes(save(*rows))[1]
    gap = '<table:table-cell table:number-columns-repeated="93"/>'
    with pytest.raises(LimitError, match="CP1000004"):
        outcomes(save(*rows, 'table:number-rows-repeated="1000000">', f">{gap}{seven}"))
