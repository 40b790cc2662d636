"""Each output format, read back by an independent parser."""

import csv
import io
import json
import pickle

import numpy as np
import pytest
import turbohtml

import bassui
from bassui.formats import OUTPUT_FORMATS, format_of
from bassui.methods.summary import Summary
from bassui.readers.reading import read
from bassui.records.record import Failure, Record
from bassui.text.document import split
from bassui.writers.base import writer_for
from bassui.writers.views import Sentences, Summaries
from support import EXAMPLES, bassui_command

BAD = Failure("b", "a.jsonl line 2: no text")


def result(sentences=("一。", "二。", "三。"), record_id="a", title=None):
    """The first and last of three sentences are chosen."""
    record = Record(record_id, paragraphs=[list(sentences)], title=title)
    clusters = np.array([0, -1, 1], np.int32)
    return Summary(split(record), np.array([1.5, 0.0, 2.0]), [2, 0], clusters=clusters)


def summary_format(name, single=False):
    return writer_for(name, Summaries(), single)


def split_format(name, single=False):
    return writer_for(name, Sentences(), single)


def written(writer, results):
    writer.write([pickle.loads(pickle.dumps(writer)).encode(results)], file := io.BytesIO())
    return file.getvalue().decode()


def test_jsonl():
    lines = written(summary_format("jsonl"), [result(), BAD]).splitlines()
    assert list(map(json.loads, lines)) == [
        {
            "id": "a",
            "title": None,
            "summary": "一。三。",
            "sentences": [
                {"index": 0, "start": 0, "end": 2, "text": "一。", "score": 1.5, "cluster": 0},
                {"index": 2, "start": 4, "end": 6, "text": "三。", "score": 2.0, "cluster": 1},
            ],
        },
        {"id": "b", "error": BAD.error},
    ]


def test_text():
    assert written(summary_format("text", single=True), [result()]) == "一。三。\n"
    assert written(summary_format("text"), [result(), BAD]) == (
        f"==> a <==\n一。三。\n\n==> b <==\nerror: {BAD.error}\n\n"
    )
    assert written(split_format("text", single=True), [result().document]) == ("一。\n二。\n三。\n")


@pytest.mark.parametrize("name", [n for n in OUTPUT_FORMATS if n not in ("xlsx", "parquet")])
def test_surrogates_and_nuls_give_valid_utf8_whatever_the_batch(name):
    odd = result(["前\ud800\0後。", "二。", "三。"], record_id="\udc80")
    encode = summary_format(name).encode
    assert encode([odd, result()]) == encode([odd]) + encode([result()])
    assert "\\ud800" in encode([odd]).decode()


def test_jsonl_gives_surrogates_back():
    line = written(summary_format("jsonl"), [result(["\\\ud800\0。", "二。", "三。"])])
    assert json.loads(line)["summary"] == "\\\ud800\0。三。"


@pytest.mark.parametrize(
    ("name", "content", "has_text"),
    [
        ("a.txt", "一。二。", False),
        ("a.md", "**一**。二。", True),
        ("a.jsonl", '{"paragraphs": [["一。"], ["二。"]]}', True),
    ],
)
def test_split_gives_the_text_that_the_caller_lacks(tmp_path, name, content, has_text):
    (tmp_path / name).write_text(content, "utf-8")
    (record,) = read(tmp_path / name)
    line = json.loads(written(split_format("jsonl"), [split(record)]))
    assert ("text" in line) == has_text
    text = line.get("text", content)
    assert [text[s["start"] : s["end"]] for s in line["sentences"]] == ["一。", "二。"]


def csv_rows(text):
    assert text.startswith("\ufeff")
    assert text.endswith("\r\n")
    return list(csv.reader(io.StringIO(text[1:], newline="")))


def test_csv():
    assert csv_rows(written(summary_format("csv"), [result(record_id=-1, title='"題",'), BAD])) == [
        ["id", "title", "summary", "error"],
        ["-1", '"題",', "一。三。", ""],
        ["b", "", "", BAD.error],
    ]
    results = [split(Record("a", "一。")), split(Record("e", "")), BAD]
    assert csv_rows(written(split_format("csv"), results))[1:] == [
        ["a", "0", "0", "2", "一。", ""],
        ["e", "", "", "", "", ""],
        ["b", "", "", "", "", BAD.error],
    ]


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "＝", "\t=", " ="])
def test_csv_formulas_stay_text(start):
    text = f"{start}1+1。"
    results = [result([text, "二。", "三。"], text, text), Failure(text, text)]
    _, good, bad = csv_rows(written(summary_format("csv"), results))
    assert all(cell.startswith("'") for cell in (*good[:3], bad[0], bad[3]))


def test_html_marks_and_colours_and_escapes():
    markup = '"><img src=x><script>a()</script>&amp;'
    results = [result([markup, "二。", "三。"], markup, markup), Failure(markup, markup)]
    page = turbohtml.parse(written(summary_format("html"), results))
    assert not page.select("img, script, [src], [href]")
    assert [node.text for node in page.select("h2")] == [markup, markup]
    assert [node.text for node in page.select("mark")] == [markup, "三。"]
    assert len({node.attr("style") for node in page.select("mark")}) == 2
    assert [node.text for node in page.select("span:not([style])")] == ["二。"]


def test_format_names():
    names = ["a.TXT", "a.jsonl.gz", "d.csv/a.html", "a.csv", "a.gz", "csv"]
    found = [format and format.name for format in map(format_of, names)]
    assert found == ["text", "jsonl", "html", "csv", None, None]
    assert bassui_command("split", EXAMPLES / "articles", "--format", "html").returncode == 2


@pytest.mark.parametrize("options", [[], ["--together"]])
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("jsonl", '"keywords":["自動運転バス"]'),
        ("csv", ',"自動運転バス",""\r\n'),
        ("text", "。\nkeywords: 自動運転バス\n"),
        ("html", "<bdi>自動運転バス</bdi>"),
    ],
)
def test_keywords(name, expected, options):
    text = "自動運転バスが走る。自動運転バスは静かだ。".encode()
    done = bassui_command("summarize", "--keywords", 1, "--format", name, *options, input=text)
    assert expected in done.stdout.decode()


def test_html_lists_a_joint_summary_in_its_own_order_with_speakers():
    texts = ["○甲野委員　駅の工事は遅れている。\n○乙山委員　予算は足りない。費用が増えた。"]
    summary = bassui.summarize_together([*texts, *["図書館を建て替える。"] * 3], sentences=4)
    items = turbohtml.parse(written(summary_format("html"), [summary])).select("li")
    assert len(items) == len(summary.sentences) > 2
    for item, sentence in zip(items, summary.sentences, strict=True):
        assert item.text.endswith(sentence.text)
        assert (sentence.speaker or "") in item.text
