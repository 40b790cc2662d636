"""Files in and out through the real command."""

import csv
import gzip
import json
import os
import subprocess
import sysconfig
from pathlib import Path

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

COMMAND = Path(sysconfig.get_path("scripts"), "bassui")
SENTENCES = ["市は十日、駅前の図書館を建て替えると発表した。", "工事は二年ほどかかる見込みだ。"]
TEXT = "".join(SENTENCES)
LINE = json.dumps({"id": "a", "text": TEXT}, ensure_ascii=False) + "\n"
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture
def bassui(tmp_path):
    def run(*arguments, stdin=b"", status=0, env=()):
        done = subprocess.run(
            [COMMAND, *arguments],
            input=stdin,
            capture_output=True,
            cwd=tmp_path,
            env={**os.environ, **dict(env)},
            timeout=60,
        )
        assert done.returncode == status, done.stderr
        assert b"Traceback" not in done.stderr
        return done

    return run


def lines_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("workers", ["1", "2"])
def test_every_format_and_encoding_gives_one_summary(bassui, tmp_path, workers):
    (folder := tmp_path / "記事").mkdir()
    contents = {
        "txt": TEXT,
        "md": f"**{SENTENCES[0]}**{SENTENCES[1]}",
        "html": f"<nav>案内です。</nav><p>{TEXT}</p>",
        "jsonl": LINE,
        "json": f"[{LINE}]",
        "csv": f"一覧\r\nID,本文\r\n1,{TEXT}\r\n",
        "tsv": f"id\ttext\r\n1\t{TEXT}\r\n",
    }
    for suffix, content in contents.items():
        for encoding in ("utf-8", "utf-8-sig", "cp932", "euc-jp", "iso-2022-jp", "utf-16"):
            (folder / f"{encoding}.{suffix}").write_bytes(content.encode(encoding))
        (folder / f"packed.{suffix}.gz").write_bytes(gzip.compress(content.encode()))
    (folder / "long.jsonl").write_text(LINE * 12_000, "utf-8")  # enough to start workers
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "本文", TEXT
    book.save(folder / "book.xlsx")
    pyarrow.parquet.write_table(pyarrow.table({"text": [TEXT]}), folder / "table.parquet")
    options = ["--method", "lead", "--sentences", "1", "--workers", workers]
    lines = lines_of(bassui("summarize", "記事", *options, env=ASCII_LOCALE))
    assert [line["summary"] for line in lines] == SENTENCES[:1] * (7 * 7 + 12_000 + 2)


def test_one_document_gives_bare_text_and_records_give_jsonl(bassui):
    assert bassui("summarize", stdin=TEXT.encode("cp932")).stdout.decode() == TEXT + "\n"
    assert bassui("split", stdin=TEXT.encode()).stdout.decode().splitlines() == SENTENCES
    assert lines_of(bassui("summarize", stdin=LINE.encode()))[0]["summary"] == TEXT


def test_bad_records_keep_their_place_and_odd_ones_are_summarized(bassui, tmp_path):
    odd = "前\ud800に\0進む。"
    rows = [{"body": TEXT}, {"text": odd}, {"text": TEXT, "votes": "many"}, {"text": "あ" * 100}]
    content = "".join(json.dumps(row) + "\n" for row in rows) + "{\n" + LINE
    (tmp_path / "news.jsonl").write_text(content, "utf-8")
    lines = lines_of(bassui("summarize", "news.jsonl", "--max-chars", "99", status=1))
    assert [line.get("summary") for line in lines] == [None, odd, TEXT, None, None, TEXT]
    assert lines[0] == {
        "id": "news.jsonl:1",
        "error": "news.jsonl line 1: no field 'text' (it has: body); try --text-field body",
    }
    assert "--max-chars" in lines[3]["error"]


def test_the_input_flags(bassui):
    table = f"no,head,body\n7,題,{TEXT}\n".encode("utf-16-be")
    flags = ["--text-field", "body", "--id-field", "no", "--title-field", "head"]
    flags += ["--encoding", "utf-16-be", "--input-format", "csv"]
    (line,) = lines_of(bassui("split", *flags, stdin=table))
    assert (line["id"], line["title"]) == ("7", "題")
    assert [sentence["text"] for sentence in line["sentences"]] == SENTENCES


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", TEXT.encode() + b"\x81", b"--encoding"),
        ("a.csv", f"no,body\n1,{TEXT}".encode(), b"--text-field body"),
        ("a.jsonl.gz", gzip.compress(LINE.encode() * 9000)[:-20], b"gzip"),
        ("a.txt.gz", gzip.compress(b"a" * 2**20) * 2000, b"--max-chars"),
    ],
    ids=["bytes", "header", "cut", "bomb"],
)
def test_an_unusable_input_leaves_the_output_alone(bassui, tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    (tmp_path / "out.jsonl").write_bytes(b"old")
    assert cause in bassui("split", name, "-o", "out.jsonl", status=2).stderr
    assert (tmp_path / "out.jsonl").read_bytes() == b"old"
    assert {path.name for path in tmp_path.iterdir()} == {name, "out.jsonl"}


def test_the_suffix_chooses_the_output(bassui, tmp_path):
    line = json.dumps({"id": "=A1", "text": "<b>" + TEXT}).encode()
    for name in ("out.csv", "out.html", "out.jsonl.gz"):
        bassui("summarize", "--method", "dbs", "-o", name, stdin=line)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["id"] for row in csv.DictReader(file)] == ["'=A1"]
    page = (tmp_path / "out.html").read_text("utf-8")
    assert f"&lt;b&gt;{SENTENCES[0]}</mark>" in page
    assert page.endswith("</html>\n")
    assert json.loads(gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()))["id"] == "=A1"


@pytest.mark.parametrize("command", ["summarize", "split"])
def test_a_json_output_is_json_for_one_document_too(bassui, tmp_path, command):
    bassui(command, "-o", "out.json", stdin=TEXT.encode())
    written = json.loads((tmp_path / "out.json").read_bytes())
    assert [sentence["text"] for sentence in written["sentences"]] == SENTENCES


@pytest.mark.parametrize("options", [[], ["--df", "input"]])
def test_the_table_comes_back(bassui, tmp_path, options):
    rows = [[f"{number:05}", TEXT, "=A1"] for number in range(9000)]  # enough to start workers
    rows[5][1] = "長" * 100
    table = "".join(",".join(row) + "\r\n" for row in [["no", "本文", "summary"], *rows])
    options = [*options, "--keep-columns", "--workers", "2", "--max-chars", "99", "--query", "工事"]
    bassui("summarize", *options, "-o", "out.parquet", stdin=table.encode("cp932"), status=1)
    result = pyarrow.parquet.read_table(tmp_path / "out.parquet")
    assert result.column_names == ["no", "本文", "summary", "bassui_summary", "matched", "error"]
    assert [list(row.values())[:3] for row in result.to_pylist()] == rows
    assert result["bassui_summary"].to_pylist()[4:7] == [TEXT, None, TEXT]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "out.xls"], b"use .xlsx"),
        (["--keep-columns", "--together"], b"cannot be used with"),
        (["--keep-columns", "-o", "out.xlsx"], b"32,767"),
    ],
)
def test_a_table_that_cannot_be_written_leaves_no_file(bassui, tmp_path, options, cause):
    line = json.dumps({"text": TEXT * 1000}).encode()
    assert cause in bassui("summarize", *options, stdin=line, status=2).stderr
    assert not list(tmp_path.iterdir())
