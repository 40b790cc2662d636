"""`summarize` by section, by group, and with a query for each record."""

import json

import pytest

import bassui
from support import bassui_command, json_lines

REPORT = """\
月次報告

■売上
今月の売上は先月より一割増えた。新製品の売上が伸びたためだ。

■課題
倉庫の人手が足りていない。倉庫からの出荷が二日遅れている。
"""
ROWS = [
    {"製品": "傘", "text": "傘の骨がすぐに折れた。色は気に入っている。", "問": "色"},
    {"製品": "靴", "text": "靴の底がすぐに減った。", "問": "配送"},
    {"製品": "傘", "text": "風で傘の骨が折れた。", "問": "風"},
]


@pytest.fixture
def rows(tmp_path):
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, ROWS)))
    return tmp_path / "rows.jsonl"


def test_each_section_is_summarized_under_its_heading():
    arguments = "summarize", "--by-section", "--method", "lead", "--sentences", 1
    shown = "■売上\n今月の売上は先月より一割増えた。\n\n■課題\n倉庫の人手が足りていない。"
    assert bassui_command(*arguments, input=REPORT.encode()).stdout.decode() == shown + "\n"

    summary = bassui.summarize(REPORT, sentences=1, by_section=True)
    assert [sentence.section for sentence in summary.sentences] == ["■売上", "■課題"]
    assert all(REPORT[s.start : s.end] == s.text for s in summary.sentences)
    assert [part["heading"] for part in summary.to_dict()["sections"]] == ["■売上", "■課題"]
    assert len(bassui.summarize(REPORT, by_section=True)) == 4
    assert not bassui.summarize("", by_section=True)


def test_groups_come_in_order_of_first_appearance(rows):
    lines = json_lines(
        bassui_command("summarize", rows, "--group-by", "製品", "--sentences", 1).stdout
    )
    assert [line["id"] for line in lines] == ["傘", "靴"]
    assert "骨" in lines[0]["summary"]
    shown = bassui_command("summarize", rows, "--together", "--sentences", 1).stdout.decode()
    assert shown == f"{bassui.summarize_together(ROWS, sentences=1)}\n"


@pytest.mark.parametrize(
    "flags",
    [
        ["--together", "--group-by", "製品"],
        ["--together", "--by-section"],
        ["--query", "色", "--query-field", "問"],
    ],
)
def test_flags_that_contradict_are_refused(rows, flags):
    result = bassui_command("summarize", rows, *flags)
    assert result.returncode == 2
    assert "cannot be used with" in result.stderr


def test_a_table_with_no_rows_keeps_its_columns(tmp_path):
    (tmp_path / "a.csv").write_text("番号,本文\n", "utf-8")
    result = bassui_command("summarize", tmp_path / "a.csv", "--keep-columns", "--format", "csv")
    assert result.stdout.decode("utf-8-sig") == '"番号","本文","summary","error"\r\n'
