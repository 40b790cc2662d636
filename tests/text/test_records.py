import json
import math

import pytest

import bassui
from bassui import DocumentFrequencies, InputError, LimitError, Record
from bassui.records.record import name_of
from bassui.text.document import MAX_CHARS
from support import EXAMPLES, json_lines

ROWS = json_lines((EXAMPLES / "votes.jsonl").read_bytes())
RECORDS = list(bassui.read(EXAMPLES / "votes.jsonl"))
USES = {
    "split": lambda items: list(map(bassui.split, items)),
    "summarize": lambda items: list(map(bassui.summarize, items)),
    "summarize_many": lambda items: list(bassui.summarize_many(items)),
    "count": DocumentFrequencies.count,
    "fit": lambda items, **options: bassui.DT.fit(items, 2, **options).to_bytes(),
    "evaluate": lambda items, **options: bassui.evaluate(items, "lead", **options).scores,
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_a_dict_is_read_as_it_is_from_a_file(use, tmp_path):
    rows = [
        *ROWS,
        {"本文": "雨だ。風が吹く。", "title": math.nan, "votes": [2, 0]},
        {"text": "他。", "paragraphs": [["雨だ", "風だ"], ["晴れた。"]], "votes": [0, 2, 0]},
    ]
    path = tmp_path / "rows.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    assert use(rows) == use(bassui.read(path))


@pytest.mark.parametrize("use", ["summarize_many", "count", "fit", "evaluate"])
def test_a_bad_dict_is_named(use):
    with pytest.raises(InputError, match=r"^text 1: id 'b': no field 'text'"):
        USES[use]([ROWS[0], {"ID": "b", "body": "文。"}])


def test_paragraphs_win_over_text():
    assert bassui.split(Record(text="他。", paragraphs=[["雨", "風"]])).texts == ["雨", "風"]


def test_an_id_is_named_unless_it_was_made_of_the_place(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = ['"一。"', '{"id": 2, "text": "二。"}', '{"id": "a.jsonl:3", "text": "三。"}']
    (tmp_path / "a.jsonl").write_text("\n".join(rows), "utf-8")
    (tmp_path / "a b.txt").write_text("四。", "utf-8")
    items = [*bassui.read("a.jsonl", "a b.txt"), Record(0), "五。"]
    assert [name_of(item, 5) for item in items] == [
        "a.jsonl line 1",
        "a.jsonl line 2: id 2",
        "a.jsonl line 3: id 'a.jsonl:3'",
        "a b.txt",
        "text 5: id 0",
        "text 5",
    ]


@pytest.mark.parametrize("use", [USES["fit"], USES["evaluate"], bassui.experiment])
def test_max_chars_reaches_the_splitter(use):
    with pytest.raises(LimitError, match="limit is 10;"):
        use(RECORDS, max_chars=10)


def test_max_chars_can_be_raised(tmp_path):
    row = {"text": "雨だ。風だ。" + " " * MAX_CHARS, "votes": [1, 0]}
    path = tmp_path / "long.jsonl"
    path.write_text(json.dumps(row))
    assert bassui.DT.fit([row], max_chars=2 * MAX_CHARS).training.sentences == 2
    assert bassui.evaluate(path, "lead", max_chars=2 * MAX_CHARS).setup.documents == 1
