"""Small files of many kinds, whose text must reach the summary whole and with nothing added."""

from pathlib import Path

import pytest

from support import bassui_command, json_lines

CASES = json_lines(Path(__file__).with_name("files.jsonl").read_bytes())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_file(tmp_path, case):
    data = bytes.fromhex(case["hex"]) if "hex" in case else case["content"].encode(case["encoding"])
    (path := tmp_path / case["name"]).write_bytes(data)
    done = bassui_command("summarize", path, "--ratio", 1, "--format", "jsonl")
    assert done.returncode == 0, done.stderr
    shown = "\n".join(line["summary"] for line in json_lines(done.stdout))
    assert [text for text in case["has"] if text not in shown] == []
    assert [text for text in case["lacks"] if text in shown] == []
