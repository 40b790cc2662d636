"""Fuzz targets for the readers of records, and the writers that hand their rows back."""

import io
import zipfile
from contextlib import suppress

import openpyxl

from bassui.errors import BassuiError
from bassui.readers.encoding import UNDECODABLE
from bassui.readers.reading import ReadOptions, read_batches
from bassui.records.record import Record
from bassui.text.document import split
from bassui.writers.base import writer_for
from bassui.writers.views import Sentences

TABLES = {
    "csv": '一覧\r\nid,本文,,n\r\n1,"一つ目,""引用""。\n続き。",,=1\r\n,,\r\ntext,id\r\n二つ目。,2',
    "tsv": 'ID\tparagraphs\tvotes\n1\t[["一。"]]\t[1]\n2\t"閉じない\t\n',
    "json": '{"items": [{"id": 1.5e3, "text": "一つ目。\\ud800", "a": [NaN, {}]}, "二つ目。"]}',
    "jsonl": '{"text": "一つ目。", "paragraphs": [], "judges": [[0]]}\r\n\n"二。"\n{"id": null}',
}
SUFFIXES = [*TABLES, "txt"]
WRITERS = [writer_for(name, Sentences(keeps_columns=True)) for name in ("json", "csv", "parquet")]


def read_all(data, suffix, **options):
    file = io.BytesIO(data)
    file.name = f"input.{suffix}"
    batches = read_batches([file], ReadOptions(**options))
    return [item for batch in batches for item in batch.records()]


def check(data, suffix):
    """Only a BassuiError may come of any bytes, and keeping the rows changes no text."""
    try:
        plain, kept = (read_all(data, suffix, keep_columns=keeps) for keeps in (False, True))
    except BassuiError:
        return
    texts = [[r.text for r in items if isinstance(r, Record) and r.text] for items in (plain, kept)]
    assert texts[0] == texts[1]
    assert b"\\" in data or not any(UNDECODABLE in text for text in texts[0])
    with suppress(BassuiError):
        results = [split(item) if isinstance(item, Record) else item for item in kept]
        for writer in WRITERS:
            writer.write([writer.encode(results)], io.BytesIO())


def tables(data):
    if data:
        check(data[1:], SUFFIXES[data[0] % len(SUFFIXES)])


def table_seeds():
    return [
        bytes([number]) + text.encode(encoding)
        for number, text in enumerate(TABLES.values())
        for encoding in ("utf-8-sig", "cp932", "euc-jp", "iso-2022-jp", "utf-16")
    ]


def workbook_parts():
    book = openpyxl.Workbook()
    for row in (["id", "text"], [7, "一。"], [8, "=B2"], [9, "#N/A"]):
        book.active.append(row)
    book.active["A2"].number_format = '"A-"0000'
    book.save(file := io.BytesIO())
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist() if "theme" not in name}


PARTS = workbook_parts()
VARIED = ["xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/_rels/workbook.xml.rels"]


def workbooks(data):
    """One part is varied inside a sound archive, since a checksum would stop all else."""
    if not data:
        return
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in (PARTS | {VARIED[data[0] % len(VARIED)]: data[1:]}).items():
            archive.writestr(name, content)
    check(file.getvalue(), "xlsx")


def workbook_seeds():
    return [bytes([number]) + PARTS[name] for number, name in enumerate(VARIED)]


TARGETS = {"readers": (tables, table_seeds, None), "workbooks": (workbooks, workbook_seeds, None)}
